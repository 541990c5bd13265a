//! Keys, the mouse and touches become actions and gestures.

mod bindings;
mod keyboard;
mod pointer;
mod touch;

use bevy::{prelude::*, window::WindowEvent};
pub use bindings::*;
pub use keyboard::*;
pub use pointer::*;
pub use touch::{Pinch, Stick};

use crate::plugins::shared::PlaySystems;

pub fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>()
        .init_resource::<Actions>()
        .init_resource::<Pointer>()
        .init_resource::<Overlay>()
        .add_systems(Update, (read_keys, read_pointer, capture_cursor).chain().in_set(PlaySystems::Read));
}

/// What the panels drawn over the campus keep for themselves.
#[derive(Resource, Default)]
pub struct Overlay {
    /// In logical pixels.
    pub areas: Vec<Rect>,
    pub keys: KeysTaken,
    pub stick: Option<Stick>,
}

impl Overlay {
    pub fn covers(&self, at: Vec2) -> bool {
        self.areas.iter().any(|area| area.contains(at))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeysTaken {
    #[default]
    None,
    /// A button or slider has the focus, and with it the arrows, Space and Enter.
    Navigation,
    /// A text field has the focus.
    Typing,
    /// A dialog is waiting for an answer.
    All,
}
