//! Ways that part at a sharp angle overlap for some metres, where they must stay at one height.

use glam::Vec2;
use rustc_hash::FxHashSet;

use crate::campus::ground::network::WayGraph;

/// The cosine of the widest angle that counts as sharp.
const SHARP: f32 = 0.5;
/// Metres from a fork that are kept level, at most.
const LONGEST: f32 = 12.0;
/// The share of its length that an edge may still slope there.
const SLOPING: f32 = 0.1;

/// Levels the edges that lie on another way which they have just left. Returns each of their nodes with that way.
pub(crate) fn level(network: &mut WayGraph) -> FxHashSet<(usize, usize)> {
    let mut shared = FxHashSet::default();
    for fork in 0..network.nodes.len() {
        let at = network.nodes[fork].at;
        let arms = network.around(fork).filter(|_| network.nodes[fork].mapped);
        let arms: Vec<(usize, usize, Vec2)> =
            arms.map(|(next, edge)| (next, edge, (network.nodes[next].at - at).normalize_or_zero())).collect();
        for &(next, first, direction) in &arms {
            for &(_, other, beside) in arms.iter().filter(|arm| arm.1 != first && arm.2.dot(direction) > SHARP) {
                let overlap = (network.way(first).width + network.way(other).width) / 2.0;
                let mut left = (overlap / direction.perp_dot(beside).abs()).min(LONGEST);
                let mut onward = Some((next, first));
                while let Some((node, edge)) = onward.filter(|_| left > 0.0) {
                    shared.insert((node, network.edges[other].way));
                    let own = &mut network.edges[edge];
                    own.run = own.run.min(SLOPING * own.length);
                    left -= own.length;
                    onward =
                        network.around(node).find(|link| link.1 != edge).filter(|_| network.around(node).len() == 2);
                }
            }
        }
    }
    shared
}
