//! Unsaved work is copied aside as it is done, and offered back after a crash.

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::*;

use super::{PendingQuestion, Question};
use crate::{
    io::scene::{RecoveredWork, RecoveryJournal, Scene},
    plugins::{
        editing::{EditSnapshot, PlanOpened},
        shared::{ActiveScene, DragState, Notice, PlaySystems, SceneOpened},
    },
};

/// Seconds between writes, so that a held key does not make one in every frame.
const REST: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let keeping = || resource_exists::<Recovery>.and_then(resource_exists::<ActiveScene>);
    app.add_message::<RecoveryChoice>()
        .add_systems(Update, offer.before(super::order_from_keys).in_set(PlaySystems::Files).run_if(keeping()))
        .add_systems(Last, keep.run_if(keeping()));
}

/// The copy of unsaved work. Without this resource nothing is kept or offered.
#[derive(Resource)]
pub struct Recovery {
    folder: PathBuf,
    journal: Option<RecoveryJournal>,
    leftover: Option<RecoveredWork>,
    outdated: bool,
    /// When the next write may be.
    due: f32,
    has_failed: bool,
}

/// The answer to [`Question::Recover`]. Without one the work is offered again next time.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum RecoveryChoice {
    Restore,
    Discard,
}

impl Recovery {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, journal: None, leftover: None, outdated: false, due: 0.0, has_failed: false }
    }

    fn discard(&mut self) {
        self.outdated = false;
        self.journal.take().into_iter().for_each(RecoveryJournal::discard);
    }

    fn write(&mut self, scene: &Scene) -> Result<()> {
        let journal = self.journal.take().map_or_else(|| RecoveryJournal::begin(&self.folder, scene), Ok)?;
        self.journal.insert(journal).write(scene)
    }
}

fn offer(
    mut opened: MessageReader<SceneOpened>,
    mut choices: MessageReader<RecoveryChoice>,
    mut recovery: ResMut<Recovery>,
    mut pending: ResMut<PendingQuestion>,
    mut scene: ResMut<ActiveScene>,
    mut plans: MessageWriter<PlanOpened>,
    mut notices: MessageWriter<Notice>,
) {
    if opened.read().count() > 0 {
        recovery.discard();
        // Its lock would hide it from the search.
        recovery.leftover = None;
        recovery.leftover = RecoveredWork::find(&recovery.folder, &scene);
        if let Some(found) = &recovery.leftover {
            pending.0 = Some(Question::Recover { plan: found.plan_name().to_owned(), written: found.written });
        }
    }
    let Some((&choice, leftover)) = choices.read().last().and_then(|own| Some((own, recovery.leftover.take()?))) else {
        return;
    };
    pending.0 = None;
    if choice == RecoveryChoice::Discard {
        return leftover.into_journal().discard();
    }
    if let Err(error) = leftover.open_plan(&mut scene) {
        notices.write(Notice::failure("Not restored, but kept for next time", &error));
        return;
    }
    let before = EditSnapshot::of(&scene);
    leftover.restore(&mut scene);
    plans.write(PlanOpened { before: Some(before) });
    recovery.discard();
    recovery.journal = Some(leftover.into_journal());
    notices.write(Notice::news("Your work is back, and has yet to be saved"));
}

fn keep(
    scene: Res<ActiveScene>,
    drag: Res<State<DragState>>,
    time: Res<Time<Real>>,
    mut exits: MessageReader<AppExit>,
    mut recovery: ResMut<Recovery>,
    mut notices: MessageWriter<Notice>,
) {
    let (now, exit) = (time.elapsed_secs(), exits.read().last());
    recovery.outdated |= scene.is_changed();
    // An ordinary exit has already asked about unsaved work.
    if exit.is_some_and(AppExit::is_success) || recovery.outdated && !scene.unsaved() {
        recovery.discard();
    } else if recovery.outdated && (exit.is_some() || now >= recovery.due && *drag == DragState::Idle) {
        (recovery.outdated, recovery.due) = (false, now + REST);
        if let Err(error) = recovery.write(&scene)
            && !std::mem::replace(&mut recovery.has_failed, true)
        {
            notices.write(Notice::failure("Save often, since a crash would lose unsaved work", &error));
        }
    }
}
