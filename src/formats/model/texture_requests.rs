//! The textures that a model's materials ask for: found, decoded side by side, and left out where that fails.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Affine2, Vec2};
use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{FileResolver, Model, Opacity, Texture};

/// Where a texture's encoded picture is found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ImageSource {
    /// As the file `from` refers to it.
    File { from: String, reference: String },
    /// An index among the embedded pictures.
    Embedded(usize),
}

/// How a texture continues past its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    #[default]
    Repeat,
    Clamp,
    Mirror,
}

/// A texture that a material needs, before it is decoded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TextureRequest {
    /// White without one.
    pub(crate) colour: Option<ImageSource>,
    /// Its opacity, or if it has none its lightness, becomes the texture's opacity.
    pub(crate) mask: Option<ImageSource>,
    pub(crate) wrap: [Wrap; 2],
}

/// The textures that a model needs, gathered so as to be decoded together. Until [`Self::resolve`], materials hold
/// indices among these in place of those of textures.
#[derive(Default)]
pub(crate) struct TextureRequests(FxHashMap<TextureRequest, usize>);

impl TextureRequests {
    pub(crate) fn add(&mut self, request: TextureRequest) -> usize {
        let count = self.0.len();
        *self.0.entry(request).or_insert(count)
    }

    /// Loads the textures. A material whose texture is missing keeps its colour; `dress` changes each other one.
    pub(crate) fn resolve(
        self,
        model: &mut Model,
        files: &FileResolver,
        embedded: impl Fn(usize) -> Result<Vec<u8>>,
        dress: impl Fn(usize, &mut super::Material, Opacity),
    ) {
        let mut requests = Vec::from_iter(self.0);
        requests.sort_unstable_by_key(|(_, index)| *index);
        let mut fetch = |source: &ImageSource, copies: u64| {
            let (label, bytes) = match source {
                ImageSource::File { from, reference } => {
                    let name = files.find(from, reference).context("no such file lies beside the model");
                    (format!("{reference:?}"), name.and_then(|name| files.read(&name)))
                }
                ImageSource::Embedded(index) => (format!("images[{index}]"), embedded(*index)),
            };
            match bytes.and_then(|bytes| files.admit(&bytes, copies).map(|()| bytes)) {
                Ok(bytes) => return Some((label, bytes)),
                Err(error) => model.warn(missing(&label, &error)),
            }
            None
        };
        let fetched = Vec::from_iter(requests.iter().map(|(request, _)| {
            let copies = 1 << request.wrap.iter().filter(|&&wrap| wrap == Wrap::Mirror).count();
            ([&request.colour, &request.mask].map(|source| fetch(source.as_ref()?, copies)), request.wrap)
        }));
        let made: Vec<_> = fetched.into_par_iter().map(|(sources, wrap)| make(sources, wrap)).collect();
        let resolved = Vec::from_iter(made.into_iter().map(|(texture, warnings)| {
            warnings.into_iter().for_each(|warning| model.warn(warning));
            let (texture, opacity) = texture?;
            model.textures.push(Arc::new(texture));
            Some((model.textures.len() - 1, opacity))
        }));
        for (index, material) in model.materials.iter_mut().enumerate() {
            let maps = material.roughness_texture.or(material.normal_texture);
            if let Some(request) = material.texture.or(material.emissive_texture).or(maps) {
                let halves = requests[request].0.wrap.map(|wrap| if wrap == Wrap::Mirror { 0.5 } else { 1.0 });
                material.uv_transform = Affine2::from_scale(Vec2::from(halves)) * material.uv_transform;
            }
            for map in [&mut material.roughness_texture, &mut material.normal_texture] {
                *map = map.and_then(|request| resolved[request]).map(|(texture, _)| texture);
            }
            if let Some(request) = material.emissive_texture {
                material.emissive_texture = resolved[request].map(|(texture, _)| texture);
                // Its colour alone would light up the whole surface.
                material.emissive *= f32::from(resolved[request].is_some());
            }
            if let Some((texture, opacity)) = material.texture.take().and_then(|request| resolved[request]) {
                material.texture = Some(texture);
                dress(index, material, opacity);
            }
        }
    }
}

fn missing(label: &str, error: &anyhow::Error) -> String {
    format!("the texture {label} is left out: {error:#}")
}

fn make(sources: [Option<(String, Vec<u8>)>; 2], wrap: [Wrap; 2]) -> (Option<(Texture, Opacity)>, Vec<String>) {
    let mut warnings = Vec::new();
    let [colour, mask] = sources.map(|source| {
        let (label, bytes) = source?;
        Texture::decode(bytes).map_err(|error| warnings.push(missing(&label, &error))).ok()
    });
    let texture = match (colour, mask) {
        (colour, Some(mask)) => Some(masked(colour.map(|colour| colour.picture), &mask.picture).into()),
        (colour, None) => colour,
    };
    let finished = texture.map(|mut texture: Texture| {
        if wrap.contains(&Wrap::Mirror) {
            texture = mirrored(&texture.picture, wrap.map(|wrap| wrap == Wrap::Mirror)).into();
        }
        texture.clamped = wrap.map(|wrap| wrap == Wrap::Clamp);
        let opacity = opacity_of(&texture.picture);
        (texture, opacity)
    });
    (finished, warnings)
}

fn masked(colour: Option<RgbaImage>, mask: &RgbaImage) -> RgbaImage {
    let mut picture = colour.unwrap_or_else(|| RgbaImage::from_pixel(mask.width(), mask.height(), [255; 4].into()));
    let channel = if opacity_of(mask) == Opacity::Opaque { 1 } else { 3 };
    let (width, height) = picture.dimensions();
    let scaled = |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(to) / u64::from(from)) as u32;
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        pixel[3] = mask.get_pixel(scaled(x, width, mask.width()), scaled(y, height, mask.height()))[channel];
    }
    picture
}

/// A picture beside its reflection repeats as a mirrored one does.
fn mirrored(picture: &RgbaImage, [across, down]: [bool; 2]) -> RgbaImage {
    let (width, height) = picture.dimensions();
    RgbaImage::from_fn(width << u32::from(across), height << u32::from(down), |x, y| {
        *picture.get_pixel(x.min(2 * width - 1 - x), y.min(2 * height - 1 - y))
    })
}

/// How to draw a picture in a format that does not say. Leaves and fences are cut out, which needs no sorting.
pub(crate) fn opacity_of(picture: &RgbaImage) -> Opacity {
    let (mut clear, mut partial) = (0, 0);
    for pixel in picture.pixels() {
        clear += u64::from(pixel[3] < 16);
        partial += u64::from((16..240).contains(&pixel[3]));
    }
    match (clear, partial) {
        (0, 0) => Opacity::Opaque,
        _ if partial <= clear => Opacity::CutOut(0.5),
        _ => Opacity::Blended,
    }
}
