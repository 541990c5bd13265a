//! Which nodes may sink, and which must, because something passes over them.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3Swizzles;

use super::{APPROACH, Excavation};
use crate::campus::{
    Rect, Tier,
    ground::{HEADROOM, bridges::is_near, strips},
    plane::distance_to_segment,
};

/// Metres along its approaches that a tunnel is made longer, to come out clear of a way above its mouth.
const EXTENSION: f32 = 5.0;
/// Metres from the edge of a cutting to the middle of a way beside it: room to walk by.
const ELBOW_ROOM: f32 = 0.7;
/// Metres of ground that it is good to have between a way and the tunnel's mouth.
const VERGE: f32 = 1.2;
/// Metres from the middle of a railway to the edge of its ballast.
const TRACK_BED: f32 = 2.3;

/// What lies over a node, in order of how much it needs a roof there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Overhead {
    /// The ground beside a way.
    Verge,
    /// A way that could be crossed on the level instead.
    Path,
    /// A road, a railway or water.
    Impassable,
}

/// What bounds the depths of the nodes.
pub(crate) struct Constraints {
    /// Any other node stays on the ground.
    pub(crate) movable: BTreeSet<usize>,
    pub(crate) overhead: BTreeMap<usize, Overhead>,
}

impl Constraints {
    pub(crate) fn of(site: &Excavation) -> Self {
        let tunnels = site.tunnel_nodes();
        let approaches = approaches(site, &tunnels);
        let free = |node: &usize| may_sink(site, *node);
        let candidates: BTreeSet<usize> = tunnels.iter().chain(approaches.keys()).copied().filter(free).collect();
        let (mut movable, mut overhead) = (BTreeSet::new(), BTreeMap::new());
        for &node in &candidates {
            let Some(above) = what_is_over(site, node, &candidates) else { continue };
            let may_be_roofed = site.is_in_tunnel(node) || approaches[&node] < EXTENSION;
            if may_be_roofed || above <= Some(Overhead::Verge) {
                movable.insert(node);
                overhead.extend(above.filter(|_| may_be_roofed).map(|above| (node, above)));
            }
        }
        let mut constraints = Self { movable, overhead };
        constraints.keep_passages_level(site);
        constraints
    }

    /// Maps also call a way through a building a tunnel. It has no lower layer, and passes under no road.
    fn keep_passages_level(&mut self, site: &Excavation) {
        let network = &site.network;
        for nodes in site.systems() {
            let goes_under = |node: &usize| {
                self.overhead.get(node) == Some(&Overhead::Impassable)
                    || site.links(*node).any(|(_, edge)| network.way(edge).layer < 0)
            };
            let is_indoors = |&node: &usize| is_near(site.around.buildings, network.nodes[node].at, 0.1);
            if !nodes.iter().any(goes_under) && nodes.iter().any(is_indoors) {
                nodes.iter().for_each(|node| _ = self.movable.remove(node));
            }
        }
    }
}

/// The nodes of the open ways that lead from the tunnels' mouths as far as a junction, with their metres from there.
fn approaches(site: &Excavation, tunnels: &[usize]) -> BTreeMap<usize, f32> {
    let mut found = BTreeMap::new();
    for &mouth in tunnels.iter().filter(|&&node| site.meets_the_open(node) && may_sink(site, node)) {
        let onward = |from: usize, edge: usize| {
            let is_open = site.built[edge] && !site.is_tunnel(edge);
            (is_open && (from == mouth || may_sink(site, from))).then_some(site.network.edges[edge].length)
        };
        for (node, metres) in site.network.reach(mouth, onward).take_while(|&(_, metres)| metres < APPROACH) {
            found.entry(node).and_modify(|least: &mut f32| *least = least.min(metres)).or_insert(metres);
        }
    }
    found
}

fn may_sink(site: &Excavation, node: usize) -> bool {
    let (network, count) = (&site.network, site.links(node).count());
    let is_footway = |(_, edge): (usize, usize)| {
        let way = network.way(edge);
        site.is_tunnel(edge) || (way.is_on_ground() && !way.kind.is_road() && !way.crossing && !way.passage)
    };
    let is_clear = || !is_near(site.around.buildings, network.nodes[node].at, site.half_width(node) - 0.3);
    site.links(node).all(is_footway) && if site.is_in_tunnel(node) { count > 1 } else { count == 2 && is_clear() }
}

/// What a node would have to pass under. The outer `None` is for one on a way that it joins, which holds it level.
fn what_is_over(site: &Excavation, node: usize, candidates: &BTreeSet<usize>) -> Option<Option<Overhead>> {
    let (network, at) = (&site.network, site.network.nodes[node].at);
    let room = site.half_width(node) + ELBOW_ROOM;
    let to_track = site.around.tracks.iter().map(|&track| distance_to_segment(at, track)).fold(f32::MAX, f32::min);
    let mut above = match to_track {
        _ if network.nodes[node].wet => Some(Overhead::Impassable),
        ..TRACK_BED => Some(Overhead::Impassable),
        _ => (to_track < TRACK_BED + VERGE).then_some(Overhead::Verge),
    };
    for (index, i) in site.ways.parts_in(Rect::around(at, room + VERGE)) {
        let way = &site.ways[index];
        let spot = strips::nearest(way.segment(i), at);
        let reach = room.max(way.width / 2.0 + 0.3);
        let gap = spot.xz().distance(at) - reach;
        let is_own = |node: usize| site.links(node).any(|(_, edge)| network.edges[edge].way == index);
        let is_high = spot.y > site.around.terrain.height(at) + HEADROOM && way.is_deck();
        if way.tier == Tier::Tunnel || gap > VERGE || is_high || is_own(node) || site.forks.contains(&(node, index)) {
            continue;
        }
        let near = network.reach(node, |_, edge| site.built[edge].then_some(network.edges[edge].length));
        let near = near.take_while(|&(_, metres)| metres < 2.0 * reach + VERGE).map(|(node, _)| node);
        let joints: Vec<usize> = near.filter(|&node| is_own(node)).collect();
        if joints.is_empty() {
            let kind = if way.kind.is_road() { Overhead::Impassable } else { Overhead::Path };
            above = above.max(Some(if gap > 0.0 { Overhead::Verge } else { kind }));
        } else if gap < 0.0 && !joints.iter().any(|node| candidates.contains(node)) {
            return None;
        }
    }
    Some(above)
}
