//! Meshes and textures on the graphics device.

use bevy::{camera::primitives::Aabb, prelude::*};
use image::RgbaImage;
use wgpu::util::DeviceExt;

use crate::geometry::textures::mip_chain;

/// The graphics device and its queue, with short ways to make buffers and textures.
#[derive(Resource, Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
}

/// How many triangles are kept or culled together.
pub(super) const CLUSTER_TRIANGLES: usize = 48;

/// A mesh on the graphics device, with the bounds that cull it.
pub(crate) struct GpuMesh {
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) indices: wgpu::Buffer,
    pub(crate) index_count: u32,
    pub(crate) bounds: Aabb,
    /// The bounds of each run of [`CLUSTER_TRIANGLES`] triangles.
    pub(crate) clusters: Vec<Aabb>,
    /// Points on the flags and the spray, which the shader keeps moving.
    pub(crate) animated_points: Vec<Vec3>,
}

impl Gpu {
    pub(crate) fn buffer(&self, items: &[impl bytemuck::Pod], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// With a binding for each of `types`, in order.
    pub(crate) fn layout(&self, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    }

    /// `resources` take the layout's bindings in order.
    pub(crate) fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = resources.into_iter().zip(0..).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// A texture to copy pixels into and out of.
    pub(crate) fn blank(&self, [width, height]: [u32; 2], format: wgpu::TextureFormat) -> wgpu::Texture {
        let plain = descriptor([width, height, 1], format);
        let usage = plain.usage | wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
        self.device.create_texture(&wgpu::TextureDescriptor { usage, ..plain })
    }

    /// None when there is nothing to draw. `reach` gives the least and greatest corners that a vertex can move to.
    pub(crate) fn mesh(&self, vertices: &[u8], indices: &[u32], reach: impl Fn(usize) -> [Vec3; 2]) -> Option<GpuMesh> {
        let enclose = |run: &[u32]| Aabb::enclosing(run.iter().flat_map(|&i| reach(i as usize)));
        let clusters: Vec<Aabb> = indices.chunks(3 * CLUSTER_TRIANGLES).filter_map(enclose).collect();
        let bounds = Aabb::enclosing(clusters.iter().flat_map(|run| [run.min(), run.max()].map(Vec3::from)));
        bounds.map(|bounds| GpuMesh {
            vertices: self.buffer(vertices, wgpu::BufferUsages::VERTEX),
            indices: self.buffer(indices, wgpu::BufferUsages::INDEX),
            index_count: indices.len() as u32,
            bounds,
            clusters,
            animated_points: Vec::new(),
        })
    }

    /// Pictures of one size as a mipmapped texture, with a layer for each. One too large for the device is halved.
    pub(crate) fn texture(&self, mut layers: Vec<RgbaImage>) -> wgpu::TextureView {
        // In WebGL, wgpu takes square layers that come in sixes for cube maps, and they then read as black.
        if layers.len().is_multiple_of(6) {
            layers.extend(layers.last().cloned());
        }
        let largest = self.device.limits().max_texture_dimension_2d;
        let fits = |mip: &RgbaImage| mip.width().max(mip.height()) <= largest;
        let chains: Vec<Vec<RgbaImage>> =
            layers.into_iter().map(|layer| mip_chain(layer).into_iter().filter(fits).collect()).collect();
        let (width, height) = chains[0][0].dimensions();
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: chains[0].len() as u32,
            ..descriptor([width, height, chains.len() as u32], wgpu::TextureFormat::Rgba8Unorm)
        };
        let bytes = chains.iter().flatten().map(|mip| mip.as_raw().as_slice()).collect::<Vec<_>>().concat();
        let order = wgpu::util::TextureDataOrder::LayerMajor;
        self.device.create_texture_with_data(&self.queue, &descriptor, order, &bytes).create_view(&default())
    }

    /// A texture to draw into: width, height and layers.
    pub(crate) fn target(&self, size: [u32; 3], format: wgpu::TextureFormat, sample_count: u32) -> wgpu::Texture {
        use wgpu::TextureUsages as Usages;
        let read = if sample_count > 1 { Usages::empty() } else { Usages::TEXTURE_BINDING };
        let copied = if sample_count > 1 || format.has_depth_aspect() { Usages::empty() } else { Usages::COPY_SRC };
        let usage = Usages::RENDER_ATTACHMENT | read | copied;
        self.device.create_texture(&wgpu::TextureDescriptor { sample_count, usage, ..descriptor(size, format) })
    }

    pub(crate) fn copy(&self, from: &wgpu::Texture, to: &wgpu::Texture) {
        let mut encoder = self.device.create_command_encoder(&default());
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        self.queue.submit([encoder.finish()]);
    }

    pub(crate) fn duplicate(&self, texture: &wgpu::Texture) -> wgpu::Texture {
        let copy = self.blank([texture.width(), texture.height()], texture.format());
        self.copy(texture, &copy);
        copy
    }

    /// Has the device take the meshes and textures that have been made, so that their copies here can go.
    pub(crate) fn flush(&self) {
        self.queue.submit([]);
        // A browser cannot wait.
        _ = self.device.poll(if cfg!(target_family = "wasm") {
            wgpu::PollType::Poll
        } else {
            wgpu::PollType::wait_indefinitely()
        });
    }
}

fn descriptor([width, height, layers]: [u32; 3], format: wgpu::TextureFormat) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
