//! Turning a line into a camera's movement: eased at both ends, slower in tight bends, and turning smoothly.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::campus::{Pose, heading_of, plane::smoothstep, routes::Polyline, turn_between};

/// Keys a second.
const RATE: f32 = 8.0;
/// Radians a second, on average, of the turn from a stop's view to the way ahead.
const TURNING: f32 = 0.55;

/// How fast a camera may move, speed up and turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MotionLimits {
    /// Metres a second.
    speed: f32,
    /// The sideways acceleration that a bend may ask for, in metres a second squared.
    grip: f32,
    /// Keys to each side that a change of speed is spread over, three times.
    easing: usize,
    /// The same for the eye's position, which takes the kinks out of its line.
    rounding: usize,
    /// Radians upward of the view, on the level.
    pitch: f32,
}

pub(crate) const WALKING: MotionLimits = MotionLimits { speed: 3.6, grip: 3.0, easing: 4, rounding: 1, pitch: 0.04 };
pub(crate) const FLYING: MotionLimits = MotionLimits { speed: 15.0, grip: 6.0, easing: 9, rounding: 0, pitch: -0.28 };

/// A camera's movement along a line. Poses at a fixed rate. Headings run on past a full turn, so that they can be
/// blended.
#[derive(Clone, Debug, Default)]
pub(crate) struct CameraTrack(Vec<Pose>);

impl CameraTrack {
    /// `line` is the eye's, from `from` to `to`.
    pub(crate) fn new(line: &Polyline, from: Pose, to: Pose, gait: MotionLimits) -> Self {
        let look = 2.0 * gait.speed;
        let bearing = |at: f32| line.direction(at - look / 4.0, at + look);
        // On a short move there is no time to look ahead.
        let short = line.at(0.0).xz().distance(line.at(line.length()).xz()) < 2.0 * look && line.length() < 6.0 * look;
        let facing = |at: f32| if short { from.heading } else { heading_of(bearing(at)) };
        let turn_time = |a: f32, b: f32| (turn_between(a, b).abs() / TURNING).max(2.5);
        let (leaving, arriving) = (turn_time(from.heading, facing(0.0)), turn_time(facing(line.length()), to.heading));

        let keys = |seconds: f32| (seconds * RATE) as usize;
        let travel = progress(line, gait);
        let margin = 3 * gait.easing + 2;
        let before = margin.max(keys(leaving * 0.45));
        let after = margin
            .max(keys(arriving * 0.35))
            .max(keys(leaving.max(arriving) + 1.0).saturating_sub(before + travel.len()));
        let distances = blur([vec![0.0; before], travel, vec![line.length(); after]].concat(), gait.easing);

        let mut last = facing(0.0);
        let headings = distances.iter().map(|&at| {
            last += if bearing(at) == Vec2::ZERO { 0.0 } else { turn_between(last, facing(at)) };
            last
        });
        let headings = blur(headings.collect(), 9);
        let climb = |at: f32| ((line.at(at + look).y - line.at(at).y) / look).clamp(-0.5, 0.5);
        let pitch = |&at: &f32| if short { from.pitch } else { gait.pitch + 0.4 * climb(at) };
        let pitches = blur(distances.iter().map(pitch).collect(), 9);

        let along = |axis: usize| blur(distances.iter().map(|&at| line.at(at)[axis]).collect(), gait.rounding);
        let [xs, ys, zs] = [0, 1, 2].map(along);

        let end = distances.len() - 1;
        let (duration, turn_in) = (end as f32 / RATE, turn_between(headings[0], from.heading));
        let turn_out = turn_between(headings[end], to.heading);
        let key = |i: usize| {
            let seconds = i as f32 / RATE;
            let (held, taken) =
                (1.0 - smoothstep(0.0, leaving, seconds), smoothstep(duration - arriving, duration, seconds));
            Pose {
                eye: Vec3::new(xs[i], ys[i], zs[i]),
                heading: headings[i] + held * turn_in + taken * turn_out,
                pitch: pitches[i] + held * (from.pitch - pitches[0]) + taken * (to.pitch - pitches[end]),
            }
        };
        Self([0].into_iter().chain(0..=end).chain([end]).map(key).collect())
    }

    pub(crate) fn duration(&self) -> f32 {
        self.0.len().saturating_sub(1) as f32 / RATE
    }

    /// A cubic B-spline through the keys, which has no jump in speed or acceleration.
    pub(crate) fn at(&self, seconds: f32) -> Pose {
        let place = seconds.clamp(0.0, self.duration()) * RATE;
        let (whole, t) = (place as usize, place.fract());
        let weights = [(1.0 - t).powi(3), 4.0 + t * t * (3.0 * t - 6.0), 1.0 + 3.0 * t * (1.0 + t - t * t), t.powi(3)];
        let key = |i: usize| self.0[i.min(self.0.len() - 1)];
        // Summing differences keeps the precision that coordinates far from the origin would lose.
        let (base, mut shift, mut heading, mut pitch) = (key(whole), Vec3::ZERO, 0.0, 0.0);
        for (i, weight) in weights.into_iter().enumerate() {
            let key = key((whole + i).saturating_sub(1));
            shift += (key.eye - base.eye) * weight / 6.0;
            heading += (key.heading - base.heading) * weight / 6.0;
            pitch += key.pitch * weight / 6.0;
        }
        Pose { eye: base.eye + shift, heading: turn_between(0.0, base.heading + heading), pitch }
    }
}

/// The distance along the line at each key, before easing.
fn progress(line: &Polyline, gait: MotionLimits) -> Vec<f32> {
    let span = gait.speed / 6.0;
    let limit = |at: f32| {
        let [a, b, c] = [at - span, at, at + span].map(|at| line.at(at));
        let bend =
            if at < span || at + span > line.length() { 0.0 } else { (a + c - 2.0 * b).length() / (span * span) };
        (gait.grip / bend.max(1e-6)).sqrt().clamp(gait.speed / 4.0, gait.speed)
    };
    // The limit holds a little before and after a bend too, or easing would smooth it away.
    let speed_at = |at: f32| (-4..=4_i8).map(|i| limit(at + f32::from(i) * span / 2.0)).fold(gait.speed, f32::min);
    let next = |&at: &f32| (at < line.length()).then(|| (at + speed_at(at) / RATE).min(line.length()));
    std::iter::successors(Some(0.0), next).collect()
}

/// Three running means of `reach` values to each side, which together are nearly a Gaussian. The ends run on level.
pub(crate) fn blur(mut values: Vec<f32>, reach: usize) -> Vec<f32> {
    for _ in 0..3 {
        let around = |i: usize| (i..=i + 2 * reach).map(|k| values[k.saturating_sub(reach).min(values.len() - 1)]);
        let mean =
            |i: usize| values[i] + around(i).map(|value| value - values[i]).sum::<f32>() / (2 * reach + 1) as f32;
        values = (0..values.len()).map(mean).collect();
    }
    values
}
