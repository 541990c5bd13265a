//! Who is looking, which decides a view's words, keys and choices.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{actions::UiAction, widgets::ButtonView};
use crate::plugins::shared::{Action, Kiosk, Pointer, Published, UserSettings, VisitorLanguage};

/// The visitor's language and settings, and the kind of screen that they are at.
#[derive(SystemParam)]
pub(super) struct Audience<'w> {
    pub(super) language: Res<'w, VisitorLanguage>,
    pub(super) settings: Res<'w, UserSettings>,
    pointer: Res<'w, Pointer>,
    kiosk: Option<Res<'w, Kiosk>>,
    published: Option<Res<'w, Published>>,
}

impl Audience<'_> {
    pub(super) fn by_touch(&self) -> bool {
        self.pointer.by_touch
    }

    pub(super) fn is_at_kiosk(&self) -> bool {
        self.kiosk.is_some()
    }

    pub(super) fn is_on_site(&self) -> bool {
        self.published.is_some()
    }

    /// Whether they may plan, save and open.
    pub(super) fn is_staff(&self) -> bool {
        !self.is_at_kiosk() && !self.is_on_site()
    }

    pub(super) fn text(&self, id: &str) -> String {
        self.language.text(id)
    }

    /// Nothing for a visitor who is not using keys.
    pub(super) fn hint(&self, action: Action) -> String {
        if self.by_touch() { String::new() } else { action.hint(&self.settings) }
    }

    pub(super) fn button(&self, id: &str, action: UiAction) -> ButtonView {
        ButtonView::new(self.text(id), action)
    }

    /// A button that does what a key does.
    pub(super) fn key(&self, id: &str, action: Action) -> ButtonView {
        self.button(id, UiAction::Key(action)).with_hint(self.hint(action))
    }

    /// Only a site has links.
    pub(super) fn copy_link(&self) -> Option<ButtonView> {
        self.is_on_site().then(|| self.button("copy-link", UiAction::CopyLink))
    }
}
