//! A tour's caption, timeline and buttons.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui,
    layout::FooterSystems,
    photos::{Panorama, PhotoCache},
    theme,
};
use crate::plugins::{
    navigation::Navigation,
    shared::{Action, Actions, UserSettings},
    tour_camera::{TOUR_SPEEDS, TourPlayback, TourPlayer},
    web_page::CopyLink,
};

const WIDTH: f32 = 540.0;
const PHOTO: egui::Vec2 = egui::vec2(180.0, 135.0);

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_player.in_set(FooterSystems::Bar));
}

fn draw_player(
    mut gui: ResMut<Gui>,
    navigation: Single<&Navigation>,
    settings: Res<UserSettings>,
    panorama: Res<Panorama>,
    mut player: Single<&mut TourPlayer>,
    mut actions: ResMut<Actions>,
    mut photos: ResMut<PhotoCache>,
    mut copies: MessageWriter<CopyLink>,
) {
    let TourPlayer { playing: Some(playing), speed, paused, chosen, .. } = &mut **player else { return };
    if panorama.is_open() {
        return;
    }
    let itinerary = playing.itinerary.clone();
    let (index, stopped) = (playing.visit().0, playing.is_stopped());
    let visit = &itinerary.visits[index];
    // Asked for on the way there, so that it is ready on arrival.
    let photo = visit.photo.as_ref().and_then(|name| photos.get(name));
    let mut button = |ui: &mut egui::Ui, text: &str, action: Action| {
        if ui.add(theme::quiet(text)).on_hover_text(action.hint(&settings)).clicked() {
            actions.trigger(action);
        }
    };
    let mut other_tour = None;
    let (is_narrow, height) = (gui.is_narrow(), gui.content_rect().height());
    let caption = if is_narrow || height < 480.0 { PHOTO * 0.6 } else { PHOTO };
    let mut extras = |ui: &mut egui::Ui| {
        if gui.published && ui.add(theme::quiet("Copy link")).clicked() {
            copies.write(CopyLink);
        }
        if let Some(data) = navigation.data.as_ref().filter(|data| data.tours.len() > 1) {
            other_tour = choose_tour(ui, data.tours.iter().map(|tour| tour.name.as_str()), *chosen);
        }
    };
    let needs_row = is_narrow && navigation.data.as_ref().is_some_and(|data| data.tours.len() > 1);
    let width = if gui.published { WIDTH + 80.0 } else { WIDTH };
    let taken = theme::sheet(&gui, gui.standing("player", egui::Align::Center), width, |ui| {
        if stopped {
            ui.horizontal_top(|ui| {
                if let Some(photo) = photo {
                    ui.add(egui::Image::new(&photo).fit_to_exact_size(caption).corner_radius(6));
                }
                ui.vertical(|ui| {
                    ui.label(egui::RichText::new(&visit.title).heading().color(theme::ACCENT));
                    if !visit.text.is_empty() {
                        theme::scrolling("caption", PHOTO.y.min(height / 6.0)).show(ui, |ui| ui.label(&visit.text));
                    }
                    if visit.panorama.is_some() {
                        button(ui, "Look around the photo", Action::Panorama);
                    }
                });
            });
        } else {
            ui.add(egui::Label::new(format!("Next: {}", visit.title)).truncate());
        }
        timeline(ui, playing);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            button(ui, "⏮", Action::PreviousStop);
            button(ui, if *paused { "▶" } else { "⏸" }, Action::Jump);
            button(ui, "⏭", Action::NextStop);
            if ui.add(theme::quiet(format!("{speed}×"))).on_hover_text("Speed").clicked() {
                *speed = if *speed < *TOUR_SPEEDS.end() { *speed * 2.0 } else { *TOUR_SPEEDS.start() };
            }
            theme::note(ui, format!("{} of {}", index + 1, itinerary.visits.len()));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                button(ui, if is_narrow { "Leave" } else { "Leave the tour" }, Action::Tour);
                if !needs_row {
                    extras(ui);
                }
            });
        });
        if needs_row && stopped {
            ui.horizontal(extras);
        }
    });
    gui.foot.push(taken);
    if let Some(other) = other_tour {
        player.chosen = other;
        player.start(0);
    }
}

/// A drop-down list of tours; returns another that has been chosen.
pub fn choose_tour<'a>(ui: &mut egui::Ui, names: impl Iterator<Item = &'a str>, chosen: usize) -> Option<usize> {
    let (names, mut now): (Vec<&str>, _) = (names.collect(), chosen);
    let name = names.get(chosen).copied().unwrap_or_default();
    let list = egui::ComboBox::from_id_salt("tours").selected_text(name).width(170.0).truncate();
    ui.allocate_ui(egui::vec2(170.0, 26.0), |ui| {
        list.show_ui(ui, |ui| {
            names.iter().enumerate().for_each(|(i, &name)| _ = ui.selectable_value(&mut now, i, name))
        })
    });
    (now != chosen).then_some(now)
}

/// The whole tour as a line with a dot at each stop, which can be dragged along.
fn timeline(ui: &mut egui::Ui, playing: &mut TourPlayback) {
    let duration = playing.itinerary.duration().max(1e-3);
    let (rect, response) = ui.allocate_exact_size(
        egui::vec2(ui.available_width(), ui.spacing().interact_size.y - 10.0),
        egui::Sense::CLICK | egui::Sense::DRAG,
    );
    let track = rect.x_range().shrink(6.0);
    if let Some(at) = response.interact_pointer_pos() {
        playing.seconds = egui::remap_clamp(at.x, track, 0.0..=duration * 0.999);
    }
    let at = |seconds: f32| egui::pos2(egui::lerp(track, seconds / duration), rect.center().y);
    let painter = ui.painter();
    painter.line_segment([at(0.0), at(duration)], (3.0, theme::RULE));
    painter.line_segment([at(0.0), at(playing.seconds)], (3.0, theme::ACCENT));
    for visit in &playing.itinerary.visits {
        painter.circle_filled(
            at(visit.arrive),
            4.0,
            if visit.arrive <= playing.seconds { theme::ACCENT } else { theme::RULE },
        );
    }
    painter.circle(at(playing.seconds), 5.5, theme::PAPER, (2.0, theme::ACCENT));
}
