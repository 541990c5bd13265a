//! Cuts an outline into its levels, along straight lines that follow its walls.

use std::f32::consts::{PI, TAU};

use geo::{Area, BooleanOps, MultiPoint, MultiPolygon, Polygon};
use glam::Vec2;

use crate::campus::{
    Rect,
    import::shapes::{offset, without_slivers},
    plane::{OrientedRect, coord, edges, union},
};

const DEEPEST: u32 = 12;
/// Metres across the narrowest piece that is cut off.
const NARROWEST: f32 = 0.9;
/// Metres that a cut moves to meet a corner.
const SNAP: f32 = 0.6;
/// Samples from which one cut is chosen.
const MOST_SAMPLES: usize = 3000;
/// The sine of the angle, 12 degrees, within which two walls count as parallel.
const PARALLEL: f32 = 0.2;

/// A place, and its level.
pub(super) type Sample = (Vec2, usize);

/// The pieces of an outline, each with its level. `cell` is the metres between samples.
pub(super) fn of(outline: &Polygon, mut samples: Vec<Sample>, count: usize, cell: f32) -> Vec<(Polygon, usize)> {
    if count < 2 {
        return vec![(outline.clone(), 0)];
    }
    let mut members = vec![Vec::new(); count];
    samples.iter().for_each(|&(at, level)| members[level].push(at));
    // Straight cuts would make a staircase of a drum, so it is cut out whole and the level round it closes over it.
    let mut areas = Vec::from_iter(members.iter().map(|own| Vec::from_iter(drum(own, cell, outline))));
    samples.retain(|&(_, level)| areas[level].is_empty());
    let mut order = Vec::from_iter(0..count);
    order.sort_by_key(|&level| (areas[level].is_empty(), members[level].len()));

    let mut cutter = Cutter {
        normals: normals(outline, &members, cell),
        corners: edges(outline).map(|[corner, _]| corner).collect(),
        tolerated: (members
            .iter()
            .map(|own| (0.12 * own.len() as f32).clamp(1.5 / (cell * cell), 10.0 / (cell * cell))))
        .collect(),
        areas: &mut areas,
    };
    let Rect { min, max } = Rect::of_shape(outline).grown(1.0);
    cutter.cut(vec![min, min.with_x(max.x), max, max.with_x(min.x)], &mut samples, 0);

    // The largest level takes what the others leave, so that the pieces have no gaps between them.
    let (mut rest, mut pieces) = (MultiPolygon::from(outline.clone()), Vec::new());
    for (i, &level) in order.iter().enumerate() {
        let own = if i + 1 == count { rest.clone() } else { offset(&union(&areas[level]), 0.002).intersection(&rest) };
        let own = without_slivers(&own);
        rest = rest.difference(&own);
        pieces.extend(own.into_iter().filter(|piece| piece.unsigned_area() > 1.0).map(|piece| (piece, level)));
    }
    if pieces.is_empty() { vec![(outline.clone(), 0)] } else { pieces }
}

/// The circle that a level fills, if it is round and stands clear of the walls.
fn drum(points: &[Vec2], cell: f32, outline: &Polygon) -> Option<MultiPolygon> {
    let centre = points[0] + points.iter().map(|at| at - points[0]).sum::<Vec2>() / points.len() as f32;
    let radius = (points.len() as f32 / PI).sqrt() * cell;
    let is_round = radius > 4.0 * cell && points.iter().all(|at| at.distance(centre) < radius * 1.03 + 0.6 * cell);
    let corner = |i: u8| coord(centre + Vec2::from_angle(f32::from(i) * TAU / 24.0) * radius);
    is_round.then(|| Polygon::new((0..24).map(corner).collect(), Vec::new()).intersection(outline))
}

/// The normals of the longest walls and of those square to them, and of any oblong level that is turned from those.
fn normals(outline: &Polygon, members: &[Vec<Vec2>], cell: f32) -> Vec<Vec2> {
    let mut walls = Vec::from_iter(edges(outline).map(|[a, b]| b - a));
    walls.sort_by(|a, b| b.length().total_cmp(&a.length()));
    walls.retain({
        let longest = walls.first().map_or(0.0, |wall| wall.length());
        move |wall| wall.length() > 0.25 * longest
    });
    let oblongs = members.iter().skip(1).filter(|own| own.len() > 100).filter_map(|own| {
        let hull = geo::ConvexHull::convex_hull(&MultiPoint::from_iter(own.iter().map(|&at| coord(at))));
        OrientedRect::of(&hull).filter(|plot| own.len() as f32 * cell * cell > 0.9 * plot.size.element_product())
    });
    let mut normals = Vec::<Vec2>::new();
    for along in walls.into_iter().filter_map(Vec2::try_normalize).take(12).chain(oblongs.map(|plot| plot.along)) {
        if normals.len() < 8 && normals.iter().all(|normal| normal.perp_dot(along).abs() > PARALLEL) {
            normals.extend([along, along.perp()]);
        }
    }
    normals
}

