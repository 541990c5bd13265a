//! The scene file, `scene.toml`.

mod data;
mod fixture;

pub use data::*;
pub use fixture::*;
