//! The standard's rules for what lights a Shape and what its texture replaces, as a material that only multiplies.

use glam::{Affine2, DVec2, Vec3};

use super::textures::LoadedTexture;
use crate::formats::model::{Material, Opacity, vrml::tree::Node};

/// What a material depends on, besides its Appearance's fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MaterialKey {
    pub(crate) picture: Option<LoadedTexture>,
    /// The geometry has colours of its own.
    pub(crate) coloured: bool,
    pub(crate) two_sided: bool,
    /// False for lines and points.
    pub(crate) surface: bool,
}

impl MaterialKey {
    pub(crate) fn material(&self, appearance: &Node, nodes: &[Node]) -> Material {
        let (lit, stated) = (appearance.id("material").is_some(), appearance.child("material", nodes));
        let replaced = !lit || self.coloured || self.picture.is_some_and(|picture| !picture.grey);
        let colour = match (replaced, self.surface) {
            (true, _) => Vec3::ONE,
            (false, true) => stated.colour("diffuseColor", 0.8),
            (false, false) => stated.colour("emissiveColor", 0.0),
        };
        let (alpha, opacity) = match self.picture.map(|picture| picture.opacity) {
            None | Some(Opacity::Opaque) => {
                let clear = stated.share("transparency", 0.0);
                (1.0 - clear, if clear > 0.0 { Opacity::Blended } else { Opacity::Opaque })
            }
            Some(own) => (1.0, own),
        };
        Material {
            name: stated.name.as_deref().or(appearance.name.as_deref()).map(str::to_owned),
            colour: colour.extend(alpha),
            texture: self.picture.map(|picture| picture.texture),
            uv_transform: uv_transform(appearance.child("textureTransform", nodes)),
            emissive: stated.colour("emissiveColor", 0.0) * f32::from(self.surface),
            specular: stated.colour("specularColor", 0.0),
            roughness: 1.0 - stated.share("shininess", 0.2),
            ambient: stated.share("ambientIntensity", 0.2),
            // A wholly clear shape is a barrier or something to click on, and need not be blended.
            opacity: if alpha == 0.0 { Opacity::CutOut(0.5) } else { opacity },
            two_sided: self.two_sided,
            unlit: !lit || !self.surface,
            ..Material::default()
        }
    }
}

/// Coordinates are moved first, then turned and scaled about the point that `center` is added to reach.
fn uv_transform(node: &Node) -> Affine2 {
    let pair = |name, default: f64| node.vec2(name, DVec2::splat(default)).as_vec2();
    let centre = pair("center", 0.0);
    Material::from_the_top(
        Affine2::from_translation(-centre)
            * Affine2::from_scale(pair("scale", 1.0))
            * Affine2::from_angle(node.number("rotation", 0.0) as f32)
            * Affine2::from_translation(centre + pair("translation", 0.0)),
    )
}
