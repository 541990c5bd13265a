//! The search box, which answers as one types.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Modifiers},
};

use super::{Gui, UiSystems, capitalised, card::Visiting, distance_text, theme};
use crate::{
    campus::search::Target,
    plugins::{
        play::{
            Comfort,
            atlas::Atlas,
            input::{Action, Actions},
            kiosk::Abandoned,
            loading::Opened,
        },
        stage::{Eye, Stage},
    },
};

const RESULTS: usize = 7;

pub fn plugin(app: &mut App) {
    app.init_resource::<Search>().add_systems(EguiPrimaryContextPass, (forget, draw).chain().in_set(UiSystems::Search));
}

#[derive(Resource, Default)]
pub struct Search {
    query: String,
    /// The query that `results` answer.
    answered: String,
    results: Vec<Target>,
    chosen: usize,
    /// What to do with the best result, when Enter came before there were any.
    order: Option<Order>,
}

#[derive(Clone, Copy)]
enum Order {
    Show,
    Go,
    Walk,
}

impl Search {
    pub fn is_open(&self) -> bool {
        !self.query.trim().is_empty()
    }
}

fn field() -> egui::Id {
    egui::Id::new("search field")
}

fn forget(
    gui: Res<Gui>,
    mut opened: MessageReader<Opened>,
    mut abandoned: MessageReader<Abandoned>,
    mut search: ResMut<Search>,
) {
    if opened.read().count() + abandoned.read().count() > 0 {
        *search = Search::default();
        gui.memory_mut(|memory| memory.surrender_focus(field()));
    }
}

fn draw(
    mut gui: ResMut<Gui>,
    mut search: ResMut<Search>,
    mut actions: ResMut<Actions>,
    mut visiting: Visiting,
    atlas: Res<Atlas>,
    stage: Res<Stage>,
    eye: Res<Eye>,
    comfort: Res<Comfort>,
) {
    let (search, campus) = (&mut *search, &stage.campus);
    if actions.pressed(Action::Search) {
        *search = Search::default();
        gui.memory_mut(|memory| memory.request_focus(field()));
        let opener = actions.search_key_text.take().map(egui::Event::Text);
        gui.input_mut(|input| {
            if let Some(last) = input.events.iter().position(|event| Some(event) == opener.as_ref()) {
                input.events.drain(..=last);
            }
        });
    }
    let mut step = 0;
    if gui.memory(|memory| memory.has_focus(field())) {
        gui.input_mut(|input| {
            step = input.count_and_consume_key(Modifiers::NONE, Key::ArrowDown) as isize
                - input.count_and_consume_key(Modifiers::NONE, Key::ArrowUp) as isize;
            if input.key_pressed(Key::Enter) {
                input.events.retain(|event| !matches!(event, egui::Event::Key { key: Key::Enter, .. }));
                search.order = Some(match actions.with_enter {
                    [true, _] => Order::Show,
                    [_, true] => Order::Go,
                    _ => Order::Walk,
                });
            }
        });
    }

    let place = theme::place("search", egui::Align2::LEFT_TOP, [theme::GAP; 2]);
    let shown = place.show(&gui, |ui| {
        theme::paper().inner_margin(egui::Margin::symmetric(12, 8)).show(ui, |ui| {
            ui.set_width(theme::COLUMN_WIDTH);
            let hint = format!("Search the campus   {}", Action::Search.hint(&comfort));
            let edit = egui::TextEdit::singleline(&mut search.query).id(field()).hint_text(hint).char_limit(200);
            ui.add(edit.frame(egui::Frame::NONE).desired_width(f32::INFINITY));
            let index = atlas.index(campus);
            if index.is_none() {
                (search.answered, search.results) = default();
            }
            if let Some(index) = index.filter(|_| search.answered != search.query) {
                search.results = index.find(&search.query, RESULTS);
                search.results.retain(|target| target.building(campus).is_none_or(|i| campus.buildings[i].stands()));
                (search.answered, search.chosen) = (search.query.clone(), 0);
            }
            if !search.is_open() {
                return;
            }
            ui.separator();
            search.chosen = search.chosen.saturating_add_signed(step).min(search.results.len().saturating_sub(1));
            if search.results.is_empty() {
                theme::note(ui, if index.is_some() { "Nothing here has that name" } else { "Searching…" });
            }
            for (i, &target) in search.results.iter().enumerate() {
                let away = distance_text(target.at(campus).distance(eye.pose.eye.xz()));
                if theme::row(ui, i == search.chosen, &target.name(campus), &away).clicked() {
                    search.chosen = i;
                }
                if i == search.chosen {
                    let within = target.building(campus).filter(|_| matches!(target, Target::Place(_)));
                    let within = within.and_then(|index| campus.buildings[index].names.name.as_ref());
                    let parts = [target.kind(campus).map(capitalised), within.map(|name| format!("in {name}"))];
                    if parts.iter().any(Option::is_some) {
                        theme::note(ui, parts.into_iter().flatten().collect::<Vec<_>>().join(" "));
                    }
                    search.order = offer(ui).or(search.order);
                }
            }
        })
    });
    gui.column = shown.response.rect.bottom() + theme::GAP / 2.0;

    let order = search.order.take_if(|_| search.answered == search.query);
    let picked = order.zip(search.results.get(search.chosen).copied()).filter(|_| search.is_open());
    match picked {
        Some((Order::Show, target)) => visiting.show(target),
        Some((Order::Go, target)) => visiting.go_to(target),
        Some((Order::Walk, target)) => visiting.walk_to(target),
        None => {}
    }
    if picked.is_some() || gui.input(|input| input.key_pressed(Key::Escape)) {
        *search = Search::default();
        gui.memory_mut(|memory| memory.surrender_focus(field()));
    }
}

fn offer(ui: &mut egui::Ui) -> Option<Order> {
    let offers = [
        ("Show", "Ctrl+Enter", Order::Show),
        ("Go there", "Shift+Enter", Order::Go),
        ("Walk me there", "Enter", Order::Walk),
    ];
    let pressed = ui.horizontal(|ui| {
        offers.map(|(text, keys, order)| ui.button(text).on_hover_text(keys).clicked().then_some(order))
    });
    pressed.inner.into_iter().flatten().next()
}
