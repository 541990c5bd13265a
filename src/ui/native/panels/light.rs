//! The time of day, the date and the weather.

use bevy::prelude::*;
use bevy_egui::egui::{self, Slider};

use super::Panels;
use crate::{
    formats::style::Weather,
    plugins::shared::{ActiveScene, Clock},
    ui::native::{Gui, theme},
};

pub(crate) fn draw(
    gui: Res<Gui>,
    mut panels: ResMut<Panels>,
    mut clock: ResMut<Clock>,
    mut scene: ResMut<ActiveScene>,
) {
    let mut weather = scene.file.sky.weather;
    panels.show(&gui, "Time and weather", |ui, _| {
        let mut minute = i16::from(clock.hour()) * 60 + i16::from(clock.minute());
        if slider(ui, "Time", clock.strftime("%H:%M"), Slider::new(&mut minute, 0..=1435).step_by(5.0))
            && let Ok(time) = clock.with().hour((minute / 60) as i8).minute((minute % 60) as i8).build()
        {
            clock.0 = time;
        }
        date_slider(ui, &mut clock);
        ui.horizontal_wrapped(|ui| {
            for choice in Weather::ALL {
                ui.selectable_value(&mut weather, choice, format!("{choice:?}"));
            }
        });
    });
    if weather != scene.file.sky.weather {
        scene.file.sky.weather = weather;
    }
}

/// With the solstices and an equinox a click away.
pub(crate) fn date_slider(ui: &mut egui::Ui, clock: &mut ResMut<Clock>) {
    let mut day = clock.day_of_year();
    let moved = slider(ui, "Date", clock.strftime("%-d %B"), Slider::new(&mut day, 1..=clock.days_in_year()));
    let mut chosen = moved.then(|| clock.with().day_of_year(day));
    ui.horizontal(|ui| {
        for (month, text) in [(3, "21 March"), (6, "21 June"), (12, "21 December")] {
            if ui.add(egui::Button::new(egui::RichText::new(text).small())).clicked() {
                chosen = Some(clock.with().month(month).day(21));
            }
        }
    });
    if let Some(Ok(time)) = chosen.map(|date| date.build()) {
        clock.0 = time;
    }
}

/// True when it was moved.
fn slider(ui: &mut egui::Ui, name: &str, reading: impl ToString, slider: Slider) -> bool {
    ui.spacing_mut().slider_width = ui.available_width();
    egui::Sides::new().show(ui, |ui| theme::note(ui, name), |ui| ui.label(reading.to_string()));
    ui.add(slider.show_value(false).smart_aim(false).clamping(egui::SliderClamping::Edits)).changed()
}
