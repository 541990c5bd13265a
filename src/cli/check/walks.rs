//! Walking to every named building and along every tour.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::simulation::WalkSimulation;
use crate::{
    campus::{
        Building, Pose,
        routes::{NoRoute, Problem, Route, RouteNetwork, RouteOptions},
        search::{SearchIndex, Target},
        tours::{self, Itinerary},
    },
    io::scene::Scene,
    plugins::collision::Walker,
};

/// Metres from a door within which it is reached.
const DOORSTEP: f32 = 2.0;
/// Routes that one walker takes in turn. It is fixed so that the result does not depend on the number of cores.
const BATCH: usize = 48;
/// Past this many named buildings the walker goes from door to door, since walks from the start grow with the map.
const MOST_FROM_START: usize = 1000;
/// The rounds of doors that those are shared between.
const ROUNDS: usize = 8;

/// Which buildings and tours the walker completed, and what stopped it elsewhere.
#[derive(Default)]
pub(crate) struct WalkReport {
    pub(crate) destinations: usize,
    pub(crate) reached: usize,
    pub(crate) tours: usize,
    pub(crate) tours_completed: usize,
    pub(crate) problems: Vec<Problem>,
    pub(crate) blocked_paths: Vec<Problem>,
    pub(crate) walks: Vec<WalkResult>,
}

/// The walk to one building.
pub(crate) struct WalkResult {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) reached: bool,
    /// Empty unless a trace is wanted.
    pub(crate) trail: Vec<Vec3>,
}

/// The index of a building, the walk to it, and what went wrong.
type Outcome = (usize, (WalkResult, Option<Problem>));

struct Checker<'a> {
    scene: &'a Scene,
    network: RouteNetwork,
    start: Vec3,
    tracing: bool,
}

impl WalkReport {
    pub(crate) fn new(scene: &Scene, tracing: bool) -> Self {
        let campus = &scene.campus;
        let pose = match &scene.file.start {
            Some(view) => tours::pose_of(campus, &crate::formats::scene::View { height: None, ..view.clone() }),
            None => tours::start(campus),
        };
        let start = WalkSimulation::new(scene, pose.eye - Vec3::Y * Pose::EYE_HEIGHT).walker.feet;
        let checker = Checker { scene, network: RouteNetwork::new(campus), start, tracing };
        let mut walked = Self { blocked_paths: checker.network.blocked_paths(), ..Self::default() };
        checker.visit_buildings(&mut walked);
        let index = SearchIndex::new(campus);
        for tour in tours::of_scene(campus, &scene.file.tours) {
            checker.take_tour(&Itinerary::new(&checker.network, &index, &tour), &mut walked);
        }
        walked
    }
}

