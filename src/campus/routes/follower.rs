//! Steering along a route.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::line::Polyline;
use crate::campus::heading_of;

/// Metres along the route to the spot that is walked at. It is short, so that no corner is cut into a wall.
const AIM: f32 = 0.25;
/// Metres from the end that count as there.
const ARRIVAL: f32 = 0.12;
/// Metres of strides that may gain no ground before the follower gives up: enough for a gate to open.
const PATIENCE: f32 = 10.0;

/// What a walker who follows a route should do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// The way to walk; shorter than 1 where a whole stride would overshoot.
    Go(Vec2),
    Arrived,
    Stuck,
}

/// Tracks a walker's progress along a route.
#[derive(Clone, Debug)]
pub struct Follower {
    line: Polyline,
    walked: f32,
    /// Where ground was last gained, and the metres of strides since.
    gained: f32,
    effort: f32,
}

impl Follower {
    pub fn new(points: &[Vec3]) -> Self {
        Self { line: Polyline::new(points.to_vec()), walked: 0.0, gained: 0.0, effort: 0.0 }
    }

    /// `stride` is the metres that the walker will cover in this step at full speed.
    pub fn steer(&mut self, feet: Vec3, stride: f32) -> Steering {
        self.walked = self.line.locate(feet.xz(), self.walked, self.walked + stride + 4.0 * AIM);
        if self.walked > self.gained + AIM {
            (self.gained, self.effort) = (self.walked, 0.0);
        }
        let end = self.line.at(self.line.length());
        if self.remaining() < 2.0 * AIM && feet.xz().distance(end.xz()) < ARRIVAL {
            return Steering::Arrived;
        }
        self.effort += stride.min(1.0);
        if self.effort > PATIENCE {
            return Steering::Stuck;
        }
        // A long stride stops at the next bend rather than cut across it.
        let mut aim = self.walked + AIM;
        while aim + AIM < self.walked + stride && self.is_straight(aim + AIM) {
            aim += AIM;
        }
        let aim = if self.is_straight(self.walked + stride) { aim.max(self.walked + stride) } else { aim };
        let mut to = (self.line.at(aim) - feet).xz();
        if to.length() < ARRIVAL / 2.0 {
            // The route doubles back on itself here.
            self.walked = aim.min(self.line.length());
            to = (self.line.at(aim + AIM) - feet).xz();
        }
        Steering::Go(to / to.length().max(stride).max(1e-6))
    }

    fn is_straight(&self, to: f32) -> bool {
        self.line.at(self.walked).xz().distance(self.line.at(to).xz()) > to - self.walked - 0.01
    }

    /// The way to look: down the route, so that the view turns before the feet do.
    pub(crate) fn heading(&self) -> f32 {
        let from = (self.walked - 1.0).min(self.line.length() - 3.0);
        heading_of(self.line.direction(from, self.walked + 7.0).normalize_or(Vec2::NEG_Y))
    }

    /// Metres still to go.
    pub(crate) fn remaining(&self) -> f32 {
        (self.line.length() - self.walked).max(0.0)
    }

    /// The last of the route's points that has been passed.
    pub(crate) fn passed(&self) -> usize {
        self.line.point_before(self.walked)
    }
}
