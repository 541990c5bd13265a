//! Drawing a frame: the shadow maps, the main pass, and the post passes or the stretch to the target's size.

use bevy::prelude::{UVec2, default};
use wgpu::*;

use super::{
    context::{DEPTH_FORMAT, FLOAT_FORMAT, RenderContext},
    draw_list::DrawItem,
    early_flush::EarlyFlush,
    frame::RenderFrame,
    material::SortLayer,
    passes::{begin_pass, colour_attachment, cover, depth_pass},
    pipelines::{PipelineCache, STRETCH, pipeline_descriptor},
    post::{self, PostProcessor, PostTargets},
    uniforms::FrameUniforms,
};

const CLEAR: LoadOp<Color> = LoadOp::Clear(Color { r: 0.15, g: 0.19, b: 0.22, a: 1.0 });

/// Draws frames into targets of one format.
pub(crate) struct Renderer {
    context: RenderContext,
    format: TextureFormat,
    pipelines: PipelineCache,
    stretch: RenderPipeline,
    post: PostProcessor,
    early_flush: EarlyFlush,
    attachments: Option<Attachments>,
}

/// What decides the [`Attachments`] of a frame.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    size: UVec2,
    /// Of the main pass.
    format: TextureFormat,
    is_scaled: bool,
}

/// The textures that a frame is drawn through on the way to its target.
struct Attachments {
    layout: Layout,
    depth: TextureView,
    multisampled: Option<TextureView>,
    route: Route,
}

/// How the main pass's picture reaches the target.
enum Route {
    Direct,
    Stretched(TextureView, BindGroup),
    Processed(Box<PostTargets>),
}

impl Renderer {
    pub(crate) fn new(context: &RenderContext, format: TextureFormat) -> Self {
        let (device, module, targets) = (&context.gpu.device, context.shader_module(STRETCH), [Some(format.into())]);
        let stretch = pipeline_descriptor(&module, Some(&context.pipeline_layout), &[], &targets);
        Self {
            context: context.clone(),
            format,
            pipelines: default(),
            stretch: device.create_render_pipeline(&stretch),
            post: PostProcessor::new(context, format),
            early_flush: EarlyFlush::new(device),
            attachments: None,
        }
    }

    pub(crate) fn format(&self) -> TextureFormat {
        self.format
    }

    /// Draws `frame` at `size`, stretched over `target` if that has another.
    pub(crate) fn draw(
        &mut self,
        frame: &mut RenderFrame,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        size: UVec2,
    ) {
        let is_processed = self.context.has_post_passes && frame.outdoors;
        let (size, format) = if is_processed { (post::fitted(size), FLOAT_FORMAT) } else { (size, self.format) };
        let is_scaled = size != UVec2::new(target.texture().width(), target.texture().height());
        let layout = Layout { size, format, is_scaled };
        let kept = self.attachments.take().filter(|kept| kept.layout == layout);
        let attachments = kept.unwrap_or_else(|| self.new_attachments(layout));

        let direct = frame.uniforms.direct * if is_processed { post::SUN_GAIN } else { 1.0 };
        let uniforms = FrameUniforms { direct, ..frame.uniforms };
        self.context.gpu.queue.write_buffer(&self.context.eye.uniforms, 0, bytemuck::bytes_of(&uniforms));
        frame.custom_draws.iter().for_each(|custom| custom.before_main_pass(encoder, format));
        self.draw_shadow_maps(frame, encoder, format);
        match &attachments.route {
            Route::Direct => self.draw_main_pass(frame, encoder, &attachments, target),
            Route::Stretched(view, picture) => {
                self.draw_main_pass(frame, encoder, &attachments, view);
                cover(encoder, target, &self.stretch, &[&self.context.eye.group, picture]);
            }
            Route::Processed(targets) => {
                self.draw_depth(frame, encoder, &targets.depth);
                self.draw_main_pass(frame, encoder, &attachments, targets.scene());
                self.post.run(encoder, &uniforms, targets, target);
            }
        }
        frame.custom_draws.iter().for_each(|custom| custom.after_main_pass(encoder, target));
        self.attachments = Some(attachments);
    }

