//! The table of building corrections.
//!
//! An exported table gives each value twice: once to edit, and once under `exported NAME`. A cell that still equals
//! its twin is no correction, so a guess stays a guess and a mapped value goes on following the map.

mod cell;
mod read;
mod write;

pub use read::{CorrectionTable, read};
pub use write::{BuildingRow, write};

use super::style::{Colour, FacadeStyle, RoofShape};

/// The columns that can be edited, beside `id`.
const COLUMNS: [&str; 7] = ["name", "height", "floors", "roof", "facade", "colour", "description"];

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
}

impl Correction {
    /// In the order of [`COLUMNS`].
    fn cells(&self) -> [Option<String>; 7] {
        [
            self.name.clone(),
            self.height.map(|height| height.to_string()),
            self.floors.map(|floors| floors.to_string()),
            self.roof.map(String::from),
            self.facade.map(String::from),
            self.colour.map(String::from),
            self.description.clone(),
        ]
    }
}
