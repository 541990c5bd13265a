//! Small geometry on the ground plane.

use geo::{
    Area, BooleanOps, BoundingRect, ConvexHull, Coord, LineString, MinimumRotatedRect, MultiPolygon, Polygon, Simplify,
    unary_union,
};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub fn vec2(coord: Coord) -> Vec2 {
    Vec2::new(coord.x as f32, coord.y as f32)
}

pub fn coord(point: Vec2) -> Coord {
    Coord { x: point.x.into(), y: point.y.into() }
}

/// A ground point lifted to a height.
pub fn at_height(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// The outer ring, then the holes.
pub(crate) fn rings(polygon: &Polygon) -> impl Iterator<Item = &LineString> {
    std::iter::once(polygon.exterior()).chain(polygon.interiors())
}

/// Every edge of every ring.
pub fn edges(polygon: &Polygon) -> impl Iterator<Item = [Vec2; 2]> {
    rings(polygon).flat_map(LineString::lines).map(|line| [vec2(line.start), vec2(line.end)])
}

/// Merges by halves. Merging all at once finds every crossing of two edges, even deep inside a heap of overlapping shapes.
pub(crate) fn union(shapes: &[MultiPolygon]) -> MultiPolygon {
    const FEW: usize = 8;
    if shapes.len() <= FEW {
        return unary_union(shapes);
    }
    let (first, second) = shapes.split_at(shapes.len() / 2);
    union(first).union(&union(second))
}

/// The unit normal that points out of a polygon in `geo`'s default orientation, as all of the model's are.
pub fn outward([a, b]: [Vec2; 2]) -> Vec2 {
    -(b - a).normalize_or_zero().perp()
}

/// How far along a segment, from 0 to 1, its nearest point to `point` lies.
pub(crate) fn along_segment(point: Vec2, [a, b]: [Vec2; 2]) -> f32 {
    ((point - a).dot(b - a) / (b - a).length_squared().max(1e-12)).clamp(0.0, 1.0)
}

pub fn nearest_on_segment(point: Vec2, segment: [Vec2; 2]) -> Vec2 {
    segment[0].lerp(segment[1], along_segment(point, segment))
}

pub fn distance_to_segment(point: Vec2, segment: [Vec2; 2]) -> f32 {
    nearest_on_segment(point, segment).distance(point)
}

/// 0 at `from`, 1 at `to`, and eased between.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// An axis-aligned box on the ground plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: Vec2::MAX, max: Vec2::MIN };

    pub fn around(centre: Vec2, radius: f32) -> Self {
        Self { min: centre - radius, max: centre + radius }
    }

    pub fn of_points(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(Self::around(point, 0.0)))
    }

    pub fn of_shape(shape: &impl BoundingRect<f64, Output = Option<geo::Rect>>) -> Self {
        shape.bounding_rect().map_or(Self::EMPTY, |rect| Self { min: vec2(rect.min()), max: vec2(rect.max()) })
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Widened or deepened about its centre until its width is `aspect` times its depth.
    pub(crate) fn fitted(self, aspect: f32) -> Self {
        let half = Vec2::new(aspect, 1.0) * self.size().y.max(self.size().x / aspect) / 2.0;
        Self { min: self.centre() - half, max: self.centre() + half }
    }

    /// [`Self::fitted`] to the nearest aspect between two.
    pub(crate) fn fitted_within(self, narrowest: f32, widest: f32) -> Self {
        self.fitted((self.size().x / self.size().y).clamp(narrowest, widest))
    }

    /// Where a point lies, from (0, 0) at `min` to (1, 1) at `max`.
    pub(crate) fn share(self, point: Vec2) -> Vec2 {
        (point - self.min) / self.size()
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Without its far edges, so that of tiles laid side by side only one holds a point.
    pub(crate) fn holds(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(crate) fn polygon(self) -> Polygon {
        geo::Rect::new(coord(self.min), coord(self.max)).to_polygon()
    }

    /// The nearest point inside.
    pub fn clamp(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }
}

/// The width of a rectangle with the same area and perimeter: for a building, the depth of its wings.
pub(crate) fn depth(polygon: &Polygon) -> f32 {
    let area = polygon.unsigned_area() as f32;
    let smooth = polygon.simplify(f64::from(area.sqrt()) * 0.04);
    let quarter = edges(&smooth).map(|[a, b]| a.distance(b)).sum::<f32>() / 4.0;
    (quarter - (quarter * quarter - area).max(0.0).sqrt()).min(area.sqrt())
}

/// The smallest rectangle round a polygon, at any angle.
#[derive(Clone, Copy)]
pub(crate) struct OrientedRect {
    pub(crate) centre: Vec2,
    /// The unit vector along the longer side.
    pub(crate) along: Vec2,
    /// The longer side, then the shorter.
    pub(crate) size: Vec2,
}

impl OrientedRect {
    pub(crate) fn of(polygon: &Polygon) -> Option<Self> {
        let rect = polygon.convex_hull().minimum_rotated_rect()?;
        let [a, b, c] = rect.exterior().0.first_chunk()?.map(vec2);
        let (long, short) = if a.distance(b) > b.distance(c) { (b - a, c - b) } else { (c - b, b - a) };
        let size = Vec2::new(long.length(), short.length());
        Some(Self { centre: a.midpoint(c), along: long.try_normalize()?, size })
    }

    /// From metres along and across, measured from the centre.
    pub(crate) fn point(&self, local: Vec2) -> Vec2 {
        self.centre + self.along.rotate(local)
    }

    /// The share of the plot that `polygon` covers.
    pub(crate) fn filled_by(&self, polygon: &Polygon) -> f32 {
        polygon.unsigned_area() as f32 / self.size.element_product()
    }
}

/// The longest of 1, 2, 5, 10, 20 and so on that is at most `metres`, for a scale bar.
pub(crate) fn round_length(metres: f32) -> f32 {
    let power = 10_f32.powf(metres.log10().floor());
    [5.0, 2.0].map(|digit| digit * power).into_iter().find(|&round| round <= metres).unwrap_or(power)
}
