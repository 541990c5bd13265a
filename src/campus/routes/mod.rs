//! Routes that a visitor can walk.
//!
//! One graph holds the mapped ways and a mesh of lines over the open ground between them, which cost more. Every line
//! in it, and every line of a finished route, has passed the same test against the obstacles.

mod candidates;
mod diagnosis;
mod directions;
mod ends;
mod follower;
mod footing;
mod graph;
mod grid;
mod junctions;

mod obstacles;
mod options;
mod regions;
mod route;
mod sections;

use std::fmt;

use glam::{Vec3, Vec3Swizzles};

pub use self::{
    diagnosis::Problem,
    directions::Direction,
    follower::{Follower, Steering},
    obstacles::Obstacle,
    options::RouteOptions,
    regions::Region,
    route::Route,
};
use self::{
    ends::{Connector, Endpoint},
    graph::Graph,
    route::Leg,
};
pub(crate) use self::{
    footing::{CLEARANCE, on_floor, paving_at},
    grid::SegmentGrid,
    line::{Polyline, approach},
    obstacles::{Obstacles, building_at, is_inside},
};
use super::{Campus, plane::along_segment, polyline as line, search::Target};

/// How many nodes each end is linked to, and how many more they share when none of those leads anywhere.
const FEW_LINKS: usize = 16;
const MANY_LINKS: usize = 150;

/// Why there is no route. Each text names an obstacle.
#[derive(Clone, Debug, PartialEq)]
pub enum NoRoute {
    Demolished,
    NoDoor,
    DoorBlocked(String),
    NoFooting(String),
    /// The start is shut in, and the goal is not.
    ShutIn(String),
    CutOff(String),
    NotStepFree,
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Demolished => write!(f, "the building is demolished in this plan"),
            Self::NoDoor => write!(f, "the building has no door that opens onto free ground"),
            Self::DoorBlocked(by) => write!(f, "the door is blocked by {by}"),
            Self::NoFooting(by) => write!(f, "nobody can stand there, because of {by}"),
            Self::ShutIn(by) => write!(f, "the start is shut in by {by}"),
            Self::CutOff(by) => write!(f, "it is cut off by {by}"),
            Self::NotStepFree => write!(f, "every way there has steps or is closed to wheelchairs"),
        }
    }
}

impl std::error::Error for NoRoute {}

/// Where one can walk on a campus as it was when this was built.
pub struct RouteNetwork {
    obstacles: Obstacles,
    graph: Graph,
}

impl RouteNetwork {
    pub fn new(campus: &Campus) -> Self {
        let obstacles = Obstacles::new(campus, campus.extent);
        Self { graph: Graph::new(&obstacles), obstacles }
    }

    pub fn campus(&self) -> &Campus {
        &self.obstacles.campus
    }

    pub(crate) fn obstacles(&self) -> &Obstacles {
        &self.obstacles
    }

    /// From where someone stands.
    pub fn route(&self, feet: Vec3, to: Target, options: RouteOptions) -> Result<Route, NoRoute> {
        let step_free = options.step_free;
        self.join(&[self.end_at(feet)], &self.ends_of(to, step_free)?, to, step_free)
    }

    /// From whichever door of one place suits best.
    pub fn between(&self, from: Target, to: Target, options: RouteOptions) -> Result<Route, NoRoute> {
        let step_free = options.step_free;
        self.join(&self.ends_of(from, step_free)?, &self.ends_of(to, step_free)?, to, step_free)
    }

    /// To whichever of `choices` is the shortest walk, among the few that lie nearest.
    pub fn to_nearest(
        &self,
        from: Target,
        choices: &[Target],
        options: RouteOptions,
    ) -> Result<(Target, Route), NoRoute> {
        const TRIED: usize = 8;
        let mut choices = choices.to_vec();
        choices.sort_by_key(|choice| choice.at(self.campus()).distance(from.at(self.campus())).to_bits());
        let routes = choices.into_iter().take(TRIED).map(|to| Ok((to, self.between(from, to, options)?)));
        let metres = |found: &Result<(Target, Route), NoRoute>| found.as_ref().map_or(f32::MAX, |found| found.1.metres);
        routes.min_by(|a, b| metres(a).total_cmp(&metres(b))).unwrap_or(Err(NoRoute::NoDoor))
    }

    /// To an exact spot, which may be on a bridge or under it.
    pub fn route_to_spot(&self, feet: Vec3, to: Vec3) -> Result<Route, NoRoute> {
        self.join(&[self.end_at(feet)], &[self.end_at(to)], Target::Point(to.xz()), false)
    }

