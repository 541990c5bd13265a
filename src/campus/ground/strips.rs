//! Where a line runs through a strip of ground, such as one segment of a way.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::campus::{
    Rect, Terrain,
    plane::{along_segment, at_height},
};

/// Part of a segment, from 0 at its start to 1 at its end.
pub(crate) type Interval = Range<f32>;

/// The segments of a line in space.
pub(crate) fn segments(points: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> {
    points.windows(2).map(|pair| [pair[0], pair[1]])
}

/// A segment seen from above.
pub(crate) fn plan(segment: [Vec3; 2]) -> [Vec2; 2] {
    segment.map(|point| point.xz())
}

/// The spot on a segment that is nearest to `at`, seen from above.
pub(crate) fn nearest(segment: [Vec3; 2], at: Vec2) -> Vec3 {
    segment[0].lerp(segment[1], along_segment(at, plan(segment)))
}

/// A segment moved `metres` to its right.
pub(crate) fn beside(line: [Vec2; 2], metres: f32) -> [Vec2; 2] {
    line.map(|end| end + (line[1] - line[0]).normalize_or_zero().perp() * metres)
}

/// The ends of a stretch of a segment.
pub(crate) fn part(segment: [Vec3; 2], stretch: &Interval) -> [Vec3; 2] {
    [stretch.start, stretch.end].map(|t| segment[0].lerp(segment[1], t))
}

pub(crate) fn length(line: &[Vec2]) -> f32 {
    line.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The stretch of a segment that lies in `rect`.
pub(crate) fn in_rect([a, b]: [Vec2; 2], rect: Rect) -> Option<Interval> {
    let mut stretch = 0.0_f32..1.0;
    for axis in 0..2 {
        let (start, change) = (a[axis], b[axis] - a[axis]);
        if change != 0.0 {
            let [low, high] = [rect.min[axis], rect.max[axis]].map(|side| (side - start) / change);
            stretch = stretch.start.max(low.min(high))..stretch.end.min(low.max(high));
        } else if start < rect.min[axis] || start > rect.max[axis] {
            return None;
        }
    }
    (!stretch.is_empty()).then_some(stretch)
}

/// The stretch of `segment` within `half_width` of `centre` and no more than `overshoot` past its ends.
pub(crate) fn in_strip(segment: [Vec2; 2], centre: [Vec2; 2], half_width: f32, overshoot: f32) -> Option<Interval> {
    let (along, length) = (centre[1] - centre[0]).normalize_and_length();
    let local = segment.map(|point| Vec2::new(along.dot(point - centre[0]), along.perp_dot(point - centre[0])));
    in_rect(local, Rect { min: Vec2::new(-overshoot, -half_width), max: Vec2::new(length + overshoot, half_width) })
}

/// What is left of a whole segment without `gaps`, in order.
pub(crate) fn without(mut gaps: Vec<Interval>) -> Vec<Interval> {
    gaps.sort_by(|a, b| a.start.total_cmp(&b.start));
    let (mut left, mut reached) = (Vec::new(), 0.0);
    for gap in gaps.into_iter().chain(std::iter::once(1.0..1.0)) {
        if gap.start > reached {
            left.push(reached..gap.start);
        }
        reached = gap.end.max(reached);
    }
    left
}

/// The unbroken runs of a line, given the stretches to keep of each segment. Points that are kept stay exact.
pub(crate) fn runs(points: &[Vec2], mut keep: impl FnMut([Vec2; 2]) -> Vec<Interval>) -> Vec<Vec<Vec2>> {
    let mut runs: Vec<Vec<Vec2>> = Vec::new();
    for pair in points.windows(2) {
        for stretch in keep([pair[0], pair[1]]) {
            let [from, to] = [stretch.start, stretch.end].map(|t| pair[0].lerp(pair[1], t));
            match runs.last_mut() {
                _ if from == to => {}
                Some(run) if run.last() == Some(&from) => run.push(to),
                _ => runs.push(vec![from, to]),
            }
        }
    }
    runs
}

/// How nearly two segments are parallel: 1 if they are, 0 at a right angle.
pub(crate) fn alignment(a: [Vec2; 2], b: [Vec2; 2]) -> f32 {
    (a[1] - a[0]).normalize_or_zero().dot((b[1] - b[0]).normalize_or_zero()).abs()
}

/// The left and right edge of a strip at each point of its centre line.
pub(crate) fn sections(line: &[Vec3], width: f32) -> Vec<[Vec3; 2]> {
    (0..line.len()).map(|i| section(line, width, i)).collect()
}

/// The left and right edge at point `i`, mitred at a bend.
pub(crate) fn section(line: &[Vec3], width: f32, i: usize) -> [Vec3; 2] {
    let before = (line[i] - line[i.saturating_sub(1)]).xz().normalize_or_zero();
    let after = (line[(i + 1).min(line.len() - 1)] - line[i]).xz().normalize_or_zero();
    let along = (before + after).normalize_or(after);
    let side = at_height(along.perp() * width / 2.0 / along.dot(before).max(along.dot(after)).max(0.6), 0.0);
    [line[i] - side, line[i] + side]
}

/// A line laid on the ground, with points added where it would stray from it by more than `tolerance`.
pub(crate) fn draped(points: &[Vec2], terrain: &Terrain, tolerance: f32) -> Vec<Vec3> {
    const LONGEST: f32 = 16.0;
    let mut ahead: Vec<Vec3> = points.iter().rev().map(|&point| terrain.point(point)).collect();
    let mut line = Vec::from_iter(ahead.pop());
    while let (Some(&from), Some(&to)) = (line.last(), ahead.last()) {
        let strays = |t: &f32| (from.lerp(to, *t).y - terrain.height(from.lerp(to, *t).xz())).abs() > tolerance;
        let length = from.xz().distance(to.xz());
        if length > LONGEST || (length > 1.0 && [0.25, 0.5, 0.75].iter().any(strays)) {
            ahead.push(terrain.point(from.midpoint(to).xz()));
        } else {
            line.extend(ahead.pop());
        }
    }
    line
}
