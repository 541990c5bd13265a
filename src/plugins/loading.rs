//! Scenes load in the background, and are opened only once they are whole.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::Result;
use bevy::prelude::*;
use jiff::ZonedDateTime;

use crate::{
    campus::tours,
    formats::scene::View,
    io::scene::{self, OpenRequest, Scene},
    plugins::{
        shared::{ActiveScene, FrameSystems, Job, Notice},
        visitor::{Go, VisitStart},
    },
};

/// Opens the scene of a [`SceneLoad`] once that has finished.
pub struct LoadingPlugin;

impl Plugin for LoadingPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, finish_loading.in_set(FrameSystems::Load));
    }
}

/// A scene, with where and when its visit begins.
pub struct LoadedScene {
    scene: Scene,

    start: Go,
    time: ZonedDateTime,
}

impl LoadedScene {
    pub(crate) fn new(scene: Scene, view: Option<View>, time: Option<&str>) -> Result<Self> {
        let pose =
            view.as_ref().map_or_else(|| tours::start(&scene.campus), |view| tours::pose_of(&scene.campus, view));
        let start = Go::Pose { pose, on_foot: view.is_none_or(|view| view.height.is_none()) };
        Ok(Self { time: scene.time(time)?, scene, start })
    }

    /// At the scene's own start and time.
    pub fn usual(scene: Scene) -> Result<Self> {
        let start = scene.file.start.clone();
        Self::new(scene, start, None)
    }

    /// Opens it in place of the scene before.
    pub fn enter(self, world: &mut World) {
        ActiveScene::open(world, self.scene, self.time);
        world.spawn(VisitStart(self.start));
    }
}

/// A scene that is loading in the background. There is at most one.
#[derive(Component)]
pub struct SceneLoad {
    job: Job<Result<LoadedScene>>,
    path: PathBuf,
    progress: Arc<Mutex<(String, f32)>>,
    /// Where the error goes when the first scene fails, which ends the program.
    fatal: Option<std::sync::mpsc::Sender<anyhow::Error>>,
}

impl SceneLoad {
    pub fn start(request: OpenRequest, arrive: impl FnOnce(Scene) -> Result<LoadedScene> + Send + 'static) -> Self {
        let progress = Arc::new(Mutex::default());
        let (path, shared) = (request.path.clone(), Arc::clone(&progress));
        let report = move |stage: &str, done: f32| {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = (stage.to_owned(), done);
        };
        Self { job: Job::start(move || arrive(scene::load(&request, &report)?)), path, progress, fatal: None }
    }

    /// Makes a failure end the program, with its error sent to `errors`.
    pub(crate) fn or_exit(self, errors: std::sync::mpsc::Sender<anyhow::Error>) -> Self {
        Self { fatal: Some(errors), ..self }
    }

    /// Takes the place of any load that is under way.
    pub fn begin(self, world: &mut World) {
        let others: Vec<Entity> = world.query_filtered::<Entity, With<Self>>().iter(world).collect();
        others.into_iter().for_each(|other| _ = world.despawn(other));
        world.spawn(self);
    }

    /// The stage that it has reached, and the share done.
    pub(crate) fn progress(&self) -> (String, f32) {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn wait(mut self) -> Option<Result<LoadedScene>> {
        self.job.wait()
    }
}

fn finish_loading(
    loading: Single<(Entity, &mut SceneLoad)>,
    mut commands: Commands,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
) {
    let (entity, mut loading) = loading.into_inner();
    let Some(outcome) = loading.job.finished() else { return };
    commands.entity(entity).despawn();
    match (outcome, &loading.fatal) {
        (Ok(loaded), _) => {
            notices.write_batch(Notice::warnings(&loaded.scene.campus.report.warnings));
            commands.queue(|world: &mut World| loaded.enter(world));
        }
        (Err(error), Some(errors)) => {
            _ = errors.send(error);
            exit.write(AppExit::error());
        }
        (Err(error), None) => {
            let name = loading.path.file_name().unwrap_or(loading.path.as_os_str());
            notices.write(Notice::failure(&format!("Could not open {}", name.display()), &error));
        }
    }
}
