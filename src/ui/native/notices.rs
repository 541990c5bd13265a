//! Messages, and the progress of loading.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, UiSystems, capitalised,
    controls::Controls,
    model::{UiAction, ViewModel},
    theme,
};
use crate::plugins::{loading::SceneLoad, shared::ActiveScene};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Dialogs));
}

fn draw(
    gui: Res<Gui>,
    loading: Option<Single<&SceneLoad>>,
    scene: Option<Res<ActiveScene>>,
    view: Res<ViewModel>,
    mut controls: Controls,
) {
    if scene.is_none() {
        gui.layer_painter(egui::LayerId::background()).rect_filled(gui.content_rect(), 0, theme::WASH);
    }
    if let Some((step, done)) = loading.map(|loading| loading.progress()) {
        theme::sheet(&gui, theme::place("loading", egui::Align2::CENTER_CENTER, [0.0; 2]), 300.0, |ui| {
            ui.label(egui::RichText::new("Campus Roam").heading().color(theme::accent(ui.ctx())));
            ui.add(egui::ProgressBar::new(done).desired_height(6.0));
            theme::note(ui, capitalised(&step));
        });
    }

    let mut top = if gui.is_narrow() { gui.column } else { gui.top };
    let place = |name, top| theme::place(name, egui::Align2::CENTER_TOP, [0.0, top]);
    if let Some(text) = &view.failure {
        let taken = theme::sheet(&gui, place("failure", top).order(egui::Order::Foreground), 560.0, |ui| {
            // The lines after the first may point into a file, and so have to line up.
            let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
            if theme::closable(ui, egui::RichText::new(first).color(theme::ALARM)) {
                controls.send(UiAction::Dismiss);
            }
            if !rest.is_empty() {
                theme::scrolling("details", 240.0).show(ui, |ui| ui.monospace(rest));
            }
        });
        top = taken.bottom() + theme::GAP / 2.0;
    }
    if let Some(text) = &view.news {
        place("news", top).order(egui::Order::Tooltip).interactable(false).show(&gui, |ui| {
            let words = ui.painter().layout(
                text.clone(),
                egui::FontId::proportional(14.5),
                theme::PAPER,
                theme::fitted(&gui, 520.0),
            );
            let (plate, _) = ui.allocate_exact_size(words.size() + egui::vec2(28.0, 16.0), egui::Sense::hover());
            ui.painter().rect_filled(plate, 10, theme::accent(ui.ctx()));
            ui.painter().galley(plate.min + egui::vec2(14.0, 8.0), words, theme::PAPER);
        });
    }
}
