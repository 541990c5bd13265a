//! What a plan does to the campus, compared with the campus as mapped.

mod access;
mod changes;
mod comparison;
mod conflicts;
mod losses;
mod quantities;
mod sunlight;
mod tables;
mod totals;
mod views;
mod walks;
mod words;

pub use self::access::{AccessChange, Reachability};
pub use self::changes::Change;
pub use self::conflicts::{Conflict, Obstruction, conflicts};
pub use self::losses::ParkingLoss;
pub use self::sunlight::{SunHours, SunStudy};
pub(crate) use self::tables::Table;
pub use self::totals::BuildingTotals;
pub use self::walks::WalkChange;
pub use self::words::describe;
pub(crate) use self::{comparison::side_by_side, views::views};
use super::{Campus, Figure, Tree, routes::RouteNetwork};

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
    pub areas: [BuildingTotals; 2],
    /// The tallest first. Those that are only scenery are among them.
    pub trees_lost: Vec<Tree>,
    pub parking_lost: Vec<ParkingLoss>,
}

impl Impact {
    /// `before` is the network of the campus as mapped.
    pub fn new(before: &RouteNetwork, after: &RouteNetwork) -> Self {
        let (campus, networks) = (after.campus(), [before, after]);
        let changes = changes::list(campus);
        let mapped: BuildingTotals =
            before.campus().buildings.iter().map(|building| BuildingTotals::of(building)).sum();
        let planned = changes.iter().fold(mapped, |total, change| total - change.areas[0] + change.areas[1]);
        let (walks, walks_compared) = walks::compare(networks, &changes);
        Self {
            campus: campus.clone(),
            conflicts: conflicts(campus, &changes::buildings_involved(campus)),
            access: if changes.is_empty() { Vec::new() } else { access::compare(networks, &changes) },
            walks,
            walks_compared,
            areas: [mapped, planned],
            trees_lost: losses::trees(campus),
            parking_lost: losses::parking(campus),
            changes,
        }
    }

    /// How much more the buildings hold.
    pub fn growth(&self) -> BuildingTotals {
        self.changes.iter().map(|change| change.areas[1] - change.areas[0]).sum()
    }

    /// How many more parking spaces there are, in buildings and in the open.
    pub fn parking_growth(&self) -> Figure {
        self.growth().parking_spaces - self.parking_lost.iter().map(|loss| loss.spaces).sum()
    }

    /// The trees lost, but for those that are only scenery.
    pub fn real_trees_lost(&self) -> Figure {
        self.trees_lost.iter().filter(|tree| !tree.invented).map(|tree| Figure::new(1.0, tree.source)).sum()
    }

    /// Cubic metres of earth that are cut, and filled.
    pub fn earth_moved(&self) -> [f64; 2] {
        let works = self.campus.earthworks.iter();
        works.fold([0.0; 2], |[cut, fill], work| [cut + f64::from(work.cut), fill + f64::from(work.fill)])
    }
}
