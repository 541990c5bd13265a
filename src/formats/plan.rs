//! A plan: edits to the campus, keyed by building id and kept apart from the map.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub buildings: BTreeMap<String, BuildingEdit>,
}

/// How a building differs from the map. The default is no change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildingEdit {
    /// Metres from the mapped position.
    pub east: f64,
    pub north: f64,
    /// Degrees clockwise about the building's centre, seen from above.
    pub turn: f64,
}
