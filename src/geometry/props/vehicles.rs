//! Parked cars and bicycles.

use std::{f32::consts::TAU, sync::OnceLock};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{IRON, STEEL, sheet};
use crate::{
    campus::{Terrain, Vehicle, VehicleKind},
    formats::style::Colour,
    geometry::{Detail, MeshData, Paint, Skin},
};

const VARIETIES: usize = Vehicle::VARIETIES as usize;
const PAINTS: [u32; VARIETIES] = [
    0xe4e3de, 0x3a3d42, 0xaeb1b3, 0x7b8087, 0xdcdad2, 0x3f5470, 0x8f3a36, 0xb9bcbd, 0x4a4d52, 0xb5a88e, 0x5d7f98,
    0x4c6354,
];
const GLASS: Paint = Skin::Plain.paint(Colour::hex(0x39454f));
const TYRE: Paint = Skin::Plain.paint(Colour::hex(0x28292b));

/// The model that it shares with others of its variety, and where it stands.
pub(crate) fn model(vehicle: &Vehicle, terrain: &Terrain, detail: Detail) -> (&'static MeshData, Affine3A) {
    static MODELS: [OnceLock<MeshData>; 2 * 3 * VARIETIES] = [const { OnceLock::new() }; _];
    let variety = usize::from(vehicle.variety) % VARIETIES;
    let model = MODELS[(vehicle.kind as usize * 3 + detail as usize) * VARIETIES + variety].get_or_init(|| {
        let (mut mesh, paint) = (MeshData::default(), Skin::Plain.paint(Colour::hex(PAINTS[variety])));
        match vehicle.kind {
            VehicleKind::Car => car(&mut mesh, variety, paint, detail),
            VehicleKind::Bicycle if detail == Detail::Near => bicycle(&mut mesh, paint),
            VehicleKind::Bicycle => {}
        }
        mesh
    });
    let turn =
        Quat::from_rotation_arc(Vec3::Y, terrain.normal(vehicle.at, 1.2)) * Quat::from_rotation_y(-vehicle.heading);
    (model, Affine3A::from_rotation_translation(turn, terrain.point(vehicle.at)))
}

/// A solid with a convex outline of (z, y, half width) from its nose over the top to its tail. `paint` is that of each
/// face along it, and then of its sides.
fn hull(mesh: &mut MeshData, outline: &[[f32; 3]], paint: impl Fn(usize) -> Paint) {
    let side = |sign: f32| Vec::from_iter(outline.iter().map(|&[z, y, half]| Vec3::new(sign * half, y, z)));
    let (left, mut right) = (side(-1.0), side(1.0));
    for i in 1..outline.len() {
        mesh.face(&[left[i - 1], left[i], right[i], right[i - 1]], paint(i - 1));
    }
    mesh.face(&right, paint(outline.len()));
    right = left.into_iter().rev().collect();
    mesh.face(&right, paint(outline.len()));
}

/// A saloon, a hatchback or a tall estate.
fn car(mesh: &mut MeshData, variety: usize, paint: Paint, detail: Detail) {
    const HALF: f32 = 0.88;
    let (end, waist, roof, boot) =
        [(2.2, 0.92, 1.42, 0.65), (1.98, 0.95, 1.48, 0.1), (2.2, 1.05, 1.66, 0.06)][variety % 3];
    let cabin = [
        [0.95 - end, waist - 0.08, 0.82],
        [1.75 - end, roof, 0.62],
        [end - boot * 1.3 - 0.45, roof, 0.62],
        [end - boot, waist - 0.02, 0.82],
    ];
    if detail == Detail::Far {
        return hull(mesh, &[[-end, 0.3, HALF], cabin[1], cabin[2], [end, 0.3, HALF]], |_| paint);
    }
    hull(mesh, &cabin, |face| if face == 1 { paint } else { GLASS });
    if detail == Detail::Middle {
        return hull(
            mesh,
            &[[-end, 0.1, HALF], [-end, waist - 0.14, HALF], [end, waist + 0.04, HALF], [end, 0.1, HALF]],
            |_| paint,
        );
    }
    let body = [
        [0.08 - end, 0.22],
        [-end, 0.5],
        [0.1 - end, waist - 0.2],
        [0.95 - end, waist - 0.04],
        [end - 0.08, waist],
        [end, 0.55],
        [end - 0.1, 0.24],
        [0.08 - end, 0.22],
    ];
    hull(mesh, &body.map(|[z, y]| [z, y, HALF]), |_| paint);
    for side in [-1.0, 1.0] {
        let pillar = [(0.1, waist - 0.03, 0.83), (0.22, waist - 0.03, 0.83), (0.26, roof, 0.63), (0.16, roof, 0.63)];
        sheet(mesh, pillar.map(|(z, y, half)| Vec3::new(side * half, y, z)), paint);
        for (z, colour) in [([0.02 - end, 0.08 - end], 0xe8e6dc), ([end - 0.005, end - 0.04], 0x9a3430)] {
            let [low, high] = [waist - 0.34, waist - 0.22];
            let lamp = [(0.48, low, z[0]), (0.84, low, z[0]), (0.84, high, z[1]), (0.48, high, z[1])];
            sheet(
                mesh,
                lamp.map(|(x, y, z)| Vec3::new(side * x, y, z * 1.012)),
                Skin::Plain.paint(Colour::hex(colour)),
            );
        }
        for z in [0.8 - end, end - 0.8] {
            let axle = Quat::from_rotation_z(-side * TAU / 4.0);
            let place = Affine3A::from_rotation_translation(axle, Vec3::new(side * (HALF + 0.015), 0.31, z));
            mesh.lathe(place, &[[0.33, -0.22], [0.33, 0.0], [0.0, 0.0]], 8, TYRE);
            mesh.lathe(place, &[[0.19, 0.01], [0.0, 0.02]], 6, STEEL);
        }
    }
}

fn bicycle(mesh: &mut MeshData, paint: Paint) {
    let point = |[z, y]: [f32; 2]| Vec3::new(0.0, y, z);
    let [front, rear, crank, saddle, head] =
        [[-0.53, 0.34], [0.53, 0.34], [0.1, 0.3], [0.26, 0.9], [-0.36, 0.86]].map(point);
    for hub in [front, rear] {
        for turns in (0..10).map(|i| [i, i + 1].map(|i| Vec2::from_angle(i as f32 * TAU / 10.0))) {
            let rim = [(0, 0.3), (0, 0.35), (1, 0.35), (1, 0.3)];
            sheet(mesh, rim.map(|(end, radius)| hub + point((turns[end] * radius).into())), TYRE);
        }
    }
    let (seat_tube, stem) = (crank.lerp(saddle, 0.8), point([-0.32, 1.02]));
    for ends in [[rear, crank], [rear, seat_tube], [crank, saddle], [crank, head], [seat_tube, head], [front, stem]] {
        mesh.rod(ends, [0.022; 2], 3, paint);
    }
    mesh.rod([stem - Vec3::X * 0.27, stem + Vec3::X * 0.27], [0.018; 2], 3, IRON);
    mesh.rod([saddle - Vec3::Z * 0.14, saddle + Vec3::Z * 0.12], [0.02, 0.07], 3, TYRE);
}
