//! What a building is for.

use serde::{Deserialize, Serialize};

/// A building's use. It sets the storeys of a drawn building, and says whether it has beds or parking spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BuildingUse {
    Teaching,
    Research,
    Office,
    Library,
    Residence,
    Sport,
    Dining,
    Parking,
}

impl BuildingUse {
    pub const ALL: [Self; 8] = [
        Self::Teaching,
        Self::Research,
        Self::Office,
        Self::Library,
        Self::Residence,
        Self::Sport,
        Self::Dining,
        Self::Parking,
    ];

    /// The usual metres from floor to floor.
    pub(crate) fn storey(self) -> f32 {
        match self {
            Self::Residence | Self::Parking => 3.0,
            Self::Office => 3.6,
            Self::Teaching => 3.8,
            Self::Research | Self::Library | Self::Dining => 4.2,
            Self::Sport => 4.8,
        }
    }

    /// As a plan's file has it.
    pub(crate) fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
