use bevy::prelude::{KeyCode::*, *};
use campus_roam::{
    campus::search::Target,
    plugins::{
        guide::Guide,
        shared::{CameraMode, MeshInstance, UserSettings},
        visitor::Go,
    },
};

use super::game::{Game, index_of};

fn heading_for_the_hall(mode: CameraMode) -> Game {
    let mut game = Game::small("");
    game.go(Go::Mode(mode));
    let hall = Target::Building(index_of(&game.scene().campus, "Hall"));
    game.get_mut::<Guide>().walk_to(hall);
    game.until(|game| game.get::<Guide>().route.is_some());
    game
}

fn meshes(game: &mut Game) -> Vec<MeshInstance> {
    let world = game.app.world_mut();
    world.query::<&MeshInstance>().iter(world).map(|drawn| MeshInstance(drawn.0.clone())).collect()
}

#[test]
fn visitor_is_walked_to_the_door_from_any_mode() {
    for mode in [CameraMode::Walk, CameraMode::Fly, CameraMode::Overview] {
        let mut game = heading_for_the_hall(mode);
        game.until(|game| game.get::<Guide>().target.is_none());
        assert!((3.0..8.0).contains(&game.feet().distance(game.building("Hall").doors[0].at)));
        assert_eq!(game.mode(), CameraMode::Walk);
        assert_eq!(game.notices.last().unwrap().text, "You have arrived at Hall");
    }
}

#[test]
fn own_step_ends_the_leading_and_the_arrows_face_up_until_dismissed() {
    let mut game = heading_for_the_hall(CameraMode::Walk);
    game.tap(&[KeyS]);
    let feet = game.feet();
    game.run(1.0);
    assert_eq!(game.feet(), feet);
    let arrows = &meshes(&mut game)[0].0;
    assert!(arrows.vertices.len() > 100 && arrows.vertices.iter().all(|vertex| vertex.normal.y > 0.9));
    game.tap(&[Escape]);
    assert!(meshes(&mut game).is_empty());
}

#[test]
fn click_on_the_ground_walks_there() {
    let mut game = Game::small("");
    let spot = Vec3::new(4.0, 0.0, -12.0);
    game.click(game.pixel_of(spot));
    game.until(|game| !game.get::<Guide>().is_leading());
    assert!(game.feet().distance(spot) < 0.5, "{}", game.feet());
}

#[test]
fn route_found_again_leaves_the_overview_open() {
    let mut game = heading_for_the_hall(CameraMode::Walk);
    game.step();
    game.go(Go::Mode(CameraMode::Overview));
    assert!(game.get::<Guide>().is_leading());
    game.get_mut::<UserSettings>().step_free = true;
    game.until(|game| !game.get::<Guide>().is_seeking());
    game.step();
    assert_eq!(game.mode(), CameraMode::Overview);
}
