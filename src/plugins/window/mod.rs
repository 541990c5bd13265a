//! Running the game in a window or on a web page's canvas.

#[cfg(target_os = "macos")]
mod app_menu;
#[cfg(target_family = "wasm")]
mod canvas;
mod idle;
#[cfg(not(target_family = "wasm"))]
mod interface;
mod present;
mod resolution;

use anyhow::Result;
use bevy::{
    a11y::AccessibilityPlugin, camera::RenderTargetInfo, diagnostic::FrameCountPlugin,
    ecs::schedule::SingleThreadedExecutor, input::InputPlugin, prelude::*, time::TimePlugin, window::PrimaryWindow,
    winit::WinitPlugin,
};

#[cfg(target_family = "wasm")]
pub(crate) use self::canvas::on_canvas;
#[cfg(target_family = "wasm")]
pub(crate) use self::idle::KeepAwake;
pub use self::present::Screenshot;
pub(crate) use self::present::ScreenshotWanted;
pub(crate) use self::resolution::DynamicResolution;
use crate::{
    plugins::shared::EyeCamera,
    render::{GraphicsDevice, Quality, Viewport},
};

/// The share of the window's resolution at which the campus is drawn.
#[derive(Resource)]
struct RenderScale(f32);

/// An app with a window and a graphics device, to which the caller adds the game. With no `render_scale`, the
/// resolution follows the frame rate.
pub(crate) fn windowed(window: Window, quality: Option<Quality>, render_scale: Option<f32>) -> Result<App> {
    let _connection = open_display()?;
    let mut app = in_window(window, GraphicsDevice::start(quality)?, render_scale.unwrap_or(1.0));
    if render_scale.is_none() {
        app.init_resource::<DynamicResolution>();
    }
    Ok(app)
}

fn in_window(window: Window, graphics: GraphicsDevice, render_scale: f32) -> App {
    let mut app = graphics.new_app();
    app.add_plugins((TaskPoolPlugin::default(), FrameCountPlugin, TimePlugin, InputPlugin, AccessibilityPlugin))
        .add_plugins(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .add_plugins((WinitPlugin::default(), present::plugin, idle::plugin))
        .insert_non_send(graphics)
        .insert_resource(RenderScale(render_scale))
        .add_systems(PreStartup, (spawn_camera, keep_to_one_thread))
        .add_systems(First, fit_window);
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(interface::plugin);
    #[cfg(target_os = "macos")]
    app.add_plugins(app_menu::plugin);
    app
}

/// Tried first, because the windowing library panics without one. The connection must be kept until that has its
/// own, since an X server resets when its last client leaves.
#[cfg(target_os = "linux")]
fn open_display() -> Result<impl Sized> {
    x11rb::connect(None).map_err(|cause| {
        anyhow::anyhow!(
            "no display could be opened ({cause}). Run this on a desktop with X11 or XWayland, or under xvfb-run; \
             `campus render` makes pictures with no display"
        )
    })
}

#[cfg(not(target_os = "linux"))]
fn open_display() -> Result<impl Sized> {
    Ok(())
}

/// egui takes the window's size from a camera.
fn spawn_camera(mut commands: Commands) {
    commands.spawn((EyeCamera, Camera::default()));
}

/// The systems are too brief to be worth waking other threads for.
fn keep_to_one_thread(mut schedules: ResMut<Schedules>) {
    for (_, schedule) in schedules.iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

fn fit_window(
    window: Single<&Window, With<PrimaryWindow>>,
    scale: Res<RenderScale>,
    mut camera: Single<&mut Camera>,
    mut viewport: ResMut<Viewport>,
) {
    let physical_size = window.physical_size();
    camera.computed.target_info = Some(RenderTargetInfo { physical_size, scale_factor: window.scale_factor() });
    viewport.0 = (physical_size.as_vec2() * scale.0).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(8192));
}
