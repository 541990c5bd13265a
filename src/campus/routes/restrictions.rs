//! Finds the rules of access that a straight line comes under.

use geo::{Intersects, Line, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{footing::CLEARANCE, grid::SegmentGrid, line::approach};
use crate::campus::{
    Bounded, Campus, Layer, Rect, WayKind,
    access::{Access, Hindrance, Permission, SiteShape, Wheelchair},
    ground::{HEADROOM, floor_among, strips, ways_at},
    plane::{along_segment, at_height, coord, distance_to_segment},
};

/// Metres that a line of the network may stray from the mapped points of its way.
const ON_THE_LINE: f32 = 0.15;
/// Metres of walking within which someone who begins on forbidden ground has to be off it.
const WAY_OFF: f32 = 6.0;

/// Something that has a rule about who may pass it. Numbers are indices into the campus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Restriction {
    Way(usize),
    /// A road, for someone who meets it away from a crossing and so has its kerbs to climb.
    Kerbside(usize),
    Site(usize),
    Closure(usize),
    /// A building, and one of its doors.
    Door(usize, usize),
}

impl Restriction {
    /// A closure restricts by its dates alone.
    pub(crate) fn access(self, campus: &Campus) -> Access {
        match self {
            Self::Way(i) => campus.ways[i].access,
            Self::Kerbside(_) => Access { wheelchair: Wheelchair::No(Hindrance::Kerb), ..Access::default() },
            Self::Site(i) => campus.access.sites[i].access,
            Self::Closure(_) => Access::default(),
            Self::Door(building, door) => campus.buildings[building].doors[door].access,
        }
    }
}

/// The ground within `reach` of a segment.
struct Strip {
    ends: [Vec2; 2],
    reach: f32,
    restriction: Restriction,
    on_ways: OnWays,
}

/// Which of the ways that touch a strip it governs.
#[derive(Clone, Copy)]
enum OnWays {
    None,
    /// Those that run through its point.
    Through,
    /// Those of its closure.
    Closed(usize),
    /// All but those that pass over or under it.
    Level,
}

struct Zone {
    outline: Polygon,
    restriction: Restriction,
}

impl Bounded for Zone {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.outline)
    }
}

/// The rules of a campus, by where they hold.
pub(crate) struct Restrictions {
    strips: Vec<Strip>,
    grid: SegmentGrid,
    zones: Layer<Zone>,
}

impl Restrictions {
    pub(crate) fn new(campus: &Campus) -> Self {
        let (mut strips, mut zones) = (Vec::new(), Vec::new());
        let mut add = |points: &[Vec2], reach, restriction, on_ways| {
            strips.extend(points.array_windows().map(|&ends| Strip { ends, reach, restriction, on_ways }));
        };
        for (i, way) in campus.ways.iter().enumerate().filter(|(_, way)| way.is_on_ground()) {
            let line = || way.points.iter().map(|point| point.xz()).collect::<Vec<_>>();
            if way.access.is_restricted() {
                add(&line(), way.width / 2.0, Restriction::Way(i), OnWays::None);
            }
            if way.kind == WayKind::Road {
                add(&line(), CLEARANCE, Restriction::Kerbside(i), OnWays::None);
            }
        }
        for (i, site) in campus.access.sites.iter().enumerate() {
            let restriction = Restriction::Site(i);
            match &site.shape {
                SiteShape::Point { at, radius } => add(&[*at; 2], *radius, restriction, OnWays::Through),
                SiteShape::Strip { points, width } => add(points, width / 2.0, restriction, OnWays::None),
                SiteShape::Area(outline) => zones.push(Zone { outline: outline.clone(), restriction }),
            }
        }
        for (i, closure) in campus.closures.iter().enumerate() {
            let restriction = Restriction::Closure(i);
            for fence in campus.fencing(closure) {
                if fence.floor.is_none_or(|floor| is_near_the_ground(campus, at_height(fence.points[0], floor))) {
                    add(&fence.points, CLEARANCE + 0.03, restriction, OnWays::Level);
                }
            }
            match &closure.shape {
                SiteShape::Point { .. } => {}
                SiteShape::Strip { points, width } => add(points, width / 2.0, restriction, OnWays::Closed(i)),
                SiteShape::Area(outline) => zones.push(Zone { outline: outline.clone(), restriction }),
            }
        }
        let grid = SegmentGrid::new(campus.extent, strips.iter().map(|it| (it.ends, it.reach.max(ON_THE_LINE))));
        Self { strips, grid, zones: Layer::new(zones) }
    }

    pub(crate) fn has_lift(&self, campus: &Campus, at: Vec2) -> bool {
        let mut near = self.grid.near([at; 2], 0.0).map(|i| &self.strips[i]);
        near.any(|strip| strip.ends[0].distance(at) < ON_THE_LINE && strip.restriction.access(campus).lift)
    }

