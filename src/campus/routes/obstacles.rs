//! What stands in a walker's way, as upright slabs around segments of the ground plane.

use std::sync::OnceLock;

use geo::{Contains, algorithm::indexed::IntervalTreeMultiPolygon};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::{
    grid::SegmentGrid,
    line::{Polyline, shares},
    restrictions::Restriction,
};
use crate::campus::{
    BarrierKind, Building, BuildingPart, Campus, Rect, Surface, Terrain, Tier, WayKind,
    ground::{self, DECK_DEPTH, RAILING_HEIGHT, WALKER_HEIGHT, strips},
    plane::{coord, edges, nearest_on_segment},
};

/// Metres of air that a route asks for above the feet.
const HEADROOM: f32 = WALKER_HEIGHT + 0.04;
/// Steps climb a bank, which goes on for at least this many metres to each side of them.
const BANK_WIDTH: f32 = 2.5;
/// Metres that the roof of a canopy reaches past its outline, and hangs below its eaves.
pub(crate) const EAVES_REACH: f32 = 0.5;
const EAVES_DROOP: f32 = 0.35;
/// Metres between the ribs that stand for a deck: too little for a route to slip between two.
const RIB_SPACING: f32 = 0.6;

/// The thing that a slab belongs to. Numbers are indices into the campus's layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Building(usize),
    Barrier(usize),
    Railing(usize),
    /// A bridge too low to pass under.
    Deck(usize),
    /// A wall of an underpass, with any railing on it.
    UnderpassWall(usize),
    /// The drop into the open part of an underpass.
    Cutting(usize),
    /// A trunk or a piece of street furniture.
    Post,
    /// Something that the scene file places.
    Fixture,
    Water,
    Slope,
    Edge,
    Steps,
    /// Nothing solid, but a rule of access. No slab has it.
    Rule(Restriction),
}

impl Obstacle {
    pub(crate) fn describe(self, campus: &Campus) -> String {
        match self {
            Self::Building(i) => match &campus.buildings[i].names.name {
                Some(name) => format!("the building {name} ({})", campus.buildings[i].id),
                None => format!("the building {}", campus.buildings[i].id),
            },
            Self::Barrier(i) => {
                let kind = match campus.barriers[i].kind {
                    BarrierKind::Wall => "wall",
                    BarrierKind::Hedge => "hedge",
                    BarrierKind::Fence => "fence",
                    BarrierKind::Gate => "shut gate",
                    BarrierKind::Works => "fencing of",
                };
                format!("the {kind} {}", campus.barriers[i].id)
            }
            Self::Railing(i) => format!("the railing of {}", campus.ways[i].id),
            Self::Deck(i) => format!("the low bridge or ramp {}", campus.ways[i].id),
            Self::UnderpassWall(i) | Self::Cutting(i) => format!("the underpass {}", campus.ways[i].id),
            Self::Post => "a tree or street furniture".into(),
            Self::Fixture => "one of the scene's props".into(),
            Self::Water => "water".into(),
            Self::Slope => "a slope too steep to climb".into(),
            Self::Edge => "the edge of the map".into(),
            Self::Steps => "steps".into(),
            Self::Rule(restriction) => restriction.describe(campus),
        }
    }
}

/// A segment of the ground plane, thickened and given a bottom and a top.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slab {
    pub(crate) ends: [Vec2; 2],
    pub(crate) radius: f32,
    /// Elevations.
    pub(crate) bottom: f32,
    pub(crate) top: f32,
    pub(crate) obstacle: Obstacle,
}

impl Slab {
    fn tall(ends: [Vec2; 2], radius: f32, obstacle: Obstacle) -> Self {
        Self { ends, radius, bottom: f32::MIN, top: f32::MAX, obstacle }
    }

    /// Whether it is in the way of someone whose feet are at this elevation.
    pub(crate) fn meets(&self, feet: f32) -> bool {
        self.bottom < feet + HEADROOM && self.top > feet
    }
}

/// The obstacles in part of a campus.
pub(crate) struct Obstacles {
    pub(crate) campus: Campus,
    slabs: Vec<Slab>,
    grid: SegmentGrid,
    /// By the index of each area of water, which may have thousands of corners.
    waters: FxHashMap<usize, OnceLock<IntervalTreeMultiPolygon<f64>>>,
}

