//! The simplest stand-in for a solid thing.

use geo::Polygon;
use serde::{Deserialize, Serialize};

use super::{Bounded, Rect};

/// An outline on the ground plane, extruded between two heights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prism {
    /// In `geo`'s default orientation.
    pub(crate) outline: Polygon,
    pub(crate) bottom: f32,
    pub(crate) top: f32,
}

impl Bounded for Prism {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.outline)
    }
}
