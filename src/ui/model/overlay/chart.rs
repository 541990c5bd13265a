//! The ground of both maps: a picture that is drawn in the background.

use std::sync::{
    Arc, Weak,
    atomic::{AtomicU32, Ordering},
};

use bevy::prelude::*;
use image::RgbaImage;

use super::views::PictureView;
use crate::{
    campus::{Barrier, Campus, Layer, Rect},
    formats::plan::Plan,
    geometry::map_picture,
    plugins::shared::Job,
};

/// Pixels along a picture's longer side, which every adapter takes.
const LARGEST: f32 = 2048.0;

/// Which part of the campus a map shows. Positions on the map are points from its middle.
#[derive(Clone, Copy)]
pub(super) struct MapViewport {
    pub(super) size: Vec2,
    pub(super) centre: Vec2,
    pub(super) metres_per_point: f32,
}

impl MapViewport {
    pub(super) fn on_map(self, point: Vec2) -> Vec2 {
        (point - self.centre) / self.metres_per_point
    }

    pub(super) fn on_campus(self, at: Vec2) -> Vec2 {
        self.centre + at * self.metres_per_point
    }

    /// Whether a position on the map is at most `margin` points past its edge.
    pub(super) fn shows(self, at: Vec2, margin: f32) -> bool {
        at.abs().cmple(self.size / 2.0 + margin).all()
    }

    fn ground(self, margin: f32) -> Rect {
        let corner = self.size / 2.0 + margin;
        Rect { min: self.on_campus(-corner), max: self.on_campus(corner) }
    }
}

/// A picture of a part of the ground.
pub(super) struct GroundPicture {
    key: u32,
    ground: Rect,
    image: Arc<RgbaImage>,
}

impl GroundPicture {
    pub(super) fn new(ground: Rect, image: RgbaImage) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self { key: MADE.fetch_add(1, Ordering::Relaxed), ground, image: Arc::new(image) }
    }

    pub(super) fn view(&self, framing: MapViewport) -> PictureView {
        let [min, max] = [self.ground.min, self.ground.max].map(|corner| framing.on_map(corner));
        PictureView { key: self.key, min, max, image: self.image.clone() }
    }
}

/// The last picture that was drawn. It is shown, moved and scaled, until a better one is ready.
#[derive(Default)]
pub(super) struct Chart {
    drawn: Option<Drawn>,
    job: Job<Drawn>,
}

struct Drawn {
    picture: GroundPicture,
    metres_per_point: f32,
    /// Each scene begins with a plan of its own, and each edit makes another.
    plan: Weak<Plan>,
    /// The clock puts up and takes down the fencing of closures.
    barriers: Weak<Layer<Barrier>>,
}

/// How a map's picture is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct ChartOptions {
    /// Points past the frame, so that a small move needs no new picture.
    pub(super) margin: f32,
    /// Pixels in a point.
    pub(super) density: f32,
    /// Whether something is being dragged, so that a new picture would be out of date at once.
    pub(super) is_changing: bool,
}

impl Chart {
    pub(super) fn picture(
        &mut self,
        campus: &Campus,
        framing: MapViewport,
        options: ChartOptions,
    ) -> Option<PictureView> {
        self.drawn = self.job.finished().or(self.drawn.take());
        let needed = framing.ground(options.margin / 4.0);
        let good = self.drawn.as_ref().is_some_and(|drawn| {
            let is_same = drawn.plan.as_ptr() == Arc::as_ptr(&campus.plan)
                && drawn.barriers.as_ptr() == Arc::as_ptr(&campus.barriers);
            let covers = drawn.picture.ground.contains(needed.min) && drawn.picture.ground.contains(needed.max);
            let is_sharp = (drawn.metres_per_point / framing.metres_per_point - 1.0).abs() < 0.05;
            options.is_changing || (is_same && covers && is_sharp)
        });
        if !good && !self.job.is_running() {
            let (campus, ground) = (campus.clone(), framing.ground(options.margin));
            let points = framing.size + 2.0 * options.margin;
            let pixels = (points * options.density.min(LARGEST / points.max_element())).max(Vec2::ONE).as_uvec2();
            self.job = Job::start(move || Drawn {
                picture: GroundPicture::new(ground, map_picture::draw(&campus, ground, pixels.into())),
                metres_per_point: framing.metres_per_point,
                plan: Arc::downgrade(&campus.plan),
                barriers: Arc::downgrade(&campus.barriers),
            });
        }
        self.drawn.as_ref().map(|drawn| drawn.picture.view(framing))
    }
}
