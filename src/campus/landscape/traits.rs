//! What each biome is like, in one table. Days count from 1 January in the north, and from 2 July in the south.

use super::biome::Biome;
use crate::formats::landscape::{
    OpenGround, SeasonName,
    Species::{self, *},
};

/// Where a tree stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Avenue,
    Garden,
    Wood,
}

/// The plants, the ground, the air and the calendar of a biome. Colours are linear.
#[derive(Clone, Copy)]
pub(crate) struct BiomeTraits {
    /// The trees of each setting. One that is listed twice is twice as common.
    avenue: &'static [Species],
    garden: &'static [Species],
    wood: &'static [Species],
    pub(crate) open_ground: OpenGround,
    /// How much of the land past the map is wooded, from -1 for none to 1 for all.
    pub(crate) woodedness: f32,
    /// Watered grass in full growth, and unwatered ground at its driest.
    pub(crate) lawn: [f32; 3],
    pub(crate) parched: [f32; 3],
    /// The first and last days on which grass is dry or dormant, and how much so lawns and rough grass then are.
    pub(crate) dry_season: ([i16; 2], [f32; 2]),
    /// How much of the parched ground is earth rather than straw.
    pub(crate) bareness: f32,
    /// The days on which deciduous trees come into leaf and are bare again, if they ever are.
    pub(crate) in_leaf: Option<[i16; 2]>,
    /// The first and last days of lying snow.
    pub(crate) snow: Option<[i16; 2]>,
    pub(crate) haze: f32,
    /// How far dust turns the horizon from blue to buff.
    pub(crate) dust: f32,
}

const TEMPERATE: BiomeTraits = BiomeTraits {
    avenue: &[Oak, Oak, Oak, Oak, Maple, Maple, Cherry],
    garden: &[Oak, Oak, Oak, Maple, Maple, Birch, Spruce, Cherry],
    wood: &[Oak, Oak, Oak, Oak, Maple, Birch, Spruce],
    open_ground: OpenGround::Lawn,
    woodedness: 0.0,
    lawn: [0.165, 0.262, 0.066],
    parched: [0.27, 0.235, 0.11],
    dry_season: ([325, 75], [0.3, 0.75]),
    bareness: 0.0,
    in_leaf: Some([103, 322]),
    snow: None,
    haze: 1.0,
    dust: 0.0,
};

const RAINFOREST: BiomeTraits = BiomeTraits {
    avenue: &[RainTree, RainTree, CoconutPalm, CoconutPalm, FlameTree, Fig],
    garden: &[RainTree, Fig, Fig, CoconutPalm, CoconutPalm, CoconutPalm, FlameTree],
    wood: &[RainTree, Fig, Fig, Fig, CoconutPalm],
    woodedness: 0.35,
    lawn: [0.14, 0.275, 0.048],
    dry_season: ([0, 0], [0.0, 0.0]),
    in_leaf: None,
    haze: 2.0,
    ..TEMPERATE
};

const MEDITERRANEAN: BiomeTraits = BiomeTraits {
    avenue: &[DatePalm, FanPalm, StonePine, StonePine, Cypress, Olive, Olive, Fig],
    garden: &[Olive, Olive, Olive, StonePine, StonePine, Cypress, Cypress, DatePalm, FanPalm, Eucalyptus],
    wood: &[StonePine, StonePine, StonePine, Olive, Olive, Cypress, Eucalyptus],
    open_ground: OpenGround::Wild,
    woodedness: -0.2,
    lawn: [0.18, 0.255, 0.066],
    parched: [0.45, 0.365, 0.185],
    dry_season: ([135, 290], [0.15, 1.0]),
    bareness: 0.3,
    in_leaf: Some([80, 345]),
    snow: None,
    haze: 0.8,
    dust: 0.15,
};

const CONTINENTAL: BiomeTraits = BiomeTraits {
    avenue: &[Maple, Maple, Maple, Oak, Oak, Oak, Cherry],
    garden: &[Maple, Maple, Maple, Oak, Oak, Birch, Spruce, Pine, Cherry],
    wood: &[Maple, Maple, Oak, Oak, Birch, Spruce, Pine],
    dry_season: ([315, 95], [0.65, 0.95]),
    in_leaf: Some([120, 308]),
    snow: Some([345, 65]),
    ..TEMPERATE
};

