//! Drawing a frame.

use bevy::prelude::{UVec2, default};
use wgpu::*;

use super::{
    frame::{Environment, Frame, Piece},
    materials::{Bindings, DEPTH_FORMAT, Materials},
    pipelines::Pipelines,
};

/// Draws frames into targets of one format.
pub struct Painter {
    materials: Materials,
    pipelines: Pipelines,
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
        Self { materials: materials.clone(), pipelines: Pipelines::new(materials, format), attachments: None }
    }

    pub fn format(&self) -> TextureFormat {
        self.pipelines.format
    }

    /// Draws `frame` at `size`, stretched over `target` if that has another.
    pub fn draw(&mut self, frame: &mut Frame, encoder: &mut CommandEncoder, target: &TextureView, size: UVec2) {
        let Self { materials, pipelines, attachments } = self;
        let draw_pieces = |mut pass: RenderPass, bindings: &Bindings, environment, pieces: &[Piece], casting| {
            materials.gpu.queue.write_buffer(&bindings.environment, 0, bytemuck::bytes_of::<Environment>(&environment));
            pass.set_bind_group(0, &bindings.group, &[]);
            for piece in pieces {
                let (seen, cast) = &pipelines.materials[piece.material as usize];
                let Some(pipeline) = (if casting { cast.as_ref() } else { Some(seen) }) else { continue };
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, piece.pictures.as_ref().unwrap_or(&materials.no_pictures), &[]);
                pass.set_vertex_buffer(0, piece.mesh.vertices.slice(..));
                pass.set_index_buffer(piece.mesh.indices.slice(..), IndexFormat::Uint32);
                pass.draw_indexed(piece.indices.clone(), 0, piece.highlight..piece.highlight + 1);
            }
        };
        for shadow in std::mem::take(&mut frame.shadow_passes) {
            let (bindings, map) = &materials.cascades[shadow.cascade];
            let environment = Environment { clip_from_world: shadow.clip_from_world, ..frame.environment };
            draw_pieces(begin(encoder, None, Some((map, StoreOp::Store))), bindings, environment, &shadow.pieces, true);
        }

        let scaled = size != UVec2::new(target.texture().width(), target.texture().height());
        attachments.take_if(|kept| kept.size != size || kept.scaled.is_some() != scaled);
        let attachments =
            attachments.get_or_insert_with(|| Attachments::new(materials, pipelines.format, size, scaled));
        let resolved = attachments.scaled.as_ref().map_or(target, |(view, _)| view);
        let colour = match &attachments.multisampled {
            Some(multisampled) => attach(multisampled, Some(resolved), BLANK),
            None => attach(resolved, None, BLANK),
        };
        let pass = begin(encoder, Some(colour), Some((&attachments.depth, StoreOp::Discard)));
        draw_pieces(pass, &materials.eye, frame.environment, &frame.pieces, false);

        if let Some((_, picture)) = &attachments.scaled {
            let mut pass = begin(encoder, Some(attach(target, None, BLANK)), None);
            pass.set_pipeline(&pipelines.stretch);
            pass.set_bind_group(0, &materials.eye.group, &[]);
            pass.set_bind_group(1, picture, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

/// A pass that keeps what `target` already holds.
pub fn pass_over<'a>(encoder: &'a mut CommandEncoder, target: &TextureView) -> RenderPass<'a> {
    begin(encoder, Some(attach(target, None, LoadOp::Load)), None)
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
