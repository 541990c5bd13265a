//! The textures that one material of a model is drawn with.

use std::sync::Arc;

use image::{Rgba, RgbaImage};

use crate::{
    formats::model::{Material, Model, Texture},
    render::Quality,
};

/// A texture of a model's, if there is one.
pub(super) type Source<'a> = Option<&'a Arc<Texture>>;

/// What the three textures of model.wgsl are made from.
pub(super) struct MaterialTextures<'a> {
    pub(super) base: Source<'a>,
    pub(super) emissive: Source<'a>,
    /// The normal map and the roughness map, which only the high level shows.
    pub(super) finish: [Source<'a>; 2],
}

impl<'a> MaterialTextures<'a> {
    pub(super) fn new(model: &'a Model, material: &Material, quality: Quality) -> Self {
        let source = |index: Option<usize>| index.map(|index| &model.textures[index]);
        let maps = [material.normal_texture, material.roughness_texture];
        Self {
            base: source(material.texture.or(material.emissive_texture)),
            emissive: source(material.emissive_texture),
            finish: maps.map(|map| source(map.filter(|_| quality == Quality::High))),
        }
    }

    pub(super) fn has_finish(&self) -> bool {
        self.finish.iter().any(Option::is_some)
    }

    pub(super) fn sources(&self) -> [Source<'a>; 4] {
        [self.base, self.emissive, self.finish[0], self.finish[1]]
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &'a Arc<Texture>> {
        self.sources().into_iter().flatten()
    }
}

/// Both maps in one picture, as large as the larger: the normal's x and y, the roughness and the metalness.
pub(super) fn pack_finish(maps: [Source; 2]) -> RgbaImage {
    let sizes = maps.iter().flatten().map(|map| map.picture.dimensions());
    let (width, height) = sizes.max_by_key(|&(width, height)| u64::from(width) * u64::from(height)).unwrap_or((1, 1));
    let scaled = |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(to) / u64::from(from)) as u32;
    RgbaImage::from_fn(width, height, |x, y| {
        let [normal, roughness] = maps.map(|map| {
            let picture = &map?.picture;
            Some(picture.get_pixel(scaled(x, width, picture.width()), scaled(y, height, picture.height())).0)
        });
        let ([right, up, ..], [_, rough, metal, _]) = (normal.unwrap_or([128; 4]), roughness.unwrap_or([255; 4]));
        Rgba([right, up, rough, metal])
    })
}
