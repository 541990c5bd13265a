//! The model viewer, with no window.

use std::path::Path;

use bevy::{input::ButtonState, prelude::*};
use campus_roam::{
    campus::bounds,
    demos::{
        orbit::{self, Orbit, OrbitControls},
        viewer::{self, Shading, Subdivision, Viewpoints},
    },
    formats::scene::Kind,
    plugins::{
        files::{Destination, FileCommand},
        shared::ModelInstance,
    },
    render::Viewport,
};
use tempfile::TempDir;

use super::game::{Game, SIZE, small_scene};

/// A room with a floor, and a door across it that a click slides away for good.
const ROOM: &str = r#"#VRML V2.0 utf8
NavigationInfo { type "WALK" speed 200 avatarSize [ 25, 165, 30 ] }
Viewpoint { position 0 165 400 }
Transform { translation 0 -5 0 children Shape { geometry Box { size 1000 10 2000 } } }
DEF Door Transform {
  translation 0 150 0
  children [ DEF Touch TouchSensor {} Shape { geometry Box { size 1000 300 10 } } ]
}
DEF Timer TimeSensor { cycleInterval 0.5 }
DEF Slide PositionInterpolator { key [ 0, 1 ] keyValue [ 0 150 0, 0 450 0 ] }
ROUTE Touch.touchTime TO Timer.startTime
ROUTE Timer.fraction_changed TO Slide.set_fraction
ROUTE Slide.value_changed TO Door.translation
"#;

const TWO_TETRAHEDRA: &str = "o near\nv 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n\
    o far\nv 9 0 0\nv 11 0 0\nv 9 2 0\nv 9 0 2\nf 5 7 6\nf 5 6 8\nf 5 8 7\nf 6 7 8\n";

fn open(path: &Path) -> Game {
    Game::open_with(path, |app| {
        app.init_resource::<Viewport>().add_plugins((orbit::plugin, orbit::controls, viewer::plugin, viewer::controls));
    })
}

fn view(name: &str, text: &str) -> Game {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    open(&folder.path().join(name))
}

fn part<T: Component>(game: &Game) -> &T {
    game.app.world().try_query::<&T>().unwrap().single(game.app.world()).unwrap()
}

fn change<T: Component<Mutability = bevy::ecs::component::Mutable>>(game: &mut Game, change: impl FnOnce(&mut T)) {
    let world = game.app.world_mut();
    change(&mut world.query::<&mut T>().single_mut(world).unwrap());
}

fn eye(game: &Game) -> Vec3 {
    part::<Orbit>(game).place().translation.into()
}

fn pixel_of(game: &Game, point: Vec3) -> Vec2 {
    let orbit: &Orbit = part(game);
    let seen = orbit.place().inverse().transform_point3(point);
    SIZE / 2.0 + Vec2::new(-seen.x, seen.y) / seen.z * SIZE.y / 2.0 / (orbit.field_of_view / 2.0).tan()
}

#[test]
fn a_model_is_framed_whole_and_large() {
    let game = view("two.obj", TWO_TETRAHEDRA);
    let pixels = bounds::corners(part::<Viewpoints>(&game).bounds).map(|corner| pixel_of(&game, corner));
    assert!(pixels.iter().all(|&pixel| Rect::from_corners(Vec2::ZERO, SIZE).contains(pixel)), "{pixels:?}");
    assert!(pixels[0].distance(pixels[7]) > SIZE.y / 2.0, "{pixels:?}");
}

#[test]
fn a_drag_orbits_a_right_drag_pans_and_the_wheel_zooms() {
    let mut game = view("two.obj", TWO_TETRAHEDRA);
    let before = *part::<Orbit>(&game);
    game.drag(MouseButton::Left, SIZE / 2.0, Vec2::new(100.0, 40.0));
    let turned = *part::<Orbit>(&game);
    assert!(turned.rotation.angle_between(before.rotation) > 0.5 && turned.focus == before.focus);
    assert!((turned.rotation * Vec3::X).y.abs() < 1e-4, "the horizon stays level");
    game.drag(MouseButton::Right, SIZE / 2.0, Vec2::new(100.0, 40.0));
    assert!(pixel_of(&game, before.focus).distance(SIZE / 2.0 + Vec2::new(100.0, 40.0)) < 1.0);
    game.wheel(4.0);
    assert!((part::<Orbit>(&game).distance / before.distance - 0.5).abs() < 1e-3);
}

