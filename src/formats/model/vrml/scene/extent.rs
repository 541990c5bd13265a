//! Refuses a world that USE makes too large or too deep, before any of it is made.

use anyhow::Result;

use crate::formats::model::{
    limits::MAX_NODES,
    vrml::{
        limits::MAX_DEPTH,
        sources::Sources,
        tree::{Node, NodeId},
    },
};

/// A node with all that is below it.
#[derive(Clone, Copy, Default)]
struct SubtreeSize {
    count: usize,
    height: usize,
}

struct SizeCheck<'a, 'f> {
    nodes: &'a [Node],
    sources: &'a Sources<'f>,
    /// A count of zero is not yet known.
    known: Vec<SubtreeSize>,
}

pub(crate) fn check(nodes: &[Node], roots: &[NodeId], sources: &Sources) -> Result<()> {
    SizeCheck { nodes, sources, known: vec![SubtreeSize::default(); nodes.len()] }
        .sum(&mut roots.iter().copied(), 0)
        .map(drop)
}

impl SizeCheck<'_, '_> {
    fn sum(&mut self, ids: &mut dyn Iterator<Item = NodeId>, depth: usize) -> Result<SubtreeSize> {
        let mut sum = SubtreeSize::default();
        for id in ids {
            let node = &self.nodes[id];
            if self.known[id].count == 0 && depth < MAX_DEPTH {
                let below = self.sum(&mut node.members().chain(node.id("proxy")), depth + 1)?;
                self.known[id] = SubtreeSize { count: below.count + 1, height: below.height + 1 };
            }
            let own = self.known[id];
            sum = SubtreeSize { count: sum.count + own.count, height: sum.height.max(own.height) };
            let fault = if depth + own.height.max(1) > MAX_DEPTH {
                format!("nodes are nested past the limit of {MAX_DEPTH} levels")
            } else if sum.count > MAX_NODES {
                format!("with every USE and instance counted, the world is past the limit of {MAX_NODES} nodes")
            } else {
                continue;
            };
            return Err(self.sources.error(node.at, &fault));
        }
        Ok(sum)
    }
}
