//! Back and Forward on a site, with a browser's history played by the test.

use bevy::prelude::*;
use campus_roam::{
    formats::{link::DeepLink, style::Weather},
    plugins::{
        shared::{Clock, Published},
        web_page::{FromPage, HistoryEntry, ToPage},
    },
    ui::model::{Dial, Panel, PlaceOrder, UiAction},
};

use super::game::Game;

struct Tab {
    game: Game,
    entries: Vec<(String, HistoryEntry)>,
    at: usize,
    /// Whether Back has gone past the site's first entry.
    has_left: bool,
}

impl Tab {
    fn open() -> Self {
        let mut game = Game::small("");
        game.app.init_resource::<Published>();
        let mut tab = Self { game, entries: vec![default()], at: 0, has_left: false };
        tab.send(FromPage::Link(String::new()));
        tab
    }

    fn send(&mut self, message: impl Message) {
        self.game.send(message);
        for _ in 0..20 {
            self.game.step();
            let said: Vec<ToPage> = self.game.get_mut::<Messages<ToPage>>().drain().collect();
            for message in said {
                match message {
                    ToPage::Address(link, entry) => self.entries[self.at] = (link, entry),
                    ToPage::NewEntry(link, entry) => {
                        self.at += 1;
                        self.entries.splice(self.at.., [(link, entry)]);
                    }
                    ToPage::Back => self.go(-1),
                    _ => {}
                }
            }
        }
    }

    fn go(&mut self, by: isize) {
        let Some(at) = self.at.checked_add_signed(by) else { return self.has_left = true };
        self.at = at;
        let (link, entry) = self.entries[at].clone();
        self.send(FromPage::Returned(link, entry));
    }

    fn go_to(&mut self, name: &str) {
        self.send(UiAction::Type(name.to_owned()));
        self.send(UiAction::Result(PlaceOrder::Go));
        self.game.settle();
    }

    fn card(&self) -> Option<&str> {
        self.game.view().card.as_ref().map(|card| &*card.title)
    }

    fn weather(&self) -> Option<Weather> {
        self.entries[self.at].0.parse::<DeepLink>().unwrap().weather
    }
}

#[test]
fn back_returns_to_the_last_place_with_its_time_and_weather() {
    let mut tab = Tab::open();
    let (start, usual) = (tab.game.feet(), tab.game.get::<Clock>().0.clone());
    tab.go_to("Hall");
    tab.send(UiAction::Set(Dial::Minute, 300.0));
    tab.send(UiAction::SetWeather(Weather::Foggy));
    let hall = tab.game.feet();
    tab.go_to("Library");
    tab.send(UiAction::Set(Dial::Minute, 900.0));
    tab.send(UiAction::SetWeather(Weather::Clear));
    assert_eq!(tab.entries.len(), 3);

    tab.go(-1);
    assert_eq!((tab.card(), tab.game.get::<Clock>().hour(), tab.weather()), (Some("Hall"), 5, Some(Weather::Foggy)));
    assert!(tab.game.feet().distance(hall) < 0.3);
    tab.go(-1);
    assert_eq!((tab.card(), &tab.game.get::<Clock>().0, tab.weather()), (None, &usual, None));
    assert!(tab.game.feet().distance(start) < 0.3);
    tab.go(2);
    assert_eq!((tab.card(), tab.weather(), tab.entries.len()), (Some("Library"), Some(Weather::Clear), 3));
}

#[test]
fn back_closes_a_panel_and_keeps_what_was_set_in_it() {
    let mut tab = Tab::open();
    tab.go_to("Hall");
    tab.send(UiAction::TogglePanel(Panel::Menu));
    tab.send(UiAction::TogglePanel(Panel::Light));
    tab.send(UiAction::Set(Dial::Minute, 300.0));
    tab.go(-1);
    assert!(tab.game.view().panel.is_none() && tab.entries[tab.at].0.contains("T05:00"));
    assert_eq!((tab.card(), tab.game.get::<Clock>().hour()), (Some("Hall"), 5));
}

#[test]
fn panels_that_were_closed_cost_no_press_of_back() {
    let mut tab = Tab::open();
    tab.go_to("Hall");
    for _ in 0..3 {
        tab.send(UiAction::TogglePanel(Panel::Menu));
        tab.send(UiAction::ClosePanel);
    }
    tab.go(-1);
    assert_eq!((tab.card(), tab.at, tab.has_left), (None, 0, false));
    tab.go(-1);
    assert!(tab.has_left);
}
