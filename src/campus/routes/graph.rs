//! The walkable lines of a campus, and the cheapest way through them.

use std::{array::from_fn, cmp::Reverse, collections::BinaryHeap, f32::consts::TAU};

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use rayon::prelude::*;

use super::{
    RouteOptions,
    candidates::{CandidateEdge, CandidateGraph, OPEN},
    components::Components,
    footing::is_dry,
    grid::{JaggedArray, SegmentGrid},
    obstacles::{Obstacle, Obstacles},
    passage::Passage,
    restrictions::Restrictions,
};
use crate::campus::{Rect, ground::is_water};

/// Nodes spread round the edge of the map, from which all costs are known.
const LANDMARKS: usize = 8;

/// A cost for each landmark, four at a time.
type LandmarkCosts = [Vec4; LANDMARKS / 4];

/// A walkable line to another node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    pub to: u32,
    way: u32,
    pub passage: Passage,
}

impl Edge {
    /// None over open ground.
    pub fn way(&self) -> Option<usize> {
        (self.way != OPEN).then_some(self.way as usize)
    }
}

/// A stretch of a way that cannot be walked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BlockedSection {
    pub(crate) way: usize,
    pub(crate) nodes: [usize; 2],
    pub(crate) obstacle: Obstacle,
}

/// The nodes and edges that routes are searched over.
pub(crate) struct Graph {
    pub(crate) nodes: Vec<Vec3>,
    pub(crate) grounded: Vec<bool>,
    pub(crate) edges: JaggedArray<Edge>,
    pub(crate) cuts: Vec<BlockedSection>,
    grid: SegmentGrid,
    /// On foot and step-free.
    pub(crate) distance_tables: [DistanceTables; 2],
}

/// What is known beforehand about getting from node to node.
#[derive(Default)]
pub(crate) struct DistanceTables {
    /// By every edge, and by those that are public.
    pub(crate) all: Components,
    pub(crate) public: Components,
    /// The parts of the map that are left without the largest one that is public.
    pub(crate) enclaves: Components,
    /// By the edges that no closure touches, if any does.
    pub(crate) unfenced: Option<Components>,
    /// The cost from each landmark, or 0 off the largest island. Their differences bound any cost from below.
    landmarks: Vec<LandmarkCosts>,
}

impl Graph {
    pub(crate) fn new(obstacles: &Obstacles, restrictions: &Restrictions) -> Self {
        let campus = &obstacles.campus;
        let CandidateGraph { nodes, grounded, mut pairs, .. } = CandidateGraph::new(campus);
        pairs.par_sort_unstable();
        pairs.dedup_by(|later, first| later.nodes == first.nodes && later.way == OPEN);
        // A line from one wet node to another need not come near a shore.
        let wetness = |node: &Vec3| obstacles.is_offshore(node.xz()).then(|| is_water(campus, node.xz()));
        let offshore: Vec<Option<bool>> = nodes.par_iter().map(wetness).collect();
        let try_pair = |pair: &CandidateEdge| {
            let ends = pair.nodes.map(|node| nodes[node as usize]);
            let way = (pair.way != OPEN).then_some(pair.way as usize);
            let line = ends.map(Vec3::xz);
            let wet = pair.nodes.map(|node| offshore[node as usize]);
            if way.is_none() && (wet.contains(&Some(true)) || wet[0].is_some() && !is_dry(campus, line, line[0], false))
            {
                return Err(Obstacle::Water);
            }
            let mut passage = Passage::new(obstacles, restrictions, ends, way, false)?;
            // A wheelchair leaves the made paths only at the ends of its route.
            if passage.unpaved {
                passage.costs[1] = f32::INFINITY;
            }
            Ok(passage)
        };
        let outcomes: Vec<_> = pairs.par_iter().map(try_pair).collect();
        let (mut entries, mut cuts) = (Vec::with_capacity(2 * pairs.len()), Vec::new());
        for (CandidateEdge { nodes: [a, b], way }, outcome) in pairs.into_iter().zip(outcomes) {
            match outcome {
                Ok(passage) => entries
                    .extend([(a, Edge { to: b, way, passage }), (b, Edge { to: a, way, passage: passage.reversed() })]),
                Err(_) if way == OPEN => {}
                Err(obstacle) => {
                    cuts.push(BlockedSection { way: way as usize, nodes: [a as usize, b as usize], obstacle })
                }
            }
        }
        let (edges, grid) = rayon::join(
            || JaggedArray::new(nodes.len(), &entries),
            || SegmentGrid::new(campus.extent, nodes.iter().map(|node| ([node.xz(); 2], 0.0))),
        );
        let mut graph = Self { nodes, grounded, edges, cuts, grid, distance_tables: Default::default() };
        graph.distance_tables = rayon::join(|| graph.tables(0), || graph.tables(1)).into();
        graph
    }

