//! Choosing where to stand to see something well.

use std::f32::consts::PI;

use geo::Contains;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::{feet_of, occluders::Occluders, standing_place};
use crate::campus::{
    Area, Campus, Pose, Rect, Surface, WayKind, direction_of, heading_of,
    plane::{at_height, coord, vec2},
    routes::{Polyline, on_floor, paving_at},
    search::Target,
    turn_between,
};

/// The width and the height, in radians, at which a subject fills a picture well.
const BEST_WIDTH: f32 = 0.95;
const BEST_HEIGHT: f32 = 0.45;
/// Metres between the spots that are tried.
const SPACING: f32 = 7.0;
/// Lines of sight to a subject from each spot, and the most spots that are looked from.
const RAYS: u8 = 7;
const MOST_TRIED: usize = 160;

/// A place to see something from, and how good it is.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub(crate) pose: Pose,
    /// 0 at best. A subject half hidden, or half the size that it should be, loses 1 or 2.
    pub(crate) score: f32,
    /// The way that it is on.
    pub(crate) way: Option<usize>,
    /// Whether the picture is mostly of a wall close by, or may be.
    pub(crate) faces_wall: bool,
    /// The share of the subject that cannot be seen.
    pub(crate) hidden: f32,
    /// Radians across the subject, and metres to its far side.
    width: f32,
    depth: f32,
}

struct Subject {
    centre: Vec2,
    corners: Vec<Vec2>,
    top: f32,
    building: Option<usize>,
    /// Metres from the centre within which to look for a spot.
    reach: f32,
}

/// On foot, on a path where one serves, with a clear view of `target`.
pub fn viewpoint(campus: &Campus, target: Target) -> Pose {
    best_few(campus, target, 1)[0].pose
}

/// At least one, best first.
pub(crate) fn best_few(campus: &Campus, target: Target, count: usize) -> Vec<Viewpoint> {
    let mut best: Vec<Viewpoint> = Vec::new();
    if !matches!(target, Target::Point(_)) {
        let subject = Subject::new(campus, target);
        let occluders = Occluders::new(campus, Rect::around(subject.centre, subject.reach + 15.0));
        let mut spots: Vec<Viewpoint> = spots(campus, &subject).map(|spot| subject.frame(campus, spot)).collect();
        spots.sort_by(|a, b| b.score.total_cmp(&a.score));
        let can_stand = |spot: &Viewpoint| match spot.way.map(|way| &campus.ways[way]) {
            Some(way) if way.is_deck() => occluders.obstacles.walk([feet_of(&spot.pose); 2], spot.way, false).is_ok(),
            _ => occluders.obstacles.standing(feet_of(&spot.pose)).is_ok(),
        };
        for mut spot in spots.into_iter().filter(can_stand).take(MOST_TRIED) {
            // Looking only lowers a score.
            if best.get(count - 1).is_some_and(|last| last.score >= spot.score) {
                break;
            }
            spot.hidden = subject.hidden(&occluders, &spot);
            spot.score -= 4.0 * spot.hidden + 1.4 * occluders.clutter(spot.pose.eye, spot.pose.heading);
            spot.faces_wall = occluders.faces_wall(spot.pose.eye, spot.pose.heading);
            spot.score -= if spot.faces_wall { 1.5 } else { 0.0 };
            best.insert(best.partition_point(|other| other.score >= spot.score), spot);
        }
    }
    best.truncate(count);
    if best.is_empty() {
        best.push(Viewpoint {
            pose: fallback_pose(campus, target),
            score: -9.0,
            way: None,
            faces_wall: true,
            hidden: 1.0,
            width: 0.0,
            depth: 0.0,
        });
    }
    best
}

/// From as near as one can stand, towards the building that looms largest.
fn fallback_pose(campus: &Campus, target: Target) -> Pose {
    let eye = standing_place(campus, campus.extent.clamp(target.at(campus))) + Vec3::Y * Pose::EYE_HEIGHT;
    let bulk = |&i: &usize| {
        let building = &campus.buildings[i];
        let size = building.height * Rect::of_shape(&building.outline.0).size().length();
        ((size / building.centre.distance_squared(eye.xz()).max(900.0)).to_bits(), i)
    };
    let largest = campus.buildings.indices_in(Rect::around(eye.xz(), 200.0)).max_by_key(bulk);
    let heading = target.building(campus).or(largest).map(|i| heading_of(campus.buildings[i].centre - eye.xz()));
    Pose { eye, heading: heading.unwrap_or(0.0), pitch: 0.05 }
}

/// The area that a place is, else the pitch or the water in the middle of it.
pub(crate) fn ground_of(campus: &Campus, place: Target) -> Option<&Area> {
    let (centre, id) = (place.at(campus), place.id(campus));
    let near = || campus.areas.within(Rect::around(centre, 0.0));
    let shows = |area: &&Area| {
        (Surface::Track..=Surface::Water).contains(&area.surface) && area.outline.contains(&coord(centre))
    };
    near().find(|area| area.id == id).or_else(|| near().filter(shows).min_by_key(|area| (area.surface, &area.id)))
}

struct Candidate {
    feet: Vec3,
    way: Option<usize>,
    /// What standing there takes off the score.
    drawback: f32,
}

