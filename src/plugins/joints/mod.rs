//! Moves the things that have joints.

use bevy::prelude::*;

pub fn plugin(_app: &mut App) {}
