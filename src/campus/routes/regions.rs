//! Which places can be walked between, without finding the routes.

use std::cmp::Reverse;

use super::{
    RouteNetwork, RouteOptions,
    ends::Connector,
    passage::Traveller,
    planner::{Choice, Stop},
};
use crate::campus::search::Target;

/// A good part of the map, all of which can be reached from the rest of it. The larger sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region {
    size: Reverse<u32>,
    island: u32,
}

impl RouteNetwork {
    /// The largest region that a route from `target` leads into, with every closure in force; none if it is shut in.
    pub fn region_of(&self, target: Target, step_free: bool) -> Option<Region> {
        let who = Traveller::new(RouteOptions::new(step_free));
        let tables = &self.graph.distance_tables[who.mode];
        let components = tables.unfenced.as_ref().unwrap_or(&tables.all);
        // A building is reached at a door, but a place in the open also at its edge.
        let is_outdoors = self.building_of(target).is_none();
        let choices = [Choice::Public, if is_outdoors { Choice::Nearby } else { Choice::PrivateDoors }];
        choices.into_iter().find_map(|choice| {
            let terminal = self.terminal_at(Stop::Target(target), choice, &who, true).ok()?;
            let is_open = |link: &&Connector| {
                components.is_mainland(link.node)
                    && (terminal.is_behind_private() || !link.private && tables.public.is_mainland(link.node))
            };
            let islands = terminal.links.iter().filter(is_open).map(|link| components.of(link.node));
            islands.map(|island| Region { size: Reverse(components.size(island)), island }).min()
        })
    }
}
