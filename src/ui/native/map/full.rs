//! The map that fills the window, to pan, zoom and walk from.

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};
use geo::Contains;

use super::chart::{MapOverlay, MapTexture, MapViewport, north};
use crate::{
    campus::{Campus, Rect, Surface, edit::CampusObject, ground, plane::coord, routes::Route, search::Target},
    plugins::shared::{Action, Actions, UserSettings},
    ui::native::{
        Gui,
        labels::Labels,
        model::{ViewModel, distance_text},
        panels::{Panel, Panels},
        theme,
    },
};

const CLOSEST: f32 = 0.15;
const MOST_NAMES: usize = 70;
/// Points that the bar and the buttons take at the bottom. They are not yet laid out when the map is first fitted.
const FOOTER: f32 = 110.0;

/// Where the full map is panned and zoomed to.
#[derive(Resource, Default)]
pub(crate) struct FullMap {
    /// None while the map is shut.
    framing: Option<MapViewport>,
    /// Whether it was last moved by keys, so that its middle is what Enter walks to.
    by_keys: bool,
    entered: bool,
    /// The ends of the route that it was last fitted to.
    fitted_to: Option<(Option<Target>, Target)>,
}

/// While the map is open, the keys that would move the visitor move it.
pub(crate) fn obey_keys(time: Res<Time>, panels: Res<Panels>, mut actions: ResMut<Actions>, mut map: ResMut<FullMap>) {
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

/// They stand where the minimap otherwise does.
pub(crate) fn draw_buttons(
    mut gui: ResMut<Gui>,
    panels: Res<Panels>,
    settings: Res<UserSettings>,
    mut actions: ResMut<Actions>,
) {
    if !panels.is_open(Panel::Map) {
        return;
    }
    let [across, upright, rising, falling] =
        [vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(5.0, -5.0), vec2(5.0, 5.0)].map(|arm| [-arm, arm]);
    let buttons = [
        ("Zoom in", &[across, upright][..], Action::Faster),
        ("Zoom out", &[across], Action::Slower),
        ("Close the map", &[rising, falling], Action::Map),
    ];
    let shown = gui.standing("map buttons", egui::Align::Max).show(&gui, |ui| {
        theme::paper().inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(30.0);
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            let contents = |ui: &mut egui::Ui| {
                for (name, strokes, action) in buttons {
                    if theme::sign(ui, strokes).on_hover_text(format!("{name}   {}", action.hint(&settings))).clicked()
                    {
                        actions.trigger(action);
                    }
                }
            };
            // In a narrow window, panels need the height.
            if gui.is_narrow() { ui.horizontal(contents) } else { ui.vertical(contents) }
        })
    });
    gui.foot.push(shown.response.rect);
}

pub(crate) fn draw(
    gui: Res<Gui>,
    view: Res<ViewModel>,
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
    let guide = &marks.guide;
    if let Some((route, to)) = guide.route.as_ref().zip(guide.target)
        && map.fitted_to.replace((guide.from(), to)) != Some((guide.from(), to))
    {
        fit(framing, route, &gui);
    }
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
        marks.paint(ui.painter(), *framing);
        let pointed = response.hover_pos().filter(|_| !gui.touch).or(map.by_keys.then_some(screen.center()));
        let plates = names(ui.painter(), *framing, &labels, &marks.scene.campus, pointed);
        marks.paint_visitor(ui.painter(), *framing);
        if response.hover_pos().is_some_and(|at| plates.iter().any(|(plate, _)| plate.contains(at))) {
            gui.set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        north(
            ui.painter(),
            screen.shrink(theme::GAP).with_min_y(if gui.is_narrow() { gui.column } else { theme::GAP }),
        );
        scale_bar(ui.painter(), *framing, gui.floor_at(egui::Rangef::new(20.0, 160.0)));
        if map.by_keys {
            ui.painter().circle_stroke(screen.center(), 7.0, (2.0, theme::INK));
        }

        // A click that closes the search's list does nothing else.
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked() && !view.search.open);
        if let Some(at) = clicked.or(std::mem::take(&mut map.entered).then_some(screen.center())) {
            let slack = if gui.touch { 10.0 } else { 2.0 };
            let named = plates.iter().filter(|(plate, _)| plate.expand(slack).contains(at));
            let named = named.min_by_key(|(plate, _)| plate.distance_to_pos(at).to_bits());
            let target = named.map_or_else(|| target_at(&marks.scene.campus, framing.on_campus(at)), |&(_, own)| own);
            match target {
                Target::Building(index) => marks.selection.set_things([CampusObject::Building(index)]),
                Target::Place(_) => marks.selection.set(target),
                Target::Point(_) => marks.selection.clear(),
            }
            marks.guide.walk_to(target);
            panels.reveal_campus();
        }
    });
}