    /// Tells `meet` of each rule, some more than once. Someone `leaving` the first end may step off what they stand on.
    pub(crate) fn along(
        &self,
        campus: &Campus,
        ends: [Vec3; 2],
        way: Option<usize>,
        leaving: bool,
        mut meet: impl FnMut(Restriction),
    ) {
        let line = strips::plan(ends);
        let is_level = || {
            way.is_none_or(|way| campus.ways[way].is_on_ground())
                || ends.iter().any(|&end| is_near_the_ground(campus, end))
        };
        if let Some(way) = way.filter(|&way| campus.ways[way].access.is_restricted()) {
            meet(Restriction::Way(way));
        }
        for strip in self.grid.near(line, 0.0).map(|i| &self.strips[i]) {
            let applies = match (way, strip.on_ways) {
                (None, OnWays::Closed(i)) if strip.clears_the_ground(campus, &campus.closures[i].ways, line) => false,
                (None, _) => strip.bars_ground(campus, line, leaving),
                (Some(_), OnWays::None) => false,
                (Some(_), OnWays::Through) => {
                    // Someone who joins a way from its side is off its middle.
                    let reach = if leaving { strip.reach.max(ON_THE_LINE) } else { ON_THE_LINE };
                    let gap = distance_to_segment(strip.ends[0], line);
                    gap < reach && !(leaving && along_segment(strip.ends[0], line) == 0.0 && gap > ON_THE_LINE)
                }
                (Some(way), OnWays::Closed(i)) => campus.closures[i].ways.contains(&way) && strip.lies_under(line),
                (Some(_), OnWays::Level) => approach(line, strip.ends).0 < strip.reach && is_level(),
            };
            if applies {
                meet(strip.restriction);
            }
        }
        // A line that only starts or ends on the edge of a zone stays out of it.
        let inset = (line[1] - line[0]).clamp_length_max(0.1) / 2.0;
        let inner = Line::new(coord(line[0] + inset), coord(line[1] - inset));
        for zone in self.zones.within(Rect::of_points(line)) {
            let governs = way.is_none() || matches!(zone.restriction, Restriction::Closure(_)) && is_level();
            if governs && zone.outline.intersects(&inner) {
                meet(zone.restriction);
            }
        }
    }
}

/// Whether a floor there is neither high enough to walk under nor deep enough to walk over.
fn is_near_the_ground(campus: &Campus, floor: Vec3) -> bool {
    (floor.y - campus.terrain.height(floor.xz())).abs() < HEADROOM
}

impl Strip {
    /// Whether the `ways` that it lies along pass over or under the ground where the line meets it.
    fn clears_the_ground(&self, campus: &Campus, ways: &[usize], line: [Vec2; 2]) -> bool {
        let at = line[0].lerp(line[1], approach(line, self.ends).1);
        let floor = floor_among(ways.iter().map(|&way| &campus.ways[way]), at);
        floor.is_some_and(|floor| !is_near_the_ground(campus, at_height(at, floor)))
    }

    fn bars_ground(&self, campus: &Campus, line: [Vec2; 2], leaving: bool) -> bool {
        let (gap, share) = approach(line, self.ends);
        if gap >= self.reach {
            return false;
        }
        let gap_at = |point: Vec2| distance_to_segment(point, self.ends);
        let steps_off = || {
            let onward = line[0] + (line[1] - line[0]).clamp_length_max(WAY_OFF + self.reach);
            gap > gap_at(line[0]) - 1e-3 && gap_at(onward) >= self.reach
        };
        // Widths are mostly guesses, so a pavement may lie within that of its road.
        let is_from_pavement = || {
            let end = line[usize::from(share > 0.5)];
            let is_under =
                |(way, spot): (usize, Vec3)| campus.ways[way].is_public() && spot.xz().distance(end) < ON_THE_LINE;
            gap > self.reach / 2.0 && gap > gap_at(end) - 1e-3 && ways_at(campus, end, 0.0).any(is_under)
        };
        match self.restriction {
            Restriction::Kerbside(_) => !leaving || line.iter().all(|&end| gap_at(end) >= self.reach),
            _ if matches!(self.on_ways, OnWays::None) && is_from_pavement() => false,
            _ => !(leaving && self.restriction.access(campus).permission != Permission::Private && steps_off()),
        }
    }

    /// Whether the line runs along it, and does not merely meet its end.
    fn lies_under(&self, line: [Vec2; 2]) -> bool {
        [0.37, 0.71].map(|share| line[0].lerp(line[1], share)).into_iter().any(|point| {
            let share = along_segment(point, self.ends);
            share > 0.0 && share < 1.0 && distance_to_segment(point, self.ends) < self.reach
        })
    }
}