/// Grows a binary space partition, as a decision tree is grown.
struct Cutter<'a> {
    normals: Vec<Vec2>,
    corners: Vec<Vec2>,
    /// How many samples of each level may be left in another's piece.
    tolerated: Vec<f32>,
    areas: &'a mut [Vec<MultiPolygon>],
}

impl Cutter<'_> {
    /// `region` is convex.
    fn cut(&mut self, region: Vec<Vec2>, samples: &mut [Sample], depth: u32) {
        let counts = self.counts(samples);
        let Some(most) = (0..counts.len()).max_by(|&a, &b| counts[a].total_cmp(&counts[b])) else { return };
        let is_mixed = (0..counts.len()).any(|level| level != most && counts[level] > self.tolerated[level]);
        let Some((normal, at)) = (is_mixed && depth < DEEPEST).then(|| self.best_cut(samples)).flatten() else {
            let ring = region.into_iter().map(coord).collect();
            return self.areas[most].push(Polygon::new(ring, Vec::new()).into());
        };
        samples.sort_by_key(|(point, _)| point.dot(normal) >= at);
        let (near, far) = samples.split_at_mut(samples.partition_point(|(point, _)| point.dot(normal) < at));
        self.cut(clipped(&region, |point| at - point.dot(normal)), near, depth + 1);
        self.cut(clipped(&region, |point| point.dot(normal) - at), far, depth + 1);
    }

    fn counts(&self, samples: &[Sample]) -> Vec<f32> {
        let mut counts = vec![0.0; self.tolerated.len()];
        samples.iter().for_each(|&(_, level)| counts[level] += 1.0);
        counts
    }

    /// The normal of the line that leaves its two sides purest, by Gini's measure, and its distance along that.
    fn best_cut(&self, samples: &[Sample]) -> Option<(Vec2, f32)> {
        let few = Vec::from_iter(samples.iter().copied().step_by(samples.len().div_ceil(MOST_SAMPLES)));
        let (all, total) = (self.counts(&few), few.len() as f64);
        let squares: f64 = all.iter().map(|&count| f64::from(count).powi(2)).sum();
        let (mut best, mut greatest) = (None, 1e-6);
        for (rank, &normal) in self.normals.iter().enumerate() {
            let mut row = Vec::from_iter(few.iter().map(|&(point, level)| (point.dot(normal), level)));
            row.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            let ends = row[0].0 + NARROWEST / 2.0..row[row.len() - 1].0 - NARROWEST / 2.0;
            let (mut passed, mut near, mut far) = (vec![0.0; all.len()], 0.0, squares);
            for (count, &[(from, level), (to, _)]) in (1_u32..).zip(row.array_windows()) {
                near += 2.0 * passed[level] + 1.0;
                far -= 2.0 * (f64::from(all[level]) - passed[level]) - 1.0;
                passed[level] += 1.0;
                let gain = near / f64::from(count) + far / (total - f64::from(count)) - squares / total;
                // The main walls' directions are kept unless another is clearly better.
                let gain = if rank < 2 { gain } else { 0.9 * gain };
                if gain > greatest && to - from > 1e-3 && ends.contains(&from.midpoint(to)) {
                    (best, greatest) = (Some((normal, from.midpoint(to), ends.clone())), gain);
                }
            }
        }
        let (normal, at, ends) = best?;
        let corners = self.corners.iter().map(|corner| corner.dot(normal)).filter(|own| ends.contains(own));
        let nearest =
            corners.filter(|own| (own - at).abs() < SNAP).min_by(|a, b| (a - at).abs().total_cmp(&(b - at).abs()));
        Some((normal, nearest.unwrap_or(at)))
    }
}

/// The part of a convex polygon where `value`, which must be linear, is not negative.
pub(super) fn clipped<P: Copy + std::ops::Add<Output = P> + std::ops::Mul<f32, Output = P>>(
    corners: &[P],
    value: impl Fn(P) -> f32,
) -> Vec<P> {
    let mut kept = Vec::new();
    for (i, &a) in corners.iter().enumerate() {
        let b = corners[(i + 1) % corners.len()];
        let (from, to) = (value(a), value(b));
        kept.extend((from >= 0.0).then_some(a));
        kept.extend((from * to < 0.0).then(|| a * (to / (to - from)) + b * (from / (from - to))));
    }
    kept
}
