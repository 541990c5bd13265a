//! From a model to the pieces that draw it.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};
use bytemuck::{Pod, Zeroable};
use wgpu::{Face, VertexBufferLayout, vertex_attr_array};

use super::{Finish, store::Store};
use crate::{
    formats::model::{self, Model, Opacity, Topology},
    plugins::{
        picture::{Material, Materials, Piece},
        shared::{ModelStyle, Wireframe},
    },
};

/// One use of one part of a mesh.
pub struct Instance {
    pub place: Affine3A,
    pub finish: Finish,
    /// Its [`Values`] are in this buffer, at this offset.
    pub values: wgpu::Buffer,
    pub offset: u64,
}

/// As `Vertex` in model.wgsl describes them.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Values {
    rows: [Vec4; 3],
    paint: Vec4,
    uv_rows: [Vec4; 2],
    emissive: Vec4,
    specular: Vec4,
    lighting: Vec4,
}

pub const VALUES: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Values>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
        10 => Float32x4, 11 => Float32x4, 12 => Float32x4,
    ],
};

/// A model, and how it is to be drawn.
pub struct Sitting<'a> {
    pub model: &'a Model,
    pub place: Affine3A,
    pub style: ModelStyle,
    /// In the model's coordinates.
    pub eye: Option<Affine3A>,
    pub outdoors: bool,
    /// Whether it stays put, and so can cast a shadow.
    pub still: bool,
    /// For each lamp, the node below which it shines.
    pub scopes: &'a [Option<usize>],
    /// Each node's highlight.
    pub tint: &'a dyn Fn(usize) -> f32,
}

impl Sitting<'_> {
    pub fn pieces(&self, materials: &Materials, store: &mut Store) -> Vec<Piece> {
        let Self { model, style, .. } = self;
        let (places, lamps) = (model.places(self.eye), self.lamps());
        let (mut values, mut pieces) = (Vec::new(), Vec::new());
        for node in model.drawn(&places, self.eye.map(|eye| eye.translation.into())) {
            let Some((mesh, place)) = model.posed(node, &places) else { continue };
            let Some((uploaded, ranges)) = store.mesh(materials, &mesh).clone() else { continue };
            let place = self.place * place;
            for (part, indices) in mesh.parts.iter().zip(ranges).filter(|(_, indices)| !indices.is_empty()) {
                let own = &model.materials[model.nodes[node].material.unwrap_or(part.material)];
                let filled = part.topology == Topology::Triangles;
                let wire = (filled && style.wires != Wireframe::None).then(|| wire_material(own, style.wires));
                let faces = (!filled || style.wires != Wireframe::Alone).then_some((own, false));
                for (material, wires) in faces.into_iter().chain(wire.iter().map(|wire| (wire, true))) {
                    let textures = [material.texture.or(material.emissive_texture), material.emissive_texture];
                    let textures: Vec<_> = textures.into_iter().flatten().map(|i| &model.textures[i]).collect();
                    let back = if place.matrix3.determinant() < 0.0 { Face::Front } else { Face::Back };
                    let finish = Finish {
                        topology: part.topology,
                        outdoors: self.outdoors,
                        textures: textures.len() as i8,
                        cut_out: matches!(material.opacity, Opacity::CutOut(_)),
                        blended: material.opacity == Opacity::Blended,
                        culled: (filled && style.culling.unwrap_or(!own.two_sided)).then_some(back),
                        wires,
                        under_wires: filled && !wires && style.wires == Wireframe::Superimposed,
                    };
                    // A line has no plane to be lit by.
                    let ambient = if material.unlit || !filled { -1.0 } else { material.ambient };
                    let lighting = Vec4::new(ambient, f32::from(!style.flat), (self.tint)(node), lamps[node].into());
                    values.push(Values::new(place, material, textures.first().map(|texture| &***texture), lighting));
                    let piece = Piece {
                        material: Material::Model,
                        mesh: uploaded.clone(),
                        pictures: (!textures.is_empty()).then(|| store.pictures(materials, &textures)),
                        indices: indices.clone(),
                        centre: Vec3::ZERO,
                        highlight: 0,
                        casts: self.still && filled && !finish.blended,
                        instance: None,
                    };
                    // What is seen through must have its far side drawn first.
                    if finish.blended && filled && finish.culled.is_none() {
                        let front = if back == Face::Back { Face::Front } else { Face::Back };
                        values.extend(values.last().copied());
                        pieces.extend(
                            [front, back].map(|side| (piece.clone(), place, Finish { culled: Some(side), ..finish })),
                        );
                    } else {
                        pieces.push((piece, place, finish));
                    }
                }
            }
        }
        let buffer = materials.gpu.buffer(&values, wgpu::BufferUsages::VERTEX);
        let finished = pieces.into_iter().zip(0..).map(|((piece, place, finish), i)| {
            let instance = Instance { place, finish, values: buffer.clone(), offset: i * VALUES.array_stride };
            Piece { instance: Some(Arc::new(instance)), ..piece }
        });
        finished.collect()
    }

    /// For each node, a bit for each lamp that shines on it.
    fn lamps(&self) -> Vec<u16> {
        let bits = |scope| (0..).zip(self.scopes).filter(|(_, own)| **own == scope).map(|(i, _)| 1 << i).sum::<u16>();
        let mut lamps: Vec<u16> = Vec::with_capacity(self.model.nodes.len());
        for (i, node) in self.model.nodes.iter().enumerate() {
            lamps.push(node.parent.map_or_else(|| bits(None), |parent| lamps[parent]) | bits(Some(i)));
        }
        lamps
    }
}

/// Dark over faces, and with no faces a paler shade of their colour.
fn wire_material(own: &model::Material, wires: Wireframe) -> model::Material {
    let colour = if wires == Wireframe::Alone { own.colour.lerp(Vec4::ONE, 0.5) } else { Vec4::splat(0.07) };
    model::Material { colour: colour.with_w(1.0), unlit: true, ..default() }
}

impl Values {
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
        }
    }
}
