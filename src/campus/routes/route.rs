//! A route, measured.

use glam::{Vec3, Vec3Swizzles};

use super::{
    Direction, RouteOptions, Warning,
    arrival::Viewpoint,
    directions,
    footing::{SLOPE_RUN, feet_at, pace},
    line::{Polyline, shares},
    obstacles::Obstacles,
    review::LegFacts,
    search::Path,
};
use crate::{
    campus::{
        Campus, Door,
        access::{Hindrance, SlopeSource},
        heading_of,
        search::Target,
    },
    formats::language::Language,
};

/// Metres between a route's points, at most.
const SPACING: f32 = 2.0;
/// Seconds to wait for a lift and ride it.
const LIFT_TIME: f32 = 40.0;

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
    pub(crate) slopes: SlopeSource,
    pub lifts: u32,
    /// On a route that was not asked to be step-free, the first thing on it that would stop a wheelchair.
    pub(crate) hindrance: Option<Hindrance>,
    /// Whether it begins or ends away from what was asked for, as near as it can.
    pub is_partial: bool,
    /// What the warnings say, as data.
    pub(crate) notes: Vec<Warning>,
    /// Full sentences on what the walker should know before setting out.
    pub warnings: Vec<String>,
    /// The heading, in radians, that faces the entrance from the last point.
    pub arrival_heading: Option<f32>,
    pub directions: Vec<Direction>,
    /// The door that it ends at.
    pub door: Option<Door>,
    /// What it was chosen by, in metres of level path.
    pub(crate) cost: f32,
    /// That of its directions and warnings.
    pub(super) language: Language,
    pub(super) options: RouteOptions,
    pub(super) legs: Vec<Leg>,
    /// The building and the door at each end.
    pub(super) doors: [Option<[usize; 2]>; 2],
    pub(super) viewpoint: Option<Viewpoint>,
}

/// A straight line on from wherever the last one ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub(crate) to: Vec3,
    /// None over open ground.
    pub(crate) way: Option<usize>,
    /// Whether there is a choice of ways at its end.
    pub(crate) junction: bool,
}

impl Leg {
    pub(crate) fn open(to: Vec3) -> Self {
        Self { to, way: None, junction: false }
    }
}

impl Route {
    /// `facts` has one entry for each leg but the first. It has no warnings or words yet.
    pub(super) fn new(
        campus: &Campus,
        Path { legs, ends, cost }: Path,
        facts: &[LegFacts],
        to: Target,
        ends_short: bool,
        options: RouteOptions,
    ) -> Self {
        let (mut points, mut on_steps) = (vec![legs[0].to], Vec::new());
        for (pair, facts) in legs.windows(2).zip(facts) {
            let ends = [pair[0].to, pair[1].to];
            for share in shares(ends[0].xz().distance(ends[1].xz()), SPACING).skip(1) {
                points.push(feet_at(campus, ends, pair[1].way, share));
                on_steps.push(facts.steps);
            }
        }
        let line = Polyline::new(points);
        let (mut seconds, mut first) = (0.0, 0);
        for run in on_steps.chunk_by(|a, b| a == b) {
            let (from, to) = (line.distance_to(first), line.distance_to(first + run.len()));
            for i in first..first + run.len() {
                let (start, end) = (line.distance_to(i), line.distance_to(i + 1));
                let middle = (start + end) / 2.0;
                let (low, high) = ((middle - SLOPE_RUN / 2.0).max(from), (middle + SLOPE_RUN / 2.0).min(to));
                let slope = (line.at(high).y - line.at(low).y) / (high - low).max(SLOPE_RUN / 2.0);
                seconds += (end - start) / pace(slope, run[0]);
            }
            first += run.len();
        }
        let doors = ends.map(|end| end.door);
        let door = doors[1].map(|[building, i]| campus.buildings[building].doors[i]);
        let (directions, metres_of_open_ground) = directions::write(campus, &legs, facts, to, door, ends_short);
        let lifts = directions.iter().filter(|direction| direction.instruction.takes_lift()).count() as u32;
        Self {
            metres: line.length(),
            metres_of_open_ground,
            minutes: (seconds + lifts as f32 * LIFT_TIME) / 60.0,
            flights_of_steps: on_steps.chunk_by(|a, b| a == b).filter(|run| run[0]).count() as u32,
            steepest: facts.iter().map(|facts| facts.passage.slope).fold(0.0, f32::max),
            slopes: campus.access.slopes,
            lifts,
            hindrance: None,
            is_partial: false,
            notes: Vec::new(),
            warnings: Vec::new(),
            arrival_heading: door.map(|door| heading_of(-door.facing)),
            directions,
            door,
            points: line.points().to_vec(),
            cost,
            language: Language::default(),
            options,
            legs,
            doors,
            viewpoint: None,
        }
    }
}

/// Takes the zigzags of the network out of the legs over open ground, and gives their corners a wider berth.
pub(crate) fn straighten(obstacles: &Obstacles, legs: &[Leg], cost: impl Fn(Vec3, Vec3) -> f32) -> Vec<Leg> {
    const LOOK_AHEAD: usize = 4;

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
