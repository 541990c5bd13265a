//! The ways as a graph of short edges, on which their heights are worked out.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use geo::{Contains, MultiPolygon, indexed::IntervalTreeMultiPolygon};
use glam::{Vec2, Vec3, Vec3Swizzles};
use pathfinding::directed::dijkstra::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::{footing::is_paved, strips};
use crate::campus::{
    Area, Bounded, Layer, Rect, Surface, Tier, Way,
    plane::{along_segment, at_height, coord},
};

/// Metres between nodes where a way may leave the ground.
const DECK_SPACING: f32 = 1.5;
/// Metres from a bridge that its approaches may reach.
const APPROACH: f32 = 70.0;
/// Steps to a unit of cost, since searches need whole numbers.
const UNITS: f32 = 1e4;
/// The most ends that a height is blended from, so that a deck with thousands takes work in proportion to its size.
const MOST_BLENDED: usize = 64;

/// A point where edges of the ways meet.
pub struct Node {
    pub at: Vec2,
    /// A point of the map, not one added between two.
    pub mapped: bool,
    /// In open water.
    pub wet: bool,
}

/// A short, straight piece of a way.
pub struct Edge {
    pub(crate) ends: [usize; 2],
    pub(crate) way: usize,
    pub(crate) length: f32,
    /// The metres of it that may slope, if it is off the ground.
    pub(crate) run: f32,
    /// A mapped bridge, or a way through water.
    pub(crate) deck: bool,
}

/// A height between the ends of a bridge or a tunnel.
pub(crate) struct Blend {
    pub(crate) height: f32,
    /// Metres of run to the nearest end.
    pub(crate) nearest: f32,
}

/// The ways, cut into short edges that share nodes.
pub(crate) struct WayGraph<'a> {
    pub(crate) ways: &'a [Way],
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    /// The edges of each way, in order.
    pub(crate) chains: Vec<Range<usize>>,
    /// Pairs of node and edge, sorted, and where each node's pairs begin.
    links: Vec<(usize, usize)>,
    first_link: Vec<usize>,
}

impl<'a> WayGraph<'a> {
    /// `spacing` is the longest edge on the ground, or none where the ground is flat.
    pub(crate) fn new(ways: &'a [Way], areas: &Layer<Area>, spacing: Option<f32>) -> Self {
        let bridges =
            Layer::new(ways.iter().filter(|way| way.is_deck()).map(|way| way.rect().grown(APPROACH)).collect());
        let waters: Vec<&Area> = areas.iter().filter(|area| area.surface == Surface::Water).collect();
        let water_rects = Layer::new(waters.iter().map(|area| area.rect()).collect());
        let tree = |area: &&Area| IntervalTreeMultiPolygon::new(&MultiPolygon(vec![area.outline.clone()]));
        let waters: Vec<_> = waters.iter().map(tree).collect();

        let (mut nodes, mut edges, mut chains) = (Vec::new(), Vec::new(), Vec::new());
        let mut shared = FxHashMap::default();
        for (index, way) in ways.iter().enumerate() {
            let near_water: Vec<usize> = water_rects.indices_in(way.rect()).collect();
            let near_bridge = bridges.indices_in(way.rect()).next().is_some();
            let usual = spacing.unwrap_or(if near_water.is_empty() { f32::MAX } else { 3.0 * DECK_SPACING });
            let spacing = if near_bridge { DECK_SPACING } else { usual };
            let mut add = |at: Vec2, mapped| {
                let wet = near_water.iter().any(|&i| waters[i].contains(&coord(at))) && !is_paved(areas, at);
                nodes.push(Node { at, mapped, wet });
                nodes.len() - 1
            };
            let first = edges.len();
            for [a, b] in strips::segments(&way.points).map(strips::plan).filter(|[a, b]| a != b) {
                let [mut from, end] = [a, b]
                    .map(|at| *shared.entry((at + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| add(at, true)));
                let count = (a.distance(b) / spacing).ceil().max(1.0);
                for i in 1..=count as usize {
                    let to = if i == count as usize { end } else { add(a.lerp(b, i as f32 / count), false) };
                    let length = a.distance(b) / count;
                    edges.push(Edge { ends: [from, to], way: index, length, run: length, deck: way.is_deck() });
                    from = to;
                }
            }
            chains.push(first..edges.len());
        }

        let mut links: Vec<_> =
            edges.iter().enumerate().flat_map(|(i, edge)| edge.ends.map(|node| (node, i))).collect();
        links.sort_unstable();
        let starts = (0..links.len()).filter(|&i| i == 0 || links[i - 1].0 != links[i].0);
        let first_link = starts.chain([links.len()]).collect();
        let mut network = Self { ways, nodes, edges, chains, links, first_link };
        network.deck_over_water();
        network.leave_landings();
        network
    }

    /// A way that only clips the water, or crosses a ditch, stays on the ground.
    fn deck_over_water(&mut self) {
        let afloat = |&node: &usize| self.nodes[node].wet && self.around(node).any(|(next, _)| self.nodes[next].wet);
        let decks: Vec<bool> = self.edges.iter().map(|edge| edge.ends.iter().any(afloat)).collect();
        self.edges.iter_mut().zip(decks).for_each(|(edge, deck)| edge.deck |= deck);
    }

    /// Keeps a way level until it is clear of another that it leaves sideways, or of its own sharp bend.
    fn leave_landings(&mut self) {
        for junction in 0..self.nodes.len() {
            let links = if self.nodes[junction].mapped { self.around(junction).collect() } else { Vec::new() };
            for &(mut node, mut edge) in &links {
                let across = |&other: &usize| strips::alignment(self.segment(edge), self.segment(other)) < 0.85;
                let others = links.iter().map(|&(_, other)| other).filter(across);
                let mut landing = others.map(|other| self.way(other).width / 2.0).fold(0.0, f32::max);
                while landing > 0.0 {
                    let Edge { length, run, .. } = &mut self.edges[edge];
                    *run = (*run - landing).max(0.15 * *length);
                    landing -= *length;
                    match self.around(node).find(|&(_, next)| next != edge) {
                        Some(onward) if self.around(node).len() == 2 => (node, edge) = onward,
                        _ => break,
                    }
                }
            }
        }
    }

    /// Each neighbour of a node, and the index of the edge to it.
    pub(crate) fn around(&self, node: usize) -> impl ExactSizeIterator<Item = (usize, usize)> + '_ {
        self.links[self.first_link[node]..self.first_link[node + 1]].iter().map(|&(node, edge)| {
            let [a, b] = self.edges[edge].ends;
            (a + b - node, edge)
        })
    }

