//! Unsaved work is copied aside as it is done, and offered back after a crash.

use std::path::PathBuf;

use anyhow::Result;
use bevy::prelude::*;

use super::{
    Notice, PlaySystems,
    editing::{Editor, Grip, History, Work},
    files::{Asking, Question},
    loading::Opened,
};
use crate::{
    io::scene::{RecoveredWork, RecoveryJournal, Scene},
    plugins::stage::{Stage, StageSystems},
};

/// Seconds between writes, so that a held key does not make one in every frame.
const REST: f32 = 0.5;

pub fn plugin(app: &mut App) {
    let keeping = || resource_exists::<Recovery>.and_then(resource_exists::<Stage>);
    app.add_message::<Verdict>()
        .add_systems(Update, offer.after(PlaySystems::Intercept).in_set(StageSystems::Input).run_if(keeping()))
        .add_systems(Last, keep.run_if(keeping()));
}

/// Without this resource nothing is kept or offered.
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
pub enum Verdict {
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
    mut opened: MessageReader<Opened>,
    mut verdicts: MessageReader<Verdict>,
    mut recovery: ResMut<Recovery>,
    mut asking: ResMut<Asking>,
    mut editor: Editor,
    mut notices: MessageWriter<Notice>,
) {
    if opened.read().count() > 0 {
        recovery.discard();
        // Its lock would hide it from the search.
        recovery.leftover = None;
        recovery.leftover = RecoveredWork::find(&recovery.folder, &editor.stage);
        if let Some(found) = &recovery.leftover {
            asking.0 = Some(Question::Recover { plan: found.plan_name().to_owned(), written: found.written });
        }
    }
    let Some((&verdict, leftover)) = verdicts.read().last().and_then(|own| Some((own, recovery.leftover.take()?)))
    else {
        return;
    };
    asking.0 = None;
    if verdict == Verdict::Discard {
        return leftover.into_journal().discard();
    }
    if let Err(error) = leftover.open_plan(&mut editor.stage) {
        notices.write(Notice::failure("Not restored, but kept for next time", &error));
        return;
    }
    let before = Work::of(&editor.stage);
    leftover.restore(&mut editor.stage);
    *editor.history = History::default();
    editor.history.record(before, &editor.stage);
    recovery.discard();
    recovery.journal = Some(leftover.into_journal());
    notices.write(Notice::news("Your work is back, and has yet to be saved"));
}

fn keep(
    stage: Res<Stage>,
    grip: Res<Grip>,
    time: Res<Time<Real>>,
    mut exits: MessageReader<AppExit>,
    mut recovery: ResMut<Recovery>,
    mut notices: MessageWriter<Notice>,
) {
    let (now, exit) = (time.elapsed_secs(), exits.read().last());
    recovery.outdated |= stage.is_changed();
    // An ordinary exit has already asked about unsaved work.
    if exit.is_some_and(AppExit::is_success) || recovery.outdated && !stage.unsaved() {
        recovery.discard();
    } else if recovery.outdated && (exit.is_some() || now >= recovery.due && !grip.is_holding()) {
        (recovery.outdated, recovery.due) = (false, now + REST);
        if let Err(error) = recovery.write(&stage)
            && !std::mem::replace(&mut recovery.has_failed, true)
        {
            notices.write(Notice::failure("Save often, since a crash would lose unsaved work", &error));
        }
    }
}
