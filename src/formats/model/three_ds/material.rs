//! 3DS materials.

use anyhow::Result;
use glam::{Affine2, Vec2, Vec3};

use super::chunks::Chunk;
use crate::formats::model::{
    Material, Opacity,
    texture_requests::{ImageSource, TextureRequest, Wrap},
};

/// A 3DS material whose texture has yet to be decoded.
pub(crate) struct ParsedMaterial {
    pub(crate) material: Material,
    pub(crate) request: TextureRequest,
    /// How far the texture replaces the colour, from 0 to 1.
    pub(crate) strength: f32,
}

struct TextureMap {
    source: Option<ImageSource>,
    strength: f32,
    transform: Affine2,
    wrap: Wrap,
}

pub(crate) fn read(mut chunk: Chunk, from: &str) -> Result<ParsedMaterial> {
    let (mut material, mut gloss, mut glow, mut opacity) = (Material::default(), 1.0, 0.0, 1.0);
    let [mut picture, mut mask] = [None, None];
    while let Some(mut inner) = chunk.child()? {
        match inner.id {
            0xa000 => material.name = Some(inner.name()?),
            0xa020 => material.colour = colour(inner)?.extend(1.0),
            0xa030 => material.specular = colour(inner)?,
            0xa040 => material.roughness = 1.0 - share(inner)?,
            0xa041 => gloss = share(inner)?,
            0xa050 => opacity = 1.0 - share(inner)?,
            0xa084 => glow = share(inner)?,
            0xa200 => picture = Some(map(inner, from)?),
            0xa210 => mask = Some(map(inner, from)?),
            _ => {}
        }
    }
    material.specular *= if material.roughness < 1.0 { gloss } else { 0.0 };
    material.colour.w = opacity;
    if opacity < 1.0 {
        material.opacity = Opacity::Blended;
    }
    let (strength, mut request) = (picture.as_ref().map_or(0.0, |map| map.strength), TextureRequest::default());
    if let Some(map) = picture.as_ref().or(mask.as_ref()) {
        (material.uv_transform, request.wrap) = (map.transform, [map.wrap; 2]);
    }
    [request.colour, request.mask] = [picture, mask].map(|map| map?.source);
    if request.colour.is_some() {
        material.unlit = glow > 0.5;
    } else {
        material.emissive = material.colour.truncate() * glow;
    }
    Ok(ParsedMaterial { material, request, strength })
}

/// A colour may be there twice, the second time without gamma.
fn colour(mut chunk: Chunk) -> Result<Vec3> {
    while let Some(mut inner) = chunk.child()? {
        match inner.id {
            0x0010 | 0x0013 => return Ok(inner.triple()?.clamp(Vec3::ZERO, Vec3::ONE)),
            0x0011 | 0x0012 => return Ok(Vec3::from(inner.array()?.map(f32::from)) / 255.0),
            _ => {}
        }
    }
    Ok(Vec3::ZERO)
}

fn share(mut chunk: Chunk) -> Result<f32> {
    chunk.child()?.map_or(Ok(0.0), percentage)
}

/// A whole number runs to 100. The other kind runs to 1 in most files, and to 100 in some.
fn percentage(mut chunk: Chunk) -> Result<f32> {
    let value = if chunk.id == 0x0031 { chunk.f32()? } else { f32::from(chunk.u16()?.cast_signed()) / 100.0 };
    Ok(if chunk.id == 0x0031 && value > 1.0 { value / 100.0 } else { value }.clamp(0.0, 1.0))
}

fn map(mut chunk: Chunk, from: &str) -> Result<TextureMap> {
    let mut map = TextureMap { source: None, strength: 1.0, transform: Affine2::IDENTITY, wrap: Wrap::Repeat };
    let (mut scale, mut offset, mut degrees) = (Vec2::ONE, Vec2::ZERO, 0.0_f32);
    while let Some(mut inner) = chunk.child()? {
        match inner.id {
            // Some exporters leave the strength of every map at zero.
            0x0030 | 0x0031 => map.strength = Some(percentage(inner)?).filter(|&share| share > 0.0).unwrap_or(1.0),
            0xa300 => {
                let reference = Some(inner.name()?).filter(|name| !name.is_empty());
                map.source = reference.map(|reference| ImageSource::File { from: from.to_owned(), reference });
            }
            0xa351 => {
                let flags = inner.u16()?;
                map.wrap = [(0x2, Wrap::Mirror), (0x10, Wrap::Clamp)]
                    .into_iter()
                    .find_map(|(bit, wrap)| (flags & bit != 0).then_some(wrap))
                    .unwrap_or_default();
            }
            0xa354 => scale.x = inner.f32()?,
            0xa356 => scale.y = inner.f32()?,
            0xa358 => offset.x = inner.f32()?,
            0xa35a => offset.y = inner.f32()?,
            0xa35c => degrees = inner.f32()?,
            _ => {}
        }
    }
    // The picture is moved, and then tiled and turned about its middle.
    let (middle, scale) = (Vec2::splat(0.5), scale.map(|tiles| if tiles == 0.0 { 1.0 } else { tiles }));
    let turn = Affine2::from_angle(degrees.to_radians()) * Affine2::from_translation(-middle - offset);
    map.transform = Material::from_the_top(Affine2::from_scale_angle_translation(scale, 0.0, middle) * turn);
    Ok(map)
}
