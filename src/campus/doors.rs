//! Where a building's doors go.

use std::{
    borrow::Borrow,
    ops::Range,
    sync::{Arc, OnceLock},
};

use geo::{Intersects, Line};
use glam::{Vec2, Vec3Swizzles};

use crate::campus::{
    Area, Barrier, Bounded, Building, BuildingPart, Campus, Door, Layer, Rect, Surface, Terrain, Way, WayKind,
    ground::{strips::in_rect, way_at},
    plane::{along_segment, coord, distance_to_segment, edges, nearest_on_segment, outward, vec2},
};

/// Metres from the middle of a door to the end of its wall.
const HALF_WIDTH: f32 = 1.1;
const HEIGHT: f32 = 2.2;
/// Metres that a mapped entrance may lie from the wall that it is in.
pub(crate) const FURTHEST_SNAP: f32 = 4.0;
/// An invented door goes in one of so many walls, the longest, since each is tried against the whole building.
const MOST_WALLS: usize = 400;
/// The cosine of the steepest slope before a door.
const STEEPEST: f32 = 0.8;

/// Metres along the longest paving that is drawn from a door to a way.
pub(crate) const LONGEST_APPROACH: f32 = 13.0;

/// Places doors clear of what would block them, and facing the ways.
pub(crate) struct DoorPlacer<'a, B> {
    pub(crate) extent: Rect,
    pub(crate) terrain: &'a Terrain,
    pub(crate) buildings: &'a Layer<B>,
    pub(crate) areas: &'a Layer<Area>,
    pub(crate) ways: &'a Layer<Way>,
    pub(crate) barriers: &'a Layer<Barrier>,
    /// The ways in short runs, since a long way's box is near everything. Made when first needed.
    pub(crate) runs: OnceLock<Layer<WaySection>>,
}

/// So many segments of a way.
const RUN: usize = 16;

/// A short run of a way's points, whose box is small enough to search by.
pub(crate) struct WaySection {
    way: usize,
    points: Range<usize>,
    rect: Rect,
}

impl Bounded for WaySection {
    fn rect(&self) -> Rect {
        self.rect
    }
}

fn runs(ways: &[Way]) -> Layer<WaySection> {
    let open = ways.iter().enumerate().filter(|(_, own)| own.kind != WayKind::Motorway && own.is_on_ground());
    let runs = open.flat_map(|(way, own)| {
        (0..own.points.len()).step_by(RUN).map(move |first| {
            let points = first..own.points.len().min(first + RUN + 1);
            WaySection { way, rect: Rect::of_points(own.points[points.clone()].iter().map(|point| point.xz())), points }
        })
    });
    Layer::new(runs.collect())
}

#[derive(Clone, Copy)]
struct Wall {
    ends: [Vec2; 2],
    /// The elevation of its top.
    top: f32,
}

impl Wall {
    fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    fn within(&self, rect: Rect) -> Option<Self> {
        let ([a, b], stretch) = (self.ends, in_rect(self.ends, rect)?);
        Some(Self { ends: [a.lerp(b, stretch.start), a.lerp(b, stretch.end)], ..*self })
            .filter(|wall| wall.length() > 0.01)
    }

    fn is_in_passage(&self, building: &Building) -> bool {
        let before = self.ends[0].midpoint(self.ends[1]) + outward(self.ends) * 0.5;
        building.parts.iter().any(|part| part.bottom > 0.0 && !part.canopy && part.outline.intersects(&coord(before)))
    }

    /// The point nearest to `point` that has room for a door.
    fn spot_near(&self, point: Vec2) -> Vec2 {
        let margin = (HALF_WIDTH / self.length()).min(0.5);
        self.ends[0].lerp(self.ends[1], along_segment(point, self.ends).clamp(margin, 1.0 - margin))
    }
}

/// The walls that stand on the ground. A canopy has none, so it is entered at its edge.
fn walls(building: &Building) -> Vec<Wall> {
    let is_open = building.parts.iter().all(|part| part.canopy || part.bottom > 0.0);
    // Stepping down a slope cuts the walls into short lengths, which should not move a door.
    let standing = building.level_parts().iter().filter(|part| is_open || part.bottom <= 0.0 && !part.canopy);
    let walls = standing.flat_map(|part| {
        let top = building.base + if part.roof.is_some() { part.eaves } else { part.eaves + HEIGHT };
        edges(&part.outline).map(move |ends| Wall { ends, top })
    });
    walls.filter(|wall| wall.length() > 0.01).collect()
}

impl<'a> DoorPlacer<'a, Arc<Building>> {
    pub(crate) fn of(campus: &'a Campus) -> Self {
        let Campus { extent, terrain, buildings, areas, ways, barriers, .. } = campus;
        Self { extent: *extent, terrain, buildings, areas, ways, barriers, runs: OnceLock::new() }
    }
}

