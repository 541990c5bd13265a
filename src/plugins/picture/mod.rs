//! Draws the stage as the eye sees it.

use bevy::prelude::*;

pub fn plugin(_app: &mut App) {}
