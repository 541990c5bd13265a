//! Lines over the picture: ghosts, handles, conflicts, closures, and whatever is being drawn or measured.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Pos2, Stroke};
use geo::{Polygon, TriangulateEarcut, Validation};

use crate::{
    campus::{
        Bounded, Building, Campus, Rect, Terrain,
        access::{ClosedSite, SiteShape},
        edit::CampusObject,
        impact::Obstruction,
        plane::{at_height, coord, edges},
    },
    plugins::{
        consequences::Consequences,
        editing::{ClosureKind, CornerHandle, Drag, Handles, Planner, Tool},
        shared::{ActiveScene, Eye, Pointer, Selection},
    },
    ui::native::{
        Gui,
        theme::{self, GHOST},
    },
};

/// Metres from the eye to where lines are cut off.
const NEAR: f32 = 0.5;

pub(crate) fn draw(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    planner: Res<Planner>,
    drag: Res<Drag>,
    selection: Res<Selection>,
    consequences: Res<Consequences>,
    pointer: Res<Pointer>,
) {
    let campus = &scene.campus;
    let painter = gui.layer_painter(egui::LayerId::background());
    let pen = Pen { painter, eye: *eye, size: pointer.window_size, zoom: gui.zoom_factor(), terrain: &campus.terrain };
    let edited = |i: &usize| !std::sync::Arc::ptr_eq(&campus.mapped_buildings[*i], &campus.buildings[*i]);
    let compared = |i: &usize| {
        planner.is_open() && planner.ghosts || drag.is_holding() && selection.has(CampusObject::Building(*i))
    };
    if planner.is_open() || drag.is_holding() {
        for i in (0..campus.mapped_buildings.len()).filter(edited).filter(compared) {
            ghost(&pen, &campus.mapped_buildings[i], &campus.buildings[i]);
        }
        for conflict in consequences.conflicts.iter().filter(|conflict| !matches!(conflict.with, Obstruction::Tree(_)))
        {
            if let Some(at) = pen.place(campus.terrain.point(conflict.at)) {
                pen.painter.circle(at, 7.5, theme::ALARM, (1.5, theme::PAPER));
                pen.painter.text(at, egui::Align2::CENTER_CENTER, "!", egui::FontId::proportional(12.0), theme::PAPER);
            }
        }
    }
    for site in campus.closures.iter().filter(|_| planner.is_open()) {
        closure(&pen, site, site.is_in_force(campus.fenced_at), planner.closure == Some(site.index));
    }
    for (i, place) in campus.planned_places().iter().enumerate().filter(|_| planner.is_open()) {
        if let Some(at) = pen.place(place.mark(campus)) {
            pen.painter.circle(
                at,
                7.5,
                if planner.place == Some(i) { theme::ROUTE } else { theme::GHOST },
                (2.0, theme::PAPER),
            );
            pen.tag(at - egui::vec2(0.0, 20.0), campus.plan.places[i].name.to_string());
        }
    }
    if let Some(wall) = drag.wall {
        pen.cased(&wall.map(|end| campus.terrain.point(end)), theme::accent(pen.painter.ctx()));
    }
    if let Some(corners) = drag.frame {
        let frame = egui::Rect::from_two_pos(pen.point(corners[0]), pen.point(corners[1]));
        pen.painter.rect(frame, 0, theme::PAPER.gamma_multiply(0.2), (1.5, theme::PAPER), egui::StrokeKind::Inside);
    }
    selection.things().iter().for_each(|&thing| picked(&pen, campus, thing));
    if let Some(own) = Handles::of(&planner, selection.things(), campus, &eye, pointer.window_size) {
        handles(&pen, own, &drag, pointer.at);
        let all = CornerHandle::all(&planner, selection.things(), campus, &eye, pointer.window_size);
        corners(&pen, &all, pointer.at.filter(|&at| !own.is_on_disc(at)));
    }
    if planner.tool() != Tool::Select {
        if planner.tool() == Tool::Close && planner.closing == ClosureKind::Door {
            planner.next.into_iter().for_each(|aim| doors(&pen, campus, aim.xz()));
        }
        sketch(&pen, &planner);
        if pointer.at.is_some() {
            gui.set_cursor_icon(egui::CursorIcon::Crosshair);
        }
    }
}

struct Pen<'a> {
    painter: egui::Painter,
    eye: Eye,
    /// Of the window in pixels, and pixels to a point.
    size: Vec2,
    zoom: f32,
    terrain: &'a Terrain,
}

