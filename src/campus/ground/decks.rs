//! The layout of a bridge, which its picture and its collider share.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{WALKER_RADIUS, continuations, floors_of, strips, unshared_sides, ways_at};
use crate::campus::{Campus, Layer, Rect, Tier, Way, plane::at_height, polyline::Polyline};

/// Metres from the top of a deck to its underside.
pub(crate) const DECK_DEPTH: f32 = 0.35;
/// Metres from the ground to the top of the lowest deck that one can walk under.
pub(crate) const HEADROOM: f32 = 2.2;
/// Decks that overlap count as joined up to this difference in height, which the walker then climbs.
pub(crate) const DECK_STEP: f32 = 0.9;
pub(crate) const RAILING_HEIGHT: f32 = 1.1;
/// Metres between the piers of a bridge.
const SPAN: f32 = 12.0;

/// The left and right edge of a way at each of its points.
pub(crate) fn sections(way: &Way) -> Vec<[Vec3; 2]> {
    strips::sections(&way.points, way.width)
}

/// Level floor that fills the gaps where bridges, or the ways of an underpass, end together.
pub(crate) struct DeckJoint {
    pub(crate) centre: Vec3,
    /// Clockwise seen from above.
    pub(crate) corners: Vec<Vec3>,
}

impl DeckJoint {
    pub(crate) fn sides(&self) -> impl Iterator<Item = [Vec3; 2]> {
        (0..self.corners.len()).map(|i| [self.corners[i], self.corners[(i + 1) % self.corners.len()]])
    }
}

