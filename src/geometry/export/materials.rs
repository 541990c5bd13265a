//! Materials, and the game's skins baked into ordinary colour textures for them.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{ExportMesh, SceneExtras};
use crate::{
    campus::{Season, Surface},
    formats::{
        model::{Material, Model, Opacity, Texture, srgb},
        style::{Colour, Walling},
    },
    geometry::{
        Paint, Skin,
        daylight::linear,
        textures::{self, colours, masonry::Coursing},
    },
};

/// The ground's textures are this much darker than white on average, to leave room for their highlights.
const GRAIN_HEADROOM: f32 = 1.5;
/// Linear, and tinted by no paint.
const GLASS: Vec3 = Vec3::new(0.075, 0.105, 0.14);
/// The paint of a texture with no trim or glass, which then serves every colour.
const PRIMER: Vec3 = Vec3::splat(0.85);

/// What decides an exported material. Faces with equal keys share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MaterialKey {
    Skin(Paint),
    Leaves(Colour),
    Ground(Surface),
    Marking,
    Drape,
    /// The nth of the facade photos.
    Photo(usize),
}

impl MaterialKey {
    /// Colours too close to tell apart share a material.
    pub(crate) fn skin(paint: Paint) -> Self {
        let colour = Colour(paint.colour.0.map(|channel| (channel & !3) + 2));
        // Finer coursing than these would only multiply the textures.
        let skin = match paint.skin {
            Skin::Bay(bay, Walling::Ashlar | Walling::Panels | Walling::Tiles, trim) => {
                Skin::Bay(bay, Walling::Render, trim)
            }
            Skin::Wall(style) if style.walling() == Walling::Render => Skin::Plain,
            skin => skin,
        };
        Self::Skin(skin.paint(colour))
    }
}

/// What a texture is made from.
#[derive(Clone, Copy, PartialEq)]
enum TextureSource {
    /// A skin, in a linear colour.
    Skin(Skin, Vec3),
    /// A channel of the ground's grain.
    Grain(usize),
    Foliage,
    Photo(usize),
    Drape,
}

/// The game's own textures. They are the same for every campus, and so can be painted while it is built.
pub(crate) struct BaseTextures {
    /// Each with whether it has no trim or glass.
    skins: Vec<(RgbaImage, bool)>,
    grain: RgbaImage,
}

impl BaseTextures {
    pub(crate) fn paint() -> Self {
        let (skins, grain) = rayon::join(textures::skins, textures::ground_grain);
        let judged = |skin: RgbaImage| {
            let is_all_paint = skin.pixels().all(|texel| texel[1] == 0 && texel[2] == 0);
            (skin, is_all_paint)
        };
        Self { skins: skins.into_iter().map(judged).collect(), grain }
    }
}

/// A model with the meshes, their materials and those materials' textures.
pub(crate) fn apply(
    meshes: Vec<ExportMesh>,
    season: &Season,
    scene_extras: &SceneExtras,
    base: &BaseTextures,
) -> Model {
    let (mut known, mut materials, mut sources) = (FxHashMap::default(), Vec::new(), Vec::new());
    let mut material_of = |material_key: MaterialKey| {
        *known.entry(material_key).or_insert_with(|| {
            let (name, colour, source) = describe(material_key, season, base, &sources);
            let texture = source.map(|source| {
                sources.iter().position(|known| *known == source).unwrap_or_else(|| {
                    sources.push(source);
                    sources.len() - 1
                })
            });
            let roughness = if material_key == MaterialKey::Ground(Surface::Water) { 0.35 } else { 1.0 };
            materials.push(Material {
                name: Some(name),
                colour: srgb(colour).extend(1.0),
                roughness,
                texture,
                ..Material::default()
            });
            materials.len() - 1
        })
    };
    let meshes = Vec::from_iter(meshes.into_iter().map(|(mut mesh, material_keys)| {
        mesh.parts
            .iter_mut()
            .zip(material_keys)
            .for_each(|(part, material_key)| part.material = material_of(material_key));
        Arc::new(mesh)
    }));
    let picture = |source: &TextureSource| match *source {
        TextureSource::Skin(skin, paint) => painted(&base.skins[usize::from(skin.layer())].0, skin, paint),
        TextureSource::Grain(channel) => grained(&base.grain, channel),
        TextureSource::Foliage => leaves(),
        TextureSource::Photo(nth) => {
            scene_extras.photos.values().flatten().nth(nth).map(|photo| photo.picture.clone()).unwrap_or_default()
        }
        TextureSource::Drape => scene_extras.drape.map(|(_, picture)| picture.clone()).unwrap_or_default(),
    };
    let textures: Vec<Arc<Texture>> = sources.par_iter().map(|source| Arc::new(picture(source).into())).collect();
    let has_holes = Vec::from_iter(textures.iter().map(|texture| !texture.is_opaque()));
    for material in materials.iter_mut().filter(|material| material.texture.is_some_and(|texture| has_holes[texture])) {
        material.opacity = Opacity::CutOut(0.5);
    }
    Model { meshes, materials, textures, ..Model::default() }
}

