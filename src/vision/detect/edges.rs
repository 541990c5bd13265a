//! A marker's sides, to a small part of a pixel.

use glam::{Mat2, Mat3, Vec2, Vec3, Vec4};

use super::quad::{Line, Quad, on_each_side};
use crate::vision::grey::{GreyView, Pyramid};

/// The most fours of places along a side at which the edge is found.
const FOURS: usize = 10;
/// The most samples to either side of the edge, at each place.
const TAPS: usize = 6;

struct Edges {
    quad: Quad,
    /// Pixels to either side of each that hold its blur and its bend.
    spread: Vec4,
}

/// Four places where the edge was found: along the side from -1 to 1, pixels outward, and how strong it is.
#[derive(Clone, Copy, Default)]
struct Crossings {
    along: Vec4,
    out: Vec4,
    rise: Vec4,
    /// The sum of the squares of the steps that make up the rise.
    energy: Vec4,
}

/// The dark-to-light edges within `doubt` pixels of the sides of `quad`.
pub(crate) fn settle(pyramid: &Pyramid, quad: &Quad, cells: usize, doubt: f32) -> Option<Quad> {
    let mut near = *quad;
    for _ in 0..3 {
        let rough = fit(pyramid, &near, (0.9 * borders(&near, cells)).min(Vec4::splat(doubt)), 2)?;
        // As far as the blur spreads, but not so far as the next edge in.
        let reaches = (0.6 * borders(&rough.quad, cells)).min(rough.spread);
        let mut exact = fit(pyramid, &rough.quad, reaches, FOURS)?;
        // Long steps make a large marker's sharp edges seem soft.
        if reaches.max_element() > TAPS as f32 && exact.spread.element_sum() < 0.7 * reaches.element_sum() {
            exact = fit(pyramid, &exact.quad, reaches.min(exact.spread), FOURS)?;
        }
        near = exact.quad;
        if near.is_near(&rough.quad, 0.4 + 0.2 * reaches.max_element()) {
            break;
        }
    }
    Some(near)
}

/// Pixels across the black border, on each side.
fn borders(quad: &Quad, cells: usize) -> Vec4 {
    let (x, y) = on_each_side(cells as f32, cells as f32 / 2.0, 1.0);
    let ((x, y), mut borders) = (quad.grid(cells).place(x, y), Vec4::ZERO);
    for (i, (from, to)) in quad.sides().into_iter().enumerate() {
        borders[i] = (to - from).normalize().perp_dot(Vec2::new(x[i], y[i]) - from);
    }
    borders
}

fn fit(pyramid: &Pyramid, quad: &Quad, reaches: Vec4, most_fours: usize) -> Option<Edges> {
    let (mut ends, mut spread) = ([[Line::default(); 2]; 4], Vec4::ZERO);
    for (i, (from, to)) in quad.sides().into_iter().enumerate() {
        let ((direction, length), reach) = ((to - from).normalize_and_length(), reaches[i].max(1.5));
        let (outward, taps) = (-direction.perp(), ((reach + 0.6) as usize).clamp(3, TAPS));
        let (fours, step) = (((length / 7.0) as usize).clamp(2, most_fours), reach / taps as f32);
        let (plane, scale) = pyramid.no_coarser_than(1.3 * step);
        let (middle, half) = ((from.midpoint(to) + 0.5) * scale - 0.5, (to - from) * scale / 2.0);
        // Near a corner, blur brings in the other side.
        let span = 1.0 - (2.0 * (0.5 + 0.8 * reach) / length).clamp(0.04, 0.4);
        let mut crossings = [Crossings::default(); FOURS];
        let (mut rises, mut energy) = (Vec4::ZERO, Vec4::ZERO);
        for (four, crossings) in crossings[..fours].iter_mut().enumerate() {
            let places = Vec4::new(0.0, 1.0, 2.0, 3.0) + (4 * four) as f32;
            let along = span * (places * (2.0 / (4 * fours - 1) as f32) - 1.0);
            let found =
                cross(&plane, middle.x + half.x * along, middle.y + half.y * along, outward * step * scale, taps);
            *crossings = Crossings { along, out: found.out * step, ..found };
            (rises, energy) = (rises + found.rise * found.rise, energy + found.energy);
        }
        let strength = rises.element_sum() / (4 * fours) as f32;
        let curve = (strength > 4.0).then(|| curve(&crossings[..fours], strength, fours >= 7))?;
        spread[i] = 1.3 + 0.55 * step * rises.element_sum() / energy.element_sum() + curve.z.abs();
        let end = |end: Vec2, x: f32| {
            let slope = (curve.y + 2.0 * curve.z * x) * 2.0 / length;
            Line(end + outward * curve.dot(Vec3::new(1.0, x, 1.0)), direction + outward * slope)
        };
        ends[i] = [end(from, -1.0), end(to, 1.0)];
    }
    let [a, b, c, d] = ends;
    let quad = Quad([d[1].meets(a[0]), a[1].meets(b[0]), b[1].meets(c[0]), c[1].meets(d[0])]);
    quad.is_sound(5.0).then_some(Edges { quad, spread })
}

