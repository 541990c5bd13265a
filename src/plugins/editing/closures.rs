//! Closing a path or a door, and picking, describing and removing a closure.

use anyhow::{Context, Result};
use bevy::prelude::*;

use super::{ClosureKind, Editor, Planner, Tool};
use crate::{
    campus::{Campus, Rect, access::ClosedSite},
    formats::plan::{ClosureDate, Plan},
    plugins::shared::{Action, Actions, ActiveScene, Eye, Gesture, Pointer, Selection},
};

/// Metres from a door within which a click means it.
const DOOR_REACH: f32 = 12.0;
/// Pixels from the middle of a closure's sign within which a click means it.
const SIGN_REACH: f32 = 14.0;

/// What a panel asks for one of the plan's closures, by its index.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum ClosureEdit {
    Open(usize),
    Reason(usize, String),
    /// From and until.
    Dates(usize, [Option<ClosureDate>; 2]),
    Remove(usize),
}

/// The nearest door within reach, and its building.
pub(super) fn door_near(campus: &Campus, point: Vec2) -> Option<(usize, Vec2)> {
    let buildings = campus.buildings.indices_in(Rect::around(point, DOOR_REACH));
    let doors = buildings.flat_map(|i| {
        campus.buildings[i].doors.iter().filter(|door| !door.borrowed).map(move |door| (i, door.at.xz()))
    });
    doors.filter(|(_, at)| at.distance(point) < DOOR_REACH).min_by_key(|&(i, at)| (at.distance(point).to_bits(), i))
}

/// Closes the path or the door at a point, and returns the closure's index.
pub(super) fn close_at(campus: &mut Campus, kind: ClosureKind, point: Vec2) -> Result<usize> {
    if kind == ClosureKind::Path {
        return campus.close_path(point);
    }
    let (building, door) = door_near(campus, point).context("there is no door here")?;
    campus.close_door(building, door)
}

/// A click on a closure's sign opens it, and any other click leaves it.
pub(super) fn pick_closure(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut planner: ResMut<Planner>,
    mut edits: MessageWriter<ClosureEdit>,
    selection: Res<Selection>,
) {
    if !planner.is_open() || planner.tool() != Tool::Select {
        return;
    }
    let (campus, size) = (&scene.campus, pointer.window_size);
    planner.closure.take_if(|index| *index >= campus.plan.closures.len() || !selection.is_empty());
    pointer.gestures.retain(|&gesture| {
        let Gesture::Click(pixel) = gesture else { return true };
        let is_there = |site: &&ClosedSite| {
            eye.project(size, campus.terrain.point(site.middle())).is_some_and(|at| at.distance(pixel) < SIGN_REACH)
        };
        let hit = campus.closures.iter().find(is_there).map(|site| site.index);
        planner.closure = None;
        edits.write_batch(hit.map(ClosureEdit::Open));
        hit.is_none()
    });
    edits.write_batch(planner.closure.filter(|_| actions.take(Action::Demolish)).map(ClosureEdit::Remove));
}

/// Typing in one field is one step to undo.
pub(super) fn edit_closure(
    mut edits: MessageReader<ClosureEdit>,
    mut editor: Editor,
    mut planner: ResMut<Planner>,
    mut selection: ResMut<Selection>,
) {
    for edit in edits.read() {
        let mut plan = Plan::clone(&editor.scene.campus.plan);
        use ClosureEdit::*;
        let (Open(index) | Reason(index, _) | Dates(index, _) | Remove(index)) = *edit;
        let Some(closure) = plan.closures.get_mut(index) else { continue };
        match edit {
            Open(_) => {
                selection.clear();
                editor.history.end_run();
                planner.choose(Tool::Select);
                planner.closure = Some(index);
            }
            Reason(_, reason) => {
                closure.reason.clone_from(reason);
                editor.edit_in_run(format!("reason of closure {index}"), |campus| campus.apply(plan));
            }
            Dates(_, dates) => {
                [closure.from, closure.until] = *dates;
                editor.edit_in_run(format!("dates of closure {index}"), |campus| campus.apply(plan));
            }
            Remove(_) => {
                plan.closures.remove(index);
                editor.edit(|campus| campus.apply(plan));
                planner.closure = None;
            }
        }
    }
}
