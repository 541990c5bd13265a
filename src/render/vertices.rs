//! The vertex that most materials take, and help with laying out others.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable, cast_slice};
use wgpu::{VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::gpu::{Gpu, GpuMesh};
use crate::geometry::{MeshData, Skin};

/// One in so many vertices of a flag or a fountain is enough to tell whether it is in view.
const ANIMATED_STRIDE: usize = 8;

/// A vertex as [`LAYOUT`] describes it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct PackedVertex {
    pub(crate) position: [f32; 3],
    pub(crate) uv: [f32; 2],
    pub(crate) normal: [i8; 4],
    pub(crate) colour: [u8; 4],
}

pub const LAYOUT: VertexBufferLayout =
    layout::<PackedVertex>(&vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Snorm8x4, 3 => Unorm8x4]);

/// The layout of a buffer of `T`.
pub(crate) const fn layout<T>(attributes: &'static [wgpu::VertexAttribute]) -> VertexBufferLayout<'static> {
    VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode: VertexStepMode::Vertex, attributes }
}

/// Packs a vector as `Snorm8x4`.
pub(crate) fn snorm8(vector: Vec4) -> [i8; 4] {
    (vector * 127.0).round().to_array().map(|component| component as i8)
}

pub(super) fn upload(gpu: &Gpu, mesh: &MeshData) -> Option<GpuMesh> {
    let packed: Vec<PackedVertex> = (mesh.vertices.iter())
        .map(|vertex| {
            let (skin, (walling, trim)) = (vertex.paint.skin, vertex.paint.skin.dressing());
            // The two lowest bits of each channel hold one bit of each of those.
            let spare = |i: usize| (walling as u8 >> i & 1) | (trim as u8 >> i & 1) << 1;
            let [r, g, b] = [0, 1, 2].map(|i| vertex.paint.colour.0[i] & !3 | spare(i));
            PackedVertex {
                position: vertex.position.into(),
                uv: (vertex.uv * skin.uv_scale()).into(),
                normal: snorm8(vertex.normal.extend(vertex.openness)),
                colour: [r, g, b, skin.layer()],
            }
        })
        .collect();
    let uploaded = gpu.mesh(cast_slice(&packed), mesh.triangles.as_flattened(), |i| [mesh.vertices[i].position; 2])?;
    let animated = mesh.vertices.iter().filter(|vertex| matches!(vertex.paint.skin, Skin::Cloth | Skin::Spray));
    Some(GpuMesh {
        animated_points: animated.step_by(ANIMATED_STRIDE).map(|vertex| vertex.position).collect(),
        ..uploaded
    })
}
