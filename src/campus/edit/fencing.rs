//! Where a plan's closures lie, and the fencing that stands round those in force.

use std::sync::Arc;

use geo::{LineString, Orient, Polygon, orient::Direction};
use glam::{Vec2, Vec3, Vec3Swizzles};
use jiff::civil::DateTime;

use super::closures::path_near;
use crate::{
    campus::{
        Barrier, BarrierKind, Campus, Layer, Rect,
        access::{ClosedSite, SiteShape},
        ground::{HEADROOM, floor_among, strips, ways_at},
        plane::{at_height, coord, distance_to_segment},
        polyline::{Polyline, approach, shares},
    },
    formats::plan::Closure,
};

/// Metres, which is more than the walker jumps.
const FENCE_HEIGHT: f32 = 1.2;
/// Metres from a door within which a point means that door.
const DOOR_REACH: f32 = 4.0;
/// Metres that the fencing of a door stands out from its wall, and to each side of it.
const DOOR_PEN: Vec2 = Vec2::new(0.7, 1.5);

impl Campus {
    /// Fences off the closures that are in force at `time`, and no others. With no time, they all are.
    pub fn fence_for(&mut self, time: Option<DateTime>) {
        self.fenced_at = time;
        let wanted: Vec<Barrier> = self.closures_in_force().flat_map(|closure| self.fencing(closure)).collect();
        let is_fencing = |barrier: &&Barrier| barrier.kind == BarrierKind::Works;
        if !self.barriers.iter().filter(is_fencing).eq(&wanted) {
            let others = self.barriers.iter().filter(|barrier| !is_fencing(barrier)).cloned();
            self.barriers = Arc::new(Layer::new(others.chain(wanted).collect()));
        }
    }

    /// Whether [`Self::fence_for`] would change nothing.
    pub(crate) fn is_fenced_for(&self, time: Option<DateTime>) -> bool {
        self.closures.iter().all(|closure| closure.is_in_force(time) == closure.is_in_force(self.fenced_at))
    }

    /// Those that are fenced off.
    pub(crate) fn closures_in_force(&self) -> impl Iterator<Item = &ClosedSite> {
        self.closures.iter().filter(|closure| closure.is_in_force(self.fenced_at))
    }

    /// The fences of a closure. Those of a path stand on its floor.
    pub(crate) fn fencing(&self, closure: &ClosedSite) -> impl Iterator<Item = Barrier> {
        closure.fences.iter().map(|points| Barrier {
            id: format!("closure/{}", closure.index + 1),
            kind: BarrierKind::Works,
            height: FENCE_HEIGHT,
            thickness: 0.06,
            points: points.clone(),
            floor: floor_among(closure.ways.iter().map(|&way| &self.ways[way]), points[0].midpoint(points[1])),
        })
    }
}

/// Catches up with `campus.plan`. The buildings and paths are already in place.
pub(crate) fn follow(campus: &mut Campus, mapped: &Campus) {
    if campus.closures.is_empty() && campus.plan.closures.is_empty() {
        return;
    }
    let planned = campus.plan.closures.iter().enumerate().filter_map(|(i, closure)| place(campus, i, closure));
    // A published campus has its closures already, and no plan.
    campus.closures = Arc::new(mapped.closures.iter().cloned().chain(planned).collect());
    campus.fence_for(campus.fenced_at);
}

/// None if there is nothing there to close.
fn place(campus: &Campus, index: usize, closure: &Closure) -> Option<ClosedSite> {
    campus.holds(closure.points()).then_some(())?;
    let mut points: Vec<Vec2> = closure.points().iter().map(|&at| campus.frame.local(at)).collect();
    let (name, shape, ways, fences) = if closure.path.is_some() {
        let (way, spot) = path_near(campus, points[0])?;
        let (line, ways) = between_junctions(campus, way, spot);
        let (name, width) = (campus.ways[way].name.clone(), campus.ways[way].width);
        let fences = across_ends(campus, &line, width, &ways);
        (name, SiteShape::Strip { points: line, width }, ways, fences)
    } else if closure.door.is_some() {
        let (building, at, facing) = door_near(campus, points[0])?;
        let pen = [[0.0, -1.0], [1.0, -1.0], [1.0, 1.0], [0.0, 1.0]];
        let pen = pen.map(|corner| at + facing.rotate(Vec2::from(corner) * DOOR_PEN));
        let name = campus.buildings[building].names.name.clone();
        (name, SiteShape::Point { at, radius: DOOR_PEN.y }, Vec::new(), vec![pen.into()])
    } else {
        let ring: LineString = points.iter().copied().map(coord).collect();
        points.push(*points.first()?);
        points.dedup();
        (None, SiteShape::Area(Polygon::new(ring, Vec::new()).orient(Direction::Default)), Vec::new(), vec![points])
    };
    let Closure { reason, from, until, .. } = closure.clone();
    Some(ClosedSite { index, name, shape, ways, fences, reason, from, until })
}

