//! The trees that a scene can name, with the size and the habits of each.

use serde::{Deserialize, Serialize};

use self::Species::*;

/// The form and colour of a tree's crown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TreeKind {
    #[default]
    Broadleaf,
    Conifer,
    Blossom,
    Palm,
}

impl TreeKind {
    pub const ALL: [Self; 4] = [Self::Broadleaf, Self::Conifer, Self::Blossom, Self::Palm];
}

/// A tree that stands for all that look like it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Species {
    Oak,
    Maple,
    Birch,
    Poplar,
    Willow,
    Cherry,
    Spruce,
    DouglasFir,
    Larch,
    Pine,
    StonePine,
    Cypress,
    Olive,
    Eucalyptus,
    Fig,
    RainTree,
    Acacia,
    Jacaranda,
    FlameTree,
    DatePalm,
    FanPalm,
    CoconutPalm,
}

impl Species {
    /// The one that a kind of tree is, where nothing says more.
    pub(crate) fn of_kind(kind: TreeKind) -> Self {
        match kind {
            TreeKind::Broadleaf => Oak,
            TreeKind::Conifer => Spruce,
            TreeKind::Blossom => Cherry,
            TreeKind::Palm => DatePalm,
        }
    }

    pub fn kind(self) -> TreeKind {
        match self {
            Spruce | DouglasFir | Larch | Pine | StonePine | Cypress => TreeKind::Conifer,
            Cherry | Jacaranda | FlameTree => TreeKind::Blossom,
            DatePalm | FanPalm | CoconutPalm => TreeKind::Palm,
            _ => TreeKind::Broadleaf,
        }
    }

    pub fn is_deciduous(self) -> bool {
        matches!(self, Oak | Maple | Birch | Poplar | Willow | Cherry | Larch)
    }

    /// The heights of a young and of an old one in metres, and the crown's radius as a share of the height.
    fn size(self) -> ([f32; 2], f32) {
        match self {
            Oak => ([8.0, 17.0], 0.35),
            Maple => ([7.5, 15.0], 0.35),
            Birch => ([11.0, 19.0], 0.21),
            Poplar => ([15.0, 25.0], 0.135),
            Willow => ([8.0, 13.0], 0.42),
            Cherry => ([5.0, 8.0], 0.5),
            Spruce | Larch => ([10.0, 22.0], 0.21),
            DouglasFir => ([18.0, 33.0], 0.17),
            Pine => ([12.0, 21.0], 0.23),
            StonePine => ([9.0, 15.0], 0.46),
            Cypress => ([8.0, 15.0], 0.1),
            Olive => ([4.0, 6.5], 0.55),
            Eucalyptus => ([14.0, 26.0], 0.25),
            Fig => ([6.5, 13.0], 0.48),
            RainTree => ([10.0, 18.0], 0.62),
            Acacia => ([5.0, 8.5], 0.66),
            Jacaranda => ([7.0, 11.0], 0.5),
            FlameTree => ([6.5, 10.5], 0.64),
            DatePalm => ([7.5, 14.0], 0.35),
            FanPalm => ([11.0, 21.0], 0.15),
            CoconutPalm => ([10.0, 18.0], 0.3),
        }
    }

    /// `maturity` runs from 0 for a young tree to 1 for an old one.
    pub(crate) fn height(self, maturity: f32) -> f32 {
        let ([young, old], _) = self.size();
        young + (old - young) * maturity
    }

    /// The usual radius of the crown. A palm's fronds do not grow with its trunk.
    pub(crate) fn crown_radius(self, height: f32) -> f32 {
        let height = if self.kind() == TreeKind::Palm { height.min(self.height(0.4)) } else { height };
        height * self.size().1
    }

    pub(crate) fn trunk_radius(self, height: f32) -> f32 {
        let radius = match self {
            DatePalm => 0.33_f32.min(height / 12.0),
            FanPalm | CoconutPalm => 0.2,
            Birch | Pine | Poplar | DouglasFir => height / 70.0,
            Olive => height / 22.0,
            _ => height / 40.0,
        };
        radius.max(0.12)
    }
}
