//! The height of each node of an underpass.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    Excavation,
    constraints::{Constraints, Overhead},
    slopes::Slopes,
};
use crate::campus::{
    Tier, WayKind,
    ground::{DECK_STEP, STEEPEST, TUNNEL_HEIGHT, crossings::gradient},
};

/// Metres below the ground at which a floor has room for a roof, and at which it lies if it can.
const ROOFED: f32 = TUNNEL_HEIGHT + 0.4;
const USUAL_DEPTH: f32 = TUNNEL_HEIGHT + 0.9;
/// Metres that a floor goes deeper than it must, so that rounding does not cost it its roof.
const SPARE: f32 = 0.05;
/// How many times steeper than comfortable the approaches may become, tried in turn.
const STEEPNESSES: [f32; 7] = [1.0, 1.25, 1.6, 2.2, 3.0, 4.5, 7.0];
/// Metres that no node needs to sink.
const DEEPEST: f32 = 12.0;
/// Metres below the ground that are too few to be worth a cutting.
const SHALLOWEST: f32 = 0.04;

/// Tunnels that cannot be built, by their ways.
pub struct Unbuildable {
    pub ways: BTreeSet<usize>,
    pub reason: &'static str,
}

/// The heights of the nodes, once the tunnels are dug.
pub(crate) struct Profile {
    pub(crate) heights: Vec<f32>,
    constraints: Constraints,
}

impl Profile {
    pub(crate) fn solve(site: &Excavation, mut constraints: Constraints) -> Result<Self, Unbuildable> {
        let network = &site.network;
        let ground: Vec<f32> = network.nodes.iter().map(|node| site.around.terrain.height(node.at)).collect();
        loop {
            let mut heights = through_hills(site, &constraints.movable, &ground);
            let (drops, too_shallow) = drops(site, &constraints, &heights);
            if too_shallow.is_empty() {
                for &node in &constraints.movable {
                    let height = heights[node] - drops.get(&node).unwrap_or(&0.0);
                    heights[node] = if height < ground[node] - SHALLOWEST { height } else { ground[node] };
                }
                let profile = Self { heights, constraints };
                let trenches = profile.roofless(site);
                if trenches.is_empty() {
                    let ways = profile.too_steep(site);
                    let reason = "the ground between the tunnel's mouths is too steep for a floor that can be walked";
                    return if ways.is_empty() { Ok(profile) } else { Err(Unbuildable { ways, reason }) };
                }
                constraints = profile.constraints;
                trenches.iter().for_each(|node| _ = constraints.movable.remove(node));
                continue;
            }
            let stuck = too_shallow.iter().filter(|node| constraints.overhead[node] == Overhead::Impassable);
            let tunnels = stuck.flat_map(|&node| site.links(node)).filter(|&(_, edge)| site.is_tunnel(edge));
            let ways: BTreeSet<usize> = tunnels.map(|(_, edge)| network.edges[edge].way).collect();
            if !ways.is_empty() {
                let reason = "the tunnel's approaches are too short to take it under what crosses it";
                return Err(Unbuildable { ways, reason });
            }
            too_shallow.iter().for_each(|node| _ = constraints.movable.remove(node));
        }
    }

    /// The tunnels whose floors fall over a cliff. The ground is not graded for them, as it is for other ways.
    fn too_steep(&self, site: &Excavation) -> BTreeSet<usize> {
        let tunnels = site.network.edges.iter().enumerate().filter(|&(edge, _)| site.is_tunnel(edge));
        let steep = tunnels.filter(|(_, edge)| {
            let [a, b] = edge.ends.map(|node| self.heights[node]);
            (a - b).abs() > (STEEPEST * edge.length).max(DECK_STEP)
        });
        steep.map(|(_, edge)| edge.way).collect()
    }

    /// The movable nodes of tunnels that get no roof anywhere, which are better level than as shallow trenches.
    fn roofless(&self, site: &Excavation) -> Vec<usize> {
        let is_roofed = |&node: &usize| site.links(node).any(|(_, edge)| self.tier(site, edge) == Tier::Tunnel);
        let open = site.systems().into_iter().filter(|nodes| !nodes.iter().any(is_roofed));
        open.flatten().filter(|node| self.constraints.movable.contains(node)).collect()
    }

    pub(crate) fn tier(&self, site: &Excavation, edge: usize) -> Tier {
        let ends = site.network.edges[edge].ends;
        let is_sunk = |&node: &usize| self.heights[node] < site.around.terrain.height(site.network.nodes[node].at);
        let is_deep = |&node: &usize| self.heights[node] <= lowest_ground(site, node) - ROOFED;
        let needs_roof = site.is_tunnel(edge) || ends.iter().any(|node| self.constraints.overhead.contains_key(node));
        match ends.iter().any(is_sunk) {
            true if needs_roof && ends.iter().all(is_deep) => Tier::Tunnel,
            true => Tier::Cutting,
            false => Tier::Ground,
        }
    }
}