impl Biome {
    pub(crate) fn traits(self) -> &'static BiomeTraits {
        match self {
            Self::Rainforest => &RAINFOREST,
            Self::Savanna => &BiomeTraits {
                avenue: &[RainTree, FlameTree, CoconutPalm, CoconutPalm, Fig],
                garden: &[Acacia, Acacia, RainTree, Fig, CoconutPalm, CoconutPalm, FlameTree, Eucalyptus],
                wood: &[Acacia, Acacia, Fig, RainTree, Eucalyptus, CoconutPalm],
                open_ground: OpenGround::Wild,
                woodedness: -0.1,
                parched: [0.42, 0.255, 0.125],
                dry_season: ([335, 135], [0.3, 1.0]),
                bareness: 0.55,
                haze: 1.5,
                dust: 0.3,
                ..RAINFOREST
            },
            Self::Desert => &BiomeTraits {
                avenue: &[DatePalm, DatePalm, FanPalm, FanPalm, Fig, Acacia],
                garden: &[DatePalm, DatePalm, DatePalm, FanPalm, FanPalm, Acacia, Acacia, Fig],
                wood: &[DatePalm, Acacia, Acacia, Eucalyptus],
                woodedness: -0.75,
                parched: [0.46, 0.355, 0.23],
                dry_season: ([0, 365], [0.08, 1.0]),
                bareness: 1.0,
                in_leaf: None,
                haze: 2.3,
                dust: 0.75,
                ..MEDITERRANEAN
            },
            Self::Mediterranean => &MEDITERRANEAN,
            Self::Subtropical => &BiomeTraits {
                avenue: &[Fig, Fig, Oak, Jacaranda, DatePalm, FanPalm],
                garden: &[Fig, Fig, Fig, Oak, Eucalyptus, Eucalyptus, Jacaranda, DatePalm, FanPalm, Pine],
                wood: &[Fig, Fig, Fig, Eucalyptus, Eucalyptus, Oak, Pine],
                woodedness: 0.1,
                dry_season: ([345, 55], [0.3, 0.65]),
                in_leaf: Some([70, 350]),
                haze: 1.5,
                ..TEMPERATE
            },
            Self::Temperate => &TEMPERATE,
            Self::CoastalForest => &BiomeTraits {
                avenue: &[Oak, Oak, Maple, Maple, Maple, Cherry],
                garden: &[DouglasFir, DouglasFir, DouglasFir, Spruce, Maple, Maple, Oak, Cherry],
                wood: &[DouglasFir, DouglasFir, DouglasFir, Spruce, Maple],
                woodedness: 0.25,
                lawn: [0.145, 0.255, 0.066],
                parched: [0.37, 0.31, 0.13],
                dry_season: ([190, 270], [0.3, 0.9]),
                in_leaf: Some([92, 322]),
                ..TEMPERATE
            },
            Self::Continental => &CONTINENTAL,
            Self::Steppe => &BiomeTraits {
                avenue: &[Poplar, Poplar, Poplar, Willow, Willow, Oak, Oak, Maple],
                garden: &[Poplar, Willow, Willow, Oak, Oak, Maple, Spruce, Cypress, Cypress, Cherry],
                wood: &[Poplar, Poplar, Oak, Oak, Pine, Pine, Willow],
                woodedness: -0.18,
                lawn: [0.185, 0.255, 0.075],
                parched: [0.37, 0.29, 0.16],
                dry_season: ([305, 100], [0.92, 1.0]),
                bareness: 0.3,
                in_leaf: Some([100, 322]),
                snow: None,
                haze: 2.3,
                dust: 0.5,
                ..CONTINENTAL
            },
            Self::Boreal => &BiomeTraits {
                avenue: &[Birch, Birch, Birch, Birch, Maple, Pine],
                garden: &[Birch, Birch, Birch, Pine, Pine, Spruce, Spruce],
                wood: &[Pine, Pine, Spruce, Spruce, Spruce, Birch, Birch],
                woodedness: 0.45,
                lawn: [0.155, 0.245, 0.075],
                dry_season: ([300, 115], [0.65, 0.95]),
                in_leaf: Some([130, 297]),
                snow: Some([330, 95]),
                haze: 0.75,
                ..CONTINENTAL
            },
        }
    }
}

impl BiomeTraits {
    pub(crate) fn trees(&self, setting: Setting) -> &'static [Species] {
        match setting {
            Setting::Avenue => self.avenue,
            Setting::Garden => self.garden,
            Setting::Wood => self.wood,
        }
    }

    /// The day on which a season is most itself.
    pub(crate) fn day_of(&self, name: SeasonName) -> i16 {
        let [first, last] = self.in_leaf.unwrap_or([103, 322]);
        match name {
            SeasonName::Spring => first + 10,
            SeasonName::Summer => 200,
            SeasonName::Autumn => last - 16,
            SeasonName::Winter => 25,
        }
    }
}
