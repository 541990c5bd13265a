//! What the visitor asks for, once the input plugin has read it from the window's events.

mod actions;
mod bindings;
mod pointer;

use std::path::{Path, PathBuf};

pub use actions::*;
use bevy::{prelude::*, window::WindowEvent};
pub use bindings::*;
pub use pointer::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>()
        .init_resource::<Actions>()
        .init_resource::<Pointer>()
        .init_resource::<InputCapture>()
        .init_resource::<DroppedFiles>();
}

/// What the panels drawn over the campus keep for themselves.
#[derive(Resource, Default)]
pub struct InputCapture {
    /// In logical pixels.
    pub areas: Vec<Rect>,
    pub keys: KeysTaken,
    pub stick: Option<Stick>,
}

impl InputCapture {
    pub(crate) fn covers(&self, at: Vec2) -> bool {
        self.areas.iter().any(|area| area.contains(at))
    }
}

/// Which keys the interface keeps from the game.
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

/// Where the thumb stick is drawn, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stick {
    pub centre: Vec2,
    pub radius: f32,
}

/// Files that were dropped on the window, or chosen in a panel. One that nothing takes is opened as a scene.
#[derive(Resource, Default)]
pub struct DroppedFiles(pub Vec<PathBuf>);

impl DroppedFiles {
    /// For systems before [`super::PlaySystems::Files`].
    pub(crate) fn take(&mut self, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        self.0.extract_if(.., |path| wanted(path)).collect()
    }
}