    fn new_attachments(&self, layout: Layout) -> Attachments {
        let (Self { context, .. }, Layout { size, format, is_scaled }) = (self, layout);
        let view = |format, samples| context.gpu.target([size.x, size.y, 1], format, samples).create_view(&default());
        let route = if format == FLOAT_FORMAT {
            Route::Processed(Box::new(self.post.targets(size)))
        } else if is_scaled {
            let picture = view(format, 1);
            Route::Stretched(picture.clone(), context.bind_textures(&[picture]))
        } else {
            Route::Direct
        };
        let samples = context.quality.samples();
        let multisampled = (samples > 1).then(|| view(format, samples));
        Attachments { layout, depth: view(DEPTH_FORMAT, samples), multisampled, route }
    }

    fn draw_shadow_maps(&mut self, frame: &mut RenderFrame, encoder: &mut CommandEncoder, format: TextureFormat) {
        let Self { context, pipelines, early_flush, .. } = self;
        for shadow in std::mem::take(&mut frame.shadow_passes) {
            let (bindings, map) = &context.cascades[shadow.cascade];
            let uniforms = FrameUniforms { clip_from_world: shadow.clip_from_world, ..frame.uniforms };
            context.gpu.queue.write_buffer(&bindings.uniforms, 0, bytemuck::bytes_of(&uniforms));
            let mut pass = depth_pass(encoder, map);
            pass.set_bind_group(0, &bindings.group, &[]);
            early_flush.draw_all(&mut pass, &shadow.items, |pass, item| {
                if let Some(pipeline) = &pipelines.get(context, &item.material, format, false).shadow {
                    pass.set_pipeline(pipeline);
                    item.draw(pass, &context.blank_textures);
                }
            });
        }
    }

    fn draw_depth(&mut self, frame: &RenderFrame, encoder: &mut CommandEncoder, depth: &TextureView) {
        let Self { context, pipelines, .. } = self;
        let mut pass = depth_pass(encoder, depth);
        pass.set_bind_group(0, &context.eye.group, &[]);
        for item in &frame.items {
            if let Some(pipeline) = &pipelines.get(context, &item.material, FLOAT_FORMAT, false).depth {
                pass.set_pipeline(pipeline);
                item.draw(&mut pass, &context.blank_textures);
            }
        }
    }

    fn draw_main_pass(
        &mut self,
        frame: &RenderFrame,
        encoder: &mut CommandEncoder,
        attachments: &Attachments,
        resolved: &TextureView,
    ) {
        let Self { context, pipelines, early_flush, .. } = self;
        let has_sky = frame.items.iter().any(|item| item.material.layer == SortLayer::SKY);
        // Post passes read alpha, which some materials do not write.
        let is_filled = has_sky && !matches!(attachments.route, Route::Processed(_));
        // SAFETY: the sky fills every pixel that nothing else has.
        let load = if is_filled { LoadOp::DontCare(unsafe { LoadOpDontCare::enabled() }) } else { CLEAR };
        let colour = match &attachments.multisampled {
            Some(multisampled) => colour_attachment(multisampled, Some(resolved), load),
            None => colour_attachment(resolved, None, load),
        };

        let distorted = frame.uniforms.lens.is_enabled();
        let mut draw = |pass: &mut RenderPass, item: &DrawItem| {
            pass.set_pipeline(&pipelines.get(context, &item.material, attachments.layout.format, distorted).main);
            item.draw(pass, &context.blank_textures);
        };
        let (opaque, transparent) =
            frame.items.split_at(frame.items.partition_point(|item| !item.material.is_transparent()));
        let mut pass = begin_pass(encoder, Some(colour), Some((&attachments.depth, StoreOp::Discard)));
        pass.set_bind_group(0, &context.eye.group, &[]);
        early_flush.draw_all(&mut pass, opaque, &mut draw);
        frame.custom_draws.iter().for_each(|custom| custom.in_main_pass(&mut pass));
        pass.set_bind_group(0, &context.eye.group, &[]);
        transparent.iter().for_each(|item| draw(&mut pass, item));
    }
}
