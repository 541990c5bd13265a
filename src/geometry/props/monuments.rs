//! Fountains and statues. They stand level on the highest ground under them, and reach down to `foot`.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::{block, turned};
use crate::{
    campus::seed,
    formats::style::Colour,
    geometry::{Detail, MeshData, Paint, Skin},
};

pub(crate) const BASIN_RADIUS: f32 = 2.4;
pub(crate) const PLINTH_RADIUS: f32 = 0.95;

const STONE: Paint = Skin::Plain.paint(Colour::hex(0xc4bca9));
const WATER: Paint = Skin::Water.paint(Colour::hex(0x4f7f8a));
const SPRAY: Paint = Skin::Spray.paint(Colour::hex(0xdcebf0));
const BRONZES: [Colour; 3] = [Colour::hex(0x5c7d6e), Colour::hex(0x5f5340), Colour::hex(0x4d5f58)];

/// A basin, a bowl on a stem, a plume above it and jets that fall from its lip.
pub(crate) fn fountain(mesh: &mut MeshData, foot: f32, detail: Detail) {
    const RIM: f32 = BASIN_RADIUS;
    if detail < Detail::Near {
        let (round, thin) = if detail == Detail::Far { (6, 3) } else { (10, 6) };
        turned(mesh, &[[RIM, foot], [RIM, 0.5], [RIM - 0.35, 0.5]], round, STONE);
        pool(mesh, RIM - 0.35, 0.5, round);
        turned(mesh, &[[0.3, 0.5], [0.2, 1.25], [0.95, 1.6], [0.0, 1.6]], thin, STONE);
        return turned(mesh, &[[0.06, 1.6], [0.16, 2.5], [0.0, 2.75]], 3, SPRAY);
    }
    let wall = [[RIM - 0.1, foot], [RIM - 0.1, 0.36], [RIM, 0.38], [RIM, 0.5], [RIM - 0.35, 0.5], [RIM - 0.35, 0.3]];
    turned(mesh, &wall, 16, STONE);
    pool(mesh, RIM - 0.35, 0.36, 16);
    let stem = [[0.5, 0.3], [0.42, 0.55], [0.2, 0.7], [0.17, 1.2], [0.7, 1.38], [0.95, 1.6], [0.85, 1.6]];
    turned(mesh, &stem, 10, STONE);
    pool(mesh, 0.85, 1.6, 10);
    turned(mesh, &[[0.16, 1.58], [0.07, 1.95]], 6, STONE);
    turned(mesh, &[[0.035, 1.9], [0.07, 2.45], [0.13, 2.68], [0.0, 2.78]], 6, SPRAY);
    for turn in (0..6).map(|jet| Quat::from_rotation_y(jet as f32 * TAU / 6.0)) {
        let point = |t: f32| turn * Vec3::new(0.0, 1.58 + 1.1 * t - 2.35 * t * t, 0.88 + 0.8 * t);
        let mut flowed = 0.0;
        for &[from, to] in [0.0, 0.2, 0.42, 0.7, 1.0].array_windows() {
            let radii = [from, to].map(|t| 0.02 + 0.04 * t);
            mesh.rod([point(from), point(to)], radii, 3, SPRAY).iter_mut().for_each(|vertex| vertex.uv.y += flowed);
            flowed += point(from).distance(point(to));
        }
    }
}

fn pool(mesh: &mut MeshData, radius: f32, y: f32, sides: u32) {
    for vertex in mesh.lathe(Affine3A::IDENTITY, &[[radius, y], [0.0, y]], sides, WATER) {
        vertex.uv = vertex.position.xz();
    }
}

/// A scholar in a gown, larger than life, on a plinth.
pub(crate) fn statue(mesh: &mut MeshData, foot: f32, seed: u32, detail: Detail) {
    const TOP: f32 = 1.7;
    let bronze = Skin::Plain.paint(seed::pick(seed, 0, &BRONZES));
    let figure = |scale: [f32; 3], at: [f32; 3]| {
        Affine3A::from_translation(Vec3::from(at) + Vec3::Y * TOP) * Affine3A::from_scale(scale.into())
    };
    let slim = figure([1.0, 1.0, 0.68], [0.0; 3]);
    if detail < Detail::Near {
        turned(mesh, &[[0.8, foot], [0.62, TOP], [0.0, TOP]], 4, STONE);
        let body: &[[f32; 2]] = if detail == Detail::Far {
            &[[0.4, 0.0], [0.3, 1.8], [0.0, 2.2]]
        } else {
            &[[0.4, 0.0], [0.36, 1.75], [0.09, 1.88], [0.16, 2.08], [0.0, 2.22]]
        };
        mesh.lathe(slim, body, 4, bronze);
        return;
    }
    let step = [[PLINTH_RADIUS, foot], [PLINTH_RADIUS, 0.25], [0.78, 0.25], [0.76, 0.42]];
    let shaft = [[0.66, 0.5], [0.62, 1.48], [0.75, 1.58], [0.75, TOP], [0.0, TOP]];
    turned(mesh, &[&step[..], &shaft].concat(), 4, STONE);
    block(mesh, [0.0, 1.05, -0.45], [0.5, 0.36, 0.03], 0.0, bronze);

    let gown = [[0.4, 0.0], [0.33, 0.55], [0.26, 1.25], [0.31, 1.62], [0.29, 1.77], [0.08, 1.87], [0.075, 1.98]];
    mesh.lathe(slim, &gown, 8, bronze);
    mesh.sphere(figure([0.23, 0.3, 0.26], [0.0, 2.06, -0.015]), 8, bronze);
    // One arm holds a book to the chest. The other hangs, or is raised to make a point.
    let free =
        seed::pick(seed, 1, &[[[0.38, 1.3, 0.02], [0.36, 0.92, -0.1]], [[0.43, 1.38, -0.1], [0.5, 1.62, -0.45]]]);
    let arms = [[[-0.26, 1.73, 0.0], [-0.39, 1.3, -0.03], [-0.12, 1.36, -0.27]], [[0.26, 1.73, 0.0], free[0], free[1]]];
    for arm in arms {
        let [shoulder, elbow, hand] = arm.map(|joint| Vec3::from(joint) + Vec3::Y * TOP);
        mesh.rod([shoulder, elbow], [0.085, 0.09], 5, bronze);
        let forearm =
            Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, (hand - elbow).normalize()), elbow);
        let length = elbow.distance(hand);
        mesh.lathe(forearm, &[[0.0, -0.08], [0.095, 0.0], [0.06, length - 0.06], [0.0, length + 0.08]], 5, bronze);
    }
    block(mesh, [-0.13, TOP + 1.47, -0.23], [0.24, 0.33, 0.07], 0.1, bronze);
}
