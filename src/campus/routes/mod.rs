//! Routes that a visitor can walk.
//!
//! One graph holds the mapped ways and a mesh of lines over the open ground between them, which cost more. Every line
//! in it, and every line of a finished route, has passed the same tests against the obstacles and the rules of access.
//! What depends on who walks and when is decided during the search, so one network serves every request.

mod arrival;
mod candidates;
mod components;
mod diagnosis;
mod directions;
mod ends;
mod follower;
mod footing;
mod graph;
mod grid;
mod junctions;
mod landmarks;
mod obstacles;
mod options;
mod passage;
mod paths;
mod planner;
mod refusal;
mod regions;
mod restrictions;
mod review;
mod route;
mod search;
mod sections;
mod terminals;
mod warnings;
mod wording;

use glam::{Vec3, Vec3Swizzles};

pub use self::diagnosis::Problem;
pub use self::directions::Direction;
pub(crate) use self::directions::{Along, Entrance, Instruction, Manoeuvre};
pub use self::follower::{Follower, Steering};
pub use self::landmarks::Landmark;
pub(crate) use self::obstacles::Obstacle;
pub use self::options::RouteOptions;
pub use self::refusal::{Cause, NoRoute};
pub use self::regions::Region;
pub(crate) use self::restrictions::Restriction;
pub(crate) use self::review::Warning;
pub use self::route::Route;
pub(crate) use self::{
    footing::{CLEARANCE, on_floor, paving_at},
    grid::SegmentGrid,
    line::{Polyline, approach},
    obstacles::{Obstacles, building_at, is_inside},
};
use self::{graph::Graph, passage::Traveller, planner::Stop, restrictions::Restrictions};
use super::{Campus, plane::along_segment, polyline as line, search::Target, slices};

/// Where one can walk on a campus as it was when this was built.
pub struct RouteNetwork {
    obstacles: Obstacles,
    restrictions: Restrictions,
    graph: Graph,
}

impl RouteNetwork {
    pub fn new(campus: &Campus) -> Self {
        slices::finish(Self::in_slices(campus))
    }

    pub async fn in_slices(campus: &Campus) -> Self {
        let (obstacles, restrictions) =
            slices::join(async { Obstacles::new(campus, campus.extent) }, async { Restrictions::new(campus) }).await;
        Self { graph: Graph::new(&obstacles, &restrictions).await, obstacles, restrictions }
    }

    pub(crate) fn campus(&self) -> &Campus {
        &self.obstacles.campus
    }

    pub(crate) fn obstacles(&self) -> &Obstacles {
        &self.obstacles
    }

    /// From where someone stands.
    pub fn route(&self, feet: Vec3, to: Target, options: RouteOptions) -> Result<Route, NoRoute> {
        self.plan([Stop::Spot(feet), Stop::Target(to)], options)
    }

    /// From whichever door of one place suits best.
    pub fn between(&self, from: Target, to: Target, options: RouteOptions) -> Result<Route, NoRoute> {
        self.plan([from, to].map(Stop::Target), options)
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
        // One that can be reached is better than any that can only be come near.
        let rank = |found: &Result<(Target, Route), NoRoute>| {
            found.as_ref().map_or((true, u32::MAX), |(_, route)| (route.is_partial, route.metres.to_bits()))
        };
        routes.min_by_key(rank).unwrap_or(Err(NoRoute::NoDoor))
    }

    /// To an exact spot, which may be on a bridge or under it.
    pub(crate) fn route_to_spot(&self, feet: Vec3, to: Vec3) -> Result<Route, NoRoute> {
        self.plan([feet, to].map(Stop::Spot), RouteOptions::ON_FOOT)
    }

    /// The nearest spot on a path that leads somewhere; on a map with no paths, on ground that does.
    pub fn nearest_path(&self, feet: Vec3) -> Option<Vec3> {
        let (campus, graph) = (self.campus(), &self.graph);
        let reach = campus.extent.size().length() + feet.xz().distance(campus.extent.centre());
        let public = |edge: &&graph::Edge| edge.way().is_some() && !edge.passage.private && !edge.passage.fenced;
        let on_path = |node: usize| self.is_mainland(node) && graph.edges.of(node).iter().any(|edge| public(&edge));
        let spots = graph.nearest(feet.xz(), 8, reach, on_path).into_iter().flat_map(|node| {
            graph.edges.of(node).iter().filter(public).map(move |edge| {
                let ends = [graph.nodes[node], graph.nodes[edge.to as usize]];
                footing::feet_at(campus, ends, edge.way(), along_segment(feet.xz(), ends.map(Vec3::xz)))
            })
        });
        let anywhere = || graph.nearest(feet.xz(), 1, reach, |node| self.is_mainland(node)).pop();
        spots
            .min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))
            .or_else(|| anywhere().map(|node| graph.nodes[node]))
    }

    /// Whether someone standing here can walk to a good part of the map, by public ground.
    pub fn is_in_the_open(&self, feet: Vec3) -> bool {
        let terminal = self.terminal(vec![self.end_at(feet)], &Traveller::new(RouteOptions::ON_FOOT), true, 0.0);
        terminal.links.iter().any(|link| !link.private && self.is_mainland(link.node))
    }

    fn is_mainland(&self, node: usize) -> bool {
        let tables = &self.graph.distance_tables[0];
        tables.public.is_mainland(node) && tables.unfenced.as_ref().is_none_or(|unfenced| unfenced.is_mainland(node))
    }
}
