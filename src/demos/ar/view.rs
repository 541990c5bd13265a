//! Seeing as the camera saw.

use bevy::{math::DVec2, prelude::*};

use super::TrackedFrame;
use crate::{
    formats::calibration::Distortion,
    plugins::shared::CameraOverride,
    render::{LensDistortion, Viewport},
    vision::Lens,
};

/// In sides of a marker, which are the scene's unit of length.
const NEAR: f32 = 0.05;

/// The share of the window, from the left, that the panel covers.
#[derive(Component, Default, PartialEq)]
pub(crate) struct PanelInset(pub f32);

/// Where the whole picture goes, unstretched, in clip space: its top left and bottom right corners.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct PictureRect(pub [Vec2; 2]);

pub(crate) fn aim(
    mut commands: Commands,
    viewport: Res<Viewport>,
    session: Single<(Entity, &TrackedFrame, Option<&PanelInset>)>,
) {
    let (entity, TrackedFrame { lens, .. }, inset) = *session;
    let (window, frame) = (viewport.0.as_vec2(), UVec2::from(lens.size).as_vec2());
    // On a narrow window the panel is left to cover the picture.
    let inset = inset.map_or(0.0, |inset| inset.0);
    let inset = if inset < 0.4 { inset } else { 0.0 };
    let zoom = (window * Vec2::new(1.0 - inset, 1.0) / frame).min_element();
    // From one of the frame's pixels to clip space.
    let pixel = zoom * Vec2::new(2.0, -2.0) / window;
    let top_left = Vec2::new(inset, 0.0) - pixel * frame / 2.0;
    let Distortion { fisheye, radial, tangential, prism } = lens.distortion;
    let ([k1, k2, k3, k4, k5, k6], reach) = (radial.map(|k| k as f32), reach(lens));
    let own = LensDistortion {
        scale: pixel * lens.focal.as_vec2(),
        offset: top_left + pixel * (lens.centre.as_vec2() + 0.5),
        radial: [Vec4::new(k1, k2, k3, reach), Vec4::new(k4, k5, k6, f32::from(fisheye))],
        prism: prism.map(|s| s as f32).into(),
        decentring: DVec2::from(tangential).as_vec2().yx().extend(0.0).extend(0.0),
    };
    let projection = Mat4::perspective_infinite_reverse_rh(2.0 * reach.atan(), 1.0, NEAR);
    let view = CameraOverride { place: default(), projection };
    commands.entity(entity).insert((view, own, PictureRect([top_left, top_left + pixel * frame])));
}

/// The tangent of the widest angle from the axis that the frame shows.
fn reach(lens: &Lens) -> f32 {
    let corners =
        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| corner * UVec2::from(lens.size).as_dvec2());
    corners.map(|corner| lens.ray(corner - 0.5).length() as f32).into_iter().fold(1e-3, f32::max).min(20.0)
}
