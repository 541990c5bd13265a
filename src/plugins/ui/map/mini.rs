//! The small map in the corner.

use bevy::prelude::*;
use bevy_egui::egui;

use super::chart::{Chart, Framing, Marks, north};
use crate::plugins::{
    play::Comfort,
    ui::{Gui, bar::FOOT, panels::Panels, theme},
};

const SIDE: f32 = 148.0;
const METRES_PER_POINT: f32 = 2.0;
/// Points across; a narrower window has no room for it beside the bar.
const NARROWEST_WINDOW: f32 = 930.0;

pub fn draw(gui: Res<Gui>, comfort: Res<Comfort>, panels: Res<Panels>, mut marks: Marks, mut chart: Local<Chart>) {
    if !comfort.minimap || panels.hides_campus() {
        return;
    }
    let lift = if gui.content_rect().width() < NARROWEST_WINDOW { 48.0 } else { 0.0 };
    theme::place("minimap", egui::Align2::RIGHT_BOTTOM, [-theme::GAP, -FOOT - lift]).show(&gui, |ui| {
        let (screen, response) = ui.allocate_exact_size(egui::Vec2::splat(SIDE), egui::Sense::CLICK);
        let framing = Framing { screen: screen.shrink(3.0), centre: marks.here(), metres_per_point: METRES_PER_POINT };
        chart.paint(&ui.painter_at(framing.screen), framing, 100.0, &mut marks);
        marks.paint(&ui.painter_at(framing.screen), framing);
        ui.painter().rect_stroke(screen, 9, (5.0, theme::PAPER), egui::StrokeKind::Inside);
        north(ui.painter(), framing.screen);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            marks.guide.stroll_to(framing.on_campus(at));
        }
    });
}
