//! What starts and stops the guide.

use bevy::prelude::*;

use super::Guide;
use crate::{
    campus::Pose,
    plugins::{
        navigation::Navigation,
        shared::{
            Action, Actions, ActiveScene, CameraMode, CampusEdited, EditMode, Picked, Selection, TourState, same_target,
        },
        visitor::{Go, Visitor},
    },
};

pub(super) fn obey_keys(mut actions: ResMut<Actions>, selection: Res<Selection>, mut guide: Single<&mut Guide>) {
    if actions.pressed(Action::WalkThere) {
        match selection.target().filter(|&picked| guide.target != Some(picked)) {
            Some(picked) => guide.walk_to(picked),
            None => guide.walk(),
        }
    }
    if (guide.is_leading() || guide.target.is_some()) && actions.take(Action::Back) {
        if guide.is_leading() { guide.halt() } else { guide.dismiss() }
    }
}

pub(super) fn stroll_to_clicks(
    mut clicks: MessageReader<Picked>,
    tour: Res<State<TourState>>,
    editing: Res<State<EditMode>>,
    mut guide: Single<&mut Guide>,
) {
    for point in clicks.read().filter_map(|click| click.ground) {
        if *tour == TourState::Off && !editing.is_planning() {
            guide.stroll_to(point.xz());
        }
    }
}

/// Rising to the overview and coming down again leave the walker where it is, so they do not stop it.
pub(super) fn halt_for_travel(mut orders: MessageReader<Go>, mut guide: Single<&mut Guide>) {
    for order in orders.read() {
        if !matches!(order, Go::Mode(CameraMode::Walk | CameraMode::Overview) | Go::Walker) {
            guide.halt();
        }
    }
}

pub(super) fn forget_removed_ends(
    mut edits: MessageReader<CampusEdited>,
    scene: Res<ActiveScene>,
    mut guide: Single<&mut Guide>,
) {
    for CampusEdited { before } in edits.read() {
        if guide.target.into_iter().chain(guide.from).any(|end| same_target(end, before, &scene.campus) != Some(end)) {
            guide.dismiss();
        }
    }
}

/// The key may come before the paths are known, and then waits for them.
pub(super) fn return_to_path(
    actions: Res<Actions>,
    navigation: Single<&Navigation>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    mut lost: Local<bool>,
    mut orders: MessageWriter<Go>,
) {
    *lost |= actions.pressed(Action::Lost);
    if let Some(data) = &navigation.data
        && std::mem::take(&mut *lost)
    {
        let from = if *mode == CameraMode::Walk { visitor.walker.feet } else { visitor.pose.eye };
        orders.write(data.network.nearest_path(from).map_or(Go::Start, |feet| {
            let pose = Pose { eye: feet + Vec3::Y * Pose::EYE_HEIGHT, pitch: 0.0, ..visitor.pose };
            Go::Pose { pose, on_foot: true }
        }));
    }
}
