//! What a visitor does: cameras, tours, picking and editing.

use bevy::prelude::*;

pub fn plugin(_app: &mut App) {}