/// Has the whole route show, in the part of the window that the directions leave free.
fn fit(framing: &mut MapViewport, route: &Route, gui: &Gui) {
    let bounds = route.points.iter().fold(Rect::EMPTY, |rect, point| rect.union(Rect::around(point.xz(), 15.0)));
    let screen = framing.screen.with_max_y(framing.screen.bottom() - FOOTER);
    let free = match gui.is_narrow() {
        true => screen.with_min_y(gui.column.min(screen.bottom() - 120.0)),
        false => screen.with_min_x(gui.column_width() + theme::MARGINS + theme::GAP),
    };
    let needed = bounds.size() / Vec2::new(free.width(), free.height()).max(Vec2::ONE);
    framing.metres_per_point = (needed.max_element() * 1.25).max(0.5);
    framing.centre += bounds.centre() - framing.on_campus(free.center());
}

/// The building or the named water at a point, or else the point itself.
fn target_at(campus: &Campus, point: Vec2) -> Target {
    let (here, inside) = (Rect::around(point, 0.0), coord(point));
    let building = campus.buildings.indices_in(here).find(|&i| campus.buildings[i].outline.0.contains(&inside));
    let mut waters =
        campus.areas.within(here).filter(|area| area.surface == Surface::Water && area.outline.contains(&inside));
    let water = waters.find_map(|water| campus.places.iter().position(|place| place.id == water.id));
    let is_bridged = ground::way_at(campus, point, 1.0).is_some();
    building.map(Target::Building).or(water.filter(|_| !is_bridged).map(Target::Place)).unwrap_or(Target::Point(point))
}

/// Draws the most prominent names that fit, lighting the one at `pointed`; returns where each is.
fn names(
    painter: &egui::Painter,
    framing: MapViewport,
    labels: &Labels,
    campus: &Campus,
    pointed: Option<egui::Pos2>,
) -> Vec<(egui::Rect, Target)> {
    let mut taken: Vec<(egui::Rect, Target)> = Vec::new();
    for label in &labels.all {
        let at = framing.on_screen(label.target.at(campus));
        if !framing.screen.contains(at) || taken.iter().any(|(other, _)| other.expand(12.0).contains(at)) {
            continue;
        }
        let font = egui::FontId::proportional(12.0);
        let mut job = egui::text::LayoutJob::simple(label.text.clone(), font, egui::Color32::PLACEHOLDER, 120.0);
        job.halign = egui::Align::Center;
        let text = painter.layout_job(job);
        let plate = egui::Rect::from_center_size(at, text.size() + vec2(6.0, 2.0));
        if !taken.iter().any(|(other, _)| other.expand(8.0).intersects(plate)) {
            let is_lit = pointed.is_some_and(|at| plate.contains(at));
            let [paper, ink] =
                if is_lit { [theme::ACCENT, theme::PAPER] } else { [theme::PAPER.gamma_multiply(0.6), theme::INK] };
            painter.rect_filled(plate, 3, paper);
            painter.galley(plate.center_top() + vec2(0.0, 1.0), text, ink);
            taken.push((plate, label.target));
        }
        if taken.len() == MOST_NAMES {
            break;
        }
    }
    taken
}

fn scale_bar(painter: &egui::Painter, framing: MapViewport, floor: f32) {
    let most = 140.0 * framing.metres_per_point;
    let power = 10_f32.powf(most.log10().floor());
    let metres = [5.0, 2.0].map(|step| step * power).into_iter().find(|&metres| metres <= most).unwrap_or(power);
    let start = egui::pos2(20.0, floor);
    painter.line_segment([start, start + vec2(metres / framing.metres_per_point, 0.0)], (2.0, theme::INK));
    let font = egui::FontId::proportional(12.0);
    painter.text(start - vec2(0.0, 4.0), egui::Align2::LEFT_BOTTOM, distance_text(metres), font, theme::INK);
}
