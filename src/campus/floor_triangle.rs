//! A piece of a floor that is not the ground.

use std::ops::Range;

use geo::{LineString, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Bounded, Rect, Tier, plane::coord};

/// A flat piece of floor, which the picture, the colliders and the routes share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FloorTriangle {
    /// Clockwise seen from above, so that the floor is on the right of each side.
    pub(crate) corners: [Vec3; 3],
    /// The index of the way that it belongs to.
    pub(crate) way: usize,
    pub(crate) tier: Tier,
}

impl FloorTriangle {
    /// Metres that close the cracks which rounding leaves between triangles.
    pub(super) const SEAM: f32 = 0.004;

    /// None if the corners lie in a line.
    pub(super) fn new([a, b, c]: [Vec3; 3], way: usize, tier: Tier) -> Option<Self> {
        let twice_area = (b - a).xz().perp_dot((c - a).xz());
        let corners = if twice_area > 0.0 { [a, b, c] } else { [a, c, b] };
        (twice_area.abs() > 2e-3).then_some(Self { corners, way, tier })
    }

    pub(crate) fn sides(&self) -> [[Vec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    pub(crate) fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    /// The unit normal, which points up.
    pub(crate) fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (c - a).cross(b - a).normalize()
    }

    pub(crate) fn outline(&self) -> Polygon {
        Polygon::new(LineString::from_iter(self.corners.map(|corner| coord(corner.xz()))), Vec::new())
    }

    /// The elevation of its plane at a point on it or close by.
    pub(crate) fn height(&self, at: Vec2) -> f32 {
        let (normal, heights) = (self.normal(), Vec3::from(self.corners.map(|corner| corner.y)));
        let rise = normal.xz().dot(self.corners[0].xz() - at) / normal.y;
        (heights.x + rise).clamp(heights.min_element(), heights.max_element())
    }

    /// The stretch of a segment that lies over it, from 0 at its start to 1 at its end.
    pub(crate) fn crossed_by(&self, line: [Vec2; 2]) -> Option<Range<f32>> {
        let mut stretch = 0.0_f32..1.0;
        for [a, b] in self.sides().map(|side| side.map(Vec3::xz)) {
            let [from, to] = line.map(|end| (b - a).normalize().perp_dot(end - a) + Self::SEAM);
            match (from < 0.0, to < 0.0) {
                (true, true) => return None,
                (true, false) => stretch.start = stretch.start.max(from / (from - to)),
                (false, true) => stretch.end = stretch.end.min(from / (from - to)),
                (false, false) => {}
            }
        }
        (!stretch.is_empty()).then_some(stretch)
    }
}

impl Bounded for FloorTriangle {
    fn rect(&self) -> Rect {
        Rect::of_points(self.corners.map(Vec3::xz)).grown(Self::SEAM)
    }
}
