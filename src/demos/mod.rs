//! The extra scenes. Each keeps its state on entities that go when another scene opens.

use bevy::prelude::*;

/// What draws them, in the window or with none.
pub fn plugin(_app: &mut App) {}

/// Their panels, and what they do with keys and the pointer.
pub fn controls(_app: &mut App) {}
