//! Models' meshes and textures on the graphics device, each kept for as long as some model holds it.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    formats::model::{Mesh, Texture},
    plugins::picture::{gpu::GpuMesh, materials::Materials, vertices},
};

/// A mesh, and the indices of each of its parts.
pub type Uploaded = Option<(Arc<GpuMesh>, Vec<Range<u32>>)>;

/// By address, which a weak pointer keeps from being used again.
#[derive(Resource, Default)]
pub struct Store {
    meshes: FxHashMap<usize, (Weak<Mesh>, Uploaded)>,
    textures: FxHashMap<usize, (Weak<Texture>, wgpu::TextureView)>,
    groups: FxHashMap<Vec<usize>, wgpu::BindGroup>,
}

impl Store {
    pub fn mesh(&mut self, materials: &Materials, mesh: &Arc<Mesh>) -> &Uploaded {
        let upload = || {
            let (mut indices, mut parts) = (Vec::new(), Vec::new());
            for part in &mesh.parts {
                parts.push(indices.len() as u32..(indices.len() + part.indices.len()) as u32);
                indices.extend_from_slice(&part.indices);
                // So that no cluster ends within a line or a triangle of the next part.
                indices.resize(indices.len().next_multiple_of(6), indices.last().copied().unwrap_or(0));
            }
            Some((Arc::new(vertices::model(&materials.gpu, mesh, &indices)?), parts))
        };
        &self.meshes.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| (Arc::downgrade(mesh), upload())).1
    }

    pub fn pictures(&mut self, materials: &Materials, textures: &[&Arc<Texture>]) -> wgpu::BindGroup {
        let key = textures.iter().map(|texture| Arc::as_ptr(texture).addr()).collect();
        let view = |texture: &&Arc<Texture>| {
            let upload = || (Arc::downgrade(texture), materials.gpu.texture(vec![texture.picture.clone()]));
            self.textures.entry(Arc::as_ptr(texture).addr()).or_insert_with(upload).1.clone()
        };
        let bind = || materials.pictures(&textures.iter().map(view).collect::<Vec<_>>());
        self.groups.entry(key).or_insert_with(bind).clone()
    }
}

pub fn release_unused(store: ResMut<Store>) {
    let Store { meshes, textures, groups } = store.into_inner();
    meshes.retain(|_, (mesh, _)| mesh.strong_count() > 0);
    textures.retain(|_, (texture, _)| texture.strong_count() > 0);
    groups.retain(|key, _| key.iter().all(|texture| textures.contains_key(texture)));
}
