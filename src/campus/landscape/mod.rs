//! What grows in a place, and how it changes through the year.

mod biome;
mod season;

mod traits;

pub use biome::Biome;
use jiff::civil::Date;
pub use season::{LeafState, Season};
use serde::{Deserialize, Serialize};
pub(crate) use traits::Setting;

use super::seed;
use crate::formats::{
    climate::Climate,
    geodesy::LatLon,
    landscape::{OpenGround, SeasonName, Species},
    scene::Look,
    style::Weather,
};

/// A campus's biome, with what its scene has chosen in place of that biome's ways.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landscape {
    pub biome: Biome,
    pub open_ground: OpenGround,
    /// As in [`Look`].
    pub(crate) haze: f32,
    is_southern: bool,
    own_season: Option<SeasonName>,
    own_trees: Vec<Species>,
}

impl Landscape {
    pub fn new(climate: Climate, at: LatLon, look: &Look) -> Self {
        let biome = Biome::of(climate, at);
        Self {
            biome,
            open_ground: look.ground.unwrap_or(biome.traits().open_ground),
            haze: look.haze.unwrap_or(biome.traits().haze),
            is_southern: at.lat < 0.0,
            own_season: look.season,
            own_trees: look.trees.clone(),
        }
    }

    pub fn season(&self, date: Date, weather: Weather) -> Season {
        let day = (date.day_of_year() + if self.is_southern { 182 } else { 0 }) % 365;
        Season::new(self.biome, self.own_season.map_or(day, |name| self.biome.traits().day_of(name)), weather)
    }

    /// The day of the year on which a season is at its height. None where the date does not bring such a season.
    pub fn day_of(&self, name: SeasonName) -> Option<i16> {
        let traits = self.biome.traits();
        let day = (traits.day_of(name) + if self.is_southern { 183 } else { 0 }) % 365;
        (traits.in_leaf.is_some() && self.own_season.is_none()).then_some(day)
    }

    pub fn named_season(&self, name: SeasonName) -> Season {
        Season::new(self.biome, self.biome.traits().day_of(name), Weather::default())
    }

    /// A tree for a setting, of those that are `wanted`. None if no such tree is at home here.
    pub(crate) fn choose(&self, setting: Setting, seed: u32, wanted: impl Fn(Species) -> bool) -> Option<Species> {
        let traits = self.biome.traits();
        [&self.own_trees[..], traits.trees(setting), traits.trees(Setting::Garden)].into_iter().find_map(|list| {
            let choices = || list.iter().copied().filter(|&species| wanted(species));
            choices().nth(seed::mix(seed, 40) as usize % choices().count().max(1))
        })
    }

    /// Any tree for a setting.
    pub(crate) fn any(&self, setting: Setting, seed: u32) -> Species {
        self.choose(setting, seed, |_| true).unwrap_or(Species::Oak)
    }
}

impl Default for Landscape {
    fn default() -> Self {
        Self::new(Climate::default(), LatLon { lat: 52.0, lon: 0.0 }, &Look::default())
    }
}
