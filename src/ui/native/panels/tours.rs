//! Choosing a tour, and writing one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, TextEdit};

use super::Panels;
use crate::{
    formats::scene::{Stop, Travel},
    plugins::{
        editing::TourEdit,
        navigation::Navigation,
        shared::{Action, Actions, ActiveScene, UserSettings},
        tour_camera::TourPlayer,
    },
    ui::native::{
        Gui,
        dialogs::{DialogPurpose, FileRequest},
        player::choose_tour,
        theme,
    },
};

pub(crate) fn draw(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    navigation: Single<&Navigation>,
    settings: Res<UserSettings>,
    mut panels: ResMut<Panels>,
    mut player: Single<&mut TourPlayer>,
    mut browser: ResMut<FileRequest>,
    mut actions: ResMut<Actions>,
    mut edits: MessageWriter<TourEdit>,
    mut opened: Local<Option<usize>>,
) {
    let tours = &scene.file.tours;
    let routed = navigation.data.as_ref().and_then(|data| data.itineraries.get(player.chosen));
    let mut edit = |edit| _ = edits.write(edit);
    panels.show(&gui, "Tours", |ui, height| {
        ui.horizontal(|ui| {
            if ui.button("New, from this view").clicked() {
                edit(TourEdit::New);
            }
            if ui.button("Import GPX…").clicked() {
                browser.open(DialogPurpose::Track);
            }
        });
        ui.separator();
        let Some(tour) = tours.get(player.chosen) else {
            ui.label("This scene has no tour of its own, so one is made from its notable places.");
            if routed.is_some_and(|made| !made.visits.is_empty()) && ui.button("Edit that tour").clicked() {
                edit(TourEdit::Adopt);
            }
            return;
        };
        ui.horizontal(|ui| {
            if let Some(other) = choose_tour(ui, tours.iter().map(|tour| tour.name.first()), player.chosen) {
                (player.chosen, *opened) = (other, None);
            }
            if ui.button("Delete").clicked() {
                edit(TourEdit::Remove);
            }
        });
        let mut name = tour.name.to_string();
        if ui.add(theme::field(&mut name).hint_text("The tour's name")).changed() {
            edit(TourEdit::Rename(name));
        }
        theme::scrolling("stops", height - 210.0).show(ui, |ui| {
            for (i, stop) in tour.stops.iter().enumerate() {
                let title = stop.title.as_deref().or(stop.place.as_deref()).unwrap_or("A view");
                if theme::row(ui, *opened == Some(i), &format!("{}  {title}", i + 1), "").clicked() {
                    *opened = (*opened != Some(i)).then_some(i);
                }
                if *opened == Some(i) {
                    ui.push_id(i, |ui| edit_stop(ui, &tour.stops, i, &mut opened, &mut player, &mut edit));
                }
            }
            for problem in routed.iter().flat_map(|routed| &routed.problems) {
                ui.colored_label(theme::ALARM, &problem.reason);
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            if theme::primary(ui, "Add this view").on_hover_text(Action::AddStop.hint(&settings)).clicked() {
                edit(TourEdit::AddThisView);
                *opened = Some(tour.stops.len());
            }
            if ui.button("Preview").clicked() {
                player.start(0);
            }
            if ui.button("Save").clicked() {
                actions.trigger(Action::Save);
            }
        });
    });
}

fn edit_stop(
    ui: &mut egui::Ui,
    stops: &[Stop],
    i: usize,
    opened: &mut Option<usize>,
    player: &mut TourPlayer,
    edit: &mut impl FnMut(TourEdit),
) {
    let mut stop = stops[i].clone();
    for (field, hint, rows) in [(&mut stop.title, "Title", 1), (&mut stop.text, "What to say here", 3)] {
        let mut text = field.as_deref().unwrap_or_default().to_owned();
        let entry = if rows == 1 { theme::field(&mut text) } else { TextEdit::multiline(&mut text) };
        if ui.add(entry.hint_text(hint).desired_rows(rows).desired_width(f32::INFINITY)).changed() {
            field.get_or_insert_default().set_first(text);
            field.take_if(|text| text.is_empty());
        }
    }
    ui.horizontal(|ui| {
        ui.selectable_value(&mut stop.travel, Travel::Walk, "Walk here");
        ui.selectable_value(&mut stop.travel, Travel::Fly, "Fly here");
        let mut pause = stop.pause.unwrap_or(0.0);
        let said = |seconds: f64, _| if seconds > 0.0 { format!("{seconds:.0}") } else { "auto".to_owned() };
        let entry = egui::DragValue::new(&mut pause)
            .range(0.0..=3600.0)
            .speed(0.2)
            .max_decimals(0)
            .prefix("Stay ")
            .custom_formatter(said);
        if ui.add(entry).on_hover_text("Seconds to pause here").changed() {
            stop.pause = Some(pause.round()).filter(|&seconds| seconds > 0.0);
        }
    });
    if stop != stops[i] {
        edit(TourEdit::ChangeStop(i, Box::new(stop)));
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (text, other) in [("Earlier", i.checked_sub(1)), ("Later", Some(i + 1).filter(|&next| next < stops.len()))]
        {
            if let (true, Some(other)) = (ui.add_enabled(other.is_some(), Button::new(text)).clicked(), other) {
                edit(TourEdit::SwapStops(i, other));
                *opened = Some(other);
            }
        }
        if ui.button("Show").clicked() {
            player.start(i);
            player.paused = true;
        }
        if ui.button("Remove").clicked() {
            edit(TourEdit::RemoveStop(i));
            *opened = None;
        }
    });
    ui.separator();
}
