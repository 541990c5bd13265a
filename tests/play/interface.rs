//! The bar, the panels and the notices, as the view model has them.

use bevy::prelude::*;
use campus_roam::{
    formats::language::Languages,
    plugins::{
        shared::{Action, CameraMode, Clock, Kiosk, Published, UserSettings},
        visitor::Go,
        web_page::{FromPage, Patience, quality_for, quality_named},
    },
    render::Quality,
    ui::model::{Dial, LinkView, Panel, UiAction},
};

use super::game::Game;

impl Game {
    fn press_in_panel(&mut self, label: &str) {
        let action = self.view().panel.as_ref().unwrap().action(label);
        self.act(action.unwrap_or_else(|| panic!("the panel has no {label}")));
    }
}

#[test]
fn time_and_menu_stay_in_the_bar_during_a_tour() {
    let mut game = Game::small("");
    game.tap(&[KeyCode::KeyT]);
    game.until(|game| game.view().tour.is_some());
    let bar = game.view().bar.clone();
    game.act(bar.tools.iter().find(|button| button.label == "Time").unwrap().action.clone());
    game.press_in_panel("21 December");
    assert_eq!((game.get::<Clock>().month(), game.get::<Clock>().day()), (12, 21));
    game.act(bar.menu.unwrap().action);
    assert!(game.view().panel.as_ref().unwrap().title == "Menu" && game.view().tour.is_some());
}

#[test]
fn the_menu_offers_a_site_and_a_kiosk_only_what_they_may_do() {
    let offered = |prepare: fn(&mut App)| {
        let mut game = Game::small("");
        prepare(&mut game.app);
        game.step();
        game.act(UiAction::Key(Action::Menu));
        let menu = game.view().panel.clone().unwrap();
        ["Time and weather", "Settings", "Copy link", "Save"].map(|label| menu.action(label).is_some())
    };
    assert_eq!(offered(|_| {}), [true, true, false, true]);
    assert_eq!(offered(|app| _ = app.init_resource::<Published>()), [true, true, true, false]);
    assert_eq!(offered(|app| _ = app.init_resource::<Kiosk>()), [true, false, false, false]);
}

#[test]
fn settings_and_keys_are_changed_from_their_panels_and_stay_within_their_limits() {
    let mut game = Game::small("");
    game.act(UiAction::TogglePanel(Panel::Settings));
    game.press_in_panel("Minimap");
    let time = game.get::<Clock>().0.clone();
    for (dial, value) in [(Dial::FieldOfView, 500.0), (Dial::Speed, f32::NAN), (Dial::Minute, 9e9), (Dial::Day, -4.0)] {
        game.act(UiAction::Set(dial, value));
    }
    let settings = game.get::<UserSettings>();
    assert_eq!((settings.minimap, settings.field_of_view, settings.speed), (false, 110.0, 1.0));
    assert_eq!(game.get::<Clock>().0, time);

    game.press_in_panel("Change keys");
    game.press_in_panel("Step left");
    assert!(game.view().awaits_key);
    game.tap(&[KeyCode::KeyX]);
    assert_eq!(game.get::<UserSettings>().keys["left"], ["KeyX"]);
    game.press_in_panel("Restore the usual keys");
    assert!(game.get::<UserSettings>().keys.is_empty() && !game.view().awaits_key);
}

#[test]
fn no_panel_shows_the_id_of_a_message_in_any_language() {
    let mut game = Game::small("views.Gate = { at = [0, 0], height = 50 }");
    game.app.init_resource::<Published>();
    let is_id = |word: &&str| {
        let topics =
            ["key-", "help-", "mouse-", "touch-", "setting-", "weather-", "welcome-", "mode-", "bar-", "page-"];
        topics.iter().any(|topic| word.starts_with(topic))
    };
    for code in Languages::default().codes() {
        game.act(UiAction::SetLanguage(code.to_owned()));
        for (by_touch, panel) in [Panel::Menu, Panel::Help, Panel::Views, Panel::Light, Panel::Settings]
            .into_iter()
            .flat_map(|panel| [(false, panel), (true, panel)])
        {
            game.send(FromPage::Touch(by_touch));
            game.send(UiAction::ClosePanel);
            game.act(UiAction::TogglePanel(panel));
            assert!(game.view().panel.is_some() && game.view().page.language == code);
            let shown = serde_json::to_string(game.view()).unwrap();
            assert_eq!(shown.split(":\"").find(is_id), None, "{code}");
        }
    }
}