    /// Each edge once, from the lower of its nodes.
    fn lines(&self) -> impl Iterator<Item = ([u32; 2], &Passage)> {
        (0..self.nodes.len()).flat_map(|node| {
            let onward = self.edges.of(node).iter().filter(move |edge| edge.to as usize > node);
            onward.map(move |edge| ([node as u32, edge.to], &edge.passage))
        })
    }

    fn tables(&self, mode: usize) -> DistanceTables {
        let options = RouteOptions::new(mode == 1);
        let mut lines: Vec<_> = self.lines().filter(|(_, passage)| passage.costs[mode].is_finite()).collect();
        let slope = |passage: &Passage| if options.step_free { passage.slope } else { 0.0 };
        lines.sort_by_key(|(_, passage)| slope(passage).to_bits());
        let components = |wanted: fn(&Passage) -> bool| {
            let lines = lines.iter().filter(|(_, passage)| wanted(passage));
            Components::new(self.nodes.len(), lines.map(|&(ends, passage)| (ends, slope(passage))))
        };
        let (all, public) = (components(|_| true), components(|passage| !passage.private));
        let apart = lines.iter().filter(|(ends, _)| !ends.iter().any(|&node| public.is_in_largest(node as usize)));
        let enclaves = Components::new(self.nodes.len(), apart.map(|&(ends, _)| (ends, 0.0)));
        let unfenced = lines.iter().any(|(_, passage)| passage.fenced).then(|| components(|passage| !passage.fenced));
        let is_main: Vec<bool> = (0..self.nodes.len()).map(|node| all.is_in_largest(node)).collect();
        let bounds = Rect::of_points(self.nodes.iter().map(|node| node.xz()));
        let from_edge = |landmark: usize| {
            let outward = Vec2::from_angle(landmark as f32 / LANDMARKS as f32 * TAU) * 2.0;
            let aim = bounds.clamp(bounds.centre() + outward * bounds.size());
            // A landmark on a way serves better than one at the end of a long trudge over open ground.
            let reach = |&node: &usize| (self.ways_at(node) > 0, -self.nodes[node].xz().distance(aim) as i32);
            let farthest = (0..self.nodes.len()).filter(|&node| is_main[node]).max_by_key(reach);
            self.spread(farthest.map(|node| (node, 0.0)), |_, edge| edge.passage.cost(options), |_| 0.0, |_, _| true)
                .costs
        };
        let costs: Vec<Vec<f32>> = (0..LANDMARKS).into_par_iter().map(from_edge).collect();
        let bearings = |node: usize| -> LandmarkCosts {
            let known = |landmark: usize| if is_main[node] { costs[landmark][node] } else { 0.0 };
            from_fn(|four| Vec4::from_array(from_fn(|i| known(4 * four + i))))
        };
        let landmarks = (0..self.nodes.len()).map(bearings).collect();
        DistanceTables { all, public, enclaves, unfenced, landmarks }
    }

    /// How many stretches of way meet at a node.
    pub(crate) fn ways_at(&self, node: usize) -> usize {
        self.edges.of(node).iter().filter(|edge| edge.way != OPEN).count()
    }

    /// Up to `count` of the nodes that `wanted` accepts, nearest first, no farther than `reach`.
    pub(crate) fn nearest(&self, point: Vec2, count: usize, reach: f32, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut radius = reach.min(20.0);
        loop {
            let around = self.grid.near([point; 2], radius).map(|node| (self.nodes[node].xz().distance(point), node));
            let mut found: Vec<_> = around.filter(|&(gap, node)| gap <= radius && wanted(node)).collect();
            if found.len() >= count || radius >= reach {
                found.sort_unstable_by_key(|&(gap, node)| (gap.to_bits(), node));
                return found.into_iter().take(count).map(|(_, node)| node).collect();
            }
            radius = reach.min(radius * 2.0);
        }
    }

