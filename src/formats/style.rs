//! The vocabulary of appearance that maps, scene files, tables and plans share.

use serde::{Deserialize, Serialize};

/// An sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self(self.0.map(|channel| (f32::from(channel) * factor) as u8))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FacadeStyle {
    #[default]
    Brick,
    /// Collegiate stone, with tall mullioned windows.
    Stone,
    Rendered,
    Concrete,
    CurtainWall,
    Residence,
    House,
    Shed,
    /// Ashlar with pilasters and arched windows.
    Classical,
    CarPark,
    /// No windows: columns, monuments, tanks.
    Blank,
}

impl FacadeStyle {
    pub const ALL: [Self; 11] = [
        Self::Brick,
        Self::Stone,
        Self::Rendered,
        Self::Concrete,
        Self::CurtainWall,
        Self::Residence,
        Self::House,
        Self::Shed,
        Self::Classical,
        Self::CarPark,
        Self::Blank,
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoofShape {
    #[default]
    Flat,
    Gabled,
    Hipped,
    HalfHipped,
    SideHipped,
    Pyramidal,
    Skillion,
    Saltbox,
    Gambrel,
    Mansard,
    Sawtooth,
    Round,
    Dome,
    HalfDome,
    Onion,
    Cone,
}

impl RoofShape {
    pub const ALL: [Self; 16] = [
        Self::Flat,
        Self::Gabled,
        Self::Hipped,
        Self::HalfHipped,
        Self::SideHipped,
        Self::Pyramidal,
        Self::Skillion,
        Self::Saltbox,
        Self::Gambrel,
        Self::Mansard,
        Self::Sawtooth,
        Self::Round,
        Self::Dome,
        Self::HalfDome,
        Self::Onion,
        Self::Cone,
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoofMaterial {
    #[default]
    Membrane,
    Tiles,
    Slate,
    Metal,
    Glass,
    Grass,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Weather {
    Clear,
    /// Sunshine between clouds.
    #[default]
    Cloudy,
    Overcast,
    Foggy,
}