    pub(crate) fn way(&self, edge: usize) -> &Way {
        &self.ways[self.edges[edge].way]
    }

    pub(crate) fn segment(&self, edge: usize) -> [Vec2; 2] {
        self.edges[edge].ends.map(|node| self.nodes[node].at)
    }

    /// The first and last node of a way, unless it has no length.
    pub(crate) fn ends(&self, way: usize) -> Option<[usize; 2]> {
        let edges = &self.edges[self.chains[way].clone()];
        Some([edges.first()?.ends[0], edges.last()?.ends[1]])
    }

    /// Whether a way stops here, other than at the edge of the map.
    pub(crate) fn is_dead_end(&self, node: usize, extent: Rect) -> bool {
        self.around(node).len() == 1 && extent.grown(-0.1).contains(self.nodes[node].at)
    }

    /// Nodes and their costs from `start`, cheapest first. `cost` prices leaving a node by an edge, or forbids it.
    pub(crate) fn reach(
        &self,
        start: usize,
        cost: impl Fn(usize, usize) -> Option<f32>,
    ) -> impl Iterator<Item = (usize, f32)> {
        let onward = move |&node: &usize| -> Vec<(usize, u64)> {
            self.around(node).filter_map(|(next, edge)| Some((next, (cost(node, edge)? * UNITS) as u64))).collect()
        };
        dijkstra_reach(&start, onward).map(|reached| (reached.node, reached.total_cost as f32 / UNITS))
    }

    /// The left and right edge of each way at a node.
    pub(crate) fn flanks(&self, node: usize) -> impl Iterator<Item = Vec2> {
        let at = self.nodes[node].at;
        self.around(node).flat_map(move |(next, edge)| {
            let side = (self.nodes[next].at - at).normalize_or_zero().perp() * self.way(edge).width / 2.0;
            [at - side, at + side]
        })
    }

