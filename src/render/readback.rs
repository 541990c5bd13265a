//! A target whose pixels can be fetched.

use anyhow::{Context, Result};
use bevy::prelude::{UVec2, default};
use image::RgbaImage;
use wgpu::*;

use super::gpu::Gpu;

/// A texture to draw into, with the buffer through which it is read.
pub(crate) struct Readback {
    pub(crate) target: Texture,
    buffer: Buffer,
    /// Bytes from one row of the buffer to the next.
    stride: u32,
}

impl Readback {
    pub(crate) fn new(gpu: &Gpu, size: UVec2, format: TextureFormat) -> Self {
        let stride = (size.x * 4).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(size.y),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Self { target: gpu.target([size.x, size.y, 1], format, 1), buffer, stride }
    }

    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(self.target.width(), self.target.height())
    }

    /// Waits for all that has been submitted.
    pub(crate) fn read(&self, gpu: &Gpu) -> Result<RgbaImage> {
        let Self { target, buffer, stride } = self;
        let layout = TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(*stride), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(target.as_image_copy(), TexelCopyBufferInfo { buffer, layout }, target.size());
        gpu.queue.submit([encoder.finish()]);
        let (done, mapped) = std::sync::mpsc::channel();
        buffer.map_async(MapMode::Read, .., move |outcome| _ = done.send(outcome));
        gpu.device.poll(PollType::wait_indefinitely())?;
        mapped.recv()?.context("the graphics device lost the picture")?;

        let mut picture = RgbaImage::new(target.width(), target.height());
        let rows = picture.chunks_mut(target.width() as usize * 4);
        for (row, padded) in rows.zip(buffer.get_mapped_range(..).chunks(*stride as usize)) {
            row.copy_from_slice(&padded[..row.len()]);
        }
        buffer.unmap();
        // Leaves write their cover to alpha.
        picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
        if target.format() == TextureFormat::Bgra8Unorm {
            picture.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Ok(picture)
    }
}
