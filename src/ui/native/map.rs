//! Draws the minimap and the full map.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, vec2},
};

use super::{
    Gui, UiSystems,
    controls::Controls,
    layout::FooterSystems,
    model::{
        MapAction, UiAction,
        overlay::{ChartView, OverlayView},
    },
    painting::Easel,
    photos::texture_of,
    theme,
};
use crate::geometry::map_picture;

const SIDE: f32 = 148.0;
const SMALL_SIDE: f32 = 108.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        ((draw_minimap, draw_buttons).in_set(FooterSystems::Corners), draw_map.in_set(UiSystems::Panels)),
    );
}

/// The textures of a map's pictures, by their keys.
#[derive(Default)]
struct Textures(Vec<(u32, egui::TextureHandle)>);

impl Textures {
    fn paint(&mut self, easel: Easel, chart: &ChartView) {
        let (painter, whole) = (easel.painter, egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)));
        self.0.retain(|(key, _)| chart.pictures.iter().any(|picture| picture.key == *key));
        let placed =
            chart.pictures.iter().map(|own| (own, egui::Rect::from([own.min, own.max].map(|at| easel.place(at)))));
        // Each layer over the whole window costs a software driver dear.
        if !placed.clone().next().is_some_and(|(_, rect)| rect.contains_rect(painter.clip_rect())) {
            let [red, green, blue] = map_picture::BEYOND.0;
            painter.rect_filled(painter.clip_rect(), 0, egui::Color32::from_rgb(red, green, blue));
        }
        for (picture, rect) in placed {
            let index = self.0.iter().position(|(key, _)| *key == picture.key).unwrap_or_else(|| {
                self.0.push((picture.key, texture_of(painter.ctx(), &picture.image, default())));
                self.0.len() - 1
            });
            painter.image(self.0[index].1.id(), rect, whole, egui::Color32::WHITE);
        }
    }
}

fn draw_minimap(mut gui: ResMut<Gui>, view: Res<OverlayView>, mut controls: Controls, mut textures: Local<Textures>) {
    let Some(chart) = &view.minimap else { return };
    let side = if gui.is_narrow() || gui.is_short() { SMALL_SIDE } else { SIDE };
    let shown = gui.standing("minimap", egui::Align::Max).show(&gui, |ui| {
        let (frame, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::CLICK);
        let easel = Easel { painter: &ui.painter_at(frame.shrink(3.0)), origin: frame.center() };
        textures.paint(easel, chart);
        chart.shapes.iter().for_each(|shape| easel.shape(shape));
        ui.painter().rect_stroke(frame, 9, (5.0, theme::PAPER), egui::StrokeKind::Inside);
        north(ui.painter(), frame.shrink(3.0), &chart.north);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            controls.send(UiAction::Map(MapAction::Stroll(easel.position(at))));
        }
    });
    gui.foot.push(shown.response.rect);
}

/// They stand where the minimap otherwise does.
fn draw_buttons(mut gui: ResMut<Gui>, view: Res<OverlayView>, mut controls: Controls) {
    let Some(map) = &view.map else { return };
    let shown = gui.standing("map buttons", egui::Align::Max).show(&gui, |ui| {
        theme::paper().inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(30.0);
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            let contents = |ui: &mut egui::Ui| map.buttons.iter().for_each(|button| controls.quiet(ui, button));
            // In a narrow window, panels need the height.
            if gui.is_narrow() { ui.horizontal(contents) } else { ui.vertical(contents) }
        })
    });
    gui.foot.push(shown.response.rect);
}

fn draw_map(
    gui: Res<Gui>,
    view: Res<OverlayView>,
    mut controls: Controls,
    (mut textures, mut pointed): (Local<Textures>, Local<Option<Vec2>>),
) {
    let Some(map) = &view.map else { return textures.0.clear() };
    let screen = gui.content_rect();
    // Behind the other panels, so that search, directions and the bar stay in reach.
    theme::place("map", egui::Align2::LEFT_TOP, [0.0; 2]).order(egui::Order::Background).show(&gui, |ui| {
        let (_, response) = ui.allocate_exact_size(screen.size(), egui::Sense::CLICK | egui::Sense::DRAG);
        let easel = Easel { painter: ui.painter(), origin: screen.center() };
        textures.paint(easel, &map.chart);
        map.labels.iter().for_each(|label| easel.name(label));
        map.chart.shapes.iter().for_each(|shape| easel.shape(shape));
        view.pins.iter().for_each(|pin| Easel { origin: screen.min, ..easel }.pin(pin));
        let top = if gui.is_narrow() { gui.column } else { theme::GAP };
        north(ui.painter(), screen.shrink(theme::GAP).with_min_y(top), &map.chart.north);
        let (start, font) =
            (egui::pos2(20.0, gui.floor_at(egui::Rangef::new(20.0, 160.0))), egui::FontId::proportional(12.0));
        ui.painter().line_segment([start, start + vec2(map.scale.0, 0.0)], (2.0, theme::INK));
        ui.painter().text(start - vec2(0.0, 4.0), egui::Align2::LEFT_BOTTOM, &map.scale.1, font, theme::INK);

        let (dragged, over) = (response.drag_delta(), response.hover_pos().map(|at| easel.position(at)));
        let by = ui.input(|input| (input.smooth_scroll_delta.y / 200.0).exp() * input.zoom_delta());
        let (mouse, clicked) =
            (over.filter(|_| !gui.touch), response.interact_pointer_pos().filter(|_| response.clicked()));
        let actions = [
            (dragged != egui::Vec2::ZERO).then_some(MapAction::Pan(Vec2::new(dragged.x, dragged.y))),
            over.filter(|_| by != 1.0).map(|at| MapAction::Zoom { by, at }),
            (std::mem::replace(&mut *pointed, mouse) != mouse).then_some(MapAction::Point(mouse)),
            clicked.map(|at| MapAction::Choose(easel.position(at))),
        ];
        actions.into_iter().flatten().for_each(|action| controls.send(UiAction::Map(action)));
    });
}

/// A needle in the frame's top right corner.
fn north(painter: &egui::Painter, frame: egui::Rect, letter: &str) {
    let at = frame.right_top() + vec2(-13.0, 17.0);
    painter.circle_filled(at, 8.0, theme::PAPER);
    let needle = [[0.0, -14.0], [4.5, -6.5], [-4.5, -6.5]].map(|offset| at + offset.into());
    painter.add(egui::Shape::convex_polygon(needle.to_vec(), theme::ROUTE, egui::Stroke::NONE));
    painter.text(at, egui::Align2::CENTER_CENTER, letter, egui::FontId::proportional(11.0), theme::INK);
}
