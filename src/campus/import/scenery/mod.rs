//! Trees and street furniture, mapped and invented.

mod floodlights;
mod planting;
pub mod props;
pub mod species;
pub mod trees;
pub mod vehicles;
mod woods;

use crate::campus::{Way, WayKind, ground::strips::segments};

fn length(way: &Way) -> f32 {
    segments(&way.points).map(|[a, b]| a.distance(b)).sum()
}

/// Whether a way is one to line with trees and lamps. Some maps draw all of a campus's streets as service roads.
fn is_thoroughfare(way: &Way) -> bool {
    let is_street = way.kind == WayKind::Service && (way.name.is_some() || length(way) > 120.0);
    (is_street || matches!(way.kind, WayKind::Road | WayKind::Path))
        && way.is_on_ground()
        && !(way.passage || way.crossing)
}
