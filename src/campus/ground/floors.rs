//! Floors that are neither the ground nor a plain strip of deck: those of underpasses, and the rest of a wide bridge.

use geo::{LineString, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{DECK_STEP, joints, sections, strips};
use crate::campus::{Bounded, Campus, Layer, Rect, Tier, Way, plane::coord};

/// Metres that close the cracks which rounding leaves between triangles.
const SEAM: f32 = 0.004;

/// A flat piece of floor, which the picture, the colliders and the routes share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FloorTriangle {
    /// Clockwise seen from above, so that the floor is on the right of each side.
    pub corners: [Vec3; 3],
    /// The index of the way that it belongs to.
    pub way: usize,
    pub tier: Tier,
}

impl FloorTriangle {
    /// None if the corners lie in a line.
    pub(super) fn new([a, b, c]: [Vec3; 3], way: usize, tier: Tier) -> Option<Self> {
        let twice_area = (b - a).xz().perp_dot((c - a).xz());
        let corners = if twice_area > 0.0 { [a, b, c] } else { [a, c, b] };
        (twice_area.abs() > 2e-3).then_some(Self { corners, way, tier })
    }

    pub fn sides(&self) -> [[Vec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    /// The unit normal, which points up.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (c - a).cross(b - a).normalize()
    }

    pub fn outline(&self) -> Polygon {
        Polygon::new(LineString::from_iter(self.corners.map(|corner| coord(corner.xz()))), Vec::new())
    }

    /// The elevation of its plane at a point on it or close by.
    pub fn height(&self, at: Vec2) -> f32 {
        let (normal, heights) = (self.normal(), Vec3::from(self.corners.map(|corner| corner.y)));
        let rise = normal.xz().dot(self.corners[0].xz() - at) / normal.y;
        (heights.x + rise).clamp(heights.min_element(), heights.max_element())
    }

    /// The stretch of a segment that lies over it.
    pub fn crossed_by(&self, line: [Vec2; 2]) -> Option<strips::Interval> {
        let mut stretch = 0.0_f32..1.0;
        for [a, b] in self.sides().map(strips::plan) {
            let [from, to] = line.map(|end| (b - a).normalize().perp_dot(end - a) + SEAM);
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
        Rect::of_points(self.corners.map(Vec3::xz)).grown(SEAM)
    }
}

/// The floors of all cuttings and tunnels.
pub fn sunken_floors(ways: &Layer<Way>) -> Vec<FloorTriangle> {
    let mut floors = Vec::new();
    for (index, way) in ways.iter().enumerate().filter(|(_, way)| way.tier.is_sunken()) {
        let (sections, joints) = (sections(way), joints(ways, index));
        let strips = sections.array_windows().flat_map(|&[[a, b], [d, c]]| [[a, b, c], [a, c, d]]);
        let fans = joints.iter().flat_map(|joint| joint.sides().map(|[a, b]| [joint.centre, a, b]));
        floors.extend(strips.chain(fans).filter_map(|corners| FloorTriangle::new(corners, index, way.tier)));
    }
    floors
}

/// Each floor triangle over or under a point, with its elevation there.
pub fn floors_at(campus: &Campus, at: Vec2) -> impl Iterator<Item = (&FloorTriangle, f32)> {
    let near = campus.floor_triangles.within(Rect::around(at, 0.0));
    near.filter(move |floor| floor.crossed_by([at; 2]).is_some()).map(move |floor| (floor, floor.height(at)))
}

/// The floor triangles of the way `index` that may touch `rect`.
pub fn floors_of(campus: &Campus, index: usize, rect: Rect) -> impl Iterator<Item = &FloorTriangle> {
    let near = (!campus.ways[index].is_on_ground()).then(|| campus.floor_triangles.within(rect));
    near.into_iter().flatten().filter(move |floor| floor.way == index)
}

/// The indices, in order, of the ways that may touch `rect` themselves or with a floor of theirs.
pub fn ways_over(campus: &Campus, rect: Rect) -> Vec<usize> {
    let owners = campus.floor_triangles.within(rect).map(|floor| floor.way);
    let mut ways: Vec<usize> = campus.ways.indices_in(rect).chain(owners).collect();
    ways.sort_unstable();
    ways.dedup();
    ways
}

/// The sides of a triangle that it does not share with another of its tier.
pub fn unshared_sides(campus: &Campus, floor: &FloorTriangle) -> impl Iterator<Item = [Vec3; 2]> {
    floor.sides().into_iter().filter(|&[a, b]| {
        let mut near = campus.floor_triangles.within(Rect::around(a.midpoint(b).xz(), 0.0));
        !near.any(|other| other.tier == floor.tier && other.sides().contains(&[b, a]))
    })
}

/// The triangles that carry a floor on past its `edge`, at about the same height, each with its stretch of that edge.
pub fn continuations(campus: &Campus, edge: [Vec3; 2]) -> impl Iterator<Item = (strips::Interval, &FloorTriangle)> {
    let beyond = strips::beside(strips::plan(edge), -3.0 * SEAM);
    campus.floor_triangles.within(Rect::of_points(beyond)).filter_map(move |floor| {
        let stretch = floor.crossed_by(beyond)?;
        let here = edge[0].lerp(edge[1], stretch.start.midpoint(stretch.end));
        ((floor.height(here.xz()) - here.y).abs() < DECK_STEP).then_some((stretch, floor))
    })
}
