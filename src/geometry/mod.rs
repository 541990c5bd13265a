//! Meshes and textures, derived from the campus. All meshes are in world coordinates.

pub mod brand;
pub mod buildings;
pub mod daylight;
pub mod export;
pub mod fixtures;
pub mod ground;
pub mod lettering;
pub mod map_picture;
mod mesh;
pub mod panorama;
pub mod props;
pub mod roofs;
pub mod scrub;
mod shapes;
pub mod shrubs;
mod skin;
pub mod structures;
pub mod subdivision;
pub mod sun_picture;
#[cfg(not(target_family = "wasm"))]
pub mod surveying;
pub mod textures;
pub mod trees;

pub use mesh::*;
pub use skin::*;
