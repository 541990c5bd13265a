//! The outside world: scene folders, downloads and other programs.

pub(crate) mod boundary;
pub(crate) mod browser;
pub mod camera;
#[cfg(not(target_family = "wasm"))]
pub mod download;
mod ffmpeg;
pub mod files;
pub mod fonts;
pub mod geojson;
pub mod glb;
pub mod model;
pub mod page;
pub(crate) mod recording;
pub mod scene;
pub mod settings;
pub mod site;
pub mod staging;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod survey;
pub mod table;
pub mod terminal;
pub mod video;
