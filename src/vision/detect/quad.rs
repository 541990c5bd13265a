//! Outlines that have four straight sides.

use glam::{Mat3, Vec2, Vec4, Vec4Swizzles};

use super::contours::Contour;
use crate::vision::homography;

/// The most points of an outline that are looked at.
const POINTS: usize = 96;

/// A four-sided outline. Corners, clockwise in the picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad(pub [Vec2; 4]);

/// A point, and a unit direction.
#[derive(Clone, Copy, Default)]
pub struct Line(pub Vec2, pub Vec2);

impl Line {
    pub(crate) fn meets(self, other: Self) -> Vec2 {
        self.0 + self.1 * (other.0 - self.0).perp_dot(other.1) / self.1.perp_dot(other.1)
    }
}

impl Quad {
    /// The outline may stray inward, as where glare breaks the border, so long as it follows most of each side.
    pub(crate) fn around(outline: &Contour) -> Option<Self> {
        let every = outline.steps().div_ceil(POINTS).max(2);
        let mut points = [Vec2::ZERO; POINTS];
        let points = &mut points[..outline.steps() / every];
        points.iter_mut().enumerate().for_each(|(i, point)| *point = outline.point(i * every));
        let corners = widest(points);
        let rough = Self(corners.map(|i| points[i]));
        let (x, y) = rough.steps();
        let round = (x.abs() + y.abs()).element_sum();
        if !rough.is_sound(4.0) || outline.steps() as f32 > 2.5 * round {
            return None;
        }
        let slack = 0.9 + 0.07 * rough.width();
        let mut lines = [Line::default(); 4];
        for (i, line) in lines.iter_mut().enumerate() {
            let (from, to) = (corners[i], corners[(i + 1) % 4]);
            let side = (from..=if to < from { to + points.len() } else { to })
                .map(|i| points[if i < points.len() { i } else { i - points.len() }]);
            *line = straight(side, points[from], points[to], slack, every as f32)?;
        }
        let fitted = Self(std::array::from_fn(|i| lines[(i + 3) % 4].meets(lines[i])));
        fitted.is_sound(4.5).then_some(fitted)
    }

    /// The sides' ends.
    #[inline]
    pub(crate) fn sides(&self) -> [(Vec2, Vec2); 4] {
        let [a, b, c, d] = self.0;
        [(a, b), (b, c), (c, d), (d, a)]
    }

    /// The x and y of each side, from its start to its end.
    #[inline]
    fn steps(&self) -> (Vec4, Vec4) {
        let [a, b, c, d] = self.0;
        let (x, y) = (Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y));
        (x.yzwx() - x, y.yzwx() - y)
    }

    /// Pixels across it, the narrow way.
    pub(crate) fn width(&self) -> f32 {
        let (x, y) = self.steps();
        (self.0[2] - self.0[0]).perp_dot(self.0[3] - self.0[1]) / 2.0 / (x * x + y * y).max_element().sqrt()
    }

    /// Whether it could be a square in perspective, at least `width` pixels across.
    pub(crate) fn is_sound(&self, width: f32) -> bool {
        let (x, y) = self.steps();
        let (lengths, turns) = ((x * x + y * y).sqrt(), x * y.yzwx() - y * x.yzwx());
        let convex = turns.cmpgt(0.15 * lengths * lengths.yzwx());
        (convex & lengths.cmpgt(0.25 * lengths.zwxy()) & lengths.cmpgt(0.1 * lengths.yzwx())).all()
            && self.width() >= width
    }

    #[inline]
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        let ([a, b, c, d], (x, y)) = (self.0, self.steps());
        (x * (point.y - Vec4::new(a.y, b.y, c.y, d.y))).cmpgt(y * (point.x - Vec4::new(a.x, b.x, c.x, d.x))).all()
    }

    /// Whether each corner of `other` is within `pixels` of one of these.
    pub(crate) fn is_near(&self, other: &Self, pixels: f32) -> bool {
        other.0.iter().all(|corner| self.0.iter().any(|own| own.distance_squared(*corner) < pixels * pixels))
    }

    /// Where it is in a copy of the picture at this scale.
    pub(crate) fn scaled(&self, scale: f32) -> Self {
        Self(self.0.map(|corner| (corner + 0.5) * scale - 0.5))
    }

    pub(crate) fn grid(&self, cells: usize) -> CellHomography {
        let matrix = homography::from_unit_square(self.0.map(|corner| corner.as_dvec2())).as_mat3();
        CellHomography(matrix * Mat3::from_scale(Vec2::splat(1.0 / cells as f32)))
    }
}

