//! Messages, and the progress of loading.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Gui, UiSystems, capitalised, theme};
use crate::plugins::{
    loading::SceneLoad,
    shared::{Action, Actions, ActiveScene, Notice, PlaySystems, SceneError, SceneOpened},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Update, collect.in_set(PlaySystems::Intercept).before(super::panels::obey_keys))
        .add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Dialogs));
}

#[derive(Resource, Default)]
struct Notices {
    failure: Option<Notice>,
    /// With the seconds that it has left.
    news: Option<(String, f32)>,
}

fn collect(
    time: Res<Time>,
    mut arriving: MessageReader<Notice>,
    mut failures: MessageReader<SceneError>,
    mut opened: MessageReader<SceneOpened>,
    mut notices: ResMut<Notices>,
    mut actions: ResMut<Actions>,
) {
    notices.news = notices.news.take().map(|(text, left)| (text, left - time.delta_secs())).filter(|news| news.1 > 0.0);
    if opened.read().count() > 0 || (notices.failure.is_some() && actions.take(Action::Back)) {
        notices.failure = None;
    }
    let failures = failures.read().map(|failure| Notice { text: failure.0.clone(), failure: true, topic: None });
    for notice in arriving.read().cloned().chain(failures) {
        if notice.failure {
            eprintln!("error: {}", notice.text);
            notices.failure = Some(notice);
        } else {
            notices.failure.take_if(|failure| notice.settles(failure));
            let seconds = 2.0 + notice.text.len() as f32 / 18.0;
            notices.news = Some((notice.text, seconds));
        }
    }
}

fn draw(
    gui: Res<Gui>,
    loading: Option<Single<&SceneLoad>>,
    scene: Option<Res<ActiveScene>>,
    mut notices: ResMut<Notices>,
) {
    if scene.is_none() {
        gui.layer_painter(egui::LayerId::background()).rect_filled(gui.content_rect(), 0, theme::WASH);
    }
    if let Some((step, done)) = loading.map(|loading| loading.progress()) {
        theme::sheet(&gui, theme::place("loading", egui::Align2::CENTER_CENTER, [0.0; 2]), 300.0, |ui| {
            ui.label(egui::RichText::new("Campus Roam").heading().color(theme::ACCENT));
            ui.add(egui::ProgressBar::new(done).desired_height(6.0));
            theme::note(ui, capitalised(&step));
        });
    }

    let mut top = if gui.is_narrow() { gui.column } else { gui.top };
    let place = |name, top| theme::place(name, egui::Align2::CENTER_TOP, [0.0, top]);
    if let Some(Notice { text, .. }) = notices.failure.clone() {
        let taken = theme::sheet(&gui, place("failure", top).order(egui::Order::Foreground), 560.0, |ui| {
            // The lines after the first may point into a file, and so have to line up.
            let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
            ui.colored_label(theme::ALARM, first);
            if !rest.is_empty() {
                theme::scrolling("details", 240.0).show(ui, |ui| ui.monospace(rest));
            }
            if ui.button("Dismiss").clicked() {
                notices.failure = None;
            }
        });
        top = taken.bottom() + theme::GAP / 2.0;
    }
    if let Some((text, _)) = &notices.news {
        place("news", top).order(egui::Order::Tooltip).interactable(false).show(&gui, |ui| {
            let words = ui.painter().layout(
                text.clone(),
                egui::FontId::proportional(14.5),
                theme::PAPER,
                theme::fitted(&gui, 520.0),
            );
            let (plate, _) = ui.allocate_exact_size(words.size() + egui::vec2(28.0, 16.0), egui::Sense::hover());
            ui.painter().rect_filled(plate, 10, theme::ACCENT);
            ui.painter().galley(plate.min + egui::vec2(14.0, 8.0), words, theme::PAPER);
        });
    }
}