impl Obstacles {
    pub(crate) fn new(campus: &Campus, rect: Rect) -> Self {
        let mut slabs = Vec::new();
        for i in campus.buildings.indices_in(rect) {
            let building = &campus.buildings[i];
            for part in &building.parts {
                let bottom = underside(building, part);
                let top = building.base + part.top();
                let radius = if part.canopy { EAVES_REACH } else { 0.0 };
                let slab = |ends| Slab { ends, radius, bottom, top, obstacle: Obstacle::Building(i) };
                slabs.extend(edges(&part.outline).map(slab));
            }
        }
        // The fencing of a closure comes and goes, so it is among the rules instead.
        for i in campus.barriers.indices_in(rect).filter(|&i| campus.barriers[i].kind != BarrierKind::Works) {
            let barrier = &campus.barriers[i];
            slabs.extend(barrier.points.windows(2).map(|pair| Slab {
                bottom: barrier.floor.unwrap_or(f32::MIN),
                top: barrier.floor.unwrap_or_else(|| campus.terrain.height(pair[0]).max(campus.terrain.height(pair[1])))
                    + barrier.height,
                ..Slab::tall([pair[0], pair[1]], barrier.thickness / 2.0, Obstacle::Barrier(i))
            }));
        }
        let mut waters = FxHashMap::default();
        for i in campus.areas.indices_in(rect).filter(|&i| campus.areas[i].surface == Surface::Water) {
            slabs.extend(edges(&campus.areas[i].outline).map(|ends| Slab::tall(ends, 0.0, Obstacle::Water)));
            waters.insert(i, OnceLock::new());
        }
        for block in campus.blocks.within(rect) {
            let slab =
                |ends| Slab { ends, radius: 0.0, bottom: block.bottom, top: block.top, obstacle: Obstacle::Fixture };
            slabs.extend(edges(&block.outline).map(slab));
        }
        let post = |post: ground::Post| Slab { top: post.top, ..Slab::tall([post.at; 2], post.radius, Obstacle::Post) };
        slabs.extend(ground::posts(campus, rect).map(post));
        for i in ground::ways_over(campus, rect) {
            add_floors(&mut slabs, campus, i, rect);
            add_way(&mut slabs, campus, i, rect);
        }
        slabs.retain(|slab| Rect::of_points(slab.ends).grown(slab.radius).overlaps(rect));
        let grid = SegmentGrid::new(rect, slabs.iter().map(|slab| (slab.ends, slab.radius)));
        Self { campus: campus.clone(), slabs, grid, waters }
    }

    /// Whether a point is inside a shore, though it may be on a pier or a causeway.
    pub(crate) fn is_offshore(&self, point: Vec2) -> bool {
        self.campus.areas.indices_in(Rect::around(point, 0.0)).any(|i| {
            let index = || IntervalTreeMultiPolygon::new(&self.campus.areas[i].outline.clone().into());
            self.waters.get(&i).is_some_and(|water| water.get_or_init(index).contains(&coord(point)))
        })
    }

    /// Every slab within `reach` of the segment, among others, and some more than once.
    pub(crate) fn near(&self, segment: [Vec2; 2], reach: f32) -> impl Iterator<Item = &Slab> {
        self.grid.near(segment, reach).map(|i| &self.slabs[i])
    }

