//! The extra scenes. Each keeps its state on entities that go when another scene opens.

pub mod ar;
pub mod arm;
mod modelling;
pub mod orbit;
pub mod projector;
pub mod viewer;

use bevy::prelude::*;

/// What draws them, in the window or with none.
pub fn plugin(app: &mut App) {
    app.add_plugins((orbit::plugin, viewer::plugin, ar::plugin, projector::plugin, arm::plugin));
}

/// Their panels, and what they do with keys and the pointer.
pub(crate) fn controls(app: &mut App) {
    app.add_plugins((orbit::controls, viewer::controls, ar::controls, projector::controls, arm::controls));
}
