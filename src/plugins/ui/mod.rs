//! Panels, labels and maps.

use bevy::prelude::*;

pub fn plugin(_app: &mut App) {}
