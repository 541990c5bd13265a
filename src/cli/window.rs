//! `campus`, with no command: the game in a window.

use std::{path::PathBuf, sync::mpsc};

use anyhow::{Result, ensure};
use bevy::prelude::*;

use super::{
    input::InputOptions,
    view::{ImageSize, ViewArgs},
};
use crate::{
    demos, io,
    plugins::{
        CampusPlugins,
        files::Recovery,
        loading::{LoadedScene, SceneLoad},
        preferences::PreferencesPlugin,
        shared::{Kiosk, PreferredLanguages},
        window::windowed,
    },
    ui,
};

/// The arguments of `campus` with no command.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene folder or its scene.toml, a map, a model, or one of demo, viewer, ar, projector and arm
    #[arg(default_value = "demo")]
    path: PathBuf,
    #[command(flatten)]
    options: InputOptions,
    #[command(flatten)]
    view: ViewArgs,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: ImageSize,
    /// Draw the campus at this share of the window's resolution, from 0.25 to 2; unless given, it follows the frame rate
    #[arg(long, value_name = "N", value_parser = render_scale)]
    render_scale: Option<f32>,
    /// Full screen and read-only, looping the tour
    #[arg(long)]
    kiosk: bool,
}

fn render_scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.25..=2.0).contains(scale)).ok_or("expected a number from 0.25 to 2")
}

pub(crate) fn run(args: Args) -> Result<()> {
    let Args { path, options, view, size: ImageSize(width, height), render_scale, kiosk } = args;
    let (quality, (failure, failures)) = (view.quality, mpsc::channel());
    // The scene loads while the window and the graphics device start.
    let loading = SceneLoad::start(options.request(path), move |mut scene| {
        let start = view.view(&mut scene)?;
        LoadedScene::new(scene, start, view.time.as_deref())
    });
    let window = Window { title: "Loading".to_owned(), resolution: (width, height).into(), ..default() };
    let mut app = match windowed(window, quality, render_scale) {
        Ok(app) => app,
        // A bad file is the first thing to put right, on any machine.
        Err(error) => return Err(loading.wait().and_then(Result::err).unwrap_or(error)),
    };
    app.add_plugins((
        CampusPlugins,
        PreferencesPlugin,
        ui::native::VisitorUiPlugin,
        ui::native::StaffUiPlugin,
        demos::plugin,
        demos::controls,
    ));
    app.insert_resource(PreferredLanguages(sys_locale::get_locales().collect()));
    loading.or_exit(failure).begin(app.world_mut());
    if kiosk {
        app.init_resource::<Kiosk>();
    } else if let Ok(settings) = io::settings::path() {
        app.insert_resource(Recovery::in_folder(settings.with_file_name("unsaved")));
    }
    let exit = app.run();
    if let Ok(error) = failures.try_recv() {
        return Err(error);
    }
    ensure!(exit.is_success(), "the window closed after a failure of the graphics device");
    Ok(())
}
