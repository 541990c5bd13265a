//! Which places can be walked between, without finding the routes.

use std::cmp::Reverse;

use super::RouteNetwork;
use crate::campus::search::Target;

/// A good part of the map, all of which can be reached from the rest of it. The larger sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region {
    size: Reverse<u32>,
    island: u32,
}

impl RouteNetwork {
    /// The largest region that a route from `target` leads into; none if it is shut in.
    pub fn region_of(&self, target: Target, step_free: bool) -> Option<Region> {
        let mode = usize::from(step_free);
        let (tables, ends) = (&self.graph.distance_tables[mode], self.ends_of(target, step_free).ok()?);
        let nodes = self.links_of(&ends, mode).into_iter().map(|link| link.node);
        let islands = nodes.filter(|&node| self.is_mainland(node, mode)).map(|node| tables.island[node]);
        islands.map(|island| Region { size: Reverse(tables.island_sizes[island as usize]), island }).min()
    }
}
