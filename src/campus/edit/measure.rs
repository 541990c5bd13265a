//! Distance, height and area between points.

use geo::{Area, LineString, Polygon, Validation};
use glam::{Vec3, Vec3Swizzles};

use crate::campus::{Terrain, plane::coord};

/// The lengths and the area between some points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    /// Metres along the points, as on a map.
    pub distance: f32,
    /// Metres from the first point up to the last.
    pub rise: f32,
    /// Metres from the ground up to the last point.
    pub height: f32,
    /// Square metres that the points enclose, unless they are too few or their line crosses itself.
    pub area: Option<f32>,
}

impl Measurement {
    pub fn of(points: &[Vec3], terrain: &Terrain) -> Option<Self> {
        let (first, last) = (points.first()?, points.last()?);
        let ring = Polygon::new(points.iter().map(|point| coord(point.xz())).collect::<LineString>(), Vec::new());
        Some(Self {
            distance: points.array_windows().map(|[a, b]| a.xz().distance(b.xz())).sum(),
            rise: last.y - first.y,
            height: last.y - terrain.height(last.xz()),
            area: ring.is_valid().then(|| ring.unsigned_area() as f32),
        })
    }
}
