//! Fingers.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};
use campus_roam::{
    campus::search::Target,
    plugins::{
        shared::{CameraMode, InputCapture, Selection, Stick},
        visitor::Go,
    },
};

use super::game::{Game, SIZE};

const STICK: Stick = Stick { centre: Vec2::new(80.0, 620.0), radius: 50.0 };

fn touch(game: &mut Game, id: u64, phase: TouchPhase, position: Vec2) {
    game.send(WindowEvent::TouchInput(TouchInput { phase, position, window: Entity::PLACEHOLDER, force: None, id }));
}

/// Each finger goes from its first pixel to its second, all together.
fn stroke(game: &mut Game, fingers: &[[Vec2; 2]]) {
    for step in 0..=5_u8 {
        let phase = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended][usize::from(step.div_ceil(4))];
        for (id, [from, to]) in (10..).zip(fingers) {
            touch(game, id, phase, from.lerp(*to, f32::from(step.min(4)) / 4.0));
        }
        game.step();
    }
}

fn with_thumb(push: Vec2) -> Game {
    let mut game = Game::small("");
    game.app.world_mut().resource_mut::<InputCapture>().stick = Some(STICK);
    touch(&mut game, 1, TouchPhase::Started, STICK.centre);
    touch(&mut game, 1, TouchPhase::Moved, STICK.centre + push * STICK.radius);
    game
}

#[test]
fn the_stick_walks_as_far_as_it_is_pushed_and_runs_past_its_rim() {
    for (push, speed) in [(0.1, 0.0), (0.5, 1.5), (1.1, 3.0), (1.6, 7.5)] {
        let mut game = with_thumb(Vec2::X * push);
        game.run(1.0);
        let before = game.feet();
        game.run(1.0);
        assert!((game.feet() - before).abs_diff_eq(Vec3::X * speed, 0.2), "{push}: {}", game.feet() - before);
        touch(&mut game, 1, TouchPhase::Canceled, STICK.centre + Vec2::X * 50.0);
        game.run(1.0);
        let stopped = game.feet();
        game.run(1.0);
        assert!(game.feet().distance(stopped) < 0.01);
    }
}

#[test]
fn a_finger_looks_around_while_the_thumb_walks() {
    let mut game = with_thumb(Vec2::NEG_Y);
    stroke(&mut game, &[[SIZE / 2.0, SIZE / 2.0 - Vec2::X * 200.0]]);
    game.run(1.0);
    assert!(game.pose().heading > 0.3 && game.feet().z < -1.5 && game.feet().x > 0.5, "{:?}", game.pose());
}

#[test]
fn a_tap_picks_and_a_drag_moves_a_building_only_once_that_is_asked_for() {
    let mut game = Game::small("");
    let wall = |game: &Game| game.pixel_of(Vec3::new(0.0, 5.0, -30.0));
    let at = wall(&game);
    stroke(&mut game, &[[at, at + Vec2::X * 7.0]]);
    assert!(matches!(game.get::<Selection>().target(), Some(Target::Building(_))));
    stroke(&mut game, &[[at, at + Vec2::X * 60.0]]);
    assert!(game.scene().campus.plan.buildings.is_empty() && game.pose().heading < -0.1);

    game.app.world_mut().resource_mut::<Selection>().set_moving(true);
    let at = wall(&game);
    stroke(&mut game, &[[at, at + Vec2::X * 60.0]]);
    assert!(game.building("Library").centre.x > 1.0);
}

#[test]
fn two_fingers_zoom_and_turn_the_overview_and_pick_nothing() {
    let mut game = Game::small("");
    game.go(Go::Mode(CameraMode::Overview));
    let (before, middle) = (game.pose(), SIZE / 2.0);
    stroke(&mut game, &[-1.0, 1.0].map(|side| [50.0, 100.0].map(|reach| middle + Vec2::X * side * reach)));
    assert!((game.pose().eye.y / before.eye.y - 0.5).abs() < 0.03, "{:?}", game.pose());
    // The ground turns clockwise with the fingers, so the eye turns the other way.
    stroke(&mut game, &[-80.0, 80.0].map(|reach| [0.0, 0.5].map(|angle| middle + Vec2::from_angle(angle) * reach)));
    assert!((game.pose().heading - before.heading + 0.5).abs() < 0.02, "{:?}", game.pose());
    assert!(game.get::<Selection>().is_empty());
}
