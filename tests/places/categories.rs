//! Chips, their lists and their pins.

use bevy::prelude::*;
use campus_roam::{
    campus::places::categories,
    formats::language::Language,
    plugins::guide::Guide,
    ui::model::{Block, MapAction, UiAction, overlay::OverlayView},
};

use super::described;
use crate::{
    play::{
        game::{Game, SIZE},
        map::with_overlay,
    },
    support::{self, open},
};

fn press_chip(game: &mut Game, label: &str) {
    game.act(
        game.view()
            .categories
            .as_ref()
            .unwrap()
            .options
            .iter()
            .find(|chip| chip.label == label)
            .unwrap()
            .action
            .clone(),
    );
}

fn rows(game: &Game) -> Vec<String> {
    let Block::List(rows) = &game.view().nearby.as_ref().unwrap().blocks[0] else { panic!("no list") };
    rows.iter().map(|row| format!("{} {}", row.label, row.note)).collect()
}

#[test]
fn places_fall_into_the_built_in_categories_and_the_scenes_own() {
    let own = "categories = [{ name = { en = 'Sights', fr = 'À voir' }, kinds = ['library'] }, { name = 'food', kinds = ['water'] }]";
    let scene = open(described("id,category\nway/3,\"sights; Exams\"\n", own).path(), &[]);
    let (campus, french) = (&scene.campus, Language::of("fr"));
    let listed = categories(campus, &scene.file.categories).into_iter().map(|category| {
        let mut names = Vec::from_iter(category.members.iter().map(|member| member.name(campus)));
        names.sort();
        format!("{}: {}", category.name(&french), names.join(", "))
    });
    let expected = [
        "Restauration: Boathouse, Footnote, Long Pond",
        "Étudier: Library",
        "Toilettes: Toilets, Toilets, Toilets",
        "À voir: Hall, Library",
        "Exams: Hall",
    ];
    assert_eq!(Vec::from_iter(listed), expected);
    assert_eq!(campus.report.warnings, [""; 0]);
}

#[test]
fn a_chip_lists_its_places_nearest_first_and_a_card_returns_to_the_list() {
    let mut game = Game::open(described("", "").path());
    press_chip(&mut game, "Food");
    assert_eq!(rows(&game), ["1. Footnote 36 m", "2. Boathouse 210 m"]);
    game.act(game.view().nearby.as_ref().unwrap().action("2. Boathouse").unwrap());
    assert!(game.view().nearby.is_none() && game.view().card.as_ref().unwrap().title == "Boathouse");
    game.tap(&[KeyCode::Escape]);
    game.act(game.view().nearby.as_ref().unwrap().action("2. Boathouse").unwrap());
    game.act(game.view().card.as_ref().unwrap().action("Go there").unwrap());
    game.settle();
    game.act(UiAction::CloseCard);
    assert!(rows(&game)[0].starts_with("1. Boathouse"), "{:?}", rows(&game));
    game.tap(&[KeyCode::Escape]);
    assert!(game.view().nearby.is_none());
}

#[test]
fn a_long_list_comes_a_page_at_a_time() {
    let stalls: String = (0..30).map(|i| format!("Stall {i},Market,0.001,{}\n", f64::from(i) * 5e-5)).collect();
    let mut game = Game::open(described(&format!("name,category,lat,lon\n{stalls}"), "").path());
    press_chip(&mut game, "Market");
    let mut lengths = vec![rows(&game).len()];
    while let Some(more) = game.view().nearby.as_ref().unwrap().action("Show more") {
        game.act(more);
        lengths.push(rows(&game).len());
    }
    assert_eq!(lengths, [12, 24, 30]);
}

#[test]
fn pins_stand_in_the_world_and_on_the_map_and_open_cards_without_walking() {
    let mut game = with_overlay(described("", "").path());
    let pins = |game: &Game| {
        Vec::from_iter(game.get::<OverlayView>().pins.iter().map(|pin| (pin.number, pin.name.clone(), pin.at)))
    };
    press_chip(&mut game, "Food");
    let [(1, name, at)] = &pins(&game)[..] else { panic!("only the cafe ahead is in view: {:?}", pins(&game)) };
    assert!(name == "Footnote" && (at.x - SIZE.x / 2.0).abs() < 1.0);
    game.click(*at);
    game.step();
    assert_eq!(game.view().card.as_ref().unwrap().title, "Footnote");

    game.tap(&[KeyCode::KeyM]);
    let [_, (2, _, at)] = pins(&game)[..] else { panic!("the map is fitted to both: {:?}", pins(&game)) };
    game.act(UiAction::Map(MapAction::Choose(at - SIZE / 2.0)));
    assert_eq!((&*game.view().card.as_ref().unwrap().title, game.get::<Guide>().target), ("Boathouse", None));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_real_campus_has_places_in_every_built_in_category() {
    let scene = open(support::data("maps/uw-seattle-campus.osm.pbf"), &[]);
    let sizes = Vec::from_iter(categories(&scene.campus, &[]).into_iter().map(|own| (own.id, own.members.len())));
    assert!(sizes.len() == 7 && sizes.iter().all(|(_, count)| *count >= 5), "{sizes:?}");
}

#[test]
fn a_place_that_is_mapped_as_a_building_and_as_a_point_in_it_is_listed_once() {
    let folder = described("", "");
    let points = r#"<node id="50" lat="0.0003" lon="0"><tag k="amenity" v="library"/><tag k="name" v="Library"/></node>
        <node id="51" lat="0.0003" lon="0.0009"><tag k="amenity" v="library"/><tag k="name" v="Annex"/></node></osm>"#;
    let map = std::fs::read_to_string(folder.path().join("map.osm")).unwrap();
    let map = map.replace(r#"k="name" v="Hall""#, r#"k="amenity" v="library""#).replace("</osm>", points);
    std::fs::write(folder.path().join("map.osm"), map).unwrap();
    let campus = open(folder.path(), &[]).campus;
    let study = categories(&campus, &[]).into_iter().find(|category| category.id == "study").unwrap();
    assert_eq!(Vec::from_iter(study.members.iter().map(|member| member.name(&campus))), ["Library", "Annex"]);
}
