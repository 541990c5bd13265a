//! egui's part of a window's frame. A browser has none, since its interface is the page's.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiContext, EguiOutput, EguiRenderOutput,
    egui::{ClippedPrimitive, Rect, epaint::Primitive},
};

use super::idle::{KeepAwake, choose_action};
use crate::render::{EguiPainter, Gpu, overlay_pass};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, watch.before(choose_action));
}

/// A window is not idle while its interface changes.
fn watch(
    egui: Single<(&EguiRenderOutput, &mut EguiContext)>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut changes: MessageWriter<KeepAwake>,
    mut last: Local<Vec<(Rect, Primitive)>>,
) {
    let (output, mut context) = egui.into_inner();
    let parts = || output.paint_jobs.iter().map(|ClippedPrimitive { clip_rect, primitive }| (clip_rect, primitive));
    let alike = |((clip, now), (was_clip, was)): ((&Rect, &Primitive), &(Rect, Primitive))| {
        clip == was_clip && matches!((now, was), (Primitive::Mesh(now), Primitive::Mesh(was)) if now == was)
    };
    if parts().len() != last.len() || !parts().zip(&*last).all(alike) || !output.textures_delta.is_empty() {
        *last = parts().map(|(clip, primitive)| (*clip, primitive.clone())).collect();
        changes.write(KeepAwake);
    }
    // bevy_egui asks for another frame after every frame, in two ways.
    redraws.clear();
    context.get_mut().set_request_repaint_callback(|_| {});
}

/// What egui has laid out in this frame.
pub(super) type LaidOut<'w, 's> = Option<Single<'w, 's, (&'static mut EguiRenderOutput, &'static EguiOutput)>>;

/// The interface of the latest frame, ready to be drawn over the picture.
pub(super) struct InterfaceLayer {
    painter: EguiPainter,
    output: EguiRenderOutput,
    pixels_per_point: f32,
}

impl InterfaceLayer {
    pub(super) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { painter: EguiPainter::new(gpu, format), output: default(), pixels_per_point: 1.0 }
    }

    pub(super) fn update(&mut self, egui: LaidOut) {
        self.output.textures_delta.free.drain().for_each(|id| self.painter.free_texture(id));
        (self.output, self.pixels_per_point) =
            egui.map_or_else(default, |mut egui| (std::mem::take(&mut *egui.0), egui.1.pixels_per_point));
        for (id, changes) in self.output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.painter.set_texture(id, change));
        }
    }

    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        target: &wgpu::Texture,
    ) {
        self.painter.draw(overlay_pass(encoder, view), target, &self.output.paint_jobs, self.pixels_per_point);
    }
}

impl Drop for InterfaceLayer {
    /// egui insists that every change to its textures is taken.
    fn drop(&mut self) {
        self.output.textures_delta.free.clear();
    }
}
