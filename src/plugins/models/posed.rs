//! From a model to the items that draw it.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};
use wgpu::Face;

use super::{
    cache::ModelCache,
    material::{InstanceData, ModelMaterialKey},
    textures::MaterialTextures,
};
use crate::{
    formats::model::{self, Model, Opacity, Topology},
    plugins::shared::{ModelStyle, Wireframe},
    render::{DrawItem, Instance, RenderContext},
};

/// A model, and how it is to be drawn.
pub(super) struct PosedModel<'a> {
    pub(crate) model: &'a Model,
    pub(crate) place: Affine3A,
    pub(crate) style: ModelStyle,
    /// In the model's coordinates.
    pub(crate) eye: Option<Affine3A>,
    pub(crate) outdoors: bool,
    /// Whether it stays put, and so can cast a shadow.
    pub(crate) is_static: bool,
    /// For each light, the node below which it shines.
    pub(crate) light_scopes: &'a [Option<usize>],
    /// Each node's highlight.
    pub(crate) tint: &'a dyn Fn(usize) -> f32,
}

impl<'a> PosedModel<'a> {
    /// Static, untinted and in its own materials.
    pub(crate) fn new(model: &'a Model, place: Affine3A, outdoors: bool) -> Self {
        Self { model, place, style: default(), eye: None, outdoors, is_static: true, light_scopes: &[], tint: &|_| 0.0 }
    }

    pub(crate) fn draw_items(&self, context: &RenderContext, cache: &mut ModelCache) -> Vec<DrawItem> {
        let Self { model, style, .. } = self;
        let (places, light_masks) = (model.places(self.eye), self.light_masks());
        let (mut instances, mut items) = (Vec::new(), Vec::new());
        for node in model.drawn(&places, self.eye.map(|eye| eye.translation.into())) {
            let Some((mesh, place)) = model.posed(node, &places) else { continue };
            let Some((uploaded, ranges)) = cache.mesh(context, &mesh).clone() else { continue };
            let place = self.place * place;
            for (part, indices) in mesh.parts.iter().zip(ranges).filter(|(_, indices)| !indices.is_empty()) {
                let own = &model.materials[model.nodes[node].material.unwrap_or(part.material)];
                let filled = part.topology == Topology::Triangles;
                let wire = (filled && style.wires != Wireframe::None).then(|| wire_material(own, style.wires));
                let faces = (!filled || style.wires != Wireframe::Alone).then_some((own, false));
                for (material, wires) in faces.into_iter().chain(wire.iter().map(|wire| (wire, true))) {
                    let textures = MaterialTextures::new(model, material, context.quality);
                    let back = if place.matrix3.determinant() < 0.0 { Face::Front } else { Face::Back };
                    let key = ModelMaterialKey {
                        topology: part.topology,
                        outdoors: self.outdoors,
                        base_texture: textures.base.is_some(),
                        emissive_texture: textures.emissive.is_some(),
                        finish_texture: textures.has_finish(),
                        cut_out: matches!(material.opacity, Opacity::CutOut(_)),
                        blended: material.opacity == Opacity::Blended,
                        cull_mode: (filled && style.culling.unwrap_or(!own.two_sided)).then_some(back),
                        wireframe: wires,
                        under_wireframe: filled && !wires && style.wires == Wireframe::Superimposed,
                    };
                    // A line has no plane to be lit by.
                    let ambient = if material.unlit || !filled { -1.0 } else { material.ambient };
                    let lighting =
                        Vec4::new(ambient, f32::from(!style.flat), (self.tint)(node), light_masks[node].into());
                    let data =
                        InstanceData::new(place, material, textures.all().next().map(|first| &**first), lighting);
                    let textures = cache.textures(context, &textures);
                    // What is transparent must have its far side drawn first.
                    let is_split = key.blended && filled && key.cull_mode.is_none();
                    let front = if back == Face::Back { Face::Front } else { Face::Back };
                    let cull_modes: &[_] = if is_split { &[Some(front), Some(back)] } else { &[key.cull_mode] };
                    for &cull_mode in cull_modes {
                        let item = DrawItem {
                            textures: textures.clone(),
                            indices: indices.clone(),
                            casts_shadow: self.is_static && filled && !key.blended,
                            ..DrawItem::new(cache.material(ModelMaterialKey { cull_mode, ..key }), uploaded.clone())
                        };
                        instances.push(data);
                        items.push((item, place));
                    }
                }
            }
        }
        let buffer = context.gpu.buffer(&instances, wgpu::BufferUsages::VERTEX);
        let placed = items.into_iter().zip(0..).map(|((item, place), i)| {
            let instance = Instance { place, buffer: buffer.clone(), offset: i * size_of::<InstanceData>() as u64 };
            DrawItem { instance: Some(Arc::new(instance)), ..item }
        });
        placed.collect()
    }

    /// For each node, a bit for each light that shines on it.
    fn light_masks(&self) -> Vec<u16> {
        let bits =
            |scope| (0..).zip(self.light_scopes).filter(|(_, own)| **own == scope).map(|(i, _)| 1 << i).sum::<u16>();
        let mut light_masks: Vec<u16> = Vec::with_capacity(self.model.nodes.len());
        for (i, node) in self.model.nodes.iter().enumerate() {
            light_masks.push(node.parent.map_or_else(|| bits(None), |parent| light_masks[parent]) | bits(Some(i)));
        }
        light_masks
    }
}

/// Dark over faces, and with no faces a paler shade of their colour.
fn wire_material(own: &model::Material, wires: Wireframe) -> model::Material {
    let colour = if wires == Wireframe::Alone { own.colour.lerp(Vec4::ONE, 0.5) } else { Vec4::splat(0.07) };
    model::Material { colour: colour.with_w(1.0), unlit: true, ..default() }
}

impl InstanceData {
    fn new(place: Affine3A, material: &model::Material, texture: Option<&model::Texture>, lighting: Vec4) -> Self {
        let (rows, uv) = (Mat4::from(place), Mat3::from(material.uv_transform));
        let margin = |axis: usize| {
            let clamped = texture.filter(|texture| texture.clamped[axis]);
            clamped.map_or(0.0, |texture| 0.5 / <[u32; 2]>::from(texture.picture.dimensions())[axis] as f32)
        };
        let least = if let Opacity::CutOut(least) = material.opacity { least } else { 0.0 };
        Self {
            rows: [0, 1, 2].map(|i| rows.row(i)),
            paint: material.colour,
            uv_rows: [0, 1].map(|axis| uv.row(axis).extend(margin(axis))),
            emissive: material.emissive.extend(least),
            specular: material.specular.extend(((1.0 - material.roughness) * 128.0).max(0.01)),
            lighting,
            finish: Vec4::new(material.roughness, material.metalness, material.normal_scale, 0.0),
        }
    }
}
