//! Drawing a frame.

use bevy::prelude::{UVec2, default};
use wgpu::*;

use super::{
    frame::{Environment, Frame, Piece},
    materials::{DEPTH_FORMAT, Materials},
    pipelines::{Pipelines, Viewer},
    relay::Relay,
};

/// What a scene draws with pipelines of its own. Those take the target's `format`, the depth format and the
/// quality's samples.
pub trait Painting: Send + Sync {
    /// Before the picture's pass, for passes of its own.
    fn prepare(&self, _encoder: &mut CommandEncoder, _format: TextureFormat) {}
    /// In the picture's pass: after all that is opaque, the sky included, and before what can be seen through.
    fn paint(&self, pass: &mut RenderPass);
    /// A number that stays the same while what it paints does, which lets the window rest.
    fn fingerprint(&self) -> Option<u64> {
        None
    }
}

/// Draws frames into targets of one format.
pub struct Painter {
    materials: Materials,
    pipelines: Pipelines,
    relay: Relay,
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
    fn new(materials: &Materials, format: TextureFormat, size: UVec2, scaled: bool) -> Self {
        let samples = materials.quality.samples();
        let view = |format, samples| materials.gpu.target([size.x, size.y, 1], format, samples).create_view(&default());
        Self {
            size,
            depth: view(DEPTH_FORMAT, samples),
            multisampled: (samples > 1).then(|| view(format, samples)),
            scaled: scaled.then(|| view(format, 1)).map(|view| (view.clone(), materials.pictures(&[view]))),
        }
    }
}

impl Painter {
    pub fn new(materials: &Materials, format: TextureFormat) -> Self {
        let (pipelines, relay) = (Pipelines::new(materials, format), Relay::new(&materials.gpu.device));
        Self { materials: materials.clone(), pipelines, relay, attachments: None }
    }

    pub fn format(&self) -> TextureFormat {
        self.pipelines.format
    }

    /// Draws `frame` at `size`, stretched over `target` if that has another.
    pub fn draw(&mut self, frame: &mut Frame, encoder: &mut CommandEncoder, target: &TextureView, size: UVec2) {
        let Self { materials, pipelines, relay, attachments } = self;
        frame.paintings.iter().for_each(|painting| painting.prepare(encoder, pipelines.format));
        for shadow in std::mem::take(&mut frame.shadow_passes) {
            let (bindings, map) = &materials.cascades[shadow.cascade];
            let environment = Environment { clip_from_world: shadow.clip_from_world, ..frame.environment };
            materials.gpu.queue.write_buffer(&bindings.environment, 0, bytemuck::bytes_of(&environment));
            let mut pass = depth_pass(encoder, map);
            pass.set_bind_group(0, &bindings.group, &[]);
            relay.run(&mut pass, &shadow.pieces, |pass, piece| {
                draw_piece(pass, materials, pipelines, piece, Viewer::Light)
            });
        }

        let scaled = size != UVec2::new(target.texture().width(), target.texture().height());
        attachments.take_if(|kept| kept.size != size || kept.scaled.is_some() != scaled);
        let attachments =
            attachments.get_or_insert_with(|| Attachments::new(materials, pipelines.format, size, scaled));
        let resolved = attachments.scaled.as_ref().map_or(target, |(view, _)| view);
        let has_sky = frame.pieces.iter().any(|piece| piece.material.is_sky());
        // SAFETY: the sky fills every pixel that nothing else has.
        let load = if has_sky { LoadOp::DontCare(unsafe { LoadOpDontCare::enabled() }) } else { BLANK };
        let colour = match &attachments.multisampled {
            Some(multisampled) => attach(multisampled, Some(resolved), load),
            None => attach(resolved, None, load),
        };
        materials.gpu.queue.write_buffer(&materials.eye.environment, 0, bytemuck::bytes_of(&frame.environment));
        let mut pass = begin(encoder, Some(colour), Some((&attachments.depth, StoreOp::Discard)));
        let viewer = if frame.environment.lens.is_fitted() { Viewer::Lens } else { Viewer::Eye };
        let (opaque, rest) = frame.pieces.split_at(frame.pieces.partition_point(|piece| !piece.is_see_through()));
        pass.set_bind_group(0, &materials.eye.group, &[]);
        relay.run(&mut pass, opaque, |pass, piece| draw_piece(pass, materials, pipelines, piece, viewer));
        frame.paintings.iter().for_each(|painting| painting.paint(&mut pass));
        pass.set_bind_group(0, &materials.eye.group, &[]);
        rest.iter().for_each(|piece| draw_piece(&mut pass, materials, pipelines, piece, viewer));
        drop(pass);

        if let Some((_, picture)) = &attachments.scaled {
            let mut pass = begin(encoder, Some(attach(target, None, BLANK)), None);
            pass.set_pipeline(&pipelines.stretch);
            pass.set_bind_group(0, &materials.eye.group, &[]);
            pass.set_bind_group(1, picture, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

fn draw_piece(pass: &mut RenderPass, materials: &Materials, pipelines: &mut Pipelines, piece: &Piece, viewer: Viewer) {
    let Some(pipeline) = pipelines.of(materials, piece, viewer) else { return };
    pass.set_pipeline(pipeline);
    pass.set_bind_group(1, piece.pictures.as_ref().unwrap_or(&materials.no_pictures), &[]);
    piece.draw(pass);
}

impl Piece {
    /// With the pipeline and the bindings that the pass already has.
    pub fn draw(&self, pass: &mut RenderPass) {
        pass.set_vertex_buffer(0, self.mesh.vertices.slice(..));
        pass.set_index_buffer(self.mesh.indices.slice(..), IndexFormat::Uint32);
        let first = self.instance.as_ref().map_or(self.highlight, |instance| {
            pass.set_vertex_buffer(1, instance.values.slice(instance.offset..));
            0
        });
        pass.draw_indexed(self.indices.clone(), 0, first..first + 1);
    }
}

/// A pass that keeps what `target` already holds.
pub fn pass_over<'a>(encoder: &'a mut CommandEncoder, target: &TextureView) -> RenderPass<'a> {
    begin(encoder, Some(attach(target, None, LoadOp::Load)), None)
}

/// A pass that draws `map` afresh.
pub fn depth_pass<'a>(encoder: &'a mut CommandEncoder, map: &TextureView) -> RenderPass<'a> {
    begin(encoder, None, Some((map, StoreOp::Store)))
}

const BLANK: LoadOp<Color> = LoadOp::Clear(Color { r: 0.15, g: 0.19, b: 0.22, a: 1.0 });

fn attach<'a>(
    view: &'a TextureView,
    resolve_target: Option<&'a TextureView>,
    load: LoadOp<Color>,
) -> RenderPassColorAttachment<'a> {
    RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target,
        ops: Operations { load, store: StoreOp::Store },
    }
}

fn begin<'a>(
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