impl Checker<'_> {
    fn visit_buildings(&self, walked: &mut WalkReport) {
        let buildings = &self.scene.campus.buildings;
        let mut named: Vec<usize> = (0..buildings.len()).filter(|&i| buildings[i].names.name.is_some()).collect();
        let mut outcomes = if named.len() <= MOST_FROM_START {
            self.walk_from_start(&named)
        } else {
            named.sort_by_cached_key(|&i| z_order(buildings[i].centre - self.scene.campus.extent.min));
            named.par_chunks(named.len().div_ceil(ROUNDS)).flat_map_iter(|round| self.walk_round(round)).collect()
        };
        outcomes.sort_by_key(|&(i, _)| i);
        walked.destinations = outcomes.len();
        for (_, (walk, problem)) in outcomes {
            walked.reached += usize::from(walk.reached);
            walked.walks.push(walk);
            walked.problems.extend(problem);
        }
    }

    fn route(&self, from: Vec3, building: usize) -> Result<Route, NoRoute> {
        self.network.route(from, Target::Building(building), RouteOptions::ON_FOOT)
    }

    fn walk_from_start(&self, named: &[usize]) -> Vec<Outcome> {
        let buildings = &self.scene.campus.buildings;
        let mut plans: Vec<_> = named.par_iter().map(|&i| (i, self.route(self.start, i))).collect();
        // In this order each route shares as much as it can with the one before.
        plans.sort_by_cached_key(|(_, route)| {
            let points = route.iter().flat_map(|route| &route.points);
            points.map(|point| point.xz().to_array().map(f32::to_bits)).collect::<Vec<_>>()
        });
        let batches = plans.par_chunks(BATCH).flat_map_iter(|plans| {
            let mut simulation = WalkSimulation::new(self.scene, self.start);
            plans.iter().map(move |(i, route)| (*i, self.visit(&mut simulation, &buildings[*i], route)))
        });
        batches.collect()
    }

    /// Walks to each building from the last door that was reached. One that it misses is tried again from the start.
    fn walk_round(&self, round: &[usize]) -> Vec<Outcome> {
        let mut simulation = WalkSimulation::new(self.scene, self.start);
        let (start, mut last) = (simulation.walker, simulation.walker);
        let visit = |&i: &usize| {
            let mut walk_from = |walker: Walker| {
                simulation.set_down(walker);
                self.visit(&mut simulation, &self.scene.campus.buildings[i], &self.route(walker.feet, i))
            };
            let outcome = Some(walk_from(last)).filter(|(walk, _)| walk.reached).unwrap_or_else(|| walk_from(start));
            if outcome.0.reached {
                last = simulation.walker;
            }
            (i, outcome)
        };
        round.iter().map(visit).collect()
    }

    fn visit(
        &self,
        simulation: &mut WalkSimulation,
        building: &Building,
        route: &Result<Route, NoRoute>,
    ) -> (WalkResult, Option<Problem>) {
        let (id, name) = (building.id.clone(), building.names.name.clone().unwrap_or_default());
        let (failure, trail) = match route {
            Ok(route) => {
                let stopped = simulation.walk_from_start(&route.points).err();
                let feet = simulation.walker.feet;
                let at_door = building.doors.iter().any(|door| door.at.distance(feet) <= DOORSTEP);
                let cause = stopped.unwrap_or_else(|| "the walker could not come near the door".to_owned());
                ((!at_door).then_some((cause, feet.xz())), self.trail(simulation))
            }
            Err(why) => {
                let door = building.doors.first().map_or(building.centre, |door| door.at.xz());
                (Some((why.to_string(), door)), Vec::new())
            }
        };
        let problem = failure.map(|(cause, at)| Problem {
            id: id.clone(),
            reason: format!("{name} was not reached: {cause}"),
            at,
        });
        (WalkResult { id, name, reached: problem.is_none(), trail }, problem)
    }

    /// The walker comes from the start to each stretch on foot. Only one that a flight lands on may be out of its reach.
    fn take_tour(&self, itinerary: &Itinerary, walked: &mut WalkReport) {
        let mut problems = itinerary.problems.clone();
        let mut simulation: Option<WalkSimulation> = None;
        for (i, journey) in itinerary.journeys.iter().enumerate() {
            let (visit, first) = (&itinerary.visits[i + 1], journey.points[0]);
            if !journey.on_foot {
                continue;
            }
            let walking = simulation.get_or_insert_with(|| {
                self.walk_to(first).unwrap_or_else(|cause| {
                    let (id, title) = (itinerary.stop_id(itinerary.visits[i].stop), &itinerary.visits[i].title);
                    let reason = format!("{title} was not reached from the start: {cause}");
                    problems.extend((i == 0).then_some(Problem { id, reason, at: first.xz() }));
                    WalkSimulation::new(self.scene, first)
                })
            });
            let (id, stopped) = (itinerary.stop_id(visit.stop), walking.walk_on(&journey.points).err());
            let reached = stopped.is_none();
            if !reached || itinerary.journeys.get(i + 1).is_none_or(|next| !next.on_foot) {
                walked.walks.push(WalkResult {
                    id: id.clone(),
                    name: visit.title.clone(),
                    reached,
                    trail: self.trail(walking),
                });
                let (reason, at) =
                    (|cause| format!("{} was not reached: {cause}", visit.title), walking.walker.feet.xz());
                problems.extend(stopped.map(|cause| Problem { id, reason: reason(cause), at }));
                simulation = None;
            }
        }
        walked.tours += 1;
        walked.tours_completed += usize::from(problems.is_empty());
        walked.problems.extend(problems);
    }

    fn walk_to(&self, spot: Vec3) -> Result<WalkSimulation<'_>, String> {
        let route = self.network.route_to_spot(self.start, spot).map_err(|why| why.to_string())?;
        let mut simulation = WalkSimulation::new(self.scene, self.start);
        simulation.walk_on(&route.points)?;
        Ok(simulation)
    }

    fn trail(&self, simulation: &WalkSimulation) -> Vec<Vec3> {
        if self.tracing { simulation.trail() } else { Vec::new() }
    }
}

/// A point's place along a curve that covers the map and keeps neighbours together.
fn z_order(metres: Vec2) -> u32 {
    let cell = metres.as_uvec2();
    (0..16).fold(0, |code, bit| code | (cell.x >> bit & 1) << (2 * bit) | (cell.y >> bit & 1) << (2 * bit + 1))
}
