use bevy::prelude::{KeyCode::*, *};
use campus_roam::{
    campus::search::Target,
    plugins::{
        shared::{CameraMode, Eye, UserSettings, on_level},
        visitor::Go,
    },
};

use super::game::{Game, SIZE};

#[test]
fn visit_starts_on_foot_and_walks_at_the_scenes_speed_with_a_level_head() {
    let mut game = Game::small("visitor = { walking_speed = 2 }");
    let start = game.pose().eye;
    assert!((start.y - game.feet().y - 1.65).abs() < 0.01);
    for _ in 0..10 {
        game.hold(&[KeyW], 0.3);
        assert!((game.pose().eye.y - start.y).abs() < 0.005);
    }
    assert!(game.pose().eye.distance(start + Vec3::NEG_Z * 6.0) < 0.05, "{}", game.pose().eye);
}

#[test]
fn curve_ends_in_the_same_place_at_any_frame_rate() {
    for mode in [Digit1, Digit2, Digit3] {
        let ends = [4.0, 30.0, 144.0].map(|rate| {
            let mut game = Game::small("").at_fps(rate);
            game.tap(&[mode]);
            game.settle();
            game.hold(&[KeyW, ArrowRight], 1.0);
            game.pose().eye
        });
        assert!(ends.iter().all(|end| end.distance(ends[0]) < 0.2), "{mode:?}: {ends:?}");
    }
}

#[test]
fn runner_and_flyer_stop_at_a_wall() {
    for mode in [Digit1, Digit2] {
        let mut game = Game::small("").at_fps(4.0);
        game.app.world_mut().resource_mut::<UserSettings>().speed = 10.0;
        game.tap(&[mode]);
        game.hold(&[KeyW, ShiftLeft], 3.0);
        assert!((-29.9..-28.0).contains(&game.pose().eye.z), "{mode:?}: {}", game.pose().eye);
    }
}

#[test]
fn jump_comes_back_down() {
    let mut game = Game::small("");
    let ground = game.feet().y;
    game.tap(&[Space]);
    game.run(0.25);
    assert!(game.feet().y > ground + 0.3);
    game.run(2.0);
    assert!((game.feet().y - ground).abs() < 0.01);
}

#[test]
fn right_drag_looks_and_invert_reverses_only_the_pitch() {
    let [usual, inverted] = [false, true].map(|invert| {
        let mut game = Game::small("");
        game.app.world_mut().resource_mut::<UserSettings>().invert = invert;
        game.drag(MouseButton::Right, SIZE / 2.0, Vec2::new(100.0, -50.0));
        game.pose()
    });
    assert!(usual.heading > 0.1 && usual.pitch > 0.05);
    assert_eq!((inverted.heading, inverted.pitch), (usual.heading, -usual.pitch));
}

#[test]
fn overview_keeps_the_ground_under_the_cursor_while_zooming_and_panning() {
    let mut game = Game::small("");
    game.go(Go::Mode(CameraMode::Overview));
    let (pixel, height) = (Vec2::new(900.0, 450.0), game.pose().eye.y);
    let ground = on_level(game.pose().eye, game.get::<Eye>().ray(SIZE, pixel), 0.0);
    game.point(pixel);
    game.wheel(4.0);
    assert!(game.pose().eye.y < height * 0.6);
    assert!(game.pixel_of(ground).distance(pixel) < 1.0);
    game.drag(MouseButton::Left, pixel, Vec2::new(-200.0, 60.0));
    assert!(game.pixel_of(ground).distance(Vec2::new(700.0, 510.0)) < 1.0);
}

#[test]
fn overview_orbits_the_visitor_and_returns_to_them() {
    let mut game = Game::small("");
    let feet = game.feet();
    game.go(Go::Mode(CameraMode::Overview));
    game.drag(MouseButton::Right, SIZE / 2.0, Vec2::new(200.0, 40.0));
    assert!(game.pose().heading > 0.5 && game.pixel_of(feet).distance(SIZE / 2.0) < 1.0);
    game.go(Go::Mode(CameraMode::Walk));
    assert!(game.feet().distance(feet) < 0.01);
}

#[test]
fn forbidden_modes_stay_out_of_reach() {
    let mut game = Game::small(r#"visitor = { modes = ["walk"] }"#);
    game.tap(&[Digit2]);
    game.tap(&[Digit3]);
    game.go(Go::Show(Target::Building(1)));
    assert_eq!(game.mode(), CameraMode::Walk);
    assert_eq!(game.notices.len(), 2);
    assert_eq!(Game::small(r#"visitor = { modes = ["overview"] }"#).mode(), CameraMode::Overview);
}

#[test]
fn lost_key_returns_to_the_nearest_path() {
    let mut game = Game::small("");
    game.go(Go::To(Target::Point(Vec2::new(-50.0, 120.0))));
    game.tap(&[KeyR]);
    assert!(game.feet().xz().distance(Vec2::new(-50.0, 0.0)) < 3.0, "{}", game.feet());
}

#[test]
fn no_two_systems_of_play_race() {
    use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, campus_roam::plugins::VisitPlugins, campus_roam::plugins::FilePlugins));
    app.world_mut().schedule_scope(Update, |world, schedule| {
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        if let Err(races) = schedule.initialize(world) {
            panic!("{}", races.to_string(schedule.graph(), world));
        }
    });
}
