//! Mouse and touch events become clicks, drags and turns of the head.

use bevy::{
    input::mouse::MouseScrollUnit,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowEvent},
};

use super::touch::Fingers;
use crate::plugins::shared::{Action, Actions, InputCapture, KeysTaken, Pointer};

const PIXELS_PER_NOTCH: f32 = 60.0;

pub(super) fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut fingers: Local<Fingers>,
    overlay: Res<InputCapture>,
    window: Option<Single<&Window, With<PrimaryWindow>>>,
) {
    let pointer = &mut *pointer;
    pointer.gestures.clear();
    (pointer.look, pointer.wheel, pointer.pinch) = (Vec2::ZERO, 0.0, None);
    if let Some(window) = window {
        pointer.window_size = window.size().max(Vec2::ONE);
    }
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => pointer.move_to(moved.position),
            WindowEvent::CursorLeft(_) if !pointer.is_busy() => pointer.cursor = None,
            WindowEvent::MouseMotion(motion) if pointer.captured => pointer.look += motion.delta,
            WindowEvent::MouseButtonInput(input) => match (input.button, input.state.is_pressed()) {
                (MouseButton::Left, true) => {
                    pointer.by_touch = false;
                    pointer.press(&overlay);
                }
                (MouseButton::Left, false) => pointer.release(true),
                (MouseButton::Right, down) => pointer.looking = down && pointer.aim(&overlay).is_some(),
                _ => {}
            },
            WindowEvent::MouseWheel(wheel) if pointer.is_busy() || pointer.aim(&overlay).is_some() => {
                pointer.wheel += wheel.y / if wheel.unit == MouseScrollUnit::Pixel { PIXELS_PER_NOTCH } else { 1.0 };
            }
            WindowEvent::TouchInput(touch) => fingers.follow(touch, pointer, &overlay),
            WindowEvent::KeyboardFocusLost(_) => {
                // The button may come up in another window, and then nothing is heard of that.
                pointer.release(false);
                (pointer.captured, pointer.looking) = (false, false);
            }
            _ => {}
        }
    }
    pointer.at = pointer.aim(&overlay);
    actions.stick = pointer.stick * Vec2::new(1.0, -1.0);
}

pub(super) fn capture_cursor(
    mut actions: ResMut<Actions>,
    mut pointer: ResMut<Pointer>,
    overlay: Res<InputCapture>,
    cursor: Option<Single<&mut CursorOptions, With<PrimaryWindow>>>,
) {
    pointer.captured ^= actions.pressed(Action::MouseLook);
    let needs_cursor = [Action::Map, Action::Help, Action::Menu].iter().any(|&action| actions.pressed(action));
    if pointer.captured && (needs_cursor || overlay.keys != KeysTaken::None || actions.take(Action::Back)) {
        pointer.captured = false;
    }
    if let Some(mut cursor) = cursor.filter(|cursor| cursor.visible == pointer.captured) {
        cursor.visible = !pointer.captured;
        cursor.grab_mode = if pointer.captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
