//! Key events become actions. Events are read in order, so a tap between two frames is not lost.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};

use crate::{
    formats::settings::Settings,
    plugins::shared::{Action, Actions, InputCapture, KeysTaken, UserSettings, bindings},
};

const COMMAND_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

impl Actions {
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

pub(super) fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut actions: ResMut<Actions>,
    mut settings: ResMut<UserSettings>,
    overlay: Res<InputCapture>,
) {
    let actions = &mut *actions;
    actions.begin_frame();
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
