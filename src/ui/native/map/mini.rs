//! The small map in the corner.

use bevy::prelude::*;
use bevy_egui::egui;

use super::chart::{MapOverlay, MapTexture, MapViewport, north};
use crate::{
    plugins::shared::{TourState, UserSettings},
    ui::native::{Gui, model::ViewModel, panels::Panels, theme},
};

const SIDE: f32 = 148.0;
const SMALL_SIDE: f32 = 108.0;
const METRES_PER_POINT: f32 = 2.0;

pub(crate) fn draw(
    mut gui: ResMut<Gui>,
    settings: Res<UserSettings>,
    tour: Res<State<TourState>>,
    (panels, view): (Res<Panels>, Res<ViewModel>),
    mut marks: MapOverlay,
    mut chart: Local<MapTexture>,
) {
    let is_small = gui.is_narrow() || gui.is_short();
    if !settings.minimap || panels.hides_campus() || gui.crowded || (is_small && *tour == TourState::Playing) {
        return;
    }
    let side = if is_small { SMALL_SIDE } else { SIDE };
    let shown = gui.standing("minimap", egui::Align::Max).show(&gui, |ui| {
        let (screen, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::CLICK);
        let framing =
            MapViewport { screen: screen.shrink(3.0), centre: marks.here(), metres_per_point: METRES_PER_POINT };
        chart.paint(&ui.painter_at(framing.screen), framing, 100.0, &mut marks);
        marks.paint(&ui.painter_at(framing.screen), framing);
        marks.paint_visitor(&ui.painter_at(framing.screen), framing);
        ui.painter().rect_stroke(screen, 9, (5.0, theme::PAPER), egui::StrokeKind::Inside);
        north(ui.painter(), framing.screen);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked() && !view.search.open) {
            marks.guide.stroll_to(framing.on_campus(at));
        }
    });
    gui.foot.push(shown.response.rect);
}
