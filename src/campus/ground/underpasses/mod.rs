//! Sinks foot tunnels below the ground, and the paths and steps that lead down to them.
//!
//! Maps give no depths, so a tunnel goes as deep as its approaches comfortably allow. They steepen only as far as they
//! must to bring it under what crosses it.

mod constraints;
mod depths;
mod forks;
mod slopes;

use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashSet;

use self::{
    constraints::Constraints,
    depths::{Profile, Unbuildable},
};
use super::network::WayGraph;
use crate::{
    campus::{Area, Bounded, Building, ImportReport, Layer, Rect, Surface, Terrain, Tier, Way, plane::edges},
    formats::map::SkippedElement,
};

/// Metres between the points at which a depth is worked out.
const SPACING: f32 = 1.5;
/// Metres from a tunnel that its approaches may reach.
const APPROACH: f32 = 45.0;

/// What lies on the ground that tunnels are dug in.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) areas: &'a Layer<Area>,
    pub(crate) buildings: &'a Layer<Building>,
    /// The segments of the railways on the ground.
    pub(crate) tracks: &'a [[Vec2; 2]],
}

/// The ways round the tunnels, and which of their edges are still to be built.
struct Excavation<'a> {
    around: Surroundings<'a>,
    ways: &'a Layer<Way>,
    network: WayGraph<'a>,
    built: Vec<bool>,
    /// Nodes, each with a way that it lies on because the two have only just parted.
    forks: FxHashSet<(usize, usize)>,
}

/// Adds `tunnels` to the finished `ways`, which are split where they leave the ground to meet one.
pub(crate) fn dig(tunnels: Vec<Way>, ways: &mut Vec<Way>, around: Surroundings, report: &mut ImportReport) {
    if tunnels.is_empty() {
        return;
    }
    let zones = Layer::new(tunnels.iter().map(|way| way.rect().grown(APPROACH)).collect());
    let is_near = |way: &mut Way| way.parts().any(|part| zones.indices_in(part).next().is_some());
    let near = Layer::new(ways.extract_if(.., is_near).chain(tunnels).collect());
    let is_crossed = |track: &[Vec2; 2]| zones.indices_in(Rect::of_points(*track)).next().is_some();
    let tracks: Vec<[Vec2; 2]> = around.tracks.iter().copied().filter(is_crossed).collect();
    let around = Surroundings { tracks: &tracks, ..around };
    let mut network = WayGraph::new(&near, around.areas, Some(SPACING));
    let forks = forks::level(&mut network);
    let mut site = Excavation { around, ways: &near, built: vec![true; network.edges.len()], network, forks };
    let mut skip = |way: &Way, reason: &str| {
        report.skipped.push(SkippedElement { id: way.id.clone(), reason: reason.to_owned() });
    };
    let profile = loop {
        site.leave_out_dead_ends();
        match Profile::solve(&site, Constraints::of(&site)) {
            Ok(profile) => break profile,
            Err(Unbuildable { ways, reason }) => {
                for way in ways {
                    site.built[site.network.chains[way].clone()].fill(false);
                    skip(&near[way], reason);
                }
            }
        }
    };
    for (index, way) in near.iter().enumerate() {
        let tier = |edge: usize| site.built[edge].then(|| profile.tier(&site, edge));
        if way.tier == Tier::Tunnel {
            let pieces = site.network.pieces(index, &profile.heights, tier);
            if pieces.is_empty() {
                skip(way, "the tunnel does not lead from one outdoor way to another");
            }
            // Where it is not under the ground, it still goes through any building.
            ways.extend(pieces.into_iter().map(|piece| Way { passage: piece.tier != Tier::Tunnel, layer: 0, ..piece }));
        } else if site.network.chains[index].clone().any(|edge| tier(edge) != Some(Tier::Ground)) {
            ways.extend(site.network.pieces(index, &profile.heights, tier));
        } else {
            ways.push(way.clone());
        }
    }
}

impl Excavation<'_> {
    /// Each neighbour of a node by an edge that is built, and that edge.
    fn links(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        self.network.around(node).filter(|&(_, edge)| self.built[edge])
    }

    fn is_tunnel(&self, edge: usize) -> bool {
        self.built[edge] && self.network.way(edge).tier == Tier::Tunnel
    }

    fn is_in_tunnel(&self, node: usize) -> bool {
        self.links(node).any(|(_, edge)| self.is_tunnel(edge))
    }

    /// Whether a way in the open meets a node.
    fn meets_the_open(&self, node: usize) -> bool {
        self.links(node).any(|(_, edge)| !self.is_tunnel(edge))
    }

    fn half_width(&self, node: usize) -> f32 {
        self.links(node).map(|(_, edge)| self.network.way(edge).width / 2.0).fold(0.0, f32::max)
    }

    fn tunnel_nodes(&self) -> Vec<usize> {
        (0..self.network.nodes.len()).filter(|&node| self.is_in_tunnel(node)).collect()
    }

    /// The nodes of each set of tunnels that are joined to each other.
    fn systems(&self) -> Vec<Vec<usize>> {
        let (mut systems, mut seen) = (Vec::new(), FxHashSet::default());
        for start in self.tunnel_nodes() {
            if !seen.contains(&start) {
                let joined = self.network.reach(start, |_, edge| self.is_tunnel(edge).then_some(0.0));
                let nodes: Vec<usize> = joined.map(|(node, _)| node).collect();
                seen.extend(nodes.iter().copied());
                systems.push(nodes);
            }
        }
        systems
    }

    /// A tunnel that stops leads indoors or off the map, unless it stops at the edge of a square. Nor can one start
    /// from high on a bridge.
    fn leave_out_dead_ends(&mut self) {
        let mut waiting = self.tunnel_nodes();
        while let Some(node) = waiting.pop() {
            let links: Vec<(usize, usize)> = self.links(node).collect();
            let at = self.network.nodes[node].at;
            let is_aloft = |&(_, edge): &(usize, usize)| {
                let (way, ground) = (self.network.way(edge), self.around.terrain.height(at));
                way.is_deck() && way.points.iter().any(|point| point.xz() == at && point.y > ground + 0.3)
            };
            if (links.len() == 1 && !self.opens_on_a_square(node)) || links.iter().any(is_aloft) {
                for (next, edge) in links {
                    if self.is_tunnel(edge) {
                        self.built[edge] = false;
                        waiting.push(next);
                    }
                }
            }
        }
    }

    fn opens_on_a_square(&self, node: usize) -> bool {
        let node = &self.network.nodes[node];
        let mut paved = self.around.areas.within(Rect::around(node.at, 0.1));
        node.mapped
            && paved.any(|area| {
                area.surface > Surface::Water && edges(&area.outline).any(|[corner, _]| corner.distance(node.at) < 0.05)
            })
    }
}
