//! Each material's pipelines, compiled when they are first needed.

use bevy::prelude::default;
use rustc_hash::FxHashMap;
use wgpu::*;

use super::{
    context::{DEPTH_FORMAT, FLOAT_FORMAT, RenderContext},
    material::Material,
    settings::Quality,
};

pub(super) const STRETCH: &str = include_str!("../../assets/shaders/stretch.wgsl");

/// By the material, the format that it is drawn into and whether it is seen through a distorting lens.
#[derive(Default)]
pub(super) struct PipelineCache(FxHashMap<(Material, TextureFormat, bool), MaterialPipelines>);

pub(super) struct MaterialPipelines {
    pub(crate) main: RenderPipeline,
    pub(crate) shadow: Option<RenderPipeline>,
    /// Into the depth that post passes read.
    pub(crate) depth: Option<RenderPipeline>,
}

impl PipelineCache {
    pub(crate) fn get(
        &mut self,
        context: &RenderContext,
        material: &Material,
        format: TextureFormat,
        distorted: bool,
    ) -> &MaterialPipelines {
        let distorted = distorted && material.lens_distortion;
        let compile = || MaterialPipelines::new(context, material, format, distorted);
        self.0.entry((material.clone(), format, distorted)).or_insert_with(compile)
    }
}

impl MaterialPipelines {
    fn new(context: &RenderContext, material: &Material, format: TextureFormat, distorted: bool) -> Self {
        let (device, module) = (&context.gpu.device, context.shader_module(&material.shader));
        let targets = [Some(ColorTargetState { format, blend: material.blend, write_mask: material.write_mask })];
        let depth = |bias| Some(DepthStencilState { bias, ..depth_test(material.depth_write) });
        let mut main = pipeline_descriptor(&module, Some(&context.pipeline_layout), &material.vertex_layouts, &targets);
        main.primitive = material.primitive;
        if !device.features().contains(Features::POLYGON_MODE_LINE) {
            main.primitive.polygon_mode = PolygonMode::Fill;
        }

        let shadow = material.shadow.map(|casting| {
            let mut shadow = main.clone();
            shadow.vertex.entry_point = Some(casting.vertex_entry);
            shadow.fragment = (shadow.fragment.zip(casting.fragment_entry)).map(|(state, entry)| FragmentState {
                entry_point: Some(entry),
                targets: &[],
                ..state
            });
            shadow.primitive.cull_mode = casting.cull_mode;
            shadow.depth_stencil = depth(DepthBiasState { slope_scale: casting.slope_bias, ..default() });
            device.create_render_pipeline(&shadow)
        });

        main.vertex.entry_point = Some(material.vertex_entry);
        main.fragment.iter_mut().for_each(|state| state.entry_point = Some(material.fragment_entry));
        if distorted {
            main.vertex.compilation_options.constants = &[("DISTORTED", 1.0)];
        }
        main.depth_stencil = depth(material.depth_bias);
        let depth = (format == FLOAT_FORMAT && material.depth_write).then(|| {
            // The low level has one sample too, so its shader is the one that discards a material's holes.
            let holes = material.has_holes().then(|| context.shader_module_at(Quality::Low, &material.shader));
            let fragment = main.fragment.clone().zip(holes.as_ref());
            device.create_render_pipeline(&RenderPipelineDescriptor {
                vertex: VertexState { module: holes.as_ref().unwrap_or(&module), ..main.vertex.clone() },
                fragment: fragment.map(|(state, module)| FragmentState { module, targets: &[], ..state }),
                ..main.clone()
            })
        });
        main.multisample.count = context.quality.samples();
        main.multisample.alpha_to_coverage_enabled = material.alpha_to_coverage && main.multisample.count > 1;
        Self { main: device.create_render_pipeline(&main), shadow, depth }
    }
}

/// A module's `vertex` and `fragment`, with no depth and no culling.
pub fn pipeline_descriptor<'a>(
    module: &'a ShaderModule,
    layout: Option<&'a PipelineLayout>,
    buffers: &'a [VertexBufferLayout],
    targets: &'a [Option<ColorTargetState>],
) -> RenderPipelineDescriptor<'a> {
    RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: VertexState { module, entry_point: Some("vertex"), compilation_options: default(), buffers },
        fragment: Some(FragmentState {
            module,
            entry_point: Some("fragment"),
            compilation_options: default(),
            targets,
        }),
        primitive: default(),
        depth_stencil: None,
        multisample: default(),
        multiview_mask: None,
        cache: None,
    }
}

/// Depth is reversed: 1 is nearest.
pub(crate) fn depth_test(writes: bool) -> DepthStencilState {
    DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(CompareFunction::GreaterEqual),
        stencil: default(),
        bias: default(),
    }
}
