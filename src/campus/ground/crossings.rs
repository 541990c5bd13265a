//! Lifts bridges, and their approaches, clear of the ways that pass under them.

use glam::Vec2;

use super::{HEADROOM, network::WayGraph, strips};
use crate::campus::{Layer, Rect, WayKind};

/// Rise over run of a comfortable ramp and of comfortable steps, and the most for either.
const RAMP: f32 = 0.08;
const STAIR: f32 = 0.5;
const STEEPEST: f32 = 0.9;
/// What is tried until a bridge fits: how many times steeper than comfortable, and the share of the usual clearance.
const ATTEMPTS: [(f32, f32); 7] = [(1.0, 1.0), (1.0, 0.5), (1.5, 0.3), (2.0, 0.0), (3.5, 0.0), (6.0, 0.0), (12.0, 0.0)];

/// Rise over run of an approach that is `steepness` times as steep as is comfortable.
pub(crate) fn gradient(kind: WayKind, steepness: f32) -> f32 {
    (steepness * if kind == WayKind::Steps { STAIR } else { RAMP }).min(STEEPEST)
}

struct Crossing {
    /// Edges.
    over: usize,
    under: usize,
    at: Vec2,
}

/// Raises `heights`, lowest bridges first, and tells which nodes were raised.
pub(crate) fn clear(network: &WayGraph, extent: Rect, portals: &[[bool; 2]], heights: &mut [f32]) -> Vec<bool> {
    let mut lifted = vec![false; heights.len()];
    let mut crossings = find(network);
    if crossings.is_empty() {
        return lifted;
    }
    crossings.sort_by_key(|crossing| (network.way(crossing.over).layer, crossing.over, crossing.under));
    let indoors = |node| network.around(node).any(|(_, edge)| network.way(edge).passage && !network.edges[edge].deck);
    let pinned = (0..heights.len()).map(|node| network.is_dead_end(node, extent) || indoors(node)).collect();
    let mut solver = CrossingSolver { network, portals, pinned };
    crossings
        .iter()
        .filter(|crossing| !network.way(crossing.under).is_deck())
        .for_each(|crossing| solver.pin(crossing));
    for layer in crossings.chunk_by(|a, b| network.way(a.over).layer == network.way(b.over).layer) {
        layer.iter().for_each(|crossing| solver.pin(crossing));
        let mut lifts = vec![0.0_f32; heights.len()];
        for (node, lift) in layer.iter().flat_map(|crossing| solver.ramps(crossing, heights)) {
            lifts[node] = lifts[node].max(lift);
        }
        for (node, lift) in lifts.into_iter().enumerate().filter(|&(_, lift)| lift > 0.04) {
            heights[node] += lift;
            lifted[node] = true;
        }
    }
    lifted
}

fn find(network: &WayGraph) -> Vec<Crossing> {
    let spans: Vec<usize> = (0..network.edges.len()).filter(|&edge| network.way(edge).is_deck()).collect();
    let rects = Layer::new(spans.iter().map(|&edge| Rect::of_points(network.segment(edge))).collect());
    let mut crossings = Vec::new();
    for under in 0..network.edges.len() {
        let below = network.segment(under);
        for over in rects.indices_in(Rect::of_points(below)).map(|i| spans[i]) {
            let joined = network.edges[over].ends.iter().any(|end| network.edges[under].ends.contains(end));
            let above = network.segment(over);
            if network.way(over).layer > network.way(under).layer
                && !joined
                && let Some(stretch) = strips::in_strip(above, below, 0.01, 0.0)
            {
                crossings.push(Crossing { over, under, at: above[0].lerp(above[1], stretch.start) });
            }
        }
    }
    crossings
}

struct CrossingSolver<'a> {
    network: &'a WayGraph<'a>,
    /// Nodes that must stay where they are.
    pinned: Vec<bool>,
    portals: &'a [[bool; 2]],
}

impl CrossingSolver<'_> {
    fn pin(&mut self, crossing: &Crossing) {
        self.network.edges[crossing.under].ends.iter().for_each(|&node| self.pinned[node] = true);
    }

    /// How far to lift each node, on the gentlest ramps that come down before any pinned node; nothing if none do.
    fn ramps(&self, crossing: &Crossing, heights: &[f32]) -> Vec<(usize, f32)> {
        let network = self.network;
        let (above, below) = (network.way(crossing.over), network.way(crossing.under));
        let [over, under] = [crossing.over, crossing.under].map(|edge| network.edges[edge].ends);
        let gap = heights[over[0]].min(heights[over[1]]) - heights[under[0]].max(heights[under[1]]);
        let least = HEADROOM + 0.25;
        let usual = if below.kind.is_road() { 4.8 } else { 3.0 };
        let line = network.segment(crossing.under);
        let skew = above.width / 2.0 * strips::alignment(line, network.segment(crossing.over));
        // A bridge that stops at a building stays up, and enters an upper floor.
        let index = network.edges[crossing.over].way;
        let (chain, [from_building, to_building]) = (&network.chains[index], self.portals[index]);
        let first = if from_building { chain.start } else { crossing.over };
        let aloft = first..if to_building { chain.end } else { crossing.over + 1 };
        let is_portal = |node| {
            network.around(node).len() == 1
                && network.around(node).all(|(_, edge)| aloft.contains(&edge))
                && (from_building || to_building)
        };
        for (steepness, share) in ATTEMPTS {
            let half_width = skew + if share > 0.0 { below.width / 2.0 } else { 0.5 };
            let overhead = |at: &Vec2| {
                let offset = *at - crossing.at;
                (line[1] - line[0]).normalize().perp_dot(offset).abs() < half_width && offset.length() < 25.0
            };
            let fall = |_, edge: usize| {
                let way = network.way(edge);
                let level = aloft.contains(&edge) || (way.is_deck() && network.segment(edge).iter().any(overhead));
                Some(if level { 0.0 } else { gradient(way.kind, steepness) * network.edges[edge].run })
            };
            let lift = least + (usual - least) * share - gap;
            let lifts = network.reach(over[0], fall).map(|(node, fall)| (node, lift - fall));
            let lifts: Vec<_> = lifts.take_while(|&(_, lift)| lift > 0.0).collect();
            if !lifts.iter().any(|&(node, _)| self.pinned[node] && !is_portal(node)) {
                return lifts;
            }
        }
        Vec::new()
    }
}