fn spots(campus: &Campus, subject: &Subject) -> impl Iterator<Item = Candidate> {
    let mut spots = Vec::new();
    let mut ways: Vec<usize> = campus.ways.indices_in(Rect::around(subject.centre, subject.reach)).collect();
    ways.sort_by_key(|&i| (campus.ways[i].kind != WayKind::Path, i));
    for (i, way) in ways.into_iter().map(|i| (i, &campus.ways[i])) {
        let drawback = match way.kind {
            _ if !way.is_public() || way.passage || way.tier.is_sunken() => continue,
            WayKind::Motorway | WayKind::Steps => continue,
            WayKind::Path if !way.crossing => 0.0,
            WayKind::Service => 0.45,
            _ => 0.8,
        };
        let line = Polyline::new(way.points.clone());
        spots.extend(line.resampled(SPACING).map(|feet| Candidate { feet, way: Some(i), drawback }));
    }
    for (ring, share) in (0..).zip([0.25, 0.4, 0.55, 0.75]) {
        for heading in (0..16_u8).map(|i| f32::from(2 * i + ring) * PI / 16.0) {
            let point = subject.centre + direction_of(heading) * subject.reach * share;
            let drawback = if paving_at(campus, point).is_some() { 0.3 } else { 1.0 };
            spots.push(Candidate { feet: on_floor(campus, point), way: None, drawback });
        }
    }
    let (inside, mut taken) = (campus.extent.grown(-2.0), FxHashSet::<IVec2>::default());
    spots.into_iter().filter(move |spot| {
        let at = spot.feet.xz();
        at.distance(subject.centre) < subject.reach
            && inside.contains(at)
            && taken.insert((at / 5.0).floor().as_ivec2())
    })
}

impl Subject {
    fn new(campus: &Campus, target: Target) -> Self {
        if let Some(i) = target.building(campus) {
            let building = &campus.buildings[i];
            let all: Vec<_> = building.outline.0.iter().flat_map(|polygon| polygon.exterior().coords()).collect();
            let corners: Vec<Vec2> = all.iter().step_by(all.len() / 40 + 1).map(|&&corner| vec2(corner)).collect();
            let radius = corners.iter().map(|corner| corner.distance(building.centre)).fold(2.0, f32::max);
            let reach =
                (1.3 * (radius / (BEST_WIDTH / 2.0).sin()).max(radius + building.height / BEST_HEIGHT)).min(300.0);
            let top = building.base + building.height;
            return Self { centre: building.centre, corners, top, building: Some(i), reach: reach.max(radius + 25.0) };
        }
        let (centre, area) = (target.at(campus), ground_of(campus, target));
        let radius = area.map_or(6.0, |area| Rect::of_shape(&area.outline).size().min_element() / 2.0).min(250.0);
        let corners =
            (0..8_u8).map(|i| centre + direction_of(f32::from(i) * PI / 4.0) * radius.max(8.0) * 0.65).collect();
        Self { centre, corners, top: campus.terrain.height(centre) + 3.0, building: None, reach: 1.5 * radius + 35.0 }
    }

    /// The view from a spot, scored as though nothing were in the way.
    fn frame(&self, campus: &Campus, spot: Candidate) -> Viewpoint {
        let eye = spot.feet + Vec3::Y * Pose::EYE_HEIGHT;
        let towards = heading_of(self.centre - eye.xz());
        let (mut left, mut right, mut near, mut depth) = (0.0_f32, 0.0_f32, f32::MAX, 1.0_f32);
        for line in self.corners.iter().map(|&corner| corner - eye.xz()) {
            let turn = turn_between(towards, heading_of(line));
            (left, right, near, depth) =
                (left.min(turn), right.max(turn), near.min(line.length()), depth.max(line.length()));
        }
        let (width, heading) = (right - left, towards + (left + right) / 2.0);
        // The highest point is seldom over the nearest wall.
        let distance = near.min(depth).midpoint(self.centre.distance(eye.xz()));
        let [low, high] = [campus.terrain.height(self.centre), self.top].map(|y| (y - eye.y).atan2(distance));
        let (across, up) = (width / BEST_WIDTH, (high - low).max(0.0) / BEST_HEIGHT);
        // A long, low building may fill more of the width, or it would be a mere strip on the horizon.
        let across = if self.building.is_some() { across * (1.5 * up / across).clamp(0.65, 1.0) } else { across };
        let size = across.max(up).max(0.01);
        let mut score = -spot.drawback - if size > 1.0 { 2.2 } else { 1.4 } * size.ln().abs();
        // Sun from behind and a little to one side, as on a summer afternoon.
        let sun = direction_of(if campus.frame.origin.lat >= 0.0 { 235_f32 } else { 305.0 }.to_radians());
        score -= 0.35 * (1.0 + sun.dot(direction_of(heading)));
        let door = self.building.and_then(|i| campus.buildings[i].doors.first());
        score -= door
            .map_or(0.0, |door| if door.mapped { 0.25 } else { 0.1 } * (1.0 + door.facing.dot(direction_of(heading))));
        let middle =
            at_height(eye.xz() + direction_of(heading), eye.y + (0.55 * low + 0.45 * high).clamp(-0.3, 0.4).tan());
        Viewpoint {
            pose: Pose::looking_at(eye, middle),
            score,
            way: spot.way,
            faces_wall: false,
            hidden: 0.0,
            width,
            depth,
        }
    }

    /// The share of the subject that cannot be seen, its middle counting for most.
    fn hidden(&self, occluders: &Occluders, spot: &Viewpoint) -> f32 {
        let Pose { eye, heading, .. } = spot.pose;
        let depth = if self.building.is_some() { spot.depth } else { self.centre.distance(eye.xz()) };
        let (mut hidden, mut whole) = (0.0, 0.0);
        for across in (0..RAYS).map(|i| (f32::from(i) + 0.5) / f32::from(RAYS) - 0.5) {
            let foot = eye.xz() + direction_of(heading + across * spot.width) * depth;
            hidden += (1.0 - across.abs()) * occluders.hidden(eye, foot, self.top, self.building);
            whole += 1.0 - across.abs();
        }
        hidden / whole
    }
}
