//! Keys, the mouse and touches become actions and gestures.

mod keyboard;
mod pointer;
mod touch;

use bevy::prelude::*;

use crate::plugins::shared::PlaySystems;

/// Fills in [`Actions`](super::shared::Actions) and [`Pointer`](super::shared::Pointer) from the window's events.
pub struct InputPlugin;

impl Plugin for InputPlugin {
    fn build(&self, app: &mut App) {
        let systems = (keyboard::read_keys, pointer::read_pointer, pointer::capture_cursor);
        app.add_systems(Update, systems.chain().in_set(PlaySystems::Read));
    }
}