/// Steps outward from each of four points to the middle of the rise in brightness.
#[inline]
fn cross(plane: &GreyView, x: Vec4, y: Vec4, step: Vec2, taps: usize) -> Crossings {
    let mut found = Crossings { energy: Vec4::splat(1e-6), ..Crossings::default() };
    let (mut before, mut out) = ([Vec4::MAX; 2], -(taps as f32));
    for _ in 0..2 * taps + 1 {
        let next = plane.at(x + step.x * out, y + step.y * out);
        // Over two steps, so that a sharp edge is not drawn toward the nearest sample.
        let slope = 0.5 * (next - before[0]).max(Vec4::ZERO);
        found.out += slope * slope * (out - 1.0);
        found.energy += slope * slope;
        found.rise += slope;
        (before, out) = ([before[1], next], out + 1.0);
    }
    Crossings { out: found.out / found.energy, ..found }
}

/// The constant, slope and bend that fit the crossings, paying little heed to strays. A lens bends a long side.
///
/// `strength` is the mean square of their rises.
fn curve(crossings: &[Crossings], strength: f32, may_bend: bool) -> Vec3 {
    let (mut curve, mut scatter) = (Vec3::ZERO, f32::INFINITY);
    for _ in 0..3 {
        let miss = |four: &Crossings, curve: Vec3| four.out - curve.x - four.along * (curve.y + four.along * curve.z);
        // The weighted sums of the powers of `along`, and of those times `out`.
        let (mut powers, mut outs) = ([Vec4::ZERO; 5], [Vec4::ZERO; 3]);
        for four in crossings {
            let stray = miss(four, curve) / (2.0 * scatter);
            let mut term = (four.rise * four.rise / strength).min(Vec4::ONE) / (1.0 + stray * stray);
            for power in 0..5 {
                powers[power] += term;
                if power < 3 {
                    outs[power] += term * four.out;
                }
                term *= four.along;
            }
        }
        let totals = |sums: &[Vec4]| Vec3::new(sums[0].element_sum(), sums[1].element_sum(), sums[2].element_sum());
        let (normal, right) =
            (Mat3::from_cols(totals(&powers), totals(&powers[1..]), totals(&powers[2..])), totals(&outs));
        let mut believed = 0.0;
        if may_bend {
            // A bend is believed as far as it stands out from the scatter.
            let free = normal.inverse().z_axis;
            let (bend, doubt) = (free.dot(right), 3.0 * scatter * free.z.sqrt());
            believed = bend * (1.0 - (doubt / bend).powi(2)).max(0.0);
        }
        curve = (Mat2::from_mat3(normal).inverse() * (right - normal.z_axis * believed).truncate()).extend(believed);
        let mut misses = Vec4::ZERO;
        for four in crossings {
            misses += miss(four, curve).abs().min(Vec4::splat(2.0 * scatter));
        }
        scatter = 0.02 + 1.25 * misses.element_sum() / (4 * crossings.len()) as f32;
    }
    curve
}