/// The heights of the ground, but for tunnels that run straight from mouth to mouth below it.
fn through_hills(site: &Excavation, movable: &BTreeSet<usize>, ground: &[f32]) -> Vec<f32> {
    let mut heights = ground.to_vec();
    if site.around.terrain.heights.len() > 1 {
        let is_mouth = |node: usize| !movable.contains(&node) || site.meets_the_open(node);
        for (node, blend) in site.network.blend(ground, is_mouth, |edge| site.is_tunnel(edge)) {
            heights[node] = heights[node].min(blend.height);
        }
    }
    heights
}

/// The lowest ground across the way at a node.
fn lowest_ground(site: &Excavation, node: usize) -> f32 {
    let points = site.network.flanks(node).chain([site.network.nodes[node].at]);
    points.map(|at| site.around.terrain.height(at)).fold(f32::MAX, f32::min)
}

/// How far to lower each node from `heights`, and the nodes that cannot get under what is over them.
fn drops(site: &Excavation, constraints: &Constraints, heights: &[f32]) -> (FxHashMap<usize, f32>, Vec<usize>) {
    let movable = &constraints.movable;
    let slopes = Slopes::new(site, movable);
    let fixed: Vec<_> = slopes.nodes().filter(|node| !movable.contains(node)).map(|node| (node, DEEPEST)).collect();
    let barred = STEEPNESSES.map(|steepness| slopes.spread(&fixed, steepness));
    let room = |attempt: usize, node: usize| DEEPEST - barred[attempt].get(&node).unwrap_or(&0.0);
    let mut wishes = STEEPNESSES.map(|_| Vec::new());
    let mut too_shallow = Vec::new();
    for &node in movable {
        let overhead = constraints.overhead.get(&node);

        let to_reach = |depth: f32| heights[node] - lowest_ground(site, node) + depth;
        let mut attempts = (0..STEEPNESSES.len()).filter(|_| overhead.is_some());
        let enough = attempts.find(|&attempt| room(attempt, node) > to_reach(ROOFED + SPARE));
        if enough.is_none() && overhead > Some(&Overhead::Verge) {
            too_shallow.push(node);
        } else if overhead.is_some() || site.is_in_tunnel(node) {
            wishes[0].push((node, to_reach(USUAL_DEPTH).min(room(0, node))));
            if let Some(attempt) = enough {
                wishes[attempt].push((node, to_reach(ROOFED + SPARE)));
            }
        }
    }
    let mut drops = FxHashMap::default();
    for (wishes, steepness) in wishes.iter().zip(STEEPNESSES) {
        for (node, drop) in slopes.spread(wishes, steepness) {
            drops.entry(node).and_modify(|most: &mut f32| *most = most.max(drop)).or_insert(drop);
        }
    }
    level_landings(site, heights, &mut drops, |node| room(STEEPNESSES.len() - 1, node));
    raise_landings(site, constraints, heights, &mut drops);
    (drops, too_shallow)
}

/// A hillside adds its own slope to a junction, where floors overlap. This lowers the higher side, as `room` allows.
fn level_landings(site: &Excavation, heights: &[f32], drops: &mut FxHashMap<usize, f32>, room: impl Fn(usize) -> f32) {
    let mut waiting = BTreeSet::from_iter(drops.keys().copied());
    while let Some(node) = waiting.pop_first() {
        let floor = heights[node] - drops[&node];
        for (next, edge) in site.links(node) {
            let needed = (heights[next] - floor - steepest_rise(site, edge)).min(room(next));
            if needed > drops.get(&next).unwrap_or(&0.0) + 0.01 {
                drops.insert(next, needed);
                waiting.insert(next);
            }
        }
    }
}

/// Where the higher side has no more room to sink, this lifts the lower side, as far as the roofs that it needs allow.
fn raise_landings(site: &Excavation, constraints: &Constraints, heights: &[f32], drops: &mut FxHashMap<usize, f32>) {
    let mut waiting = BTreeSet::from_iter(drops.keys().copied());
    while let Some(node) = waiting.pop_first() {
        let lowest_beside =
            |(next, edge): (usize, usize)| heights[next] - drops.get(&next).unwrap_or(&0.0) - steepest_rise(site, edge);
        let wanted = heights[node] - site.links(node).map(lowest_beside).fold(f32::MIN, f32::max);
        let needs_roof = constraints.overhead.get(&node) > Some(&Overhead::Verge);
        let least = if needs_roof { heights[node] - lowest_ground(site, node) + ROOFED + SPARE } else { 0.0 };
        let drop = wanted.max(least).max(0.0);
        if drop < drops[&node] - 0.01 {
            drops.insert(node, drop);
            waiting.extend(site.links(node).map(|(next, _)| next).filter(|next| drops.contains_key(next)));
        }
    }
}

/// Metres that a floor may climb along an edge.
fn steepest_rise(site: &Excavation, edge: usize) -> f32 {
    gradient(WayKind::Steps, f32::MAX) * site.network.edges[edge].run
}
