//! The two ways to run the picture: in a window, and with no display at all.
//!
//! Both draw with wgpu directly. Bevy's own renderer copies the whole picture at the end of each frame and insists on
//! an sRGB target, which together take a software driver a third of the time that a frame may have.

mod device;
mod interface;
mod offscreen;
mod resolution;
mod rest;
mod screen;
mod window;

use bevy::prelude::*;
pub use device::quieten_driver;
pub use offscreen::Offscreen;
pub use resolution::Resolution;
pub use screen::{Screenshot, ScreenshotWanted};
pub use window::windowed;

use super::{joints, picture, projector, stage};

/// What both ways run.
fn plugin(app: &mut App) {
    app.add_plugins((stage::plugin, picture::plugin, joints::plugin, projector::plugin));
}
