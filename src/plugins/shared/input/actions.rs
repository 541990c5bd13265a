//! What the keys ask for.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Action, Binding};

/// Pushes of the thumb stick: the least that moves the visitor, and the least that runs.
const STICK_REST: f32 = 0.15;
const STICK_RUN: f32 = 1.25;

/// What the keys ask for in this frame.
#[derive(Resource, Default)]
pub struct Actions {
    /// The keys that are down, and what each asked for.
    pub(in crate::plugins) down: HashMap<KeyCode, Option<Action>>,
    pub(in crate::plugins) pressed: Vec<Action>,
    pub(in crate::plugins) repeated: Vec<Action>,
    triggered: Vec<Action>,
    /// Whether a panel has used the held keys for this frame.
    held_back: bool,
    /// The thumb stick, rightward and forward.
    pub(in crate::plugins) stick: Vec2,
    /// The action that the next key will be bound to.
    pub rebinding: Option<&'static Binding>,
    /// What the search key typed, which is no part of the query.
    pub(crate) search_key_text: Option<String>,
    /// Whether Ctrl and Shift were down at the last press of Enter; in a slow frame they may be up again.
    pub(crate) with_enter: [bool; 2],
    /// The letters that were pressed with Ctrl in this frame.
    pub(crate) with_command: Vec<String>,
}

impl Actions {
    /// Asks for an action on the next frame, as its key would.
    pub(crate) fn trigger(&mut self, action: Action) {
        self.triggered.push(action);
    }

    /// What was asked for in this frame, in order.
    pub fn all_pressed(&self) -> impl Iterator<Item = Action> {
        self.pressed.iter().copied()
    }

    /// What keys that are still held asked for again.
    pub(crate) fn all_repeated(&self) -> impl Iterator<Item = Action> {
        self.repeated.iter().copied()
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    /// How many times it was asked for in this frame.
    pub(crate) fn count(&self, action: Action) -> f32 {
        self.all_pressed().filter(|&own| own == action).count() as f32
    }

    /// Like [`Self::pressed`], but nothing else will see it.
    pub(crate) fn take(&mut self, action: Action) -> bool {
        let found = self.pressed.iter().position(|&own| own == action);
        found.map(|i| self.pressed.remove(i)).is_some()
    }

    pub(crate) fn discard(&mut self, unwanted: impl Fn(Action) -> bool) {
        self.pressed.retain(|&action| !unwanted(action));
    }

    /// Keeps the held keys, and the presses that are `used`, from the rest of this frame.
    pub(crate) fn hold_back(&mut self, used: impl Fn(Action) -> bool) {
        self.discard(used);
        self.stick = Vec2::ZERO;
        self.repeated.clear();
        self.held_back = true;
    }

    /// Whether its key was down at any time in this frame.
    pub fn held(&self, action: Action) -> bool {
        let by_stick = action == Action::Run && self.stick.length() > STICK_RUN;
        by_stick || self.pressed(action) || (!self.held_back && self.down.values().any(|&own| own == Some(action)))
    }

    pub(crate) fn axis(&self, negative: Action, positive: Action) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Rightward and forward, at most 1 long.
    pub(crate) fn stride(&self) -> Vec2 {
        if self.stick.length() > STICK_REST {
            return self.stick.clamp_length_max(1.0);
        }
        Vec2::new(self.axis(Action::Left, Action::Right), self.axis(Action::Backward, Action::Forward))
            .normalize_or_zero()
    }

    /// Forgets the last frame's presses, and makes presses of what was triggered in it.
    pub(in crate::plugins) fn begin_frame(&mut self) {
        self.pressed = std::mem::take(&mut self.triggered);
        self.repeated.clear();
        self.with_command.clear();
        self.held_back = false;
    }
}
