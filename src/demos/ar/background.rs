//! Drawing the camera's picture.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use image::RgbaImage;
use wgpu::{BindGroup, Buffer, BufferUsages, CommandEncoder, RenderPass, RenderPipeline, TextureFormat};

use super::{Sighting, view::Placement};
use crate::plugins::picture::{Listed, Materials, Painting, depth_test, pipeline};

/// Pixels along the longer side of a picture that may be shown much smaller, and so is worth its mipmaps.
const LARGE: u32 = 2048;

const VERTICES: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<[f32; 5]>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2],
};

/// Made at the first frame, when the target's format is known, and kept for every later visit.
type Pipeline = Arc<OnceLock<RenderPipeline>>;

#[derive(Component, Default)]
pub struct Background {
    /// The texture that frames of one size are copied into.
    screen: Option<(wgpu::Texture, BindGroup)>,
    last: Option<Arc<Sheet>>,
}

struct Sheet {
    materials: Materials,
    pipeline: Pipeline,
    placement: Placement,
    vertices: Buffer,
    picture: BindGroup,
    /// Counts the sheets.
    number: u64,
}

pub fn list(
    materials: Res<Materials>,
    mut listed: ResMut<Listed>,
    session: Single<(Ref<Sighting>, &Placement, &mut Background)>,
    pipeline: Local<Pipeline>,
) {
    let (sighting, &placement, mut background) = session.into_inner();
    let last = background.last.take();
    let sheet =
        last.clone().filter(|last| !sighting.is_changed() && last.placement == placement).unwrap_or_else(|| {
            let kept = last.as_ref().filter(|_| !sighting.is_changed()).map(|last| last.picture.clone());
            Arc::new(Sheet {
                materials: materials.clone(),
                pipeline: pipeline.clone(),
                placement,
                vertices: materials.gpu.buffer(&vertices(placement), BufferUsages::VERTEX),
                picture: kept.unwrap_or_else(|| background.upload(&materials, &sighting.picture)),
                number: last.map_or(0, |last| last.number + 1),
            })
        });
    listed.paintings.push(background.last.insert(sheet).clone());
}

impl Background {
    fn upload(&mut self, materials: &Materials, picture: &RgbaImage) -> BindGroup {
        let (width, height) = picture.dimensions();
        if width.max(height) > LARGE {
            return materials.picture(picture.clone());
        }
        self.screen.take_if(|(texture, _)| (texture.width(), texture.height()) != (width, height));
        let (texture, group) = self.screen.get_or_insert_with(|| {
            let texture = materials.gpu.blank([width, height]);
            let group = materials.pictures(&[texture.create_view(&default())]);
            (texture, group)
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..default() };
        materials.gpu.queue.write_texture(texture.as_image_copy(), picture, layout, texture.size());
        group.clone()
    }
}

/// The picture at the farthest depth, then four bars round it at the nearest, which hide what passes its edge.
fn vertices(Placement([start, end]): Placement) -> Vec<[f32; 5]> {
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

impl Painting for Sheet {
    fn prepare(&self, _: &mut CommandEncoder, format: TextureFormat) {
        self.pipeline.get_or_init(|| {
            let module = self.materials.module(include_str!("../../../assets/shaders/camera.wgsl"), 0);
            let (buffers, targets) = ([VERTICES], [Some(format.into())]);
            let mut descriptor = pipeline(&module, Some(&self.materials.layout), &buffers, &targets);
            descriptor.depth_stencil = Some(depth_test(true));
            descriptor.multisample.count = self.materials.quality.samples();
            self.materials.gpu.device.create_render_pipeline(&descriptor)
        });
    }

    fn paint(&self, pass: &mut RenderPass) {
        let Some(pipeline) = self.pipeline.get() else { return };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.materials.eye.group, &[]);
        pass.set_bind_group(1, &self.picture, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..(self.vertices.size() / VERTICES.array_stride) as u32, 0..1);
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(self.number)
    }
}
