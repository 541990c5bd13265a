//! The values that every shader can read. Each type mirrors the one of its name in lighting.wgsl.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

/// The camera, the light and the sky of one frame. A number follows each vector, as the layout of uniforms demands.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct FrameUniforms {
    pub(crate) clip_from_world: Mat4,
    pub(crate) shadow_from_world: Mat4,
    pub(crate) shadow_offsets: Vec4,
    pub(crate) eye: Vec3,
    pub(crate) altitude: f32,
    pub(crate) light: Vec3,
    pub(crate) seconds: f32,
    pub(crate) sun: Vec3,
    pub(crate) visibility: f32,
    pub(crate) direct: Vec3,
    pub(crate) night: f32,
    pub(crate) from_sky: Vec3,
    pub(crate) haze: f32,
    pub(crate) from_ground: Vec3,
    pub(crate) shadow_texel: f32,
    pub(crate) zenith: Vec3,
    pub(crate) cover: f32,
    pub(crate) horizon: Vec3,
    pub(crate) stars: f32,
    pub(crate) glow: Vec3,
    pub(crate) unused: f32,
    pub(crate) cloud_light: Vec3,
    pub(crate) disc: f32,
    pub(crate) cloud_shade: Vec3,
    pub(crate) shadow_step: f32,
    pub(crate) drape: Vec4,
    pub(crate) lawn: Vec3,
    pub(crate) snow: f32,
    pub(crate) meadow: Vec3,
    pub(crate) bareness: f32,
    pub(crate) wetness: f32,
    pub(crate) litter: f32,
    pub(crate) spare: Vec2,
    pub(crate) lens: LensDistortion,
    pub(crate) local_lights: LocalLights,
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
pub(crate) struct LensDistortion {
    /// From a distorted ray, with y down, to clip space.
    pub(crate) scale: Vec2,
    pub(crate) offset: Vec2,
    /// k1 to k3 and the reach, which is the tangent of the widest angle seen; then k4 to k6, and 1 for a fisheye.
    pub(crate) radial: [Vec4; 2],
    pub(crate) prism: Vec4,
    /// p2 and p1.
    pub(crate) decentring: Vec4,
}

impl LensDistortion {
    pub(super) fn is_enabled(&self) -> bool {
        self.radial[0].w != 0.0
    }
}

/// A directional, point or spot light.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct LocalLight {
    pub(crate) at: Vec3,
    /// Zero for a directional light.
    pub(crate) radius: f32,
    pub(crate) along: Vec3,
    /// The cosines of a spotlight's two angles.
    pub(crate) inner: f32,
    pub(crate) colour: Vec3,
    pub(crate) outer: f32,
    pub(crate) ambient: Vec4,
    pub(crate) attenuation: Vec4,
}

/// The lights and the fog of a scene that has no sun.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(crate) struct LocalLights {
    pub(crate) fog: Vec3,
    pub(crate) fog_range: f32,
    pub(crate) fog_is_exponential: u32,
    pub(crate) unused: Vec3,
    pub(crate) lights: [LocalLight; LocalLights::MAX],
}

impl LocalLights {
    pub(crate) const MAX: usize = 16;
}
