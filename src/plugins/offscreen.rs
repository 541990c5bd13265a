//! Pictures with no window.

use std::time::Duration;

use anyhow::{Result, bail};
use bevy::prelude::*;
use image::RgbaImage;
use jiff::ZonedDateTime;

use super::{
    PicturePlugins,
    joints::JointsPlugin,
    shared::{ActiveScene, Eye, Notice, SceneError, SharedPlugin},
};
use crate::{
    campus::Pose,
    geometry::panorama,
    io::scene::Scene,
    render::{Gpu, GraphicsDevice, LoadingMode, Quality, Readback, RenderContext, RenderFrame, Renderer, Viewport},
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Runs the plugins that draw with no window, one complete picture at a time.
pub struct Offscreen {
    app: App,
    gpu: Gpu,
    renderer: Renderer,
    readback: Option<Readback>,
}

impl Offscreen {
    /// Starts the graphics device while `load` runs, since each takes a good part of a second.
    pub fn open(
        quality: Option<Quality>,
        load: impl FnOnce() -> Result<(Scene, ZonedDateTime)> + Send,
    ) -> Result<Self> {
        Self::with_plugins(PicturePlugins.build().add(JointsPlugin), quality, load)
    }

    /// The same, with these plugins in place of those that draw and move joints.
    pub fn with_plugins(
        plugins: impl PluginGroup,
        quality: Option<Quality>,
        load: impl FnOnce() -> Result<(Scene, ZonedDateTime)> + Send,
    ) -> Result<Self> {
        let (loaded, graphics) = rayon::join(load, || GraphicsDevice::start(quality));
        let ((scene, time), graphics) = (loaded?, graphics?);
        let mut app = graphics.new_app();
        app.add_plugins((TaskPoolPlugin::default(), SharedPlugin, plugins))
            .init_resource::<Time>()
            .insert_resource(LoadingMode::Blocking);
        ActiveScene::open(app.world_mut(), scene, time);
        let context = &graphics.context;
        Ok(Self { app, gpu: context.gpu.clone(), renderer: Renderer::new(context, FORMAT), readback: None })
    }

    /// Adds plugins, before the first picture.
    pub fn with(mut self, plugin: impl Plugin) -> Self {
        self.app.add_plugins(plugin);
        self
    }

    pub(crate) fn adapter(&self) -> wgpu::AdapterInfo {
        self.gpu.device.adapter_info()
    }

    pub fn scene(&self) -> &Scene {
        self.app.world().resource::<ActiveScene>()
    }

    /// For changing the scene, the clock or the highlights between pictures.
    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// One finished picture, `elapsed` after the last.
    pub fn picture(&mut self, eye: Eye, [width, height]: [u32; 2], elapsed: Duration) -> Result<RgbaImage> {
        let size = UVec2::new(width, height);
        self.app.insert_resource(eye).insert_resource(Viewport(size));
        self.world().resource_mut::<Time>().advance_by(elapsed);
        self.world().resource_mut::<RenderFrame>().advance(elapsed.as_secs_f32());
        self.app.update();
        for notice in self.world().resource_mut::<Messages<Notice>>().drain() {
            eprintln!("warning: {}", notice.text);
        }
        if let Some(SceneError(reason)) = self.world().resource_mut::<Messages<SceneError>>().drain().next() {
            bail!(reason);
        }

        let gpu = &self.gpu;
        self.readback.take_if(|kept| kept.size() != size);
        let readback = self.readback.get_or_insert_with(|| Readback::new(gpu, size, FORMAT));
        let mut encoder = gpu.device.create_command_encoder(&default());
        let mut frame = self.app.world_mut().resource_mut::<RenderFrame>();
        self.renderer.draw(&mut frame, &mut encoder, &readback.target.create_view(&default()), size);
        gpu.queue.submit([encoder.finish()]);
        readback.read(gpu)
    }

    /// For each scene, a picture from each pose.
    pub(crate) fn stills(scenes: Vec<Scene>, poses: &[Pose], size: [u32; 2]) -> Result<Vec<Vec<RgbaImage>>> {
        let Some(first) = scenes.first() else { return Ok(Vec::new()) };
        let time = first.time(None)?;
        let mut camera = Self::open(Some(Quality::High), || Ok((first.clone(), time.clone())))?;
        let take = |scene| {
            ActiveScene::open(camera.world(), scene, time.clone());
            poses.iter().map(|&pose| camera.picture(Eye { pose, ..Eye::default() }, size, Duration::ZERO)).collect()
        };
        scenes.into_iter().map(take).collect()
    }

    /// All round `eye`, with north in the middle.
    pub(crate) fn panorama(&mut self, eye: Vec3, size: [u32; 2]) -> Result<RgbaImage> {
        // The faces overlap, so that filtering finds no seam and post passes see past one.
        let margin = if self.world().resource::<RenderContext>().has_post_passes { 1.2 } else { 1.0 };
        let (reach, side) = (1.02_f32 * margin, ((size[0] / 3).max(size[1] / 2).max(16) as f32 * margin) as u32);
        let faces = panorama::FACES.map(|[heading, pitch]| {
            let eye = Eye { pose: Pose { eye, heading, pitch }, field_of_view: 2.0 * reach.atan() };
            self.picture(eye, [side; 2], Duration::ZERO)
        });
        Ok(panorama::from_faces(&faces.into_iter().collect::<Result<Vec<_>>>()?, reach, size))
    }
}
