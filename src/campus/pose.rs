//! Where a visitor's eyes are and which way they face.

use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};

/// The position and direction of a visitor's eyes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub eye: Vec3,
    /// Radians clockwise from north.
    pub heading: f32,
    /// Radians upward.
    pub pitch: f32,
}

impl Pose {
    /// Metres from the feet to the eyes, unless the visitor sets another.
    pub const EYE_HEIGHT: f32 = 1.65;

    pub fn looking_at(eye: Vec3, target: Vec3) -> Self {
        let line = target - eye;
        Self { eye, heading: heading_of(line.xz()), pitch: line.y.atan2(line.xz().length()) }
    }

    /// Turns -z into the line of sight.
    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, -self.heading, self.pitch, 0.0)
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }
}

/// Radians clockwise from north.
pub fn heading_of(direction: Vec2) -> f32 {
    direction.x.atan2(-direction.y)
}

/// The nearest of the eight points, such as "north-east".
pub(crate) fn compass(direction: Vec2) -> &'static str {
    use std::f32::consts::{FRAC_PI_4, TAU};
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    POINTS[(heading_of(direction).rem_euclid(TAU) / FRAC_PI_4).round() as usize % 8]
}

pub fn direction_of(heading: f32) -> Vec2 {
    Vec2::new(heading.sin(), -heading.cos())
}

/// The shortest turn from one heading to another, clockwise positive.
pub fn turn_between(from: f32, to: f32) -> f32 {
    use std::f32::consts::{PI, TAU};
    (to - from + PI).rem_euclid(TAU) - PI
}
