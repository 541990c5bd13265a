//! The materials, textures, lights and cameras of a GLB file.

use std::{
    borrow::Cow,
    cell::LazyCell,
    f32::consts::{FRAC_PI_2, PI},
};

use anyhow::Result;
use glam::{Affine3A, Vec3};
use image::{
    ExtendedColorType,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{
    UNLIT,
    binary::{Binary, Purpose},
    object,
};
use crate::formats::model::{Light, LightKind, Material, Model, Opacity, Texture, linear};

const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const CLAMP_TO_EDGE: u32 = 33071;
/// Pixels in a picture so small that JPEG would save nothing and blur it.
const TINY: u32 = 64 * 64;

#[derive(Default)]
pub struct Looks {
    pub materials: Vec<Value>,
    pub textures: Vec<Value>,
    pub samplers: Vec<Value>,
    pub images: Vec<Value>,
}

/// Textures that no material shows, such as those of a sky, are left out.
pub fn of<'a>(model: &'a Model, binary: &mut Binary<'a>) -> Result<Looks> {
    let mut used = Vec::from_iter(model.materials.iter().flat_map(|own| [own.texture, own.emissive_texture]).flatten());
    used.sort_unstable();
    used.dedup();
    let reference = |texture: Option<usize>| Some(json!({ "index": used.binary_search(&texture?).ok()? }));
    let mut looks =
        Looks { materials: model.materials.iter().map(|own| material(own, reference)).collect(), ..Looks::default() };
    let files: Vec<_> = used.par_iter().map(|&index| encode(&model.textures[index])).collect::<Result<_>>()?;
    for (&index, file) in used.iter().zip(files) {
        let [across, down] = model.textures[index].clamped.map(|is_clamped| is_clamped.then_some(CLAMP_TO_EDGE));
        let sampler =
            object(json!({ "magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR, "wrapS": across, "wrapT": down }));
        if !looks.samplers.contains(&sampler) {
            looks.samplers.push(sampler.clone());
        }
        let sampler = looks.samplers.iter().position(|known| *known == sampler);
        looks.textures.push(json!({ "sampler": sampler, "source": looks.images.len() }));
        let kind = image::guess_format(&file)?.to_mime_type();
        looks.images.push(json!({ "bufferView": binary.store(Purpose::Picture, file).0, "mimeType": kind }));
    }
    Ok(looks)
}

fn encode(texture: &Texture) -> Result<Cow<'_, [u8]>> {
    let (Texture { picture, file, .. }, mut bytes) = (texture, Vec::new());
    if !file.is_empty() {
        return Ok(file.into());
    }
    let (width, height) = picture.dimensions();
    let is_unfit = width.max(height) > u16::MAX.into() || width * height <= TINY;
    if is_unfit || !texture.is_opaque() {
        picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
        return Ok(bytes.into());
    }
    let pixels = picture.as_chunks::<4>().0.iter();
    let (samples, kind) = match pixels.clone().all(|&[red, green, blue, _]| red == green && green == blue) {
        true => (pixels.map(|pixel| pixel[0]).collect(), ExtendedColorType::L8),
        false => {
            let colours = Vec::from_iter(pixels.map(|&[red, green, blue, _]| [red, green, blue]));
            (colours.into_flattened(), ExtendedColorType::Rgb8)
        }
    };
    JpegEncoder::new_with_quality(&mut bytes, 85).encode(&samples, width, height, kind)?;
    Ok(bytes.into())
}

fn short(share: f32) -> f64 {
    (f64::from(share.clamp(0.0, 1.0)) * 1e4).round() / 1e4
}

fn material(own: &Material, reference: impl Fn(Option<usize>) -> Option<Value>) -> Value {
    let (mode, cutoff) = match own.opacity {
        Opacity::Opaque => (None, None),
        Opacity::CutOut(cutoff) => (Some("MASK"), (cutoff != 0.5).then_some(cutoff)),
        Opacity::Blended => (Some("BLEND"), None),
    };
    object(json!({
        "name": own.name,
        "alphaMode": mode,
        "alphaCutoff": cutoff,
        "doubleSided": own.two_sided.then_some(true),
        "emissiveFactor": (own.emissive != Vec3::ZERO).then(|| linear(own.emissive).to_array().map(short)),
        "emissiveTexture": reference(own.emissive_texture),
        "pbrMetallicRoughness": object(json!({
            "baseColorFactor": linear(own.colour.truncate()).extend(own.colour.w).to_array().map(short),
            "metallicFactor": 0,
            "roughnessFactor": short(own.roughness),
            "baseColorTexture": reference(own.texture),
        })),
        "extensions": own.unlit.then(|| json!({ UNLIT: {} })),
    }))
}

pub fn lights_and_cameras(model: &Model, places: &[Affine3A]) -> (Vec<Value>, Vec<Value>) {
    let size =
        LazyCell::new(|| model.stats().bounds.map_or(0.0, |[least, most]| least.distance(most) as f32).max(1e-3));
    let cameras = model.viewpoints.iter().map(|viewpoint| {
        let navigation = model.environment.navigation;
        let near = navigation.map(|it| it.avatar[0]).filter(|&radius| radius > 0.0).unwrap_or_else(|| *size / 2000.0);
        let far = navigation.and_then(|it| it.visibility).filter(|&far| far > near);
        let lens = json!({ "yfov": viewpoint.field_of_view.clamp(0.001, 3.1), "znear": near, "zfar": far });
        json!({ "name": viewpoint.name, "type": "perspective", "perspective": object(lens) })
    });
    (model.shining(places).map(|own| light(own, || *size)).collect(), cameras.collect())
}

/// A white surface is at its brightest under π lux.
fn light(own: &Light, size: impl Fn() -> f32) -> Value {
    let (kind, spot) = match own.beam {
        LightKind::Parallel => ("directional", None),
        LightKind::Point => ("point", None),
        LightKind::Spot([inner, outer]) => {
            let outer = outer.clamp(0.01, FRAC_PI_2.next_down());
            ("spot", Some(json!({ "innerConeAngle": inner.clamp(0.0, outer * 0.99), "outerConeAngle": outer })))
        }
    };
    // glTF's lamps fade with the square of the distance. Any other is matched part of the way across what it lights.
    let reach = match own.attenuation {
        _ if own.beam == LightKind::Parallel => 1.0,
        fading if fading.z > 0.0 => 1.0 / fading.z,
        fading => {
            let distance = own.radius.min(size()) / 4.0;
            distance * distance / (fading.x + fading.y * distance).max(1.0)
        }
    };
    let colour = linear(own.colour);
    let peak = colour.max_element().max(1e-9);
    object(json!({
        "type": kind,
        "color": (colour / peak).to_array().map(short),
        "intensity": (f64::from((PI * peak * reach).min(f32::MAX)) * 1e4).round() / 1e4,
        "range": (own.beam != LightKind::Parallel && own.radius > 0.0 && own.radius < 1e14).then_some(own.radius),
        "spot": spot,
    }))
}
