//! Every texture, generated at each start.
//!
//! A skin's channels are not colours. Red is lightness, which multiplies the face's own colour; green is how much of
//! that colour gives way to trim; blue is glass; alpha is relief, lowest in a window's opening.

mod canvas;
pub mod colours;
mod facades;
mod finishes;
mod foliage;
mod land;
pub mod masonry;
mod windows;

pub(crate) use canvas::{mottle, ripple};
pub(crate) use facades::window_of;
pub(crate) use foliage::{Sprite, SpriteOutline, foliage};
use glam::Vec4;
use image::RgbaImage;
pub(crate) use land::{GRAIN_METRES, clouds, ground_grain};
use rayon::prelude::*;

use super::{Bay, Skin};
use crate::formats::style::RoofMaterial;

/// Texels along a skin's side.
pub(crate) const SIZE: usize = 256;
/// The lightness that leaves a colour as it is.
pub(crate) const NEUTRAL: f32 = 0.8;
/// The relief of a wall's face.
const FACE: f32 = 0.7;
/// Metres along the side of a skin whose uv is in metres.
pub(crate) const SKIN_METRES: f32 = 3.2;

/// The skins that come before the facades.
const FINISHES: [Skin; 17] = [
    Skin::Plain,
    Skin::Glow,
    Skin::Cloth,
    Skin::Spray,
    Skin::Water,
    Skin::Bark,
    Skin::Paving,
    Skin::Asphalt,
    Skin::Planks,
    Skin::Hedge,
    Skin::Door,
    Skin::Roof(RoofMaterial::Membrane),
    Skin::Roof(RoofMaterial::Tiles),
    Skin::Roof(RoofMaterial::Slate),
    Skin::Roof(RoofMaterial::Metal),
    Skin::Roof(RoofMaterial::Glass),
    Skin::Roof(RoofMaterial::Grass),
];

impl Skin {
    /// The first layer that is a bay.
    pub(crate) const FIRST_BAY: usize = FINISHES.len();

    /// Its place in [`skins`].
    pub fn layer(self) -> u8 {
        (match self {
            Self::Bay(bay, ..) => FINISHES.len() + bay as usize,
            // A wall is plain, since its masonry is worked out as it is drawn.
            _ => FINISHES.iter().position(|&skin| skin == self).unwrap_or(0),
        }) as u8
    }

    /// Turns a vertex's uv into repeats of the texture.
    pub(crate) fn uv_scale(self) -> f32 {
        match self {
            Self::Bay(..) | Self::Door | Self::Cloth => 1.0,
            _ => 1.0 / SKIN_METRES,
        }
    }
}

pub fn skins() -> Vec<RgbaImage> {
    let finishes = FINISHES.par_iter().map(|&skin| finishes::paint(skin).image());
    let facades = Bay::ALL.par_iter().map(|&bay| facades::paint(bay).image());
    finishes.chain(facades).collect()
}

/// The face's own colour, made lighter or darker.
fn tinted(lightness: f32, relief: f32) -> Vec4 {
    Vec4::new(NEUTRAL * lightness, 0.0, 0.0, relief)
}

fn trim(lightness: f32, relief: f32) -> Vec4 {
    Vec4::new(NEUTRAL * lightness, 1.0, 0.0, relief)
}

fn glass(lightness: f32, relief: f32) -> Vec4 {
    Vec4::new(NEUTRAL * lightness, 0.0, 1.0, relief)
}

fn shaded(texel: Vec4, lightness: f32) -> Vec4 {
    texel.with_x(texel.x * lightness)
}

/// The picture and each half-sized one after it, down to a single texel.
pub fn mip_chain(image: RgbaImage) -> Vec<RgbaImage> {
    let halve = |image: &RgbaImage| {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let texels: &[[u8; 4]] = image.as_chunks().0;
        // Two channels to a lane of 16 bits, so that all four are summed at once.
        let spread = |x: usize, y: usize| {
            let texel = u64::from(u32::from_le_bytes(texels[y.min(height - 1) * width + x.min(width - 1)]));
            (texel | texel << 24) & 0x00ff_00ff_00ff_00ff
        };
        (width > 1 || height > 1).then(|| {
            RgbaImage::from_fn((image.width() / 2).max(1), (image.height() / 2).max(1), |x, y| {
                let (x, y) = (2 * x as usize, 2 * y as usize);
                let sum = spread(x, y) + spread(x + 1, y) + spread(x, y + 1) + spread(x + 1, y + 1);
                let mean = ((sum + 0x0002_0002_0002_0002) >> 2) & 0x00ff_00ff_00ff_00ff;
                image::Rgba(((mean | mean >> 24) as u32).to_le_bytes())
            })
        })
    };
    std::iter::successors(Some(image), halve).collect()
}
