//! Scenes load in the background, and take the stage only once they are whole.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use anyhow::Result;
use bevy::prelude::*;
use jiff::ZonedDateTime;

use super::{
    Comfort, Notice, PlaySystems,
    atlas::Atlas,
    cameras::{Go, Visitor},
    consequences::Consequences,
    editing::{Grip, History, Planner},
    guide::Guide,
    job::Job,
    selection::Selection,
    sunlight::Sunlight,
    tour::TourPlayer,
};
use crate::{
    campus::tours,
    formats::scene::View,
    io::scene::{self, OpenRequest, Scene},
    plugins::{
        collision::Solids,
        stage::{Clock, Highlights, Stage},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Loading>()
        .add_message::<Opened>()
        .add_systems(Update, finish_loading.in_set(PlaySystems::Load));
}

/// Another scene has taken the stage.
#[derive(Message)]
pub struct Opened;

/// A scene, with where and when its visit begins.
pub struct Arrival {
    scene: Scene,
    solids: Solids,
    start: Go,
    time: ZonedDateTime,
}

impl Arrival {
    pub fn new(scene: Scene, view: Option<View>, time: Option<&str>) -> Result<Self> {
        let pose =
            view.as_ref().map_or_else(|| tours::start(&scene.campus), |view| tours::pose_of(&scene.campus, view));
        let start = Go::Pose { pose, on_foot: view.is_none_or(|view| view.height.is_none()) };
        Ok(Self { solids: Solids::new(&scene.campus), time: scene.time(time)?, scene, start })
    }

    /// At the scene's own start and time.
    pub fn usual(scene: Scene) -> Result<Self> {
        let start = scene.file.start.clone();
        Self::new(scene, start, None)
    }

    /// Puts the scene on the stage, and forgets all about the one before.
    pub fn enter(self, world: &mut World) {
        let Self { scene, mut solids, start, time } = self;
        let mut visitor = Visitor::new(world.resource::<Comfort>().eye_height, scene.file.visitor.modes.clone());
        visitor.go(start, &scene.campus, &mut solids);
        world.insert_resource(visitor);
        world.insert_resource(solids);
        world.insert_resource(Clock(time));
        world.insert_resource(History::default());
        world.insert_resource(Planner::default());
        world.insert_resource(Consequences::default());
        world.insert_resource(Sunlight::default());
        world.insert_resource(Grip::default());
        world.insert_resource(Selection::default());
        world.insert_resource(Highlights::default());
        world.insert_resource(Atlas::default());
        world.insert_resource(Guide::default());
        world.insert_resource(TourPlayer::default());
        world.insert_resource(Stage(scene));
        world.write_message(Opened);
    }
}

#[derive(Resource, Default)]
pub struct Loading {
    job: Job<Result<Arrival>>,
    path: PathBuf,
    progress: Arc<Mutex<(String, f32)>>,
    /// Where the error goes when the first scene fails, which ends the program.
    fatal: Option<std::sync::mpsc::Sender<anyhow::Error>>,
}

impl Loading {
    pub fn start(request: OpenRequest, arrive: impl FnOnce(Scene) -> Result<Arrival> + Send + 'static) -> Self {
        let progress = Arc::new(Mutex::default());
        let (path, shared) = (request.path.clone(), Arc::clone(&progress));
        let report = move |stage: &str, done: f32| {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = (stage.to_owned(), done);
        };
        Self { job: Job::start(move || arrive(scene::load(&request, &report)?)), path, progress, fatal: None }
    }

    /// Makes a failure end the program, with its error sent to `errors`.
    pub fn or_exit(self, errors: std::sync::mpsc::Sender<anyhow::Error>) -> Self {
        Self { fatal: Some(errors), ..self }
    }

    /// The stage that it has reached and the share done, while a scene is loading.
    pub fn progress(&self) -> Option<(String, f32)> {
        self.job.is_running().then(|| self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn wait(mut self) -> Option<Result<Arrival>> {
        self.job.wait()
    }
}

fn finish_loading(
    mut loading: ResMut<Loading>,
    mut commands: Commands,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
) {
    match (loading.job.finished(), &loading.fatal) {
        (None, _) => {}
        (Some(Ok(arrival)), _) => {
            notices.write_batch(Notice::warnings(&arrival.scene.campus.report.warnings));
            commands.queue(|world: &mut World| arrival.enter(world));
        }
        (Some(Err(error)), Some(errors)) => {
            _ = errors.send(error);
            exit.write(AppExit::error());
        }
        (Some(Err(error)), None) => {
            let name = loading.path.file_name().unwrap_or(loading.path.as_os_str());
            notices.write(Notice::failure(&format!("Could not open {}", name.display()), &error));
        }
    }
}
