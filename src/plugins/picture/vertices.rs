//! Vertices as the shaders take them.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable, cast_slice};
use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::gpu::{Gpu, GpuMesh};
use crate::{
    formats::model,
    geometry::{MeshData, Skin, ground::GroundVertex, textures::SpriteOutline, trees::LeafSprite},
};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Solid {
    position: [f32; 3],
    uv: [f32; 2],
    normal: [i8; 4],
    colour: [u8; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Ground {
    position: [f32; 3],
    uv: [f32; 2],
    normal: [i8; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Leaf {
    centre: [f32; 3],
    corner: [f32; 4],
    outward: [i8; 4],
    colour: [u8; 4],
    uv: [f32; 2],
}

const fn layout<T>(attributes: &'static [wgpu::VertexAttribute]) -> VertexBufferLayout<'static> {
    VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode: VertexStepMode::Vertex, attributes }
}

pub const SOLID: VertexBufferLayout =
    layout::<Solid>(&vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Snorm8x4, 3 => Unorm8x4]);
pub const GROUND: VertexBufferLayout =
    layout::<Ground>(&vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Snorm8x4]);
pub const LEAF: VertexBufferLayout =
    layout::<Leaf>(&vertex_attr_array![0 => Float32x3, 1 => Float32x4, 2 => Snorm8x4, 3 => Unorm8x4, 4 => Float32x2]);

fn signed_bytes(vector: Vec4) -> [i8; 4] {
    (vector * 127.0).round().to_array().map(|component| component as i8)
}

pub fn solid(gpu: &Gpu, mesh: &MeshData) -> Option<GpuMesh> {
    let packed: Vec<Solid> = (mesh.vertices.iter())
        .map(|vertex| {
            let ([r, g, b], skin) = (vertex.paint.colour.0, vertex.paint.skin);
            Solid {
                position: vertex.position.into(),
                uv: (vertex.uv * skin.uv_scale()).into(),
                normal: signed_bytes(vertex.normal.extend(vertex.openness)),
                colour: [r, g, b, skin.layer()],
            }
        })
        .collect();
    let uploaded = gpu.mesh(cast_slice(&packed), mesh.triangles.as_flattened(), |i| [mesh.vertices[i].position; 2])?;
    let stirring = mesh.vertices.iter().filter(|vertex| matches!(vertex.paint.skin, Skin::Cloth | Skin::Spray));
    Some(GpuMesh { stirring: stirring.step_by(8).map(|vertex| vertex.position).collect(), ..uploaded })
}

/// A model's vertices are laid out like a solid's. A mesh with no normals gets zeros.
pub fn model(gpu: &Gpu, mesh: &model::Mesh, indices: &[u32]) -> Option<GpuMesh> {
    let packed: Vec<Solid> = (mesh.positions.iter().enumerate())
        .map(|(i, position)| Solid {
            position: position.to_array(),
            uv: mesh.uvs.get(i).map_or([0.0; 2], Vec2::to_array),
            normal: mesh.normals.get(i).map_or([0; 4], |normal| signed_bytes(normal.extend(1.0))),
            colour: mesh.colours.get(i).copied().unwrap_or([255; 4]),
        })
        .collect();
    gpu.mesh(cast_slice(&packed), indices, |i| [mesh.positions[i]; 2])
}

/// `texels` is the side of the tile's textures.
pub fn ground(gpu: &Gpu, vertices: &[GroundVertex], triangles: &[[u32; 3]], texels: f32) -> Option<GpuMesh> {
    let packed: Vec<Ground> = (vertices.iter())
        .map(|vertex| Ground {
            position: vertex.position.into(),
            uv: ((vertex.uv * (texels - 1.0) + 0.5) / texels).into(),
            normal: signed_bytes(vertex.normal.extend(0.0)),
        })
        .collect();
    gpu.mesh(cast_slice(&packed), triangles.as_flattened(), |i| [vertices[i].position; 2])
}

pub fn leaves(gpu: &Gpu, clumps: &[LeafSprite], fit: SpriteOutline) -> Option<GpuMesh> {
    let (mut packed, mut owners, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for clump in clumps {
        let ([r, g, b], ratio) = (clump.colour.0, clump.reach.x.abs() / clump.reach.y);
        let (first, outline) = (packed.len() as u32, clump.sprite.outline(fit));
        packed.extend(outline.iter().map(|&corner| {
            let offset = Vec2::from_angle(clump.roll).rotate(corner * clump.reach);
            Leaf {
                centre: clump.centre.into(),
                corner: [offset.x, offset.y, clump.range, clump.crown_radius],
                outward: signed_bytes(clump.outward.extend(if ratio > 1.0 { -1.0 / ratio } else { ratio })),
                colour: [r, g, b, 255],
                uv: clump.sprite.uv(corner).into(),
            }
        }));
        owners.resize(packed.len(), clump);
        triangles.extend((first + 2..packed.len() as u32).map(|i| [first, i - 1, i]));
    }
    let reach = |clump: &LeafSprite| [-1.0, 1.0].map(|side| clump.centre + side * clump.reach.abs().max_element());
    gpu.mesh(cast_slice(&packed), triangles.as_flattened(), |i| reach(owners[i]))
}
