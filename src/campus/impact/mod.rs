//! What a plan does to the campus, compared with the campus as mapped.

mod access;
mod areas;
mod changes;
mod conflicts;
mod sunlight;
mod tables;
mod walks;
mod words;

pub use self::access::{AccessChange, Reachability};
pub use self::areas::AreaTotals;
pub use self::changes::Change;
pub use self::conflicts::{Conflict, Obstruction, conflicts};
pub use self::sunlight::{SunHours, SunStudy};
pub(crate) use self::tables::Table;
pub use self::walks::WalkChange;
pub use self::words::describe;
use super::{Campus, routes::RouteNetwork};

/// All the consequences of a plan. In each pair, the campus as mapped comes first.
pub struct Impact {
    /// As planned.
    pub(crate) campus: Campus,
    pub changes: Vec<Change>,
    pub conflicts: Vec<Conflict>,
    /// Losses first.
    pub access: Vec<AccessChange>,
    /// The greatest change first.
    pub walks: Vec<WalkChange>,
    pub walks_compared: usize,
    /// Of all the buildings.
    pub areas: [AreaTotals; 2],
}

impl Impact {
    /// `before` is the network of the campus as mapped.
    pub fn new(before: &RouteNetwork, after: &RouteNetwork) -> Self {
        let (campus, networks) = (after.campus(), [before, after]);
        let changes = changes::list(campus);
        let mapped: AreaTotals = before.campus().buildings.iter().map(|building| AreaTotals::of(building)).sum();
        let planned = changes.iter().fold(mapped, |total, change| total - change.areas[0] + change.areas[1]);
        let (walks, walks_compared) = walks::compare(networks, &changes);
        Self {
            campus: campus.clone(),
            conflicts: conflicts(campus, &changes::buildings_involved(campus)),
            access: if changes.is_empty() { Vec::new() } else { access::compare(networks, &changes) },
            walks,
            walks_compared,
            areas: [mapped, planned],
            changes,
        }
    }
}
