//! Which of the panels that open on request is open.

use bevy::prelude::*;

pub use super::actions::Panel;
use super::{ViewModel, actions::UiAction};
use crate::{
    formats::scene::Kind,
    plugins::{
        kiosk::KioskReset,
        shared::{Action, Actions, ActiveScene, SceneOpened},
    },
};

/// Which panel is open.
#[derive(Resource, Default)]
pub(crate) struct Panels {
    pub(crate) open: Option<Panel>,
    /// Whether the panel was opened by a key, and so should take the keyboard.
    pub(crate) wants_focus: bool,
    /// The one that the panel of projectors shows.
    pub(crate) projector: usize,
}

impl Panels {
    pub(crate) fn is_open(&self, panel: Panel) -> bool {
        self.open == Some(panel)
    }

    pub(crate) fn toggle(&mut self, panel: Panel) {
        self.open = (!self.is_open(panel)).then_some(panel);
    }

    pub(crate) fn hides_campus(&self) -> bool {
        matches!(self.open, Some(Panel::Map | Panel::Help))
    }

    /// Whether the top right corner is needed for one.
    pub(crate) fn takes_corner(&self) -> bool {
        self.open.is_some_and(|panel| panel != Panel::Map)
    }

    pub(crate) fn reveal_campus(&mut self) {
        if self.hides_campus() {
            self.open = None;
        }
    }
}

pub(crate) fn obey_keys(
    mut actions: ResMut<Actions>,
    mut panels: ResMut<Panels>,
    scene: Option<Res<ActiveScene>>,
    mut asked: MessageReader<UiAction>,
    mut opened: MessageReader<SceneOpened>,
    mut resets: MessageReader<KioskReset>,
) {
    for action in asked.read() {
        match *action {
            UiAction::TogglePanel(panel) => panels.toggle(panel),
            UiAction::ClosePanel | UiAction::PlaceModel | UiAction::StartTour(_) => panels.open = None,
            // A command from the menu closes it. The keys that open a panel see to that themselves.
            UiAction::Key(Action::Menu | Action::Help | Action::Map | Action::Back) => {}
            UiAction::Key(_) | UiAction::CopyLink if panels.is_open(Panel::Menu) => panels.open = None,
            _ => {}
        }
    }
    for action in actions.all_pressed() {
        match action {
            Action::Help => panels.toggle(Panel::Help),
            Action::Map if scene.as_ref().is_some_and(|scene| scene.file.kind == Kind::Campus) => {
                panels.toggle(Panel::Map)
            }
            Action::Menu => {
                panels.toggle(Panel::Menu);
                panels.wants_focus = panels.open.is_some();
            }
            Action::Walk | Action::Fly | Action::Overview | Action::Tour => panels.reveal_campus(),
            Action::Plan => panels.open = None,
            _ => {}
        }
    }
    if opened.read().count() + resets.read().count() > 0 || (panels.open.is_some() && actions.take(Action::Back)) {
        panels.open = None;
    }
}

/// The panel's own module then fills it again.
pub(super) fn forget_view(mut view: ResMut<ViewModel>) {
    view.panel = None;
}
