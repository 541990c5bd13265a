use bevy::prelude::{KeyCode::*, *};
use campus_roam::{
    campus::plane::coord,
    formats::plan::{BuildingEdit, Plan},
    plugins::{
        editing::TourEdit,
        kiosk::IDLE_SECONDS,
        shared::{ActiveScene, CameraMode, Kiosk, UserSettings},
        tour_camera::{TourPlayback, TourPlayer},
    },
    ui::model::UiAction,
};
use geo::Contains;

use super::game::{Game, small_scene};

/// Along the path from west to east.
const TOUR: &str = r#"[[tours]]
name = "Along"
stops = [
    { title = "West", pause = 1, view = { at = [0, -0.0004] } },
    { title = "Middle", pause = 1, view = { at = [0, 0.0003] } },
    { title = "East", pause = 1, view = { at = [0, 0.0005] } },
]"#;

fn touring() -> Game {
    let mut game = Game::small(TOUR);
    game.tap(&[KeyT]);
    game
}

fn playing(game: &Game) -> &TourPlayback {
    game.get::<TourPlayer>().playing.as_ref().unwrap()
}

fn is_over(game: &Game) -> bool {
    !game.get::<TourPlayer>().is_on()
}

#[test]
fn tour_pauses_lets_one_look_around_and_skips() {
    let mut game = touring();
    game.run(6.0);
    game.tap(&[Space]);
    let paused = game.pose();
    game.hold(&[ArrowRight], 1.0);
    assert!(game.pose().eye == paused.eye && game.pose().heading > paused.heading + 1.0);
    let titles = [KeyN, KeyN, KeyN, KeyB].map(|key| {
        game.tap(&[key]);
        playing(&game).visit().1.title.clone()
    });
    assert_eq!(titles, ["Middle", "East", "East", "Middle"]);
}

#[test]
fn leaving_is_on_foot_where_the_tour_had_got_to() {
    let mut game = touring();
    game.run(8.0);
    let eye = game.pose().eye;
    game.tap(&[KeyT]);
    game.run(2.0);
    assert!(is_over(&game) && game.mode() == CameraMode::Walk);
    assert!(eye.x > -43.0 && game.pose().eye.distance(eye) < 0.1);
}

#[test]
fn tour_is_resumed_at_the_stop_where_it_was_left_until_it_has_been_finished() {
    let position = |game: &Game| game.view().tour.as_ref().map(|tour| format!("{}: {}", tour.position, tour.title));
    let mut game = touring();
    game.tap(&[KeyN]);
    game.hold(&[KeyS], 1.0);
    let offer = game.view().resume.clone().unwrap();
    assert_eq!(offer.text, "Tour left at stop 2 of 3: Middle");
    game.act(offer.buttons[0].action.clone());
    assert_eq!((position(&game).as_deref(), &game.view().resume), (Some("2 of 3: Middle"), &None));

    game.tap(&[Escape]);
    game.act(offer.buttons[1].action.clone());
    assert_eq!(position(&game).as_deref(), Some("1 of 3: West"));

    game.act(UiAction::SeekTour(1.0));
    game.until(is_over);
    assert!(game.view().resume.is_none());
    game.tap(&[KeyT]);
    assert_eq!(position(&game).as_deref(), Some("1 of 3: West"));
}

#[test]
fn tour_left_for_a_search_is_resumed_by_its_key_after_the_offer_is_closed() {
    let mut game = touring();
    game.tap(&[KeyN]);
    game.type_in("library");
    game.tap(&[Enter]);
    game.until(is_over);
    game.act(UiAction::CloseResume);
    assert!(game.view().resume.is_none());
    game.tap(&[KeyT]);
    assert_eq!(playing(&game).visit().1.title, "Middle");
}

#[test]
fn reduced_motion_shows_only_the_stops() {
    let mut game = Game::small(TOUR);
    game.app.world_mut().resource_mut::<UserSettings>().reduced_motion = true;
    game.tap(&[KeyT]);
    let mut places = Vec::new();
    game.until(|game| {
        places.push(game.pose().eye.x.round());
        is_over(game)
    });
    places.dedup();
    assert_eq!(places, [-45.0, 33.0, 56.0]);
}

