//! A building moves only on purpose.

use bevy::{
    input::ButtonState,
    prelude::{KeyCode::*, *},
};
use campus_roam::{
    campus::{plane::at_height, search::Target},
    plugins::{
        guide::Guide,
        shared::{Action, CameraMode, Selection, UserSettings},
        visitor::Go,
    },
};

use super::game::{Game, SIZE, index_of};

const WALL: Vec2 = Vec2::new(SIZE.x / 2.0, SIZE.y / 2.0 - 40.0);
const EDITING_KEYS: [&[KeyCode]; 5] = [&[KeyE], &[KeyI], &[Backspace], &[Delete], &[ControlLeft, KeyD]];

fn library(game: &Game) -> Target {
    Target::Building(index_of(&game.scene().campus, "Library"))
}

fn roof(game: &Game) -> Vec2 {
    game.pixel_of(at_height(game.building("Library").centre, 14.5))
}

/// Whether a drag from `pixel` edits the campus. If it does not, it must move the view.
#[track_caller]
fn drag_edits(game: &mut Game, pixel: Vec2) -> bool {
    let (plan, pose) = (game.scene().campus.plan.clone(), game.pose());
    game.drag(MouseButton::Left, pixel, Vec2::new(60.0, 20.0));
    let edited = game.scene().campus.plan != plan;
    assert_eq!(game.pose() == pose, edited);
    edited
}

fn at_the_library_door() -> Game {
    let mut game = Game::small("");
    let library = library(&game);
    game.get_mut::<Selection>().set(library);
    game.get_mut::<Guide>().walk_to(library);
    game.until(|game| game.get::<Guide>().target.is_none());
    game.settle();
    game
}

#[test]
fn after_a_walk_there_a_drag_looks_and_editing_keys_only_say_how_to_move_it() {
    let mut game = at_the_library_door();
    assert!(!drag_edits(&mut game, WALL));
    EDITING_KEYS.iter().for_each(|keys| game.tap(keys));
    assert!(!game.scene().unsaved() && game.get::<Selection>().target() == Some(library(&game)));
    assert!(game.notices.last().unwrap().text.contains("choose Move"));
}

#[test]
fn on_foot_a_clicked_building_moves_only_between_move_and_done() {
    for finish in [KeyV, Escape, Digit1] {
        let mut game = Game::small("");
        game.click(WALL);
        assert!(!drag_edits(&mut game, WALL));
        game.tap(&[KeyV]);
        game.run(0.2);
        let wall = game.pixel_of(at_height(game.building("Library").centre, 5.0));
        assert!(drag_edits(&mut game, wall));
        game.tap(&[finish]);
        game.settle();
        assert_eq!(game.get::<Selection>().target(), Some(library(&game)), "{finish:?}");
        let wall = game.pixel_of(at_height(game.building("Library").centre, 5.0));
        assert!(!drag_edits(&mut game, wall), "{finish:?}");
    }
}

#[test]
fn from_the_air_and_while_planning_a_click_frees_a_building_and_a_search_does_not() {
    for key in [Digit2, Digit3, Digit4] {
        let mut game = Game::small("");
        game.go(Go::Show(library(&game)));
        game.tap(&[key]);
        game.settle();
        // Clear of the planner's handles, which are always meant.
        let corner = |game: &Game| game.pixel_of(at_height(game.building("Library").centre + Vec2::X * 4.0, 14.5));
        let pixel = corner(&game);
        assert!(pixel.distance(roof(&game)) > 17.0 && pixel.distance(roof(&game)) < 43.0);
        assert!(!drag_edits(&mut game, pixel), "{key:?}");
        game.click(corner(&game));
        let pixel = corner(&game);
        assert!(drag_edits(&mut game, pixel), "{key:?}");
    }
}

#[test]
fn a_click_alone_does_not_arm_the_editing_keys() {
    let mut game = Game::small("");
    game.go(Go::Mode(CameraMode::Overview));
    game.click(roof(&game));
    EDITING_KEYS.iter().for_each(|keys| game.tap(keys));
    assert!(!game.scene().unsaved());
}

#[test]
fn a_building_that_is_dragged_onto_the_visitor_does_not_chase_them() {
    for mode in [CameraMode::Walk, CameraMode::Fly] {
        let mut game = at_the_library_door();
        game.go(Go::Mode(mode));
        game.tap(&[KeyV]);
        let eye = game.pose().eye;
        game.pull(MouseButton::Left, WALL, Vec2::new(300.0, 380.0));
        let held = game.building("Library").centre;
        game.hold(&[KeyW], 2.0);
        assert!(game.scene().unsaved());
        assert_eq!((game.building("Library").centre, game.pose().eye), (held, eye), "{mode:?}");
        game.button(MouseButton::Left, ButtonState::Released);
        game.run(1.0);
        assert_eq!(game.building("Library").centre, held);
        assert!(game.pose().eye.distance(eye) < 15.0);
    }
}

#[test]
fn settings_that_already_use_the_key_for_move_keep_it() {
    let mut settings = UserSettings::default();
    settings.keys.insert("map".to_owned(), vec!["KeyV".to_owned()]);
    assert_eq!([Action::Map, Action::Move].map(|action| action.hint(&settings)), ["V", ""]);
}

#[test]
fn where_the_scene_forbids_it_only_a_planner_moves_a_building() {
    let mut game = Game::small("visitor = { move_buildings = false }");
    game.click(WALL);
    game.tap(&[KeyV]);
    EDITING_KEYS.iter().for_each(|keys| game.tap(keys));
    assert!(!game.scene().unsaved() && game.notices.is_empty());
    let card = serde_json::to_string(&game.view().card).unwrap();
    assert!(card.contains("Library") && !card.contains("Move"), "{card}");
    game.tap(&[Digit3]);
    game.settle();
    let pixel = roof(&game);
    game.click(pixel);
    assert!(!drag_edits(&mut game, pixel));
    game.tap(&[Digit4]);
    game.settle();
    let pixel = roof(&game);
    game.click(pixel);
    assert!(drag_edits(&mut game, pixel));
}
