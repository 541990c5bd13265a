//! A real camera's lens, for models that are drawn over its picture.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::{PictureSystems, frame::Frame};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit.in_set(PictureSystems::Begin));
}

/// Goes with an `CameraOverride` that is square and as wide as the lens's reach. Mirrors `Lens` in lighting.wgsl.
#[repr(C)]
#[derive(Component, Clone, Copy, Default, Pod, Zeroable)]
pub struct OwnLens {
    /// From a distorted ray, with y down, to clip space.
    pub scale: Vec2,
    pub offset: Vec2,
    /// k1 to k3 and the reach, which is the tangent of the widest angle seen; then k4 to k6, and 1 for a fisheye.
    pub radial: [Vec4; 2],
    pub prism: Vec4,
    /// p2 and p1.
    pub decentring: Vec4,
}

impl OwnLens {
    pub(super) fn is_fitted(&self) -> bool {
        self.radial[0].w != 0.0
    }
}

fn fit(lens: Option<Single<&OwnLens>>, mut frame: ResMut<Frame>) {
    frame.environment.lens = lens.map_or_else(default, |lens| **lens);
}
