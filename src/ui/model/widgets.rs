//! The parts that several views have.

use serde::Serialize;

use super::actions::UiAction;
use crate::{formats::settings::Settings, plugins::shared::Action};

/// A button, with what pressing it asks for.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ButtonView {
    /// A face that has a sign for the icon may draw that in its place.
    pub label: String,
    pub(crate) icon: Option<Icon>,
    /// Its keys, if it has any.
    pub(crate) hint: String,
    /// Whether it is the button that its panel is there for.
    pub(crate) primary: bool,
    /// Whether it is on, for one that can be on or off.
    pub pressed: Option<bool>,
    pub enabled: bool,
    pub action: UiAction,
}

/// A sign that stands for a button's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Icon {
    Swap,
    RotateLeft,
    RotateRight,
    Previous,
    Next,
    Play,
    Pause,
    Plus,
    Minus,
    Close,
    Walk,
    Fly,
    Overview,
    Tour,
    Map,
    Time,
    Link,
    Help,
    Menu,
}

/// A line of text that offers some choices.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PromptView {
    pub text: String,
    pub buttons: Vec<ButtonView>,
    pub(crate) close: UiAction,
}

impl ButtonView {
    pub(super) fn new(label: impl Into<String>, action: UiAction) -> Self {
        Self {
            label: label.into(),
            icon: None,
            hint: String::new(),
            primary: false,
            pressed: None,
            enabled: true,
            action,
        }
    }

    pub(super) fn of_key(label: &str, action: Action, settings: &Settings) -> Self {
        Self::new(label, UiAction::Key(action)).with_hint(action.hint(settings))
    }

    pub(super) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub(super) fn with_icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub(super) fn pressed(self, pressed: bool) -> Self {
        Self { pressed: Some(pressed), ..self }
    }

    pub(super) fn primary(self) -> Self {
        Self { primary: true, ..self }
    }
}
