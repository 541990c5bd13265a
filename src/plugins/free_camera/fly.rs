//! Flying, faster with height.

use bevy::prelude::*;

use super::{pace, steps};
use crate::plugins::{
    collision::CollisionWorld,
    shared::{Action, Actions, ActiveScene, Eye, Notice, Pointer, UserSettings, VisitorLanguage},
    visitor::{Visitor, key_turn, mouse_turn, turn},
};

/// Metres a second near the ground.
const SPEED: f32 = 12.0;
const MOST_DOUBLINGS: f32 = 3.0;

pub(super) fn fly(
    time: Res<Time>,
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    settings: Res<UserSettings>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mut visitor: Single<&mut Visitor>,
    mut collision: CollisionWorld,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
    mut doublings: Local<f32>,
) {
    // The wheel is a throttle for flight alone, and changes no setting.
    if pointer.wheel != 0.0 {
        *doublings = (*doublings + pointer.wheel / 3.0).clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS);
        let percent = (doublings.exp2() * 100.0).round();
        notices.write(Notice::news(language.format("flying-speed", &[("percent", percent.into())])));
    }
    let (pose, campus) = (&mut visitor.pose, &scene.campus);
    let (stride, turning, rise) = (actions.stride(), key_turn(&actions), actions.axis(Action::Sink, Action::Jump));
    turn(pose, mouse_turn(&pointer, &eye, &settings));
    for dt in steps(&time) {
        turn(pose, turning * dt);
        let altitude = pose.eye.y - campus.terrain.height(pose.eye.xz());
        let mut way = (pose.rotation() * Vec3::new(stride.x, 0.0, -stride.y) + Vec3::Y * rise).clamp_length_max(1.0);
        if altitude > campus.extent.size().max_element().max(1000.0) {
            way.y = way.y.min(0.0);
        }
        let motion = way * (SPEED + altitude.max(0.0) * 0.3) * doublings.exp2() * pace(&actions, &settings) * dt;
        if !campus.extent.contains(pose.eye.xz()) {
            // The overview can leave the eye past the edge, from where it may only come closer.
            let beyond = |point: Vec3| campus.extent.clamp(point.xz()).distance(point.xz());
            let to = pose.eye + motion;
            pose.eye = if beyond(to) <= beyond(pose.eye) { to } else { pose.eye.with_y(to.y) };
            pose.eye.y = pose.eye.y.max(campus.terrain.height(pose.eye.xz()) + 1.0);
        } else if motion != Vec3::ZERO {
            pose.eye = collision.fly(pose.eye, motion);
        }
    }
}
