//! Lines that can be measured along.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::campus::plane::along_segment;

/// A line through points, with the distance to each. Distances are on the ground plane.
#[derive(Clone, Debug)]
pub(crate) struct Polyline {
    points: Vec<Vec3>,
    distances: Vec<f32>,
}

impl Polyline {
    pub(crate) fn new(points: Vec<Vec3>) -> Self {
        Self::measured(points, |step| step.xz().length())
    }

    /// A line whose distances include its climbs.
    pub(crate) fn through_air(points: Vec<Vec3>) -> Self {
        Self::measured(points, Vec3::length)
    }

    fn measured(mut points: Vec<Vec3>, length: fn(Vec3) -> f32) -> Self {
        if points.is_empty() {
            points.push(Vec3::ZERO);
        }
        let mut distances = vec![0.0];
        for (i, pair) in points.windows(2).enumerate() {
            distances.push(distances[i] + length(pair[1] - pair[0]));
        }
        Self { points, distances }
    }

    pub(crate) fn points(&self) -> &[Vec3] {
        &self.points
    }

    pub(crate) fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// Metres to one of the points.
    pub(crate) fn distance_to(&self, point: usize) -> f32 {
        self.distances[point]
    }

    /// The last point at or before `distance`.
    pub(crate) fn point_before(&self, distance: f32) -> usize {
        self.distances.partition_point(|&other| other <= distance).saturating_sub(1)
    }

    /// Before the start and past the end, the end points.
    pub(crate) fn at(&self, distance: f32) -> Vec3 {
        let i = self.point_before(distance);
        match self.points.get(i + 1) {
            Some(&next) if distance > 0.0 => {
                self.points[i].lerp(next, (distance - self.distances[i]) / (self.distances[i + 1] - self.distances[i]))
            }
            _ => self.points[i],
        }
    }

    /// The unit vector from one distance to another; zero where they meet.
    pub(crate) fn direction(&self, from: f32, to: f32) -> Vec2 {
        (self.at(to) - self.at(from)).xz().normalize_or_zero()
    }

    /// How far along lies the nearest spot to `point`, among those from `from` to `to`.
    pub(crate) fn locate(&self, point: Vec2, from: f32, to: f32) -> f32 {
        let spans = self.point_before(from)..(self.point_before(to) + 1).min(self.points.len() - 1);
        let nearest = spans.map(|i| {
            let share = along_segment(point, [self.points[i].xz(), self.points[i + 1].xz()]);
            (self.distances[i] + share * (self.distances[i + 1] - self.distances[i])).clamp(from, to)
        });
        let gap = |distance: &f32| self.at(*distance).xz().distance_squared(point);
        nearest.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(from)
    }

    /// Evenly spaced points from the first to the last, at most `spacing` apart.
    pub(crate) fn resampled(&self, spacing: f32) -> impl Iterator<Item = Vec3> {
        shares(self.length(), spacing).map(|share| self.at(share * self.length()))
    }
}

/// From 0 to 1 in the fewest equal steps that cover at most `spacing` of `length` each.
pub(crate) fn shares(length: f32, spacing: f32) -> impl DoubleEndedIterator<Item = f32> + Clone {
    let count = (length / spacing).ceil().max(1.0) as u32;
    (0..=count).map(move |i| i as f32 / count as f32)
}

/// How near two segments come, and how far along the first, from 0 to 1, they do.
pub(crate) fn approach(path: [Vec2; 2], other: [Vec2; 2]) -> (f32, f32) {
    let (along, across, offset) = (path[1] - path[0], other[1] - other[0], other[0] - path[0]);
    let turn = along.perp_dot(across);
    let (here, there) = (offset.perp_dot(across) / turn, offset.perp_dot(along) / turn);
    if (0.0..=1.0).contains(&here) && (0.0..=1.0).contains(&there) {
        return (0.0, here);
    }
    let mut nearest = (f32::MAX, 0.0);
    for share in [0.0, 1.0, along_segment(other[0], path), along_segment(other[1], path)] {
        let point = path[0] + along * share;
        let gap = point.distance_squared(other[0] + across * along_segment(point, other));
        if gap < nearest.0 {
            nearest = (gap, share);
        }
    }
    (nearest.0.sqrt(), nearest.1)
}
