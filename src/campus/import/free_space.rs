//! How much room there is at a point, for things that stand on the ground or are painted on it.

use geo::Intersects;
use glam::{IVec2, Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::shapes::holds;
use crate::campus::{
    Bounded, Campus, Layer, Rect, Surface, Tier, Way,
    plane::{coord, distance_to_segment, edges, nearest_on_segment},
};

/// One straight piece of a way. A whole way's box is too large to search by.
pub(crate) struct WaySegment<'a> {
    pub(crate) way: &'a Way,
    pub(crate) ends: [Vec2; 2],
}

impl WaySegment<'_> {
    /// Metres to its edge; negative on it.
    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        distance_to_segment(point, self.ends) - self.way.width / 2.0
    }

    pub(crate) fn direction(&self) -> Vec2 {
        (self.ends[1] - self.ends[0]).normalize_or(Vec2::X)
    }
}

impl Bounded for WaySegment<'_> {
    fn rect(&self) -> Rect {
        Rect::of_points(self.ends).grown(self.way.width / 2.0)
    }
}

/// Metres to keep between a thing's centre and the edges of others.
#[derive(Clone, Copy)]
pub(crate) struct Clearance {
    pub(crate) from_ways: f32,
    pub(crate) from_walls: f32,
}

/// Answers whether a point is clear of the buildings, the ways and the water.
pub(crate) struct FreeSpace<'a> {
    pub(crate) campus: &'a Campus,
    reaches: Layer<WaySegment<'a>>,
}

impl<'a> FreeSpace<'a> {
    pub(crate) fn new(campus: &'a Campus) -> Self {
        let reaches = campus.ways.iter().filter(|way| way.tier != Tier::Tunnel).flat_map(|way| {
            // Shaping the ground adds points along straight runs, which say nothing here.
            let line: geo::LineString = way.points.iter().map(|point| coord(point.xz())).collect();
            let corners = geo::Simplify::simplify_idx(&line, 0.05);
            (1..corners.len()).map(move |i| WaySegment { way, ends: [i - 1, i].map(|i| way.points[corners[i]].xz()) })
        });
        Self { campus, reaches: Layer::new(reaches.collect()) }
    }

    /// The pieces of way whose edges are within `metres`.
    pub(crate) fn reaches_near(&self, point: Vec2, metres: f32) -> impl Iterator<Item = &WaySegment<'a>> {
        let near = self.reaches.within(Rect::around(point, metres.max(0.0)));
        near.filter(move |reach| reach.distance(point) < metres)
    }

    pub(crate) fn nearest_reach(
        &self,
        point: Vec2,
        metres: f32,
        wanted: impl Fn(&Way) -> bool,
    ) -> Option<&WaySegment<'a>> {
        let near = self.reaches_near(point, metres).filter(|reach| wanted(reach.way));
        near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// The topmost of the areas at a point, ways aside, if it is at least `least`.
    pub(crate) fn surface(&self, point: Vec2, least: Surface) -> Option<Surface> {
        let areas = self.campus.areas.within(Rect::around(point, 0.0)).filter(|area| area.surface >= least);
        areas.filter(|area| holds(&area.outline, point)).map(|area| area.surface).max()
    }

    /// With `roofs_count`, being under a canopy or an overhang is being near.
    pub(crate) fn is_near_building(&self, point: Vec2, metres: f32, roofs_count: bool) -> bool {
        let parts = self.campus.buildings.within(Rect::around(point, metres)).flat_map(|building| &building.parts);
        parts.filter(|part| roofs_count || !part.canopy && part.bottom < 2.5).any(|part| {
            edges(&part.outline).any(|edge| is_within(point, edge, metres)) || part.outline.intersects(&coord(point))
        })
    }

    /// Whether a point is in the strip, `half_width` to each side, that runs `length` metres out from a door.
    pub(crate) fn is_before_door(&self, point: Vec2, length: f32, half_width: f32, main_facades_only: bool) -> bool {
        self.campus.buildings.within(Rect::around(point, length + half_width)).any(|building| {
            let count = if main_facades_only { usize::from(building.names.name.is_some()) } else { usize::MAX };
            building.doors.iter().take(count).any(|door| {
                let offset = point - door.at.xz();
                (0.0..length).contains(&offset.dot(door.facing)) && offset.perp_dot(door.facing).abs() < half_width
            })
        })
    }

    fn is_on_railway(&self, point: Vec2, margin: f32) -> bool {
        self.campus.railways.parts_in(Rect::around(point, margin)).any(|(index, i)| {
            let railway = &self.campus.railways[index];
            is_within(point, [i, i + 1].map(|i| railway.points[i].xz()), railway.width / 2.0 + margin)
        })
    }

    /// Whether a point is on the map and clear of ways, railways, buildings, barriers and doorways.
    pub(crate) fn has_room(&self, point: Vec2, room: Clearance, roofs_count: bool) -> bool {
        let clear = room.from_ways.min(1.0);
        let mut fences = self.campus.barriers.within(Rect::around(point, clear)).flat_map(|barrier| {
            barrier.points.array_windows().map(|&ends| (ends, barrier.thickness / 2.0 + clear * 0.6))
        });
        self.campus.extent.contains(point)
            && self.reaches_near(point, room.from_ways).next().is_none()
            && !self.is_on_railway(point, clear)
            && !self.is_near_building(point, room.from_walls, roofs_count)
            && !fences.any(|(ends, metres)| is_within(point, ends, metres))
            && !self.is_before_door(point, 3.0 + room.from_ways, 1.0 + room.from_ways, false)
    }
}

