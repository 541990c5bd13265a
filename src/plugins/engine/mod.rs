//! The ways to run the picture: in a window, on a web page, and with no display at all.
//!
//! All draw with wgpu directly. Bevy's own renderer copies the whole picture at the end of each frame and insists on
//! an sRGB target, which together take a software driver a third of the time that a frame may have.

#[cfg(target_family = "wasm")]
mod canvas;
mod device;
mod interface;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod offscreen;
mod resolution;
mod rest;
mod screen;
mod window;

use bevy::prelude::*;
#[cfg(target_family = "wasm")]
pub use canvas::on_canvas;
pub use device::quieten_driver;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub use memory::share_heaps;
pub use offscreen::Offscreen;
pub use resolution::Resolution;
pub use screen::{Screenshot, ScreenshotWanted};
pub use window::windowed;

/// What every way runs.
fn plugin(app: &mut App) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    app.add_plugins(memory::plugin);
}
