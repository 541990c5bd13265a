//! A visitor on foot.
//!
//! It steps among Rapier's colliders by itself, because Rapier's character controller fails the seeded runs of
//! `tests/walking`: on a real campus it ends up inside a building, at no more than running speed. Cutting its moves into
//! short strides avoids that at eight times the cost, and it knows nothing of water or of the map's edge.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{CollisionWorld, Solid, standing::Placement};
use crate::campus::{
    Campus,
    ground::{self, DECK_STEP, Footing, Position, STEEPEST, STEP_HEIGHT, WALKER_RADIUS},
};

/// Metres a second each second; stronger than the Earth's, which feels floating on a screen.
const GRAVITY: f32 = 15.0;
/// Metres a second. With a step at the top of the jump this clears a metre, and so not a railing.
const JUMP_SPEED: f32 = 4.1;
const FASTEST_FALL: f32 = 25.0;
/// Metres swept at a time. It is less than the radius, so the body meets all that lies on its way, however thin.
const STRIDE: f32 = 0.8 * WALKER_RADIUS;
/// Seconds in the air at a time, in which the feet fall less than a step, and so cannot pass a floor.
const AIR_TIME: f32 = 1.0 / 60.0;
/// Bounds on the work of one step, in metres a second and seconds.
const FASTEST: f32 = 2_000.0;
const LONGEST: f32 = 10.0;
/// Radians to turn aside, to follow a shore or the foot of a cliff.
const SWERVES: [f32; 6] = [0.4, -0.4, 0.8, -0.8, 1.25, -1.25];

/// A body on foot, which steps, slides, jumps and falls among the colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walker {
    pub feet: Vec3,
    /// Metres a second, upward.
    pub(crate) rise: f32,
    pub(crate) grounded: bool,
    /// What the last step ran into, even if the walker slid on along it.
    pub blocked_by: Option<Solid>,
}

impl Walker {
    pub fn new(feet: Vec3) -> Self {
        Self { feet, rise: 0.0, grounded: true, blocked_by: None }
    }

    /// The surface that it stands on, or is in the air over.
    pub fn position(&self, campus: &Campus) -> Position {
        Position::of(campus, self.feet)
    }

    /// Walks for `dt` seconds at `wish` metres a second along x and z. Feet that are not clear are first moved out.
    pub fn step(&mut self, collision: &mut CollisionWorld, wish: Vec2, jump: bool, dt: f32) {
        self.blocked_by = None;
        if collision.streamer.as_ref().and_then(|streamer| streamer.state.contacts.clear_feet) != Some(self.feet) {
            self.get_clear(collision);
        }
        if jump && self.grounded {
            (self.rise, self.grounded) = (JUMP_SPEED, false);
        }
        let wish = if wish.is_finite() { wish.clamp_length_max(FASTEST) } else { Vec2::ZERO };
        let mut left = dt.clamp(0.0, LONGEST);
        while left > 0.0 {
            let slice = left.min(STRIDE / wish.length()).min(if self.grounded { left } else { AIR_TIME });
            let moved = wish != Vec2::ZERO && self.advance(collision, wish * slice);
            if !self.grounded {
                self.fall(collision, slice);
            } else if !moved {
                break;
            }
            left -= slice;
        }
        if let Some(streamer) = &mut collision.streamer {
            streamer.state.contacts.clear_feet = Some(self.feet);
        }
    }

    fn get_clear(&mut self, collision: &mut CollisionWorld) {
        match self.feet.is_finite().then(|| collision.settle(self.feet)).flatten() {
            Some(placement) if self.rise > 0.0 => self.feet = placement.feet.with_y(placement.feet.y.max(self.feet.y)),
            Some(placement) => self.take(&placement),
            None => *self = Self::new(collision.standing_place(self.feet)),
        }
    }

    fn take(&mut self, placement: &Placement) {
        self.feet = placement.feet;
        self.grounded = placement.grounded && self.rise <= 0.0;
        if self.grounded {
            self.rise = 0.0;
        }
    }

    /// Moves by up to one stride, and tells whether it got anywhere.
    fn advance(&mut self, collision: &mut CollisionWorld, motion: Vec2) -> bool {
        let placement = self.reach(collision, motion).or_else(|solid| {
            self.blocked_by = Some(solid);
            match solid {
                Solid::Water | Solid::Ground => {
                    let swerves = SWERVES.iter().map(|&angle| Vec2::from_angle(angle).rotate(motion) * angle.cos());
                    swerves.into_iter().find_map(|swerve| self.reach(collision, swerve).ok()).ok_or(solid)
                }
                _ => self.reach(collision, motion / 4.0),
            }
        });
        let Ok(placement) = placement else { return false };
        self.blocked_by = self.blocked_by.or(placement.touched);
        // Pressing into a corner must leave the walker still, not shuffling between its two walls.
        let gains = (placement.feet - self.feet).xz().dot(motion) > 0.002 * motion.length_squared();
        if gains {
            self.take(&placement);
        }
        gains
    }

    /// The earth round an underpass is solid, even where a sharp corner leaves a crack in its walls.
    fn fit(&self, collision: &mut CollisionWorld, at: Vec2, y: f32, drop: f32) -> Result<Placement, Solid> {
        let placement = collision.fit(at, y, drop)?;
        let surfaces = !placement.sunken && placement.feet.y > self.feet.y + DECK_STEP + STEP_HEIGHT;
        match surfaces.then(|| self.position(collision.campus()).footing) {
            Some(Footing::Underpass(way)) => Err(Solid::Way(way)),
            _ => Ok(placement),
        }
    }

    fn reach(&self, collision: &mut CollisionWorld, motion: Vec2) -> Result<Placement, Solid> {
        let placement =
            self.fit(collision, self.feet.xz() + motion, self.feet.y, if self.grounded { STEP_HEIGHT } else { 0.0 })?;
        let (campus, at) = (collision.campus(), placement.feet.xz());
        // Two clear places less than a body's width apart cannot have a wall between them.
        if let Some(solid) = placement.touched.filter(|_| at.distance(self.feet.xz()) > 1.8 * WALKER_RADIUS) {
            return Err(solid);
        }
        if placement.over_terrain && placement.feet.y > self.feet.y {
            let normal = campus.terrain.normal(at, 0.5);
            if normal.xz().length() > STEEPEST * normal.y && ground::way_at(campus, at, WALKER_RADIUS).is_none() {
                return Err(Solid::Ground);
            }
        }
        Ok(placement)
    }

    fn fall(&mut self, collision: &mut CollisionWorld, seconds: f32) {
        let rise = (self.rise - GRAVITY * seconds).max(-FASTEST_FALL);
        let y = self.feet.y + self.rise.midpoint(rise) * seconds;
        self.rise = rise;
        match self.fit(collision, self.feet.xz(), y, 0.0) {
            Ok(placement) if placement.feet.xz().distance(self.feet.xz()) < 1.8 * WALKER_RADIUS => {
                self.take(&placement)
            }
            // A ceiling ends a jump, and a gap too narrow to fall into holds the walker up.
            _ => (self.rise, self.grounded) = (0.0, rise <= 0.0),
        }
    }
}
