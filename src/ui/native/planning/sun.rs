//! The choices, key and figures of the sun-hours map.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui};
use jiff::civil::Date;

use super::{area_text, in_words};
use crate::{
    formats::style::Colour,
    geometry::sun_picture::{CHANGE, FULL_CHANGE, HOURS},
    plugins::{
        collision::on_ground,
        shared::{ActiveScene, Clock, Eye, Pointer},
        sun_study::{SunMap, SunStudyView, SunView},
    },
    ui::{
        model::date_blocks,
        native::{controls::Controls, theme},
    },
};

/// The part of the planning panel that chooses and explains the sun-hours map.
#[derive(SystemParam)]
pub(crate) struct SunPanel<'w> {
    sunlight: ResMut<'w, SunStudyView>,
    clock: Res<'w, Clock>,
    controls: Controls<'w>,
    pointer: Res<'w, Pointer>,
    eye: Res<'w, Eye>,
}

impl SunPanel<'_> {
    pub(crate) fn date(&self) -> Date {
        self.clock.date()
    }

    /// It opens on what the plan changes, if it changes any building.
    pub(crate) fn want(&mut self, wanted: bool, scene: &ActiveScene) {
        let usual = if scene.campus.plan.buildings.is_empty() { SunView::After } else { SunView::Change };
        self.sunlight.view = wanted.then(|| self.sunlight.view.unwrap_or(usual));
    }

    pub(crate) fn draw(&mut self, ui: &mut Ui, scene: &ActiveScene) {
        self.controls.blocks(ui, &date_blocks(&self.clock, &default()));
        ui.horizontal(|ui| {
            for view in [SunView::Before, SunView::After, SunView::Change] {
                ui.selectable_value(&mut self.sunlight.view, Some(view), in_words(view));
            }
            if self.sunlight.is_working() {
                theme::note(ui, "Working…");
            }
        });
        let Some(map) = &self.sunlight.shown else { return };
        key(ui, map);
        let total = |area: fn(&_) -> f32| area_text(map.studies.iter().map(area).sum::<f32>().into());
        ui.label(format!("{} loses an hour of sun or more", total(|study| study.losing)));
        ui.label(format!("{} gains an hour or more", total(|study| study.gaining)));
        let ray = self.pointer.at.map(|pixel| self.eye.ray(self.pointer.window_size, pixel));
        let point = ray.map(|ray| on_ground(&scene.campus.terrain, self.eye.pose.eye, ray).xz());
        let under = point.and_then(|point| {
            let study = map.studies.iter().find(|study| study.maps[0].rect.contains(point))?;
            Some(
                study
                    .maps
                    .each_ref()
                    .map(|map| map.at(point).map_or("built on".to_owned(), |hours| format!("{hours:.1} h"))),
            )
        });
        match under {
            Some([before, after]) => theme::note(ui, format!("Under the pointer: {before} before, {after} after")),
            None => theme::note(ui, "Clear sky. Buildings and hills shade; trees do not."),
        }
    }
}

fn key(ui: &mut Ui, map: &SunMap) {
    let daylight = map.studies.first().map_or(0.0, |study| study.maps[0].daylight);
    let (ramp, low, high) = match map.view {
        SunView::Change => (CHANGE, format!("{FULL_CHANGE} h less"), format!("{FULL_CHANGE} h more")),
        _ => (HOURS, "No sun".to_owned(), format!("All {daylight:.1} h")),
    };
    let (bar, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), 10.0), egui::Sense::hover());
    let mut mesh = egui::Mesh::default();
    for (i, Colour([red, green, blue])) in (0_u32..).zip(ramp) {
        let x = egui::lerp(bar.x_range(), i as f32 / (ramp.len() - 1) as f32);
        for y in [bar.top(), bar.bottom()] {
            mesh.colored_vertex(egui::pos2(x, y), egui::Color32::from_rgb(red, green, blue));
        }
        if i > 0 {
            mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| 2 * i - 2 + corner));
        }
    }
    ui.painter().add(mesh);
    egui::Sides::new().height(12.0).show(ui, |ui| theme::note(ui, low), |ui| theme::note(ui, high));
}
