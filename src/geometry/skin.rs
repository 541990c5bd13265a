//! The textures that a face can wear.

use crate::formats::style::{Colour, FacadeStyle, RoofMaterial};

/// One of the generated textures that a face can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Skin {
    Plain,
    /// Shines at night: lamp heads and clock faces.
    Glow,
    /// Waves in the wind, more where u is greater.
    Cloth,
    /// Flowing water, moving along v.
    Spray,
    Water,
    Paving,
    Asphalt,
    Planks,
    Hedge,
    Bark,
    /// u and v run from 0 to 1 over a pair of doors.
    Door,
    Roof(RoofMaterial),
    /// A wall with no window.
    Wall(FacadeStyle),
    /// u counts bays and v storeys.
    UpperStorey(FacadeStyle),
    GroundStorey(FacadeStyle),
}

impl Skin {
    pub const fn paint(self, colour: Colour) -> Paint {
        Paint { skin: self, colour }
    }
}

/// A texture and the colour that tints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    pub skin: Skin,
    pub(crate) colour: Colour,
}
