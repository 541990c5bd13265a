//! The table of building corrections.

use super::style::{Colour, FacadeStyle, RoofShape};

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
