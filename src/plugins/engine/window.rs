//! The picture in a window, as the main pass of Bevy's renderer.

use anyhow::Result;
use bevy::{
    camera::CameraOutputMode,
    core_pipeline::{Core3d, upscaling::upscaling},
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        MainWorld, RenderApp, RenderPlugin,
        camera::{CameraRenderGraph, ExtractedCamera},
        renderer::{RenderAdapterInfo, RenderContext, RenderDevice, RenderQueue, ViewQuery},
        settings::{WgpuSettings, WgpuSettingsPriority},
        view::ViewTarget,
    },
    window::PrimaryWindow,
};

use super::{adapter, overlay};
use crate::plugins::{
    picture::{Frame, Gpu, Materials, Painter, Viewport},
    stage::{EyeCamera, Quality, StageSystems},
};

/// The share of the window's resolution at which the campus is drawn.
#[derive(Resource)]
struct RenderScale(f32);

pub fn windowed(window: Window, quality: Option<Quality>, render_scale: Option<f32>) -> Result<App> {
    let _connection = open_display()?;
    let limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter::find()?.limits());
    let settings = WgpuSettings {
        priority: WgpuSettingsPriority::WebGL2,
        limits,
        instance_flags: adapter::instance_flags(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(RenderPlugin { render_creation: settings.into(), synchronous_pipeline_compilation: true, ..default() });

    let mut app = App::new();
    app.add_plugins((plugins, super::plugin, overlay::plugin))
        .insert_resource(RenderScale(render_scale.unwrap_or(1.0)))
        .add_systems(PreStartup, (make_materials, spawn_camera))
        .add_systems(Update, fit_viewport.before(StageSystems::Draw));
    if let Some(quality) = quality {
        app.insert_resource(quality);
    }
    app.sub_app_mut(RenderApp)
        .init_resource::<Frame>()
        .add_systems(ExtractSchedule, extract_frame)
        .add_systems(Core3d, (skip_copy.before(upscaling), draw_frame.after(upscaling)));
    Ok(app)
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

fn make_materials(
    mut commands: Commands,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    info: Res<RenderAdapterInfo>,
    chosen: Option<Res<Quality>>,
) {
    let quality = chosen.map_or_else(|| adapter::suited_quality(&info), |quality| *quality);
    let gpu = Gpu { device: device.wgpu_device().clone(), queue: wgpu::Queue::clone(&queue) };
    commands.insert_resource(Materials::new(gpu, quality));
    commands.insert_resource(quality);
}

/// With no `Camera3d`, Bevy's own 3D passes leave this camera alone. Its texture holds only the interface: the campus
/// is drawn straight into the window, since copying a whole picture costs a software renderer a quarter of its frame.
fn spawn_camera(mut commands: Commands) {
    let camera = Camera { clear_color: Color::NONE.into(), ..default() };
    commands.spawn((EyeCamera, camera, CameraRenderGraph::new(Core3d), Projection::default(), Msaa::Off));
}

fn fit_viewport(window: Single<&Window, With<PrimaryWindow>>, scale: Res<RenderScale>, mut viewport: ResMut<Viewport>) {
    viewport.set_if_neq(Viewport(
        (window.physical_size().as_vec2() * scale.0).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(8192)),
    ));
}

fn extract_frame(mut commands: Commands, mut main: ResMut<MainWorld>, mut frame: ResMut<Frame>) {
    frame.replace(main.resource_mut::<Frame>().take());
    commands.insert_resource(main.resource::<Materials>().clone());
    commands.insert_resource(*main.resource::<Viewport>());
    commands.insert_resource(main.resource::<overlay::Covered>().clone());
}

/// Only now, because a camera that skips its output from the start is given no window to draw into.
fn skip_copy(mut camera: Single<&mut ExtractedCamera>) {
    camera.output_mode = CameraOutputMode::Skip;
}

fn draw_frame(
    view: ViewQuery<&ViewTarget>,
    materials: Res<Materials>,
    viewport: Res<Viewport>,
    mut frame: ResMut<Frame>,
    covered: Res<overlay::Covered>,
    mut painter: Local<Option<Painter>>,
    mut context: RenderContext,
) {
    let view = view.into_inner();
    // Asking for the attachment is what has the window presented.
    let Some((window, format)) = view.out_texture_color_attachment(None).zip(view.out_texture_view_format()) else {
        return;
    };
    painter.take_if(|painter| painter.format() != format);
    let painter = painter.get_or_insert_with(|| Painter::new(&materials, format));
    painter.draw(&mut frame, context.command_encoder(), window.view, viewport.0);
    painter.overlay(context.command_encoder(), window.view, view.main_texture_view(), &covered.0);
}
