//! Saving, opening and quitting, with a question wherever work could be lost.

mod recovery;

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::WindowCloseRequested};
use jiff::Timestamp;
pub use recovery::{Recovery, RecoveryChoice};

use crate::{
    formats::{names, scene::Kind},
    io::scene::{OpenRequest, check_vacant},
    plugins::{
        editing::PlanOpened,
        loading::{LoadedScene, SceneLoad},
        shared::{Action, Actions, ActiveScene, DroppedFiles, Kiosk, Notice, PlaySystems},
    },
};

/// The topic of notices about saving, so that a success takes down an earlier failure.
const SAVING: &str = "saving";

/// Obeys each [`FileCommand`], and keeps a copy of unsaved work where there is a [`Recovery`].
pub struct FilesPlugin;

impl Plugin for FilesPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<PendingQuestion>()
            .init_resource::<LastCampus>()
            .add_message::<FileCommand>()
            .add_message::<PlanOpened>()
            .add_message::<WindowCloseRequested>()
            .add_plugins(recovery::plugin)
            .add_systems(PreUpdate, hold_back_closing)
            .add_systems(Update, (order_from_keys, open_what_is_left, obey).chain().in_set(PlaySystems::Files));
    }
}

/// What the visitor asks to have saved or opened.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum FileCommand {
    /// Asks first if there is unsaved work.
    Leave(Destination),
    LeaveWithoutSaving(Destination),
    /// Asks for a new folder.
    SaveAs,
    /// Asks for a name if none is given.
    StartDraft(Option<String>),
    PutInForce,
    /// Asks for a folder if the scene has none and none is given.
    Save {
        folder: Option<PathBuf>,
        then: Option<Destination>,
    },
    /// Saves as a new scene, with copies of the files from outside the old folder.
    Gather {
        folder: PathBuf,
        then: Option<Destination>,
    },
}

/// What the open scene or plan is left for.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Quit,
    Open(OpenRequest),
    /// For the campus that was open last, or else the built-in one.
    Campus,
    /// For another of the scene's plans.
    Plan(String),
}

impl Destination {
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self::Open(OpenRequest { path: path.into(), ..default() })
    }
}

/// The campus that was open last, or else the built-in one.
#[derive(Resource, Clone)]
pub(crate) struct LastCampus(pub OpenRequest);

impl Default for LastCampus {
    fn default() -> Self {
        Self(OpenRequest { path: "demo".into(), ..default() })
    }
}

/// Elevation and surveys go with the map that came with it, or else with the open one.
fn open_what_is_left(
    mut dropped: ResMut<DroppedFiles>,
    scene: Option<Res<ActiveScene>>,
    mut orders: MessageWriter<FileCommand>,
) {
    #[cfg(not(target_family = "wasm"))]
    let mut surveys = dropped.take(crate::io::survey::is_survey);
    #[cfg(target_family = "wasm")]
    let mut surveys = Vec::new();
    let mut dem = dropped.take(is_elevation);
    let mut request = match (dropped.0.drain(..).next_back(), scene) {
        (Some(path), _) => OpenRequest { path, ..default() },
        (None, _) if dem.is_empty() && surveys.is_empty() => return,
        (None, Some(scene)) if scene.file.kind == Kind::Campus => scene.request(),
        // Opening it says that it needs a map, unless it is a city model.
        (None, _) if !surveys.is_empty() => OpenRequest { path: surveys.remove(0), ..default() },
        (None, _) => OpenRequest { path: dem.remove(0), ..default() },
    };
    request.dem.splice(0..0, dem);
    if !surveys.is_empty() {
        // Tiles that are dropped one after another add up, until the result is saved.
        request.survey.files.retain(|earlier| !surveys.contains(earlier));
        request.survey.files.append(&mut surveys);
        request.survey.or_alone = true;
    }
    orders.write(FileCommand::Leave(Destination::Open(request)));
}

/// By either of its last two endings, since it may be packed.
fn is_elevation(path: &Path) -> bool {
    let endings = [path, &path.with_extension("")].map(names::ending);
    endings.iter().any(|ending| matches!(ending.as_str(), "tif" | "tiff" | "hgt" | "asc"))
}

/// What the visitor has yet to answer.
#[derive(Resource, Default)]
pub struct PendingQuestion(pub Option<Question>);

impl PendingQuestion {
    fn for_folder(&mut self, suggested: PathBuf, error: Option<String>, then: Option<Destination>) {
        self.0 = Some(Question::Folder { folder: suggested.display().to_string(), error, then });
    }
}

/// What has to be answered before a [`FileCommand`] can go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    SaveFirst(Destination),
    Folder {
        folder: String,
        error: Option<String>,
        then: Option<Destination>,
    },
    /// Whether these files from outside the scene's folder may be copied into the new one.
    Gather {
        files: Vec<PathBuf>,
        folder: PathBuf,
        then: Option<Destination>,
    },
    DraftName {
        name: String,
        error: Option<String>,
    },
    /// Whether to take back work that an earlier run left unsaved.
    Recover {
        plan: String,
        written: Timestamp,
    },
}

/// Takes the request before Bevy can act on it.
fn hold_back_closing(mut requests: ResMut<Messages<WindowCloseRequested>>, mut orders: MessageWriter<FileCommand>) {
    orders.write_batch(requests.drain().map(|_| FileCommand::Leave(Destination::Quit)));
}

fn order_from_keys(actions: Res<Actions>, mut orders: MessageWriter<FileCommand>) {
    orders.write_batch(actions.all_pressed().filter_map(|action| match action {
        Action::Save => Some(FileCommand::Save { folder: None, then: None }),
        Action::SaveAs => Some(FileCommand::SaveAs),
        Action::Quit => Some(FileCommand::Leave(Destination::Quit)),
        _ => None,
    }));
}

