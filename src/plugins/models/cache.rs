//! Models' meshes and textures on the graphics device, each kept for as long as some model holds it.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    material::ModelMaterialKey,
    textures::{MaterialTextures, Source, pack_finish},
};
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
    textures: MadeFrom<1, wgpu::TextureView>,
    finishes: MadeFrom<2, wgpu::TextureView>,
    groups: MadeFrom<4, wgpu::BindGroup>,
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

    /// None if the material has no textures.
    pub(crate) fn textures(&mut self, context: &RenderContext, own: &MaterialTextures) -> Option<wgpu::BindGroup> {
        own.all().next()?;
        let upload = |picture| context.gpu.texture(vec![picture]);
        let bind = || {
            let [base, emissive] = [own.base, own.emissive]
                .map(|source| source.map(|texture| self.textures.get([source], || upload(texture.picture.clone()))));
            let finish = own.has_finish().then(|| self.finishes.get(own.finish, || upload(pack_finish(own.finish))));
            context.bind_textures(&[base, emissive, finish].map(|view| view.unwrap_or(context.blank_texture.clone())))
        };
        Some(self.groups.get(own.sources(), bind))
    }
}

/// Things that are each made from `N` textures, by the addresses of those.
struct MadeFrom<const N: usize, T>(FxHashMap<[Option<usize>; N], ([Option<Weak<Texture>>; N], T)>);

impl<const N: usize, T> Default for MadeFrom<N, T> {
    fn default() -> Self {
        Self(default())
    }
}

impl<const N: usize, T: Clone> MadeFrom<N, T> {
    fn get(&mut self, sources: [Source; N], make: impl FnOnce() -> T) -> T {
        let key = sources.map(|source| source.map(|texture| Arc::as_ptr(texture).addr()));
        self.0.entry(key).or_insert_with(|| (sources.map(|source| source.map(Arc::downgrade)), make())).1.clone()
    }

    fn release_unused(&mut self) {
        self.0.retain(|_, (sources, _)| sources.iter().flatten().all(|texture| texture.strong_count() > 0));
    }
}

pub(super) fn release_unused(mut cache: ResMut<ModelCache>) {
    cache.meshes.retain(|_, (mesh, _)| mesh.strong_count() > 0);
    cache.textures.release_unused();
    cache.finishes.release_unused();
    cache.groups.release_unused();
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
