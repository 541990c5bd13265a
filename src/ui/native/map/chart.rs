//! What both maps are made of: a picture drawn in the background, and the marks over it.

use std::sync::{Arc, Weak};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui;

use crate::{
    campus::{Barrier, Layer, Rect, direction_of, tours::Itinerary},
    formats::plan::Plan,
    geometry::map_picture,
    plugins::{
        editing::{Drag, Planner},
        guide::Guide,
        shared::{ActiveScene, CameraMode, Job, Selection},
        sun_study::{SunMap, SunStudyView},
        tour_camera::TourPlayer,
        visitor::Visitor,
    },
    ui::native::{photos::texture_of, theme},
};

/// Which part of the campus fills which part of the window.
#[derive(Clone, Copy)]
pub(crate) struct MapViewport {
    pub(crate) screen: egui::Rect,
    pub(crate) centre: Vec2,
    pub(crate) metres_per_point: f32,
}

impl MapViewport {
    pub(crate) fn on_screen(self, point: Vec2) -> egui::Pos2 {
        let offset = (point - self.centre) / self.metres_per_point;
        self.screen.center() + egui::vec2(offset.x, offset.y)
    }

    pub(crate) fn on_campus(self, at: egui::Pos2) -> Vec2 {
        let offset = at - self.screen.center();
        self.centre + Vec2::new(offset.x, offset.y) * self.metres_per_point
    }

    /// Draws a picture of the ground in `rect`.
    fn lay(self, painter: &egui::Painter, texture: &egui::TextureHandle, rect: Rect) {
        let at = egui::Rect::from_min_max(self.on_screen(rect.min), self.on_screen(rect.max));
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(texture.id(), at, whole, egui::Color32::WHITE);
    }

    pub(crate) fn rect(self) -> Rect {
        Rect { min: self.on_campus(self.screen.min), max: self.on_campus(self.screen.max) }
    }
}

/// The last picture that was drawn. It is shown, moved and scaled, until a better one is ready.
#[derive(Default)]
pub(crate) struct MapTexture {
    picture: Option<Picture>,
    job: Job<Picture>,
}

struct Picture {
    texture: egui::TextureHandle,
    rect: Rect,
    metres_per_point: f32,
    /// Each scene begins with a plan of its own, and each edit makes another.
    plan: Weak<Plan>,
    /// The clock puts up and takes down the fencing of closures.
    barriers: Weak<Layer<Barrier>>,
}

impl MapTexture {
    /// `margin` is how many points past the frame are drawn, so that a small move needs no new picture.
    pub(crate) fn paint(&mut self, painter: &egui::Painter, framing: MapViewport, margin: f32, marks: &mut MapOverlay) {
        self.picture = self.job.finished().or(self.picture.take());
        let (campus, wanted) = (&marks.scene.campus, framing.rect());
        let needed = wanted.grown(margin * framing.metres_per_point / 4.0);
        let good = self.picture.as_ref().is_some_and(|picture| {
            let is_same = picture.plan.as_ptr() == Arc::as_ptr(&campus.plan)
                && picture.barriers.as_ptr() == Arc::as_ptr(&campus.barriers);
            let edited = !is_same && !marks.drag.is_holding();
            let covers = picture.rect.contains(needed.min) && picture.rect.contains(needed.max);
            covers && !edited && (picture.metres_per_point / framing.metres_per_point - 1.0).abs() < 0.05
        });
        if !good && !self.job.is_running() {
            let (campus, context) = (campus.clone(), painter.ctx().clone());
            let rect = wanted.grown(margin * framing.metres_per_point);
            let points = framing.screen.expand(margin).size();
            let pixels = points * context.pixels_per_point().min(2048.0 / points.max_elem());
            self.job = Job::start(move || Picture {
                texture: texture_of(
                    &context,
                    &map_picture::draw(&campus, rect, [pixels.x, pixels.y].map(|side| side.max(1.0) as u32)),
                    default(),
                ),
                rect,
                metres_per_point: framing.metres_per_point,
                plan: Arc::downgrade(&campus.plan),
                barriers: Arc::downgrade(&campus.barriers),
            });
        }

        let covers = |picture: &Picture| picture.rect.contains(wanted.min) && picture.rect.contains(wanted.max);
        if !self.picture.as_ref().is_some_and(covers) {
            let [red, green, blue] = map_picture::BEYOND.0;
            painter.rect_filled(framing.screen, 0, egui::Color32::from_rgb(red, green, blue));
        }
        if let Some(picture) = &self.picture {
            framing.lay(painter, &picture.texture, picture.rect);
        }
        if marks.planner.is_open() {
            marks.paint_plan(painter, framing);
        }
    }
}

/// Closures, the route, the tour, what is picked, and the visitor.
#[derive(SystemParam)]
pub(crate) struct MapOverlay<'w, 's> {
    pub(crate) scene: Res<'w, ActiveScene>,
    pub(crate) guide: Single<'w, 's, &'static mut Guide>,
    pub(crate) selection: ResMut<'w, Selection>,
    visitor: Single<'w, 's, &'static Visitor>,
    player: Single<'w, 's, &'static TourPlayer>,
    mode: Res<'w, State<CameraMode>>,

    drag: Res<'w, Drag>,
    planner: Res<'w, Planner>,
    sunlight: Res<'w, SunStudyView>,
    sun_textures: Local<'s, (Weak<SunMap>, Vec<(Rect, egui::TextureHandle)>)>,
    tour_line: Local<'s, Option<(Arc<Itinerary>, Vec<Vec3>)>>,
}

