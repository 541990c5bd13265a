//! Draws egui's output over the picture.
//!
//! egui's own wgpu painter needs a later wgpu than Bevy's, and bevy_egui's needs Bevy's renderer.

use bevy::prelude::default;
use bevy_egui::egui::{
    self, ClippedPrimitive, ImageData, TextureId,
    epaint::{ImageDelta, Primitive, Vertex},
};
use rustc_hash::FxHashMap;
use wgpu::*;

use super::{gpu::Gpu, pipelines::pipeline_descriptor};

/// Keeps egui's textures, and draws its meshes into targets of one format.
pub(crate) struct EguiPainter {
    gpu: Gpu,
    pipeline: RenderPipeline,
    textures: FxHashMap<TextureId, (Texture, BindGroup)>,
}

impl EguiPainter {
    pub(crate) fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let module = &gpu.device.create_shader_module(include_wgsl!("../../assets/shaders/interface.wgsl"));
        let buffers = &[VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: VertexStepMode::Vertex,
            attributes: &vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        }];
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(ColorTargetState { blend, ..format.into() })];
        let pipeline = gpu.device.create_render_pipeline(&pipeline_descriptor(module, None, buffers, &targets));
        Self { gpu: gpu.clone(), pipeline, textures: default() }
    }

    pub(crate) fn set_texture(&mut self, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        let [width, height] = image.size.map(|side| side as u32);
        if change.pos.is_none() {
            let texture = self.gpu.blank([width, height], TextureFormat::Rgba8Unorm);
            let filter = match change.options.magnification {
                egui::TextureFilter::Nearest => FilterMode::Nearest,
                egui::TextureFilter::Linear => FilterMode::Linear,
            };
            let wraps = change.options.wrap_mode != egui::TextureWrapMode::ClampToEdge;
            let address_mode_u = if wraps { AddressMode::Repeat } else { AddressMode::ClampToEdge };
            let sampler = SamplerDescriptor { mag_filter: filter, min_filter: filter, address_mode_u, ..default() };
            let (view, sampler) = (texture.create_view(&default()), self.gpu.device.create_sampler(&sampler));
            let resources = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
            self.textures.insert(id, (texture, self.gpu.bind(&self.pipeline.get_bind_group_layout(0), resources)));
        }
        let Some((texture, _)) = self.textures.get(&id) else { return };
        let [x, y] = change.pos.unwrap_or_default().map(|offset| offset as u32);
        self.gpu.queue.write_texture(
            TexelCopyTextureInfo { origin: Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            image.as_raw(),
            TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..default() },
            Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    pub(crate) fn free_texture(&mut self, id: TextureId) {
        self.textures.remove(&id);
    }

    pub(crate) fn draw(
        &self,
        mut pass: RenderPass,
        target: &Texture,
        jobs: &[ClippedPrimitive],
        pixels_per_point: f32,
    ) {
        let size = egui::vec2(target.width() as f32, target.height() as f32);
        let (mut all, mut draws) = (egui::Mesh::default(), Vec::new());
        for job in jobs {
            let Primitive::Mesh(mesh) = &job.primitive else { continue };
            let (first, base) = (all.indices.len() as u32, all.vertices.len() as u32);
            let placed = |vertex: &Vertex| (vertex.pos.to_vec2() * pixels_per_point / size).to_pos2();
            all.vertices.extend(mesh.vertices.iter().map(|vertex| Vertex { pos: placed(vertex), ..*vertex }));
            all.indices.extend(mesh.indices.iter().map(|index| base + index));
            draws.push((job.clip_rect * pixels_per_point, mesh.texture_id, first..all.indices.len() as u32));
        }
        if all.indices.is_empty() {
            return;
        }
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.gpu.buffer(&all.vertices, BufferUsages::VERTEX).slice(..));
        pass.set_index_buffer(self.gpu.buffer(&all.indices, BufferUsages::INDEX).slice(..), IndexFormat::Uint32);
        for (clip, picture, indices) in draws {
            let Some((_, picture)) = self.textures.get(&picture) else { continue };
            let [min, max] = [clip.min, clip.max].map(|corner| corner.round().clamp(egui::Pos2::ZERO, size.to_pos2()));
            pass.set_scissor_rect(min.x as u32, min.y as u32, (max.x - min.x) as u32, (max.y - min.y) as u32);
            pass.set_bind_group(0, picture, &[]);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}
