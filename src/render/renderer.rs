//! Drawing a frame: the shadow maps, the main pass, and the stretch to the target's size.

use bevy::prelude::{UVec2, default};
use wgpu::*;

use super::{
    context::{DEPTH_FORMAT, RenderContext},
    draw_list::DrawItem,
    early_flush::EarlyFlush,
    frame::RenderFrame,
    material::SortLayer,
    passes::{begin_pass, colour_attachment, depth_pass},
    pipelines::PipelineCache,
    uniforms::FrameUniforms,
};

const CLEAR: LoadOp<Color> = LoadOp::Clear(Color { r: 0.15, g: 0.19, b: 0.22, a: 1.0 });

/// Draws frames into targets of one format.
pub(crate) struct Renderer {
    context: RenderContext,
    pipelines: PipelineCache,
    early_flush: EarlyFlush,
    attachments: Option<Attachments>,
}

/// The textures that a frame is drawn through on the way to its target.
struct Attachments {
    size: UVec2,
    depth: TextureView,
    multisampled: Option<TextureView>,
    /// Where the picture is drawn when that is not at the target's own size.
    scaled: Option<(TextureView, BindGroup)>,
}

impl Attachments {
    fn new(context: &RenderContext, format: TextureFormat, size: UVec2, scaled: bool) -> Self {
        let samples = context.quality.samples();
        let view = |format, samples| context.gpu.target([size.x, size.y, 1], format, samples).create_view(&default());
        Self {
            size,
            depth: view(DEPTH_FORMAT, samples),
            multisampled: (samples > 1).then(|| view(format, samples)),
            scaled: scaled.then(|| view(format, 1)).map(|view| (view.clone(), context.bind_textures(&[view]))),
        }
    }
}

impl Renderer {
    pub(crate) fn new(context: &RenderContext, format: TextureFormat) -> Self {
        let (pipelines, early_flush) = (PipelineCache::new(context, format), EarlyFlush::new(&context.gpu.device));
        Self { context: context.clone(), pipelines, early_flush, attachments: None }
    }

    pub(crate) fn format(&self) -> TextureFormat {
        self.pipelines.format
    }

    /// Draws `frame` at `size`, stretched over `target` if that has another.
    pub(crate) fn draw(
        &mut self,
        frame: &mut RenderFrame,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        size: UVec2,
    ) {
        frame.custom_draws.iter().for_each(|custom| custom.before_main_pass(encoder, self.format()));
        self.draw_shadow_maps(frame, encoder);
        self.draw_main_pass(frame, encoder, target, size);
        if let Some((_, picture)) = self.attachments.as_ref().and_then(|attachments| attachments.scaled.as_ref()) {
            let mut pass = begin_pass(encoder, Some(colour_attachment(target, None, CLEAR)), None);
            pass.set_pipeline(&self.pipelines.stretch);
            pass.set_bind_group(0, &self.context.eye.group, &[]);
            pass.set_bind_group(1, picture, &[]);
            pass.draw(0..3, 0..1);
        }
        frame.custom_draws.iter().for_each(|custom| custom.after_main_pass(encoder, target));
    }

    fn draw_shadow_maps(&mut self, frame: &mut RenderFrame, encoder: &mut CommandEncoder) {
        let Self { context, pipelines, early_flush, .. } = self;
        for shadow in std::mem::take(&mut frame.shadow_passes) {
            let (bindings, map) = &context.cascades[shadow.cascade];
            let uniforms = FrameUniforms { clip_from_world: shadow.clip_from_world, ..frame.uniforms };
            context.gpu.queue.write_buffer(&bindings.uniforms, 0, bytemuck::bytes_of(&uniforms));
            let mut pass = depth_pass(encoder, map);
            pass.set_bind_group(0, &bindings.group, &[]);
            early_flush.draw_all(&mut pass, &shadow.items, |pass, item| {
                if let Some(pipeline) = &pipelines.get(context, &item.material, false).shadow {
                    pass.set_pipeline(pipeline);
                    item.draw(pass, &context.blank_textures);
                }
            });
        }
    }

    fn draw_main_pass(&mut self, frame: &RenderFrame, encoder: &mut CommandEncoder, target: &TextureView, size: UVec2) {
        let Self { context, pipelines, early_flush, attachments } = self;
        let scaled = size != UVec2::new(target.texture().width(), target.texture().height());
        attachments.take_if(|kept| kept.size != size || kept.scaled.is_some() != scaled);
        let attachments = attachments.get_or_insert_with(|| Attachments::new(context, pipelines.format, size, scaled));
        let resolved = attachments.scaled.as_ref().map_or(target, |(view, _)| view);
        let has_sky = frame.items.iter().any(|item| item.material.layer == SortLayer::SKY);
        // SAFETY: the sky fills every pixel that nothing else has.
        let load = if has_sky { LoadOp::DontCare(unsafe { LoadOpDontCare::enabled() }) } else { CLEAR };
        let colour = match &attachments.multisampled {
            Some(multisampled) => colour_attachment(multisampled, Some(resolved), load),
            None => colour_attachment(resolved, None, load),
        };
        context.gpu.queue.write_buffer(&context.eye.uniforms, 0, bytemuck::bytes_of(&frame.uniforms));

        let distorted = frame.uniforms.lens.is_enabled();
        let mut draw = |pass: &mut RenderPass, item: &DrawItem| {
            pass.set_pipeline(&pipelines.get(context, &item.material, distorted).main);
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
