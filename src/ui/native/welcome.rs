//! Draws the advice on how to begin.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Gui, controls::Controls, layout::FooterSystems, model::ViewModel, theme};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(FooterSystems::Advice));
}

fn draw(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    let is_in_the_way = gui.crowded || (gui.is_short() && gui.column > gui.content_rect().height() / 4.0);
    let Some(advice) = view.welcome.as_ref().filter(|_| !is_in_the_way) else { return };
    let shown = gui.standing("welcome", egui::Align::Center).show(&gui, |ui| {
        theme::paper().inner_margin(egui::Margin { left: 12, right: 4, top: 4, bottom: 4 }).show(ui, |ui| {
            ui.horizontal(|ui| {
                let width = gui.content_rect().width() - if advice.buttons.is_empty() { 92.0 } else { 228.0 };
                let font = egui::TextStyle::Body.resolve(ui.style());
                ui.label(ui.painter().layout(advice.text.clone(), font, theme::INK, width));
                advice.buttons.iter().for_each(|button| controls.button(ui, button));
                if theme::cross(ui) {
                    controls.send(advice.close.clone());
                }
            });
        });
    });
    gui.foot.push(shown.response.rect);
}
