//! The materials that draw models.

use std::sync::Arc;

use bevy::prelude::{Vec4, default};
use bytemuck::{Pod, Zeroable};
use wgpu::*;

use crate::{
    formats::model::Topology,
    render::{Material, MaterialDescriptor, ProjectionSurface, ShadowCasting, SortLayer, vertices, with_flags},
};

/// Where one part of a model stands and how it looks, as `Vertex` in model.wgsl describes it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct InstanceData {
    pub(crate) rows: [Vec4; 3],
    pub(crate) paint: Vec4,
    pub(crate) uv_rows: [Vec4; 2],
    pub(crate) emissive: Vec4,
    pub(crate) specular: Vec4,
    pub(crate) lighting: Vec4,
    pub(crate) finish: Vec4,
}

const INSTANCE_LAYOUT: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<InstanceData>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4,
        10 => Float32x4, 11 => Float32x4, 12 => Float32x4, 13 => Float32x4,
    ],
};

/// All that decides which material a part of a model takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ModelMaterialKey {
    pub(crate) topology: Topology,
    pub(crate) outdoors: bool,
    pub(crate) base_texture: bool,
    pub(crate) emissive_texture: bool,
    /// Whether it has a normal map or a roughness map.
    pub(crate) finish_texture: bool,
    pub(crate) cut_out: bool,
    pub(crate) blended: bool,
    pub(crate) cull_mode: Option<Face>,
    pub(crate) wireframe: bool,
    /// Set back a little, so that a wireframe shows on it.
    pub(crate) under_wireframe: bool,
}

impl ModelMaterialKey {
    pub(crate) fn material(self) -> Material {
        let flags = [
            ("OUTDOORS", self.outdoors),
            ("CUT_OUT", self.cut_out),
            ("BASE_TEXTURE", self.base_texture),
            ("EMISSIVE_TEXTURE", self.emissive_texture),
            ("FINISH_TEXTURE", self.finish_texture),
            ("BLENDED", self.blended),
        ];
        let shader = with_flags(include_str!("../../../assets/shaders/model.wgsl"), &flags);
        let surface = ProjectionSurface {
            cut_out: self.cut_out,
            derive_normals: true,
            ..ProjectionSurface::new(&shader, include_str!("../../../assets/shaders/projector/model.wgsl"))
        };
        let topology = match self.topology {
            Topology::Triangles => PrimitiveTopology::TriangleList,
            Topology::Lines => PrimitiveTopology::LineList,
            Topology::Points => PrimitiveTopology::PointList,
        };
        let polygon_mode = if self.wireframe { PolygonMode::Line } else { PolygonMode::Fill };
        let set_back = DepthBiasState { constant: -16, slope_scale: -1.5, clamp: 0.0 };
        Material::new(MaterialDescriptor {
            vertex_layouts: vec![vertices::LAYOUT, INSTANCE_LAYOUT],
            layer: if self.blended { SortLayer::TRANSPARENT } else { SortLayer::OPAQUE },
            primitive: PrimitiveState { topology, polygon_mode, cull_mode: self.cull_mode, ..default() },
            blend: self.blended.then_some(BlendState::ALPHA_BLENDING),
            // The picture stays opaque, whatever a texture's alpha.
            write_mask: if self.blended { ColorWrites::COLOR } else { ColorWrites::ALL },
            depth_write: !self.blended,
            depth_bias: if self.under_wireframe { set_back } else { default() },
            lens_distortion: true,
            // A model may be open, so both sides cast.
            shadow: self.outdoors.then_some(ShadowCasting {
                vertex_entry: "vertex",
                fragment_entry: self.cut_out.then_some("cutout"),
                cull_mode: None,
                slope_bias: -2.0,
            }),
            projection: (self.topology == Topology::Triangles).then(|| Arc::new(surface)),
            ..MaterialDescriptor::new(shader, vertices::LAYOUT)
        })
    }
}
