//! Places that the map lacks, from the table and by a click.

use bevy::prelude::*;
use campus_roam::{
    campus::edit::{CampusObject, RigidTransform},
    formats::place::NewPlace,
    plugins::{
        editing::{PlaceEdit, Planner, Tool},
        guide::Guide,
        shared::Selection,
    },
    ui::model::{PlaceOrder, UiAction},
};

use super::{described, find, profile};
use crate::{
    play::game::{Game, index_of},
    support::open,
};

#[test]
fn a_row_with_a_position_is_a_place_to_find_and_walk_to() {
    let folder = described("name,kind,building,location\nAdmissions,Office,hall,\nKiosk,,,\"0.00033, -0.00005\"\n", "");
    let mut game = Game::open(folder.path());
    let campus = &game.scene().campus;
    assert_eq!(find(campus, "place/kiosk").building(campus), Some(index_of(campus, "Library")));
    game.type_in("admisions");
    assert_eq!(game.view().search.results[0].detail, "Office in Hall");
    game.act(UiAction::Result(PlaceOrder::Directions));
    game.until(|game| game.get::<Guide>().route.is_some());
    assert!((100.0..160.0).contains(&game.get::<Guide>().route.as_ref().unwrap().metres));
}

#[test]
fn a_click_adds_a_place_that_can_be_described_undone_and_saved() {
    let folder = described("", "");
    let mut game = Game::open(folder.path());
    game.tap(&[KeyCode::Digit4]);
    game.settle();
    game.get_mut::<Planner>().choose(Tool::Place);
    let library = game.building("Library");
    game.click(game.pixel_of(Vec3::new(library.centre.x, library.base + library.height, library.centre.y)));
    assert_eq!(game.get::<Planner>().place, Some(0));
    let added = game.scene().campus.plan.places[0].clone();
    let described = NewPlace { name: "Admissions".into(), links: "ask@example.edu".into(), ..added };
    game.send(PlaceEdit::Change(0, Box::new(described)));
    game.settle();
    game.tap(&[KeyCode::ControlLeft, KeyCode::KeyS]);
    game.until(|game| !game.scene().unsaved());
    let saved = profile(&open(folder.path(), &[]).campus, "Admissions", "en");
    assert_eq!((&*saved.host.unwrap().1, saved.links[0].address()), ("In Library", "mailto:ask@example.edu"));

    // Whatever holds the place lets go of it when it is undone.
    game.type_in("admissions");
    game.until(|game| !game.view().search.results.is_empty());
    game.act(UiAction::Result(PlaceOrder::Directions));
    (0..2).for_each(|_| game.tap(&[KeyCode::ControlLeft, KeyCode::KeyZ]));
    game.settle();
    assert!(game.scene().campus.plan.places.is_empty());
    assert_eq!((game.get::<Selection>().target(), game.get::<Guide>().target), (None, None));
}

#[test]
fn a_place_put_in_a_moved_building_stays_where_it_was_put_and_moves_on_with_it() {
    let mut campus = open(described("", "").path(), &[]).campus;
    let hall = index_of(&campus, "Hall");
    let turn = RigidTransform {
        turn: 70.0,
        pivot: campus.buildings[hall].centre,
        ..RigidTransform::by(Vec2::new(20.0, -30.0))
    };
    campus.apply(campus.with_moved(&[CampusObject::Building(hall)], turn));
    let spot = campus.buildings[hall].centre + Vec2::new(3.0, 1.0);
    campus.add_place(spot, Some(hall));
    assert!(campus.planned_places()[0].at.distance(spot) < 0.05);
    campus.apply(campus.with_moved(&[CampusObject::Building(hall)], RigidTransform::by(Vec2::X * 10.0)));
    assert!(campus.planned_places()[0].at.distance(spot + Vec2::X * 10.0) < 0.05);
    campus.apply(campus.without(&[CampusObject::Building(hall)]));
    assert_eq!(campus.planned_places()[0].names.name, None);
}

#[test]
fn a_copy_of_the_scene_has_the_photos_of_its_places() {
    let (folder, copy) = (described("id,photo,alt\nway/2,front.png,A door\n", ""), tempfile::TempDir::new().unwrap());
    open(folder.path(), &[]).save_as(copy.path()).unwrap();
    assert!(open(copy.path(), &[]).picture("front.png").is_ok());
}

#[cfg(unix)]
#[test]
fn a_photo_that_is_a_link_out_of_the_folder_is_not_passed_on() {
    let (folder, other) = (described("id,photo,alt\nway/2,linked.png,A door\n", ""), described("", ""));
    std::os::unix::fs::symlink(other.path().join("front.png"), folder.path().join("linked.png")).unwrap();
    assert!(open(folder.path(), &[]).ensure_confined().unwrap_err().to_string().contains("front.png"));
}
