//! What the mouse and the fingers do.

use bevy::prelude::*;

use super::InputCapture;

/// Pixels that a press may wander and still be a click.
const CLICK_SLACK: f32 = 5.0;
const TAP_SLACK: f32 = 10.0;

/// The mouse or the fingers. Positions are logical pixels from the top left of the window.
#[derive(Resource)]
pub struct Pointer {
    pub(crate) window_size: Vec2,
    /// Where it points, unless that is at a panel or outside the window.
    pub(crate) at: Option<Vec2>,
    /// What the left button or a finger did in this frame, in order.
    pub(crate) gestures: Vec<Gesture>,
    /// Pixels moved in this frame with the right button down, or while captured.
    pub(crate) look: Vec2,
    /// Notches turned away from the user in this frame.
    pub(crate) wheel: f32,
    pub(crate) captured: bool,
    /// Whether a finger was used last, rather than the mouse.
    pub(crate) by_touch: bool,
    pub(crate) pinch: Option<Pinch>,
    /// How far the thumb stick is pushed, rightward and downward; its rim is at 1.
    pub(crate) stick: Vec2,
    pub(in crate::plugins) cursor: Option<Vec2>,
    press: Option<Press>,
    pub(in crate::plugins) looking: bool,
}

/// One thing that the left button or a finger did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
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

/// What two fingers did in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pinch {
    /// The pixel between them.
    pub(crate) centre: Vec2,
    /// The logarithm of how much they spread.
    pub(crate) spread: f32,
    /// Radians clockwise.
    pub(crate) twist: f32,
    /// Pixels that both moved.
    pub(crate) shift: Vec2,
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
    pub(crate) fn drags(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.gestures.iter().filter_map(|gesture| match *gesture {
            Gesture::Drag { from, to } => Some([from, to]),
            _ => None,
        })
    }

    /// Whether the left button and the right are down, having been pressed on the picture.
    pub(crate) fn buttons(&self) -> [bool; 2] {
        [self.press.is_some(), self.looking]
    }

    pub fn is_busy(&self) -> bool {
        self.looking || self.press.is_some_and(|press| press.dragging)
    }

    /// Forgets the press in progress, so that the rest of a cancelled drag does nothing.
    pub(crate) fn let_go(&mut self) {
        self.press = None;
    }

    pub(in crate::plugins) fn aim(&self, overlay: &InputCapture) -> Option<Vec2> {
        if self.captured { Some(self.window_size / 2.0) } else { self.cursor.filter(|&at| !overlay.covers(at)) }
    }

    pub(in crate::plugins) fn move_to(&mut self, to: Vec2) {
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

    pub(in crate::plugins) fn press(&mut self, overlay: &InputCapture) {
        self.press = self.aim(overlay).map(|last| Press { last, dragging: false });
    }

    /// A finger points at nothing once it has gone.
    pub(in crate::plugins) fn lift(&mut self, counts: bool) {
        self.release(counts);
        self.cursor = None;
    }

    /// Unless it `counts`, it ends a drag but makes no click.
    pub(in crate::plugins) fn release(&mut self, counts: bool) {
        self.press.take_if(|press| !counts && !press.dragging);
        let ending = |press: Press| if press.dragging { Gesture::DragEnd } else { Gesture::Click(press.last) };
        self.gestures.extend(self.press.take().map(ending));
    }
}
