//! Why a place cannot be reached, and which paths are cut.

use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::{Cause, NoRoute, Obstacle, RouteNetwork, approach, ends::Endpoint, terminals::Terminal};
use crate::campus::BarrierKind;

/// Something that stands in a visitor's way.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Of the building, way or tour stop.
    pub id: String,
    pub reason: String,
    pub(crate) at: Vec2,
}

impl RouteNetwork {
    /// Names what shuts in whichever end has less room.
    pub(super) fn diagnose(&self, starts: &Terminal, goals: &Terminal) -> NoRoute {
        let all = &self.graph.distance_tables[0].all;
        let [here, there] =
            [starts, goals].map(|it| it.links.iter().map(|link| all.of(link.node)).collect::<FxHashSet<u32>>());
        let room = |islands: &FxHashSet<u32>| islands.iter().map(|&island| all.size(island)).max();
        if !here.is_disjoint(&there) {
            NoRoute::OneWay
        } else if room(&here) < room(&there) {
            NoRoute::ShutIn(self.enclosure(&starts.ends, &here, &there))
        } else {
            NoRoute::CutOff(self.enclosure(&goals.ends, &there, &here))
        }
    }

    /// What lies across the shortest gaps between the ground `inside`, around `ends`, and the ground `outside`.
    fn enclosure(&self, ends: &[Endpoint], inside: &FxHashSet<u32>, outside: &FxHashSet<u32>) -> Cause {
        const NAMED: usize = 3;
        const REACH: f32 = 600.0;
        let (graph, all) = (&self.graph, &self.graph.distance_tables[0].all);
        // A way in that is shut says more than the fence on each side of it.
        let ways_in = graph.cuts.iter().filter(|cut| {
            let is_shut = match cut.obstacle {
                Obstacle::Barrier(i) => self.campus().barriers[i].kind == BarrierKind::Gate,
                other => matches!(other, Obstacle::Rule(_)),
            };
            let [a, b] = cut.nodes.map(|node| all.of(node));
            is_shut && inside.contains(&a) != inside.contains(&b)
        });
        let mut across: Vec<Obstacle> = ways_in.take(1).map(|cut| cut.obstacle).collect();
        for end in ends.iter().take(NAMED) {
            let nearest = |point: Vec2, count, reach, islands: &FxHashSet<u32>| {
                let wanted = |node: usize| graph.grounded[node] && islands.contains(&all.of(node));
                graph.nearest(point, count, reach, wanted).into_iter().map(|node| graph.nodes[node])
            };
            for beyond in nearest(end.feet.xz(), 6, REACH, outside) {
                let near_side = nearest(beyond.xz(), 1, beyond.distance(end.feet), inside).next().unwrap_or(end.feet);
                across.extend(self.leave(&Endpoint::on_ground(near_side), beyond, None).err());
            }
        }
        // A lone tree shuts nobody in.
        across.sort_by_key(|&obstacle| obstacle == Obstacle::Post);
        let (campus, mut causes) = (self.campus(), Vec::<Obstacle>::new());
        for (i, obstacle) in across.into_iter().enumerate() {
            let is_new = causes.iter().all(|cause| cause.describe(campus) != obstacle.describe(campus));
            if causes.len() < NAMED && is_new && (i == 0 || obstacle != Obstacle::Post) {
                causes.push(obstacle);
            }
        }
        Cause::of(campus, &causes)
    }

    /// The mapped ways that something stands on, each once for each obstacle. Routes go round them.
    pub(crate) fn blocked_paths(&self) -> Vec<Problem> {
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
            if way.is_public() && seen.insert((&way.id, reason.clone())) {
                problems.push(Problem { id: way.id.clone(), reason, at });
            }
        }
        problems
    }
}
