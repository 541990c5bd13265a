//! Why a place cannot be reached, and which paths are cut.

use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::{NoRoute, Obstacle, RouteNetwork, approach, ends::Endpoint};

/// Something that stands in a visitor's way.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Of the building, way or tour stop.
    pub id: String,
    pub reason: String,
    pub at: Vec2,
}

impl RouteNetwork {
    /// Names what shuts in whichever end has less room.
    pub(super) fn diagnose(&self, starts: &[Endpoint], goals: &[Endpoint]) -> NoRoute {
        let tables = &self.graph.distance_tables[0];
        let [here, there] = [starts, goals]
            .map(|ends| self.links_of(ends, 0).iter().map(|link| tables.island[link.node]).collect::<FxHashSet<u32>>());
        let room = |islands: &FxHashSet<u32>| islands.iter().map(|&island| tables.island_sizes[island as usize]).max();
        if !here.is_disjoint(&there) {
            NoRoute::NotStepFree
        } else if room(&here) < room(&there) {
            NoRoute::ShutIn(self.enclosure(starts, &here, &there))
        } else {
            NoRoute::CutOff(self.enclosure(goals, &there, &here))
        }
    }

    /// What lies across the shortest gaps between the ground `inside`, around `ends`, and the ground `outside`.
    fn enclosure(&self, ends: &[Endpoint], inside: &FxHashSet<u32>, outside: &FxHashSet<u32>) -> String {
        const NAMED: usize = 3;
        const REACH: f32 = 600.0;
        let (graph, island) = (&self.graph, &self.graph.distance_tables[0].island);
        let mut across: Vec<Obstacle> = Vec::new();
        for end in ends.iter().take(NAMED) {
            let nearest = |point: Vec2, count, reach, islands: &FxHashSet<u32>| {
                let wanted = |node: usize| graph.grounded[node] && islands.contains(&island[node]);
                graph.nearest(point, count, reach, wanted).into_iter().map(|node| graph.nodes[node])
            };
            for beyond in nearest(end.feet.xz(), 6, REACH, outside) {
                let near_side = nearest(beyond.xz(), 1, beyond.distance(end.feet), inside).next().unwrap_or(end.feet);
                across.extend(self.leave(&Endpoint::on_ground(near_side), beyond, None).err());
            }
        }
        // A lone tree shuts nobody in.
        across.sort_by_key(|&obstacle| obstacle == Obstacle::Post);
        let mut causes: Vec<String> = Vec::new();
        for (i, obstacle) in across.into_iter().enumerate() {
            let cause = obstacle.describe(self.campus());
            if causes.len() < NAMED && !causes.contains(&cause) && (i == 0 || obstacle != Obstacle::Post) {
                causes.push(cause);
            }
        }
        if causes.is_empty() { "ground that cannot be crossed".to_owned() } else { causes.join(" and ") }
    }

    /// The mapped ways that something stands on, each once for each obstacle. Routes go round them.
    pub fn blocked_paths(&self) -> Vec<Problem> {
        let (campus, graph) = (self.campus(), &self.graph);
        let mut seen = FxHashSet::default();
        let mut problems = Vec::new();
        for cut in graph.cuts.iter().filter(|cut| cut.obstacle != Obstacle::Edge) {
            let (way, line) = (&campus.ways[cut.way], cut.nodes.map(|node| graph.nodes[node].xz()));
            let slabs = self.obstacles.near(line, 0.0).filter(|slab| {
                slab.obstacle == cut.obstacle && cut.nodes.iter().any(|&node| slab.meets(graph.nodes[node].y))
            });
            let crossings = slabs.map(|slab| approach(line, slab.ends)).filter(|&(gap, _)| gap < 0.1);
            // A path that stops at a wall leads to a door there.
            let tips = [way.points[0].xz(), way.points[way.points.len() - 1].xz()];
            let mut spots = crossings.map(|(_, share)| line[0].lerp(line[1], share));
            let Some(at) = spots.find(|spot| tips.iter().all(|tip| tip.distance(*spot) > 1.0)) else { continue };
            let reason = format!("the path is blocked by {}", cut.obstacle.describe(campus));
            if way.open_to_walkers && seen.insert((&way.id, reason.clone())) {
                problems.push(Problem { id: way.id.clone(), reason, at });
            }
        }
        problems
    }
}