#[test]
fn a_notice_goes_when_it_is_no_longer_true() {
    let mut game = Game::small("");
    game.app.init_resource::<Published>();
    game.send(FromPage::Link("view=Moon".to_owned()));
    game.run(20.0);
    assert!(game.view().failure.as_ref().unwrap().contains("Moon"));
    game.send(FromPage::Link("to=Library".to_owned()));
    game.step();
    assert_eq!(game.view().failure, None);

    game.act(UiAction::StartWalk);
    game.until(|game| game.view().news.as_ref().is_some_and(|news| news.contains("arrived")));
    game.send(Go::Start);
    game.step();
    assert_eq!(game.view().news, None);
}

#[test]
fn the_wheel_changes_the_speed_of_flight_and_not_of_walking() {
    let mut game = Game::small("");
    let travel = |game: &mut Game, mode| {
        game.go(Go::Start);
        game.go(Go::Mode(mode));
        let start = game.pose().eye;
        game.hold(&[KeyCode::KeyD], 0.5);
        game.pose().eye.distance(start)
    };
    let before = [CameraMode::Walk, CameraMode::Fly].map(|mode| travel(&mut game, mode));
    game.point(Vec2::splat(300.0));
    game.wheel(3.0);
    let after = [CameraMode::Walk, CameraMode::Fly].map(|mode| travel(&mut game, mode));
    assert!(
        (after[0] / before[0] - 1.0).abs() < 0.01 && (after[1] / before[1] - 2.0).abs() < 0.05,
        "{before:?} {after:?}"
    );
}

#[test]
fn a_panorama_is_looked_round_within_its_edges_and_closes_if_it_cannot_be_read() {
    let mut game = Game::small("views.Gate = { at = [0, 0], panorama = \"map.osm\" }");
    game.act(game.view().panorama_offer.clone().unwrap().action);
    game.act(UiAction::PanoramaRead(Some(6.0)));
    game.act(UiAction::LookRound { by: Vec2::new(0.5, 9.0), zoom: 1.0 });
    let photo = game.view().panorama.clone().unwrap();
    assert!(photo.heading > 0.4 && photo.pitch < 0.05, "{photo:?}");
    game.act(UiAction::PanoramaRead(None));
    assert!(game.view().panorama.is_none() && game.view().news.is_some());
}

#[test]
fn a_panel_links_only_to_pages_mailboxes_and_telephones() {
    let is_followed = |address| LinkView::new("", address).is_some();
    assert!(
        ["https://example.org", "HTTP://example.org", "mailto:a@example.org", "tel:+1"].into_iter().all(is_followed)
    );
    assert!(
        !["javascript:alert(1)", " https://a", "file:///a", "data:,", "-x", "https://a\nb", "图"]
            .into_iter()
            .any(is_followed)
    );
}

#[test]
fn a_sites_quality_follows_the_time_that_frames_take() {
    let levels = [0.0005, 0.003, 0.04, f32::NAN].map(|seconds| quality_for(seconds, false));
    assert_eq!(levels, [Quality::High, Quality::Medium, Quality::Low, Quality::Low]);
    assert_eq!(quality_for(0.0005, true), Quality::Medium);
    assert_eq!(["medium", "best"].map(quality_named), [Some(Quality::Medium), None]);

    // A pause now and then, as for a route or in a hidden tab, is not slowness.
    let mut patience = Patience::default();
    assert!(!(0..1000).any(|frame| patience.runs_out(if frame % 20 == 0 { 30.0 } else { 0.03 })));
    assert!((0..40).any(|_| patience.runs_out(0.2)));
}
