//! Starting render passes, and the way for a plugin to add its own.

use bevy::prelude::default;
use wgpu::*;

/// Drawing with a plugin's own passes and pipelines, for each frame in which it is in the [`super::DrawList`].
pub trait CustomDraw: Send + Sync {
    /// Records passes before the main one, whose target has this `format`.
    fn before_main_pass(&self, _encoder: &mut CommandEncoder, _format: TextureFormat) {}
    /// Draws after all that is opaque, the sky included, and before what is transparent. Its pipelines take that
    /// format, the depth format and the quality's samples.
    fn in_main_pass(&self, _pass: &mut RenderPass) {}
    /// Records passes over the finished picture, which has one sample and is not yet under the interface.
    fn after_main_pass(&self, _encoder: &mut CommandEncoder, _target: &TextureView) {}
    /// A number that stays the same while what it draws does, which lets the window go idle.
    fn fingerprint(&self) -> Option<u64> {
        None
    }
}

/// A pass that keeps what `target` already holds.
pub fn overlay_pass<'a>(encoder: &'a mut CommandEncoder, target: &TextureView) -> RenderPass<'a> {
    begin_pass(encoder, Some(colour_attachment(target, None, LoadOp::Load)), None)
}

/// A pass that draws `map` afresh.
pub(crate) fn depth_pass<'a>(encoder: &'a mut CommandEncoder, map: &TextureView) -> RenderPass<'a> {
    begin_pass(encoder, None, Some((map, StoreOp::Store)))
}

/// Runs a pipeline whose vertices are those of stretch.wgsl over all of `target`.
pub(super) fn cover(
    encoder: &mut CommandEncoder,
    target: &TextureView,
    pipeline: &RenderPipeline,
    groups: &[&BindGroup],
) {
    let mut pass = begin_pass(encoder, Some(colour_attachment(target, None, LoadOp::Clear(Color::BLACK))), None);
    pass.set_pipeline(pipeline);
    groups.iter().zip(0..).for_each(|(group, index)| pass.set_bind_group(index, *group, &[]));
    pass.draw(0..3, 0..1);
}

pub(super) fn colour_attachment<'a>(
    view: &'a TextureView,
    resolve_target: Option<&'a TextureView>,
    load: LoadOp<Color>,
) -> RenderPassColorAttachment<'a> {
    // Samples that are resolved need never leave a phone's tile memory.
    let store = if resolve_target.is_some() { StoreOp::Discard } else { StoreOp::Store };
    RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops: Operations { load, store } }
}

pub(super) fn begin_pass<'a>(
    encoder: &'a mut CommandEncoder,
    colour: Option<RenderPassColorAttachment>,
    depth: Option<(&TextureView, StoreOp)>,
) -> RenderPass<'a> {
    encoder.begin_render_pass(&RenderPassDescriptor {
        color_attachments: colour.map(Some).as_slice(),
        depth_stencil_attachment: depth.map(|(view, store)| RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store }),
            stencil_ops: None,
        }),
        ..default()
    })
}
