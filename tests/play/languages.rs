//! The visitor's language.

use bevy::prelude::KeyCode;
use campus_roam::{
    campus::search::Target,
    plugins::{
        guide::Guide,
        shared::{PreferredLanguages, UserSettings, VisitorLanguage},
        tour_camera::TourPlayer,
    },
};

use super::game::{Game, index_of, small_scene};

fn choose(game: &mut Game, code: Option<&str>) {
    game.get_mut::<UserSettings>().language = code.map(str::to_owned);
    game.run(0.1);
    game.settle();
}

#[test]
fn the_systems_language_holds_until_the_visitor_chooses_one_that_the_scene_offers() {
    let folder = small_scene(r#"languages.offered = ["en", "fr", "zh"]"#);
    let system = PreferredLanguages(vec!["de-CH".to_owned(), "fr-CH".to_owned()]);
    let mut game = Game::open_with(folder.path(), |app| _ = app.insert_resource(system));
    for (chosen, shown) in [(None, "fr"), (Some("zh"), "zh"), (Some("ar"), "fr")] {
        choose(&mut game, chosen);
        assert_eq!(game.get::<VisitorLanguage>().code(), shown);
    }
}

#[test]
fn directions_and_the_arrival_follow_a_change_of_language() {
    let mut game = Game::small("");
    let hall = Target::Building(index_of(&game.scene().campus, "Hall"));
    let last_step = |game: &Game| Some(game.get::<Guide>().route.as_ref()?.directions.last()?.text.clone());
    game.get_mut::<Guide>().directions_to(hall);
    game.until(|game| last_step(game).is_some_and(|step| step.starts_with("Arrive at Hall")));
    choose(&mut game, Some("es"));
    game.until(|game| last_step(game).is_some_and(|step| step.starts_with("Llegada a Hall")));
    game.get_mut::<Guide>().walk_to(hall);
    game.until(|game| game.get::<Guide>().target.is_none());
    assert_eq!(game.notices.last().unwrap().text, "Has llegado a Hall");
}

#[test]
fn a_tour_goes_on_at_the_same_stop_in_another_language() {
    let stops = r#"{ place = "Library" }, { place = "Hall", title = { en = "Hall", zh = "礼堂" }, pause = 600 }"#;
    let mut game = Game::small(&format!(r#"tours = [{{ name = "Day", stops = [{stops}] }}]"#));
    let title = |game: &Game| Some(game.get::<TourPlayer>().playing.as_ref()?.visit().1.title.clone());
    game.tap(&[KeyCode::KeyT]);
    game.until(|game| title(game).is_some());
    game.tap(&[KeyCode::KeyN]);
    assert_eq!(title(&game).unwrap(), "Hall");
    choose(&mut game, Some("zh"));
    game.run(0.1);
    assert_eq!(title(&game).unwrap(), "礼堂");
}

#[test]
fn the_menu_changes_the_language_and_has_the_brands_links() {
    let mut game =
        Game::small(r#"brand = { action = { text = { en = "Apply", de = "Bewerben" }, link = "tel:+441632960100" } }"#);
    game.tap(&[KeyCode::F10]);
    game.run(0.1);
    let german = game.view().panel.as_ref().unwrap().action("Deutsch").unwrap();
    game.app.world_mut().write_message(german);
    game.run(0.2);
    assert_eq!(game.get::<UserSettings>().language.as_deref(), Some("de"));
    let menu = serde_json::to_string(&game.view().panel).unwrap();
    assert!(["Sprache", "Bewerben", "tel:+441632960100"].iter().all(|part| menu.contains(part)), "{menu}");
}