fn is_within(point: Vec2, segment: [Vec2; 2], metres: f32) -> bool {
    nearest_on_segment(point, segment).distance_squared(point) < metres * metres
}

/// The point itself if it fits, else the nearest that does, up to `furthest` metres away.
pub(crate) fn nudged(point: Vec2, furthest: f32, fits: impl Fn(Vec2) -> bool) -> Option<Vec2> {
    const STEP: f32 = 0.45;
    const DIRECTIONS: u8 = 12;
    let rings = (1..=(furthest / STEP) as u8).flat_map(|ring| {
        let turn = move |i| Vec2::from_angle(f32::from(i) * std::f32::consts::TAU / f32::from(DIRECTIONS));
        (0..DIRECTIONS).map(move |i| point + turn(i) * STEP * f32::from(ring))
    });
    std::iter::once(point).chain(rings).find(|&point| fits(point))
}

/// Points already taken, for keeping new ones apart from them.
#[derive(Default)]
pub(crate) struct SpacedPoints(FxHashMap<IVec2, Vec<Vec2>>);

impl SpacedPoints {
    const CELL: f32 = 16.0;

    fn cell(point: Vec2) -> IVec2 {
        (point / Self::CELL).floor().as_ivec2()
    }

    pub(crate) fn add(&mut self, point: Vec2) {
        self.0.entry(Self::cell(point)).or_default().push(point);
    }

    pub(crate) fn is_near(&self, point: Vec2, metres: f32) -> bool {
        let (min, max) = (Self::cell(point - metres), Self::cell(point + metres));
        let cells = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        cells
            .filter_map(|cell| self.0.get(&cell))
            .flatten()
            .any(|other| other.distance_squared(point) < metres * metres)
    }

    /// Takes the point unless another is within `metres`.
    pub(crate) fn claim(&mut self, point: Vec2, metres: f32) -> bool {
        let is_free = !self.is_near(point, metres);
        if is_free {
            self.add(point);
        }
        is_free
    }
}

impl FromIterator<Vec2> for SpacedPoints {
    fn from_iter<T: IntoIterator<Item = Vec2>>(points: T) -> Self {
        let mut taken = Self::default();
        points.into_iter().for_each(|point| taken.add(point));
        taken
    }
}
