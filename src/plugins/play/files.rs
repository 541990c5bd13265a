//! Saving, opening and quitting, with a question wherever work could be lost.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, window::WindowCloseRequested};
use jiff::Timestamp;

use super::{
    Notice, PlaySystems,
    editing::{Grip, History},
    input::{Action, Actions},
    kiosk::Kiosk,
    loading::{Arrival, Loading},
};
use crate::{
    formats::{names, scene::Kind},
    io::scene::OpenRequest,
    plugins::stage::Stage,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Asking>()
        .init_resource::<Offered>()
        .init_resource::<LastCampus>()
        .add_message::<FileOrder>()
        .add_message::<WindowCloseRequested>()
        .add_systems(PreUpdate, hold_back_closing)
        .add_systems(Update, (order_from_keys, open_what_is_left, obey).chain().in_set(PlaySystems::Files));
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum FileOrder {
    /// Asks first if there is unsaved work.
    Leave(Leaving),
    LeaveWithoutSaving(Leaving),
    /// Asks for a new folder.
    SaveAs,
    /// Asks for a name if none is given.
    StartDraft(Option<String>),
    PutInForce,
    /// Asks for a folder if the scene has none and none is given.
    Save {
        folder: Option<PathBuf>,
        then: Option<Leaving>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Leaving {
    Quit,
    Open(OpenRequest),
    /// For the campus that was open last, or else the built-in one.
    Campus,
    /// For another of the scene's plans.
    Plan(String),
}

impl Leaving {
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self::Open(OpenRequest { path: path.into(), ..default() })
    }
}

/// The campus that was open last, or else the built-in one.
#[derive(Resource, Clone)]
pub struct LastCampus(pub OpenRequest);

impl Default for LastCampus {
    fn default() -> Self {
        Self(OpenRequest { path: "demo".into(), ..default() })
    }
}

/// Files that were dropped on the window, or chosen in a panel. One that nothing takes is opened as a scene.
#[derive(Resource, Default)]
pub struct Offered(pub Vec<PathBuf>);

impl Offered {
    /// For systems before [`PlaySystems::Files`].
    pub fn take(&mut self, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        self.0.extract_if(.., |path| wanted(path)).collect()
    }
}

/// Elevation goes under the map that came with it, or else under the open one.
fn open_what_is_left(mut offered: ResMut<Offered>, stage: Option<Res<Stage>>, mut orders: MessageWriter<FileOrder>) {
    let mut dem = offered.take(is_elevation);
    let mut request = match (offered.0.drain(..).next_back(), stage) {
        (Some(path), _) => OpenRequest { path, ..default() },
        (None, _) if dem.is_empty() => return,
        (None, Some(stage)) if stage.file.kind == Kind::Campus => stage.request(),
        // Opening it says that it needs a map.
        (None, _) => OpenRequest { path: dem.remove(0), ..default() },
    };
    request.dem.splice(0..0, dem);
    orders.write(FileOrder::Leave(Leaving::Open(request)));
}

/// By either of its last two endings, since it may be packed.
fn is_elevation(path: &Path) -> bool {
    let endings = [path, &path.with_extension("")].map(names::ending);
    endings.iter().any(|ending| matches!(ending.as_str(), "tif" | "tiff" | "hgt" | "asc"))
}

/// What the visitor has yet to answer.
#[derive(Resource, Default)]
pub struct Asking(pub Option<Question>);

impl Asking {
    fn for_folder(&mut self, suggested: PathBuf, error: Option<String>, then: Option<Leaving>) {
        self.0 = Some(Question::Folder { folder: suggested.display().to_string(), error, then });
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    SaveFirst(Leaving),
    Folder {
        folder: String,
        error: Option<String>,
        then: Option<Leaving>,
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
fn hold_back_closing(mut requests: ResMut<Messages<WindowCloseRequested>>, mut orders: MessageWriter<FileOrder>) {
    orders.write_batch(requests.drain().map(|_| FileOrder::Leave(Leaving::Quit)));
}

fn order_from_keys(actions: Res<Actions>, mut orders: MessageWriter<FileOrder>) {
    orders.write_batch(actions.all_pressed().filter_map(|action| match action {
        Action::Save => Some(FileOrder::Save { folder: None, then: None }),
        Action::SaveAs => Some(FileOrder::SaveAs),
        Action::Quit => Some(FileOrder::Leave(Leaving::Quit)),
        _ => None,
    }));
}

fn obey(
    mut orders: MessageReader<FileOrder>,
    mut stage: Option<ResMut<Stage>>,
    mut asking: ResMut<Asking>,
    mut loading: ResMut<Loading>,
    mut history: ResMut<History>,
    mut grip: ResMut<Grip>,
    mut notices: MessageWriter<Notice>,
    mut exit: MessageWriter<AppExit>,
    kiosk: Option<Res<Kiosk>>,
    mut last_campus: ResMut<LastCampus>,
) {
    for order in orders.read().cloned() {
        if kiosk.is_some() && order != FileOrder::Leave(Leaving::Quit) {
            continue;
        }
        asking.0 = None;
        let leaving = match (order, &mut stage) {
            (FileOrder::Leave(leaving), Some(stage)) if stage.unsaved() => {
                asking.0 = Some(Question::SaveFirst(leaving));
                None
            }
            (FileOrder::Leave(leaving) | FileOrder::LeaveWithoutSaving(leaving), _) => Some(leaving),
            (_, None) => None,
            (_, Some(stage)) if stage.file.kind != Kind::Campus => None,
            (FileOrder::StartDraft(name), Some(stage)) => {
                start_draft(stage, name, &mut asking, &mut notices);
                None
            }
            (FileOrder::PutInForce, Some(stage)) => {
                notices.write(match stage.put_in_force() {
                    Ok(()) => Notice::news(format!("{} is now the plan in force", stage.plan_name)),
                    Err(error) => Notice::failure("The plan in force is unchanged", &error),
                });
                None
            }
            (FileOrder::SaveAs, Some(stage)) => {
                asking.for_folder(stage.suggested_folder(), None, None);
                None
            }
            (FileOrder::Save { folder, then }, Some(stage)) => save(stage, folder, then, &mut asking, &mut notices),
        };
        if let Some(campus) = stage.as_ref().filter(|stage| stage.file.kind == Kind::Campus) {
            last_campus.0 = campus.request();
        }
        match (leaving, &mut stage) {
            (Some(Leaving::Campus), _) => *loading = Loading::start(last_campus.0.clone(), Arrival::usual),
            (Some(Leaving::Quit), _) => _ = exit.write(AppExit::Success),
            (Some(Leaving::Open(request)), _) => *loading = Loading::start(request, Arrival::usual),
            (Some(Leaving::Plan(name)), Some(stage)) => match stage.open_plan(&name) {
                Ok(()) => {
                    (*history, *grip) = default();
                    notices.write_batch(Notice::warnings(&stage.campus.plan_warnings()));
                }
                Err(error) => _ = notices.write(Notice::failure(&format!("Could not open the plan {name}"), &error)),
            },
            _ => {}
        }
    }
}

fn start_draft(stage: &mut Stage, name: Option<String>, asking: &mut Asking, notices: &mut MessageWriter<Notice>) {
    let Some(name) = name else {
        let taken = stage.plan_names();
        let name = names::numbered(|number| format!("Draft {number}"), |name| taken.iter().any(|own| own == name));
        return asking.0 = Some(Question::DraftName { name, error: None });
    };
    match stage.start_draft(&name) {
        Ok(()) => _ = notices.write(Notice::news(format!("Edits now go to the draft {name}"))),
        Err(error) => asking.0 = Some(Question::DraftName { name, error: Some(format!("{error:#}")) }),
    }
}

/// Gives `then` back only if the work is safe.
fn save(
    stage: &mut Stage,
    folder: Option<PathBuf>,
    then: Option<Leaving>,
    asking: &mut Asking,
    notices: &mut MessageWriter<Notice>,
) -> Option<Leaving> {
    let outcome = match &folder {
        Some(folder) => stage.save_as(folder),
        None if stage.folder().is_some() => stage.save(),
        None => {
            asking.for_folder(stage.suggested_folder(), None, then);
            return None;
        }
    };
    match (outcome, folder) {
        (Ok(()), _) => {
            notices.write_batch(stage.folder().map(|folder| Notice::news(format!("Saved in {}", folder.display()))));
            return then;
        }
        (Err(error), Some(folder)) => asking.for_folder(folder, Some(format!("{error:#}")), then),
        (Err(error), None) => _ = notices.write(Notice::failure("Not saved", &error)),
    }
    None
}
