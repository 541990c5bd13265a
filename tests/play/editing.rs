use bevy::{
    input::{ButtonState, keyboard::Key},
    prelude::{KeyCode::*, *},
};
use campus_roam::{
    campus::{
        edit::{CampusObject, RigidTransform},
        plane::{at_height, coord},
    },
    plugins::{
        editing::{History, PlanEdit},
        shared::{CameraMode, Highlights, Selection},
        visitor::Go,
    },
};
use geo::Contains;

use super::game::{Game, SIZE, index_of, small_scene};

const MIDDLE: Vec2 = Vec2::new(SIZE.x / 2.0, SIZE.y / 2.0 - 40.0);

fn moving_the_library() -> Game {
    let mut game = Game::small("");
    game.click(MIDDLE);
    game.tap(&[KeyV]);
    game
}

#[test]
fn hover_lights_a_building_click_picks_it_and_the_sky_lets_go() {
    let mut game = Game::small("");
    let library = index_of(&game.scene().campus, "Library");
    game.point(MIDDLE);
    game.step();
    assert_eq!(game.get::<Highlights>(), &Highlights { hovered: Some(library), selected: vec![] });
    game.click(MIDDLE);
    assert_eq!(game.get::<Highlights>().selected, [library]);
    game.click(Vec2::new(50.0, 50.0));
    assert_eq!(game.get::<Highlights>(), &Highlights::default());
}

#[test]
fn building_that_is_not_picked_stays_put() {
    let mut game = Game::small("");
    game.drag(MouseButton::Left, MIDDLE, Vec2::new(200.0, 0.0));
    assert!(!game.scene().unsaved());
}

#[test]
fn drag_at_eye_level_carries_the_building_and_its_collider_and_is_one_step() {
    let mut game = moving_the_library();
    let (before, pose) = (game.building("Library").centre, game.pose());
    game.drag(MouseButton::Left, MIDDLE, Vec2::new(400.0, -60.0));
    let after = game.building("Library").centre;
    assert!(after.x > before.x + 15.0 && after.length() > before.length() + 3.0, "{before} to {after}");
    assert_eq!(game.pose(), pose);

    game.click(MIDDLE);
    assert_eq!(game.get::<Selection>().target(), None);
    game.click(MIDDLE + Vec2::X * 400.0);
    assert!(game.get::<Selection>().target().is_some());

    game.tap(&[ControlLeft, KeyZ]);
    assert!(game.building("Library").centre == before && !game.scene().unsaved() && !game.get::<History>().can_undo());
    game.tap(&[ControlLeft, KeyY]);
    assert_eq!(game.building("Library").centre, after);
}

#[test]
fn drag_from_above_keeps_the_roof_under_the_cursor() {
    let mut game = moving_the_library();
    game.go(Go::Mode(CameraMode::Overview));
    let roof = |game: &Game| game.pixel_of(at_height(game.building("Library").centre, 14.5));
    let (from, by) = (roof(&game), Vec2::new(-150.0, 90.0));
    game.drag(MouseButton::Left, from, by);
    assert!(roof(&game).distance(from + by) < 2.0);
}

#[test]
fn escape_cancels_a_drag() {
    let mut game = moving_the_library();
    game.pull(MouseButton::Left, MIDDLE, Vec2::new(200.0, 0.0));
    assert!(game.scene().unsaved());
    game.tap(&[Escape]);
    assert!(!game.scene().unsaved() && !game.get::<History>().can_undo());
}

#[test]
fn wheel_and_shift_drag_both_rotate() {
    let turn = |game: &Game| game.scene().campus.plan.buildings["way/2"].turn;
    let mut game = moving_the_library();
    game.pull(MouseButton::Left, MIDDLE, Vec2::new(30.0, 0.0));
    game.wheel(-2.0);
    game.button(MouseButton::Left, ButtonState::Released);
    game.step();
    assert_eq!(turn(&game), 10.0);
    let centre = game.building("Library").centre;
    game.key(ShiftLeft, ButtonState::Pressed);
    game.drag(MouseButton::Left, MIDDLE, Vec2::new(-100.0, 0.0));
    assert_eq!((turn(&game), game.building("Library").centre), (50.0, centre));
}

#[test]
fn keys_alone_pick_move_and_rotate_and_a_held_key_is_one_step() {
    let mut game = Game::small("");
    game.tap(&[Enter]);
    game.tap(&[KeyV]);
    game.tap(&[KeyE]);
    for repeat in [false, true, true] {
        game.key_event(KeyL, Key::Character("l".into()), ButtonState::Pressed, repeat);
        game.step();
    }
    let edit = |game: &Game| game.scene().campus.plan.buildings["way/2"].clone();
    assert_eq!((edit(&game).east, edit(&game).north, edit(&game).turn), (3.0, 0.0, 5.0));
    game.tap(&[ControlLeft, KeyZ]);
    assert_eq!((edit(&game).east, edit(&game).turn), (0.0, 5.0));
}

#[test]
fn walker_is_put_out_of_a_courtyard_that_is_set_down_round_them() {
    let folder = small_scene("");
    let square = |side: f64| {
        [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]].map(|[x, y]| [f64::from(x) * side, 0.001 + f64::from(y) * side])
    };
    let geometry = serde_json::json!({ "type": "Polygon", "coordinates": [square(2e-4), square(1e-4)] });
    let court = serde_json::json!({ "type": "Feature", "id": "court", "properties": { "building": "yes" }, "geometry": geometry });
    std::fs::write(folder.path().join("court.geojson"), court.to_string()).unwrap();
    let scene = std::fs::read_to_string(folder.path().join("scene.toml")).unwrap();
    std::fs::write(folder.path().join("scene.toml"), scene.replace(" }]", " }, { file = \"court.geojson\" }]"))
        .unwrap();
    let mut game = Game::open(folder.path());
    let campus = &game.scene().campus;
    let plan = campus
        .with_moved(&[CampusObject::Building(campus.index_of("court").unwrap())], RigidTransform::by(Vec2::Y * 110.0));
    game.send(PlanEdit { plan, field: None });
    game.step();
    assert!(game.feet().xz().abs().max_element() > 21.0, "{}", game.feet());
}

#[test]
fn walker_is_never_left_inside_a_moved_building() {
    let mut game = moving_the_library();
    for keys in [[ShiftLeft, KeyK]; 12].into_iter().chain([[ControlLeft, KeyZ]; 12]) {
        game.tap(&keys);
        assert!(!game.building("Library").outline.0.contains(&coord(game.feet().xz())));
    }
    assert_ne!(game.feet().xz(), Vec2::ZERO);
}
