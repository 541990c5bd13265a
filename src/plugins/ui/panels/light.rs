//! The time of day, the date and the weather.

use bevy::prelude::*;
use bevy_egui::egui::{self, Slider};

use super::Panels;
use crate::{
    formats::style::Weather,
    plugins::{
        stage::{Clock, Stage},
        ui::{Gui, theme},
    },
};

pub fn draw(gui: Res<Gui>, mut panels: ResMut<Panels>, mut clock: ResMut<Clock>, mut stage: ResMut<Stage>) {
    let before = (i16::from(clock.hour()) * 60 + i16::from(clock.minute()), clock.day_of_year());
    let ((mut minute, mut day), mut weather) = (before, stage.file.sky.weather);
    panels.show(&gui, "Time and weather", |ui, _| {
        ui.spacing_mut().slider_width = ui.available_width();
        let mut slider = |name: &str, reading: String, slider: Slider| {
            egui::Sides::new().show(ui, |ui| theme::note(ui, name), |ui| ui.label(reading));
            ui.add(slider.show_value(false).smart_aim(false).clamping(egui::SliderClamping::Edits));
        };
        slider("Time", clock.strftime("%H:%M").to_string(), Slider::new(&mut minute, 0..=1435).step_by(5.0));
        slider("Date", clock.strftime("%-d %B").to_string(), Slider::new(&mut day, 1..=clock.days_in_year()));
        ui.horizontal(|ui| {
            for choice in [Weather::Clear, Weather::Cloudy, Weather::Overcast, Weather::Foggy] {
                ui.selectable_value(&mut weather, choice, format!("{choice:?}"));
            }
        });
    });
    if weather != stage.file.sky.weather {
        stage.file.sky.weather = weather;
    }
    if (minute, day) != before
        && let Ok(time) = clock.with().day_of_year(day).hour((minute / 60) as i8).minute((minute % 60) as i8).build()
    {
        clock.0 = time;
    }
}
