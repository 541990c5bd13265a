//! Pictures with no window.

use std::time::Duration;

use anyhow::{Result, bail};
use bevy::prelude::*;
use image::RgbaImage;
use jiff::ZonedDateTime;

use super::device::Graphics;
use crate::{
    campus::Pose,
    geometry::panorama,
    io::scene::Scene,
    plugins::{
        picture::{Frame, Gpu, Painter, Patience, Readback, Viewport},
        shared::{ActiveScene, Eye, Quality, SceneError},
    },
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Offscreen {
    app: App,
    gpu: Gpu,
    painter: Painter,
    readback: Option<Readback>,
}

impl Offscreen {
    /// Starts the graphics device while `load` runs, since each takes a good part of a second.
    pub fn open(
        quality: Option<Quality>,
        load: impl FnOnce() -> Result<(Scene, ZonedDateTime)> + Send,
    ) -> Result<Self> {
        let (loaded, graphics) = rayon::join(load, || Graphics::start(quality));
        let ((scene, time), materials) = (loaded?, graphics?.materials);
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            super::plugin,
            crate::plugins::shared::SharedPlugin,
            crate::plugins::PicturePlugins,
            crate::plugins::joints::JointsPlugin,
        ))
        .init_resource::<Time>()
        .insert_resource(materials.clone())
        .insert_resource(Patience::Complete);
        ActiveScene::open(app.world_mut(), scene, time);
        Ok(Self { app, gpu: materials.gpu.clone(), painter: Painter::new(&materials, FORMAT), readback: None })
    }

    /// Adds plugins, before the first picture.
    pub fn with(mut self, plugin: impl Plugin) -> Self {
        self.app.add_plugins(plugin);
        self
    }

    pub fn adapter(&self) -> wgpu::AdapterInfo {
        self.gpu.device.adapter_info()
    }

    pub fn scene(&self) -> &Scene {
        self.app.world().resource::<ActiveScene>()
    }

    /// For changing the stage, the clock or the highlights between pictures.
    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// One finished picture, `elapsed` after the last.
    pub fn picture(&mut self, eye: Eye, [width, height]: [u32; 2], elapsed: Duration) -> Result<RgbaImage> {
        let size = UVec2::new(width, height);
        self.app.insert_resource(eye).insert_resource(Viewport(size));
        self.world().resource_mut::<Time>().advance_by(elapsed);
        self.app.update();
        if let Some(SceneError(reason)) = self.world().resource_mut::<Messages<SceneError>>().drain().next() {
            bail!(reason);
        }

        let gpu = &self.gpu;
        self.readback.take_if(|kept| kept.size() != size);
        let readback = self.readback.get_or_insert_with(|| Readback::new(gpu, size, FORMAT));
        let mut encoder = gpu.device.create_command_encoder(&default());
        let mut frame = self.app.world_mut().resource_mut::<Frame>();
        self.painter.draw(&mut frame, &mut encoder, &readback.target.create_view(&default()), size);
        gpu.queue.submit([encoder.finish()]);
        readback.read(gpu)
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
