//! The list of what to draw this frame.

use std::{hash::BuildHasher, ops::Range, sync::Arc};

use bevy::{camera::primitives::Aabb, math::Affine3A, prelude::*};
use rustc_hash::FxBuildHasher;

use super::{gpu::GpuMesh, material::Material, passes::CustomDraw};

/// Everything within the visibility limit, in front of the eye or not. It is emptied at the start of every frame.
#[derive(Resource, Default)]
pub struct DrawList {
    pub items: Vec<DrawItem>,
    pub custom_draws: Vec<Arc<dyn CustomDraw>>,
    /// Whether some of what should be listed is still being built.
    pub(crate) incomplete: bool,
    /// Whether this frame should also compile every registered material.
    pub(crate) warm_up: bool,
}

/// One draw call: a run of a mesh's indices, in a material.
#[derive(Clone)]
pub struct DrawItem {
    pub(crate) material: Material,
    pub(crate) mesh: Arc<GpuMesh>,
    /// From [`super::RenderContext::bind_textures`].
    pub(crate) textures: Option<wgpu::BindGroup>,
    pub(crate) indices: Range<u32>,
    /// The middle of what those draw.
    pub(crate) centre: Vec3,
    /// 1 under the pointer, 2 when selected. The shader gets it as the instance index.
    pub(crate) highlight: u32,
    /// False for what moves too often for shadow maps that are kept from frame to frame.
    pub(crate) casts_shadow: bool,
    /// None for a mesh in world coordinates.
    pub(crate) instance: Option<Arc<Instance>>,
}

/// One use of a mesh that has coordinates of its own.
pub struct Instance {
    pub(crate) place: Affine3A,
    /// The material's second vertex buffer is this one, from `offset` on.
    pub(crate) buffer: wgpu::Buffer,
    pub(crate) offset: u64,
}

impl DrawItem {
    /// The whole mesh.
    pub(crate) fn new(material: &Material, mesh: impl Into<Arc<GpuMesh>>) -> Self {
        let mesh = mesh.into();
        Self {
            material: material.clone(),
            textures: None,
            indices: 0..mesh.index_count,
            centre: mesh.bounds.center.into(),
            highlight: 0,
            casts_shadow: material.shadow.is_some(),
            instance: None,
            mesh,
        }
    }

    /// The same for the same items, in any order.
    pub(crate) fn fingerprint<'a>(items: impl IntoIterator<Item = &'a Self>) -> u64 {
        let each = items.into_iter().map(|Self { mesh, instance, indices, highlight, .. }| {
            FxBuildHasher.hash_one((Arc::as_ptr(mesh), instance.as_ref().map(Arc::as_ptr), indices, highlight))
        });
        // Squared, or two changes could cancel.
        each.fold(0, |sum, own| sum.wrapping_add(own.wrapping_mul(own | 1)))
    }

    /// A box round what these bounds of its mesh become in the world.
    pub(super) fn world_bounds(&self, bounds: &Aabb) -> Aabb {
        self.instance.as_ref().map_or(*bounds, |instance| Aabb {
            center: instance.place.transform_point3a(bounds.center),
            half_extents: instance.place.matrix3.abs() * bounds.half_extents,
        })
    }

    /// From `point` to the nearest that its mesh may be.
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        let bounds = self.world_bounds(&self.mesh.bounds);
        ((Vec3A::from(point) - bounds.center).abs() - bounds.half_extents).max(Vec3A::ZERO).length()
    }

    /// Draws it with the pipeline that the pass already has. `blank` stands in if it has no textures.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, blank: &wgpu::BindGroup) {
        pass.set_bind_group(1, self.textures.as_ref().unwrap_or(blank), &[]);
        pass.set_vertex_buffer(0, self.mesh.vertices.slice(..));
        pass.set_index_buffer(self.mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        let first = self.instance.as_ref().map_or(self.highlight, |instance| {
            pass.set_vertex_buffer(1, instance.buffer.slice(instance.offset..));
            0
        });
        pass.draw_indexed(self.indices.clone(), 0, first..first + 1);
    }
}
