//! Walking to every named building and along every tour.

use glam::{Vec3, Vec3Swizzles};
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
};

/// Metres from a door within which it is reached.
const DOORSTEP: f32 = 2.0;
/// Routes that one walker takes in turn. It is fixed so that the result does not depend on the number of cores.
const BATCH: usize = 48;

/// Which buildings and tours the walker completed, and what stopped it elsewhere.
#[derive(Default)]
pub struct WalkReport {
    pub destinations: usize,
    pub reached: usize,
    pub tours: usize,
    pub tours_completed: usize,
    pub problems: Vec<Problem>,
    pub blocked_paths: Vec<Problem>,
    pub walks: Vec<WalkResult>,
}

/// The walk to one building.
pub struct WalkResult {
    pub id: String,
    pub name: String,
    pub reached: bool,
    /// Empty unless a trace is wanted.
    pub trail: Vec<Vec3>,
}

struct Checker<'a> {
    scene: &'a Scene,
    network: RouteNetwork,
    start: Vec3,
    tracing: bool,
}

impl WalkReport {
    pub fn new(scene: &Scene, tracing: bool) -> Self {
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
        let named = (0..buildings.len()).into_par_iter().filter(|&i| buildings[i].names.name.is_some());
        let mut plans: Vec<_> =
            named.map(|i| (i, self.network.route(self.start, Target::Building(i), RouteOptions::ON_FOOT))).collect();
        // In this order each route shares as much as it can with the one before.
        plans.sort_by_cached_key(|(_, route)| {
            let points = route.iter().flat_map(|route| &route.points);
            points.map(|point| point.xz().to_array().map(f32::to_bits)).collect::<Vec<_>>()
        });
        let batches = plans.par_chunks(BATCH).flat_map_iter(|plans| {
            let mut simulation = WalkSimulation::new(self.scene, self.start);
            plans.iter().map(move |(i, route)| (*i, self.visit(&mut simulation, &buildings[*i], route)))
        });
        let mut outcomes: Vec<_> = batches.collect();
        outcomes.sort_by_key(|&(i, _)| i);
        walked.destinations = outcomes.len();
        for (_, (walk, problem)) in outcomes {
            walked.reached += usize::from(walk.reached);
            walked.walks.push(walk);
            walked.problems.extend(problem);
        }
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
