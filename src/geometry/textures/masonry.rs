//! Bricks, stones, boards and panels. The shader works them out for each pixel, so they are sharp from any distance.

use glam::Vec2;

use super::{SIZE, SKIN_METRES, canvas::bond};
use crate::formats::style::Walling;

/// How the units of a wall are laid.
#[derive(Clone, Copy)]
pub(crate) struct Coursing {
    /// Metres along and up one unit.
    pub(crate) unit: Vec2,
    /// The share of a unit by which each course is shifted.
    pub(crate) stagger: f32,
    /// Metres across an upright joint and a level one.
    pub(crate) joints: Vec2,
    /// How much lighter than the wall its joints are, and how much its units differ, as shares of its light.
    pub(crate) mortar: f32,
    pub(crate) variety: f32,
}

impl Coursing {
    pub(crate) fn of(walling: Walling) -> Self {
        let (unit, stagger, joints, mortar, variety) = match walling {
            // Its units are grains of sand.
            Walling::Render => ([0.005, 0.005], 0.37, [0.0, 0.0], 0.0, 0.05),
            Walling::Brick => ([0.25, 0.09], 0.5, [0.011, 0.011], 0.5, 0.2),
            Walling::Rubble => ([0.56, 0.27], 0.38, [0.014, 0.014], -0.32, 0.14),
            Walling::Ashlar => ([0.9, 0.42], 0.5, [0.01, 0.01], -0.28, 0.065),
            Walling::Panels => ([2.4, 1.2], 0.0, [0.025, 0.025], -0.42, 0.05),
            Walling::Boards => ([4.2, 0.18], 0.37, [0.0, 0.022], -0.36, 0.035),
            Walling::Ribs => ([0.19, 3.6], 0.0, [0.028, 0.0], -0.34, 0.07),
            Walling::Tiles => ([0.24, 0.12], 0.0, [0.008, 0.008], -0.3, 0.05),
        };
        Self { unit: unit.into(), stagger, joints: joints.into(), mortar, variety }
    }

    /// What multiplies the wall's light at a point of a skin, for exports, which cannot run the shader.
    pub(crate) fn light(&self, at: Vec2) -> f32 {
        let count = (SKIN_METRES / self.unit).round().max(Vec2::ONE).as_ivec2();
        let unit = bond(at, count.x, count.y, if self.stagger > 0.0 { 0.5 } else { 0.0 });
        let joint = unit.joint(self.joints.max_element() * SIZE as f32 / SKIN_METRES, SIZE);
        1.0 + unit.tone * self.variety + joint * self.mortar
    }
}
