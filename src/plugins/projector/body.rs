//! What a projector looks like: a ball with a lens, on a tripod. The ball hides nothing, being nearer than the beam begins.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{math::Affine3A, prelude::*};

use crate::{
    campus::Pose,
    formats::style::Colour,
    geometry::{MeshData, Paint, Skin},
};

const SHELL: Paint = Skin::Plain.paint(Colour::hex(0xf2efe8));
const METAL: Paint = Skin::Plain.paint(Colour::hex(0x34373d));
const GLASS: Paint = Skin::Glow.paint(Colour::hex(0xdcefff));
/// Metres above which it is taken to hang from something.
const TALLEST: f32 = 3.0;

/// All that stays still as it turns.
pub(crate) fn stand(centre: Vec3, height: f32) -> MeshData {
    let mut mesh = MeshData::default();
    mesh.sphere(Affine3A::from_scale_rotation_translation(Vec3::splat(0.36), Quat::IDENTITY, centre), 24, SHELL);
    let collar = [[0.0, -0.27], [0.05, -0.27], [0.05, -0.21], [0.11, -0.18], [0.11, -0.13]];
    mesh.lathe(Affine3A::from_translation(centre), &collar, 16, METAL);
    for leg in (0..3).filter(|_| (0.35..TALLEST).contains(&height)) {
        let out = Quat::from_rotation_y(leg as f32 * TAU / 3.0) * Vec3::X;
        let ends = [centre + out * height * 0.28 - Vec3::Y * height * 1.02, centre + out * 0.03 - Vec3::Y * 0.24];
        mesh.rod(ends, [0.014, 0.022], 8, METAL);
    }
    mesh
}

pub(crate) fn lens(pose: Pose) -> MeshData {
    let place = Affine3A::from_rotation_translation(pose.rotation() * Quat::from_rotation_x(-FRAC_PI_2), pose.eye);
    let mut mesh = MeshData::default();
    mesh.lathe(place, &[[0.09, 0.14], [0.09, 0.22], [0.11, 0.24], [0.11, 0.28], [0.09, 0.28]], 20, METAL);
    mesh.lathe(place, &[[0.09, 0.28], [0.0, 0.285]], 20, GLASS);
    mesh
}
