//! The table that corrects buildings, describes places and adds them.
//!
//! An exported table gives each value twice: once to edit, and once under `exported NAME`. A cell that still equals
//! its twin is no correction, so a guess stays a guess and a mapped value goes on following the map.

pub(crate) mod cell;
mod places;
mod read;
mod update;
mod write;

pub use places::PlaceRow;
#[cfg(not(target_family = "wasm"))]
pub(crate) use read::rows;
pub use read::{CorrectionTable, read};
pub use update::update;
pub use write::{BuildingRow, write};

use super::style::{Addition, Colour, FacadeStyle, RoofMaterial, RoofShape};

/// The columns that can be edited, beside `id`.
const COLUMNS: [&str; 11] = [
    "name",
    "height",
    "floors",
    "roof",
    "facade",
    "colour",
    "description",
    "roof material",
    "roof colour",
    "roof height",
    "additions",
];

/// A table with no rows.
pub(crate) const EMPTY: &str = "\u{feff}id,facade\n";

/// What an export adds for the reader's sake. A new place has its kind and its location in two of them.
const HINTS: [&str; 4] = ["height from", "kind", "area m2", "location"];

/// Begins the heading of a column's twin.
const TWIN: &str = "exported ";

/// One row. What is none stays as the map has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Correction {
    pub id: String,
    pub name: Option<String>,
    pub height: Option<f32>,
    pub floors: Option<u16>,
    pub roof: Option<RoofShape>,
    pub facade: Option<FacadeStyle>,
    pub colour: Option<Colour>,
    pub description: Option<String>,
    pub roof_material: Option<RoofMaterial>,
    pub roof_colour: Option<Colour>,
    /// Metres from the eaves to the top.
    pub roof_height: Option<f32>,
    pub additions: Vec<Addition>,
    pub place: PlaceRow,
}

impl Correction {
    /// Whether it says anything that is applied once the building is built, and not in place of its tags.
    pub(crate) fn remodels(&self) -> bool {
        self.roof_material.is_some()
            || self.roof_colour.is_some()
            || self.roof_height.is_some()
            || !self.additions.is_empty()
    }
    /// In the order of [`COLUMNS`].
    fn cells(&self) -> [Option<String>; COLUMNS.len()] {
        [
            self.name.clone(),
            self.height.map(|height| height.to_string()),
            self.floors.map(|floors| floors.to_string()),
            self.roof.map(String::from),
            self.facade.map(String::from),
            self.colour.map(String::from),
            self.description.clone(),
            self.roof_material.map(String::from),
            self.roof_colour.map(String::from),
            self.roof_height.map(|height| height.to_string()),
            Addition::write_all(&self.additions),
        ]
    }
}
