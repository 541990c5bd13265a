//! The window itself: its title, full screen and screenshots.

use std::path::PathBuf;

use anyhow::Result;
use bevy::{
    prelude::*,
    window::{Monitor, PrimaryWindow, WindowMode},
};

use super::model::ViewModel;
use crate::{
    io,
    plugins::{
        shared::{Action, Actions, FrameSystems, Kiosk, Notice},
        window::{Screenshot, ScreenshotWanted},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<ScreenshotWanted>().add_message::<Screenshot>().add_systems(
        Update,
        (
            name_window,
            obey_keys.run_if(not(resource_exists::<Kiosk>)),
            save_screenshots,
            fill_screen.run_if(resource_exists::<Kiosk>),
        )
            .chain()
            .in_set(FrameSystems::Draw),
    );
}

fn name_window(view: Res<ViewModel>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if window.title != view.title && !view.title.is_empty() {
        window.title.clone_from(&view.title);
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
