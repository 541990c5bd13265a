//! glTF's materials and lights, as the simpler ones that are drawn.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use anyhow::{Context, Result};
use glam::{Affine2, Vec3, Vec4};
use gltf::json::{
    self, Index,
    extensions::scene::khr_lights_punctual as lights,
    material::AlphaMode,
    texture::{Info, WrappingMode},
    validation::Checked::Valid,
};

use super::{
    buffers::{GltfFile, embedded, path},
    document::{entry, extension},
    lenient::NO_INDEX,
};
use crate::formats::model::{
    Light, LightKind, Material, Model, Opacity, srgb,
    texture_requests::{ImageSource, TextureRequest, TextureRequests, Wrap},
};

/// The share of light that what is not metal mirrors.
const SHEEN: f32 = 0.04;

/// Adds the file's materials and then the default one. Tells which set of texture coordinates each uses.
pub(crate) fn add_materials(model: &mut Model, requests: &mut TextureRequests, file: &GltfFile) -> Result<Vec<u32>> {
    let (mut uv_sets, mut wraps) = (Vec::new(), Vec::new());
    for (index, json) in file.root.materials.iter().enumerate() {
        let (mut material, picture) = material(json);
        let mut request = |used: Option<&Info>| {
            let request = used
                .map(|used| texture(file, used.index))
                .transpose()
                .with_context(|| format!("materials[{index}]"))?;
            anyhow::Ok(request.map(|request| requests.add(request)))
        };
        // An unlit material's glow is only a stand-in, for readers that lack the extension.
        material.emissive *= f32::from(!material.unlit);
        let glow = json.emissive_texture.as_ref().filter(|_| !material.unlit);
        (material.texture, material.emissive_texture) = (request(picture)?, request(glow)?);
        let [roughness, normal] = maps(json);
        wraps.push(picture.or(glow).and_then(|used| texture(file, used.index).ok()).map(|request| request.wrap));
        let used = picture.or(glow).or(json.pbr_metallic_roughness.metallic_roughness_texture.as_ref());
        let placing = used.and_then(|used| used.extensions.as_ref()?.texture_transform.as_ref());
        if let Some(it) = placing {
            let transform =
                Affine2::from_scale_angle_translation(it.scale.0.into(), -it.rotation.0, it.offset.0.into());
            material.uv_transform =
                if transform.abs_diff_eq(Affine2::ZERO, 1e15) { transform } else { Affine2::IDENTITY };
        }
        uv_sets.push(picture.or(glow).map(uv_set).or(roughness.or(normal).map(|(_, set)| set)).unwrap_or(0));
        model.materials.push(material);
    }
    // These are asked for last, so that they are the first to go from a model with too many pixels.
    for (index, (json, mut wrap)) in file.root.materials.iter().zip(wraps).enumerate() {
        let material = &mut model.materials[index];
        [material.roughness_texture, material.normal_texture] = maps(json).map(|map| {
            let (used, _) = map.filter(|(_, set)| *set == uv_sets[index] && !material.unlit)?;
            let request = texture(file, used).ok()?;
            Some(requests.add(TextureRequest { wrap: *wrap.get_or_insert(request.wrap), ..request }))
        });
    }
    model.materials.push(material(&json::Material::default()).0);
    uv_sets.push(0);
    Ok(uv_sets)
}

fn uv_set(used: &Info) -> u32 {
    used.extensions.as_ref().and_then(|it| it.texture_transform.as_ref()?.tex_coord).unwrap_or(used.tex_coord)
}

/// The roughness map and the normal map, each with its set of texture coordinates.
fn maps(json: &json::Material) -> [Option<(Index<json::Texture>, u32)>; 2] {
    let roughness = json.pbr_metallic_roughness.metallic_roughness_texture.as_ref();
    [roughness.map(|it| (it.index, uv_set(it))), json.normal_texture.as_ref().map(|it| (it.index, it.tex_coord))]
}

