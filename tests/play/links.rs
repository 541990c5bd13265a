//! Links to a published campus, and what its visitors may do.

use bevy::prelude::*;
use campus_roam::{
    campus::search::Target,
    formats::link::DeepLink,
    plugins::{
        editing::Planner,
        guide::Guide,
        shared::{CameraMode, Clock, Published, Selection, UserSettings},
        tour_camera::TourPlayer,
        visitor::{Go, Visitor},
        web_page::{CopyLink, FromPage, ToPage},
    },
    ui::model::UiAction,
};
use proptest::prelude::*;

use super::game::{Game, index_of};
use crate::support;

const MORE: &str = r#"views.Gate = { at = [0, -0.001], heading = 90 }
tours = [{ name = "Short", stops = [{ place = "Hall" }] }, { name = "Open day & 图", stops = [{ place = "Hall" }, { place = "Library" }] }]
"#;

fn following(link: &str) -> Game {
    let mut game = Game::small(MORE);
    game.app.init_resource::<Published>();
    game.send(FromPage::Link(link.to_owned()));
    game.step();
    game.until(|game| !game.get::<Guide>().is_seeking() && !game.get::<Visitor>().is_gliding());
    game
}

fn copied(game: &mut Game) -> String {
    game.send(CopyLink);
    game.step();
    let mut said = game.app.world_mut().resource_mut::<Messages<ToPage>>();
    said.drain().find_map(|said| if let ToPage::Copy(link) = said { Some(link) } else { None }).unwrap()
}

fn building(game: &Game, name: &str) -> Option<Target> {
    Some(Target::Building(index_of(&game.scene().campus, name)))
}

#[test]
fn a_link_names_a_place_by_name_or_by_id() {
    for link in ["place=hall", "#place=way/3", "?utm_source=mail&place=way%2F3", "place=+Hall+"] {
        let game = following(link);
        assert_eq!(game.get::<Selection>().target(), building(&game, "Hall"), "{link}");
        assert!(game.feet().xz().distance(game.building("Hall").centre) < 60.0, "{link}");
    }
}

#[test]
fn a_link_carries_a_view_a_time_a_route_or_a_tour() {
    let game = following("view=gate&time=2027-12-21T09:30+01:00");
    assert!((game.feet().x + 111.3).abs() < 0.5 && (game.pose().heading.to_degrees() - 90.0).abs() < 0.1);
    assert_eq!(game.get::<Clock>().timestamp().to_string(), "2027-12-21T08:30:00Z");

    let game = following("from=0,-0.001&to=Hall&step-free");
    let guide = game.get::<Guide>();
    assert!(guide.options().step_free && !guide.is_leading() && guide.route.as_ref().unwrap().metres > 200.0);

    let game = following("tour=open+day+%26+图&stop=2");
    assert_eq!(game.get::<TourPlayer>().playing.as_ref().unwrap().visit().1.title, "Library");
}

#[test]
fn a_link_keeps_weather_that_is_not_the_scenes_own() {
    assert!(copied(&mut following("weather=snow")).contains("weather=snow"));
    assert!(!copied(&mut following("weather=cloudy")).contains("weather"));
}

#[test]
fn a_copied_link_brings_another_visitor_to_the_same_state() {
    let links = [
        "place=Hall",
        "place=Hall&overview",
        "at=0.0005,0.0005&height=80&pitch=-20&heading=-45&time=2027-03-21T07:00",
        "view=Gate&to=Library&step-free",
        "from=0,-0.001&to=Hall&overview",
        "from=Library&to=Hall&step-free&max-slope=5",
        "tour=Open%20day%20%26%20图&stop=2",
    ];
    for link in links {
        let mut first = following(link);
        let copy = copied(&mut first);
        let second = following(&copy);
        let state = |game: &Game| {
            let (guide, player) = (game.get::<Guide>(), game.get::<TourPlayer>());
            let tour = player.playing.as_ref().map(|playing| (player.chosen, playing.visit().0));
            let route = guide.route.as_ref().map(|route| (route.metres.round(), guide.options()));
            (game.mode(), game.get::<Selection>().target(), route, tour, game.get::<Clock>().0.clone())
        };
        assert_eq!(state(&first), state(&second), "{copy}");
        assert!(first.pose().eye.distance(second.pose().eye) < 0.3, "{copy}");
        assert!(first.pose().forward().distance(second.pose().forward()) < 0.02, "{copy}");
    }
}

