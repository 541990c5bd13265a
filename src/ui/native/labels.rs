//! Draws the labels and marks that lie over the picture.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, UiSystems,
    model::{
        ViewModel,
        overlay::{Cursor, OverlayView, TextScale},
    },
    painting::Easel,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw_labels.in_set(UiSystems::Labels));
}

pub(crate) fn draw_labels(gui: Res<Gui>, view: Res<OverlayView>, model: Res<ViewModel>, mut scale: ResMut<TextScale>) {
    scale.0 = gui.zoom_factor();
    let easel = Easel { painter: &gui.layer_painter(egui::LayerId::background()), origin: egui::Pos2::ZERO };
    if model.panorama.is_none() {
        view.labels.iter().for_each(|label| easel.label(label));
        view.shapes.iter().for_each(|shape| easel.shape(shape));
        view.pins.iter().filter(|_| view.map.is_none()).for_each(|pin| easel.pin(pin));
    }
    match view.cursor {
        _ if gui.output(|own| own.cursor_icon != default()) => {}
        Cursor::Auto => {}
        Cursor::Pointer => gui.set_cursor_icon(egui::CursorIcon::PointingHand),
        Cursor::Move => gui.set_cursor_icon(egui::CursorIcon::Move),
    }
}
