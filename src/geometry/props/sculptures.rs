//! Artworks whose form the map does not give. They are abstract, so that none is taken for a likeness.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::{monuments::PLINTH_RADIUS, turned};
use crate::{
    campus::seed,
    formats::style::Colour,
    geometry::{Detail, MeshData, Skin},
};

const BASE: f32 = 0.3;
/// Weathering steel, bronze, bright steel and paint.
const METALS: [u32; 4] = [0x94553a, 0x56695e, 0xb4b8ba, 0xb5473a];

/// A ring, a twisted stack or a sheaf of blades, on a low base that reaches down to `foot`.
pub(crate) fn sculpture(mesh: &mut MeshData, foot: f32, seed: u32, detail: Detail) {
    let metal = Skin::Plain.paint(Colour::hex(seed::pick(seed, 0, &METALS)));
    let stone = Skin::Plain.paint(Colour::hex(0xaaa59b));
    turned(mesh, &[[PLINTH_RADIUS, foot], [PLINTH_RADIUS, BASE], [0.0, BASE]], detail.pick([4, 8, 14]), stone);
    match seed::mix(seed, 1) % 3 {
        0 => {
            let sides = detail.pick([6, 12, 24]);
            let upright = Affine3A::from_translation(Vec3::Y * (BASE + 1.5))
                * Affine3A::from_scale(Vec3::new(0.75, 1.3, 1.0))
                * Affine3A::from_rotation_x(TAU / 4.0);
            mesh.lathe(upright, &[[0.7, 0.0], [1.2, -0.3], [1.2, 0.3], [0.7, 0.0]], sides, metal);
        }
        1 => {
            for i in 0..5 {
                let (side, up) = (0.95 - 0.09 * i as f32, i as f32);
                let turn = Quat::from_rotation_y(up * 0.5) * Quat::from_rotation_z(0.22 * (up * 2.2).sin());
                let middle = Vec3::new(0.16 * (up * 2.0).sin(), BASE + 0.33 + 0.66 * up, 0.0);
                mesh.cuboid(Affine3A::from_scale_rotation_translation(Vec3::new(side, 0.7, side), turn, middle), metal);
            }
        }
        _ => {
            for i in 0..3 {
                let turn = Quat::from_rotation_y(i as f32 * TAU / 3.0) * Quat::from_rotation_x(0.1 + 0.05 * i as f32);
                let place = Affine3A::from_rotation_translation(turn, Vec3::Y * (BASE - 0.1))
                    * Affine3A::from_translation(Vec3::Z * 0.25)
                    * Affine3A::from_scale(Vec3::new(1.0, 1.0 - 0.2 * i as f32, 0.3));
                mesh.lathe(place, &[[0.15, 0.0], [0.55, 1.5], [0.0, 4.2]], 4, metal);
            }
        }
    }
}
