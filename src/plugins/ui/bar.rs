//! The mode bar and the credit line.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, UiSystems,
    panels::{Panel, Panels},
    theme,
};
use crate::{
    formats::scene::{Kind, Mode},
    plugins::{
        play::{
            Comfort,
            cameras::Visitor,
            editing::{History, Planner},
            input::{Action, Actions},
            kiosk::Kiosk,
            tour::TourPlayer,
        },
        stage::{Stage, showing},
    },
};

/// Points from the bottom of the window to what stands along it, which leaves room for the credit line.
pub const FOOT: f32 = 24.0;
pub const ABOVE_BAR: f32 = FOOT + 42.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_bar.in_set(UiSystems::Bars)).add_systems(
        EguiPrimaryContextPass,
        (draw_extra_bar.run_if(not(showing(Kind::Campus))), draw_credits).chain().in_set(UiSystems::Extra),
    );
}

fn draw_bar(
    gui: Res<Gui>,
    visitor: Res<Visitor>,
    player: Res<TourPlayer>,
    comfort: Res<Comfort>,
    history: Res<History>,
    stage: Res<Stage>,
    planner: Res<Planner>,
    kiosk: Option<Res<Kiosk>>,
    mut panels: ResMut<Panels>,
    mut actions: ResMut<Actions>,
    mut unsaved: Local<bool>,
) {
    if stage.is_changed() {
        *unsaved = stage.unsaved();
    }
    if player.is_running() {
        return;
    }
    let mut button = |ui: &mut egui::Ui, text: &str, action: Action, lit: bool| {
        if ui.add(egui::Button::selectable(lit, text)).on_hover_text(action.hint(&comfort)).clicked() {
            actions.trigger(action);
        }
    };
    theme::place("bar", egui::Align2::CENTER_BOTTOM, [0.0, -FOOT]).show(&gui, |ui| {
        theme::paper().inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.horizontal(|ui| {
                for (mode, action) in
                    [(Mode::Walk, Action::Walk), (Mode::Fly, Action::Fly), (Mode::Overview, Action::Overview)]
                {
                    if visitor.allows(mode) {
                        button(ui, &format!("{mode:?}"), action, visitor.mode == mode);
                    }
                }
                ui.separator();
                button(ui, "Tour", Action::Tour, player.is_on());
                button(ui, "Map", Action::Map, panels.is_open(Panel::Map));
                if ui.add(egui::Button::selectable(panels.is_open(Panel::Light), "Time")).clicked() {
                    panels.toggle(Panel::Light);
                }
                if kiosk.is_none() {
                    button(ui, "Plan", Action::Plan, planner.is_open());
                }
                let edits = [
                    ("Undo", Action::Undo, history.can_undo()),
                    ("Redo", Action::Redo, history.can_redo()),
                    ("Save", Action::Save, *unsaved),
                ];
                if edits.iter().any(|&(_, _, possible)| possible) {
                    ui.separator();
                    for (text, action, possible) in edits {
                        ui.add_enabled_ui(possible, |ui| button(ui, text, action, false));
                    }
                }
                ui.separator();
                button(ui, "Help", Action::Help, panels.is_open(Panel::Help));
                button(ui, "Menu", Action::Menu, panels.is_open(Panel::Menu));
            });
        });
    });
}

fn draw_extra_bar(gui: Res<Gui>, kiosk: Option<Res<Kiosk>>, mut panels: ResMut<Panels>) {
    let place = theme::place("extra bar", egui::Align2::CENTER_BOTTOM, [0.0, -FOOT]);
    let buttons = |ui: &mut egui::Ui| {
        for (text, panel) in [("Scenes", Panel::Scenes), ("Menu", Panel::Menu)] {
            if ui.add(egui::Button::selectable(panels.is_open(panel), text)).clicked() {
                panels.toggle(panel);
            }
        }
    };
    if kiosk.is_none() {
        place.show(&gui, |ui| theme::paper().inner_margin(4).show(ui, |ui| ui.horizontal(buttons)));
    }
}

fn draw_credits(gui: Res<Gui>, stage: Res<Stage>) {
    let credits = &stage.campus.report.credits;
    if credits.is_empty() {
        return;
    }
    let (painter, screen) =
        (gui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "credits".into())), gui.content_rect());
    let text = painter.layout(credits.join(" · "), egui::FontId::proportional(11.0), theme::INK, screen.width() - 12.0);
    let plate = egui::Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom(), text.size() + egui::vec2(12.0, 4.0));
    painter.rect_filled(plate, egui::CornerRadius { nw: 5, ..default() }, theme::PAPER.gamma_multiply(0.8));
    painter.galley(plate.min + egui::vec2(6.0, 2.0), text, theme::INK);
}
