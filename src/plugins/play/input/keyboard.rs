//! Key events become actions. Events are read in order, so a tap between two frames is not lost.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashMap,
    prelude::*,
    window::WindowEvent,
};

use super::{Action, Binding, KeysTaken, Overlay, bindings};
use crate::{formats::settings::Settings, plugins::shared::UserSettings};

/// Pushes of the thumb stick: the least that moves the visitor, and the least that runs.
const STICK_REST: f32 = 0.15;
const STICK_RUN: f32 = 1.25;

#[derive(Resource, Default)]
pub struct Actions {
    /// The keys that are down, and what each asked for.
    down: HashMap<KeyCode, Option<Action>>,
    pressed: Vec<Action>,
    repeated: Vec<Action>,
    triggered: Vec<Action>,
    /// Whether a panel has used the held keys for this frame.
    held_back: bool,
    /// The thumb stick, rightward and forward.
    pub(super) stick: Vec2,
    /// The action that the next key will be bound to.
    pub rebinding: Option<&'static Binding>,
    /// What the search key typed, which is no part of the query.
    pub search_key_text: Option<String>,
    /// Whether Ctrl and Shift were down at the last press of Enter; in a slow frame they may be up again.
    pub with_enter: [bool; 2],
    /// The letters that were pressed with Ctrl in this frame.
    pub with_command: Vec<String>,
}

impl Actions {
    /// Asks for an action on the next frame, as its key would.
    pub fn trigger(&mut self, action: Action) {
        self.triggered.push(action);
    }

    /// What was asked for in this frame, in order.
    pub fn all_pressed(&self) -> impl Iterator<Item = Action> {
        self.pressed.iter().copied()
    }

    /// What keys that are still held asked for again.
    pub fn all_repeated(&self) -> impl Iterator<Item = Action> {
        self.repeated.iter().copied()
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    /// How many times it was asked for in this frame.
    pub fn count(&self, action: Action) -> f32 {
        self.all_pressed().filter(|&own| own == action).count() as f32
    }

    /// Like [`Self::pressed`], but nothing else will see it.
    pub fn take(&mut self, action: Action) -> bool {
        let found = self.pressed.iter().position(|&own| own == action);
        found.map(|i| self.pressed.remove(i)).is_some()
    }

    pub fn discard(&mut self, unwanted: impl Fn(Action) -> bool) {
        self.pressed.retain(|&action| !unwanted(action));
    }

    /// Keeps the held keys, and the presses that are `used`, from the rest of this frame.
    pub fn hold_back(&mut self, used: impl Fn(Action) -> bool) {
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

    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Rightward and forward, at most 1 long.
    pub fn stride(&self) -> Vec2 {
        if self.stick.length() > STICK_REST {
            return self.stick.clamp_length_max(1.0);
        }
        Vec2::new(self.axis(Action::Left, Action::Right), self.axis(Action::Backward, Action::Forward))
            .normalize_or_zero()
    }

    fn any_down(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.down.contains_key(key))
    }

    /// Ctrl or Cmd, and Shift.
    fn modifiers(&self) -> [bool; 2] {
        [self.any_down(&COMMAND_KEYS), self.any_down(&[KeyCode::ShiftLeft, KeyCode::ShiftRight])]
    }

    /// The key's name by its position, and by what is printed on it.
    fn names(&self, key: &KeyboardInput) -> [String; 2] {
        let modifiers = match self.modifiers() {
            [true, true] => "Ctrl+Shift+",
            [true, false] => "Ctrl+",
            [false, _] => "",
        };
        let position = format!("{:?}", key.key_code);
        let printed = match &key.logical_key {
            Key::Character(text) => match text.as_bytes() {
                b"/" => "Slash".to_owned(),
                b"+" => "Equal".to_owned(),
                b"-" => "Minus".to_owned(),
                [letter] if letter.is_ascii_alphabetic() => format!("Key{}", text.to_uppercase()),
                _ => position.clone(),
            },
            _ => position.clone(),
        };
        [position, printed].map(|name| format!("{modifiers}{name}"))
    }
}

const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

pub(super) fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut actions: ResMut<Actions>,
    mut settings: ResMut<UserSettings>,
    overlay: Res<Overlay>,
) {
    let actions = &mut *actions;
    actions.pressed = std::mem::take(&mut actions.triggered);
    actions.repeated.clear();
    actions.with_command.clear();
    actions.held_back = false;
    let mut taken = overlay.keys;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardFocusLost(_) => actions.down.clear(),
            WindowEvent::KeyboardInput(key) if !key.state.is_pressed() => _ = actions.down.remove(&key.key_code),
            WindowEvent::KeyboardInput(key) if key.repeat => {
                let action = actions.down.get(&key.key_code).copied().flatten();
                actions.repeated.extend(action.filter(|action| action.repeats()));
            }
            WindowEvent::KeyboardInput(key) => {
                let names = actions.names(key);
                let mut action = None;
                match &key.logical_key {
                    Key::Enter => actions.with_enter = actions.modifiers(),
                    // Windows reports AltGr, which types, as Ctrl and Alt.
                    Key::Character(letter) if actions.modifiers()[0] && !actions.any_down(&[KeyCode::AltRight]) => {
                        actions.with_command.push(letter.to_string());
                    }
                    _ => {}
                }
                if COMMAND_KEYS.contains(&key.key_code) {
                    // It only changes what the next key means.
                } else if let Some(binding) = actions.rebinding.take() {
                    if key.key_code != KeyCode::Escape {
                        binding.rebind(&mut settings, name_for(binding.action, &names));
                    }
                } else {
                    let command = actions.any_down(&COMMAND_KEYS);
                    action = bound_to(&names, &settings).filter(|&own| gets_through(taken, own, key.key_code, command));
                }
                if action == Some(Action::Search) {
                    // The rest of this frame's keys are already the query.
                    taken = KeysTaken::Typing;
                    actions.search_key_text = key.text.as_ref().map(ToString::to_string);
                }
                actions.down.insert(key.key_code, action);
                actions.pressed.extend(action);
            }
            _ => {}
        }
    }
    if matches!(taken, KeysTaken::Typing | KeysTaken::All) {
        actions.down.values_mut().for_each(|action| *action = None);
    }
}

fn name_for(action: Action, [position, printed]: &[String; 2]) -> &str {
    if action.is_positional() { position } else { printed }
}

fn bound_to(names: &[String; 2], settings: &Settings) -> Option<Action> {
    let bound = bindings().filter(|binding| binding.keys(settings).contains(&name_for(binding.action, names)));
    bound.map(|binding| binding.action).max_by_key(|action| action.is_positional())
}

fn gets_through(taken: KeysTaken, action: Action, key: KeyCode, command: bool) -> bool {
    use KeyCode::*;
    match taken {
        KeysTaken::None => true,
        KeysTaken::Navigation => !matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight | Space | Enter),
        KeysTaken::Typing if command => matches!(action, Action::Save | Action::Open | Action::Quit),
        KeysTaken::Typing => matches!(key, F1 | F10 | F11 | F12),
        KeysTaken::All => false,
    }
}
