//! Things on posts.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{FOOT, IRON, STEEL, WHITE, block, sheet, turned};
use crate::{
    campus::seed,
    formats::style::Colour,
    geometry::{Detail, MeshData, Paint, Skin},
};

const LANTERN: Paint = Skin::Glow.paint(Colour::hex(0xf6e2b8));
const FLAG_COLOURS: [Colour; 4] =
    [Colour::hex(0x2c4a7c), Colour::hex(0x8c2f39), Colour::hex(0x2f6650), Colour::hex(0x55407f)];
const FLAG_BAND: Colour = Colour::hex(0xd9bd72);
/// Faces round a bus stop's pole, at each level of detail.
const POLE_SIDES: [u32; 3] = [3, 3, 6];

pub(crate) fn lamp(mesh: &mut MeshData, detail: Detail) {
    let [bottom, top] = [[0.13, 3.72], [0.27, 4.2]];
    match detail {
        Detail::Far => {
            turned(mesh, &[[0.09, FOOT], [0.05, 3.8]], 3, IRON);
            return turned(mesh, &[[0.0, 3.6], top, [0.0, 4.4]], 3, LANTERN);
        }
        Detail::Middle => {
            turned(mesh, &[[0.1, FOOT], [0.045, 3.75]], 4, IRON);
            turned(mesh, &[top, [0.0, 4.45]], 4, IRON);
        }
        Detail::Near => {
            let post = [[0.115, FOOT], [0.1, 0.85], [0.058, 1.02], [0.036, 3.5], [0.075, 3.62], [0.15, 3.73]];
            turned(mesh, &post, 6, IRON);
            turned(mesh, &[[0.0, 4.19], [0.34, 4.19], [0.1, 4.35], [0.03, 4.39], [0.0, 4.52]], 4, IRON);
            for corner in (0..4).map(|i| Vec2::from_angle((i as f32 + 0.5) * TAU / 4.0)) {
                let ends = [bottom, top].map(|[radius, y]| Vec3::new(corner.x * radius, y, corner.y * radius));
                mesh.rod(ends, [0.016; 2], 3, IRON);
            }
        }
    }
    turned(mesh, &[bottom, top], 4, LANTERN);
}

/// Its light is as high as a lantern's, so that both have the same glow and the same banners.
pub(crate) fn modern_lamp(mesh: &mut MeshData, detail: Detail) {
    const GREY: Paint = Skin::Plain.paint(Colour::hex(0x70767a));
    let sides = detail.pick([3, 4, 8]);
    turned(mesh, &[[0.085, FOOT], [0.05, 3.86]], sides, GREY);
    turned(mesh, &[[0.05, 3.84], [0.2, 4.1]], sides, LANTERN);
    let shade = [[0.0, 4.1], [0.42, 4.1], [0.4, 4.15], [0.0, 4.2]];
    turned(mesh, if detail == Detail::Near { &shade } else { &shade[..2] }, sides, GREY);
}

pub(crate) fn bollard(mesh: &mut MeshData, detail: Detail) {
    if detail < Detail::Near {
        return turned(mesh, &[[0.1, FOOT], [0.08, 0.86], [0.0, 0.92]], 3, IRON);
    }
    turned(mesh, &[[0.1, FOOT], [0.075, 0.7]], 6, IRON);
    turned(mesh, &[[0.075, 0.7], [0.074, 0.76]], 6, WHITE);
    turned(mesh, &[[0.074, 0.76], [0.09, 0.82], [0.06, 0.89], [0.0, 0.92]], 6, IRON);
}

