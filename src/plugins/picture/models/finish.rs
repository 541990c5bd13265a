//! The pipelines that draw models.

use bevy::prelude::default;
use wgpu::*;

use super::instance::VALUES;
use crate::{
    formats::model::Topology,
    plugins::picture::{Materials, depth_test, pipeline, pipelines::Viewer, vertices},
};

/// All that decides a pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Finish {
    pub topology: Topology,
    pub outdoors: bool,
    /// None, a picture, or that and one for what it emits.
    pub textures: i8,
    pub cut_out: bool,
    pub blended: bool,
    /// Which faces are left out.
    pub culled: Option<Face>,
    pub wires: bool,
    /// Set back a little, so that wires show on it.
    pub under_wires: bool,
}

impl Finish {
    /// The shader, which of its variants this is, and its vertices.
    pub fn shader(self) -> (String, i8, [VertexBufferLayout<'static>; 2]) {
        let source = include_str!("../../../../assets/shaders/model.wgsl");
        let source = format!("const OUTDOORS = {};\nconst CUT_OUT = {};\n{source}", self.outdoors, self.cut_out);
        (source, self.textures, [vertices::SOLID, VALUES])
    }

    pub fn pipeline(self, materials: &Materials, format: TextureFormat, viewer: Viewer) -> RenderPipeline {
        let casting = viewer == Viewer::Light;
        let (source, variant, buffers) = self.shader();
        let (device, module) = (&materials.gpu.device, materials.module(&source, variant));
        let blend =
            self.blended.then_some(BlendState { color: BlendState::ALPHA_BLENDING.color, alpha: BlendComponent::OVER });
        // The picture stays opaque, whatever a texture's alpha.
        let targets = [Some(ColorTargetState { format, blend, write_mask: ColorWrites::COLOR })];
        let mut descriptor = pipeline(&module, Some(&materials.layout), &buffers, if casting { &[] } else { &targets });
        if viewer == Viewer::Lens {
            descriptor.vertex.compilation_options.constants = &[("DISTORTED", 1.0)];
        }
        descriptor.primitive.topology = match self.topology {
            Topology::Triangles => PrimitiveTopology::TriangleList,
            Topology::Lines => PrimitiveTopology::LineList,
            Topology::Points => PrimitiveTopology::PointList,
        };
        if self.wires && device.features().contains(Features::POLYGON_MODE_LINE) {
            descriptor.primitive.polygon_mode = PolygonMode::Line;
        }
        let mut depth = depth_test(!self.blended);
        if casting {
            // A model may be open, so both sides cast.
            let fragment = descriptor.fragment.filter(|_| self.cut_out);
            descriptor.fragment = fragment.map(|state| FragmentState { entry_point: Some("cutout"), ..state });
            depth.bias = DepthBiasState { slope_scale: -2.0, ..default() };
        } else {
            descriptor.primitive.cull_mode = self.culled;
            descriptor.multisample.count = materials.quality.samples();
            if self.under_wires {
                depth.bias = DepthBiasState { constant: -16, slope_scale: -1.5, clamp: 0.0 };
            }
        }
        descriptor.depth_stencil = Some(depth);
        device.create_render_pipeline(&descriptor)
    }
}