/// The joints at the ends of the way `index`. Each belongs to the first of the ways that end there.
pub(crate) fn joints(ways: &Layer<Way>, index: usize) -> Vec<DeckJoint> {
    let ends = |way: &Way| [0, way.points.len() - 1];
    let way = &ways[index];
    let is_alike = |other: &Way| if way.is_deck() { other.is_deck() } else { other.tier.is_sunken() };
    let joint = |centre: Vec3| {
        let mut corners = Vec::new();
        for other in ways.indices_in(Rect::around(centre.xz(), 0.0)) {
            let way = &ways[other];
            for end in ends(way).into_iter().filter(|&end| is_alike(way) && way.points[end] == centre) {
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

/// What is left of an edge of the bridge `index` where no other way continues from it.
fn open_stretches(campus: &Campus, index: usize, edge: [Vec3; 2]) -> impl Iterator<Item = [Vec3; 2]> {
    let length = edge[0].xz().distance(edge[1].xz());
    let mut openings = adjoining_ways(campus, index, edge, |_| true);
    openings.extend(continuations(campus, Tier::Deck, edge).map(|(stretch, _)| stretch));
    let left = strips::without(openings).into_iter();
    let long = left.filter(move |stretch| (stretch.end - stretch.start) * length > 0.05);
    long.map(move |stretch| strips::part(edge, &stretch))
}

/// The foot of each railing of the way `index` that may touch `rect`: the open edges of a deck, where there is a drop.
/// Each has the deck on its right.
pub fn railings(campus: &Campus, index: usize, rect: Rect) -> Vec<[Vec3; 2]> {
    if !campus.ways[index].is_deck() {
        return Vec::new();
    }
    let sections = sections(&campus.ways[index]);
    let sides = sections.windows(2).flat_map(|pair| [[pair[0][0], pair[1][0]], [pair[1][1], pair[0][1]]]);
    let joints = joints(&campus.ways, index);
    let infill = floors_of(campus, index, rect).flat_map(|floor| unshared_sides(campus, floor));
    let edges = sides.chain(joints.iter().flat_map(DeckJoint::sides)).chain(infill);
    let near = edges.filter(|&edge| Rect::of_points(strips::plan(edge)).overlaps(rect));
    near.flat_map(|edge| open_stretches(campus, index, edge)).filter(|&edge| needs_railing(campus, edge)).collect()
}

fn needs_railing(campus: &Campus, [a, b]: [Vec3; 2]) -> bool {
    let middle = a.midpoint(b);
    middle.y - campus.terrain.height(middle.xz()).max(campus.terrain.height(a.xz()).min(campus.terrain.height(b.xz())))
        > 0.25
}

/// Where a `wanted` way at about the same height lies just beyond an edge of the way `index`, or runs close by it.
pub(super) fn adjoining_ways(
    campus: &Campus,
    index: usize,
    edge: [Vec3; 2],
    wanted: fn(&Way) -> bool,
) -> Vec<strips::Interval> {
    let line = strips::plan(edge);
    let beyond = strips::beside(line, -0.1);
    let mut openings = Vec::new();
    for (other, i) in
        campus.ways.parts_in(Rect::of_points(beyond).grown(0.2)).filter(|part| wanted(&campus.ways[part.0]))
    {
        let (way, room) = (&campus.ways[other], if other == index { 0.0 } else { 1.6 * WALKER_RADIUS });
        let (centre, strip) = (way.segment(i), strips::plan(way.segment(i)));
        let at_like_height = |stretch: &strips::Interval| {
            let here = edge[0].lerp(edge[1], stretch.start.midpoint(stretch.end));
            (here.y - strips::nearest(centre, here.xz()).y).abs() < DECK_STEP
        };
        let met = [strips::in_strip(beyond, strip, way.width / 2.0, 0.05), strips::in_strip(line, strip, room, room)];
        openings.extend(met.into_iter().flatten().filter(at_like_height));
    }
    openings
}

/// A round column under a deck.
pub struct Pier {
    /// The middle of its top.
    pub(crate) top: Vec3,
    pub(crate) radius: f32,
}

/// The piers of a way that may touch `rect`. They keep off the ways below.
pub fn piers(campus: &Campus, way: &Way, rect: Rect) -> Vec<Pier> {
    /// Metres that a pier moves along the deck to keep off a way: at a time, and at most.
    const SHIFT: f32 = 1.5;
    const MOST_SHIFT: f32 = SPAN - 2.0 * SHIFT;
    if !way.is_deck() {
        return Vec::new();
    }
    let radius = (way.width * 0.06).clamp(0.18, 0.5);
    let offsets: &[f32] = if way.width > 4.5 { &[-0.3, 0.3] } else { &[0.0] };
    let clear = |top: &Vec3| {
        let is_below = |(other, spot): (usize, Vec3)| campus.ways[other].is_on_ground() || spot.y < top.y - 0.5;
        top.y > campus.terrain.height(top.xz()) && !ways_at(campus, top.xz(), radius + 0.5).any(is_below)
    };
    let line = Polyline::new(way.points.clone());
    let row = |distance: f32| -> Vec<Vec3> {
        let side = at_height(line.direction(distance - 0.1, distance + 0.1).perp() * way.width, 0.0);
        offsets.iter().map(|&offset| line.at(distance) - Vec3::Y * DECK_DEPTH + side * offset).collect()
    };
    let reach = rect.grown(MOST_SHIFT + way.width);
    let due = (0..).map(|i| (i as f32 + 0.25) * SPAN).take_while(|&distance| distance < line.length());
    let rows = due.filter(|&distance| reach.contains(line.at(distance).xz())).filter_map(|distance| {
        let shifted = (0..=(MOST_SHIFT / SHIFT) as u8).map(|i| distance + f32::from(i) * SHIFT);
        shifted.filter(|&distance| distance < line.length()).map(row).find(|tops| tops.iter().all(clear))
    });
    rows.flatten().map(|top| Pier { top, radius }).collect()
}

/// The height of a way's centre line nearest to `at`, if that is no more than `margin` from its edge.
pub(crate) fn height_on(way: &Way, at: Vec2, margin: f32) -> Option<f32> {
    let nearest = strips::segments(&way.points).map(|segment| strips::nearest(segment, at));
    let near =
        nearest.map(|point| (point.xz().distance(at), point.y)).filter(|found| found.0 <= way.width / 2.0 + margin);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, y)| y)
}
