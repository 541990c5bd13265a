//! What both maps show over the ground: closures, the route, the tour, what is picked, and the visitor.

use std::sync::{Arc, Weak};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    chart::{Chart, ChartOptions, GroundPicture, MapViewport},
    views::{ChartView, Form, Ink, Shape},
};
use crate::{
    campus::{direction_of, tours::Itinerary},
    plugins::{
        editing::{Drag, Planner},
        guide::Guide,
        shared::{ActiveScene, CameraMode, Selection, VisitorLanguage},
        sun_study::{SunMap, SunStudyView},
        tour_camera::TourPlayer,
        visitor::Visitor,
    },
    ui::model::categories::Browsing,
};

/// Makes the view of one map.
#[derive(SystemParam)]
pub(super) struct ChartMaker<'w, 's> {
    pub(super) scene: Res<'w, ActiveScene>,
    pub(super) guide: Single<'w, 's, &'static Guide>,
    pub(super) language: Res<'w, VisitorLanguage>,
    pub(super) planner: Res<'w, Planner>,
    selection: Res<'w, Selection>,
    visitor: Single<'w, 's, &'static Visitor>,
    player: Single<'w, 's, &'static TourPlayer>,
    mode: Res<'w, State<CameraMode>>,
    browsing: Res<'w, Browsing>,
    drag: Res<'w, Drag>,
    sunlight: Res<'w, SunStudyView>,
    chart: Local<'s, Chart>,
    sun_pictures: Local<'s, (Weak<SunMap>, Vec<GroundPicture>)>,
    tour_line: Local<'s, Option<(Arc<Itinerary>, Vec<Vec3>)>>,
}

impl ChartMaker<'_, '_> {
    pub(super) fn here(&self) -> Vec2 {
        self.visitor.feet(**self.mode, &self.scene.campus).xz()
    }

    pub(super) fn forget_picture(&mut self) {
        *self.chart = Chart::default();
    }

    /// `name` is the id of the message that names it.
    pub(super) fn view(&mut self, name: &str, framing: MapViewport, mut options: ChartOptions) -> ChartView {
        options.is_changing |= self.drag.is_holding();
        let mut view = ChartView {
            name: self.language.text(name),
            north: self.language.text("map-north"),
            pictures: Vec::from_iter(self.chart.picture(&self.scene.campus, framing, options)),
            shapes: Vec::new(),
        };
        if self.planner.is_open() {
            self.add_plan(&mut view, framing);
        }
        // These show where there is no room for a pin.
        let spots = self.browsing.nearest.iter().map(|target| framing.on_map(target.at(&self.scene.campus)));
        let spots = spots.filter(|&at| framing.shows(at, 4.0));
        view.shapes.extend(spots.map(|at| Shape::dot(at, 3.5, Ink::Accent, (1.0, Ink::Paper))));
        self.add_ways(&mut view.shapes, framing);
        self.add_closures(&mut view.shapes, framing);
        self.add_visitor(&mut view.shapes, framing);
        view
    }

    /// The sun-hours map, and ghosts.
    fn add_plan(&mut self, view: &mut ChartView, framing: MapViewport) {
        let sun = self.sunlight.shown.as_ref();
        let shown = sun.map(Arc::downgrade).unwrap_or_default();
        if !self.sun_pictures.0.ptr_eq(&shown) {
            let pictures = sun.into_iter().flat_map(|map| &map.pictures);
            *self.sun_pictures = (shown, pictures.map(|(rect, own)| GroundPicture::new(*rect, own.clone())).collect());
        }
        view.pictures.extend(self.sun_pictures.1.iter().map(|picture| picture.view(framing)));
        let campus = &self.scene.campus;
        let pairs = campus.mapped_buildings.iter().zip(campus.buildings.iter()).filter(|_| self.planner.ghosts);
        for (mapped, _) in pairs.filter(|(mapped, now)| !Arc::ptr_eq(mapped, now) && mapped.outline != now.outline) {
            let walls = mapped.outline.edges().map(|wall| wall.map(|end| framing.on_map(end)));
            view.shapes.extend(walls.map(|wall| Shape::line(wall.into(), 1.2, Ink::Ghost)));
        }
    }

