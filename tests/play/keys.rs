use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardFocusLost},
    },
    prelude::{KeyCode::*, *},
    window::WindowEvent,
};
use campus_roam::plugins::shared::{
    Action, Actions, InputCapture, KeysTaken, Pointer, Selection, UserSettings, bindings,
};

use super::game::{Game, SIZE};

#[test]
fn tap_between_two_slow_frames_still_moves() {
    let mut game = Game::small("").at_fps(4.0);
    game.tap(&[KeyW]);
    assert!(game.feet().z < -0.1);
}

#[test]
fn typing_never_moves_the_visitor() {
    let mut game = Game::small("");
    let start = game.pose();
    game.tap(&[Slash, KeyW, Digit3]);
    game.app.world_mut().resource_mut::<InputCapture>().keys = KeysTaken::Typing;
    game.hold(&[KeyW, KeyT, Space, ArrowLeft], 1.0);
    assert_eq!(game.pose(), start);
}

#[test]
fn losing_the_focus_lets_go_of_every_key_and_button() {
    let mut game = Game::small("");
    game.key(KeyW, ButtonState::Pressed);
    game.key(ControlLeft, ButtonState::Pressed);
    game.pull(MouseButton::Left, SIZE / 4.0, Vec2::splat(40.0));
    game.send(WindowEvent::KeyboardFocusLost(KeyboardFocusLost));
    game.tap(&[KeyC]);
    assert_eq!(game.get::<Actions>().all_pressed().collect::<Vec<_>>(), [Action::Sink]);
    assert!(!game.get::<Actions>().held(Action::Forward) && !game.get::<Pointer>().is_busy());
}

#[test]
fn movement_goes_by_position_and_commands_by_letter() {
    let mut game = Game::small("");
    // A French keyboard has Z where an English one has W.
    game.key_event(KeyW, Key::Character("z".into()), ButtonState::Pressed, false);
    game.step();
    assert!(game.get::<Actions>().pressed(Action::Forward));
    game.key(KeyW, ButtonState::Released);
    game.key(ControlLeft, ButtonState::Pressed);
    game.key_event(KeyW, Key::Character("z".into()), ButtonState::Pressed, false);
    game.step();
    assert_eq!(game.get::<Actions>().all_pressed().collect::<Vec<_>>(), [Action::Undo]);
}

#[test]
fn rebound_key_does_its_new_job_and_not_its_old_one() {
    let mut game = Game::small("");
    game.app.world_mut().resource_mut::<Actions>().rebinding = bindings().find(|own| own.action == Action::Forward);
    game.tap(&[KeyT]);
    game.hold(&[KeyW], 0.5);
    assert_eq!(game.feet().z, 0.0);
    game.tap(&[KeyT]);
    assert_eq!(game.get::<Actions>().all_pressed().collect::<Vec<_>>(), [Action::Forward]);
    assert_eq!(game.get::<UserSettings>().keys["forward"], ["KeyT"]);
}

#[test]
fn click_on_a_panel_does_not_reach_the_campus() {
    let mut game = Game::small("");
    game.app.world_mut().resource_mut::<InputCapture>().areas =
        vec![Rect::from_center_size(SIZE / 2.0, Vec2::splat(20.0))];
    game.click(SIZE / 2.0);
    assert_eq!(game.get::<Selection>().target(), None);
    game.click(SIZE / 2.0 - 30.0);
    assert!(game.get::<Selection>().target().is_some());
}

#[test]
fn no_key_has_two_jobs_and_the_manual_names_every_action() {
    let mut keys: Vec<&str> = bindings().flat_map(|binding| binding.defaults).copied().collect();
    keys.sort_unstable();
    assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
    for binding in bindings() {
        assert!(include_str!("../../docs/controls.md").contains(&format!("`{}`", binding.name)), "{}", binding.name);
    }
}
