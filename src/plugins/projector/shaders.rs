//! The projector's pipelines, each made when it is first needed.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::{Commands, Deref, Res, Resource, default};
use rustc_hash::FxHashMap;
use wgpu::*;

use super::light::{NEAR, RANGE};
use crate::plugins::picture::{Finish, Material, Materials, Piece, depth_test, pipeline};

pub const MASK_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// What pieces are drawn for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// From the lens, into its depth map.
    Blocking,
    /// From a lamp, into the mask of a plane.
    Flattened,
    /// The projected light, over a campus that is already drawn.
    Outdoors(TextureFormat),
    /// A room, with all its light.
    Indoors(TextureFormat),
}

/// One for the whole app, since a software driver compiles slowly and keeps the memory that it took.
#[derive(Resource, Clone, Deref)]
pub struct Shaders(Arc<Shared>);

pub struct Shared {
    pub materials: Materials,
    /// Of the beam's values, and of its depth map and picture.
    pub(super) layouts: [BindGroupLayout; 2],
    pipelines: Mutex<FxHashMap<(Task, u8, Option<Finish>), RenderPipeline>>,
}

pub(super) fn set_up(mut commands: Commands, materials: Res<Materials>) {
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: TextureViewDimension::D2,
        multisampled: false,
    };
    let values =
        BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
    let textures = [TextureSampleType::Depth, TextureSampleType::Float { filterable: true }].map(texture);
    let layouts = [&[values][..], &textures].map(|types| materials.gpu.layout(types));
    commands.insert_resource(Shaders(Arc::new(Shared { materials: materials.clone(), layouts, pipelines: default() })));
}

impl Shaders {
    /// The pass must have the beam's groups already.
    pub(super) fn draw(&self, pass: &mut RenderPass, task: Task, pieces: &[Piece]) {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        pass.set_bind_group(0, &self.materials.eye.group, &[]);
        for piece in pieces {
            let material = if piece.material.is_ground() { Material::Ground } else { piece.material.close_up() };
            let finish = piece.instance.as_ref().map(|instance| instance.finish);
            let build = || self.pipeline(task, material, finish);
            pass.set_pipeline(pipelines.entry((task, material as u8, finish)).or_insert_with(build));
            pass.set_bind_group(1, piece.pictures.as_ref().unwrap_or(&self.materials.no_pictures), &[]);
            piece.draw(pass);
        }
    }

    fn module(
        &self,
        material: Material,
        finish: Option<Finish>,
        cut: bool,
    ) -> (ShaderModule, Vec<VertexBufferLayout<'static>>) {
        let (own, variant, buffers) = finish.map_or_else(
            || {
                let (source, variant, layout) = material.shader();
                (source.to_owned(), variant, vec![layout])
            },
            |finish| {
                let (source, variant, layouts) = finish.shader();
                (source, variant, layouts.into())
            },
        );
        let adapter = match material {
            Material::Model => include_str!("../../../assets/shaders/projector/model.wgsl"),
            Material::Leaves => include_str!("../../../assets/shaders/projector/leaves.wgsl"),
            Material::Ground => include_str!("../../../assets/shaders/projector/ground.wgsl"),
            _ => include_str!("../../../assets/shaders/projector/solid.wgsl"),
        };
        let light = include_str!("../../../assets/shaders/projector/light.wgsl");
        let (derived, plane) = (finish.is_some(), material == Material::Pictured);
        let source = format!(
            "const NEAR = {NEAR:?}; const RANGE = {RANGE:?};
            const CUT = {cut}; const DERIVED = {derived}; const PLANE = {plane};\n{own}\n{adapter}\n{light}"
        );
        (self.materials.module(&source, variant), buffers)
    }

    fn pipeline(&self, task: Task, material: Material, finish: Option<Finish>) -> RenderPipeline {
        let (Shared { materials, layouts: [values, textures], .. }, leaves) = (&*self.0, material == Material::Leaves);
        let casting = matches!(task, Task::Blocking | Task::Flattened);
        let blended = finish.is_some_and(|finish| finish.blended);
        let cut = leaves || finish.is_some_and(|finish| finish.cut_out) || (blended && casting);
        let (module, buffers) = self.module(material, finish, cut);

        let groups = [&materials.shared, &materials.pictures, values, textures].map(Some);
        let bind_group_layouts = &groups[..if casting { 3 } else { 4 }];
        let layout =
            materials.gpu.device.create_pipeline_layout(&PipelineLayoutDescriptor { bind_group_layouts, ..default() });
        let both = |dst_factor, operation| {
            let component = BlendComponent { src_factor: BlendFactor::One, dst_factor, operation };
            Some(BlendState { color: component, alpha: component })
        };
        let target = |format, blend, write_mask| Some(ColorTargetState { format, blend, write_mask });
        let (fragment, target) = match task {
            Task::Blocking => ("blocking", None),
            // The greater of two marks is one mark, so shadows that overlap darken once.
            Task::Flattened => {
                ("flattened", target(MASK_FORMAT, both(BlendFactor::One, BlendOperation::Max), ColorWrites::ALL))
            }
            // The picture holds encoded colours, in which a screen is close to a sum of light.
            Task::Outdoors(format) => {
                ("outdoors", target(format, both(BlendFactor::OneMinusSrc, BlendOperation::Add), ColorWrites::COLOR))
            }
            Task::Indoors(format) if blended => {
                ("indoors", target(format, Some(BlendState::ALPHA_BLENDING), ColorWrites::COLOR))
            }
            Task::Indoors(format) => ("indoors", target(format, None, ColorWrites::ALL)),
        };
        let targets = Vec::from_iter(target.map(Some));

        let mut descriptor = pipeline(&module, Some(&layout), &buffers, &targets);
        descriptor.vertex.entry_point = Some(if casting { "from_the_lens" } else { "from_the_eye" });
        let shaded = descriptor.fragment.filter(|_| cut || task != Task::Blocking);
        descriptor.fragment = shaded.map(|state| FragmentState { entry_point: Some(fragment), ..state });
        let biased = |writes, bias| Some(DepthStencilState { bias, ..depth_test(writes) });
        descriptor.depth_stencil = match task {
            // Set back by more than a filtered fetch reaches, so that a face never shades itself.
            Task::Blocking => biased(true, DepthBiasState { slope_scale: -2.0, ..default() }),
            Task::Flattened => None,
            // Another shader need not give a vertex the very same depth.
            Task::Outdoors(_) => biased(false, DepthBiasState { constant: 32, ..default() }),
            Task::Indoors(_) => Some(depth_test(!blended)),
        };
        if !casting {
            descriptor.primitive.cull_mode = finish.map_or((!leaves).then_some(Face::Back), |finish| finish.culled);
            descriptor.multisample.count = materials.quality.samples();
        }
        materials.gpu.device.create_render_pipeline(&descriptor)
    }
}
