//! The walkable lines of a campus, and what is known beforehand about getting along them.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{
    RouteOptions,
    candidates::{CandidateEdge, CandidateGraph, OPEN},
    components::Components,
    footing::is_dry,
    grid::{JaggedArray, SegmentGrid},
    obstacles::{Obstacle, Obstacles},
    passage::Passage,
    paths::{self, Hop, LANDMARKS, LandmarkCosts},
    restrictions::Restrictions,
};
use crate::campus::{Rect, ground::is_water, slices};

/// With fewer nodes than this, searches are quick enough with the first half of the landmarks.
const MANY_NODES: usize = 100_000;

/// A walkable line to another node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    pub(crate) to: u32,
    way: u32,
    pub(crate) passage: Passage,
}

impl Edge {
    /// None over open ground.
    pub(crate) fn way(&self) -> Option<usize> {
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
    pub(crate) landmarks: Vec<LandmarkCosts>,
    /// The edges that can be passed, by the node that they leave.
    pub(crate) hops: JaggedArray<Hop>,
}

impl Graph {
    pub(crate) async fn new(obstacles: &Obstacles, restrictions: &Restrictions) -> Self {
        let campus = &obstacles.campus;
        let CandidateGraph { nodes, grounded, mut pairs, .. } = CandidateGraph::new(campus).await;
        pairs.par_sort_unstable();
        pairs.dedup_by(|later, first| later.nodes == first.nodes && later.way == OPEN);
        // A line from one wet node to another need not come near a shore.
        let wetness = |node: &Vec3| obstacles.is_offshore(node.xz()).then(|| is_water(campus, node.xz()));
        let offshore: Vec<Option<bool>> = slices::map(&nodes, 4000, wetness).await;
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
        let outcomes = slices::map(&pairs, 500, try_pair).await;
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
        graph.distance_tables = slices::join(graph.tables(0), graph.tables(1)).await.into();
        graph
    }

    /// Each edge once, from the lower of its nodes.
    fn lines(&self) -> impl Iterator<Item = ([u32; 2], &Passage)> {
        (0..self.nodes.len()).flat_map(|node| {
            let onward = self.edges.of(node).iter().filter(move |edge| edge.to as usize > node);
            onward.map(move |edge| ([node as u32, edge.to], &edge.passage))
        })
    }

    async fn tables(&self, mode: usize) -> DistanceTables {
        slices::pause().await;
        let options = RouteOptions::new(mode == 1);
        let mut lines: Vec<_> = self.lines().filter(|(_, passage)| passage.costs[mode].is_finite()).collect();
        let slope = |passage: &Passage| if options.step_free { passage.slope } else { 0.0 };
        lines.sort_by_key(|(_, passage)| slope(passage).to_bits());
        let components = |wanted: fn(&Passage) -> bool| {
            let lines = lines.iter().filter(|(_, passage)| wanted(passage));
            Components::new(self.nodes.len(), lines.map(|&(ends, passage)| (ends, slope(passage))))
        };
        slices::pause().await;
        let (all, public) = (components(|_| true), components(|passage| !passage.private));
        slices::pause().await;
        let apart = lines.iter().filter(|(ends, _)| !ends.iter().any(|&node| public.is_in_largest(node as usize)));
        let enclaves = Components::new(self.nodes.len(), apart.map(|&(ends, _)| (ends, 0.0)));
        let unfenced = lines.iter().any(|(_, passage)| passage.fenced).then(|| components(|passage| !passage.fenced));
        let hops = self.edges.filter_map(|edge| Hop::new(edge, mode));
        let landmarks = self.landmark_costs(&hops, [&all, &public], options).await;
        DistanceTables { all, public, enclaves, unfenced, landmarks, hops }
    }

    /// `components` are those by every edge, and by the public ones.
    async fn landmark_costs(
        &self,
        hops: &JaggedArray<Hop>,
        components: [&Components; 2],
        options: RouteOptions,
    ) -> Vec<LandmarkCosts> {
        const HALF: usize = LANDMARKS / 2;
        let bounds = Rect::of_points(self.nodes.iter().map(|node| node.xz()));
        let is_private = |from: usize, hop: &Hop| {
            hop.has_rules()
                && self.edges.of(from).iter().all(|edge| edge.to as usize != hop.to() || edge.passage.private)
        };
        let halves = if self.nodes.len() < MANY_NODES { 1 } else { 2 };
        let main = |components: &&Components| -> Vec<(usize, bool)> {
            let main = (0..self.nodes.len()).filter(|&node| components.is_in_largest(node));
            main.map(|node| (node, self.ways_at(node) > 0)).collect()
        };
        let mains = slices::map(&components[..halves], 1, main).await;
        let costs_from = |&number: &usize| {
            let (half, landmark) = (number / HALF, number % HALF);
            let outward = Vec2::from_angle((2 * landmark + half) as f32 / LANDMARKS as f32 * TAU) * FRAC_1_SQRT_2;
            let aim = bounds.clamp(bounds.centre() + outward * bounds.size());
            // A landmark on a way serves better than one at the end of a long trudge over open ground.
            let reach = |&&(node, is_on_way): &&(usize, bool)| (is_on_way, -self.nodes[node].xz().distance(aim) as i32);
            let cost = |from: usize, hop: &Hop| {
                if half == 1 && is_private(from, hop) { f32::INFINITY } else { hop.cost(options) }
            };
            paths::costs_from(hops, mains[half].iter().max_by_key(reach).map(|&(node, _)| node), cost)
        };
        let costs = slices::map(&Vec::from_iter(0..halves * HALF), 1, costs_from).await;
        let known =
            |landmark: usize, node: usize| costs.get(landmark).map(|costs| costs[node]).filter(|cost| cost.is_finite());
        (0..self.nodes.len()).map(|node| LandmarkCosts::new(|landmark| known(landmark, node).unwrap_or(0.0))).collect()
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
}
