//! The two ways to run the picture: in a window, and with no display at all.

mod adapter;
mod offscreen;
mod overlay;
mod window;

pub use adapter::quieten_driver;
use bevy::prelude::*;
pub use offscreen::Offscreen;
pub use window::windowed;

use super::{joints, picture, stage};

/// What both ways run.
fn plugin(app: &mut App) {
    app.add_plugins((stage::plugin, picture::plugin, joints::plugin));
}
