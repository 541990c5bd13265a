//! The window itself: its title, full screen and screenshots.

use std::path::PathBuf;

use anyhow::Result;
use bevy::{
    prelude::*,
    window::{Monitor, PrimaryWindow, WindowMode},
};

use crate::{
    formats::scene::Kind,
    io,
    plugins::{
        editing::Planner,
        files::{PendingQuestion, Question},
        guide::Guide,
        shared::{Action, Actions, ActiveScene, CameraMode, FrameSystems, Kiosk, Notice, Published, Selection},
        tour_camera::TourPlayer,
        window::{Screenshot, ScreenshotWanted},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ScreenshotWanted>().add_message::<Screenshot>().add_systems(
        Update,
        (
            name_window.run_if(resource_exists::<ActiveScene>),
            obey_keys.run_if(not(resource_exists::<Kiosk>)),
            save_screenshots,
            fill_screen.run_if(resource_exists::<Kiosk>),
        )
            .chain()
            .in_set(FrameSystems::Draw),
    );
}

/// Such as `*Old Quay – Walk – Library – Campus Roam`, with the star for unsaved work.
fn name_window(
    scene: Res<ActiveScene>,
    mode: Res<State<CameraMode>>,
    player: Single<&TourPlayer>,
    guide: Single<&Guide>,
    selection: Res<Selection>,
    pending: Res<PendingQuestion>,
    planner: Res<Planner>,
    published: Option<Res<Published>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut unsaved: Local<bool>,
) {
    if scene.is_changed() {
        *unsaved = scene.unsaved() && published.is_none();
    }
    let doing = match (&pending.0, &player.playing) {
        (Some(Question::SaveFirst(_)), _) => "Save your changes?".to_owned(),
        (Some(Question::Folder { .. }), _) => "Save as a new scene".to_owned(),
        (Some(Question::Gather { .. }), _) => "Copy these files too?".to_owned(),
        (Some(Question::DraftName { .. }), _) => "New draft".to_owned(),
        (Some(Question::Recover { .. }), _) => "Restore unsaved work?".to_owned(),
        (None, _) if scene.file.kind == Kind::Ar => "AR".to_owned(),
        (None, _) if scene.file.kind != Kind::Campus => format!("{:?}", scene.file.kind),
        (None, Some(playing)) => {
            let paused = if player.paused { ", paused" } else { "" };
            format!("Tour, stop {} of {}{paused}", playing.visit().0 + 1, playing.itinerary.visits.len())
        }
        (None, None) if planner.is_open() => format!("Plan {}", scene.plan_name),
        (None, None) if guide.is_leading() => "On the way".to_owned(),
        (None, None) => format!("{:?}", **mode),
    };
    let picked = selection.target().map(|target| format!(" – {}", target.name(&scene.campus))).unwrap_or_default();
    let title = format!("{}{} – {doing}{picked} – Campus Roam", if *unsaved { "*" } else { "" }, scene.campus.name);
    // Winit panics on a title with a NUL in it, and names come from the map.
    let title = title.replace(char::is_control, " ");
    if window.title != title {
        window.title = title;
    }
}

fn obey_keys(actions: Res<Actions>, mut window: Single<&mut Window, With<PrimaryWindow>>, mut commands: Commands) {
    if actions.pressed(Action::FullScreen) {
        let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if window.mode == WindowMode::Windowed { full } else { WindowMode::Windowed };
    }
    if actions.pressed(Action::Screenshot) {
        commands.write_message(ScreenshotWanted);
    }
}

fn save_screenshots(mut screenshots: ResMut<Messages<Screenshot>>, mut notices: MessageWriter<Notice>) {
    for Screenshot(picture) in screenshots.drain() {
        notices.write(match picture.and_then(save_screenshot) {
            Ok(path) => Notice::news(format!("Saved {}", path.display())),
            Err(error) => Notice::failure("No screenshot", &error),
        });
    }
}

/// In the current folder.
fn save_screenshot(picture: image::RgbaImage) -> Result<PathBuf> {
    let path = io::files::free_path(&std::env::current_dir()?, "campus", "png");
    io::files::write_png(&path, &picture)?;
    Ok(path)
}

/// A kiosk often runs with no window manager, and then nothing else would make its window fill the screen.
/// The window opens as an ordinary one, since one that opens full screen does not learn its true size there.
fn fill_screen(monitors: Query<&Monitor, Added<Monitor>>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if window.mode == WindowMode::Windowed {
        window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    }
    if let Ok(monitor) = monitors.single() {
        window.resolution.set_physical_resolution(monitor.physical_width, monitor.physical_height);
    }
}
