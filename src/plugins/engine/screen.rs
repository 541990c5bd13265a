//! Puts each frame on the window.

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on},
    window::{PrimaryWindow, RawHandleWrapper},
};
use bevy_egui::{EguiOutput, EguiRenderOutput};
use image::RgbaImage;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};

use super::{
    device::{self, Graphics},
    interface::Interface,
    resolution::Resolution,
    rest::{Duty, Rest},
};
use crate::plugins::picture::{Frame, Painter, Readback, Viewport, pass_over};

const COPYING: TextureUsages = TextureUsages::COPY_SRC.union(TextureUsages::COPY_DST);

pub fn plugin(app: &mut App) {
    app.add_message::<ScreenshotWanted>().add_message::<Screenshot>().add_systems(Last, draw_screen);
    app.add_plugins(super::rest::plugin);
}

#[derive(Message)]
pub struct ScreenshotWanted;

/// The window's contents, in answer to [`ScreenshotWanted`].
#[derive(Message)]
pub struct Screenshot(pub Result<RgbaImage>);

pub(super) struct Screen {
    /// A software driver finishes the frame as it presents it, and the next is worked out meanwhile.
    presenting: Option<Task<()>>,
    surface: wgpu::Surface<'static>,
    /// The size that the surface is set up for; zero when it must be set up again.
    size: UVec2,
    painter: Painter,
    interface: Interface,
    /// A copy of the picture during a rest.
    still: Option<wgpu::Texture>,
}

impl Screen {
    fn new(graphics: &Graphics, window: &RawHandleWrapper) -> Result<Self> {
        // SAFETY: `draw_screen` takes a `NonSend` resource, so this is the main thread, which owns the window.
        let surface = graphics.instance.create_surface(unsafe { window.get_handle() })?;
        // The shaders encode their own colours, at a third of what an sRGB target costs a software driver.
        let is_plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&graphics.adapter).formats.into_iter().find(is_plain);
        let format = format.context("this graphics adapter cannot draw on this display")?;
        let (painter, interface) =
            (Painter::new(&graphics.materials, format), Interface::new(&graphics.materials.gpu, format));
        Ok(Self { presenting: None, surface, size: UVec2::ZERO, painter, interface, still: None })
    }

    /// None while the window is hidden or changing.
    fn acquire(&mut self, graphics: &Graphics, size: UVec2) -> Option<wgpu::SurfaceTexture> {
        if size.min_element() == 0 {
            return None;
        }
        if std::mem::replace(&mut self.size, size) != size {
            let usual = self.surface.get_default_config(&graphics.adapter, size.x, size.y)?;
            let (format, present_mode) = (self.painter.format(), wgpu::PresentMode::AutoVsync);
            let usage = usual.usage | (self.surface.get_capabilities(&graphics.adapter).usages & COPYING);
            let configuration = wgpu::SurfaceConfiguration { format, present_mode, usage, ..usual };
            self.surface.configure(&graphics.materials.gpu.device, &configuration);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => Some(texture),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => None,
            _ => {
                self.size = UVec2::ZERO;
                None
            }
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.presenting.take().map(block_on);
    }
}

pub(super) fn draw_screen(
    graphics: NonSend<Graphics>,
    window: Single<(&Window, &RawHandleWrapper), With<PrimaryWindow>>,
    mut interface: Single<(&mut EguiRenderOutput, &EguiOutput)>,
    viewport: Res<Viewport>,
    rest: Res<Rest>,
    time: Res<Time<Real>>,
    mut resolution: Option<ResMut<Resolution>>,
    mut frame: ResMut<Frame>,
    mut wanted: MessageReader<ScreenshotWanted>,
    mut screenshots: MessageWriter<Screenshot>,
    mut screen: Local<Option<Screen>>,
) {
    let ((window, handle), gpu) = (*window, &graphics.materials.gpu);
    let screen =
        screen.get_or_insert_with(|| Screen::new(&graphics, handle).unwrap_or_else(|error| device::fail(error)));
    screen.presenting.take().map(block_on);
    let EguiRenderOutput { paint_jobs, mut textures_delta } = std::mem::take(&mut *interface.0);
    for (id, changes) in textures_delta.set.drain() {
        changes.iter().for_each(|change| screen.interface.set_picture(id, change));
    }
    let is_wanted = wanted.read().count() > 0;
    let acquired = (rest.duty != Duty::Skip || is_wanted).then(|| screen.acquire(&graphics, window.physical_size()));
    if let Some(shown) = acquired.flatten() {
        let scaled = resolution.as_mut().filter(|_| rest.duty == Duty::Draw && !is_wanted).map(|resolution| {
            resolution.record(time.delta_secs(), viewport.0);
            resolution.size(viewport.0)
        });
        let mut draw = |target: &wgpu::Texture| {
            let (mut encoder, view) = (gpu.device.create_command_encoder(&default()), target.create_view(&default()));
            screen.painter.draw(&mut frame, &mut encoder, &view, scaled.unwrap_or(viewport.0));
            screen.interface.draw(pass_over(&mut encoder, &view), target, &paint_jobs, interface.1.pixels_per_point);
            gpu.queue.submit([encoder.finish()]);
        };
        screen.still.take_if(|still| rest.duty == Duty::Draw || still.size() != shown.texture.size());
        if let Some(still) = &screen.still {
            gpu.copy(still, &shown.texture);
        } else {
            draw(&shown.texture);
            if rest.duty == Duty::Still && shown.texture.usage().contains(COPYING) {
                screen.still = Some(gpu.duplicate(&shown.texture));
            }
        }
        if is_wanted {
            let copy = Readback::new(gpu, window.physical_size(), shown.texture.format());
            draw(&copy.target);
            screenshots.write(Screenshot(copy.read(gpu)));
        }
        if cfg!(target_family = "wasm") {
            shown.present();
        } else {
            screen.presenting = Some(IoTaskPool::get().spawn(async { shown.present() }));
        }
    }
    textures_delta.free.drain().for_each(|id| screen.interface.free_picture(id));
}
