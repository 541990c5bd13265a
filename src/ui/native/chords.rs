//! Keeps keys that are typed with Ctrl apart from those that are not.
//!
//! bevy_egui gives every key of a frame the modifiers that are down at its end. In a slow frame, letters typed just
//! before Ctrl would be lost, and a quick Ctrl+A would type an a. So the rest of such a frame's events wait for the next.

use bevy::{
    ecs::message::MessageCursor,
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    window::WindowEvent,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, hold_back_events.before(InputSystems));
}

fn key_of(event: &WindowEvent) -> Option<&KeyboardInput> {
    if let WindowEvent::KeyboardInput(key) = event { Some(key) } else { None }
}

/// How many events come before Ctrl or Cmd changes after another key's press.
fn alike(events: &[WindowEvent]) -> usize {
    let mut typed = false;
    let mut ends_run = |key: &KeyboardInput| {
        let is_command = matches!(key.logical_key, Key::Control | Key::Super | Key::Meta);
        typed |= !is_command && key.state.is_pressed();
        is_command && typed
    };
    events.iter().position(|event| key_of(event).is_some_and(&mut ends_run)).unwrap_or(events.len())
}

fn hold_back_events(
    mut events: ResMut<Messages<WindowEvent>>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<WindowEvent>>,
    mut waiting: Local<Vec<WindowEvent>>,
) {
    let is_behind = !waiting.is_empty();
    waiting.extend(cursor.read(&events).cloned());
    let count = alike(&waiting);
    let now: Vec<WindowEvent> = waiting.drain(..count).collect();
    if is_behind || !waiting.is_empty() {
        keys.clear();
        keys.write_batch(now.iter().filter_map(key_of).cloned());
        events.clear();
        events.write_batch(now);
        cursor.clear(&events);
    }
}
