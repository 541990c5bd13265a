//! The layout of a bridge, which its picture and its collider share.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{WALKER_RADIUS, strips, way_at};
use crate::campus::{
    Campus, Rect, Way,
    plane::{along_segment, at_height},
};

/// Metres from the top of a deck to its underside.
pub const DECK_DEPTH: f32 = 0.35;
/// Metres from the ground to the top of the lowest deck that one can walk under.
pub const HEADROOM: f32 = 2.2;
/// Decks that overlap count as joined up to this difference in height, which the walker then climbs.
pub const DECK_STEP: f32 = 0.9;
pub const RAILING_HEIGHT: f32 = 1.1;
/// Metres between the piers of a bridge.
const SPAN: f32 = 12.0;

/// The left and right edge of a way at each of its points.
pub fn sections(way: &Way) -> Vec<[Vec3; 2]> {
    strips::sections(&way.points, way.width)
}

/// Level deck that fills the gaps where bridges end together.
pub struct DeckJoint {
    pub centre: Vec3,
    /// Clockwise seen from above.
    pub corners: Vec<Vec3>,
}

impl DeckJoint {
    pub fn sides(&self) -> impl Iterator<Item = [Vec3; 2]> {
        (0..self.corners.len()).map(|i| [self.corners[i], self.corners[(i + 1) % self.corners.len()]])
    }
}

/// The joints at the ends of the bridge `index`. Each belongs to the first of the ways that end there.
pub fn joints(campus: &Campus, index: usize) -> Vec<DeckJoint> {
    let ends = |way: &Way| [0, way.points.len() - 1];
    let way = &campus.ways[index];
    let joint = |centre: Vec3| {
        let mut corners = Vec::new();
        for other in campus.ways.indices_in(Rect::around(centre.xz(), 0.0)) {
            let way = &campus.ways[other];
            for end in ends(way).into_iter().filter(|&end| way.bridge && way.points[end] == centre) {
                if other < index {
                    return None;
                }
                corners.extend(strips::section(&way.points, way.width, end));
            }
        }
        corners.sort_by(|a, b| (*a - centre).xz().to_angle().total_cmp(&(*b - centre).xz().to_angle()));
        Some(DeckJoint { centre, corners })
    };
    ends(way).into_iter().filter_map(|end| joint(way.points[end])).collect()
}

/// The edges of the bridge `index` that no other way continues from, each with the deck on its right.
fn open_edges(campus: &Campus, index: usize) -> Vec<[Vec3; 2]> {
    let sections = sections(&campus.ways[index]);
    let sides = sections.windows(2).flat_map(|pair| [[pair[0][0], pair[1][0]], [pair[1][1], pair[0][1]]]);
    let joints = joints(campus, index);
    let mut open = Vec::new();
    for edge in sides.chain(joints.iter().flat_map(DeckJoint::sides)) {
        let length = edge[0].xz().distance(edge[1].xz());
        let left = strips::without(openings(campus, index, edge)).into_iter();
        let long = left.filter(|stretch| (stretch.end - stretch.start) * length > 0.05);
        open.extend(long.map(|stretch| [stretch.start, stretch.end].map(|t| edge[0].lerp(edge[1], t))));
    }
    open
}

/// The foot of each railing of the way `index`: the open edges of a deck, where there is a drop.
pub fn railings(campus: &Campus, index: usize) -> Vec<[Vec3; 2]> {
    let mut edges = if campus.ways[index].bridge { open_edges(campus, index) } else { Vec::new() };
    edges.retain(|edge| needs_railing(campus, *edge));
    edges
}

fn needs_railing(campus: &Campus, [a, b]: [Vec3; 2]) -> bool {
    let middle = a.midpoint(b);
    middle.y - campus.terrain.height(middle.xz()).max(campus.terrain.height(a.xz()).min(campus.terrain.height(b.xz())))
        > 0.25
}

/// Where a way at about the same height lies just beyond an edge of the bridge `index`, or runs close by it.
fn openings(campus: &Campus, index: usize, edge: [Vec3; 2]) -> Vec<strips::Interval> {
    let line = strips::plan(edge);
    let beyond = line.map(|end| end - (line[1] - line[0]).normalize_or_zero().perp() * 0.1);
    let mut openings = Vec::new();
    for other in campus.ways.indices_in(Rect::of_points(beyond).grown(0.1)) {
        let way = &campus.ways[other];
        let room = if other == index { 0.0 } else { 1.6 * WALKER_RADIUS };
        for centre in strips::segments(&way.points) {
            let strip = strips::plan(centre);
            let at_like_height = |stretch: &strips::Interval| {
                let here = edge[0].lerp(edge[1], stretch.start.midpoint(stretch.end));
                (here.y - centre[0].lerp(centre[1], along_segment(here.xz(), strip)).y).abs() < DECK_STEP
            };
            let met =
                [strips::in_strip(beyond, strip, way.width / 2.0, 0.05), strips::in_strip(line, strip, room, room)];
            openings.extend(met.into_iter().flatten().filter(at_like_height));
        }
    }
    openings
}

/// A round column under a deck.
pub struct Pier {
    /// The middle of its top.
    pub top: Vec3,
    pub radius: f32,
}

/// The piers of a way, which keep off the ways below.
pub fn piers(campus: &Campus, way: &Way) -> Vec<Pier> {
    if !way.bridge {
        return Vec::new();
    }
    let radius = (way.width * 0.06).clamp(0.18, 0.5);
    let offsets: &[f32] = if way.width > 4.5 { &[-0.3, 0.3] } else { &[0.0] };
    let clear = |top: &Vec3| {
        let below = |other: &Way| height_on(other, top.xz(), radius + 0.5).is_some_and(|y| y < top.y - 0.5);
        top.y > campus.terrain.height(top.xz())
            && way_at(campus, top.xz(), radius + 0.5).is_none()
            && !campus.ways.within(Rect::around(top.xz(), 1.0)).any(below)
    };
    let (mut piers, mut due) = (Vec::new(), SPAN / 4.0);
    for [a, b] in strips::segments(&way.points) {
        let (along, length) = (b - a).xz().normalize_and_length();
        while due < length {
            let middle = a.lerp(b, due / length) - Vec3::Y * DECK_DEPTH;
            let tops: Vec<_> =
                offsets.iter().map(|side| middle + at_height(along.perp() * way.width * *side, 0.0)).collect();
            if tops.iter().all(clear) {
                piers.extend(tops.into_iter().map(|top| Pier { top, radius }));
                due += SPAN;
            } else {
                due += 1.5;
            }
        }
        due -= length;
    }
    piers
}

/// The height of a way's centre line nearest to `at`, if that is no more than `margin` from its edge.
pub fn height_on(way: &Way, at: Vec2, margin: f32) -> Option<f32> {
    let nearest = strips::segments(&way.points).map(|[a, b]| a.lerp(b, along_segment(at, strips::plan([a, b]))));
    let near =
        nearest.map(|point| (point.xz().distance(at), point.y)).filter(|found| found.0 <= way.width / 2.0 + margin);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, y)| y)
}
