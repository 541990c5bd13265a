//! Flat roofs: a deck behind a parapet.

use glam::{DVec2, DVec3};

use super::{PALE_TRIM, RoofBuilder, footprint::sides, mesher::RoofMesher, ornaments, rim::Rim};
use crate::geometry::{Detail, Paint, Skin};

/// The parapet's thickness and the depth of its coping, in metres.
const THICKNESS: f64 = 0.35;
const COPING_DEPTH: f64 = 0.14;
const COPING: Paint = Skin::Plain.paint(PALE_TRIM);
/// The share of the sky's light that reaches the foot of the parapet.
const GUTTER_OPENNESS: f32 = 0.7;

pub(crate) fn add(mesher: &mut RoofMesher, builder: &RoofBuilder) {
    let thickness = THICKNESS.min(0.15 * builder.footprint.girth);
    let inside = |share: f64| Rim::new(&builder.footprint, 0.4 * share * thickness, -share * thickness);
    let Some(deck) = (builder.detail > Detail::Far).then(|| [1.0, 0.4, 0.1].into_iter().find_map(inside)).flatten()
    else {
        return add_block(mesher, builder);
    };
    let coping = if builder.detail == Detail::Near { COPING_DEPTH.min(builder.height / 2.0) } else { 0.0 };
    for side in sides(&builder.footprint.rings) {
        mesher.face(&upright(side, [0.0, builder.height - coping]), builder.wall);
        mesher.face(&upright(side, [builder.height - coping, builder.height]), COPING);
    }
    let mut outer = Vec::new();
    deck.for_each_side(&builder.footprint, |[a, b], walls| {
        outer.clear();
        outer.extend(walls.iter().map(|point| point.extend(builder.height)));
        mesher.strip([&[a, b].map(|end| end.extend(builder.height)), &outer], b - a, COPING);
        let inner = mesher.face(&upright([b, a], [0.0, builder.height]), builder.wall);
        inner.iter_mut().take(2).for_each(|foot| foot.openness = GUTTER_OPENNESS);
    });
    mesher.level(&deck.rings, 0.0, builder.cover);
    ornaments::add_plant(mesher, builder);
}

/// The walls carried up to the roof's full height, under a lid.
pub(crate) fn add_block(mesher: &mut RoofMesher, builder: &RoofBuilder) {
    for side in sides(&builder.footprint.rings) {
        mesher.face(&upright(side, [0.0, builder.height]), builder.wall);
    }
    mesher.level(&builder.footprint.rings, builder.height, builder.cover);
}

/// A wall that faces to the right of the way from `a` to `b`, starting with its two lower corners.
pub(crate) fn upright([a, b]: [DVec2; 2], [low, high]: [f64; 2]) -> [DVec3; 4] {
    [a.extend(low), b.extend(low), b.extend(high), a.extend(high)]
}
