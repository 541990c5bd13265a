//! Draws a tour's caption, timeline and buttons.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui,
    controls::Controls,
    layout::FooterSystems,
    model::{TourView, UiAction, ViewModel},
    theme,
};

const WIDTH: f32 = 540.0;
const PHOTO: egui::Vec2 = egui::vec2(180.0, 135.0);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_player.in_set(FooterSystems::Tools));
}

fn draw_player(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    let Some(tour) = view.tour.as_ref().filter(|_| view.panorama.is_none()) else { return };
    let photo = tour.photo.as_ref().and_then(|name| controls.photos.get(name));
    let (is_narrow, height) = (gui.is_narrow(), gui.content_rect().height());
    let caption = if is_narrow || height < 480.0 { PHOTO * 0.6 } else { PHOTO };
    let needs_row = is_narrow && tour.tours.is_some();

    let taken = theme::sheet(&gui, gui.standing("player", egui::Align::Center), WIDTH, |ui| {
        if tour.stopped {
            ui.horizontal_top(|ui| {
                if let Some(photo) = photo {
                    ui.add(egui::Image::new(&photo).fit_to_exact_size(caption).corner_radius(6));
                }
                ui.vertical(|ui| {
                    ui.label(egui::RichText::new(&tour.title).heading().color(theme::accent(ui.ctx())));
                    if !tour.text.is_empty() {
                        theme::scrolling("caption", PHOTO.y.min(height / 6.0)).show(ui, |ui| ui.label(&tour.text));
                    }
                    tour.panorama.iter().for_each(|button| controls.quiet(ui, button));
                });
            });
        } else {
            ui.add(egui::Label::new(&tour.title).truncate());
        }
        timeline(ui, tour, &mut controls);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            tour.controls.iter().for_each(|button| controls.quiet(ui, button));
            theme::note(ui, &tour.position);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                controls.quiet(ui, &tour.leave);
                if !needs_row {
                    extras(ui, tour, &mut controls);
                }
            });
        });
        if needs_row && tour.stopped {
            ui.horizontal(|ui| extras(ui, tour, &mut controls));
        }
    });
    gui.foot.push(taken);
}

fn extras(ui: &mut egui::Ui, tour: &TourView, controls: &mut Controls) {
    if let Some(tours) = &tour.tours {
        ui.allocate_ui(egui::vec2(170.0, 26.0), |ui| controls.choice(ui, tours));
    }
}

/// A drop-down list of tours; returns another that has been chosen.
pub(crate) fn choose_tour<'a>(ui: &mut egui::Ui, names: impl Iterator<Item = &'a str>, chosen: usize) -> Option<usize> {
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
fn timeline(ui: &mut egui::Ui, tour: &TourView, controls: &mut Controls) {
    let (rect, response) = ui.allocate_exact_size(
        egui::vec2(ui.available_width(), ui.spacing().interact_size.y - 10.0),
        egui::Sense::CLICK | egui::Sense::DRAG,
    );
    let track = rect.x_range().shrink(6.0);
    if let Some(at) = response.interact_pointer_pos() {
        controls.send(UiAction::SeekTour(egui::remap_clamp(at.x, track, 0.0..=1.0)));
    }
    let at = |share: f32| egui::pos2(egui::lerp(track, share), rect.center().y);
    let painter = ui.painter();
    painter.line_segment([at(0.0), at(1.0)], (3.0, theme::RULE));
    painter.line_segment([at(0.0), at(tour.progress)], (3.0, theme::accent(painter.ctx())));
    for &stop in &tour.stops {
        painter.circle_filled(
            at(stop),
            4.0,
            if stop <= tour.progress { theme::accent(painter.ctx()) } else { theme::RULE },
        );
    }
    painter.circle(at(tour.progress), 5.5, theme::PAPER, (2.0, theme::accent(painter.ctx())));
}
