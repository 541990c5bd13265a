//! The point of view, and the lines of sight between it and the window's pixels.

use bevy::{math::Affine3A, prelude::*};

use super::SceneScoped;
use crate::{campus::Pose, io::scene::Scene};

/// Where the picture is taken from.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub pose: Pose,
    /// Radians from the bottom of the picture to the top.
    pub field_of_view: f32,
}

impl Default for Eye {
    fn default() -> Self {
        Self { pose: Pose::default(), field_of_view: 55_f32.to_radians() }
    }
}

impl Eye {
    /// The unit vector through a pixel of a window that is `size` across.
    pub fn ray(&self, size: Vec2, pixel: Vec2) -> Vec3 {
        let offset = pixel - size / 2.0;
        self.pose.rotation() * Vec3::new(offset.x, -offset.y, -self.focal_length(size)).normalize()
    }

    /// The pixel that shows a point, unless that is behind the eye.
    pub fn project(&self, size: Vec2, point: Vec3) -> Option<Vec2> {
        let seen = self.pose.rotation().inverse() * (point - self.pose.eye);
        (seen.z < -0.1).then(|| size / 2.0 + Vec2::new(-seen.x, seen.y) / seen.z * self.focal_length(size))
    }

    /// Metres within which things can be picked.
    pub(crate) fn range(&self, scene: &Scene) -> f32 {
        let altitude = self.pose.eye.y - scene.campus.terrain.height(self.pose.eye.xz());
        scene.file.look.visibility + 4.0 * altitude.max(0.0)
    }

    /// In pixels.
    pub(crate) fn focal_length(&self, size: Vec2) -> f32 {
        size.y / 2.0 / (self.field_of_view / 2.0).tan()
    }
}

/// A point of view that replaces the [`Eye`], for a scene that must roll it or give it another projection.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(SceneScoped)]
pub(crate) struct CameraOverride {
    /// It looks along -z.
    pub(crate) place: Affine3A,
    /// With depth reversed: 1 is nearest.
    pub(crate) projection: Mat4,
}

/// Marks the one camera, which carries the interface and exists from `Startup` on.
#[derive(Component)]
pub struct EyeCamera;

/// Where a ray comes down to the level `y`. One that would not, or only very far away, is bent down a little.
pub fn on_level(from: Vec3, ray: Vec3, y: f32) -> Vec3 {
    from + ray * ((from.y - y).max(0.0) / (-ray.y).max(0.05))
}