fn material(json: &json::Material) -> (Material, Option<&Info>) {
    let (metallic, extensions) = (&json.pbr_metallic_roughness, json.extensions.as_ref());
    let share = |factor: f32| factor.clamp(0.0, 1.0);
    let light = |factor: [f32; 4]| Vec4::from(factor).clamp(Vec4::ZERO, Vec4::ONE);
    let glossy = extensions.and_then(|it| it.pbr_specular_glossiness.as_ref());
    let metalness = if glossy.is_some() { 0.0 } else { share(metallic.metallic_factor.0) };
    let (colour, picture, specular, roughness) = match glossy {
        Some(it) => (
            light(it.diffuse_factor.0),
            &it.diffuse_texture,
            it.specular_factor.0.into(),
            1.0 - share(it.glossiness_factor.0),
        ),
        None => {
            let colour = light(metallic.base_color_factor.0);
            let specular = Vec3::splat(SHEEN).lerp(colour.truncate(), metalness);
            (colour, &metallic.base_color_texture, specular, share(metallic.roughness_factor.0))
        }
    };
    let glow = extensions.and_then(|it| it.emissive_strength.as_ref()).map_or(1.0, |it| it.emissive_strength.0);
    // Glass is drawn as mostly clear.
    let glass = extensions.and_then(|it| it.transmission.as_ref()).map_or(0.0, |it| share(it.transmission_factor.0));
    let (opacity, alpha) = match json.alpha_mode {
        Valid(AlphaMode::Mask) => (Opacity::CutOut(json.alpha_cutoff.unwrap_or_default().0.clamp(0.0, 2.0)), colour.w),
        Valid(AlphaMode::Blend) => (Opacity::Blended, colour.w),
        _ if glass > 0.0 => (Opacity::Blended, 1.0 - 0.7 * glass),
        _ => (Opacity::Opaque, 1.0),
    };
    let material = Material {
        name: json.name.clone(),
        colour: srgb(colour.truncate()).extend(alpha),
        emissive: srgb(Vec3::from(json.emissive_factor.0) * glow),
        specular: srgb(specular) * (1.0 - roughness),
        roughness,
        metalness,
        normal_scale: json.normal_texture.as_ref().map_or(1.0, |it| it.scale.clamp(-100.0, 100.0)),
        opacity,
        two_sided: json.double_sided,
        unlit: extensions.is_some_and(|it| it.unlit.is_some()),
        ..Material::default()
    };
    (material, picture.as_ref())
}

fn texture(file: &GltfFile, index: Index<json::Texture>) -> Result<TextureRequest> {
    let (root, json) = (file.root, entry(&file.root.textures, "textures", index)?);
    // A picture in a newer format is there alone, or beside one that every reader knows.
    let others = json.extensions.as_ref().map(|it| &it.others);
    let mut names = Vec::from_iter(others.iter().flat_map(|others| others.keys()));
    names.sort_unstable();
    let newer = names.into_iter().filter_map(|name| extension(others, name, "/source").transpose());
    let image =
        (json.source.value() != NO_INDEX).then_some(Ok(json.source)).into_iter().chain(newer).next().transpose()?;
    let colour = image.map(|image| {
        let uri = entry(&root.images, "images", image)?.uri.as_deref().filter(|uri| !uri.starts_with("data:"));
        anyhow::Ok(uri.map_or(ImageSource::Embedded(image.value()), |uri| ImageSource::File {
            from: file.name.to_owned(),
            reference: path(uri),
        }))
    });
    let sampler = json.sampler.map(|sampler| entry(&root.samplers, "samplers", sampler)).transpose()?;
    let wrap =
        sampler.map_or_else(Default::default, |sampler| [sampler.wrap_s, sampler.wrap_t]).map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
    Ok(TextureRequest { colour: colour.transpose()?, mask: None, wrap })
}

pub(crate) fn embedded_picture(file: &GltfFile, index: usize) -> Result<Vec<u8>> {
    let image = &file.root.images[index];
    let bytes = image.uri.as_deref().and_then(embedded);
    let bytes = bytes.unwrap_or_else(|| Ok(file.view(image.buffer_view.context("it has no content")?)?.to_vec()))?;
    file.hold(bytes.len()).map(|()| bytes)
}

/// A white surface is at its brightest under π lux.
pub(crate) fn light(json: &lights::Light, node: usize) -> Light {
    let strength = json.intensity.clamp(0.0, 1e15) / PI;
    let colour = Vec3::from(json.color).clamp(Vec3::ZERO, Vec3::ONE);
    let cone = json.spot.as_ref().map_or([0.0, FRAC_PI_4], |spot| [spot.inner_cone_angle, spot.outer_cone_angle]);
    let beam = match json.type_ {
        Valid(lights::Type::Directional) => LightKind::Parallel,
        Valid(lights::Type::Spot) => LightKind::Spot(cone.map(|angle| angle.clamp(0.0, FRAC_PI_2))),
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