impl<B: Bounded + Borrow<Building>> DoorPlacer<'_, B> {
    /// The door for an entrance that the map puts at `point`, if a wall is near.
    pub(crate) fn mapped_door(&self, building: &Building, point: Vec2) -> Option<Door> {
        let door = |wall: &Wall| self.door(wall, wall.spot_near(point), true);
        let near = |wall: &Wall| distance_to_segment(point, wall.ends) < FURTHEST_SNAP;
        let miss = |wall: &Wall| {
            let cramped = (2.0 * HALF_WIDTH - wall.length()).max(0.0) * 2.0;
            let buried = if is_in_building(building, ahead(&door(wall), 0.3)) { 10.0 } else { 0.0 };
            wall.spot_near(point).distance(point) + cramped + buried
        };
        walls(building).into_iter().filter(near).min_by(|a, b| miss(a).total_cmp(&miss(b))).map(|wall| door(&wall))
    }

    /// A door facing the nearest path that it can be reached from, or failing that the best that can be had.
    pub(crate) fn invented_door(&self, building: &Building) -> Option<Door> {
        let all = walls(building);
        let mut walls: Vec<Wall> = all.iter().filter_map(|wall| wall.within(self.extent.grown(-1.0))).collect();
        let longest = walls.iter().map(Wall::length).fold(0.0, f32::max);
        walls.retain(|wall| wall.length() >= (2.0 * HALF_WIDTH + 0.2).min(longest * 0.7));
        walls.sort_by(|a, b| b.length().total_cmp(&a.length()));
        walls.truncate(MOST_WALLS);
        // The way through a passage may lead nowhere, so its walls come last.
        let (inner, outer): (Vec<Wall>, Vec<Wall>) = walls.iter().partition(|wall| wall.is_in_passage(building));
        let middle = |wall: &Wall| self.door(wall, wall.ends[0].midpoint(wall.ends[1]), false);
        let usable = |walls: Vec<Wall>| {
            let anywhere = || walls.iter().map(middle).find(|door| self.is_usable(building, door));
            self.facing_a_path(building, &walls).or_else(anywhere)
        };
        usable(outer).or_else(|| usable(inner)).or_else(|| walls.iter().chain(&all).next().map(middle))
    }

    fn facing_a_path(&self, building: &Building, walls: &[Wall]) -> Option<Door> {
        let mut fallback = None;
        for reach in [25.0, 90.0, 400.0].into_iter().filter(|_| !walls.is_empty()) {
            let paths = self.paths_near(building.rect().grown(reach));
            let mut options: Vec<_> = walls.iter().flat_map(|wall| self.options(wall, &paths, reach)).collect();
            options.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, door, path) in options.into_iter().filter(|(_, door, _)| self.is_usable(building, door)).take(24) {
                if self.is_in_sight(ahead(&door, 0.6), path) {
                    return Some(door);
                }
                fallback.get_or_insert(door);
            }
            if fallback.is_some() && reach > 50.0 {
                break;
            }
        }
        fallback
    }

    /// Whether there is open ground in front that one can stand on, outside any closed courtyard.
    pub(crate) fn is_usable(&self, building: &Building, door: &Door) -> bool {
        let (step, clear) = (ahead(door, 0.3), ahead(door, 1.6));
        self.extent.grown(-0.5).contains(clear)
            && self.terrain.normal(ahead(door, 1.0), 1.0).y > STEEPEST
            && !self.buildings.within(Rect::around(step, 0.0)).any(|other| is_in_building(other.borrow(), step))
            && self.is_in_sight(step, clear)
            && !self.is_in_closed_courtyard(building, clear)
            && !self
                .buildings
                .within(Rect::around(clear, 0.0))
                .any(|other| self.is_in_closed_courtyard(other.borrow(), clear))
    }

    fn door(&self, wall: &Wall, at: Vec2, mapped: bool) -> Door {
        Door {
            at: self.terrain.point(at),
            facing: outward(wall.ends),
            main: !mapped,
            access: Default::default(),
            mapped,
            borrowed: false,
        }
    }

    /// Each segment that one can walk along, with the metres of detour that would be worth it to avoid it.
    fn paths_near(&self, rect: Rect) -> Vec<([Vec2; 2], f32)> {
        let runs = self.runs.get_or_init(|| runs(self.ways));
        let mut found: Vec<usize> = runs.indices_in(rect).collect();
        found.sort_unstable();
        let segments = found.into_iter().flat_map(|i| {
            let way = &self.ways[runs[i].way];
            let dislike = match way.kind {
                _ if !way.is_public() => 25.0,
                _ if way.passage => 12.0,
                WayKind::Service | WayKind::Steps => 8.0,
                _ => 0.0,
            };
            way.points[runs[i].points.clone()].array_windows().map(move |[a, b]| ([a.xz(), b.xz()], dislike))
        });
        segments.filter(|(ends, _)| Rect::of_points(*ends).overlaps(rect)).collect()
    }

    /// Doors along a wall, each with its cost and the point on a path that it would face.
    fn options(&self, wall: &Wall, paths: &[([Vec2; 2], f32)], reach: f32) -> Vec<(f32, Door, Vec2)> {
        let shares: &[f32] = if wall.length() > 14.0 { &[0.5, 0.2, 0.8] } else { &[0.5] };
        let option = |share: f32| {
            let at = wall.ends[0].lerp(wall.ends[1], share);
            let door = self.door(wall, at, false);
            let costed = paths.iter().filter_map(|&(ends, dislike)| {
                let target = nearest_on_segment(ahead(&door, 1.0), ends);
                let (direction, distance) = (target - at).normalize_and_length();
                let squarely = direction.dot(door.facing);
                (squarely > 0.1 && distance < reach).then_some((distance * (1.6 - 0.6 * squarely) + dislike, target))
            });
            let (cost, target) = costed.min_by(|a, b| a.0.total_cmp(&b.0))?;
            // A door belongs in the middle of a broad wall that is tall enough for it.
            let off_centre = (share - 0.5).abs() * 12.0;
            let narrow = (8.0 - wall.length()).max(0.0) + (1.0 - wall.length() / 40.0).max(0.0) * 8.0;
            let low = if door.at.y + HEIGHT > wall.top { 30.0 } else { 0.0 };
            let steep = (self.terrain.height(target) - door.at.y).abs() * 2.0;
            Some((cost + off_centre + narrow + low + steep, door, target))
        };
        shares.iter().copied().filter_map(option).collect()
    }

    /// Whether no wall, barrier or water lies between two points.
    fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        let (line, rect) = (Line::new(coord(from), coord(to)), Rect::of_points([from, to]));
        let mut solid = self.buildings.within(rect).flat_map(|building| solid_parts(building.borrow()));
        let mut fences = self.barriers.within(rect).flat_map(|barrier| barrier.points.array_windows());
        let mut water = self.areas.within(rect).filter(|area| area.surface == Surface::Water);
        !solid.any(|part| part.outline.intersects(&line))
            && !fences.any(|&[a, b]| Line::new(coord(a), coord(b)).intersects(&line))
            && !water.any(|area| area.outline.intersects(&line))
    }

    fn is_in_closed_courtyard(&self, building: &Building, point: Vec2) -> bool {
        let courtyards = building.outline.0.iter().flat_map(|polygon| polygon.interiors());
        courtyards.filter(|ring| Rect::of_shape(*ring).contains(point)).any(|ring| {
            let yard = geo::Polygon::new(ring.clone(), Vec::new());
            let rect = Rect::of_points(ring.coords().copied().map(vec2)).grown(1.0);
            let leads_in = |way: &Way| way.passage && way.points.iter().any(|point| rect.contains(point.xz()));
            let is_undercut = building.parts.iter().any(|part| part.canopy);
            yard.intersects(&coord(point)) && !is_undercut && !self.ways.within(rect).any(leads_in)
        })
    }
}

