//! Between points in the window and lines of sight.

use bevy::prelude::*;

use crate::{campus::Terrain, plugins::{collision::distance_to_ground, shared::{ActiveScene, Eye}}};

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
    pub fn range(&self, scene: &ActiveScene) -> f32 {
        let altitude = self.pose.eye.y - scene.campus.terrain.height(self.pose.eye.xz());
        scene.file.look.visibility + 4.0 * altitude.max(0.0)
    }

    /// In pixels.
    pub fn focal_length(&self, size: Vec2) -> f32 {
        size.y / 2.0 / (self.field_of_view / 2.0).tan()
    }
}

/// Where a ray comes down to the level `y`. One that would not, or only very far away, is bent down a little.
pub fn on_level(from: Vec3, ray: Vec3, y: f32) -> Vec3 {
    from + ray * ((from.y - y).max(0.0) / (-ray.y).max(0.05))
}

/// Where a falling ray meets the ground, whatever stands in the way.
pub fn on_ground(terrain: &Terrain, from: Vec3, ray: Vec3) -> Vec3 {
    from + ray * distance_to_ground(terrain, from, ray).unwrap_or(0.0)
}
