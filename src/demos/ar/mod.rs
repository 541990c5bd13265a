//! Marker AR: a camera's picture, with something standing on each marker in it.

mod axes;
mod background;
mod miniature;
mod overlay;
mod panel;
mod tracking;
mod view;

use anyhow::Result;
use bevy::prelude::*;
pub(crate) use overlay::Overlays;
pub(crate) use tracking::TrackedFrame;
pub(crate) use tracking::TrackingSettings;

use crate::{
    formats::scene::{Ar, Kind},
    io::{
        camera::{self, FrameSource},
        scene::OpenRequest,
    },
    plugins::shared::{ActiveScene, FrameSystems, SceneError, SceneScoped, opening},
    render::RenderSystems,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            set_up.in_set(FrameSystems::SetUp).run_if(opening(Kind::Ar)),
            // All of these use the one tracked frame, so the picture and the poses are always of the same frame.
            (tracking::track_markers, view::aim, overlay::prepare, overlay::stand).chain().in_set(FrameSystems::Move),
            background::queue.in_set(RenderSystems::Queue),
        ),
    );
}

pub(crate) fn controls(app: &mut App) {
    app.add_plugins(panel::plugin);
}

fn set_up(mut commands: Commands, scene: Res<ActiveScene>, mut failures: MessageWriter<SceneError>) {
    let ar = scene.file.ar.clone().unwrap_or_default();
    let path = |name: &String| scene.path(name).unwrap_or_else(|| name.into());
    let calibration = ar.calibration.as_ref().and_then(|name| {
        let read = camera::read_calibration(&path(name));
        Some((name.clone(), reported(read, &mut failures)?))
    });
    let source = ar.source.as_ref().map(|name| match FrameSource::named(name.as_ref()) {
        FrameSource::File(_) => FrameSource::File(path(name)),
        webcam => webcam,
    });
    let Ar { marker_id, marker_size, frame, .. } = ar;
    let settings = TrackingSettings {
        source,
        calibration,
        dictionary: ar.dictionary.parse().unwrap_or_default(),
        marker_id,
        frame,
    };
    let mut overlays = Overlays::new(ar.overlay(), ar.width);
    if let Some((name, model)) = ar.model.as_ref().and_then(|name| Some((name, scene.model(name)?))) {
        overlays.set_model(name, model);
    }
    overlays.campus = scene.miniature().map(|path| OpenRequest { path, ..default() });
    commands.spawn((
        SceneScoped,
        settings,
        overlays,
        panel::ArPanel { marker_size },
        background::CameraBackground::default(),
    ));
}

fn reported<T>(outcome: Result<T>, failures: &mut MessageWriter<SceneError>) -> Option<T> {
    outcome.map_err(|error| failures.write(SceneError(format!("{error:#}")))).ok()
}
