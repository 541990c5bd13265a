//! The view from above: it orbits the ground in the middle of the window, pans, and zooms to the cursor.

use bevy::prelude::*;

use super::{pace, steps};
use crate::{
    campus::{Pose, Rect, direction_of, plane::at_height},
    plugins::{
        collision::on_ground,
        shared::{Action, Actions, ActiveScene, DragState, Eye, Gesture, Pointer, UserSettings, on_level},
        visitor::{STEEPEST_PITCH, Visitor, key_turn, mouse_look, overview_focus},
    },
};

const SHALLOWEST_PITCH: f32 = -0.2;
/// Metres from the eye to what it orbits.
const CLOSEST: f32 = 20.0;
const ZOOM_PER_NOTCH: f32 = 0.18;
/// Radians, as two fingers slide up or down.
const TILT_PER_PIXEL: f32 = 0.004;

pub(super) fn orbit(
    time: Res<Time>,
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    settings: Res<UserSettings>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    mut visitor: Single<&mut Visitor>,
    drag: Res<State<DragState>>,
    mut held_level: Local<f32>,
) {
    let (campus, dt, size) = (&scene.campus, time.delta_secs(), pointer.window_size);
    let mut pose = visitor.pose;
    let ray = |pose: Pose, pixel: Vec2| Eye { pose, ..*eye }.ray(size, pixel);
    let ground_at = |pose: Pose, pixel: Vec2| {
        let falling = ray(pose, pixel);
        on_ground(&campus.terrain, pose.eye, falling.with_y(falling.y.min(-0.1)).normalize())
    };

    for &gesture in &pointer.gestures {
        match gesture {
            Gesture::DragStart(pixel) => *held_level = ground_at(pose, pixel).y,
            Gesture::Drag { from, to } => {
                let [from, to] = [from, to].map(|pixel| on_level(pose.eye, ray(pose, pixel), *held_level));
                pose.eye += (from - to).with_y(0.0);
            }
            Gesture::Click(_) | Gesture::DragEnd => {}
        }
    }

    let mut centre = overview_focus(campus, pose);
    let distance = centre.distance(pose.eye);
    let orbit = |pose: &mut Pose, centre: Vec3, turned: Vec2| {
        if turned != Vec2::ZERO {
            pose.heading += turned.x;
            pose.pitch = (pose.pitch + turned.y).clamp(-STEEPEST_PITCH, SHALLOWEST_PITCH);
            pose.eye = centre - pose.forward() * distance;
        }
    };
    let pinch = pointer.pinch.unwrap_or_default();
    let by_fingers = Vec2::new(-pinch.twist, -pinch.shift.y * TILT_PER_PIXEL);
    orbit(&mut pose, centre, mouse_look(&pointer, &settings) * 1.5 + by_fingers);
    let (stride, turning) = (actions.stride(), key_turn(&actions));
    for dt in steps(&time) {
        let ahead = direction_of(pose.heading + turning.x * dt / 2.0);
        let pan = (ahead * stride.y + ahead.perp() * stride.x) * distance * 0.6 * pace(&actions, &settings) * dt;
        let shift = at_height(pan, campus.terrain.height(centre.xz() + pan) - campus.terrain.height(centre.xz()));
        (centre, pose.eye) = (centre + shift, pose.eye + shift);
        orbit(&mut pose, centre, turning * dt);
    }

    let by_keys = actions.axis(Action::Sink, Action::Jump) * dt * 1.2;
    let farthest = (campus.extent.size().max_element() * 1.5).max(400.0);
    let zoom = (by_keys - pointer.wheel * ZOOM_PER_NOTCH - pinch.spread).exp();
    let zoom = zoom.clamp((CLOSEST / distance).min(1.0), (farthest / distance).max(1.0));
    if zoom != 1.0 {
        let pixel = pointer.pinch.map(|pinch| pinch.centre).or(pointer.at.filter(|_| pointer.wheel != 0.0));
        let anchor = pixel.map_or(centre, |pixel| ground_at(pose, pixel));
        pose.eye = anchor.lerp(pose.eye, zoom);
    }

    if pose != visitor.pose {
        let centre = overview_focus(campus, pose).xz();
        let back = campus.extent.clamp(centre) - centre;
        pose.eye += Vec3::new(back.x, 0.0, back.y);
    }
    let roofs =
        campus.buildings.within(Rect::around(pose.eye.xz(), 2.0)).map(|building| building.base + building.height);
    // What is being dragged must not lift the eye that it follows.
    let roofs = roofs.filter(|_| *drag == DragState::Idle);
    pose.eye.y = pose.eye.y.max(roofs.fold(campus.terrain.height(pose.eye.xz()), f32::max) + 4.0);
    visitor.pose = pose;
}