    /// The nodes from one of `starts` to one of `goals`, if that costs less than `limit`. Each comes with a cost to add.
    /// No edge's `cost`, from the node that it leaves, may be less than its passage's for `options`.
    pub(crate) fn cheapest(
        &self,
        options: RouteOptions,
        [starts, mut goals]: [Vec<(usize, f32)>; 2],
        limit: f32,
        cost: impl Fn(usize, &Edge) -> f32,
    ) -> Option<Vec<usize>> {
        // The step-free table counts the strain of slopes at the usual limit, which is too much for a higher one.
        let is_strained = options.step_free && options.max_slope <= RouteOptions::STEP_FREE.max_slope;
        let tables = &self.distance_tables[usize::from(is_strained)];
        goals.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        goals.dedup_by_key(|goal| goal.0);
        let around = Rect::of_points(goals.iter().map(|goal| self.nodes[goal.0].xz()));
        let [mut low, mut high]: [LandmarkCosts; 2] = [[Vec4::MAX; _], [Vec4::MIN; _]];
        for &(node, extra) in &goals {
            for (i, costs) in tables.landmarks[node].into_iter().enumerate() {
                (low[i], high[i]) = (low[i].min(costs + extra), high[i].max(costs - extra));
            }
        }
        let estimate = |node: usize| {
            let (at, [a, b]) = (self.nodes[node].xz(), tables.landmarks[node]);
            let bounds = (low[0] - a).max(a - high[0]).max(low[1] - b).max(b - high[1]);
            bounds.max_element().max(at.distance(around.clamp(at)))
        };
        let mut best = (limit, None);
        let spread = self.spread(starts, cost, estimate, |node, cost| {
            if let Ok(goal) = goals.binary_search_by_key(&node, |goal| goal.0)
                && cost + goals[goal].1 < best.0
            {
                best = (cost + goals[goal].1, Some(node));
            }
            cost + estimate(node) < best.0
        });
        let before = |&node: &usize| spread.before[node].checked_sub(1).map(|node| node as usize);
        let mut nodes: Vec<usize> = std::iter::successors(Some(best.1?), before).collect();
        nodes.reverse();
        Some(nodes)
    }

    /// A*, or with no `estimate` Dijkstra's search. It goes on while `reached` accepts each node and its cost.
    fn spread(
        &self,
        starts: impl IntoIterator<Item = (usize, f32)>,
        cost_of: impl Fn(usize, &Edge) -> f32,
        estimate: impl Fn(usize) -> f32,
        mut reached: impl FnMut(usize, f32) -> bool,
    ) -> ShortestPathTree {
        let count = self.nodes.len();
        let (mut costs, mut before, mut done) = (vec![f32::INFINITY; count], vec![0; count], vec![false; count]);
        // Costs are not negative, so their bits sort as they do.
        let entry = |node: usize, cost: f32| Reverse(u64::from((cost + estimate(node)).to_bits()) << 32 | node as u64);
        let mut frontier = BinaryHeap::new();
        for (node, cost) in starts {
            costs[node] = costs[node].min(cost);
            frontier.push(entry(node, cost));
        }
        while let Some(Reverse(next)) = frontier.pop() {
            let node = next as u32 as usize;
            if std::mem::replace(&mut done[node], true) {
                continue;
            }
            if !reached(node, costs[node]) {
                break;
            }
            for edge in self.edges.of(node).iter().filter(|edge| !done[edge.to as usize]) {
                let (next, cost) = (edge.to as usize, costs[node] + cost_of(node, edge));
                if cost < costs[next] {
                    (costs[next], before[next]) = (cost, node as u32 + 1);
                    frontier.push(entry(next, cost));
                }
            }
        }
        ShortestPathTree { costs, before }
    }
}

struct ShortestPathTree {
    costs: Vec<f32>,
    /// One more than the node that each was reached from; 0 for none.
    before: Vec<u32>,
}
