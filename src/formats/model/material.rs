//! What a model's surfaces look like.

use glam::{Affine2, Vec3, Vec4};
use image::RgbaImage;

/// Colours are sRGB, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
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
            ambient: 1.0,
            opacity: Opacity::Opaque,
            two_sided: false,
            unlit: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Opacity {
    #[default]
    Opaque,
    /// Nothing is drawn where the opacity is below this.
    CutOut(f32),
    Blended,
}

#[derive(Clone, Debug, Default)]
pub struct Texture {
    /// Never empty.
    pub picture: RgbaImage,
    /// Across and down; a picture that is not clamped repeats.
    pub clamped: [bool; 2],
}