    /// Metres to the nearest solid thing or shore, with the unit vector away from it, if within `reach`.
    pub(crate) fn nearest(&self, feet: Vec3, reach: f32) -> Option<(f32, Vec2, Obstacle)> {
        let underground = ground::is_underground(&self.campus, feet);
        let solid = self.near([feet.xz(); 2], reach).filter(|slab| match slab.obstacle {
            Obstacle::UnderpassWall(_) => slab.meets(feet.y),
            _ if underground => false,
            Obstacle::Cutting(_) => false,
            Obstacle::Steps => false,
            Obstacle::Deck(_) => slab.meets(feet.y) && slab.top > feet.y + 1.0,
            _ => slab.meets(feet.y),
        });
        let gaps = solid.map(|slab| {
            let away = feet.xz() - nearest_on_segment(feet.xz(), slab.ends);
            (away.length() - slab.radius, away.normalize_or_zero(), slab.obstacle)
        });
        gaps.filter(|gap| gap.0 < reach).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

fn add_way(slabs: &mut Vec<Slab>, campus: &Campus, i: usize, rect: Rect) {
    let way = &campus.ways[i];
    let half = way.width / 2.0;
    let spans = way.points.windows(2).map(|pair| [pair[0].xz(), pair[1].xz()]);
    if way.is_deck() {
        for [a, b] in ground::railings(campus, i, rect) {
            let stops: Vec<Vec3> = shares(a.distance(b), 3.0).map(|share| a.lerp(b, share)).collect();
            slabs.extend(stops.windows(2).map(|pair| Slab {
                bottom: pair[0].y.min(pair[1].y) - DECK_DEPTH,
                top: pair[0].y.max(pair[1].y) + RAILING_HEIGHT,
                ..Slab::tall([pair[0].xz(), pair[1].xz()], 0.04, Obstacle::Railing(i))
            }));
        }
        let line = Polyline::new(way.points.clone());
        for distance in shares(line.length(), RIB_SPACING).map(|share| share * line.length()) {
            let (at, side) = (line.at(distance), line.direction(distance - 0.5, distance + 0.5).perp() * half);
            let rib = Slab::tall([at.xz() - side, at.xz() + side], 0.0, Obstacle::Deck(i));
            let lowest = line.at(distance - RIB_SPACING / 2.0).y.min(line.at(distance + RIB_SPACING / 2.0).y);
            slabs.push(Slab { bottom: lowest + HEADROOM - ground::HEADROOM, top: at.y, ..rib });
        }
    } else if way.kind == WayKind::Steps && way.is_on_ground() {
        let line = Polyline::new(way.points.clone());
        slabs.extend(spans.map(|ends| Slab::tall(ends, 0.0, Obstacle::Steps)));
        let middle = line.length() / 2.0;
        let across = line.direction(middle - 0.5, middle + 0.5).perp() * (half + BANK_WIDTH);
        slabs.push(Slab::tall([line.at(middle).xz() - across, line.at(middle).xz() + across], 0.0, Obstacle::Steps));
    }
}

/// The walls of an underpass, and ribs that keep routes over open ground out of its cuttings and from under low infill.
fn add_floors(slabs: &mut Vec<Slab>, campus: &Campus, i: usize, rect: Rect) {
    for wall in ground::walls(campus, i, rect) {
        let railing = if wall.railed { RAILING_HEIGHT } else { 0.0 };
        let stops: Vec<f32> = shares(wall.foot[0].distance(wall.foot[1]), 3.0).collect();
        for &[from, to] in stops.array_windows().filter(|_| wall.railed || campus.ways[i].tier == Tier::Tunnel) {
            let [foot, top] = [wall.foot, wall.top].map(|line| strips::part(line, &(from..to)));
            let (bottom, top) = (foot[0].y.min(foot[1].y), top[0].y.max(top[1].y) + railing);
            slabs.push(Slab { bottom, top, ..Slab::tall(strips::plan(foot), 0.04, Obstacle::UnderpassWall(i)) });
        }
    }
    // Ways that the map draws side by side may overlap with too little room between their floors, and no wall to show it.
    let line = campus.ways[i].tier.is_sunken().then(|| Polyline::new(campus.ways[i].points.clone()));
    for feet in line.iter().flat_map(|line| line.resampled(0.5)) {
        let mut floors = ground::floors_at(campus, feet.xz()).filter(|(floor, _)| floor.tier.is_sunken());
        let cramped = |tier: Tier| ground::joining_step([campus.ways[i].tier, tier])..ground::TUNNEL_HEIGHT;
        if let Some((other, _)) = floors.find(|&(floor, y)| cramped(floor.tier).contains(&(y - feet.y).abs())) {
            let slab = Slab::tall([feet.xz(); 2], 0.0, Obstacle::UnderpassWall(other.way));
            slabs.push(Slab { bottom: feet.y, top: feet.y + HEADROOM, ..slab });
        }
    }
    for floor in ground::floors_of(campus, i, rect).filter(|floor| floor.tier != Tier::Tunnel) {
        for [a, b] in floor.sides() {
            let stops: Vec<Vec3> = shares(a.distance(b), 1.5).map(|share| a.lerp(b, share)).collect();
            for rib in strips::segments(&stops) {
                let (ends, middle) = (strips::plan(rib), rib[0].midpoint(rib[1]));
                if floor.tier == Tier::Deck {
                    let bottom = rib[0].y.min(rib[1].y) + HEADROOM - ground::HEADROOM;
                    slabs.push(Slab { bottom, top: middle.y, ..Slab::tall(ends, 0.0, Obstacle::Deck(i)) });
                } else if middle.y < campus.terrain.height(middle.xz()) - ground::STEP_HEIGHT / 2.0 {
                    slabs.push(Slab::tall(ends, 0.0, Obstacle::Cutting(i)));
                }
            }
        }
    }
}

/// The elevation below which a part leaves the way clear.
fn underside(building: &Building, part: &BuildingPart) -> f32 {
    if part.canopy {
        building.base + part.eaves - EAVES_DROOP
    } else if part.bottom > 0.0 {
        building.base + part.bottom
    } else {
        f32::MIN
    }
}

/// The building that someone standing at `feet` would be inside.
pub(crate) fn building_at(campus: &Campus, feet: Vec3) -> Option<usize> {
    let inside = |&i: &usize| is_inside(&campus.buildings[i], &campus.terrain, feet);
    campus.buildings.indices_in(Rect::around(feet.xz(), 0.0)).filter(inside).min()
}

pub(crate) fn is_inside(building: &Building, terrain: &Terrain, feet: Vec3) -> bool {
    building.parts.iter().any(|part| {
        let low_enough = underside(building, part) < feet.y + HEADROOM;
        let is_below = feet.y + HEADROOM < terrain.height(feet.xz());
        let on_top = feet.y > (building.base + part.eaves).max(terrain.height(feet.xz()) + 1.0);
        low_enough && !on_top && !is_below && part.outline.contains(&coord(feet.xz()))
    })
}