    fn add_ways(&mut self, shapes: &mut Vec<Shape>, framing: MapViewport) {
        let ring = |at: Vec2, ink| Shape::dot(framing.on_map(at), 3.5, Ink::Paper, (2.0, ink));
        if let Some(tour) = self.player.playing.as_ref().map(|playing| &playing.itinerary) {
            self.tour_line.take_if(|(own, _)| !Arc::ptr_eq(own, tour));
            let (_, points) = self.tour_line.get_or_insert_with(|| (tour.clone(), tour.line().collect()));
            add_line(shapes, framing, points, Ink::Accent);
            shapes.extend(tour.visits.iter().map(|visit| ring(visit.pose.eye.xz(), Ink::Accent)));
        }
        if let Some(route) = &self.guide.route {
            add_line(shapes, framing, &route.points, Ink::Route);
            shapes.push(ring(route.points[0].xz(), Ink::Route));
        }
        shapes.extend(self.guide.stroll_end().map(|end| ring(end, Ink::Accent)));
        for target in self.guide.target.into_iter().chain(self.selection.target()) {
            shapes.push(Shape::dot(framing.on_map(target.at(&self.scene.campus)), 4.5, Ink::Route, (1.5, Ink::Paper)));
        }
    }

    /// The picture has the extent of those in force. A planner also sees the signs of the others, in grey.
    fn add_closures(&self, shapes: &mut Vec<Shape>, framing: MapViewport) {
        let campus = &self.scene.campus;
        for site in campus.closures.iter() {
            let (is_in_force, at) = (site.is_in_force(campus.fenced_at), framing.on_map(site.middle()));
            if is_in_force || self.planner.is_open() {
                shapes.push(Shape::dot(at, 6.5, if is_in_force { Ink::Alarm } else { Ink::Faint }, (1.5, Ink::Paper)));
                shapes.push(Shape::line(vec![at - Vec2::X * 3.9, at + Vec2::X * 3.9], 2.2, Ink::Paper));
            }
        }
    }

    fn add_visitor(&self, shapes: &mut Vec<Shape>, framing: MapViewport) {
        let here = framing.on_map(self.here());
        let towards = |turn: f32, length: f32| here + direction_of(self.visitor.pose.heading + turn) * length;
        if *self.mode != CameraMode::Overview {
            let fan = [-0.7, -0.35, 0.0, 0.35, 0.7].map(|turn| towards(turn, 26.0));
            let form = Form::Polygon(std::iter::once(here).chain(fan).collect());
            shapes.push(Shape { form, fill: Some(Ink::Sight), stroke: None });
        }
        let form = Form::Polygon(vec![towards(0.0, 9.0), towards(2.45, 7.5), towards(-2.45, 7.5)]);
        shapes.push(Shape { form, fill: Some(Ink::Accent), stroke: Some((1.0, Ink::Paper)) });
    }
}

/// Only the stretches that show, and with no more corners than can be seen.
fn add_line(shapes: &mut Vec<Shape>, framing: MapViewport, points: &[Vec3], ink: Ink) {
    let (is_near, mut stretch) = (|at: Vec2| framing.shows(at, 40.0), Vec::<Vec2>::new());
    for (i, point) in points.iter().enumerate() {
        let (at, last) = (framing.on_map(point.xz()), i + 1 == points.len());
        if last || stretch.last().is_none_or(|before| before.distance(at) > 5.0) {
            stretch.push(at);
        }
        if last || !is_near(at) {
            if stretch.iter().any(|&own| is_near(own)) {
                shapes.push(Shape::line(std::mem::take(&mut stretch), 2.5, ink));
            }
            stretch.clear();
            stretch.push(at);
        }
    }
}
