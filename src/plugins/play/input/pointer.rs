//! Mouse and touch events become clicks, drags and turns of the head.

use bevy::{
    input::mouse::MouseScrollUnit,
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowEvent},
};

use super::{Action, Actions, KeysTaken, Overlay, Pinch, touch::Fingers};

/// Pixels that a press may wander and still be a click.
const CLICK_SLACK: f32 = 5.0;
const TAP_SLACK: f32 = 10.0;
const PIXELS_PER_NOTCH: f32 = 60.0;

/// Positions are logical pixels from the top left of the window.
#[derive(Resource)]
pub struct Pointer {
    pub window_size: Vec2,
    /// Where it points, unless that is at a panel or outside the window.
    pub at: Option<Vec2>,
    /// What the left button or a finger did in this frame, in order.
    pub gestures: Vec<Gesture>,
    /// Pixels moved in this frame with the right button down, or while captured.
    pub look: Vec2,
    /// Notches turned away from the user in this frame.
    pub wheel: f32,
    pub captured: bool,
    /// Whether a finger was used last, rather than the mouse.
    pub by_touch: bool,
    pub pinch: Option<Pinch>,
    /// How far the thumb stick is pushed, rightward and downward; its rim is at 1.
    pub stick: Vec2,
    cursor: Option<Vec2>,
    press: Option<Press>,
    looking: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Click(Vec2),
    DragStart(Vec2),
    Drag { from: Vec2, to: Vec2 },
    DragEnd,
}

#[derive(Clone, Copy)]
struct Press {
    last: Vec2,
    dragging: bool,
}

impl Default for Pointer {
    fn default() -> Self {
        Self {
            window_size: Vec2::new(1280.0, 720.0),
            at: None,
            gestures: Vec::new(),
            look: Vec2::ZERO,
            wheel: 0.0,
            captured: false,
            by_touch: false,
            pinch: None,
            stick: Vec2::ZERO,
            cursor: None,
            press: None,
            looking: false,
        }
    }
}

impl Pointer {
    /// Each stretch that was dragged in this frame.
    pub fn drags(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.gestures.iter().filter_map(|gesture| match *gesture {
            Gesture::Drag { from, to } => Some([from, to]),
            _ => None,
        })
    }

    /// Whether the left button and the right are down, having been pressed on the picture.
    pub fn buttons(&self) -> [bool; 2] {
        [self.press.is_some(), self.looking]
    }

    pub fn is_busy(&self) -> bool {
        self.looking || self.press.is_some_and(|press| press.dragging)
    }

    /// Forgets the press in progress, so that the rest of a cancelled drag does nothing.
    pub fn let_go(&mut self) {
        self.press = None;
    }

    fn aim(&self, overlay: &Overlay) -> Option<Vec2> {
        if self.captured { Some(self.window_size / 2.0) } else { self.cursor.filter(|&at| !overlay.covers(at)) }
    }

    pub(super) fn move_to(&mut self, to: Vec2) {
        let from = self.cursor.replace(to).unwrap_or(to);
        if self.captured {
            return;
        }
        if self.looking {
            self.look += to - from;
        }
        let slack = if self.by_touch { TAP_SLACK } else { CLICK_SLACK };
        let Some(press) = self.press.filter(|press| press.dragging || press.last.distance(to) > slack) else {
            return;
        };
        if !press.dragging {
            self.gestures.push(Gesture::DragStart(press.last));
        }
        self.gestures.push(Gesture::Drag { from: press.last, to });
        self.press = Some(Press { last: to, dragging: true });
    }

    pub(super) fn press(&mut self, overlay: &Overlay) {
        self.press = self.aim(overlay).map(|last| Press { last, dragging: false });
    }

    /// A finger points at nothing once it has gone.
    pub(super) fn lift(&mut self, counts: bool) {
        self.release(counts);
        self.cursor = None;
    }

    /// Unless it `counts`, it ends a drag but makes no click.
    fn release(&mut self, counts: bool) {
        self.press.take_if(|press| !counts && !press.dragging);
        let ending = |press: Press| if press.dragging { Gesture::DragEnd } else { Gesture::Click(press.last) };
        self.gestures.extend(self.press.take().map(ending));
    }
}

pub(super) fn read_pointer(
    mut events: MessageReader<WindowEvent>,
    mut pointer: ResMut<Pointer>,
    mut actions: ResMut<Actions>,
    mut fingers: Local<Fingers>,
    overlay: Res<Overlay>,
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
    overlay: Res<Overlay>,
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
