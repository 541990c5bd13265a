//! The kind of landscape that a climate makes of a place.

use serde::{Deserialize, Serialize};

use crate::formats::{climate::Climate, geodesy::LatLon};

/// A kind of landscape. A Köppen code alone would put Seattle with Los Angeles, and Beijing with Madrid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Biome {
    /// Hot and wet all year.
    Rainforest,
    /// Hot, with a dry season.
    Savanna,
    /// A desert with no winter to speak of.
    Desert,
    Mediterranean,
    /// Humid and mostly evergreen, as tropical highlands are too.
    Subtropical,
    /// Broadleaf woods and mild winters.
    Temperate,
    /// The tall conifers and mild winters of North America's north-west coast.
    CoastalForest,
    /// Warm summers and snowy winters.
    Continental,
    /// Warm summers, and winters that are cold and dry.
    Steppe,
    /// Pine, spruce and birch, and long winters.
    Boreal,
}

impl Biome {
    pub fn of(climate: Climate, at: LatLon) -> Self {
        let latitude = at.lat.abs();
        let is_inland = at.lat > 33.0 && !(-20.0..30.0).contains(&at.lon) && at.lon > -118.0 || at.lat > 43.0;
        let is_pacific_coast = at.lat > 41.0 && at.lon < -120.0;
        // The east coasts of the northern continents have the winters of their interiors.
        let is_east_coast = at.lat > 40.5 && !(-30.0..100.0).contains(&at.lon);
        match climate.code().as_bytes() {
            b"Af" | b"Am" => Self::Rainforest,
            b"BSh" if latitude > 28.0 => Self::Mediterranean,
            [b'A', _] | b"BSh" => Self::Savanna,
            b"BSk" | b"BWk" if is_inland => Self::Steppe,
            b"BSk" => Self::Mediterranean,
            [b'B', ..] => Self::Desert,
            [b'C', ..] if is_pacific_coast => Self::CoastalForest,
            [b'C', b's', _] => Self::Mediterranean,
            b"Cwa" if latitude < 27.0 => Self::Savanna,
            b"Cwa" if latitude > 34.0 => Self::Steppe,
            [b'C', ..] if latitude < 35.0 => Self::Subtropical,
            b"Cfa" if is_east_coast => Self::Continental,
            [b'C', _, b'a' | b'b'] if latitude < 58.0 => Self::Temperate,
            b"Dwa" | b"Dsa" => Self::Steppe,
            [b'D', _, b'a' | b'b'] if latitude < 55.0 => Self::Continental,
            _ => Self::Boreal,
        }
    }
}
