//! Flat roofs: a deck behind a parapet.

use glam::{DVec2, DVec3};

use super::{Job, PALE_TRIM, canvas::Canvas, footprint::sides, ornaments, rim::Rim};
use crate::geometry::{Detail, Paint, Skin};

/// The parapet's thickness and the depth of its coping, in metres.
const THICKNESS: f64 = 0.35;
const COPING_DEPTH: f64 = 0.14;
const COPING: Paint = Skin::Plain.paint(PALE_TRIM);
/// The share of the sky's light that reaches the foot of the parapet.
const GUTTER_OPENNESS: f32 = 0.7;

pub fn add(canvas: &mut Canvas, job: &Job) {
    let thickness = THICKNESS.min(0.15 * job.footprint.girth);
    let inside = |share: f64| Rim::new(&job.footprint, 0.4 * share * thickness, -share * thickness);
    let Some(deck) = (job.detail > Detail::Far).then(|| [1.0, 0.4, 0.1].into_iter().find_map(inside)).flatten() else {
        return add_block(canvas, job);
    };
    let coping = if job.detail == Detail::Near { COPING_DEPTH.min(job.height / 2.0) } else { 0.0 };
    for side in sides(&job.footprint.rings) {
        canvas.face(&upright(side, [0.0, job.height - coping]), job.wall);
        canvas.face(&upright(side, [job.height - coping, job.height]), COPING);
    }
    let mut outer = Vec::new();
    deck.for_each_side(&job.footprint, |[a, b], walls| {
        outer.clear();
        outer.extend(walls.iter().map(|point| point.extend(job.height)));
        canvas.strip([&[a, b].map(|end| end.extend(job.height)), &outer], b - a, COPING);
        let inner = canvas.face(&upright([b, a], [0.0, job.height]), job.wall);
        inner.iter_mut().take(2).for_each(|foot| foot.openness = GUTTER_OPENNESS);
    });
    canvas.level(&deck.rings, 0.0, job.cover);
    ornaments::add_plant(canvas, job);
}

/// The walls carried up to the roof's full height, under a lid.
pub fn add_block(canvas: &mut Canvas, job: &Job) {
    for side in sides(&job.footprint.rings) {
        canvas.face(&upright(side, [0.0, job.height]), job.wall);
    }
    canvas.level(&job.footprint.rings, job.height, job.cover);
}

/// A wall that faces to the right of the way from `a` to `b`, starting with its two lower corners.
pub fn upright([a, b]: [DVec2; 2], [low, high]: [f64; 2]) -> [DVec3; 4] {
    [a.extend(low), b.extend(low), b.extend(high), a.extend(high)]
}