#[test]
fn a_link_copied_half_way_reopens_the_whole_route_at_that_point() {
    let mut first = following("view=Gate&to=Hall");
    first.act(UiAction::StartWalk);
    first.until(|game| game.feet().x > -20.0);
    first.act(UiAction::StopWalk);
    let second = following(&copied(&mut first));
    assert!(second.route_points()[0].distance(first.route_points()[0]) < 0.2 && second.route_points()[0].x < -110.0);
    assert!(second.feet().distance(first.feet()) < 0.3);
    assert_eq!(second.directions().remaining, first.directions().remaining);
    assert_eq!(second.directions().steps, first.directions().steps);
}

#[test]
fn a_link_between_two_places_names_both_and_stands_at_the_start() {
    let game = following("from=Library&to=Hall");
    assert_eq!(game.directions().ends.each_ref().map(|end| &*end.name), ["Library", "Hall"]);
    assert!(game.feet().distance(game.route_points()[0]) < 0.5);
}

#[test]
fn a_weak_match_moves_nobody_and_asks_what_was_meant() {
    let mut game = following("from=0,-0.001&to=Lib&step-free");
    assert!(game.feet().length() < 1.0 && game.view().directions.is_none() && game.notices.is_empty());
    let question = game.view().suggestions.clone().unwrap();
    assert!(question.text.contains("“Lib”. Did you mean") && question.buttons[0].label == "Library");
    game.act(question.buttons[0].action.clone());
    game.step();
    assert!(game.feet().x < -110.0 && game.view().step_free.on && game.view().suggestions.is_none());
    assert_eq!(game.directions().ends[1].name, "Library");
}

#[test]
fn a_link_that_shares_only_one_word_with_a_name_still_offers_it() {
    let game = following("place=Main%20Library");
    assert_eq!(game.view().suggestions.as_ref().unwrap().buttons[0].label, "Library");
}

#[test]
fn a_site_remembers_the_visitors_own_step_free_choice_but_not_a_links() {
    let stored = |game: &mut Game| {
        let mut said = game.get_mut::<Messages<ToPage>>();
        said.drain().find_map(|said| if let ToPage::Remember(text) = said { Some(text) } else { None })
    };
    let mut game = following("to=Hall&step-free&max-slope=3");
    assert!(game.view().step_free.on && !game.get::<UserSettings>().step_free && stored(&mut game).is_none());
    game.send(UiAction::SetMaxSlope(6.0));
    (0..2).for_each(|_| game.step());
    let text = stored(&mut game).unwrap();

    let too_steep = text.replace("6.0", "600.0");
    for (text, expected) in [(text, (true, 6.0)), (too_steep, (false, 8.0)), ("{".to_owned(), (false, 8.0))] {
        let mut game = following("to=Hall");
        game.send(FromPage::Remembered(text));
        game.step();
        let options = game.get::<Guide>().options();
        assert_eq!((options.step_free, options.max_slope), expected);
    }
}

#[test]
fn a_link_with_a_mistake_says_so_and_moves_nobody() {
    let start = following("").pose();
    for (link, cause) in [
        ("place=Zzyzx", "Zzyzx"),
        ("view=Gate&tour=None", "no tour named"),
        ("view=Moon", "no view named"),
        ("at=50,50", "outside the map"),
        ("at=0,0&height=NaN", "`height`"),
        ("view=Gate&time=noonish", "not a time"),
    ] {
        let game = following(link);
        assert!(game.notices.iter().any(|notice| notice.failure && notice.text.contains(cause)), "{:?}", game.notices);
        assert!(game.pose().eye.distance(start.eye) < 0.01, "{link}");
    }
}

#[test]
fn a_visitor_can_move_a_building_and_undo_that_but_not_plan() {
    let mut game = following("place=Library");
    [KeyCode::KeyV, KeyCode::Digit4, KeyCode::Digit5, KeyCode::Delete].iter().for_each(|&key| game.tap(&[key]));
    assert!(!game.get::<Planner>().is_open() && game.scene().campus.plan.buildings.is_empty());
    game.tap(&[KeyCode::KeyE]);
    assert_eq!(game.scene().campus.plan.buildings["way/2"].turn, 5.0);
    game.tap(&[KeyCode::ControlLeft, KeyCode::KeyZ]);
    assert!(game.scene().campus.plan.buildings.is_empty());
    game.go(Go::Mode(CameraMode::Fly));
    assert!(copied(&mut game).contains("height="));
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn any_name_survives_a_link(name in "[^\\s\\p{C}]\\PC{0,20}[^\\s\\p{C}]") {
        let link = DeepLink { place: Some(name.clone()), tour: Some(name.clone()), time: Some(name), ..default() };
        let text = link.to_string();
        prop_assert!(text.chars().all(|letter| letter.is_ascii_graphic() && !"\"<>#".contains(letter)));
        prop_assert_eq!(text.parse::<DeepLink>().unwrap(), link);
    }
}