fn obey(
    mut orders: MessageReader<FileCommand>,
    mut scene: Option<ResMut<ActiveScene>>,
    mut pending: ResMut<PendingQuestion>,
    mut commands: Commands,
    mut plans: MessageWriter<PlanOpened>,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
    kiosk: Option<Res<Kiosk>>,
    mut last_campus: ResMut<LastCampus>,
) {
    let mut load =
        |request| commands.queue(|world: &mut World| SceneLoad::start(request, LoadedScene::usual).begin(world));
    for order in orders.read().cloned() {
        if kiosk.is_some() && order != FileCommand::Leave(Destination::Quit) {
            continue;
        }
        pending.0 = None;
        let destination = match (order, &mut scene) {
            (FileCommand::Leave(destination), Some(scene)) if scene.unsaved() => {
                pending.0 = Some(Question::SaveFirst(destination));
                None
            }
            (FileCommand::Leave(destination) | FileCommand::LeaveWithoutSaving(destination), _) => Some(destination),
            (_, None) => None,
            (_, Some(scene)) if scene.file.kind != Kind::Campus => None,
            (FileCommand::StartDraft(name), Some(scene)) => {
                start_draft(scene, name, &mut pending, &mut notices);
                None
            }
            (FileCommand::PutInForce, Some(scene)) => {
                notices.write(
                    match scene.put_in_force() {
                        Ok(()) => Notice::news(format!("{} is now the plan in force", scene.plan_name)),
                        Err(error) => Notice::failure("The plan in force is unchanged", &error),
                    }
                    .about(SAVING),
                );
                None
            }
            (FileCommand::SaveAs, Some(scene)) => {
                pending.for_folder(scene.suggested_folder(), None, None);
                None
            }
            (FileCommand::Save { folder, then }, Some(scene)) => save(scene, folder, then, &mut pending, &mut notices),
            (FileCommand::Gather { folder, then }, Some(scene)) => {
                let outcome = scene.gather_as(&folder);
                announce(outcome, scene, Some(folder), then, &mut pending, &mut notices)
            }
        };
        if let Some(campus) = scene.as_ref().filter(|scene| scene.file.kind == Kind::Campus) {
            last_campus.0 = campus.request();
        }
        match (destination, &mut scene) {
            (Some(Destination::Campus), _) => load(last_campus.0.clone()),
            (Some(Destination::Quit), _) => _ = exit.write(AppExit::Success),
            (Some(Destination::Open(request)), _) => load(request),
            (Some(Destination::Plan(name)), Some(scene)) => match scene.open_plan(&name) {
                Ok(()) => {
                    plans.write(PlanOpened { before: None });
                    notices.write_batch(Notice::warnings(&scene.campus.plan_warnings()));
                }
                Err(error) => _ = notices.write(Notice::failure(&format!("Could not open the plan {name}"), &error)),
            },
            _ => {}
        }
    }
}

fn start_draft(
    scene: &mut ActiveScene,
    name: Option<String>,
    pending: &mut PendingQuestion,
    notices: &mut MessageWriter<Notice>,
) {
    let Some(name) = name else {
        let taken = scene.plan_names();
        let name = names::numbered(|number| format!("Draft {number}"), |name| taken.iter().any(|own| own == name));
        return pending.0 = Some(Question::DraftName { name, error: None });
    };
    match scene.start_draft(&name) {
        Ok(()) => _ = notices.write(Notice::news(format!("Edits now go to the draft {name}")).about(SAVING)),
        Err(error) => pending.0 = Some(Question::DraftName { name, error: Some(format!("{error:#}")) }),
    }
}

/// Gives `then` back only if the work is safe.
fn save(
    scene: &mut ActiveScene,
    folder: Option<PathBuf>,
    then: Option<Destination>,
    pending: &mut PendingQuestion,
    notices: &mut MessageWriter<Notice>,
) -> Option<Destination> {
    let outcome = match &folder {
        Some(folder) => {
            let files = scene.outside_files_of_copy();
            if !files.is_empty() && check_vacant(folder).is_ok() {
                pending.0 = Some(Question::Gather { files, folder: folder.clone(), then });
                return None;
            }
            scene.save_as(folder)
        }
        None if scene.folder().is_some() => scene.save(),
        None => {
            pending.for_folder(scene.suggested_folder(), None, then);
            return None;
        }
    };
    announce(outcome, scene, folder, then, pending, notices)
}

/// Says how a save went, and gives `then` back only if the work is safe. A new `folder` that failed is asked for again.
fn announce(
    outcome: anyhow::Result<()>,
    scene: &ActiveScene,
    folder: Option<PathBuf>,
    then: Option<Destination>,
    pending: &mut PendingQuestion,
    notices: &mut MessageWriter<Notice>,
) -> Option<Destination> {
    match (outcome, folder) {
        (Ok(()), _) if let Err(error) = scene.ensure_whole() => {
            notices.write(Notice::failure("Only the edits were saved", &error).about(SAVING));
        }
        (Ok(()), _) => {
            notices.write_batch(
                scene.folder().map(|folder| Notice::news(format!("Saved in {}", folder.display())).about(SAVING)),
            );
            return then;
        }
        (Err(error), Some(folder)) => pending.for_folder(folder, Some(format!("{error:#}")), then),
        (Err(error), None) => _ = notices.write(Notice::failure("Not saved", &error).about(SAVING)),
    }
    None
}
