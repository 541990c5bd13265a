//! The words in which a scene chooses its plants, its ground and its season.

use serde::{Deserialize, Serialize};

pub use super::species::Species;

/// What lies where the map shows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpenGround {
    Lawn,
    /// Rough grass that nobody waters, or in a desert bare earth.
    Wild,
}

/// A season to keep to, whatever the date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeasonName {
    Spring,
    Summer,
    Autumn,
    Winter,
}
