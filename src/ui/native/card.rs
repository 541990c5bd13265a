//! Draws the card of what is picked.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{Gui, UiSystems, controls::Controls, model::ViewModel, panels::Panels};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_card.in_set(UiSystems::Card).run_if(has_room));
}

/// Search results take the left column, and so does a panel in a window that has only that one.
pub(crate) fn has_room(gui: Res<Gui>, view: Res<ViewModel>, panels: Res<Panels>) -> bool {
    !(view.search.open || gui.is_narrow() && panels.takes_corner())
}

pub(crate) fn draw_card(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    if let Some(chips) = &view.categories {
        gui.column = gui.column_sheet("categories", |ui| controls.row(ui, &chips.options, |_, _| {}));
    }
    let Some(card) = view.card.as_ref().or(view.nearby.as_ref()) else { return };
    let room = gui.column_room().min(if gui.is_narrow() { gui.content_rect().height() / 2.0 } else { f32::MAX });
    gui.column = gui.column_sheet("card", |ui| controls.panel(ui, card, room));
}