impl Pen<'_> {
    fn point(&self, pixel: Vec2) -> Pos2 {
        egui::pos2(pixel.x, pixel.y) / self.zoom
    }

    fn place(&self, point: Vec3) -> Option<Pos2> {
        self.eye.project(self.size, point).map(|pixel| self.point(pixel))
    }

    /// Only the parts that lie in front of the eye.
    fn line(&self, points: &[Vec3], stroke: impl Into<Stroke> + Copy) {
        let depth = |point: Vec3| (point - self.eye.pose.eye).dot(self.eye.pose.forward()) - NEAR;
        for &[a, b] in points.array_windows().filter(|[a, b]| depth(*a).max(depth(*b)) > 0.0) {
            let cut = |end: Vec3| if depth(end) < 0.0 { a.lerp(b, depth(a) / (depth(a) - depth(b))) } else { end };
            if let (Some(a), Some(b)) = (self.place(cut(a)), self.place(cut(b))) {
                self.painter.line_segment([a, b], stroke);
            }
        }
    }

    /// A line that shows against any ground.
    fn cased(&self, points: &[Vec3], colour: Color32) {
        self.line(points, (4.5, theme::PAPER));
        self.line(points, (2.2, colour));
    }

    fn fill(&self, polygon: &Polygon, colour: Color32) {
        let (triangles, mut mesh) = (polygon.earcut_triangulation(), egui::Mesh::default());
        for &[x, z] in &triangles.vertices {
            let Some(at) = self.place(self.terrain.point(Vec2::new(x as f32, z as f32))) else { return };
            mesh.colored_vertex(at, colour);
        }
        mesh.indices.extend(triangles.triangle_indices.iter().map(|&i| i as u32));
        self.painter.add(mesh);
    }

    fn tag(&self, at: Pos2, text: String) {
        let text = self.painter.layout_no_wrap(text, egui::FontId::proportional(12.0), theme::PAPER);
        let plate = egui::Rect::from_center_size(at, text.size() + egui::vec2(10.0, 4.0));
        self.painter.rect_filled(plate, 4, theme::INK);
        self.painter.galley(plate.min + egui::vec2(5.0, 2.0), text, theme::PAPER);
    }
}

/// The building as mapped, in outline, with a line to where it has gone.
fn ghost(pen: &Pen, mapped: &Building, now: &Building) {
    let has_left = mapped.outline != now.outline;
    let is_in_sight = mapped.rect().size().length() > mapped.centre.distance(pen.eye.pose.eye.xz()) / 200.0;
    if !is_in_sight || !has_left && mapped.floors == now.floors {
        return;
    }
    let top = mapped.base + mapped.main_part().map_or(mapped.height, |part| part.eaves);
    for polygon in &mapped.outline.0 {
        if has_left {
            pen.fill(polygon, GHOST.lerp_to_gamma(Color32::WHITE, 0.5).gamma_multiply(0.55));
        }
        let walls: Vec<[Vec2; 2]> = edges(polygon).collect();
        for (&[a, b], [_, c]) in walls.iter().zip(walls.iter().cycle().skip(1)) {
            pen.line(&[at_height(a, top), at_height(b, top)], (1.2, theme::PAPER));
            if has_left {
                pen.line(&[pen.terrain.point(a), pen.terrain.point(b)], (1.8, GHOST));
                let is_corner = (b - a).angle_to(*c - b).abs() > 0.6 && a.distance(b).min(b.distance(*c)) > 2.5;
                if is_corner {
                    pen.line(&[pen.terrain.point(b), at_height(b, top)], (1.0, theme::PAPER.gamma_multiply(0.7)));
                }
            }
        }
    }
    if let [Some(from), Some(to)] = [mapped, now].map(|own| pen.place(pen.terrain.point(own.centre)))
        && (12.0..4000.0).contains(&from.distance(to))
    {
        pen.painter.extend(egui::Shape::dashed_line(&[from, to], (1.8, GHOST), 6.0, 5.0));
        pen.painter.circle_filled(from, 3.0, GHOST);
    }
}

/// Its sign can be clicked. The one that is open also shows how far it reaches.
fn closure(pen: &Pen, site: &ClosedSite, is_in_force: bool, is_open: bool) {
    let colour = if is_in_force { theme::ALARM } else { theme::FAINT_INK };
    let lines =
        if let SiteShape::Strip { points, .. } = &site.shape { std::slice::from_ref(points) } else { &site.fences };
    for line in lines.iter().filter(|_| is_open) {
        pen.cased(&Vec::from_iter(line.iter().map(|&at| pen.terrain.point(at))), colour);
    }
    if let Some(at) = pen.place(pen.terrain.point(site.middle())) {
        theme::no_entry(&pen.painter, at, if is_open { 11.0 } else { 8.5 }, colour);
    }
}

