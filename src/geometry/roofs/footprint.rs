//! A building's outline in plan space, and the box that fits it.

use geo::Polygon;
use glam::DVec2;

use crate::campus::{Roof, direction_of, plane::rings};

/// The cosine of the angle, 35 degrees, within which a roof's direction gives way to that of a wall. Maps often give
/// only the nearest compass point.
const SQUARES_UP: f64 = 0.82;

/// A closed outline in plan space. Points with the roof on their left; the first is not repeated.
pub(crate) type Ring = Vec<DVec2>;

/// Each item with the one after it, going round.
pub(crate) fn pairs<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> {
    (0..ring.len()).map(|i| [ring[i], ring[if i + 1 == ring.len() { 0 } else { i + 1 }]])
}

pub(crate) fn sides(rings: &[Ring]) -> impl Iterator<Item = [DVec2; 2]> {
    rings.iter().flat_map(|ring| pairs(ring))
}

pub(crate) fn signed_area(sides: impl Iterator<Item = [DVec2; 2]>) -> f64 {
    sides.map(|[a, b]| a.perp_dot(b)).sum::<f64>() / 2.0
}

pub(crate) fn encloses(sides: impl Iterator<Item = [DVec2; 2]>, point: DVec2) -> bool {
    let crosses =
        |&[a, b]: &[DVec2; 2]| (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y);
    sides.filter(crosses).count() % 2 == 1
}

pub(crate) fn distance_to_side(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / (b - a).length_squared().max(1e-18)).clamp(0.0, 1.0)))
}

/// The least and the greatest distance along `axis`.
pub(crate) fn span(ring: &[DVec2], axis: DVec2) -> [f64; 2] {
    ring.iter().map(|point| point.dot(axis)).fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at), high.max(at)])
}

pub(crate) fn extent(ring: &[DVec2], axis: DVec2) -> f64 {
    let [low, high] = span(ring, axis);
    high - low
}

/// The outline that a roof covers, with its measures.
pub(crate) struct Footprint {
    /// Where plan space starts, in the world's x and z.
    pub(crate) origin: DVec2,
    /// The outer ring, then the courtyards.
    pub(crate) rings: Vec<Ring>,
    pub(crate) area: f64,
    /// Twice the area over the perimeter: the radius of a round tower, or the width of a long wing.
    pub(crate) girth: f64,
    /// Along the longer side of the smallest box.
    pub(crate) axis: DVec2,
    /// The share of that box which the outline fills.
    pub(crate) fill: f64,
}

impl Footprint {
    /// None for an outline with no area.
    pub(crate) fn new(outline: &Polygon) -> Option<Self> {
        let origin = DVec2::from(outline.exterior().0.first()?.x_y());
        let mut kept = Vec::new();
        for (index, line) in rings(outline).enumerate() {
            let mut ring: Ring = line.coords().map(|point| DVec2::from(point.x_y()) - origin).collect();
            ring.dedup_by(|a, b| a.distance_squared(*b) < 1e-8);
            ring.pop();
            let area = signed_area(pairs(&ring));
            if (area > 0.0) != (index == 0) {
                ring.reverse();
            }
            if area.is_normal() && area.abs() > 1e-6 {
                kept.push(ring);
            } else if index == 0 {
                return None;
            }
        }
        let area = Some(signed_area(sides(&kept))).filter(|&area| area > 1e-6)?;
        let perimeter: f64 = sides(&kept).map(|[a, b]| a.distance(b)).sum();
        let (axis, box_area) = smallest_box(&kept[0]);
        Some(Self { origin, rings: kept, area, girth: 2.0 * area / perimeter, axis, fill: area / box_area })
    }

    /// The way that the main slope faces.
    pub(crate) fn fall(&self, roof: &Roof) -> DVec2 {
        let Some(heading) = roof.direction.filter(|heading| heading.is_finite()) else {
            return if roof.across { self.axis } else { self.axis.perp() };
        };
        let wanted = direction_of(heading).as_dvec2();
        let long_walls = pairs(&self.rings[0]).map(|[a, b]| b - a).filter(|wall| wall.length() > self.girth);
        (long_walls.map(|wall| wall.normalize().perp()).chain([self.axis, self.axis.perp()]))
            .map(|normal| normal * normal.dot(wanted).signum())
            .filter(|normal| normal.dot(wanted) > SQUARES_UP)
            .max_by(|a, b| a.dot(wanted).total_cmp(&b.dot(wanted)))
            .unwrap_or(wanted)
    }

    /// Whether a circle lies wholly inside.
    pub(crate) fn holds(&self, centre: DVec2, radius: f64) -> bool {
        encloses(sides(&self.rings), centre) && sides(&self.rings).all(|side| distance_to_side(centre, side) > radius)
    }
}

/// The long axis and the area of the smallest box that lines up with one of the longest walls.
fn smallest_box(ring: &[DVec2]) -> (DVec2, f64) {
    let mut walls: Vec<DVec2> = pairs(ring).map(|[a, b]| b - a).collect();
    // Whole centimetres, and the margins below, keep rounding from turning the ridge of a square that is moved.
    walls.sort_by_key(|wall| (-100.0 * wall.length()).round() as i64);
    let mut best = (DVec2::X, f64::MAX);
    for along in walls.iter().take(6).filter_map(|wall| wall.try_normalize()) {
        let [length, width] = [along, along.perp()].map(|axis| extent(ring, axis));
        if length * width < 0.99 * best.1 {
            best = (if width > length + 0.01 { along.perp() } else { along }, length * width);
        }
    }
    best
}
