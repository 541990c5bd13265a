//! Undo and redo, by whole values, so that no kind of edit needs an inverse.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Drag;
use crate::{
    campus::Campus,
    formats::{
        plan::Plan,
        scene::{Projector, Tour},
    },
    io::scene::{Corrections, Scene},
    plugins::shared::ActiveScene,
};

/// All that a visitor can change.
#[derive(Clone, PartialEq)]
pub(crate) struct EditSnapshot {
    plan: Arc<Plan>,
    tours: Vec<Tour>,
    projectors: Vec<Projector>,
    corrections: Corrections,
}

impl EditSnapshot {
    pub(crate) fn of(scene: &Scene) -> Self {
        Self {
            plan: scene.campus.plan.clone(),
            tours: scene.file.tours.clone(),
            projectors: scene.file.projectors.clone(),
            corrections: Corrections::of(scene),
        }
    }

    pub(crate) fn restore(self, scene: &mut Scene) {
        self.corrections.restore(scene);
        scene.campus.apply(Arc::unwrap_or_clone(self.plan));
        scene.file.tours = self.tours;
        scene.file.projectors = self.projectors;
    }
}

/// Another plan has been opened in the scene, so the steps to undo begin again.
#[derive(Message)]
pub(crate) struct PlanOpened {
    /// The one step that can be undone: what was there before unsaved work was restored over it.
    pub(crate) before: Option<EditSnapshot>,
}

pub(super) fn begin_afresh(
    mut opened: MessageReader<PlanOpened>,
    scene: Res<ActiveScene>,
    mut history: ResMut<History>,
    mut drag: ResMut<Drag>,
) {
    for PlanOpened { before } in opened.read() {
        (*history, *drag) = default();
        before.iter().for_each(|before| history.record(before.clone(), &scene));
    }
}

/// The steps that can be undone and redone.
#[derive(Resource, Default)]
pub struct History {
    before: Vec<EditSnapshot>,
    undone: Vec<EditSnapshot>,
    /// What the last step changed, if further changes to it belong to the same step.
    open_step: Option<String>,
}

impl History {
    /// Makes a step of whatever has changed since `before`.
    pub(crate) fn record(&mut self, before: EditSnapshot, scene: &Scene) {
        if before != EditSnapshot::of(scene) {
            self.before.push(before);
            self.undone.clear();
            self.open_step = None;
        }
    }

    /// Like [`Self::record`], but a run of changes to one `subject`, such as typing in a field, is one step.
    pub(crate) fn record_run(&mut self, before: EditSnapshot, scene: &Scene, subject: String) {
        if self.open_step.as_ref() != Some(&subject) && before != EditSnapshot::of(scene) {
            self.record(before, scene);
            self.open_step = Some(subject);
        }
    }

    pub(crate) fn end_run(&mut self) {
        self.open_step = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}

/// Changes the scene in steps that can be undone.
#[derive(SystemParam)]
pub struct Editor<'w> {
    pub scene: ResMut<'w, ActiveScene>,
    pub history: ResMut<'w, History>,
}

impl Editor<'_> {
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Campus) -> T) -> T {
        let before = EditSnapshot::of(&self.scene);
        let outcome = change(&mut self.scene.campus);
        self.history.record(before, &self.scene);
        outcome
    }

    /// See [`History::record_run`].
    pub(crate) fn edit_in_run(&mut self, subject: String, change: impl FnOnce(&mut Campus)) {
        let before = EditSnapshot::of(&self.scene);
        change(&mut self.scene.campus);
        self.history.record_run(before, &self.scene, subject);
    }

    /// Redoes a step, or undoes one.
    pub fn step(&mut self, forward: bool) {
        let History { before, undone, open_step } = &mut *self.history;
        let (from, to) = if forward { (undone, before) } else { (before, undone) };
        *open_step = None;
        if let Some(work) = from.pop() {
            to.push(EditSnapshot::of(&self.scene));
            work.restore(&mut self.scene);
        }
    }
}
