//! Pictures with no window.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy::{prelude::*, tasks::block_on};
use image::RgbaImage;
use jiff::ZonedDateTime;

use super::adapter;
use crate::{
    campus::Pose,
    geometry::panorama,
    io::scene::Scene,
    plugins::{
        picture::{Frame, Gpu, Materials, Painter, Patience, Viewport},
        stage::{Clock, Eye, Quality, Stage},
    },
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub struct Offscreen {
    app: App,
    gpu: Gpu,
    painter: Painter,
}

impl Offscreen {
    /// Starts the graphics device while `load` runs, since each takes a good part of a second.
    pub fn open(
        quality: Option<Quality>,
        load: impl FnOnce() -> Result<(Scene, ZonedDateTime)> + Send,
    ) -> Result<Self> {
        let (loaded, materials) = rayon::join(load, || start_device(quality));
        let ((scene, time), materials) = (loaded?, materials?);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), super::plugin))
            .init_resource::<Time>()
            .insert_resource(materials.clone())
            .insert_resource(Patience::Complete)
            .insert_resource(Stage(scene))
            .insert_resource(Clock(time));
        Ok(Self { app, gpu: materials.gpu.clone(), painter: Painter::new(&materials, FORMAT) })
    }

    pub fn scene(&self) -> &Scene {
        self.app.world().resource::<Stage>()
    }

    /// For changing the stage, the clock or the highlights between pictures.
    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// The triangles in the last picture.
    pub fn triangles(&self) -> usize {
        self.app.world().resource::<Frame>().triangles()
    }

    /// One finished picture, `elapsed` after the last.
    pub fn picture(&mut self, eye: Eye, [width, height]: [u32; 2], elapsed: Duration) -> Result<RgbaImage> {
        let size = UVec2::new(width, height);
        self.app.insert_resource(eye).insert_resource(Viewport(size));
        self.world().resource_mut::<Time>().advance_by(elapsed);
        self.app.update();

        let gpu = &self.gpu;
        let target = gpu.target([width, height, 1], FORMAT, 1);
        let mut encoder = gpu.device.create_command_encoder(&default());
        let mut frame = self.app.world_mut().resource_mut::<Frame>();
        self.painter.draw(&mut frame, &mut encoder, &target.create_view(&default()), size);
        read_back(gpu, encoder, &target)
    }

    /// All round `eye`, with north in the middle.
    pub fn panorama(&mut self, eye: Vec3, size: [u32; 2]) -> Result<RgbaImage> {
        // The faces overlap a little, so that filtering finds no seam.
        const REACH: f32 = 1.02;
        let side = (size[0] / 3).max(size[1] / 2).max(16);
        let faces = panorama::FACES.map(|[heading, pitch]| {
            let eye = Eye { pose: Pose { eye, heading, pitch }, field_of_view: 2.0 * REACH.atan() };
            self.picture(eye, [side; 2], Duration::ZERO)
        });
        Ok(panorama::from_faces(&faces.into_iter().collect::<Result<Vec<_>>>()?, REACH, size))
    }
}

fn start_device(quality: Option<Quality>) -> Result<Materials> {
    let adapter = adapter::find()?;
    let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
    let (device, queue) =
        block_on(adapter.request_device(&descriptor)).context("the graphics adapter would not start")?;
    Ok(Materials::new(Gpu { device, queue }, quality.unwrap_or_else(|| adapter::suited_quality(&adapter.get_info()))))
}

/// Runs `encoder`, and then fetches `target`.
fn read_back(gpu: &Gpu, mut encoder: wgpu::CommandEncoder, target: &wgpu::Texture) -> Result<RgbaImage> {
    let (width, height) = (target.width(), target.height());
    let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: u64::from(stride) * u64::from(height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        target.size(),
    );
    gpu.queue.submit([encoder.finish()]);
    let (done, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| _ = done.send(outcome));
    gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
    mapped.recv()?.context("the graphics device lost the picture")?;

    let mut picture = RgbaImage::new(width, height);
    for (row, padded) in picture.chunks_mut(width as usize * 4).zip(buffer.get_mapped_range(..).chunks(stride as usize))
    {
        row.copy_from_slice(&padded[..row.len()]);
    }
    // Leaves write their cover to alpha.
    picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
    Ok(picture)
}
