//! Drawing the camera's picture.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use image::RgbaImage;
use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, RenderPass, RenderPipeline, TextureFormat};

use super::{TrackedFrame, view::PictureRect};
use crate::render::{CustomDraw, DrawList, RenderContext, depth_test, pipeline_descriptor};

/// Pixels along the longer side of a picture that may be shown much smaller, and so is worth its mipmaps.
const LARGE: u32 = 2048;

const VERTICES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<[f32; 5]>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2],
};

/// Made at the first frame, when the target's format is known, and kept for every later visit.
type Pipeline = Arc<OnceLock<RenderPipeline>>;

/// The camera's picture on the graphics device.
#[derive(Component, Default)]
pub(crate) struct CameraBackground {
    /// The texture that frames of one size are copied into.
    screen: Option<(wgpu::Texture, BindGroup)>,
    last: Option<Arc<BackgroundDraw>>,
}

struct BackgroundDraw {
    context: RenderContext,
    pipeline: Pipeline,
    placement: PictureRect,
    vertices: Buffer,
    picture: BindGroup,
    /// Counts the pictures and their placements.
    number: u64,
}

pub(crate) fn queue(
    context: Res<RenderContext>,
    mut list: ResMut<DrawList>,
    session: Single<(Ref<TrackedFrame>, &PictureRect, &mut CameraBackground)>,
    pipeline: Local<Pipeline>,
) {
    let (tracked, &placement, mut background) = session.into_inner();
    let last = background.last.take();
    let draw = last.clone().filter(|last| !tracked.is_changed() && last.placement == placement).unwrap_or_else(|| {
        let kept = last.as_ref().filter(|_| !tracked.is_changed()).map(|last| last.picture.clone());
        Arc::new(BackgroundDraw {
            context: context.clone(),
            pipeline: pipeline.clone(),
            placement,
            vertices: context.gpu.buffer(&vertices(placement), BufferUsages::VERTEX),
            picture: kept.unwrap_or_else(|| background.upload(&context, &tracked.picture)),
            number: last.map_or(0, |last| last.number + 1),
        })
    });
    list.custom_draws.push(background.last.insert(draw).clone());
}

impl CameraBackground {
    fn upload(&mut self, context: &RenderContext, picture: &RgbaImage) -> BindGroup {
        let (width, height) = picture.dimensions();
        if width.max(height) > LARGE {
            return context.bind_image(picture.clone());
        }
        self.screen.take_if(|(texture, _)| (texture.width(), texture.height()) != (width, height));
        let (texture, group) = self.screen.get_or_insert_with(|| {
            let texture = context.gpu.blank([width, height], TextureFormat::Rgba8Unorm);
            let group = context.bind_textures(&[texture.create_view(&default())]);
            (texture, group)
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..default() };
        context.gpu.queue.write_texture(texture.as_image_copy(), picture, layout, texture.size());
        group.clone()
    }
}

/// The picture at the farthest depth, then four bars round it at the nearest, which hide what passes its edge.
fn vertices(PictureRect([start, end]): PictureRect) -> Vec<[f32; 5]> {
    let (left, right) = (Vec2::new(-1.0, -1.0), Vec2::ONE);
    let bars = [
        (left, right.with_x(start.x)),
        (left.with_x(end.x), right),
        (left, right.with_y(end.y)),
        (left.with_y(start.y), right),
    ];
    let rectangles = std::iter::once((start, end, 0.0)).chain(bars.map(|(from, to)| (from, to, 1.0)));
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::X, Vec2::ONE, Vec2::Y];
    let vertex = |at: Vec2, depth: f32, uv: Vec2| [at.x, at.y, depth, uv.x, uv.y];
    rectangles.flat_map(|(from, to, depth)| corners.map(|uv| vertex(from + (to - from) * uv, depth, uv))).collect()
}

impl CustomDraw for BackgroundDraw {
    fn before_main_pass(&self, _: &mut CommandEncoder, format: TextureFormat) {
        self.pipeline.get_or_init(|| {
            let module = self.context.shader_module(include_str!("../../../assets/shaders/camera.wgsl"));
            let (buffers, targets) = ([VERTICES], [Some(format.into())]);
            let mut descriptor = pipeline_descriptor(&module, Some(&self.context.pipeline_layout), &buffers, &targets);
            descriptor.depth_stencil = Some(depth_test(true));
            descriptor.multisample.count = self.context.quality.samples();
            self.context.gpu.device.create_render_pipeline(&descriptor)
        });
    }

    fn in_main_pass(&self, pass: &mut RenderPass) {
        let Some(pipeline) = self.pipeline.get() else { return };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.context.eye.group, &[]);
        pass.set_bind_group(1, &self.picture, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..(self.vertices.size() / VERTICES.array_stride) as u32, 0..1);
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.number)
    }
}
