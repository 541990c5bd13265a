//! The map that fills the window, to pan, zoom and walk from.

use bevy::prelude::*;
use bevy_egui::egui;
use geo::Contains;

use super::chart::{MapOverlay, MapTexture, MapViewport, north};
use crate::{
    campus::{Campus, Rect, edit::CampusObject, plane::coord, search::Target},
    plugins::shared::{Action, Actions},
    ui::{
        Gui, distance_text,
        labels::Labels,
        panels::{Panel, Panels},
        theme,
    },
};

const CLOSEST: f32 = 0.15;
const MOST_NAMES: usize = 70;

/// Where the full map is panned and zoomed to.
#[derive(Resource, Default)]
pub struct FullMap {
    /// None while the map is shut.
    framing: Option<MapViewport>,
    /// Whether it was last moved by keys, so that its middle is what Enter walks to.
    by_keys: bool,
    entered: bool,
}

/// While the map is open, the keys that would move the visitor move it.
pub fn obey_keys(time: Res<Time>, panels: Res<Panels>, mut actions: ResMut<Actions>, mut map: ResMut<FullMap>) {
    let map = &mut *map;
    if !panels.is_open(Panel::Map) {
        *map = FullMap::default();
    }
    let Some(framing) = &mut map.framing else { return };
    let way = actions.stride() * Vec2::new(1.0, -1.0) + Vec2::X * actions.axis(Action::TurnLeft, Action::TurnRight);
    framing.centre += way * 420.0 * framing.metres_per_point * time.delta_secs();
    framing.metres_per_point *= 1.5_f32.powf(actions.count(Action::Slower) - actions.count(Action::Faster));
    map.by_keys |= way != Vec2::ZERO;
    map.entered = actions.pressed(Action::Pick);
    actions
        .hold_back(|action| action.is_positional() || matches!(action, Action::Pick | Action::Faster | Action::Slower));
}

pub fn draw(
    gui: Res<Gui>,
    labels: Res<Labels>,
    mut panels: ResMut<Panels>,
    mut map: ResMut<FullMap>,
    mut marks: MapOverlay,
    mut chart: Local<MapTexture>,
) {
    if !panels.is_open(Panel::Map) {
        *chart = MapTexture::default();
        return;
    }
    let (screen, extent, map) = (gui.content_rect(), marks.scene.campus.extent, &mut *map);
    let whole = (extent.size() / Vec2::new(screen.width(), screen.height())).max_element().max(CLOSEST) * 1.1;
    let framing = map.framing.get_or_insert_with(|| {
        let centre = if whole <= 1.6 { extent.centre() } else { marks.here() };
        MapViewport { screen, centre, metres_per_point: whole.min(1.6) }
    });
    framing.screen = screen;
    // Behind the other panels, so that search, directions and the bar stay in reach.
    theme::place("map", egui::Align2::LEFT_TOP, [0.0; 2]).order(egui::Order::Background).show(&gui, |ui| {
        let (_, response) = ui.allocate_exact_size(screen.size(), egui::Sense::CLICK | egui::Sense::DRAG);
        let dragged = response.drag_delta();
        framing.centre -= Vec2::new(dragged.x, dragged.y) * framing.metres_per_point;
        let pivot = response.hover_pos().unwrap_or(screen.center());
        let held = framing.on_campus(pivot);
        if response.hovered() {
            framing.metres_per_point /=
                ui.input(|input| (input.smooth_scroll_delta.y / 200.0).exp() * input.zoom_delta());
        }
        framing.metres_per_point = framing.metres_per_point.clamp(CLOSEST, whole * 1.5);
        framing.centre = extent.clamp(framing.centre + (held - framing.on_campus(pivot)));

        chart.paint(ui.painter(), *framing, 48.0, &mut marks);
        names(ui.painter(), *framing, &labels, &marks.scene.campus);
        marks.paint(ui.painter(), *framing);
        north(
            ui.painter(),
            screen.shrink(theme::GAP).with_min_y(if gui.is_narrow() { gui.column } else { theme::GAP }),
        );
        scale_bar(ui.painter(), *framing, gui.floor_at(egui::Rangef::new(20.0, 160.0)));
        if map.by_keys {
            ui.painter().circle_stroke(screen.center(), 7.0, (2.0, theme::INK));
        }

        let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
        if let Some(point) =
            clicked.or(std::mem::take(&mut map.entered).then_some(screen.center())).map(|at| framing.on_campus(at))
        {
            let buildings = &marks.scene.campus.buildings;
            let within = buildings
                .indices_in(Rect::around(point, 0.0))
                .find(|&i| buildings[i].outline.0.contains(&coord(point)));
            marks.selection.set_things(within.map(CampusObject::Building));
            marks.guide.walk_to(within.map_or(Target::Point(point), Target::Building));
            panels.reveal_campus();
        }
    });
}

/// The most prominent names that fit.
fn names(painter: &egui::Painter, framing: MapViewport, labels: &Labels, campus: &Campus) {
    let mut taken: Vec<egui::Rect> = Vec::new();
    for label in &labels.all {
        let at = framing.on_screen(label.target.at(campus));
        if !framing.screen.contains(at) || taken.iter().any(|other| other.expand(12.0).contains(at)) {
            continue;
        }
        let mut job =
            egui::text::LayoutJob::simple(label.text.clone(), egui::FontId::proportional(12.0), theme::INK, 120.0);
        job.halign = egui::Align::Center;
        let text = painter.layout_job(job);
        let plate = egui::Rect::from_center_size(at, text.size() + egui::vec2(6.0, 2.0));
        if !taken.iter().any(|other| other.expand(8.0).intersects(plate)) {
            painter.rect_filled(plate, 3, theme::PAPER.gamma_multiply(0.6));
            painter.galley(plate.center_top() + egui::vec2(0.0, 1.0), text, theme::INK);
            taken.push(plate);
        }
        if taken.len() == MOST_NAMES {
            break;
        }
    }
}

fn scale_bar(painter: &egui::Painter, framing: MapViewport, floor: f32) {
    let most = 140.0 * framing.metres_per_point;
    let power = 10_f32.powf(most.log10().floor());
    let metres = [5.0, 2.0].map(|step| step * power).into_iter().find(|&metres| metres <= most).unwrap_or(power);
    let start = egui::pos2(20.0, floor);
    painter.line_segment([start, start + egui::vec2(metres / framing.metres_per_point, 0.0)], (2.0, theme::INK));
    let font = egui::FontId::proportional(12.0);
    painter.text(start - egui::vec2(0.0, 4.0), egui::Align2::LEFT_BOTTOM, distance_text(metres), font, theme::INK);
}
