//! A route, measured.

use glam::{Vec3, Vec3Swizzles};

use super::{
    Direction, directions,
    footing::{feet_at, pace},
    line::{Polyline, shares},
    obstacles::Obstacles,
};
use crate::campus::{Campus, Door, WayKind, search::Target};

/// Metres between a route's points, at most.
const SPACING: f32 = 2.0;
/// A slope is measured over this many metres, so that a kerb does not count as a cliff.
const SLOPE_RUN: f32 = 5.0;

/// A walk from one place to another, with its measures and directions.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// Where the feet go: at least two points.
    pub points: Vec<Vec3>,
    /// On the map.
    pub metres: f32,
    /// The part of that which is off the mapped paths and squares.
    pub metres_of_open_ground: f32,
    pub minutes: f32,
    pub flights_of_steps: u32,
    /// Rise over run, leaving out steps.
    pub steepest: f32,
    pub lifts: u32,
    /// Full sentences on what the walker should know before setting out.
    pub warnings: Vec<String>,
    /// The heading, in radians, that has the entrance and its sign in view from the last point.
    pub arrival_heading: Option<f32>,
    pub directions: Vec<Direction>,
    /// The door that it ends at.
    pub door: Option<Door>,
}

/// A straight line on from wherever the last one ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub to: Vec3,
    /// None over open ground.
    pub way: Option<usize>,
    /// Whether there is a choice of ways at its end.
    pub junction: bool,
}

impl Leg {
    pub fn open(to: Vec3) -> Self {
        Self { to, way: None, junction: false }
    }

    fn is_steps(&self, campus: &Campus) -> bool {
        self.way.is_some_and(|way| campus.ways[way].kind == WayKind::Steps)
    }
}

impl Route {
    /// Such as "420 m, 6 min, 2 flights of steps, steepest slope 8%".
    pub fn summary(&self) -> String {
        let steps = match self.flights_of_steps {
            0 => "no steps".to_owned(),
            1 => "1 flight of steps".to_owned(),
            count => format!("{count} flights of steps"),
        };
        let (minutes, percent) = (self.minutes.max(1.0), self.steepest * 100.0);
        format!("{:.0} m, {minutes:.0} min, {steps}, steepest slope {percent:.0}%", self.metres)
    }

    /// The first leg only says where the route begins.
    pub(super) fn new(campus: &Campus, legs: &[Leg], to: Target, door: Option<Door>) -> Self {
        let (mut points, mut on_steps) = (vec![legs[0].to], Vec::new());
        for pair in legs.windows(2) {
            let ends = [pair[0].to, pair[1].to];
            for share in shares(ends[0].xz().distance(ends[1].xz()), SPACING).skip(1) {
                points.push(feet_at(campus, ends, pair[1].way, share));
                on_steps.push(pair[1].is_steps(campus));
            }
        }
        let line = Polyline::new(points);
        let (mut seconds, mut steepest, mut first) = (0.0, 0.0_f32, 0);
        for run in on_steps.chunk_by(|a, b| a == b) {
            let (from, to) = (line.distance_to(first), line.distance_to(first + run.len()));
            for i in first..first + run.len() {
                let (start, end) = (line.distance_to(i), line.distance_to(i + 1));
                let middle = (start + end) / 2.0;
                let (low, high) = ((middle - SLOPE_RUN / 2.0).max(from), (middle + SLOPE_RUN / 2.0).min(to));
                let slope = (line.at(high).y - line.at(low).y) / (high - low).max(SLOPE_RUN / 2.0);
                seconds += (end - start) / pace(slope, run[0]);
                steepest = if run[0] { steepest } else { steepest.max(slope.abs()) };
            }
            first += run.len();
        }
        let (directions, metres_of_open_ground) = directions::write(campus, legs, to, door);
        Self {
            metres: line.length(),
            metres_of_open_ground,
            minutes: seconds / 60.0,
            flights_of_steps: on_steps.chunk_by(|a, b| a == b).filter(|run| run[0]).count() as u32,
            steepest,
            lifts: 0,
            warnings: Vec::new(),
            arrival_heading: door.map(|door| crate::campus::heading_of(-door.facing)),
            directions,
            door,
            points: line.points().to_vec(),
        }
    }
}

/// Takes the zigzags of the network out of the legs over open ground, and gives their corners a wider berth.
pub fn straighten(obstacles: &Obstacles, legs: &[Leg], mode: usize) -> Vec<Leg> {
    const LOOK_AHEAD: usize = 4;
    let cost = |a: Vec3, b: Vec3| obstacles.walk([a, b], None, false).map_or(f32::INFINITY, |costs| costs[mode]);
    // Between two points on a causeway, a line can be wet without coming near a shore.
    let movable = |leg: &Leg| leg.way.is_none() && !obstacles.is_offshore(leg.to.xz());
    let (mut straight, mut here) = (vec![legs[0]], 0);
    while here + 1 < legs.len() {
        let run = legs[here + 1..].iter().take_while(|leg| movable(leg));
        let (mut farthest, mut so_far) = (here + 1, 0.0);
        for next in (here + 1..).zip(run).map(|(next, _)| next) {
            if next > farthest + LOOK_AHEAD {
                break;
            }
            so_far += cost(legs[next - 1].to, legs[next].to);
            let direct = cost(legs[here].to, legs[next].to);
            if direct.is_finite() && direct <= so_far * 1.02 {
                farthest = next;
            }
        }
        straight.push(legs[farthest]);
        here = farthest;
    }
    for i in 1..straight.len().saturating_sub(1) {
        let [before, corner, after] = [i - 1, i, i + 1].map(|i| straight[i].to);
        let near = obstacles.nearest(corner, 1.2).filter(|_| movable(&straight[i]) && movable(&straight[i + 1]));
        let Some((gap, away, _)) = near else { continue };
        let wider = [1.0, 0.5].map(|share| obstacles.campus.terrain.point(corner.xz() + away * (1.2 - gap) * share));
        let roomier = |to: &Vec3| obstacles.nearest(*to, gap).is_none() && cost(corner, *to).is_finite();
        let joined = |to: &Vec3| (cost(before, *to) + cost(*to, after)).is_finite();
        straight[i].to = wider.into_iter().find(|to| roomier(to) && joined(to)).unwrap_or(corner);
    }
    straight
}
