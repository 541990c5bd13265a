//! Beginning and finishing a move. Outside planning, nothing edits a building until the visitor has asked to move it.

use bevy::prelude::*;

use super::Drag;
use crate::plugins::{
    shared::{Action, Actions, ActiveScene, Selection},
    visitor::Go,
};

/// Going somewhere else finishes a move, so that the next drag or key there does not carry it on by accident.
pub(super) fn begin_or_finish(
    mut actions: ResMut<Actions>,
    mut selection: ResMut<Selection>,
    mut orders: MessageReader<Go>,
    drag: Res<Drag>,
    scene: Res<ActiveScene>,
) {
    let has_gone = orders.read().count() > 0 || actions.pressed(Action::WalkThere);
    if drag.is_holding() {
        return;
    }
    if selection.is_moving() && (has_gone || actions.pressed(Action::Move) || actions.take(Action::Back)) {
        selection.set_moving(false);
    } else if actions.pressed(Action::Move) && !selection.things().is_empty() && scene.file.visitor.move_buildings {
        selection.set_moving(true);
    }
}