/// The line of the paving that leads from a building's main door to a way straight ahead, or else of its doorstep.
/// It is only drawn, and routes know nothing of it.
pub(crate) fn approach(campus: &Campus, building: &Building) -> Option<[Vec2; 2]> {
    let door = building.doors.first().filter(|door| !door.borrowed && building.fitted_model.is_none())?;
    let is_blocked = |at: Vec2| {
        let near = Rect::around(at, 1.6);
        let is_kept =
            |area: &&Area| matches!(area.surface, Surface::Water | Surface::Pitch | Surface::Court | Surface::Track);
        campus.trees.within(near).any(|tree| near.contains(tree.at))
            || campus.buildings.within(near).any(|other| is_in_building(other, at))
            || campus.areas.within(near).filter(is_kept).any(|area| area.outline.intersects(&coord(at)))
            || campus
                .barriers
                .within(near)
                .any(|barrier| barrier.points.array_windows().any(|&ends| distance_to_segment(at, ends) < 1.0))
    };
    let mut steps =
        (1..=LONGEST_APPROACH as u32).map(|metres| ahead(door, metres as f32)).take_while(|&at| !is_blocked(at));
    let doorstep = steps.next()?;
    Some([door.at.xz(), steps.find(|&at| way_at(campus, at, -0.4).is_some()).unwrap_or(doorstep)])
}

fn ahead(door: &Door, metres: f32) -> Vec2 {
    door.at.xz() + door.facing * metres
}

/// Those that fill the height of a door.
fn solid_parts(building: &Building) -> impl Iterator<Item = &BuildingPart> {
    building.parts.iter().filter(|part| !part.canopy && part.bottom < HEIGHT)
}

fn is_in_building(building: &Building, point: Vec2) -> bool {
    solid_parts(building).any(|part| part.outline.intersects(&coord(point)))
}
