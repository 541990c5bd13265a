//! Towers, domes and porches that staff add to a building.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::fold;
use crate::formats::{geodesy::LatLon, length, suggest};

/// What can be added to a building.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AdditionKind {
    #[default]
    Tower,
    Spire,
    Dome,
    Portico,
    Arcade,
}

impl AdditionKind {
    pub const ALL: [Self; 5] = [Self::Tower, Self::Spire, Self::Dome, Self::Portico, Self::Arcade];
}

spelled!(AdditionKind, "something that can be added", {
    Tower: "tower",
    Spire: "spire" "turret",
    Dome: "dome" "cupola",
    Portico: "portico" "porch",
    Arcade: "arcade" "cloister",
});

/// One of them in its place, written as `tower 47.655560,-122.308710 width 7 height 32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Addition {
    pub kind: AdditionKind,
    /// On the building or beside it, where the map has it.
    pub at: LatLon,
    /// Metres across, and from the ground floor to its top. What is not given suits the building.
    pub width: Option<f32>,
    pub height: Option<f32>,
}

impl Addition {
    pub(crate) const METRES: RangeInclusive<f32> = 2.0..=200.0;
    /// For one building.
    pub(crate) const MOST: usize = 40;

    /// Those in a cell of the table, which has a semicolon or a new line between each and the next.
    pub(crate) fn read_all(text: &str) -> Result<Vec<Self>, String> {
        let entries = text.split([';', '\n']).filter(|entry| !entry.trim().is_empty());
        let all: Vec<Self> = entries.take(Self::MOST + 1).map(str::parse).collect::<Result<_, _>>()?;
        if all.len() > Self::MOST {
            Err(format!("a building can have at most {} additions", Self::MOST))
        } else {
            Ok(all)
        }
    }

    pub(crate) fn write_all(all: &[Self]) -> Option<String> {
        (!all.is_empty()).then(|| Vec::from_iter(all.iter().map(Self::to_string)).join("; "))
    }
}

impl FromStr for Addition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mistake = || {
            let (text, least, most) = (text.trim(), Self::METRES.start(), Self::METRES.end());
            format!(
                "`{text}` is not an addition; write it as `tower 47.6555,-122.3085 width 7 height 30`, with sizes from {least} to {most} metres"
            )
        };
        let words: Vec<&str> = text.split([' ', ',']).filter(|word| !["", "m"].contains(word)).collect();
        let [kind, lat, lon, sizes @ ..] = &words[..] else { return Err(mistake()) };
        let at = format!("{lat},{lon}").parse().map_err(|_| mistake())?;
        let mut addition = Self { kind: kind.parse()?, at, width: None, height: None };
        for pair in sizes.chunks(2) {
            let metres = pair.get(1).and_then(|size| length::metres(size)).filter(|size| Self::METRES.contains(size));
            match (&*fold(pair[0]), metres) {
                ("width", Some(_)) => addition.width = metres,
                ("height", Some(_)) => addition.height = metres,
                _ => return Err(mistake()),
            }
        }
        Ok(addition)
    }
}

impl fmt::Display for Addition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.at)?;
        let mut sizes = [("width", self.width), ("height", self.height)].into_iter();
        sizes.try_for_each(|(name, size)| size.map_or(Ok(()), |metres| write!(f, " {name} {metres}")))
    }
}
