//! On foot, by keys or along a route.

use bevy::prelude::*;

use super::{pace, steps};
use crate::{
    campus::{direction_of, ground::STEP_HEIGHT, turn_between},
    plugins::{
        collision::CollisionWorld,
        guide::Guide,
        shared::{Action, Actions, ActiveScene, Eye, Pointer, UserSettings},
        visitor::{Visitor, easing, key_turn, mouse_turn, turn},
    },
};

/// Seconds that a visitor who is being led may look aside before facing the way again.
const GLANCE: f32 = 2.0;

/// The overview leaves the walker on the ground, where it can still be led.
pub(super) fn follow_route(
    time: Res<Time>,
    actions: Res<Actions>,
    settings: Res<UserSettings>,
    scene: Res<ActiveScene>,
    visitor: Single<(&mut Visitor, Option<&mut Guide>)>,
    mut collision: CollisionWorld,
) {
    let (mut visitor, mut guide) = visitor.into_inner();
    let (walker, speed) = (&mut visitor.walker, scene.file.visitor.walking_speed * pace(&actions, &settings));
    for dt in steps(&time) {
        let led = guide.as_mut().and_then(|guide| guide.steer(walker.feet, speed * dt));
        walker.step(&mut collision, led.map_or(Vec2::ZERO, |(wish, _)| wish) * speed, false, dt);
    }
}

pub(super) fn walk(
    time: Res<Time>,
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    settings: Res<UserSettings>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    visitor: Single<(&mut Visitor, Option<&mut Guide>)>,
    mut collision: CollisionWorld,
    mut glancing: Local<f32>,
) {
    let (mut visitor, mut guide) = visitor.into_inner();
    let Visitor { pose, walker, .. } = &mut *visitor;
    let speed = scene.file.visitor.walking_speed * pace(&actions, &settings);

    let (stride, turning, looked) = (actions.stride(), key_turn(&actions), mouse_turn(&pointer, &eye, &settings));
    if let Some(guide) = guide.as_mut().filter(|_| stride != Vec2::ZERO) {
        guide.halt();
    }
    *glancing = if turning == Vec2::ZERO && looked == Vec2::ZERO { *glancing - time.delta_secs() } else { GLANCE };
    turn(pose, looked);
    let mut jump = actions.pressed(Action::Jump);
    for dt in steps(&time) {
        let ahead = direction_of(pose.heading + turning.x * dt / 2.0);
        turn(pose, turning * dt);
        let led = guide.as_mut().and_then(|guide| guide.steer(walker.feet, speed * dt));
        if let Some((_, heading)) = led.filter(|_| *glancing <= 0.0) {
            turn(pose, Vec2::new(turn_between(pose.heading, heading), -pose.pitch) * easing(0.4, dt));
        }
        let wish = led.map_or(ahead * stride.y + ahead.perp() * stride.x, |(wish, _)| wish);
        walker.step(&mut collision, wish * speed, std::mem::take(&mut jump), dt);

        // The feet take a kerb at once; the eyes follow.
        let level = walker.feet.y + settings.eye_height;
        let lag = (pose.eye.y - level).clamp(-STEP_HEIGHT, STEP_HEIGHT) * (1.0 - easing(0.07, dt));
        pose.eye = walker.feet.with_y(level + if lag.abs() > 1e-3 { lag } else { 0.0 });
    }
}
