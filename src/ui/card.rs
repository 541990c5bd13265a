//! Draws the card of what is picked.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    Gui, UiSystems,
    controls::Controls,
    model::{UiAction, ViewModel},
    panels::Panels,
    theme,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_card.in_set(UiSystems::Card).run_if(has_room));
}

/// Search results take the left column, and so does a panel in a window that has only that one.
pub(crate) fn has_room(gui: Res<Gui>, view: Res<ViewModel>, panels: Res<Panels>) -> bool {
    !(view.search.open || gui.is_narrow() && panels.takes_corner())
}

pub(crate) fn draw_card(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    let Some(card) = &view.card else { return };
    gui.column = gui.column_sheet("card", |ui| {
        if theme::title(ui, &card.title) {
            controls.send(UiAction::CloseCard);
        }
        if !card.subtitle.is_empty() {
            theme::note(ui, &card.subtitle);
        }
        card.fact.iter().for_each(|fact| _ = ui.label(fact));
        if let Some(description) = &card.description {
            theme::scrolling("description", if gui.is_narrow() { 60.0 } else { 140.0 })
                .show(ui, |ui| ui.label(description));
        }
        controls.row(ui, &card.buttons, |_, _| {});
        // The directions, if there are any, have this choice already.
        if view.directions.is_none() {
            ui.horizontal(|ui| {
                controls.step_free(ui, &view.step_free);
                controls.slope(ui, &view.step_free);
            });
        }
        if !card.tools.is_empty() {
            ui.separator();
            controls.row(ui, &card.tools, |_, _| {});
        }
        card.notes.iter().for_each(|note| theme::note(ui, note));
        theme::warnings(ui, &card.warnings);
    });
}
