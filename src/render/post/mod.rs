//! What the high level does to an outdoor picture after the main pass.
//!
//! The main pass then draws into a float target. Its colours are encoded just as for the screen, but may pass 1, so no
//! material needs to know which it draws into. WebGL2 cannot read multisampled depth, so the depth that the passes read
//! is drawn in a pass of its own.

mod passes;

use bevy::prelude::{Mat4, UVec2, Vec2, default};
use bytemuck::{Pod, Zeroable};
use rustc_hash::{FxHashMap, FxHashSet};
use wgpu::*;

use self::passes::{PASSES, Picture, PostPass};
use super::{
    context::{DEPTH_FORMAT, FLOAT_FORMAT, RenderContext},
    passes::cover,
    pipelines::{STRETCH, pipeline_descriptor},
    uniforms::FrameUniforms,
};

/// The most pixels that are drawn with post passes. Their samples take a gigabyte, which is all that some drivers allow.
const MAX_PIXELS: f32 = (1 << 25) as f32;

/// How much brighter direct light is under tone mapping. The other levels hold it back, or pale stone would clip.
pub(super) const SUN_GAIN: f32 = 1.3;

/// Mirrors the struct of its name in post/depth.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PostUniforms {
    clip_from_offset: Mat4,
    offset_from_clip: Mat4,
    size: Vec2,
    texel: Vec2,
}

/// The pipelines of the post passes, for one format of target.
pub(super) struct PostProcessor {
    context: RenderContext,
    format: TextureFormat,
    depth_layout: BindGroupLayout,
    uniforms: Buffer,
    /// For each of the [`PASSES`], once it has run.
    pipelines: [Option<RenderPipeline>; PASSES.len()],
}

/// The textures that the post passes need, for one size of picture.
pub(super) struct PostTargets {
    size: UVec2,
    pub(super) depth: TextureView,
    depth_group: BindGroup,
    pictures: FxHashMap<Picture, TextureView>,
    /// For each of the [`PASSES`].
    inputs: [BindGroup; PASSES.len()],
}

impl PostTargets {
    /// Where the main pass is to leave its picture.
    pub(super) fn scene(&self) -> &TextureView {
        &self.pictures[&Picture::Scene]
    }
}

/// `size`, or the largest of its shape that post passes take.
pub(super) fn fitted(size: UVec2) -> UVec2 {
    (size.as_vec2() * (MAX_PIXELS / size.as_vec2().element_product()).sqrt().min(1.0)).as_uvec2()
}

impl PostProcessor {
    pub(super) fn new(context: &RenderContext, format: TextureFormat) -> Self {
        // As a plain float texture with a sampler that does not filter, depth can be read in WebGL2 too.
        let depth_layout = context.gpu.layout(&[
            BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None },
            BindingType::Texture {
                sample_type: TextureSampleType::Float { filterable: false },
                view_dimension: TextureViewDimension::D2,
                multisampled: false,
            },
            BindingType::Sampler(SamplerBindingType::NonFiltering),
        ]);
        let uniforms = context.gpu.buffer(&[PostUniforms::zeroed()], BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Self { context: context.clone(), format, depth_layout, uniforms, pipelines: default() }
    }

    pub(super) fn targets(&self, size: UVec2) -> PostTargets {
        let gpu = &self.context.gpu;
        let view = |size: UVec2, format| gpu.target([size.x, size.y, 1], format, 1).create_view(&default());
        let (depth, nearest) = (view(size, DEPTH_FORMAT), gpu.device.create_sampler(&default()));
        let resources = [
            self.uniforms.as_entire_binding(),
            BindingResource::TextureView(&depth),
            BindingResource::Sampler(&nearest),
        ];
        let outputs = FxHashSet::from_iter(PASSES.iter().filter_map(|pass| pass.output)).into_iter();
        let pictures: FxHashMap<_, _> = outputs.map(|own| (own, view(own.size(size), FLOAT_FORMAT))).collect();
        let inputs = PASSES.map(|pass| {
            self.context.bind_textures(&Vec::from_iter(pass.inputs.iter().map(|input| pictures[input].clone())))
        });
        PostTargets { size, depth_group: gpu.bind(&self.depth_layout, resources), depth, pictures, inputs }
    }

    /// Runs the passes, the last of which fills `target`, whatever its size.
    pub(super) fn run(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: &FrameUniforms,
        targets: &PostTargets,
        target: &TextureView,
    ) {
        // Positions are taken from the eye, so that they are as fine at the edge of a map as at its centre.
        let clip_from_offset = frame.clip_from_world.as_dmat4() * Mat4::from_translation(frame.eye).as_dmat4();
        let uniforms = PostUniforms {
            clip_from_offset: clip_from_offset.as_mat4(),
            offset_from_clip: clip_from_offset.inverse().as_mat4(),
            size: targets.size.as_vec2(),
            texel: targets.size.as_vec2().recip(),
        };
        self.context.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        for (i, pass) in PASSES.iter().enumerate().filter(|(_, pass)| frame.night > 0.0 || !pass.only_at_night) {
            let pipeline = self.pipelines[i].take().unwrap_or_else(|| self.compile(pass));
            let output = pass.output.map_or(target, |output| &targets.pictures[&output]);
            cover(encoder, output, &pipeline, &[&self.context.eye.group, &targets.inputs[i], &targets.depth_group]);
            self.pipelines[i] = Some(pipeline);
        }
    }

    fn compile(&self, pass: &PostPass) -> RenderPipeline {
        let Self { context, depth_layout, .. } = self;
        let device = &context.gpu.device;
        let module = context
            .shader_module(&[STRETCH, include_str!("../../../assets/shaders/post/depth.wgsl"), pass.shader].concat());
        let bind_group_layouts = &[&context.view_layout, &context.textures_layout, depth_layout].map(Some);
        let layout = device.create_pipeline_layout(&PipelineLayoutDescriptor { bind_group_layouts, ..default() });
        let targets = [Some(if pass.output.is_some() { FLOAT_FORMAT } else { self.format }.into())];
        let mut descriptor = pipeline_descriptor(&module, Some(&layout), &[], &targets);
        descriptor.fragment.iter_mut().for_each(|state| state.entry_point = Some(pass.entry));
        device.create_render_pipeline(&descriptor)
    }
}
