//! The values that every shader can read. Each type mirrors the one of its name in lighting.wgsl.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

/// The camera, the light and the sky of one frame. A number follows each vector, as the layout of uniforms demands.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FrameUniforms {
    pub clip_from_world: Mat4,
    pub shadow_from_world: Mat4,
    pub shadow_offsets: Vec4,
    pub eye: Vec3,
    pub altitude: f32,
    pub light: Vec3,
    pub seconds: f32,
    pub sun: Vec3,
    pub visibility: f32,
    pub direct: Vec3,
    pub night: f32,
    pub from_sky: Vec3,
    pub haze: f32,
    pub from_ground: Vec3,
    pub shadow_texel: f32,
    pub zenith: Vec3,
    pub cover: f32,
    pub horizon: Vec3,
    pub stars: f32,
    pub glow: Vec3,
    pub unused: f32,
    pub cloud_light: Vec3,
    pub disc: f32,
    pub cloud_shade: Vec3,
    pub shadow_step: f32,
    pub drape: Vec4,
    pub lens: LensDistortion,
    pub local_lights: LocalLights,
}

impl Default for FrameUniforms {
    /// An even grey light with no sun.
    fn default() -> Self {
        let grey = Vec3::splat(0.7);
        Self {
            light: Vec3::Y,
            from_sky: grey,
            from_ground: grey,
            zenith: grey,
            horizon: grey,
            cloud_light: grey,
            cloud_shade: grey,
            ..Self::zeroed()
        }
    }
}

/// A real camera's lens, for models that are drawn over its picture. The camera's projection must then be square, and
/// as wide as the lens's reach.
#[repr(C)]
#[derive(Component, Clone, Copy, Default, Pod, Zeroable)]
pub struct LensDistortion {
    /// From a distorted ray, with y down, to clip space.
    pub scale: Vec2,
    pub offset: Vec2,
    /// k1 to k3 and the reach, which is the tangent of the widest angle seen; then k4 to k6, and 1 for a fisheye.
    pub radial: [Vec4; 2],
    pub prism: Vec4,
    /// p2 and p1.
    pub decentring: Vec4,
}

impl LensDistortion {
    pub(super) fn is_enabled(&self) -> bool {
        self.radial[0].w != 0.0
    }
}

/// A directional, point or spot light.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct LocalLight {
    pub at: Vec3,
    /// Zero for a directional light.
    pub radius: f32,
    pub along: Vec3,
    /// The cosines of a spotlight's two angles.
    pub inner: f32,
    pub colour: Vec3,
    pub outer: f32,
    pub ambient: Vec4,
    pub attenuation: Vec4,
}

/// The lights and the fog of a scene that has no sun.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct LocalLights {
    pub fog: Vec3,
    pub fog_range: f32,
    pub fog_is_exponential: u32,
    pub unused: Vec3,
    pub lights: [LocalLight; LocalLights::MAX],
}

impl LocalLights {
    pub const MAX: usize = 16;
}
