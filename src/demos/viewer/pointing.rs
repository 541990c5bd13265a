//! Picking a node, and working a world's sensors and anchors.

use bevy::prelude::*;

use super::{Playback, ViewerSystems, tree::NodeTree};
use crate::{
    demos::orbit::{Orbit, OrbitControls},
    formats::model::Model,
    plugins::{
        collision::first_node_hit,
        shared::{Action, Actions, FrameSystems, Gesture, ModelInstance, Pointer},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, point.in_set(FrameSystems::Edit).before(ViewerSystems));
}

fn point(
    pointer: Res<Pointer>,
    actions: Res<Actions>,
    viewer: Single<(&mut ModelInstance, &mut Playback, &mut NodeTree, &Orbit)>,
    mut last: Local<Option<Vec2>>,
) {
    let (mut shown, mut playback, mut tree, orbit) = viewer.into_inner();
    let size = pointer.window_size;
    let node_at = |model: &Model, pixel| first_node_hit(model, orbit.place(), orbit.ray(size, pixel));
    if std::mem::replace(&mut *last, pointer.at) != pointer.at && !pointer.is_busy() && shown.model.world.is_some() {
        playback.player.point_at(&shown.model, pointer.at.and_then(|pixel| node_at(&shown.model, pixel)), false);
    }
    let clicks =
        pointer.gestures.iter().filter_map(|gesture| if let Gesture::Click(at) = gesture { Some(*at) } else { None });
    for pixel in clicks.chain(actions.pressed(Action::Pick).then_some(size / 2.0)) {
        let node = node_at(&shown.model, pixel);
        if !actions.held(Action::Run) && node.is_some_and(|node| playback.player.is_touchable(&shown.model, node)) {
            for pressed in [true, false] {
                playback.player.point_at(&shown.model, node, pressed);
                playback.player.advance(&mut shown.model, 0.0, orbit.place());
            }
        } else if orbit.scheme != OrbitControls::External || shown.picked.is_some() || actions.held(Action::Run) {
            shown.picked = node;
            node.inspect(|&node| tree.reveal(&shown.model, node));
        }
    }
    if actions.pressed(Action::Back) {
        shown.picked = None;
    }
    if let Some(node) = shown.picked.filter(|_| actions.pressed(Action::Demolish)) {
        shown.model.nodes[node].hidden ^= true;
    }
}