/// A perspective transform. From a marker's cells to the picture.
pub(crate) struct CellHomography(Mat3);

impl CellHomography {
    /// Four points at once.
    #[inline(always)]
    pub(crate) fn place(&self, x: Vec4, y: Vec4) -> (Vec4, Vec4) {
        let Mat3 { x_axis: a, y_axis: b, z_axis: c } = self.0;
        let near = (a.z * x + b.z * y + c.z).recip();
        ((a.x * x + b.x * y + c.x) * near, (a.y * x + b.y * y + c.y) * near)
    }
}

/// Points `along` the top, right, bottom and left of a square with sides of `cells`, and `inward` from them.
#[inline(always)]
pub(crate) fn on_each_side(cells: f32, along: f32, inward: f32) -> (Vec4, Vec4) {
    (Vec4::new(along, cells - inward, along, inward), Vec4::new(inward, along, cells - inward, along))
}

/// The four points that enclose about the most area, in order.
fn widest(points: &[Vec2]) -> [usize; 4] {
    fn most(points: &[Vec2], measure: impl Fn(Vec2) -> f32) -> usize {
        let mut best = (0, f32::MIN);
        for (i, &point) in points.iter().enumerate() {
            if measure(point) > best.1 {
                best = (i, measure(point));
            }
        }
        best.0
    }
    let beyond = |from: usize, to: usize| most(points, |point| point.perp_dot(points[to] - points[from]));
    let a = most(points, |point| point.distance_squared(points[0]));
    let c = most(points, |point| point.distance_squared(points[a]));
    let (b, d) = (beyond(a, c), beyond(c, a));
    // In a steep view the two points farthest apart may be the ends of a side; then one of these is not a corner.
    let height = |i: usize| (points[i] - points[a]).perp_dot(points[c] - points[a]).abs();
    let (a, b, c) = if height(b) > height(d) { (a, b, c) } else { (c, d, a) };
    let gain =
        |&(from, to, new): &(usize, usize, usize)| (points[new] - points[from]).perp_dot(points[to] - points[from]);
    let fourth = [(a, b), (b, c), (c, a)].map(|(from, to)| (from, to, beyond(from, to)));
    let fourth = fourth.iter().max_by(|x, y| gain(x).total_cmp(&gain(y))).map_or(a, |best| best.2);
    let mut corners = [a, b, c, fourth];
    corners.sort_unstable();
    for i in 0..4 {
        corners[i] = beyond(corners[(i + 3) % 4], corners[(i + 1) % 4]);
    }
    corners.sort_unstable();
    corners
}

/// The line through those `points` that lie along the side, if they cover most of it and none is far outside.
fn straight(points: impl Iterator<Item = Vec2>, from: Vec2, to: Vec2, slack: f32, every: f32) -> Option<Line> {
    let (along, length) = (to - from).normalize_and_length();
    let (mut count, mut sum, mut squares) = (0.0, Vec2::ZERO, Vec2::ZERO);
    for point in points {
        let local = Vec2::new((point - from).dot(along), (point - from).perp_dot(along));
        if local.y > 2.0 * slack + 0.5 * every {
            return None;
        }
        if local.y > -slack {
            // Blur rounds the corners, so the ends count for little.
            let weight = if (local.x / length - 0.5).abs() < 0.42 { 1.0 } else { 0.2 };
            (count, sum, squares) = (count + weight, sum + local * weight, squares + local * local.x * weight);
        }
    }
    let (mean, expected) = (sum / count, 0.84 * (to - from).abs().element_sum() / every);
    let spread = squares / count - mean * mean.x;
    let place = |local: Vec2| along * local.x - along.perp() * local.y;
    (count > 0.55 * expected).then(|| Line(from + place(mean), place(spread).normalize_or(along)))
}