/// Buildings are lit by the picture itself.
fn picked(pen: &Pen, campus: &Campus, thing: CampusObject) {
    let points: Vec<Vec3> = thing.points(campus).into_iter().map(|point| pen.terrain.point(point)).collect();
    if thing.building().is_none() {
        pen.cased(&points, theme::ROUTE);
        for at in points.into_iter().filter_map(|point| pen.place(point)) {
            pen.painter.circle(at, 4.0, theme::ROUTE, (1.5, theme::PAPER));
        }
    }
}

fn handles(pen: &Pen, handles: Handles, drag: &Drag, pointer: Option<Vec2>) {
    let (centre, painter) = (pen.point(handles.centre), &pen.painter);
    let [disc, ring] = [Handles::DISC, Handles::RING].map(|pixels| pixels / pen.zoom);
    let hovers = |test: fn(Handles, Vec2) -> bool| pointer.is_some_and(|at| test(handles, at)) && !drag.is_holding();
    let (on_disc, on_ring) = (hovers(Handles::is_on_disc), hovers(Handles::is_on_ring));
    let ink = |lit| if lit { theme::ROUTE } else { theme::accent(pen.painter.ctx()) };
    let (metres, degrees) = drag.progress().unwrap_or_default();
    painter.circle_stroke(centre, ring - 2.0, (4.0, theme::PAPER));
    painter.circle_stroke(centre, ring - 1.0, (2.0, ink(on_ring)));
    let knob = centre + egui::Vec2::angled((degrees - 90.0).to_radians()) * ring;
    painter.circle(knob, 9.0, ink(on_ring), (1.5, theme::PAPER));
    painter.text(knob, egui::Align2::CENTER_CENTER, "⟳", egui::FontId::proportional(12.0), theme::PAPER);
    painter.circle(centre, disc, ink(on_disc), (1.5, theme::PAPER));
    for way in [egui::Vec2::UP, egui::Vec2::RIGHT, egui::Vec2::DOWN, egui::Vec2::LEFT].map(|way| way * disc) {
        let tip = [way * 0.8, way * 0.42 + way.rot90() * 0.27, way * 0.42 - way.rot90() * 0.27].map(|own| centre + own);
        painter.add(egui::Shape::convex_polygon(tip.to_vec(), theme::PAPER, Stroke::NONE));
        painter.line_segment([centre, centre + way * 0.5], (1.5, theme::PAPER));
    }
    if drag.is_holding() {
        pen.tag(centre + egui::vec2(0.0, ring + 18.0), format!("{metres:.1} m · {degrees:.0}°"));
    } else if on_disc || on_ring {
        painter.ctx().set_cursor_icon(egui::CursorIcon::Grab);
    }
}

fn corners(pen: &Pen, all: &[CornerHandle], pointer: Option<Vec2>) {
    let hovered = pointer.and_then(|at| CornerHandle::nearest(all, at)).map(|own| own.pixel);
    for CornerHandle { pixel, .. } in all {
        let ink = if hovered == Some(*pixel) { theme::ROUTE } else { theme::accent(pen.painter.ctx()) };
        let square = egui::Rect::from_center_size(pen.point(*pixel), egui::Vec2::splat(9.0));
        pen.painter.rect(square, 1, ink, (1.5, theme::PAPER), egui::StrokeKind::Outside);
    }
    if hovered.is_some() {
        pen.painter.ctx().set_cursor_icon(egui::CursorIcon::Grab);
    }
}

/// Those round a point. From above, half of them would be hidden by their own buildings.
fn doors(pen: &Pen, campus: &Campus, near: Vec2) {
    let doors = campus.buildings.within(Rect::around(near, 40.0)).flat_map(|building| &building.doors);
    for at in doors.filter_map(|door| pen.place(door.at)) {
        pen.painter.circle(at, 4.0, theme::accent(pen.painter.ctx()), (1.5, theme::PAPER));
    }
}

/// The points so far and the next, with the length of each stretch.
fn sketch(pen: &Pen, planner: &Planner) {
    let points: Vec<Vec3> = planner.points.iter().copied().chain(planner.next).collect();
    let enclosed = Polygon::new(points.iter().map(|point| coord(point.xz())).collect(), Vec::new());
    if planner.tool() != Tool::Path && points.len() > 2 && enclosed.is_valid() {
        pen.fill(&enclosed, theme::ROUTE.gamma_multiply(0.25));
    }
    pen.cased(&points, theme::ROUTE);
    for at in points.iter().filter_map(|&point| pen.place(point)) {
        pen.painter.circle(at, 4.0, theme::PAPER, (2.0, theme::ROUTE));
    }
    for &[a, b] in points.array_windows() {
        if let Some((from, to)) = pen.place(a).zip(pen.place(b)).filter(|(from, to)| from.distance(*to) > 50.0) {
            pen.tag(from.lerp(to, 0.5), format!("{:.1} m", a.distance(b)));
        }
    }
}
