//! How keys and the pointer turn a view, whichever camera has it.

use bevy::prelude::*;

use crate::{
    campus::Pose,
    formats::settings::Settings,
    plugins::shared::{Action, Actions, Eye, Pointer},
};

/// Radians a second, by keys.
const TURN_RATE: f32 = 1.6;
const RADIANS_PER_PIXEL: f32 = 0.003;
/// A thumb has little room to move in.
const TOUCH_GAIN: f32 = 1.8;
/// Radians; just short of straight up or down.
pub(crate) const STEEPEST_PITCH: f32 = 1.57;

/// Radians to the right and upward that the mouse asks for in this frame. A left drag takes hold of the view.
pub(crate) fn mouse_turn(pointer: &Pointer, eye: &Eye, settings: &Settings) -> Vec2 {
    let dragged: Vec2 = pointer.drags().map(|[from, to]| to - from).sum();
    let gain = if pointer.by_touch { TOUCH_GAIN } else { 1.0 };
    mouse_look(pointer, settings) + Vec2::new(-dragged.x, dragged.y) * gain / eye.focal_length(pointer.window_size)
}

pub(crate) fn mouse_look(pointer: &Pointer, settings: &Settings) -> Vec2 {
    pointer.look * Vec2::new(1.0, if settings.invert { 1.0 } else { -1.0 }) * RADIANS_PER_PIXEL * settings.sensitivity
}

/// Radians a second, to the right and upward.
pub(crate) fn key_turn(actions: &Actions) -> Vec2 {
    let (across, up) =
        (actions.axis(Action::TurnLeft, Action::TurnRight), actions.axis(Action::LookDown, Action::LookUp));
    Vec2::new(across, up * 0.6) * TURN_RATE
}

pub(crate) fn turn(pose: &mut Pose, by: Vec2) {
    pose.heading += by.x;
    pose.pitch = (pose.pitch + by.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
}

/// The share of a gap that closes in `dt`, where most of it goes in `seconds`.
pub(crate) fn easing(seconds: f32, dt: f32) -> f32 {
    1.0 - (-dt / seconds).exp()
}
