//! The mode bar and the credit line.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, UiSystems,
    layout::FooterSystems,
    panels::{Panel, Panels},
    theme,
};
use crate::{
    formats::scene::Kind,
    plugins::{
        editing::{History, Planner},
        shared::{Action, Actions, ActiveScene, CameraMode, Kiosk, TourState, UserSettings, showing},
        visitor::Visitor,
        web_page::CopyLink,
    },
};

/// Points across. In a narrower window the bar leaves to the menu what it can, and edits have a row of their own.
const WIDE: f32 = 780.0;
/// Points that the credit line takes, even where there is none.
const CREDIT_HEIGHT: f32 = 18.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            draw_credits.after(super::begin).in_set(UiSystems::Begin).run_if(resource_exists::<ActiveScene>),
            draw_bar.in_set(FooterSystems::Bar),
            draw_extra_bar.in_set(UiSystems::Extra).run_if(not(showing(Kind::Campus))),
        ),
    );
}

/// A row of buttons, on top of what is at the bottom already.
fn row(gui: &Gui, name: &str, buttons: impl FnOnce(&mut egui::Ui)) -> egui::Rect {
    let filled = |ui: &mut egui::Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = ((gui.content_rect().width() - 270.0) / 12.0).clamp(3.0, 10.0);
        ui.horizontal(buttons);
    };
    gui.standing(name, egui::Align::Center)
        .show(gui, |ui| theme::paper().inner_margin(4).show(ui, filled))
        .response
        .rect
}

fn draw_bar(
    mut gui: ResMut<Gui>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    tour: Res<State<TourState>>,
    settings: Res<UserSettings>,
    history: Res<History>,
    scene: Res<ActiveScene>,
    planner: Res<Planner>,
    kiosk: Option<Res<Kiosk>>,
    mut panels: ResMut<Panels>,
    mut actions: ResMut<Actions>,
    mut copies: MessageWriter<CopyLink>,
    mut unsaved: Local<bool>,
) {
    if scene.is_changed() {
        *unsaved = scene.unsaved();
    }
    if *tour == TourState::Playing {
        return;
    }
    let (is_wide, published) = (gui.content_rect().width() >= WIDE, gui.published);
    let mut button = |ui: &mut egui::Ui, text: &str, action: Action, lit: bool| {
        if ui.add(egui::Button::selectable(lit, text)).on_hover_text(action.hint(&settings)).clicked() {
            actions.trigger(action);
        }
    };
    let mut edits = vec![("Undo", Action::Undo, history.can_undo()), ("Redo", Action::Redo, history.can_redo())];
    edits.extend((!published).then_some(("Save", Action::Save, *unsaved)));
    let has_edits = edits.iter().any(|&(_, _, possible)| possible);
    let draw_edits = |ui: &mut egui::Ui, button: &mut dyn FnMut(&mut egui::Ui, &str, Action, bool)| {
        for &(text, action, possible) in &edits {
            ui.add_enabled_ui(possible, |ui| button(ui, text, action, false));
        }
    };
    let taken = row(&gui, "bar", |ui| {
        for (own, action) in
            [(CameraMode::Walk, Action::Walk), (CameraMode::Fly, Action::Fly), (CameraMode::Overview, Action::Overview)]
        {
            if visitor.allows(own) {
                button(ui, &format!("{own:?}"), action, *mode == own);
            }
        }
        ui.separator();
        button(ui, "Tour", Action::Tour, *tour != TourState::Off);
        button(ui, "Map", Action::Map, panels.is_open(Panel::Map));
        if is_wide && ui.add(egui::Button::selectable(panels.is_open(Panel::Light), "Time")).clicked() {
            panels.toggle(Panel::Light);
        }
        if kiosk.is_none() && !published && (is_wide || gui.content_rect().width() > 440.0) {
            button(ui, "Plan", Action::Plan, planner.is_open());
        }
        if is_wide {
            if published && ui.add(theme::quiet("Copy link")).clicked() {
                copies.write(CopyLink);
            }
            if has_edits {
                ui.separator();
                draw_edits(ui, &mut button);
            }
            ui.separator();
            button(ui, "Help", Action::Help, panels.is_open(Panel::Help));
        }
        button(ui, "Menu", Action::Menu, panels.is_open(Panel::Menu));
    });
    gui.foot.push(taken);
    if has_edits && !is_wide {
        let taken = row(&gui, "edits", |ui| draw_edits(ui, &mut button));
        gui.foot.push(taken);
    }
}

fn draw_extra_bar(mut gui: ResMut<Gui>, kiosk: Option<Res<Kiosk>>, mut panels: ResMut<Panels>) {
    let buttons = |ui: &mut egui::Ui| {
        for (text, panel) in [("Scenes", Panel::Scenes), ("Menu", Panel::Menu)] {
            if ui.add(egui::Button::selectable(panels.is_open(panel), text)).clicked() {
                panels.toggle(panel);
            }
        }
    };
    if kiosk.is_none() {
        let taken = row(&gui, "extra bar", buttons);
        gui.foot.push(taken);
    }
}

fn draw_credits(mut gui: ResMut<Gui>, scene: Res<ActiveScene>) {
    let (credits, screen) = (scene.campus.report.credits.join(" · "), gui.content_rect());
    let painter = gui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "credits".into()));
    let text = painter.layout(credits, egui::FontId::proportional(11.0), theme::INK, screen.width() - 12.0);
    let plate = egui::Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom(), text.size() + egui::vec2(12.0, 4.0));
    gui.foot.push(screen.with_min_y(screen.bottom() - plate.height().max(CREDIT_HEIGHT)));
    if !text.text().is_empty() {
        painter.rect_filled(plate, egui::CornerRadius { nw: 5, ..default() }, theme::PAPER.gamma_multiply(0.8));
        painter.galley(plate.min + egui::vec2(6.0, 2.0), text, theme::INK);
    }
}