impl MapOverlay<'_, '_> {
    pub(crate) fn here(&self) -> Vec2 {
        self.visitor.feet(**self.mode, &self.scene.campus).xz()
    }

    /// The sun-hours map, and ghosts.
    fn paint_plan(&mut self, painter: &egui::Painter, framing: MapViewport) {
        let sun = self.sunlight.shown.as_ref();
        if !self.sun_textures.0.ptr_eq(&sun.map(Arc::downgrade).unwrap_or_default()) {
            let pictures = sun.into_iter().flat_map(|map| &map.pictures);
            let textures = pictures.map(|(rect, picture)| (*rect, texture_of(painter.ctx(), picture, default())));
            *self.sun_textures = (sun.map(Arc::downgrade).unwrap_or_default(), textures.collect());
        }
        self.sun_textures.1.iter().for_each(|(rect, texture)| framing.lay(painter, texture, *rect));
        let campus = &self.scene.campus;
        let pairs = campus.mapped_buildings.iter().zip(campus.buildings.iter()).filter(|_| self.planner.ghosts);
        for (mapped, _) in pairs.filter(|(mapped, now)| !Arc::ptr_eq(mapped, now) && mapped.outline != now.outline) {
            for wall in mapped.outline.edges() {
                painter.line_segment(wall.map(|end| framing.on_screen(end)), (1.2, theme::GHOST));
            }
        }
    }

    pub(crate) fn paint(&mut self, painter: &egui::Painter, framing: MapViewport) {
        if let Some(tour) = self.player.playing.as_ref().map(|playing| &playing.itinerary) {
            self.tour_line.take_if(|(own, _)| !Arc::ptr_eq(own, tour));
            let (_, points) = self.tour_line.get_or_insert_with(|| (tour.clone(), tour.line().collect()));
            line(painter, framing, points, theme::ACCENT);
            for visit in &tour.visits {
                painter.circle(framing.on_screen(visit.pose.eye.xz()), 3.5, theme::PAPER, (1.5, theme::ACCENT));
            }
        }
        if let Some(route) = &self.guide.route {
            line(painter, framing, &route.points, theme::ROUTE);
            painter.circle(framing.on_screen(route.points[0].xz()), 3.5, theme::PAPER, (2.0, theme::ROUTE));
        }
        if let Some(end) = self.guide.stroll_end() {
            painter.circle(framing.on_screen(end), 3.5, theme::PAPER, (2.0, theme::ACCENT));
        }
        for target in self.guide.target.into_iter().chain(self.selection.target()) {
            painter.circle(framing.on_screen(target.at(&self.scene.campus)), 4.5, theme::ROUTE, (1.5, theme::PAPER));
        }

        self.paint_closures(painter, framing);
    }

    /// The picture has the extent of those in force. A planner also sees the signs of the others, in grey.
    fn paint_closures(&self, painter: &egui::Painter, framing: MapViewport) {
        let campus = &self.scene.campus;
        for site in campus.closures.iter() {
            let is_in_force = site.is_in_force(campus.fenced_at);
            if is_in_force || self.planner.is_open() {
                let colour = if is_in_force { theme::ALARM } else { theme::FAINT_INK };
                theme::no_entry(painter, framing.on_screen(site.middle()), 6.5, colour);
            }
        }
    }

    pub(crate) fn paint_visitor(&self, painter: &egui::Painter, framing: MapViewport) {
        let here = framing.on_screen(self.here());
        let towards = |turn: f32, length: f32| {
            let way = direction_of(self.visitor.pose.heading + turn) * length;
            here + egui::vec2(way.x, way.y)
        };
        if *self.mode != CameraMode::Overview {
            let fan = [-0.7, -0.35, 0.0, 0.35, 0.7].map(|turn| towards(turn, 26.0));
            let sight = std::iter::once(here).chain(fan).collect();
            painter.add(egui::Shape::convex_polygon(sight, theme::ACCENT.gamma_multiply(0.25), egui::Stroke::NONE));
        }
        let arrow = vec![towards(0.0, 9.0), towards(2.45, 7.5), towards(-2.45, 7.5)];
        painter.add(egui::Shape::convex_polygon(arrow, theme::ACCENT, (1.0, theme::PAPER)));
    }
}

/// Only the stretches that show, and with no more corners than can be seen.
fn line(painter: &egui::Painter, framing: MapViewport, points: &[Vec3], colour: egui::Color32) {
    let (near, mut stretch) = (framing.screen.expand(40.0), Vec::<egui::Pos2>::new());
    for (i, point) in points.iter().enumerate() {
        let (at, last) = (framing.on_screen(point.xz()), i + 1 == points.len());
        if last || stretch.last().is_none_or(|before| before.distance(at) > 5.0) {
            stretch.push(at);
        }
        if last || !near.contains(at) {
            if stretch.iter().any(|&own| near.contains(own)) {
                painter.line(std::mem::take(&mut stretch), (2.5, colour));
            }
            stretch.clear();
            stretch.push(at);
        }
    }
}

/// A needle in the frame's top right corner; both maps have north up.
pub(crate) fn north(painter: &egui::Painter, frame: egui::Rect) {
    let at = frame.right_top() + egui::vec2(-13.0, 17.0);
    painter.circle_filled(at, 8.0, theme::PAPER);
    let needle = [[0.0, -14.0], [4.5, -6.5], [-4.5, -6.5]].map(|offset| at + offset.into());
    painter.add(egui::Shape::convex_polygon(needle.to_vec(), theme::ROUTE, egui::Stroke::NONE));
    painter.text(at, egui::Align2::CENTER_CENTER, "N", egui::FontId::proportional(11.0), theme::INK);
}