    /// The nearest spot on a path that leads somewhere; on a map with no paths, on ground that does.
    pub fn nearest_path(&self, feet: Vec3) -> Option<Vec3> {
        let (campus, graph) = (self.campus(), &self.graph);
        let reach = campus.extent.size().length() + feet.xz().distance(campus.extent.centre());
        let public = |edge: &&graph::Edge| edge.way().is_some_and(|way| campus.ways[way].open_to_walkers);
        let on_path = |node: usize| self.is_mainland(node, 0) && graph.edges.of(node).iter().any(|edge| public(&edge));
        let spots = graph.nearest(feet.xz(), 8, reach, on_path).into_iter().flat_map(|node| {
            graph.edges.of(node).iter().filter(public).map(move |edge| {
                let ends = [graph.nodes[node], graph.nodes[edge.to as usize]];
                footing::feet_at(campus, ends, edge.way(), along_segment(feet.xz(), ends.map(Vec3::xz)))
            })
        });
        let anywhere = || graph.nearest(feet.xz(), 1, reach, |node| self.is_mainland(node, 0)).pop();
        spots
            .min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))
            .or_else(|| anywhere().map(|node| graph.nodes[node]))
    }

    /// Whether someone standing here can walk to a good part of the map.
    pub fn is_in_the_open(&self, feet: Vec3) -> bool {
        self.links_of(&[self.end_at(feet)], 0).iter().any(|link| self.is_mainland(link.node, 0))
    }

    /// Whether a node is joined to a good part of the map, rather than shut in a courtyard or inside a building.
    fn is_mainland(&self, node: usize, mode: usize) -> bool {
        let tables = &self.graph.distance_tables[mode];
        tables.island_sizes[tables.island[node] as usize] * 5 >= tables.largest
    }

    fn join(&self, starts: &[Endpoint], goals: &[Endpoint], to: Target, step_free: bool) -> Result<Route, NoRoute> {
        let mode = usize::from(step_free);
        if let Some((legs, goal)) = self.cheapest(starts, goals, mode) {
            let legs = route::straighten(&self.obstacles, &legs, mode);
            return Ok(Route::new(self.campus(), &legs, to, goal.door));
        }
        Err(self.diagnose(starts, goals))
    }

    /// Links to a few nodes; to many, when none of the few leads anywhere.
    fn links_of(&self, ends: &[Endpoint], mode: usize) -> Vec<Connector> {
        let links =
            |count: usize| ends.iter().flat_map(|&end| self.links(end, mode, count)).collect::<Vec<Connector>>();
        let few = links(FEW_LINKS);
        if few.iter().any(|link| self.is_mainland(link.node, mode)) {
            few
        } else {
            links(FEW_LINKS + MANY_LINKS / ends.len().max(1))
        }
    }

    fn cheapest(&self, starts: &[Endpoint], goals: &[Endpoint], mode: usize) -> Option<(Vec<Leg>, Endpoint)> {
        let graph = &self.graph;
        let [out, back] = [starts, goals].map(|ends| self.links_of(ends, mode));
        let direct = self.shortcut(starts, goals, [&out, &back], mode);
        let costs = |links: &[Connector]| links.iter().map(|link| (link.node, link.cost)).collect::<Vec<_>>();
        let limit = direct.as_ref().map_or(f32::INFINITY, |direct| direct.0);
        let Some(nodes) = graph.cheapest(mode, &costs(&out), &costs(&back), limit) else {
            return direct.map(|(_, legs, goal)| (legs, goal));
        };
        let [first, last] = [(&out, nodes[0]), (&back, nodes[nodes.len() - 1])].map(|(links, node)| {
            links.iter().filter(|link| link.node == node).min_by(|a, b| a.cost.total_cmp(&b.cost))
        });
        let (first, last) = (first?, last?);
        let mut legs = vec![Leg::open(first.end.feet)];
        legs.extend(&first.legs);
        for pair in nodes.windows(2) {
            let edges = graph.edges.of(pair[0]).iter().filter(|edge| edge.to as usize == pair[1]);
            let way = edges.min_by(|a, b| a.costs[mode].total_cmp(&b.costs[mode]))?.way();
            legs.push(Leg { to: graph.nodes[pair[1]], way, junction: graph.ways_at(pair[1]) > 2 });
        }
        legs.extend(last.backwards());
        Some((legs, last.end))
    }

    /// The cheapest way that meets no node: straight across, or along one stretch of way that both ends link to.
    fn shortcut(
        &self,
        starts: &[Endpoint],
        goals: &[Endpoint],
        [out, back]: [&[Connector]; 2],
        mode: usize,
    ) -> Option<(f32, Vec<Leg>, Endpoint)> {
        const LONGEST: f32 = 80.0;
        let mut found = Vec::new();
        for (start, goal) in starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal))) {
            let level = start.deck.is_none() && goal.deck.is_none() && start.feet.distance(goal.feet) < LONGEST;
            if let Some(Ok(costs)) = level.then(|| self.leave(start, goal.feet, None)) {
                let legs = vec![Leg::open(start.feet), Leg::open(goal.feet)];
                found.push((costs[mode] + start.penalty + goal.penalty, legs, *goal));
            }
        }
        for first in out.iter().filter(|link| link.stretch.is_some()) {
            for last in back.iter().filter(|link| (link.node, link.stretch) == (first.node, first.stretch)) {
                let mut legs = vec![Leg::open(first.end.feet)];
                legs.extend(&first.legs[..first.legs.len() - 1]);
                let from = legs[legs.len() - 1].to;
                let mut onward = last.backwards().peekable();
                let Some(Ok(along)) = onward.peek().map(|leg| self.obstacles.walk([from, leg.to], leg.way, true))
                else {
                    continue;
                };
                legs.extend(onward);
                found.push((first.cost_off_way + along[mode] + last.cost_off_way, legs, last.end));
            }
        }
        found.into_iter().filter(|found| found.0.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