/// A pole whose plate juts towards the road, so that it is read from along the street.
pub(crate) fn bus_stop(mesh: &mut MeshData, detail: Detail) {
    let blue = Skin::Plain.paint(Colour::hex(0x2b5c8f));
    let plate = |x: f32, [near, far]: [f32; 2], [low, high]: [f32; 2]| {
        [[near, low], [far, low], [far, high], [near, high]].map(|[out, y]| Vec3::new(x, y, -out))
    };
    turned(mesh, &[[0.04, FOOT], [0.04, 3.0], [0.0, 3.03]], detail.pick(POLE_SIDES), STEEL);
    sheet(mesh, plate(0.0, [0.03, 0.53], [2.5, 2.95]), blue);
    sheet(mesh, plate(0.0, [0.03, 0.53], [2.3, 2.5]), WHITE);
    if detail < Detail::Near {
        return;
    }
    // A bus from the front: body, windscreen and wheels.
    let emblem = [
        (0.004, [0.17, 0.39], [2.61, 2.88], WHITE),
        (0.008, [0.195, 0.365], [2.73, 2.84], blue),
        (0.004, [0.19, 0.235], [2.56, 2.61], WHITE),
        (0.004, [0.325, 0.37], [2.56, 2.61], WHITE),
    ];
    for (x, across, up, paint) in emblem {
        mesh.face(&plate(x, across, up), paint);
        mesh.face(&plate(-x, [across[1], across[0]], up), paint);
    }
    block(mesh, [0.0, 1.5, 0.06], [0.34, 0.62, 0.05], 0.0, blue);
    let timetable = [[-0.14, 1.23], [0.14, 1.23], [0.14, 1.72], [-0.14, 1.72]];
    mesh.face(&timetable.map(|[x, y]| Vec3::new(x, y, 0.09)), WHITE);
}

pub(crate) fn flagpole(mesh: &mut MeshData, seed: u32, detail: Detail) {
    const TOP: f32 = 9.0;
    const FLAG: Vec2 = Vec2::new(2.1, 1.3);
    if detail == Detail::Near {
        turned(mesh, &[[0.12, FOOT], [0.11, 0.3], [0.07, 0.36], [0.035, TOP]], 6, WHITE);
        let ball = Affine3A::from_translation(Vec3::Y * TOP) * Affine3A::from_scale(Vec3::splat(0.17));
        mesh.sphere(ball, 5, Skin::Plain.paint(Colour::hex(0xc9a551)));
    } else {
        turned(mesh, &[[0.09, FOOT], [0.045, TOP]], 3, WHITE);
    }

    let field = seed::pick(seed, 0, &FLAG_COLOURS);
    let (columns, bands): (u32, &[_]) = match detail {
        Detail::Far => (1, &[(0.0, 1.0, field)]),
        _ => {
            let columns = if detail == Detail::Near { 7 } else { 2 };
            (columns, &[(0.0, 0.14, field), (0.14, 0.24, FLAG_BAND), (0.24, 1.0, field)])
        }
    };
    for &(low, high, colour) in bands {
        for column in 0..columns {
            let [hoist, fly] = [column, column + 1].map(|column| column as f32 / columns as f32);
            let front = [[hoist, low], [fly, low], [fly, high], [hoist, high]];
            for corners in [front, [3, 2, 1, 0].map(|i| front[i])] {
                let droop = |u: f32| 0.22 * u * u;
                let points =
                    corners.map(|[u, v]| Vec3::new(u * FLAG.x, TOP - 0.15 - (1.0 - v) * FLAG.y - droop(u), 0.0));
                for (vertex, uv) in mesh.face(&points, Skin::Cloth.paint(colour)).iter_mut().zip(corners) {
                    vertex.uv = uv.into();
                }
            }
        }
    }
}

/// A stadium's mast, with a bank of lamps that is tipped towards the field.
pub(crate) fn floodlight(mesh: &mut MeshData, detail: Detail) {
    const HEAD: f32 = 31.0;
    const TILT: f32 = -0.3;
    turned(mesh, &[[0.5, FOOT], [0.22, HEAD]], detail.pick([3, 5, 8]), STEEL);
    block(mesh, [0.0, HEAD, -0.3], [5.4, 3.4, 0.25], TILT, STEEL);
    let [columns, rows] = detail.pick([[1, 1], [1, 3], [5, 3]]);
    let cell = Vec2::new(5.2 / columns as f32, 3.2 / rows as f32);
    for i in 0..columns * rows {
        let middle = (Vec2::new((i % columns) as f32, (i / columns) as f32) + 0.5) * cell - Vec2::new(2.6, 1.6);
        let corners = [[1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|corner| {
            let on_bank = (middle + Vec2::from(corner) * (cell / 2.0 - 0.14)).extend(-0.2);
            Vec3::new(0.0, HEAD, -0.3) + Quat::from_rotation_x(TILT) * on_bank
        });
        mesh.face(&corners, Skin::Glow.paint(Colour::hex(0xf4f4ee)));
    }
}