#[test]
fn the_classic_scheme_moves_with_either_button_and_rotates_with_both() {
    let mut game = view("two.obj", TWO_TETRAHEDRA);
    change(&mut game, |orbit: &mut Orbit| orbit.scheme = OrbitControls::Classic);
    let before = *part::<Orbit>(&game);
    game.drag(MouseButton::Left, SIZE / 2.0, Vec2::new(80.0, -30.0));
    assert!(pixel_of(&game, before.focus).distance(SIZE / 2.0 + Vec2::new(80.0, -30.0)) < 1.0);
    game.drag(MouseButton::Right, SIZE / 2.0, Vec2::new(0.0, 100.0));
    let moved = *part::<Orbit>(&game);
    assert!(moved.distance < before.distance * 0.7 && moved.rotation.angle_between(before.rotation) < 1e-2);
    game.point(SIZE / 2.0);
    game.button(MouseButton::Left, ButtonState::Pressed);
    game.drag(MouseButton::Right, SIZE / 2.0, Vec2::new(100.0, 0.0));
    let turned = part::<Orbit>(&game);
    assert!(turned.rotation.angle_between(moved.rotation) > 0.5 && turned.focus == moved.focus);
}

#[test]
fn a_click_picks_a_shape_and_delete_hides_it() {
    let mut game = view("two.obj", TWO_TETRAHEDRA);
    game.click(pixel_of(&game, Vec3::new(9.5, 0.5, 0.5)));
    let ModelInstance { model, picked, .. } = part(&game);
    assert_eq!(model.nodes[picked.unwrap()].name.as_deref(), Some("far"));
    game.tap(&[KeyCode::Delete]);
    assert_eq!(part::<ModelInstance>(&game).model.stats().triangles, 4);
}

#[test]
fn subdivision_goes_a_level_at_a_time_and_is_undone_exactly() {
    let mut game = view("two.obj", TWO_TETRAHEDRA);
    let opened = part::<ModelInstance>(&game).model.meshes.clone();
    for (level, shading, triangles) in [(1, Shading::Flat, 32), (2, Shading::Smooth, 128), (0, Shading::AsModelled, 8)]
    {
        change(&mut game, |own: &mut Subdivision| (own.level, own.shading) = (level, shading));
        game.until(|game| !part::<Subdivision>(game).is_busy());
        let ModelInstance { model, style, .. } = part(&game);
        assert_eq!((model.stats().triangles, style.flat), (triangles, shading == Shading::Flat));
    }
    assert_eq!(part::<ModelInstance>(&game).model.meshes, opened);
}

#[test]
fn a_walker_in_a_world_of_centimetres_is_stopped_by_a_door_until_it_opens() {
    let mut game = view("room.wrl", ROOM);
    game.hold(&[KeyCode::KeyW], 1.0);
    assert!((eye(&game).z - 200.0).abs() < 15.0, "at the world's own speed: {}", eye(&game));
    game.hold(&[KeyCode::KeyW], 2.0);
    let stopped = eye(&game);
    assert!((5.0..60.0).contains(&stopped.z) && (stopped.y - 165.0).abs() < 2.0, "{stopped}");
    game.click(SIZE / 2.0);
    game.run(1.0);
    game.hold(&[KeyCode::KeyW], 2.0);
    assert!(eye(&game).z < -300.0, "{}", eye(&game));
}

#[test]
fn the_eye_follows_a_viewpoint_that_moves() {
    let mut game = open(Path::new("viewer"));
    change(&mut game, |views: &mut Viewpoints| views.go_to(3));
    game.step();
    let start = eye(&game);
    game.run(6.0);
    assert!((start.xz().angle_to(eye(&game).xz()).abs().to_degrees() - 90.0).abs() < 3.0, "{start} to {}", eye(&game));
}

#[test]
fn going_to_the_viewer_and_back_finds_the_same_campus_and_leaves_nothing_behind() {
    let folder = small_scene("");
    let mut game = open(folder.path());
    let count = |game: &Game| game.app.world().entities().count_spawned();
    let mut counts = Vec::new();
    for _ in 0..3 {
        game.send(FileCommand::Leave(Destination::open("viewer")));
        game.until(|game| game.scene().file.kind == Kind::Viewer);
        game.send(FileCommand::Leave(Destination::Campus));
        game.until(|game| game.scene().file.kind == Kind::Campus);
        game.settle();
        counts.push(count(&game));
    }
    assert_eq!((game.scene().folder(), counts[0]), (Some(folder.path()), counts[2]));
    assert!(game.app.world_mut().query::<&ModelInstance>().iter(game.app.world()).next().is_none());
}