    /// Heights for the nodes between ends, along the edges that `spans` accepts. Weights that fall with distance give a
    /// straight line between two ends, and a smooth blend between the nearest of more.
    pub(crate) fn blend(
        &self,
        heights: &[f32],
        is_end: impl Fn(usize) -> bool,
        spans: impl Fn(usize) -> bool,
    ) -> FxHashMap<usize, Blend> {
        let ends = (0..heights.len()).filter(|&node| self.around(node).any(|(_, edge)| spans(edge)) && is_end(node));
        // One search spreads from all the ends, and each node passes on only the first that reach it.
        let mut waiting: BinaryHeap<_> = ends.map(|end| Reverse((0_u64, end, end))).collect();
        let mut reached: FxHashMap<usize, Vec<(usize, f32)>> = FxHashMap::default();
        let takes = |found: &Vec<(usize, f32)>, end| found.len() < MOST_BLENDED && found.iter().all(|own| own.0 != end);
        while let Some(Reverse((cost, node, end))) = waiting.pop() {
            if node != end {
                let found = reached.entry(node).or_default();
                if !takes(found, end) {
                    continue;
                }
                found.push((end, cost as f32 / UNITS));
            }
            for (next, edge) in self.around(node).filter(|&(next, edge)| spans(edge) && !is_end(next)) {
                if reached.get(&next).is_none_or(|found| takes(found, end)) {
                    waiting.push(Reverse((cost + (self.edges[edge].run * UNITS) as u64, next, end)));
                }
            }
        }
        let blend = |found: Vec<(usize, f32)>| {
            let weight = |distance: f32| 1.0 / distance.max(0.01);
            let sum: f32 = found.iter().map(|&(end, distance)| weight(distance) * heights[end]).sum();
            Blend { height: sum / found.iter().map(|own| weight(own.1)).sum::<f32>(), nearest: found[0].1 }
        };
        reached.into_iter().map(|(node, found)| (node, blend(found))).collect()
    }

    /// A way with the heights of its nodes, split where the `tier` of its edges changes. An edge with none is left out.
    pub(crate) fn pieces(&self, way: usize, heights: &[f32], tier: impl Fn(usize) -> Option<Tier>) -> Vec<Way> {
        let (chain, way) = (self.chains[way].clone(), &self.ways[way]);
        let (tiers, whole) = (chain.clone().map(tier).collect::<Vec<_>>(), &self.edges[chain]);
        let (mut pieces, mut rest) = (Vec::new(), whole);
        for tiers in tiers.chunk_by(|a, b| a == b) {
            let run;
            (run, rest) = rest.split_at(tiers.len());
            let Some(tier) = tiers[0] else { continue };
            let nodes = std::iter::once(run[0].ends[0]).chain(run.iter().map(|edge| edge.ends[1]));
            let points: Vec<_> =
                nodes.map(|node| (at_height(self.nodes[node].at, heights[node]), self.nodes[node].mapped)).collect();
            let step_count = way.step_count.map(|count| steps_among(count, run, whole, heights));
            pieces.push(Way { points: thinned(&points), tier, step_count, ..way.clone() });
        }
        pieces
    }
}

/// The share of a flight's `count` steps that falls to one `run` of its edges: by climb, or by length if it is level.
fn steps_among(count: u16, run: &[Edge], flight: &[Edge], heights: &[f32]) -> u16 {
    let weight = |edge: &Edge| (heights[edge.ends[0]] - heights[edge.ends[1]]).abs() + 1e-4 * edge.length;
    let [part, whole] = [run, flight].map(|edges| edges.iter().map(weight).sum::<f32>());
    (f32::from(count) * part / whole).round().max(1.0) as u16
}

/// Drops the added points that a straight line passes through anyway.
fn thinned(points: &[(Vec3, bool)]) -> Vec<Vec3> {
    const TOLERANCE: f32 = 0.02;
    const MOST_DROPPED: usize = 10;
    let (mut kept, mut last) = (vec![points[0].0], 0);
    for (i, &(point, mapped)) in points.iter().enumerate().skip(1) {
        let redundant = points.get(i + 1).is_some_and(|&(next, _)| {
            let from = points[last].0;
            let on_line = |between: Vec3| from.lerp(next, along_segment(between.xz(), strips::plan([from, next]))).y;
            points[last + 1..=i].iter().all(|&(between, _)| (between.y - on_line(between)).abs() < TOLERANCE)
        });
        if mapped || !redundant || i - last > MOST_DROPPED {
            kept.push(point);
            last = i;
        }
    }
    kept
}
