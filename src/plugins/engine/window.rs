//! The picture in a window, as the main pass of Bevy's renderer.

use anyhow::Result;
use bevy::{
    core_pipeline::{Core3d, Core3dSystems},
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        MainWorld, RenderApp, RenderPlugin,
        camera::CameraRenderGraph,
        renderer::{RenderAdapterInfo, RenderContext, RenderDevice, RenderQueue, ViewQuery},
        settings::{WgpuSettings, WgpuSettingsPriority},
        view::ViewTarget,
    },
    window::PrimaryWindow,
};

use super::adapter;
use crate::plugins::{
    picture::{Frame, Gpu, Materials, Targets, Viewport},
    stage::{EyeCamera, Quality, StageSystems},
};

/// The share of the window's resolution at which the campus is drawn.
#[derive(Resource)]
struct RenderScale(f32);

pub fn windowed(window: Window, quality: Option<Quality>, render_scale: Option<f32>) -> Result<App> {
    check_display()?;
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
    app.add_plugins((plugins, super::plugin))
        .insert_resource(RenderScale(render_scale.unwrap_or(1.0)))
        .add_systems(PreStartup, (make_materials, spawn_camera))
        .add_systems(Update, fit_viewport.before(StageSystems::Draw));
    if let Some(quality) = quality {
        app.insert_resource(quality);
    }
    app.sub_app_mut(RenderApp)
        .init_resource::<Frame>()
        .add_systems(ExtractSchedule, extract_frame)
        .add_systems(Core3d, draw_frame.in_set(Core3dSystems::MainPass));
    Ok(app)
}

/// Asked first, because the windowing library panics without one.
fn check_display() -> Result<()> {
    #[cfg(target_os = "linux")]
    if let Err(cause) = x11rb::connect(None) {
        anyhow::bail!(
            "no display could be opened ({cause}). Run this on a desktop with X11 or XWayland, or under xvfb-run; \
             `campus render` makes pictures with no display"
        );
    }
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

/// With no `Camera3d`, Bevy's own 3D passes leave this camera alone.
fn spawn_camera(mut commands: Commands) {
    let camera = Camera { clear_color: ClearColorConfig::None, ..default() };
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
}

fn draw_frame(
    view: ViewQuery<&ViewTarget>,
    materials: Res<Materials>,
    viewport: Res<Viewport>,
    mut frame: ResMut<Frame>,
    mut targets: Local<Targets>,
    mut context: RenderContext,
) {
    frame.draw(&materials, context.command_encoder(), view.into_inner().main_texture_view(), viewport.0, &mut targets);
}
