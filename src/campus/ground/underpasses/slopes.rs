//! How far the depths of nodes that lie close together may differ.

use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use super::Excavation;
use crate::campus::{Layer, Rect, WayKind, ground::crossings::gradient};

/// Metres from the edge of a way within which a walker on another would brush it.
const BRUSH: f32 = 0.35;

/// A limit on the slope to a movable node.
struct Tie {
    to: usize,
    kind: WayKind,
    run: f32,
}

/// The ties from each node: along its ways, and to any way that the map draws so close that their floors overlap.
pub(crate) struct Slopes(FxHashMap<usize, Vec<Tie>>);

impl Slopes {
    pub(crate) fn new(site: &Excavation, movable: &BTreeSet<usize>) -> Self {
        let network = &site.network;
        let dug: BTreeSet<usize> = site.tunnel_nodes().into_iter().chain(movable.iter().copied()).collect();
        let dug = Vec::from_iter(dug);
        let reach = |node: usize| site.half_width(node) + BRUSH;
        let zones = Layer::new(dug.iter().map(|&node| Rect::around(network.nodes[node].at, reach(node))).collect());
        let is_on_steps = |node: usize| site.links(node).any(|(_, edge)| network.way(edge).kind == WayKind::Steps);
        let mut ties: FxHashMap<usize, Vec<Tie>> = FxHashMap::default();
        for &to in movable {
            for (from, edge) in site.links(to) {
                ties.entry(from).or_default().push(Tie {
                    to,
                    kind: network.way(edge).kind,
                    run: network.edges[edge].run,
                });
            }
            let at = network.nodes[to].at;
            for from in zones.indices_in(Rect::around(at, reach(to))).map(|i| dug[i]) {
                let run = network.nodes[from].at.distance(at);
                if from != to && run < reach(from).max(reach(to)) {
                    let kind = if is_on_steps(from) || is_on_steps(to) { WayKind::Steps } else { WayKind::Path };
                    ties.entry(from).or_default().push(Tie { to, kind, run });
                }
            }
        }
        Self(ties)
    }

    /// The nodes that a movable one is tied to.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = usize> {
        self.0.keys().copied()
    }

    /// For each node, the most that is left of any source's metres after the slopes between them.
    pub(crate) fn spread(&self, sources: &[(usize, f32)], steepness: f32) -> FxHashMap<usize, f32> {
        // Positive numbers sort as their bits do.
        let entry = |(node, metres): (usize, f32)| (metres > 0.0).then_some((metres.to_bits(), node));
        let mut waiting: BinaryHeap<(u32, usize)> = sources.iter().copied().filter_map(entry).collect();
        let mut left = FxHashMap::default();
        while let Some((bits, node)) = waiting.pop() {
            if left.contains_key(&node) {
                continue;
            }
            let metres = f32::from_bits(bits);
            left.insert(node, metres);
            let onward = self.0.get(&node).into_iter().flatten().filter(|tie| !left.contains_key(&tie.to));
            waiting.extend(onward.filter_map(|tie| entry((tie.to, metres - gradient(tie.kind, steepness) * tie.run))));
        }
        left
    }
}