#[test]
fn tour_in_progress_goes_round_a_building_moved_onto_its_path() {
    let mut game = touring();
    game.tap(&[Space]);
    let plan =
        Plan { buildings: [("way/2".to_owned(), BuildingEdit { north: -37.0, ..default() })].into(), ..default() };
    game.app.world_mut().resource_mut::<ActiveScene>().campus.apply(plan);
    game.settle();
    assert!(game.building("Library").outline.0.contains(&coord(Vec2::ZERO)));
    game.tap(&[Space]);
    game.until(|game| {
        assert!(!game.building("Library").outline.0.contains(&coord(game.pose().eye.xz())));
        is_over(game)
    });
    assert!(game.feet().x > 55.0);
}

#[test]
fn kiosk_loops_cannot_edit_and_returns_to_the_tour_when_left_idle() {
    let mut game = Game::small(TOUR).at_fps(4.0);
    game.app.init_resource::<Kiosk>();
    game.until(|game| playing(game).visit().0 == 2);
    game.until(|game| playing(game).visit().0 == 0);
    for keys in [&[KeyT][..], &[Enter], &[KeyL], &[ControlLeft, KeyB]] {
        game.tap(keys);
    }
    game.run(IDLE_SECONDS - 1.0);
    assert!(is_over(&game) && !game.scene().unsaved());
    game.run(2.0);
    assert!(!is_over(&game));
}

#[test]
fn tour_written_in_the_game_is_there_on_reopening() {
    let folder = small_scene("");
    let mut game = Game::open(folder.path());
    game.tap(&[ControlLeft, KeyB]);
    game.tap(&[Digit2]);
    game.hold(&[Space], 1.0);
    game.tap(&[ControlLeft, KeyB]);
    game.send(TourEdit::SwapStops(0, 1));
    game.send(TourEdit::RemoveStop(0));
    game.step();
    game.tap(&[ControlLeft, KeyZ]);
    game.tap(&[ControlLeft, KeyS]);
    let reopened = Game::open(folder.path());
    let stops = &reopened.scene().file.tours[0].stops;
    assert_eq!(stops, &game.scene().file.tours[0].stops);
    assert!(stops[0].view.as_ref().unwrap().height.unwrap() > 10.0);
    assert_eq!(stops[1].title.as_deref(), Some("Library"));
}

#[test]
fn track_is_imported_unless_it_lies_off_the_map() {
    let folder = small_scene("");
    let mut game = Game::open(folder.path());
    for (lat, tours) in [(5.0, 0), (0.0, 1)] {
        let path = folder.path().join("walk.gpx");
        let points = format!(r#"<trkpt lat="{lat}" lon="0"/><trkpt lat="{lat}" lon="0.001"/>"#);
        std::fs::write(&path, format!("<gpx><trk><trkseg>{points}</trkseg></trk></gpx>")).unwrap();
        game.send(TourEdit::Import(path));
        game.step();
        assert_eq!((game.scene().file.tours.len(), game.notices.last().unwrap().failure), (tours, tours == 0));
    }
}

#[test]
fn a_stop_s_narration_is_offered_on_arrival_and_the_tour_waits_for_it() {
    let tour = TOUR
        .replace("name = ", "music = \"tune.mp3\"\nname = ")
        .replace("\"Middle\",", "\"Middle\", narration = \"words.mp3\",");
    let folder = small_scene(&tour);
    ["tune.mp3", "words.mp3"].iter().for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
    let mut game = Game::open(folder.path()).at_fps(10.0);
    let heard = |game: &Game| Vec::from_iter(game.view().sounds.iter().map(|own| (own.file.clone(), own.volume)));
    game.tap(&[KeyT]);
    game.until(|game| !heard(game).is_empty());
    assert_eq!(heard(&game), [("tune.mp3".to_owned(), 0.25)]);
    game.until(|game| heard(game).len() == 2);
    game.act(UiAction::Narrating(true));
    game.run(3.0);
    assert_eq!((playing(&game).visit().0, &heard(&game)[1]), (1, &("words.mp3".to_owned(), 1.0)));
    game.act(UiAction::Narrating(false));
    game.run(0.3);
    game.tap(&[Space]);
    assert!(playing(&game).visit().0 == 2 && heard(&game).len() == 1 && game.view().sounds[0].paused);
    game.tap(&[Escape]);
    game.until(|game| heard(game).is_empty());
}
