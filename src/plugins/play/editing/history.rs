//! Undo and redo, by whole values, so that no kind of edit needs an inverse.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    formats::{plan::Plan, scene::Tour},
    io::scene::Scene,
};

/// All that a visitor can change.
#[derive(Clone, PartialEq)]
pub struct Work {
    plan: Arc<Plan>,
    tours: Vec<Tour>,
}

impl Work {
    pub fn of(scene: &Scene) -> Self {
        Self { plan: scene.campus.plan.clone(), tours: scene.file.tours.clone() }
    }

    pub fn restore(self, scene: &mut Scene) {
        scene.campus.apply(Arc::unwrap_or_clone(self.plan));
        scene.file.tours = self.tours;
    }
}

#[derive(Resource, Default)]
pub struct History {
    before: Vec<Work>,
    undone: Vec<Work>,
    /// What the last step changed, if further changes to it belong to the same step.
    open_step: Option<String>,
}

impl History {
    /// Makes a step of whatever has changed since `before`.
    pub fn record(&mut self, before: Work, scene: &Scene) {
        if before != Work::of(scene) {
            self.before.push(before);
            self.undone.clear();
            self.open_step = None;
        }
    }

    /// Like [`Self::record`], but a run of changes to one `subject`, such as typing in a field, is one step.
    pub fn record_run(&mut self, before: Work, scene: &Scene, subject: String) {
        if self.open_step.as_ref() != Some(&subject) && before != Work::of(scene) {
            self.record(before, scene);
            self.open_step = Some(subject);
        }
    }

    pub fn end_run(&mut self) {
        self.open_step = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, scene: &mut Scene) {
        self.end_run();
        step(&mut self.before, &mut self.undone, scene);
    }

    pub fn redo(&mut self, scene: &mut Scene) {
        self.end_run();
        step(&mut self.undone, &mut self.before, scene);
    }
}

fn step(from: &mut Vec<Work>, to: &mut Vec<Work>, scene: &mut Scene) {
    if let Some(work) = from.pop() {
        to.push(Work::of(scene));
        work.restore(scene);
    }
}
