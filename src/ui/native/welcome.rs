//! How to begin, shown until the visitor has.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Gui, layout::FooterSystems, model::ViewModel, panels::Panels, theme};
use crate::plugins::{
    editing::Planner,
    kiosk::KioskReset,
    shared::{Action, Actions, CameraMode, SceneOpened, TourState, UserSettings},
    visitor::Visitor,
};

/// Metres that the eye travels in a mode before its visitor is taken to know how.
const ENOUGH: [f32; 3] = [6.0, 25.0, 60.0];

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(FooterSystems::Advice));
}

fn draw(
    mut gui: ResMut<Gui>,
    visitor: Single<&Visitor>,
    settings: Res<UserSettings>,
    mode: Res<State<CameraMode>>,
    tour: Res<State<TourState>>,
    planner: Res<Planner>,
    (panels, view): (Res<Panels>, Res<ViewModel>),
    mut actions: ResMut<Actions>,
    mut resets: MessageReader<KioskReset>,
    mut opened: MessageReader<SceneOpened>,
    mut travelled: Local<[f32; 3]>,
    mut last: Local<Option<Vec3>>,
) {
    if resets.read().count() > 0 {
        *travelled = default();
    }
    if opened.read().count() > 0 {
        *last = None;
    }
    let mode = **mode;
    let is_free = *tour == TourState::Off && !visitor.is_gliding();
    let before = std::mem::replace(&mut *last, Some(visitor.pose.eye).filter(|_| is_free));
    travelled[mode as usize] += before.zip(*last).map_or(0.0, |(before, now)| before.distance(now));
    let is_in_the_way = gui.crowded || (gui.is_short() && gui.column > gui.content_rect().height() / 4.0);
    if travelled[mode as usize] > ENOUGH[mode as usize]
        || !is_free
        || view.resume.is_some()
        || view.directions.is_some()
        || planner.is_open()
        || panels.hides_campus()
        || is_in_the_way
    {
        return;
    }
    let key = |action: Action| action.hint(&settings);
    let keys = [Action::Forward, Action::Left, Action::Backward, Action::Right].map(key).join(" ");
    let advice = match mode {
        CameraMode::Walk if gui.touch => "Push the stick to walk\nDrag to look, tap to pick".to_owned(),
        CameraMode::Fly if gui.touch => "Drag to look up or down, and push the stick to fly that way".to_owned(),
        CameraMode::Overview if gui.touch => "Drag to pan · Pinch to zoom · Twist to turn".to_owned(),
        CameraMode::Walk => format!("{keys} to walk · Drag to look · Click a building or the ground"),
        CameraMode::Fly => {
            format!("{keys} to fly · {} and {} to rise and sink · Drag to look", key(Action::Jump), key(Action::Sink))
        }
        CameraMode::Overview => "Drag to pan · Right drag to orbit · Wheel to zoom".to_owned(),
    };
    let offers_tour = mode == CameraMode::Walk;
    let shown = gui.standing("welcome", egui::Align::Center).show(&gui, |ui| {
        theme::paper().inner_margin(egui::Margin { left: 12, right: 4, top: 4, bottom: 4 }).show(ui, |ui| {
            ui.horizontal(|ui| {
                let width = gui.content_rect().width() - if offers_tour { 208.0 } else { 92.0 };
                ui.label(ui.painter().layout(advice, egui::TextStyle::Body.resolve(ui.style()), theme::INK, width));
                if offers_tour && theme::primary(ui, "Take the tour").clicked() {
                    actions.trigger(Action::Tour);
                }
                if theme::cross(ui) {
                    *travelled = [f32::INFINITY; 3];
                }
            });
        });
    });
    gui.foot.push(shown.response.rect);
}
