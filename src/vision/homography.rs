//! A square in perspective.

use glam::{DMat3, DVec2};

/// Takes (0, 0), (1, 0), (1, 1) and (0, 1) to the corners.
pub(crate) fn from_unit_square([a, b, c, d]: [DVec2; 4]) -> DMat3 {
    let (right, down, skew) = (b - c, d - c, a - b + c - d);
    let tilt = DVec2::new(skew.perp_dot(down), right.perp_dot(skew)) / right.perp_dot(down);
    DMat3::from_cols((b - a + tilt.x * b).extend(tilt.x), (d - a + tilt.y * d).extend(tilt.y), a.extend(1.0))
}
