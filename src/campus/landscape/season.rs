//! The state of the plants and the ground on one day.

use super::{biome::Biome, traits::BiomeTraits};
use crate::{
    campus::{plane::smoothstep, seed},
    formats::{landscape::Species, style::Weather},
};

/// Days by which one tree may be ahead of or behind the calendar.
const SPREAD: f32 = 6.0;
/// Days over which new leaves darken, and over which old ones turn before they fall.
const FRESH_DAYS: f32 = 40.0;
const TURNING_DAYS: f32 = 42.0;
/// How deep the snow lies while it falls where it does not last.
const FRESH_SNOW: f32 = 0.75;

/// One day of a biome's year, in some weather.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Season {
    biome: Biome,
    /// As the biome's calendar counts them.
    day: f32,
    pub(crate) weather: Weather,
}

/// What a tree wears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeafState {
    Bare,
    Blossom,
    /// From 1 when the leaves are new to 0 in summer.
    Green(f32),
    /// From 0 when the leaves are still green to 1 when the last fall.
    Turning(f32),
}

impl Season {
    pub(super) fn new(biome: Biome, day: i16, weather: Weather) -> Self {
        Self { biome, day: day.into(), weather }
    }

    pub(crate) fn traits(&self) -> &'static BiomeTraits {
        self.biome.traits()
    }

    /// Whether every plant looks as it does in the other season.
    pub(crate) fn has_plants_of(&self, other: &Self) -> bool {
        (self.biome, self.day) == (other.biome, other.day)
    }

    /// 1 from the first day to the last, which may be in the next year, easing to 0 over `ease` days about each.
    fn within(&self, [first, last]: [i16; 2], ease: f32) -> f32 {
        let length = f32::from(if last < first { last + 365 - first } else { last - first });
        let from_middle = (self.day - f32::from(first) - length / 2.0 + 182.5).rem_euclid(365.0) - 182.5;
        if length >= 365.0 { 1.0 } else { smoothstep(ease, -ease, from_middle.abs() - length / 2.0) }
    }

    pub fn leaves(&self, species: Species, seed: u32) -> LeafState {
        let day = self.day + SPREAD * (2.0 * seed::unit(seed, 41) - 1.0);
        let calendar = self.traits().in_leaf.filter(|_| species.is_deciduous()).map(|days| days.map(f32::from));
        match (species, calendar) {
            (Species::Jacaranda, _) if (110.0..165.0).contains(&day) => LeafState::Blossom,
            (Species::FlameTree, _) if (105.0..200.0).contains(&day) => LeafState::Blossom,
            (_, None) => LeafState::Green(0.0),
            (Species::Cherry, Some([first, _])) if (-16.0..19.0).contains(&(day - first)) => LeafState::Blossom,
            (_, Some([first, last])) if !(first..last).contains(&day) => LeafState::Bare,
            (_, Some([_, last])) if day > last - TURNING_DAYS => LeafState::Turning(1.0 - (last - day) / TURNING_DAYS),
            (_, Some([first, _])) => LeafState::Green(smoothstep(FRESH_DAYS, 0.0, day - first)),
        }
    }

    /// Whether shrubs and beds are in flower.
    pub(crate) fn has_flowers(&self) -> bool {
        self.traits().in_leaf.is_none_or(|[first, last]| self.within([first, last - 35], 1.0) > 0.5)
    }

    /// How dry or dormant lawns and rough grass are, from 0 to 1.
    pub fn dryness(&self) -> [f32; 2] {
        let (days, depths) = self.traits().dry_season;
        depths.map(|depth| depth * self.within(days, 22.0))
    }

    /// How thickly fallen leaves lie under the trees, from 0 to 1.
    pub(crate) fn litter(&self) -> f32 {
        self.traits().in_leaf.map_or(0.0, |[_, last]| self.within([last - 22, last + 14], 10.0))
    }

    /// How deep the snow lies, from 0 to 1. Near 1, water is frozen too.
    pub fn snow(&self) -> f32 {
        let lasting = self.traits().snow.map_or(0.0, |days| self.within(days, 9.0));
        match self.weather {
            Weather::Snow => lasting.max(FRESH_SNOW),
            // Rain thaws it into patches.
            Weather::Rain => lasting.min(0.45),
            _ => lasting,
        }
    }

    /// How wet paving is, from 0 to 1.
    pub fn wetness(&self) -> f32 {
        if self.weather == Weather::Rain { 1.0 } else { 0.0 }
    }
}
