//! The projector's pipelines, each made when it is first needed.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::{Commands, Deref, If, Res, Resource, default};
use rustc_hash::FxHashMap;
use wgpu::*;

use super::light::{NEAR, RANGE};
use crate::render::{
    DrawItem, Material, ProjectionSurface, RenderContext, depth_test, pipeline_descriptor, solid::PICTURED, with_flags,
};

pub(crate) const MASK_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// What items are drawn for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ProjectorPass {
    /// From the lens, into its depth map.
    DepthMap,
    /// From a lamp, into the mask of a plane.
    PlanarShadow,
    /// The projected light, over a campus that is already drawn.
    Outdoors(TextureFormat),
    /// A room, with all its light.
    Indoors(TextureFormat),
}

/// A handle to the projector's pipelines. There is one for the whole app, since a software driver compiles slowly and keeps the memory that it took.
#[derive(Resource, Clone, Deref)]
pub(crate) struct ProjectorPipelines(Arc<PipelineStore>);

/// The layouts of a beam, and the pipelines that have been compiled.
pub(crate) struct PipelineStore {
    pub(crate) context: RenderContext,
    /// Of the beam's values, and of its depth map and picture.
    pub(super) layouts: [BindGroupLayout; 2],
    /// By the address of the surface, which is held so that the address is not used again.
    compiled: Mutex<FxHashMap<(ProjectorPass, usize), (Arc<ProjectionSurface>, RenderPipeline)>>,
}

pub(super) fn set_up(mut commands: Commands, context: If<Res<RenderContext>>) {
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: TextureViewDimension::D2,
        multisampled: false,
    };
    let uniforms =
        BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
    let textures = [TextureSampleType::Depth, TextureSampleType::Float { filterable: true }].map(texture);
    let layouts = [&[uniforms][..], &textures].map(|types| context.gpu.layout(types));
    commands.insert_resource(ProjectorPipelines(Arc::new(PipelineStore {
        context: context.clone(),
        layouts,
        compiled: default(),
    })));
}

impl ProjectorPipelines {
    /// The pass must have the beam's groups already.
    pub(super) fn draw(&self, pass: &mut RenderPass, kind: ProjectorPass, items: &[DrawItem]) {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        pass.set_bind_group(0, &self.context.eye.group, &[]);
        for item in items {
            let Some(surface) = &item.material.projection else { continue };
            let compile = || (surface.clone(), self.compile(kind, &item.material, surface));
            pass.set_pipeline(&compiled.entry((kind, Arc::as_ptr(surface).addr())).or_insert_with(compile).1);
            item.draw(pass, &self.context.blank_textures);
        }
    }

    fn compile(&self, kind: ProjectorPass, material: &Material, surface: &ProjectionSurface) -> RenderPipeline {
        let PipelineStore { context, layouts: [uniforms, textures], .. } = &*self.0;
        let casting = matches!(kind, ProjectorPass::DepthMap | ProjectorPass::PlanarShadow);
        let blended = material.is_transparent();
        let cut = surface.cut_out || (blended && casting);
        let flags = [("CUT", cut), ("DERIVED", surface.derive_normals), ("PLANE", *material == *PICTURED)];
        let light = with_flags(include_str!("../../../assets/shaders/projector/light.wgsl"), &flags);
        let module = context
            .shader_module(&format!("const NEAR = {NEAR:?};\nconst RANGE = {RANGE:?};\n{}\n{light}", surface.shader));

        let groups = [&context.view_layout, &context.textures_layout, uniforms, textures].map(Some);
        let bind_group_layouts = &groups[..if casting { 3 } else { 4 }];
        let layout =
            context.gpu.device.create_pipeline_layout(&PipelineLayoutDescriptor { bind_group_layouts, ..default() });
        let both = |dst_factor, operation| {
            let component = BlendComponent { src_factor: BlendFactor::One, dst_factor, operation };
            Some(BlendState { color: component, alpha: component })
        };
        let target = |format, blend, write_mask| Some(ColorTargetState { format, blend, write_mask });
        let (fragment, target) = match kind {
            ProjectorPass::DepthMap => ("blocking", None),
            // The greater of two marks is one mark, so shadows that overlap darken once.
            ProjectorPass::PlanarShadow => {
                ("flattened", target(MASK_FORMAT, both(BlendFactor::One, BlendOperation::Max), ColorWrites::ALL))
            }
            // The picture holds encoded colours, in which a screen is close to a sum of light.
            ProjectorPass::Outdoors(format) => {
                ("outdoors", target(format, both(BlendFactor::OneMinusSrc, BlendOperation::Add), ColorWrites::COLOR))
            }
            ProjectorPass::Indoors(format) if blended => {
                ("indoors", target(format, Some(BlendState::ALPHA_BLENDING), ColorWrites::COLOR))
            }
            ProjectorPass::Indoors(format) => ("indoors", target(format, None, ColorWrites::ALL)),
        };
        let targets = Vec::from_iter(target.map(Some));

        let mut descriptor = pipeline_descriptor(&module, Some(&layout), &material.vertex_layouts, &targets);
        descriptor.vertex.entry_point = Some(if casting { "from_the_lens" } else { "from_the_eye" });
        let shaded = descriptor.fragment.filter(|_| cut || kind != ProjectorPass::DepthMap);
        descriptor.fragment = shaded.map(|state| FragmentState { entry_point: Some(fragment), ..state });
        let biased = |writes, bias| Some(DepthStencilState { bias, ..depth_test(writes) });
        descriptor.depth_stencil = match kind {
            // Set back by more than a filtered fetch reaches, so that a face never shades itself.
            ProjectorPass::DepthMap => biased(true, DepthBiasState { slope_scale: -2.0, ..default() }),
            ProjectorPass::PlanarShadow => None,
            // Another shader need not give a vertex the very same depth.
            ProjectorPass::Outdoors(_) => biased(false, DepthBiasState { constant: 32, ..default() }),
            ProjectorPass::Indoors(_) => Some(depth_test(!blended)),
        };
        if !casting {
            descriptor.primitive.cull_mode = material.primitive.cull_mode;
            descriptor.multisample.count = context.quality.samples();
        }
        context.gpu.device.create_render_pipeline(&descriptor)
    }
}
