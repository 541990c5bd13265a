//! What a model's surfaces look like.

use glam::{Affine2, Vec3, Vec4};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

/// The look of a surface. Colours are sRGB, from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub name: Option<String>,
    /// With opacity. It multiplies the texture and the vertices' colours.
    pub colour: Vec4,
    pub texture: Option<usize>,
    /// Applied to the mesh's `uvs`.
    pub uv_transform: Affine2,
    pub emissive: Vec3,
    /// Multiplies `emissive`.
    pub emissive_texture: Option<usize>,
    pub specular: Vec3,
    /// 0 is a mirror and 1 is chalk; VRML's shininess is 1 minus this.
    pub roughness: f32,
    /// 1 is a metal, which mirrors light in its own colour.
    pub metalness: f32,
    /// Its green multiplies `roughness`, and its blue `metalness`.
    pub roughness_texture: Option<usize>,
    /// In tangent space, with green towards the top of the picture.
    pub normal_texture: Option<usize>,
    /// Multiplies the slopes of `normal_texture`.
    pub normal_scale: f32,
    /// The share of ambient light that it reflects.
    pub ambient: f32,
    pub opacity: Opacity,
    pub two_sided: bool,
    /// Shown in its own colour, whatever the light.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: None,
            colour: Vec4::new(0.8, 0.8, 0.8, 1.0),
            texture: None,
            uv_transform: Affine2::IDENTITY,
            emissive: Vec3::ZERO,
            emissive_texture: None,
            specular: Vec3::ZERO,
            roughness: 0.8,
            metalness: 0.0,
            roughness_texture: None,
            normal_texture: None,
            normal_scale: 1.0,
            ambient: 1.0,
            opacity: Opacity::Opaque,
            two_sided: false,
            unlit: false,
        }
    }
}

impl Material {
    /// A transform of texture coordinates that count from the bottom of a picture, for those that count from the top.
    pub(super) fn from_the_top(transform: Affine2) -> Affine2 {
        let flip = Affine2::from_cols_array(&[1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
        flip * transform * flip
    }

    /// Lets a texture replace this share of the colour, and show its own `opacity`.
    pub(super) fn show_texture(&mut self, share: f32, opacity: Opacity) {
        self.colour = self.colour.truncate().lerp(Vec3::ONE, share).extend(self.colour.w);
        if self.opacity == Opacity::Opaque {
            self.opacity = opacity;
        }
    }
}

/// How a material uses alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Opacity {
    #[default]
    Opaque,
    /// Nothing is drawn where the opacity is below this.
    CutOut(f32),
    Blended,
}

/// A decoded picture, and how it is sampled past its edges.
#[derive(Clone, Debug, Default)]
pub struct Texture {
    /// Never empty.
    pub picture: RgbaImage,
    /// Across and down; a picture that is not clamped repeats.
    pub clamped: [bool; 2],
    /// The PNG or JPEG file that holds just this picture, which an export passes on as it is; or empty.
    pub file: Vec<u8>,
}

impl Texture {
    pub(crate) fn is_opaque(&self) -> bool {
        self.picture.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == u8::MAX)
    }
}

impl From<RgbaImage> for Texture {
    fn from(picture: RgbaImage) -> Self {
        Self { picture, ..Self::default() }
    }
}

/// From sRGB to light.
pub(crate) fn linear(colour: Vec3) -> Vec3 {
    colour.map(|value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) })
}

/// From light to sRGB, within 0 and 1.
pub(crate) fn srgb(light: Vec3) -> Vec3 {
    let encode = |value: f32| if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
    light.map(|value| if value >= 1.0 { 1.0 } else { encode(value.max(0.0)) })
}
