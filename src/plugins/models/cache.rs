//! Models' meshes and textures on the graphics device, each kept for as long as some model holds it.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::material::ModelMaterialKey;
use crate::{
    formats::model::{Mesh, Texture},
    render::{
        Gpu, GpuMesh, Material, RenderContext,
        vertices::{PackedVertex, snorm8},
    },
};

/// A mesh, and the indices of each of its parts.
pub(super) type UploadedMesh = Option<(Arc<GpuMesh>, Vec<Range<u32>>)>;

/// By address, which a weak pointer keeps from being used again.
#[derive(Resource, Default)]
pub(super) struct ModelCache {
    meshes: FxHashMap<usize, (Weak<Mesh>, UploadedMesh)>,
    textures: FxHashMap<usize, (Weak<Texture>, wgpu::TextureView)>,
    groups: FxHashMap<Vec<usize>, wgpu::BindGroup>,
    /// These are few, and are kept for good, as their pipelines are.
    materials: FxHashMap<ModelMaterialKey, Material>,
}

impl ModelCache {
    pub(crate) fn material(&mut self, key: ModelMaterialKey) -> &Material {
        self.materials.entry(key).or_insert_with(|| key.material())
    }

    pub(crate) fn mesh(&mut self, context: &RenderContext, mesh: &Arc<Mesh>) -> &UploadedMesh {
        let upload = || {
            let (mut indices, mut parts) = (Vec::new(), Vec::new());
            for part in &mesh.parts {
                parts.push(indices.len() as u32..(indices.len() + part.indices.len()) as u32);
                indices.extend_from_slice(&part.indices);
                // So that no cluster ends within a line or a triangle of the next part.
                indices.resize(indices.len().next_multiple_of(6), indices.last().copied().unwrap_or(0));
            }
            Some((Arc::new(upload_mesh(&context.gpu, mesh, &indices)?), parts))
        };
        &self.meshes.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| (Arc::downgrade(mesh), upload())).1
    }

    pub(crate) fn textures(&mut self, context: &RenderContext, textures: &[&Arc<Texture>]) -> wgpu::BindGroup {
        let key = textures.iter().map(|texture| Arc::as_ptr(texture).addr()).collect();
        let view = |texture: &&Arc<Texture>| {
            let upload = || (Arc::downgrade(texture), context.gpu.texture(vec![texture.picture.clone()]));
            self.textures.entry(Arc::as_ptr(texture).addr()).or_insert_with(upload).1.clone()
        };
        let bind = || context.bind_textures(&textures.iter().map(view).collect::<Vec<_>>());
        self.groups.entry(key).or_insert_with(bind).clone()
    }
}

pub(super) fn release_unused(cache: ResMut<ModelCache>) {
    let ModelCache { meshes, textures, groups, .. } = cache.into_inner();
    meshes.retain(|_, (mesh, _)| mesh.strong_count() > 0);
    textures.retain(|_, (texture, _)| texture.strong_count() > 0);
    groups.retain(|key, _| key.iter().all(|texture| textures.contains_key(texture)));
}

/// A mesh with no normals gets zeros.
fn upload_mesh(gpu: &Gpu, mesh: &Mesh, indices: &[u32]) -> Option<GpuMesh> {
    let packed: Vec<PackedVertex> = (mesh.positions.iter().enumerate())
        .map(|(i, position)| PackedVertex {
            position: position.to_array(),
            uv: mesh.uvs.get(i).map_or([0.0; 2], Vec2::to_array),
            normal: mesh.normals.get(i).map_or([0; 4], |normal| snorm8(normal.extend(1.0))),
            colour: mesh.colours.get(i).copied().unwrap_or([255; 4]),
        })
        .collect();
    gpu.mesh(bytemuck::cast_slice(&packed), indices, |i| [mesh.positions[i]; 2])
}
