//! Meshes and textures, derived from the campus. All meshes are in world coordinates.

pub mod fixtures;
mod mesh;
pub mod props;
pub mod roofs;
mod shapes;
mod skin;
pub mod structures;

pub use mesh::*;
pub use skin::*;