/// A material's name, the colour that multiplies its texture, and that texture.
fn describe(
    material_key: MaterialKey,
    season: &Season,
    base: &BaseTextures,
    sources: &[TextureSource],
) -> (String, Vec3, Option<TextureSource>) {
    match material_key {
        MaterialKey::Skin(Paint { skin, colour }) => {
            let (name, layer, paint) = (format!("{skin:?} {colour}"), usize::from(skin.layer()), linear(colour));
            if matches!(skin, Skin::Plain | Skin::Glow | Skin::Cloth) {
                return (name, paint, None);
            }
            let (_, is_all_paint) = base.skins[layer];
            let baked = if is_all_paint { PRIMER } else { shared_paint(skin, paint, sources) };
            (name, paint / baked, Some(TextureSource::Skin(skin, baked)))
        }
        MaterialKey::Leaves(colour) => (format!("Leaves {colour}"), linear(colour) * 1.4, Some(TextureSource::Foliage)),
        MaterialKey::Photo(nth) => (format!("Photo {}", nth + 1), Vec3::ONE, Some(TextureSource::Photo(nth))),
        MaterialKey::Drape => ("Drape".to_owned(), Vec3::ONE, Some(TextureSource::Drape)),
        MaterialKey::Marking => ("White paint".to_owned(), colours::MARKING, None),
        MaterialKey::Ground(surface) => {
            let grain = grain_of(surface);
            let snow = if surface < Surface::Water { season.snow() } else { 0.0 };
            let colour = colours::in_season(surface, season).lerp(colours::SNOW, snow);
            let colour = (colour * if grain.is_some() { GRAIN_HEADROOM } else { 1.0 }).min(Vec3::ONE);
            (format!("{surface:?}"), colour, grain.map(TextureSource::Grain))
        }
    }
}

/// A material's colour tints windows and trim too, so it may only darken a texture of nearly its own paint.
fn shared_paint(skin: Skin, paint: Vec3, sources: &[TextureSource]) -> Vec3 {
    let suits = |baked: Vec3| {
        let (least, most) = ((paint / baked).min_element(), (paint / baked).max_element());
        most <= 1.0 && least > 0.45 && most < least * 1.5
    };
    let known = sources.iter().find_map(|source| match *source {
        TextureSource::Skin(other, baked) if other == skin && suits(baked) => Some(baked),
        _ => None,
    });
    known.unwrap_or((paint * 1.3).min(PRIMER).max(paint))
}

/// A surface's channel of the grain.
fn grain_of(surface: Surface) -> Option<usize> {
    use Surface::*;
    match surface {
        Meadow | Wood | Lawn | Bed | Pitch => Some(0),
        Paving => Some(1),
        Brick => Some(2),
        Sand | Track | Gravel | Asphalt => Some(3),
        Court | Water => None,
    }
}

/// As the solid shader colours a skin, without its light.
fn painted(texture: &RgbaImage, skin: Skin, paint: Vec3) -> RgbaImage {
    let (walling, trim) = skin.dressing();
    let (masonry, trim) = (&MASONRY[walling as usize], linear(trim.colour()));
    // Most textures are bays with no masonry to show, and they do with half the texels each way.
    let step = if matches!(skin, Skin::Bay(_, Walling::Render, _)) { 2 } else { 1 };
    RgbaImage::from_fn(texture.width() / step, texture.height() / step, |x, y| {
        let (x, y) = (x * step, y * step);
        let [near, far] = [0, step - 1].map(|more| Vec4::from(texture[(x + more, y + more)].0.map(f32::from)));
        let [lightness, trimmed, glass, _] = ((near + far) / 510.0).to_array();
        let wall = paint * masonry[y as usize * textures::SIZE + x as usize];
        opaque(wall.lerp(trim, trimmed).lerp(GLASS, glass) * (lightness / textures::NEUTRAL).powi(2))
    })
}

/// For each walling, what multiplies the light of each texel.
static MASONRY: LazyLock<[Vec<f32>; 8]> = LazyLock::new(|| {
    let at =
        |i: usize| (Vec2::new((i % textures::SIZE) as f32, (i / textures::SIZE) as f32) + 0.5) / textures::SIZE as f32;
    Walling::ALL.map(Coursing::of).map(|coursing| (0..textures::SIZE.pow(2)).map(|i| coursing.light(at(i))).collect())
});

fn grained(grain: &RgbaImage, channel: usize) -> RgbaImage {
    let greys = tabled(|value| opaque(Vec3::splat((0.5 + f32::from(value) / 255.0) / GRAIN_HEADROOM)));
    recoloured(grain, |own| greys[usize::from(own[channel])])
}

fn tabled(texel: impl Fn(u8) -> Rgba<u8>) -> [Rgba<u8>; 256] {
    std::array::from_fn(|value| texel(value as u8))
}

fn recoloured(picture: &RgbaImage, texel: impl Fn([u8; 4]) -> Rgba<u8>) -> RgbaImage {
    let mut copy = picture.clone();
    copy.pixels_mut().for_each(|own| *own = texel(own.0));
    copy
}

fn leaves() -> RgbaImage {
    let mut sheet = textures::foliage();
    for Rgba([lightness, green, blue, cover]) in sheet.pixels_mut() {
        // Other tools cut at a half, which would lose the twigs.
        (*green, *blue, *cover) = (*lightness, *lightness, cover.saturating_add(*cover / 2));
    }
    sheet
}

#[inline]
fn opaque(light: Vec3) -> Rgba<u8> {
    Rgba([encoded(light.x), encoded(light.y), encoded(light.z), u8::MAX])
}

const GAMMA: f32 = 2.2;

/// From a linear value to a texel's channel.
fn encoded(value: f32) -> u8 {
    const LAST: usize = 4095;
    static TABLE: LazyLock<[u8; LAST + 1]> =
        LazyLock::new(|| std::array::from_fn(|i| ((i as f32 / LAST as f32).powf(1.0 / GAMMA) * 255.0).round() as u8));
    TABLE[((value * LAST as f32) as usize).min(LAST)]
}
