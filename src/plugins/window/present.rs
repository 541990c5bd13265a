//! Puts each frame on the window.

use anyhow::{Context, Result};
use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, block_on},
    window::{PrimaryWindow, RawHandleWrapper},
};

use image::RgbaImage;
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};

#[cfg(not(target_family = "wasm"))]
use super::interface::{InterfaceLayer, LaidOut};
use super::{
    idle::{FrameAction, IdleState, choose_action},
    resolution::DynamicResolution,
};
use crate::render::{GraphicsDevice, Readback, RenderFrame, Renderer, Viewport, device_failed};

const COPYING: TextureUsages = TextureUsages::COPY_SRC.union(TextureUsages::COPY_DST);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ScreenshotWanted>()
        .add_message::<Screenshot>()
        .add_systems(Last, present_frame.after(choose_action));
}

/// Asks for a [`Screenshot`] of the next frame.
#[derive(Message)]
pub(crate) struct ScreenshotWanted;

/// The window's contents, in answer to [`ScreenshotWanted`].
#[derive(Message)]
pub struct Screenshot(pub Result<RgbaImage>);

struct WindowSurface {
    /// A software driver finishes the frame as it presents it, and the next is worked out meanwhile.
    presenting: Option<Task<()>>,
    surface: wgpu::Surface<'static>,
    /// The size that the surface is set up for; zero when it must be set up again.
    size: UVec2,
    renderer: Renderer,
    #[cfg(not(target_family = "wasm"))]
    interface: InterfaceLayer,
    /// A copy of the picture while the window is idle.
    still: Option<wgpu::Texture>,
}

impl WindowSurface {
    fn new(graphics: &GraphicsDevice, window: &RawHandleWrapper) -> Result<Self> {
        // SAFETY: `present_frame` takes a `NonSend` resource, so this is the main thread, which owns the window.
        let surface = graphics.instance.create_surface(unsafe { window.get_handle() })?;
        // The shaders encode their own colours, at a third of what an sRGB target costs a software driver.
        let is_plain = |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&graphics.adapter).formats.into_iter().find(is_plain);
        let format = format.context("this graphics adapter cannot draw on this display")?;
        Ok(Self {
            presenting: None,
            surface,
            size: UVec2::ZERO,
            renderer: Renderer::new(&graphics.context, format),
            #[cfg(not(target_family = "wasm"))]
            interface: InterfaceLayer::new(&graphics.context.gpu, format),
            still: None,
        })
    }

    /// None while the window is hidden or changing.
    fn acquire(&mut self, graphics: &GraphicsDevice, size: UVec2) -> Option<wgpu::SurfaceTexture> {
        if size.min_element() == 0 {
            return None;
        }
        if std::mem::replace(&mut self.size, size) != size {
            let usual = self.surface.get_default_config(&graphics.adapter, size.x, size.y)?;
            let (format, present_mode) = (self.renderer.format(), wgpu::PresentMode::AutoVsync);
            let usage = usual.usage | (self.surface.get_capabilities(&graphics.adapter).usages & COPYING);
            let configuration = wgpu::SurfaceConfiguration { format, present_mode, usage, ..usual };
            self.surface.configure(&graphics.context.gpu.device, &configuration);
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

impl Drop for WindowSurface {
    fn drop(&mut self) {
        self.presenting.take().map(block_on);
    }
}

fn present_frame(
    graphics: NonSend<GraphicsDevice>,
    window: Single<(&Window, &RawHandleWrapper), With<PrimaryWindow>>,
    #[cfg(not(target_family = "wasm"))] egui: LaidOut,
    viewport: Res<Viewport>,
    idle: Res<IdleState>,
    time: Res<Time<Real>>,
    mut resolution: Option<ResMut<DynamicResolution>>,
    mut frame: ResMut<RenderFrame>,
    mut wanted: MessageReader<ScreenshotWanted>,
    mut screenshots: MessageWriter<Screenshot>,
    mut screen: Local<Option<WindowSurface>>,
) {
    let ((window, handle), gpu) = (*window, &graphics.context.gpu);
    let screen = screen
        .get_or_insert_with(|| WindowSurface::new(&graphics, handle).unwrap_or_else(|error| device_failed(error)));
    screen.presenting.take().map(block_on);
    #[cfg(not(target_family = "wasm"))]
    screen.interface.update(egui);
    let is_wanted = wanted.read().count() > 0;
    let acquired =
        (idle.action != FrameAction::Skip || is_wanted).then(|| screen.acquire(&graphics, window.physical_size()));
    if let Some(shown) = acquired.flatten() {
        let scaled = resolution.as_mut().filter(|_| idle.action == FrameAction::Draw && !is_wanted).map(|resolution| {
            resolution.record(time.delta_secs(), viewport.0);
            resolution.size(viewport.0)
        });
        let mut draw = |target: &wgpu::Texture| {
            let (mut encoder, view) = (gpu.device.create_command_encoder(&default()), target.create_view(&default()));
            screen.renderer.draw(&mut frame, &mut encoder, &view, scaled.unwrap_or(viewport.0));
            #[cfg(not(target_family = "wasm"))]
            screen.interface.draw(&mut encoder, &view, target);
            gpu.queue.submit([encoder.finish()]);
        };
        screen.still.take_if(|still| idle.action == FrameAction::Draw || still.size() != shown.texture.size());
        if let Some(still) = &screen.still {
            gpu.copy(still, &shown.texture);
        } else {
            draw(&shown.texture);
            if idle.action == FrameAction::ShowStill && shown.texture.usage().contains(COPYING) {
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
}
