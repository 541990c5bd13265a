//! Square tiles of the ground: their shape, and what is painted on them.

mod field;
mod openings;
mod paint;
mod relief;
pub mod scenery;

pub use openings::{cut_openings, openings};
pub use paint::{RareSurfaces, SplatMap, TILE_TEXELS, paint};
pub use relief::{GroundVertex, relief};
