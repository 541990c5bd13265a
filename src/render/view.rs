//! What the eye can see, and how finely.

use bevy::{math::Affine3A, prelude::*};

/// The size of the picture in pixels.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Viewport(pub UVec2);

impl Default for Viewport {
    fn default() -> Self {
        Self(UVec2::new(1280, 720))
    }
}

/// The camera of this frame, with the figures that choose levels of detail.
#[derive(Resource, Default)]
pub struct View {
    pub eye: Vec3,
    /// It looks along -z.
    pub place: Affine3A,
    /// Metres above the ground.
    pub altitude: f32,
    pub clip_from_world: Mat4,
    /// In pixels.
    pub focal_length: f32,
    /// Metres past which nothing is drawn.
    pub visibility: f32,
    /// A tile is divided when it is nearer than this many times its side.
    pub lod_factor: f32,
    /// Whether the ground, the sky and the sun are there.
    pub outdoors: bool,
}

impl View {
    /// False until some plugin has set it, and until then nothing is drawn.
    pub(super) fn is_aimed(&self) -> bool {
        self.focal_length != 0.0
    }

    /// The distance that decides the detail of a point on the ground. `lod_distance` in lighting.wgsl is the same.
    pub(crate) fn lod_distance(&self, ground: Vec2) -> f32 {
        (ground - self.eye.xz()).extend(self.altitude).length()
    }
}
