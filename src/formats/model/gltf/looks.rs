//! glTF's materials and lights, as the simpler ones that are drawn.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use anyhow::{Context, Result};
use glam::{Affine2, Vec2, Vec3, Vec4};

use super::{
    buffers::{Buffers, embedded, path},
    schema::{self, TextureUse, entry},
};
use crate::formats::model::{
    Light, LightKind, Material, Model, Opacity, srgb,
    texture_requests::{ImageSource, TextureRequest, TextureRequests, Wrap},
};

/// The share of light that what is not metal mirrors.
const SHEEN: f32 = 0.04;

/// Adds the file's materials and then the default one. Tells which set of texture coordinates each uses.
pub fn add_materials(model: &mut Model, requests: &mut TextureRequests, buffers: &Buffers) -> Result<Vec<usize>> {
    let mut uv_sets = Vec::new();
    for (index, json) in buffers.root.materials.iter().enumerate() {
        let (mut material, picture) = material(json);
        let mut request = |used: Option<&TextureUse>| {
            let request = used
                .map(|used| texture(buffers, used.index))
                .transpose()
                .with_context(|| format!("materials[{index}]"))?;
            anyhow::Ok(request.map(|request| requests.add(request)))
        };
        // An unlit material's glow is only a stand-in, for readers that lack the extension.
        material.emissive *= f32::from(!material.unlit);
        let glow = json.emissive_texture.as_ref().filter(|_| !material.unlit);
        (material.texture, material.emissive_texture) = (request(picture)?, request(glow)?);
        let used = picture.or(glow);
        if let Some(schema::Transform { offset, rotation, scale, .. }) = used.map(|used| &used.extensions.transform) {
            let transform =
                Affine2::from_scale_angle_translation(scale.map_or(Vec2::ONE, Vec2::from), -rotation, (*offset).into());
            material.uv_transform =
                if transform.abs_diff_eq(Affine2::ZERO, 1e15) { transform } else { Affine2::IDENTITY };
        }
        uv_sets.push(used.map_or(0, |used| used.extensions.transform.tex_coord.unwrap_or(used.tex_coord)));
        model.materials.push(material);
    }
    model.materials.push(material(&schema::Material::default()).0);
    uv_sets.push(0);
    Ok(uv_sets)
}

fn material(json: &schema::Material) -> (Material, Option<&TextureUse>) {
    let (metallic, extensions) = (&json.pbr_metallic_roughness, &json.extensions);
    let share = |factor: Option<f32>| factor.unwrap_or(1.0).clamp(0.0, 1.0);
    let light = |factor: Option<[f32; 4]>| factor.map_or(Vec4::ONE, Vec4::from).clamp(Vec4::ZERO, Vec4::ONE);
    let (colour, picture, specular, roughness) = match &extensions.glossy {
        Some(glossy) => {
            let specular = glossy.specular_factor.map_or(Vec3::ONE, Vec3::from);
            (light(glossy.diffuse_factor), &glossy.diffuse_texture, specular, 1.0 - share(glossy.glossiness_factor))
        }
        None => {
            let colour = light(metallic.base_color_factor);
            let specular = Vec3::splat(SHEEN).lerp(colour.truncate(), share(metallic.metallic_factor));
            (colour, &metallic.base_color_texture, specular, share(metallic.roughness_factor))
        }
    };
    // Glass is drawn as mostly clear.
    let glass = share(Some(extensions.glass.transmission_factor));
    let (opacity, alpha) = match &*json.alpha_mode {
        "MASK" => (Opacity::CutOut(json.alpha_cutoff.unwrap_or(0.5).clamp(0.0, 2.0)), colour.w),
        "BLEND" => (Opacity::Blended, colour.w),
        _ if glass > 0.0 => (Opacity::Blended, 1.0 - 0.7 * glass),
        _ => (Opacity::Opaque, 1.0),
    };
    let material = Material {
        name: json.name.clone(),
        colour: srgb(colour.truncate()).extend(alpha),
        emissive: srgb(Vec3::from(json.emissive_factor) * extensions.glow.emissive_strength.unwrap_or(1.0)),
        specular: srgb(specular) * (1.0 - roughness),
        roughness,
        opacity,
        two_sided: json.double_sided,
        unlit: extensions.unlit.is_some(),
        ..Material::default()
    };
    (material, picture.as_ref())
}

fn texture(buffers: &Buffers, index: usize) -> Result<TextureRequest> {
    let (root, json) = (buffers.root, entry(&buffers.root.textures, "textures", index)?);
    // A picture in a newer format is there alone, or beside one that every reader knows.
    let image = json.source.or_else(|| json.extensions.values().find_map(|other| other.source));
    let colour = image.map(|image| {
        let uri = entry(&root.images, "images", image)?.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
        anyhow::Ok(uri.map_or(ImageSource::Embedded(image), |uri| ImageSource::File {
            from: buffers.name.to_owned(),
            reference: path(uri),
        }))
    });
    let sampler = json.sampler.map(|sampler| entry(&root.samplers, "samplers", sampler)).transpose()?;
    let wrap = sampler.map_or([0; 2], |sampler| [sampler.wrap_s, sampler.wrap_t]).map(|code| match code {
        33071 => Wrap::Clamp,
        33648 => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    Ok(TextureRequest { colour: colour.transpose()?, mask: None, wrap })
}

pub fn embedded_picture(buffers: &Buffers, index: usize) -> Result<Vec<u8>> {
    let image = &buffers.root.images[index];
    let bytes = image.uri.as_deref().and_then(embedded);
    let bytes = bytes.unwrap_or_else(|| Ok(buffers.view(image.buffer_view.context("it has no content")?)?.to_vec()))?;
    buffers.hold(bytes.len()).map(|()| bytes)
}

/// A white surface is at its brightest under π lux.
pub fn light(json: &schema::Light, node: usize) -> Light {
    let strength = json.intensity.unwrap_or(1.0).clamp(0.0, 1e15) / PI;
    let colour = json.color.map_or(Vec3::ONE, Vec3::from).clamp(Vec3::ZERO, Vec3::ONE);
    let cone = [json.spot.inner_cone_angle, json.spot.outer_cone_angle.unwrap_or(FRAC_PI_4)];
    let beam = match &*json.r#type {
        "directional" => LightKind::Parallel,
        "spot" => LightKind::Spot(cone.map(|angle| angle.clamp(0.0, FRAC_PI_2))),
        _ => LightKind::Point,
    };
    let (colour, attenuation) = if beam == LightKind::Parallel || strength < 1e-9 {
        (colour * strength.min(1.0), Vec3::X)
    } else {
        (colour, Vec3::Z / strength)
    };
    let radius = json.range.filter(|&range| range > 0.0).unwrap_or(f32::MAX).min(1e15);
    Light { node, beam, colour: srgb(colour), ambient: Vec3::ZERO, attenuation, radius, scope: None }
}