/// The building, place and facing of the door that was nearest to `at` before its building was moved.
fn door_near(campus: &Campus, at: Vec2) -> Option<(usize, Vec2, Vec2)> {
    let doors = campus.standing().flat_map(|(i, building)| {
        let mapped = campus.mapped_buildings.get(i).filter(|mapped| mapped.doors.len() == building.doors.len());
        let unmoved = mapped.map_or(&building.doors, |mapped| &mapped.doors);
        let own = unmoved.iter().zip(&building.doors).filter(|(_, door)| !door.borrowed);
        own.map(move |(unmoved, door)| (unmoved.at.xz().distance(at), i, door))
    });
    let (_, building, door) = doors.filter(|door| door.0 < DOOR_REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((building, door.at.xz(), door.facing))
}

/// The centre line of a path from `spot` to the next junction or end each way, and the ways that it is part of.
fn between_junctions(campus: &Campus, way: usize, spot: Vec2) -> (Vec<Vec2>, Vec<usize>) {
    let points = &campus.ways[way].points;
    let gap = |&i: &usize| distance_to_segment(spot, strips::plan(campus.ways[way].segment(i))).to_bits();
    let first = (0..points.len() - 1).min_by_key(gap).unwrap_or(0);
    let (mut line, mut ways) = (vec![points[first], points[first + 1]], vec![way]);
    for _ in 0..2 {
        while let [(way, next)] = onward(campus, line[line.len() - 2], line[line.len() - 1])[..]
            && line[0] != line[line.len() - 1]
        {
            line.push(next);
            ways.push(way);
        }
        line.reverse();
    }
    ways.sort_unstable();
    ways.dedup();
    (line.into_iter().map(|point| point.xz()).collect(), ways)
}

/// The ways that lead on from `at`, each with its next point, for someone who comes from `before`.
fn onward(campus: &Campus, before: Vec3, at: Vec3) -> Vec<(usize, Vec3)> {
    let segments = campus.ways.parts_in(Rect::around(at.xz(), 0.01)).map(|(way, i)| (way, campus.ways[way].segment(i)));
    let both_ways = segments.flat_map(|(way, [a, b])| [(way, a, b), (way, b, a)]);
    both_ways.filter(|&(_, from, to)| from == at && to != before && to != at).map(|(way, _, to)| (way, to)).collect()
}

/// A fence across each end of a path, set back until it is clear of the ways that meet there.
fn across_ends(campus: &Campus, line: &[Vec2], width: f32, own: &[usize]) -> Vec<Vec<Vec2>> {
    const ELBOW_ROOM: f32 = 0.5;
    let line = Polyline::new(line.iter().map(|&point| at_height(point, 0.0)).collect());
    let across = |metres: f32| {
        let side = line.direction(metres - 0.3, metres + 0.3).perp() * (width / 2.0 + 0.1);
        [line.at(metres).xz() - side, line.at(metres).xz() + side]
    };
    let is_clear = |fence: &[Vec2; 2]| {
        let middle = fence[0].midpoint(fence[1]);
        let floor = floor_among(own.iter().map(|&way| &campus.ways[way]), middle);
        let floor = floor.unwrap_or_else(|| campus.terrain.height(middle));
        ways_at(campus, middle, width)
            .filter(|(way, spot)| !own.contains(way) && (spot.y - floor).abs() < HEADROOM)
            .all(|(way, spot)| approach(*fence, [spot.xz(); 2]).0 > campus.ways[way].width / 2.0 + ELBOW_ROOM)
    };
    let half = line.length() / 2.0;
    let mut fences = Vec::from([-1.0, 1.0].map(|side: f32| {
        let inward = shares(half, 0.5).skip(2).map(|share| across(half + side * half * (1.0 - share)));
        inward.into_iter().find(is_clear).unwrap_or_else(|| across(half)).to_vec()
    }));
    fences.dedup();
    fences
}
