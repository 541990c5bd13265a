//! On foot, by keys or along a route.

use std::sync::Arc;

use bevy::prelude::*;
use geo::{Contains, Polygon};

use super::{Visitor, easing, key_turn, mouse_turn, pace, steps, turn};
use crate::{campus::{Campus, Rect, direction_of, ground::STEP_HEIGHT, plane::{coord, edges, nearest_on_segment, outward}, turn_between}, formats::scene::Mode, plugins::{collision::{Solids, Walker}, play::{guide::Guide, input::{Action, Actions, Pointer}}, shared::{ActiveScene, Eye, UserSettings}}};

/// Seconds that a visitor who is being led may look aside before facing the way again.
const GLANCE: f32 = 2.0;

/// A building that is set down round the walker puts them out, as its courtyard may have no way out.
pub(super) fn leave_courtyard(
    scene: Res<ActiveScene>,
    mut visitor: ResMut<Visitor>,
    mut solids: ResMut<Solids>,
    mut last: Local<Option<Campus>>,
) {
    let (campus, feet) = (&scene.campus, visitor.walker.feet.xz());
    let Some(before) = last.replace(campus.clone()).filter(|own| Arc::ptr_eq(&own.terrain, &campus.terrain)) else {
        return;
    };
    let has_come = |&i: &usize| before.buildings.get(i).is_none_or(|old| old.outline != campus.buildings[i].outline);
    let near = campus.buildings.indices_in(Rect::around(feet, 0.0)).filter(has_come);
    let mut outsides =
        near.flat_map(|i| &campus.buildings[i].outline.0).map(|own| Polygon::new(own.exterior().clone(), Vec::new()));
    let Some(outside) = outsides.find(|own| own.contains(&coord(feet))) else { return };
    let ways_out = edges(&outside).map(|wall| nearest_on_segment(feet, wall) + outward(wall));
    if let Some(way_out) = ways_out.min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet))) {
        visitor.walker = Walker::new(solids.standing_place(campus.terrain.point(way_out)));
    }
}

pub fn walk(
    time: Res<Time>,
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    settings: Res<UserSettings>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mut visitor: ResMut<Visitor>,
    mut solids: ResMut<Solids>,
    mut guide: ResMut<Guide>,
    mut glancing: Local<f32>,
) {
    let Visitor { mode, pose, walker, .. } = &mut *visitor;
    let speed = scene.file.visitor.walking_speed * pace(&actions, &settings);
    match mode {
        Mode::Walk => {}
        Mode::Fly => return,
        Mode::Overview => {
            for dt in steps(&time) {
                let wish = guide.steer(walker.feet, speed * dt).map_or(Vec2::ZERO, |(wish, _)| wish);
                walker.step(&mut solids, wish * speed, false, dt);
            }
            return;
        }
    }

    let (stride, turning, looked) = (actions.stride(), key_turn(&actions), mouse_turn(&pointer, &eye, &settings));
    if stride != Vec2::ZERO {
        guide.halt();
    }
    *glancing = if turning == Vec2::ZERO && looked == Vec2::ZERO { *glancing - time.delta_secs() } else { GLANCE };
    turn(pose, looked);
    let mut jump = actions.pressed(Action::Jump);
    for dt in steps(&time) {
        let ahead = direction_of(pose.heading + turning.x * dt / 2.0);
        turn(pose, turning * dt);
        let led = guide.steer(walker.feet, speed * dt);
        if let Some((_, heading)) = led.filter(|_| *glancing <= 0.0) {
            turn(pose, Vec2::new(turn_between(pose.heading, heading), -pose.pitch) * easing(0.4, dt));
        }
        let wish = led.map_or(ahead * stride.y + ahead.perp() * stride.x, |(wish, _)| wish);
        walker.step(&mut solids, wish * speed, std::mem::take(&mut jump), dt);

        // The feet take a kerb at once; the eyes follow.
        let level = walker.feet.y + settings.eye_height;
        let lag = (pose.eye.y - level).clamp(-STEP_HEIGHT, STEP_HEIGHT) * (1.0 - easing(0.07, dt));
        pose.eye = walker.feet.with_y(level + if lag.abs() > 1e-3 { lag } else { 0.0 });
    }
}
