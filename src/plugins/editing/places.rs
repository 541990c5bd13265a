//! Picking, describing and removing the places that a plan adds.

use bevy::prelude::*;

use super::{Editor, Planner, Tool};
use crate::{
    campus::Place,
    formats::{place::NewPlace, plan::Plan},
    plugins::shared::{Action, Actions, ActiveScene, Eye, Gesture, Pointer, Selection},
};

/// Pixels from a place's mark within which a click means it.
const REACH: f32 = 14.0;

/// What a panel asks for one of the plan's places, by its index.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum PlaceEdit {
    Open(usize),
    /// A run of changes to one place is one step to undo.
    Change(usize, Box<NewPlace>),
    Remove(usize),
}

/// A click on a place's mark opens it, and any other click leaves it.
pub(super) fn pick_place(
    (scene, eye, selection): (Res<ActiveScene>, Res<Eye>, Res<Selection>),
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut planner: ResMut<Planner>,
    mut edits: MessageWriter<PlaceEdit>,
) {
    if !planner.is_open() || planner.tool() != Tool::Select {
        return;
    }
    let (campus, size) = (&scene.campus, pointer.window_size);
    planner.place.take_if(|index| *index >= campus.plan.places.len() || !selection.is_empty());
    pointer.gestures.retain(|&gesture| {
        let Gesture::Click(pixel) = gesture else { return true };
        let is_there =
            |place: &Place| eye.project(size, place.mark(campus)).is_some_and(|at| at.distance(pixel) < REACH);
        let hit = campus.planned_places().iter().position(is_there);
        planner.place = None;
        edits.write_batch(hit.map(PlaceEdit::Open));
        hit.is_none()
    });
    edits.write_batch(planner.place.filter(|_| actions.take(Action::Demolish)).map(PlaceEdit::Remove));
}

pub(super) fn edit_place(
    mut edits: MessageReader<PlaceEdit>,
    mut editor: Editor,
    mut planner: ResMut<Planner>,
    mut selection: ResMut<Selection>,
) {
    for edit in edits.read() {
        let mut plan = Plan::clone(&editor.scene.campus.plan);
        let (PlaceEdit::Open(index) | PlaceEdit::Change(index, _) | PlaceEdit::Remove(index)) = *edit;
        let Some(place) = plan.places.get_mut(index) else { continue };
        match edit {
            PlaceEdit::Open(_) => {
                selection.clear();
                editor.history.end_run();
                planner.choose(Tool::Select);
                planner.place = Some(index);
            }
            PlaceEdit::Change(_, changed) => {
                place.clone_from(changed);
                editor.edit_in_run(format!("place {index}"), |campus| campus.apply(plan));
            }
            PlaceEdit::Remove(_) => {
                plan.places.remove(index);
                editor.edit(|campus| campus.apply(plan));
                planner.place = None;
            }
        }
    }
}
