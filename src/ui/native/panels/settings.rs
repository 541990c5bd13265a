//! The visitor's own settings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Slider};

use super::{Panel, Panels};
use crate::{
    formats::settings::Settings,
    plugins::shared::UserSettings,
    ui::native::{Gui, theme},
};

pub(crate) fn draw(gui: Res<Gui>, mut stored: ResMut<UserSettings>, mut panels: ResMut<Panels>) {
    let mut settings = stored.0.clone();
    let mut keys_wanted = false;
    panels.show(&gui, "Settings", |ui, _| {
        ui.spacing_mut().slider_width = 130.0;
        egui::Grid::new("settings").show(ui, |ui| {
            for (name, value, range, step, unit) in [
                ("Field of view", &mut settings.field_of_view, Settings::FIELD_OF_VIEW, 1.0, "°"),
                ("Sensitivity", &mut settings.sensitivity, Settings::SENSITIVITY, 0.1, "×"),
                ("Speed", &mut settings.speed, Settings::SPEED, 0.1, "×"),
                ("Eye height", &mut settings.eye_height, Settings::EYE_HEIGHT, 0.05, " m"),
                ("Text size", &mut settings.ui_scale, Settings::UI_SCALE, 0.05, "×"),
            ] {
                ui.label(name);
                ui.add(Slider::new(value, range).step_by(step).suffix(unit).clamping(egui::SliderClamping::Edits));
                ui.end_row();
            }
        });
        ui.checkbox(&mut settings.invert, "Invert looking up and down");
        ui.checkbox(&mut settings.reduced_motion, "Reduced motion: cut between places");
        ui.checkbox(&mut settings.labels, "Names over buildings");
        ui.checkbox(&mut settings.minimap, "Minimap");
        ui.separator();
        ui.checkbox(&mut settings.step_free, "Step-free routes, for a wheelchair");
        ui.add_enabled_ui(settings.step_free, |ui| {
            let slope = Slider::new(&mut settings.max_slope, Settings::MAX_SLOPE).step_by(0.5).suffix("%");
            theme::gauge(ui, "Slope limit", slope);
        });
        ui.separator();
        ui.horizontal(|ui| {
            keys_wanted = !gui.touch && ui.button("Change keys").clicked();
            if ui.button("Restore defaults").clicked() {
                settings = Settings { keys: std::mem::take(&mut settings.keys), ..default() };
            }
        });
    });
    if keys_wanted {
        panels.toggle(Panel::Help);
    }
    if settings != stored.0 {
        stored.0 = settings;
    }
}
