//! Drawing a frame.

use bevy::prelude::{UVec2, default};
use wgpu::*;

use super::{
    frame::{Environment, Frame, Piece},
    materials::{Bindings, DEPTH_FORMAT, FORMAT, Materials},
};

/// The textures that a frame is drawn through on the way to its target.
#[derive(Default)]
pub struct Targets(Option<Attachments>);

struct Attachments {
    size: UVec2,
    depth: TextureView,
    multisampled: Option<TextureView>,
    /// Where the picture is drawn when that is not at the target's own size.
    scaled: Option<(TextureView, BindGroup)>,
}

impl Attachments {
    fn new(materials: &Materials, size: UVec2, scaled: bool) -> Self {
        let samples = materials.quality.samples();
        let view = |format, samples| materials.gpu.target([size.x, size.y, 1], format, samples).create_view(&default());
        Self {
            size,
            depth: view(DEPTH_FORMAT, samples),
            multisampled: (samples > 1).then(|| view(FORMAT, samples)),
            scaled: scaled.then(|| view(FORMAT, 1)).map(|view| (view.clone(), materials.pictures(&[view]))),
        }
    }
}

impl Frame {
    /// Draws the frame at `size`, stretched over `target` if that has another.
    pub fn draw(
        &mut self,
        materials: &Materials,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        size: UVec2,
        targets: &mut Targets,
    ) {
        for shadow in std::mem::take(&mut self.shadow_passes) {
            let (bindings, map) = &materials.cascades[shadow.cascade];
            let environment = Environment { clip_from_world: shadow.clip_from_world, ..self.environment };
            let mut pass = begin(encoder, None, Some((map, StoreOp::Store)));
            draw_pieces(&mut pass, materials, bindings, &environment, &shadow.pieces, true);
        }

        let scaled = size != UVec2::new(target.texture().width(), target.texture().height());
        targets.0.take_if(|kept| kept.size != size || kept.scaled.is_some() != scaled);
        let attachments = targets.0.get_or_insert_with(|| Attachments::new(materials, size, scaled));
        let resolved = attachments.scaled.as_ref().map_or(target, |(view, _)| view);
        let colour = match &attachments.multisampled {
            Some(multisampled) => (multisampled, Some(resolved)),
            None => (resolved, None),
        };
        let mut pass = begin(encoder, Some(colour), Some((&attachments.depth, StoreOp::Discard)));
        draw_pieces(&mut pass, materials, &materials.eye, &self.environment, &self.pieces, false);
        drop(pass);

        if let Some((_, picture)) = &attachments.scaled {
            let mut pass = begin(encoder, Some((target, None)), None);
            pass.set_pipeline(&materials.stretch);
            pass.set_bind_group(0, &materials.eye.group, &[]);
            pass.set_bind_group(1, picture, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

/// `colour` is the view to draw into, and the one to resolve that to.
fn begin<'a>(
    encoder: &'a mut CommandEncoder,
    colour: Option<(&TextureView, Option<&TextureView>)>,
    depth: Option<(&TextureView, StoreOp)>,
) -> RenderPass<'a> {
    let colour = colour.map(|(view, resolve_target)| {
        let ops =
            Operations { load: LoadOp::Clear(Color { r: 0.02, g: 0.03, b: 0.04, a: 1.0 }), store: StoreOp::Store };
        Some(RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops })
    });
    encoder.begin_render_pass(&RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth.map(|(view, store)| RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store }),
            stencil_ops: None,
        }),
        ..default()
    })
}

fn draw_pieces(
    pass: &mut RenderPass,
    materials: &Materials,
    bindings: &Bindings,
    environment: &Environment,
    pieces: &[Piece],
    casting: bool,
) {
    materials.gpu.queue.write_buffer(&bindings.environment, 0, bytemuck::bytes_of(environment));
    pass.set_bind_group(0, &bindings.group, &[]);
    for piece in pieces {
        let (seen, cast) = &materials.pipelines[piece.material as usize];
        let Some(pipeline) = (if casting { cast.as_ref() } else { Some(seen) }) else { continue };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, piece.pictures.as_ref().unwrap_or(&materials.no_pictures), &[]);
        pass.set_vertex_buffer(0, piece.mesh.vertices.slice(..));
        pass.set_index_buffer(piece.mesh.indices.slice(..), IndexFormat::Uint32);
        pass.draw_indexed(piece.indices.clone(), 0, piece.highlight..piece.highlight + 1);
    }
}
