//! Draws the search box and its list.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, Modifiers, RichText, Ui},
};

use super::{
    Gui, UiSystems,
    controls::Controls,
    model::{PlaceOrder, ResultView, UiAction, ViewModel},
    theme,
};
use crate::plugins::shared::{Action, Actions};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (move_focus, draw).chain().in_set(UiSystems::Search));
}

fn field() -> egui::Id {
    egui::Id::new("search field")
}

fn move_focus(gui: Res<Gui>, view: Res<ViewModel>, mut actions: ResMut<Actions>, mut done: Local<u32>) {
    let search = &view.search;
    if std::mem::replace(&mut *done, search.focus_count) == search.focus_count {
        return;
    }
    gui.memory_mut(
        |memory| if search.focused { memory.request_focus(field()) } else { memory.surrender_focus(field()) },
    );
    if actions.pressed(Action::Search) {
        let opener = actions.search_key_text.take().map(egui::Event::Text);
        gui.input_mut(|input| {
            if let Some(last) = input.events.iter().position(|event| Some(event) == opener.as_ref()) {
                input.events.drain(..=last);
            }
        });
    }
}

/// Takes from the field the keys that are meant for the list.
fn list_keys(gui: &Gui, actions: &Actions) -> Vec<UiAction> {
    let is_typing = gui.memory(|memory| memory.has_focus(field()));
    gui.input_mut(|input| {
        let mut asked = Vec::new();
        if is_typing {
            let [down, up] =
                [Key::ArrowDown, Key::ArrowUp].map(|key| input.count_and_consume_key(Modifiers::NONE, key));
            asked.extend((down != up).then_some(UiAction::StepResult(down as isize - up as isize)));
            asked.extend(
                input.key_pressed(Key::Enter).then(|| UiAction::Result(PlaceOrder::of_enter(actions.with_enter))),
            );
            input.events.retain(|event| !matches!(event, egui::Event::Key { key: Key::Enter, .. }));
        }
        asked.extend(input.key_pressed(Key::Escape).then_some(UiAction::CloseSearch));
        asked
    })
}

fn draw(
    mut gui: ResMut<Gui>,
    view: Res<ViewModel>,
    actions: Res<Actions>,
    mut controls: Controls,

    mut last_chosen: Local<usize>,
) {
    let (search, keys) = (&view.search, list_keys(&gui, &actions));
    let has_moved = std::mem::replace(&mut *last_chosen, search.chosen) != search.chosen;
    let place = theme::place("search", egui::Align2::LEFT_TOP, [theme::GAP; 2]);
    let width = gui.column_width();
    let shown = place.show(&gui, |ui| {
        theme::paper().inner_margin(egui::Margin::symmetric(12, 8)).show(ui, |ui| {
            ui.set_width(width);
            ui.set_max_height(gui.content_rect().height());
            let (mut query, hint) = (search.query.clone(), format!("{}   {}", search.placeholder, search.hint));
            let edit = egui::TextEdit::singleline(&mut query).id(field()).hint_text(hint);
            if ui.add(edit.char_limit(200).frame(egui::Frame::NONE).desired_width(f32::INFINITY)).changed() {
                controls.send(UiAction::Type(query));
            }
            if search.open {
                ui.separator();
                let room = gui.room_at(ui.max_rect().x_range(), ui.cursor().top() + 9.0);
                theme::scrolling("results", room).show(ui, |ui| list(ui, &view, has_moved, &mut controls));
            }
        })
    });
    gui.column = shown.response.rect.bottom() + theme::GAP / 2.0;
    keys.into_iter().for_each(|action| controls.send(action));
    // The model hears of a click on the campus by itself, but not of one on another panel.
    if search.open && shown.response.clicked_elsewhere() {
        controls.send(UiAction::CloseSearch);
    }
}

fn list(ui: &mut Ui, view: &ViewModel, has_moved: bool, controls: &mut Controls) {
    let search = &view.search;
    if search.heading.as_ref().is_some_and(|heading| theme::title(ui, heading)) {
        controls.send(UiAction::CloseSearch);
    }
    search.note.iter().for_each(|note| theme::note(ui, note));
    for (i, result) in search.results.iter().enumerate() {
        let row = result_row(ui, result, i == search.chosen);
        if row.clicked() {
            controls.send(UiAction::ChooseResult(i));
        }
        if i == search.chosen && has_moved {
            row.scroll_to_me(Some(egui::Align::Center));
        }
        if i == search.chosen && !search.buttons.is_empty() {
            controls.row(ui, &search.buttons, |controls, ui| controls.blocks(ui, &view.step_free.controls[..1]));
        }
    }
}

/// The name and the distance, over what it is and where.
fn result_row(ui: &mut Ui, result: &ResultView, chosen: bool) -> egui::Response {
    let [ink, faint] = if chosen { [theme::PAPER; 2] } else { [theme::INK, theme::FAINT_INK] };
    theme::tall_row(ui, chosen, egui::Sense::click(), &result.distance, |ui| {
        ui.add(egui::Label::new(RichText::new(&result.name).color(ink)).truncate());
        if !result.detail.is_empty() {
            ui.label(RichText::new(&result.detail).small().color(faint));
        }
    })
}
