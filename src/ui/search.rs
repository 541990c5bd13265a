//! The search box, which answers as one types.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Modifiers},
};

use super::{Gui, UiSystems, capitalised, distance_text, place_actions::PlaceActions, theme};
use crate::{
    campus::search::Target,
    plugins::{
        kiosk::KioskReset,
        navigation::Navigation,
        shared::{Action, Actions, ActiveScene, Eye, SceneOpened, UserSettings},
        web_page::{FromPage, ToPage},
    },
};

const RESULTS: usize = 7;

pub fn plugin(app: &mut App) {
    app.init_resource::<Search>()
        .add_systems(EguiPrimaryContextPass, (forget, hear_page, draw).chain().in_set(UiSystems::Search));
}

/// What has been typed into the search box, and what it found.
#[derive(Resource, Default)]
pub struct Search {
    query: String,
    /// The query that `results` answer.
    answered: String,
    results: Vec<Target>,
    chosen: usize,
    /// What to do with the best result, when Enter came before there were any.
    order: Option<ResultAction>,
    /// Rows to move the choice down by, and whether to close, as keys have asked.
    step: isize,
    escaped: bool,
}

#[derive(Clone, Copy)]
enum ResultAction {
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
    mut opened: MessageReader<SceneOpened>,
    mut resets: MessageReader<KioskReset>,
    mut search: ResMut<Search>,
) {
    if opened.read().count() + resets.read().count() > 0 {
        *search = Search::default();
        gui.memory_mut(|memory| memory.surrender_focus(field()));
    }
}

/// A web page lays a field of its own over ours, which brings a phone's keyboard and every input method with it.
fn hear_page(mut heard: MessageReader<FromPage>, mut search: ResMut<Search>, mut navigation: Single<&mut Navigation>) {
    for message in heard.read() {
        navigation.awaited |= navigation.data.is_none() && matches!(message, FromPage::Query(_));
        match message {
            FromPage::Query(query) => search.query.clone_from(query),
            FromPage::SearchKey(key) => match &**key {
                "ArrowDown" => search.step += 1,
                "ArrowUp" => search.step -= 1,
                "Ctrl+Enter" => search.order = Some(ResultAction::Show),
                "Shift+Enter" => search.order = Some(ResultAction::Go),
                "Enter" => search.order = Some(ResultAction::Walk),
                "Escape" => search.escaped = true,
                _ => {}
            },
            FromPage::Link(_) | FromPage::News(_) => {}
        }
    }
}

fn draw(
    mut gui: ResMut<Gui>,
    mut search: ResMut<Search>,
    mut actions: ResMut<Actions>,
    mut place_actions: PlaceActions,
    navigation: Single<&Navigation>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    settings: Res<UserSettings>,
    mut page: MessageWriter<ToPage>,
    mut told: Local<Option<[f32; 4]>>,
) {
    let (search, campus) = (&mut *search, &scene.campus);
    if actions.pressed(Action::Search) && gui.published {
        *search = Search::default();
        page.write(ToPage::ResetField(true));
    } else if actions.pressed(Action::Search) {
        *search = Search::default();
        gui.memory_mut(|memory| memory.request_focus(field()));
        let opener = actions.search_key_text.take().map(egui::Event::Text);
        gui.input_mut(|input| {
            if let Some(last) = input.events.iter().position(|event| Some(event) == opener.as_ref()) {
                input.events.drain(..=last);
            }
        });
    }
    let mut step = std::mem::take(&mut search.step);
    if gui.memory(|memory| memory.has_focus(field())) {
        gui.input_mut(|input| {
            step = input.count_and_consume_key(Modifiers::NONE, Key::ArrowDown) as isize
                - input.count_and_consume_key(Modifiers::NONE, Key::ArrowUp) as isize;
            if input.key_pressed(Key::Enter) {
                input.events.retain(|event| !matches!(event, egui::Event::Key { key: Key::Enter, .. }));
                search.order = Some(match actions.with_enter {
                    [true, _] => ResultAction::Show,
                    [_, true] => ResultAction::Go,
                    _ => ResultAction::Walk,
                });
            }
        });
    }

    let place = theme::place("search", egui::Align2::LEFT_TOP, [theme::GAP; 2]);
    let (layer, width, mut line) = (place.layer(), gui.column_width(), egui::Rect::NOTHING);
    let shown = place.show(&gui, |ui| {
        theme::paper().inner_margin(egui::Margin::symmetric(12, 8)).show(ui, |ui| {
            ui.set_width(width);
            ui.set_max_height(gui.content_rect().height());
            if gui.published {
                line = ui
                    .allocate_space(egui::vec2(width, if gui.touch { 26.0 } else { 20.0 }))
                    .1
                    .expand2([12.0, 8.0].into());
            } else {
                let hint = format!("Search the campus   {}", Action::Search.hint(&settings));
                let edit = egui::TextEdit::singleline(&mut search.query).id(field()).hint_text(hint).char_limit(200);
                ui.add(edit.frame(egui::Frame::NONE).desired_width(f32::INFINITY));
            }
            let index = navigation.index(campus);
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
            let room = gui.room_at(ui.max_rect().x_range(), ui.cursor().top() + 9.0);
            theme::scrolling("results", room).show(ui, |ui| {
                for (i, &target) in search.results.iter().enumerate() {
                    let away = distance_text(target.at(campus).distance(eye.pose.eye.xz()));
                    let row = theme::row(ui, i == search.chosen, &target.name(campus), &away);
                    if row.clicked() {
                        search.chosen = i;
                    }
                    if i == search.chosen && step != 0 {
                        row.scroll_to_me(Some(egui::Align::Center));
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
            });
        })
    });
    gui.column = shown.response.rect.bottom() + theme::GAP / 2.0;
    let is_bare = line.is_positive() && gui.layer_id_at(line.center()) == Some(layer);
    let line =
        is_bare.then(|| [line.left(), line.top(), line.width(), line.height()].map(|own| own * gui.zoom_factor()));
    page.write_batch((std::mem::replace(&mut *told, line) != line).then_some(ToPage::Field(line)));

    let order = search.order.take_if(|_| search.answered == search.query);
    let picked = order.zip(search.results.get(search.chosen).copied()).filter(|_| search.is_open());
    match picked {
        Some((ResultAction::Show, target)) => place_actions.show(target),
        Some((ResultAction::Go, target)) => place_actions.go_to(target),
        Some((ResultAction::Walk, target)) => place_actions.walk_to(target),
        None => {}
    }
    if picked.is_some() || search.escaped || gui.input(|input| input.key_pressed(Key::Escape)) {
        page.write(ToPage::ResetField(false));
        *search = Search::default();
        gui.memory_mut(|memory| memory.surrender_focus(field()));
    }
}

fn offer(ui: &mut egui::Ui) -> Option<ResultAction> {
    let offers = [
        ("Show", "Ctrl+Enter", ResultAction::Show),
        ("Go there", "Shift+Enter", ResultAction::Go),
        ("Walk me there", "Enter", ResultAction::Walk),
    ];
    let pressed = ui.horizontal(|ui| {
        offers.map(|(text, keys, order)| ui.button(text).on_hover_text(keys).clicked().then_some(order))
    });
    pressed.inner.into_iter().flatten().next()
}
