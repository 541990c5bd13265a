//! The search field and its list. It also serves to choose either end of a route.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::{PlaceOrder, RouteEnd, UiAction},
    audience::Audience,
    places::PlaceOrders,
    widgets::ButtonView,
    words::distance_text,
};
use crate::{
    campus::{
        Campus,
        search::{SearchIndex, Target, capitalised, whereabouts},
    },
    formats::language::Language,
    plugins::{
        kiosk::KioskReset,
        navigation::Navigation,
        shared::{Action, Actions, ActiveScene, CameraMode, Gesture, Pointer, VisitorLanguage},
        visitor::Visitor,
    },
};

const RESULTS: usize = 7;

/// The search field, and the list under it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SearchView {
    pub(crate) query: String,
    pub(crate) placeholder: String,
    /// The key that leads to the field.
    pub(crate) hint: String,
    /// Whether the field should have the keyboard. A face acts on this only when `focus_count` changes.
    pub focused: bool,
    pub(crate) focus_count: u32,
    /// Whether the list shows.
    pub open: bool,
    /// What the list is for, when that is an end of the route.
    pub(crate) heading: Option<String>,
    pub results: Vec<ResultView>,
    pub(crate) chosen: usize,
    /// For the chosen result.
    pub buttons: Vec<ButtonView>,
    /// Why there are no results.
    pub(crate) note: Option<String>,
    /// How the search came out, for a screen reader.
    #[serde(skip)]
    pub(super) summary: String,
}

/// One row of the list.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ResultView {
    pub name: String,
    /// What it is and where, such as "Cafe in Kane Hall".
    pub detail: String,
    pub distance: String,
}

/// What has been typed, and what it found.
#[derive(Resource, Default)]
pub(super) struct Search {
    query: String,
    /// The end of the route that is being chosen.
    end: Option<RouteEnd>,
    /// The query that `results` answer.
    answered: Option<String>,
    /// A row with no place is the visitor's own location.
    results: Vec<(Option<Target>, ResultView)>,
    chosen: usize,
    /// What to do with the chosen result; Enter may come before there is one.
    order: Option<PlaceOrder>,
    focused: bool,
    focus_count: u32,
}

impl Search {
    fn is_open(&self) -> bool {
        self.end.is_some() || !self.query.trim().is_empty()
    }

    fn is_answered(&self) -> bool {
        self.answered.as_ref() == Some(&self.query)
    }

    fn clear(&mut self, focused: bool) {
        *self = Self { focused, focus_count: self.focus_count + 1, ..default() };
    }

    fn answer(&mut self, index: Option<&SearchIndex>, campus: &Campus, here: Vec2, language: &Language) {
        if self.query.trim().is_empty() {
            let own = ResultView { name: language.text("spot-here"), ..default() };
            self.results = Vec::from_iter((self.end == Some(RouteEnd::From)).then_some((None, own)));
            (self.answered, self.chosen) = (Some(self.query.clone()), 0);
            return;
        }
        let Some(index) = index else { return (self.answered, self.results) = default() };
        if self.is_answered() {
            return;
        }
        let mut found = index.find_near(campus, &self.query, here, RESULTS);
        found.retain(|target| !target.is_demolished(campus));
        let row = |(&target, place): (&Target, Option<String>)| {
            let name = target.name_in(campus, language);
            let kind = target.kind_in(campus, language).filter(|kind| !kind.eq_ignore_ascii_case(&name));
            let detail = capitalised(&Vec::from_iter(kind.into_iter().chain(place)).join(" "));
            (
                Some(target),
                ResultView { name, detail, distance: distance_text(target.at(campus).distance(here), language) },
            )
        };
        self.results = found.iter().zip(whereabouts(campus, &found, language)).map(row).collect();
        (self.answered, self.chosen) = (Some(self.query.clone()), 0);
    }
}

pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    mut search: ResMut<Search>,
    mut places: PlaceOrders,
    mut navigation: Single<&mut Navigation>,
    mut actions: ResMut<Actions>,
    pointer: Res<Pointer>,
    scene: Res<ActiveScene>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    language: Res<VisitorLanguage>,
) {
    let (search, campus) = (&mut *search, &scene.campus);
    let (index, here) = (navigation.index(campus).map(AsRef::as_ref), visitor.feet(**mode, campus).xz());
    for action in asked.read() {
        match *action {
            UiAction::Type(ref query) => {
                search.query.clone_from(query);
                search.answer(index, campus, here, &language);
            }
            UiAction::StepResult(rows) => {
                search.chosen = search.chosen.saturating_add_signed(rows).min(search.results.len().saturating_sub(1));
            }
            UiAction::ChooseResult(row) if row < search.results.len() => {
                (search.chosen, search.order) = (row, search.end.map(|_| PlaceOrder::Directions));
                // The click took the keyboard from the field. A phone's would only cover the list again.
                (search.focused, search.focus_count) = (!pointer.by_touch, search.focus_count + 1);
            }
            UiAction::Result(order) => search.order = Some(order),
            UiAction::CloseSearch => search.clear(false),
            UiAction::ChangeEnd(end) if places.guide.target.is_some() => {
                search.clear(true);
                search.end = Some(end);
            }
            _ => {}
        }
    }
    if search.is_open() && actions.take(Action::Pick) {
        search.order = Some(PlaceOrder::of_enter(actions.with_enter));
    }
    search.answer(index, campus, here, &language);
    navigation.awaited |= !search.is_answered();

    let is_answered = search.is_answered();
    let order = search.order.take_if(|_| is_answered);
    let Some((order, &(found, _))) = order.zip(search.results.get(search.chosen)) else { return };
    match (search.end.zip(places.guide.target), found) {
        (Some((RouteEnd::From, to)), from) => places.guide.directions(from, to),
        (Some((RouteEnd::To, _)), Some(to)) => {
            let from = places.guide.from();
            places.guide.directions(from, to);
            places.selection.set(to);
        }
        (None, Some(target)) => places.carry_out(order, target),
        (_, None) => {}
    }
    search.clear(false);
}

/// A click or a tap that closes the list does nothing else.
pub(super) fn obey_input(
    mut search: ResMut<Search>,
    mut actions: ResMut<Actions>,
    mut pointer: ResMut<Pointer>,
    mut resets: MessageReader<KioskReset>,
) {
    let is_elsewhere = !pointer.gestures.is_empty() || pointer.look != Vec2::ZERO;
    if search.is_open() && (is_elsewhere || actions.take(Action::Back)) {
        pointer.gestures.retain(|gesture| !matches!(gesture, Gesture::Click(_)));
        search.clear(false);
    }
    if resets.read().count() > 0 || actions.pressed(Action::Search) {
        search.clear(actions.pressed(Action::Search));
    }
}

pub(super) fn fill(search: Res<Search>, audience: Audience, mut view: ResMut<ViewModel>) {
    let button = |id, order, keys| audience.button(id, UiAction::Result(order)).with_hint(keys);
    let buttons = || {
        vec![
            button("walk-there", PlaceOrder::Walk, "Enter").primary(),
            button("directions", PlaceOrder::Directions, ""),
            button("go-there", PlaceOrder::Go, "Shift+Enter"),
            button("search-show", PlaceOrder::Show, "Ctrl+Enter"),
        ]
    };
    let note = match search.query.trim() {
        _ if !search.results.is_empty() || !search.is_open() => None,
        "" => Some("search-prompt"),
        _ if search.is_answered() => Some("search-nothing"),
        _ => Some("search-working"),
    };
    view.search = SearchView {
        query: search.query.clone(),
        placeholder: audience.text("search"),
        hint: if search.end.is_none() { audience.hint(Action::Search) } else { String::new() },
        focused: search.focused,
        focus_count: search.focus_count,
        open: search.is_open(),
        heading: search.end.map(|end| audience.text(if end == RouteEnd::From { "search-from" } else { "search-to" })),
        results: search.results.iter().map(|(_, row)| row.clone()).collect(),
        chosen: search.chosen,
        buttons: if search.end.is_none() && !search.results.is_empty() { buttons() } else { Vec::new() },
        note: note.map(|id| audience.text(id)),
        summary: match note {
            None if search.is_open() => {
                audience.language.format("search-count", &[("count", search.results.len().into())])
            }
            _ => note.map(|id| audience.text(id)).unwrap_or_default(),
        },
    };
}
