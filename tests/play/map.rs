//! Labels, the minimap and the full map, as either face is given them.

use bevy::prelude::*;
use campus_roam::{
    campus::search::Target,
    plugins::{guide::Guide, shared::InputCapture},
    ui::model::{
        MapAction, UiAction,
        overlay::{Form, Ink, MapView, OverlayPlugin, OverlayView, TextScale},
    },
};

use super::game::{Game, SIZE, index_of, park_scene};

pub fn with_overlay(folder: &std::path::Path) -> Game {
    Game::open_with(folder, |app| _ = app.add_plugins(OverlayPlugin))
}

fn map(game: &Game) -> &MapView {
    game.get::<OverlayView>().map.as_ref().expect("the map is open")
}

fn name_at(game: &Game, name: &str) -> Vec2 {
    map(game).labels.iter().find(|label| label.text == name).unwrap().at
}

fn opened() -> Game {
    let mut game = with_overlay(park_scene().path());
    game.tap(&[KeyCode::KeyM]);
    game
}

#[test]
fn a_label_stands_over_its_building_at_any_size_of_text_and_gives_way_to_a_panel() {
    let mut game = with_overlay(park_scene().path());
    let library =
        |game: &Game| game.get::<OverlayView>().labels.iter().find(|own| own.text == "Library").map(|own| own.at);
    for scale in [1.0, 1.5] {
        game.app.insert_resource(TextScale(scale));
        game.until(|game| library(game).is_some());
        let pixel = library(&game).unwrap() * scale;
        assert!((pixel.x - SIZE.x / 2.0).abs() < 2.0 && pixel.y < SIZE.y / 2.0, "{pixel}");
    }
    game.get_mut::<InputCapture>().areas = vec![Rect::new(500.0, 0.0, 800.0, 400.0)];
    game.step();
    assert_eq!(library(&game), None);
}

#[test]
fn the_map_follows_a_drag_and_zooms_about_the_pointer() {
    let mut game = opened();
    let (library, hall) = (name_at(&game, "Library"), name_at(&game, "Hall"));
    game.act(UiAction::Map(MapAction::Zoom { by: 2.0, at: hall }));
    assert!(name_at(&game, "Hall").distance(hall) < 0.5);
    assert!(name_at(&game, "Library").distance(hall + (library - hall) * 2.0) < 0.5);
    game.act(UiAction::Map(MapAction::Pan(Vec2::new(30.0, -20.0))));
    assert!(name_at(&game, "Hall").distance(hall + Vec2::new(30.0, -20.0)) < 0.5);

    // The two stand 100 m apart.
    let (points, metres) = &map(&game).scale;
    let apart = name_at(&game, "Hall").distance(name_at(&game, "Library")) / points;
    assert!((apart * metres.trim_end_matches(" m").parse::<f32>().unwrap() - 100.0).abs() < 1.0);
    game.until(|game| {
        map(game).chart.pictures.iter().any(|own| own.min.cmple(-SIZE / 2.0).all() && own.max.cmpge(SIZE / 2.0).all())
    });
}

#[test]
fn keys_move_the_map_and_say_what_enter_then_walks_to() {
    let mut game = opened();
    let feet = game.feet();
    while name_at(&game, "Hall").x > 8.0 {
        game.tap(&[KeyCode::ArrowRight]);
    }
    while name_at(&game, "Hall").y < -8.0 {
        game.tap(&[KeyCode::ArrowUp]);
    }
    game.run(0.3);
    assert_eq!((&*map(&game).aimed_at, game.feet()), ("Hall", feet));
    game.tap(&[KeyCode::Enter]);
    assert_eq!(game.get::<Guide>().target, Some(Target::Building(index_of(&game.scene().campus, "Hall"))));
    assert!(game.get::<OverlayView>().map.is_none());
}

#[test]
fn a_route_is_fitted_beside_the_panels() {
    let mut game = opened();
    game.get_mut::<InputCapture>().areas =
        vec![Rect::new(0.0, 0.0, 700.0, 600.0), Rect::from_corners(Vec2::ZERO, SIZE)];
    let cafe =
        game.scene().campus.places.iter().position(|own| own.names.name.as_deref() == Some("Boathouse")).unwrap();
    game.get_mut::<Guide>().directions_to(Target::Place(cafe));
    game.until(|game| game.get::<Guide>().route.is_some());
    let lines = map(&game).chart.shapes.iter().filter_map(|shape| match (&shape.form, shape.stroke) {
        (Form::Line(points), Some((_, Ink::Route))) => Some(points),
        _ => None,
    });
    let drawn = lines.flatten().fold(Rect::EMPTY, |rect, &at| rect.union_point(at + SIZE / 2.0));
    assert!(
        drawn.min.cmpgt(Vec2::new(700.0, 0.0)).all() && drawn.max.cmplt(SIZE).all() && drawn.width() > 250.0,
        "{drawn:?}"
    );
}

#[test]
fn a_click_on_the_minimap_walks_to_that_spot() {
    let mut game = with_overlay(park_scene().path());
    game.until(|game| game.get::<OverlayView>().minimap.as_ref().is_some_and(|own| !own.pictures.is_empty()));
    game.act(UiAction::Map(MapAction::Stroll(Vec2::new(10.0, 0.0))));
    game.until(|game| (game.feet().x - 20.0).abs() < 1.0);
}
