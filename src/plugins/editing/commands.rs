//! Edits that are asked for by a key or in a panel.

use bevy::prelude::*;

use super::{Drag, Editor, Planner};
use crate::{
    campus::{
        Campus, Rect, direction_of,
        edit::{CampusObject, RigidTransform},
        search::Target,
    },
    formats::plan::Plan,
    plugins::shared::{Action, Actions, Eye, Notice, Selection, UserSettings, VisitorLanguage},
};

/// Metres between a copy and its original.
const COPY_GAP: f32 = 4.0;

/// A plan that a panel has made from the present one.
#[derive(Message, Clone, Debug)]
pub struct PlanEdit {
    pub plan: Plan,
    /// The field that was changed, if a run of changes to it is one step to undo.
    pub field: Option<String>,
}

pub(super) fn obey_panels(mut edits: MessageReader<PlanEdit>, mut editor: Editor) {
    for PlanEdit { plan, field } in edits.read().cloned() {
        match field {
            Some(field) => editor.edit_in_run(field, |campus| campus.apply(plan)),
            None => editor.edit(|campus| campus.apply(plan)),
        }
    }
}

pub(super) fn obey_keys(
    actions: Res<Actions>,
    drag: Res<Drag>,
    eye: Res<Eye>,
    planner: Res<Planner>,
    settings: Res<UserSettings>,
    mut selection: ResMut<Selection>,
    mut editor: Editor,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
) {
    let (running, ahead) = (actions.held(Action::Run), direction_of(eye.pose.heading));
    // On a grid, a step goes along the grid line that is nearest to straight ahead.
    let along_grid =
        |side: f32| direction_of((eye.pose.heading / 90_f32.to_radians()).round() * 90_f32.to_radians()) * side;
    let step = planner.snapping().grid.map_or(ahead, along_grid) * if running { 5.0 } else { 1.0 };
    let turn = planner.turn_step() * if running { 3.0 } else { 1.0 };
    let fresh = actions.all_pressed().map(|action| (action, true));
    let asked = fresh.chain(actions.all_repeated().map(|action| (action, false)));
    for (action, fresh) in asked.filter(|_| !drag.is_holding()) {
        let campus = &editor.scene.campus;
        let things: Vec<CampusObject> =
            selection.things().iter().copied().filter(|thing| thing.exists(campus)).collect();
        let motion = match action {
            Action::Undo | Action::Redo => {
                editor.step(action == Action::Redo);
                continue;
            }
            _ if things.is_empty() || !action.edits_selection() => continue,
            _ if !planner.is_open() && !editor.scene.file.visitor.move_buildings => continue,
            _ if !planner.is_open() && !selection.is_moving() => {
                let key = Action::Move.hint(&settings);
                notices.write(Notice::news(language.format("notice-choose-move", &[("key", key.into())])));
                continue;
            }
            Action::Duplicate => {
                let shift = beside(campus, &things, ahead.perp());
                selection.set_things(editor.edit(|campus| campus.duplicate(&things, shift)));
                selection.set_moving(!planner.is_open());
                continue;
            }
            Action::Demolish => {
                let undo = Action::Undo.hint(&settings);
                notices.write(Notice::news(format!("{}. {undo} brings it back", removal(campus, &things))));
                editor.edit(|campus| campus.apply(campus.without(&things)));
                selection.clear();
                continue;
            }
            Action::NudgeAway => RigidTransform::by(step),
            Action::NudgeCloser => RigidTransform::by(-step),
            Action::NudgeRight => RigidTransform::by(step.perp()),
            Action::NudgeLeft => RigidTransform::by(-step.perp()),
            Action::RotateRight => RigidTransform::about(campus.middle_of(&things), turn),
            Action::RotateLeft => RigidTransform::about(campus.middle_of(&things), -turn),
            _ => continue,
        };
        if fresh {
            editor.history.end_run();
        }
        editor.edit_in_run(format!("{action:?}"), |campus| campus.apply(campus.with_moved(&things, motion)));
    }
}

/// The shift that puts copies just clear of `things`, on the side that `towards` points to.
fn beside(campus: &Campus, things: &[CampusObject], towards: Vec2) -> Vec2 {
    let size = things.iter().fold(Rect::EMPTY, |rect, thing| rect.union(thing.rect(campus))).size();
    let side = if towards.x.abs() > towards.y.abs() { Vec2::X } else { Vec2::Y } * towards.signum();
    (side * (size + COPY_GAP)).round()
}

fn removal(campus: &Campus, things: &[CampusObject]) -> String {
    match *things {
        [CampusObject::Building(i)] => format!("Demolished {}", Target::Building(i).name(campus)),
        _ => "Removed what was picked".to_owned(),
    }
}
