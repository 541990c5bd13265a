//! The materials and textures of a GLB file.

use std::borrow::Cow;

use anyhow::Result;
use gltf::json::{
    self, Index, Root,
    extensions::material::{Material as Extensions, Unlit},
    image::MimeType,
    material::{AlphaCutoff, AlphaMode, EmissiveFactor, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor},
    texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode},
    validation::Checked::Valid,
};
use image::{
    ExtendedColorType,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
};
use rayon::prelude::*;

use super::binary::{BinaryChunk, ViewUsage};
use crate::formats::model::{Material, Model, Opacity, Texture, linear};

/// Pixels in a picture so small that JPEG would save nothing and blur it.
const TINY: u32 = 64 * 64;

/// Textures that no material shows, such as those of a sky, are left out.
pub(crate) fn add<'a>(root: &mut Root, model: &'a Model, binary: &mut BinaryChunk<'a>) -> Result<()> {
    let mut used = Vec::from_iter(model.materials.iter().flat_map(|own| [own.texture, own.emissive_texture]).flatten());
    used.sort_unstable();
    used.dedup();
    let reference = |texture: Option<usize>| {
        let index = Index::new(used.binary_search(&texture?).ok()? as u32);
        Some(Info { index, tex_coord: 0, extensions: None, extras: None })
    };
    root.materials = model.materials.iter().map(|own| material(own, reference)).collect();
    root.extensions_used.extend(model.materials.iter().any(|own| own.unlit).then(|| "KHR_materials_unlit".into()));
    let files: Vec<_> = used.par_iter().map(|&index| encode(&model.textures[index])).collect::<Result<_>>()?;
    for (&index, file) in used.iter().zip(files) {
        let wrap = |is_clamped| Valid(if is_clamped { WrappingMode::ClampToEdge } else { WrappingMode::Repeat });
        let [wrap_s, wrap_t] = model.textures[index].clamped.map(wrap);
        let known = root.samplers.iter().position(|known| (known.wrap_s, known.wrap_t) == (wrap_s, wrap_t));
        let (mag_filter, min_filter) = (Some(Valid(MagFilter::Linear)), Some(Valid(MinFilter::LinearMipmapLinear)));
        let sampler = Sampler { mag_filter, min_filter, wrap_s, wrap_t, ..Sampler::default() };
        let sampler = Some(known.map_or_else(|| root.push(sampler), |known| Index::new(known as u32)));
        let mime_type = Some(MimeType(image::guess_format(&file)?.to_mime_type().into()));
        let buffer_view = Some(binary.store(ViewUsage::Picture, file).0);
        let source =
            root.push(json::Image { buffer_view, mime_type, uri: None, name: None, extensions: None, extras: None });
        root.push(json::Texture { sampler, source, name: None, extensions: None, extras: None });
    }
    Ok(())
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

/// A share from 0 to 1, to four decimals.
pub(crate) fn short(share: f32) -> f32 {
    ((f64::from(share.clamp(0.0, 1.0)) * 1e4).round() / 1e4) as f32
}

fn material(own: &Material, reference: impl Fn(Option<usize>) -> Option<Info>) -> json::Material {
    let (mode, alpha_cutoff) = match own.opacity {
        Opacity::Opaque => (AlphaMode::Opaque, None),
        Opacity::CutOut(cutoff) => (AlphaMode::Mask, (cutoff != 0.5).then_some(AlphaCutoff(cutoff))),
        Opacity::Blended => (AlphaMode::Blend, None),
    };
    let colour = linear(own.colour.truncate()).extend(own.colour.w);
    json::Material {
        name: own.name.clone(),
        alpha_mode: Valid(mode),
        alpha_cutoff,
        double_sided: own.two_sided,
        emissive_factor: EmissiveFactor(linear(own.emissive).to_array().map(short)),
        emissive_texture: reference(own.emissive_texture),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(colour.to_array().map(short)),
            base_color_texture: reference(own.texture),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(short(own.roughness)),
            ..PbrMetallicRoughness::default()
        },
        extensions: own.unlit.then(|| Extensions { unlit: Some(Unlit {}), ..Extensions::default() }),
        ..json::Material::default()
    }
}
