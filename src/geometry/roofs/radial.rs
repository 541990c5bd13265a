//! Roofs that rise to one point: pyramids, cones, domes and onions.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DMat2, DVec2};

use super::{
    REACH, RoofBuilder,
    facet::Facet,
    footprint::{distance_to_side, extent, pairs, signed_area},
    rim::Rim,
};
use crate::{formats::style::roof::Radial, geometry::Detail};

/// Rings of (scale, height): the neck, the bulb and its drawn-out point.
const ONION: [[f64; 2]; 11] = [
    [1.0, 0.0],
    [1.19, 0.09],
    [1.28, 0.2],
    [1.25, 0.31],
    [1.1, 0.42],
    [0.85, 0.52],
    [0.55, 0.61],
    [0.3, 0.7],
    [0.13, 0.81],
    [0.05, 0.91],
    [0.0, 1.0],
];
const ONION_BULGE: f64 = ONION[2][0];
/// At each level of detail, every nth of those rings is used.
const ONION_STRIDE: [usize; 3] = [2, 1, 1];
/// Faces round a curved roof, at each level of detail.
const SIDES: [f64; 3] = [7.0, 12.0, 16.0];
/// Faces up a quarter circle, at each level of detail.
const ARC_BANDS: [f64; 3] = [3.0, 4.0, 6.0];

/// None for other shapes, and where some wall cannot be seen from the apex, as on an L or round a courtyard.
pub(crate) fn facets(builder: &RoofBuilder, rim: &Rim) -> Option<Vec<Facet>> {
    let ([ring], Some(form)) = (rim.rings.as_slice(), builder.spec.radial) else {
        return None;
    };
    let clearance = |apex: DVec2, [a, b]: [DVec2; 2]| (b - a).normalize().perp_dot(apex - a);
    let back = (form == Radial::Apse).then(|| middle_of_back(builder, ring)).flatten();
    let back = back.filter(|&apex| pairs(ring).all(|side| clearance(apex, side) > -1e-9));
    let centre = centroid(ring);
    let sees_all = pairs(ring).all(|side| clearance(centre, side) > 0.2 * builder.footprint.girth);
    let apex = back.or(sees_all.then_some(centre))?;

    // In this space the outline is as wide as it is long, so that a circle there is the ellipse that suits it.
    let [along, across] = [builder.footprint.axis, builder.footprint.axis.perp()].map(|axis| axis / extent(ring, axis));
    let even = DMat2::from_cols(along, across).transpose();
    let spokes = || pairs(ring).map(|side| side.map(|point| point - apex));
    let radius = spokes().map(|side| distance_to_side(DVec2::ZERO, side.map(|end| even * end))).fold(1.0, f64::min);
    let turn = |[a, b]: [DVec2; 2]| (even * a).angle_to(even * b);
    let step = TAU / builder.detail.pick(SIDES);
    let is_rounded = back.is_none() && builder.spec.is_curved() && spokes().any(|side| turn(side) > 1.6 * step);

    let rings =
        rings(builder, form, ring.iter().map(|point| point.distance(apex)).fold(0.0, f64::max), rim.offset, is_rounded);
    let point = |spoke: DVec2, [scale, height]: [f64; 2]| {
        let rounding = if is_rounded { (height / rounded_by(form)).min(1.0) } else { 0.0 };
        (apex + spoke * scale * (1.0 + rounding * (radius / (even * spoke).length().max(1e-9) - 1.0))).extend(height)
    };
    let mut facets = Vec::new();
    for [a, b] in spokes().filter(|[a, b]| a.perp_dot(*b) > 1e-7) {
        let cuts = if is_rounded { (turn([a, b]) / step).round().max(1.0) } else { 1.0 };
        for cut in (0..cuts as u32).map(f64::from) {
            let [a, b] = [cut, cut + 1.0].map(|cut| a.lerp(b, cut / cuts));
            facets.extend(rings.array_windows().map(|&[low, high]| {
                let mut facet = vec![point(a, low), point(b, low), point(b, high), point(a, high)];
                facet.dedup();
                facet
            }));
        }
    }
    Some(facets)
}

/// The share of the height over which a cornered base becomes round.
fn rounded_by(form: Radial) -> f64 {
    if form == Radial::Cupola { 0.45 } else { 0.09 }
}

/// A quarter circle from (1, 0) to (0, 1).
pub(crate) fn arc(builder: &RoofBuilder) -> Vec<[f64; 2]> {
    let bands = builder.detail.pick(ARC_BANDS);
    let ring = |band: u32| DVec2::from_angle(f64::from(band) / bands * FRAC_PI_2).to_array();
    (0..bands as u32).map(ring).chain([[0.0, 1.0]]).collect()
}

/// The (scale, height) of each ring, for a rim that reaches `radius` metres from the apex.
fn rings(builder: &RoofBuilder, form: Radial, radius: f64, overhang: f64, is_rounded: bool) -> Vec<[f64; 2]> {
    match form {
        Radial::Cupola | Radial::Apse => arc(builder),
        Radial::Bulb => {
            // A large bulb stands on a narrowed neck, so that it stays within reach of the walls.
            let narrowed = ((1.0 + (f64::from(REACH) - 1.9 * overhang) / radius) / ONION_BULGE).min(1.0);
            let neck = (narrowed < 0.95 && builder.detail > Detail::Far).then_some([narrowed, 0.01]);
            let stride = builder.detail.pick(ONION_STRIDE);
            let bulb = ONION.iter().step_by(stride).skip(1).map(|&[scale, height]| [scale * narrowed, height]);
            [ONION[0]].into_iter().chain(neck).chain(bulb).collect()
        }
        Radial::Spire if is_rounded => vec![[1.0, 0.0], [1.0 - rounded_by(form), rounded_by(form)], [0.0, 1.0]],
        Radial::Spire | Radial::Pyramid => vec![[1.0, 0.0], [0.0, 1.0]],
    }
}

fn centroid(ring: &[DVec2]) -> DVec2 {
    pairs(ring).map(|[a, b]| (a + b) * a.perp_dot(b)).sum::<DVec2>() / (6.0 * signed_area(pairs(ring)))
}

/// The middle of the wall that a half dome leans on: the one behind it, or else the longest. A round tower has none.
fn middle_of_back(builder: &RoofBuilder, ring: &[DVec2]) -> Option<DVec2> {
    let fall = builder.roof.direction.map(|_| builder.footprint.fall(builder.roof));
    let score = |[a, b]: &[DVec2; 2]| fall.map_or(a.distance(*b), |fall| (b - a).perp_dot(fall));
    let [a, b] = pairs(ring).max_by(|a, b| score(a).total_cmp(&score(b)))?;
    (a.distance(b) > builder.footprint.girth).then(|| a.midpoint(b))
}
