//! Draws the offer to resume a tour, and the question of what a link meant.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::{
    Gui, UiSystems, card,
    controls::Controls,
    layout::FooterSystems,
    model::{PromptView, ViewModel},
    theme,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            draw_suggestions.before(card::draw_card).in_set(UiSystems::Card).run_if(card::has_room),
            draw_resume.in_set(FooterSystems::Advice),
        ),
    );
}

fn draw_suggestions(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    let Some(prompt) = &view.suggestions else { return };
    gui.column = gui.column_sheet("suggestions", |ui| {
        question(ui, prompt, &mut controls);
        ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
            prompt.buttons.iter().for_each(|button| controls.button(ui, button));
        });
    });
}

fn draw_resume(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    let is_small = gui.is_narrow() || gui.is_short();
    let is_in_the_way = gui.crowded || is_small && (view.card.is_some() || view.directions.is_some());
    let Some(prompt) = view.resume.as_ref().filter(|_| !is_in_the_way) else { return };
    let taken = theme::sheet(&gui, gui.standing("resume", egui::Align::Center), 320.0, |ui| {
        question(ui, prompt, &mut controls);
        controls.row(ui, &prompt.buttons, |_, _| {});
    });
    gui.foot.push(taken);
}

fn question(ui: &mut Ui, prompt: &PromptView, controls: &mut Controls) {
    if theme::closable(ui, egui::RichText::new(&prompt.text)) {
        controls.send(prompt.close.clone());
    }
}
