//! Square tiles of the ground: their shape, and what is painted on them.

mod field;
mod openings;
mod paint;
mod relief;
pub mod scenery;

pub use openings::cut_openings;
pub(crate) use openings::openings;
pub(crate) use paint::{RareSurfaces, TILE_TEXELS};
pub(crate) use paint::{SplatMap, paint};
pub use relief::{GroundVertex, relief};
