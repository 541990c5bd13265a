//! Benches, bins and bike racks.

use glam::Vec3;

use super::{FOOT, IRON, STEEL, block, sheet, turned};
use crate::{
    formats::style::Colour,
    geometry::{Detail, MeshData, Paint, Skin},
};

const OAK: Paint = Skin::Plain.paint(Colour::hex(0x9a7149));

pub(crate) fn bench(mesh: &mut MeshData, detail: Detail) {
    const HALF: f32 = 0.85;
    const RECLINE: f32 = 0.22;
    let sides = [-HALF + 0.1, HALF - 0.1];
    if detail < Detail::Near {
        let board = |[a, b]: [[f32; 2]; 2]| [(-HALF, a), (HALF, a), (HALF, b), (-HALF, b)];
        for edges in [[[0.45, -0.27], [0.45, 0.18]], [[0.55, 0.19], [0.87, 0.26]]] {
            sheet(mesh, board(edges).map(|(x, [y, z])| Vec3::new(x, y, z)), OAK);
        }
        for x in sides {
            mesh.rod([Vec3::new(x, FOOT, 0.0), Vec3::new(x, 0.45, 0.0)], [0.07; 2], 3, IRON);
        }
        return;
    }
    for z in [-0.2, -0.05, 0.1] {
        block(mesh, [0.0, 0.44, z], [2.0 * HALF, 0.04, 0.13], 0.0, OAK);
    }
    for y in [0.62, 0.8] {
        block(mesh, [0.0, y, 0.19 + (y - 0.55) * RECLINE], [2.0 * HALF, 0.14, 0.035], RECLINE, OAK);
    }
    for x in sides {
        block(mesh, [x, 0.66, -0.01], [0.06, 0.035, 0.52], 0.0, IRON);
        let bars = [
            [[FOOT, -0.27], [0.65, -0.22]],
            [[0.4, -0.24], [0.4, 0.2]],
            [[FOOT, 0.32], [0.42, 0.19]],
            [[0.4, 0.19], [0.84, 0.28]],
        ];
        for bar in bars {
            mesh.rod(bar.map(|[y, z]| Vec3::new(x, y, z)), [0.03; 2], 4, IRON);
        }
    }
}

pub(crate) fn bin(mesh: &mut MeshData, detail: Detail) {
    let green = Skin::Plain.paint(Colour::hex(0x3d5548));
    if detail < Detail::Near {
        return turned(mesh, &[[0.25, FOOT], [0.28, 0.88], [0.0, 0.97]], 4, green);
    }
    turned(mesh, &[[0.22, FOOT], [0.26, 0.68]], 8, green);
    turned(mesh, &[[0.26, 0.68], [0.26, 0.72], [0.0, 0.72]], 8, STEEL);
    turned(mesh, &[[0.19, 0.72], [0.19, 0.85]], 6, Skin::Plain.paint(Colour::hex(0x1f2422)));
    turned(mesh, &[[0.0, 0.85], [0.275, 0.85], [0.2, 0.94], [0.0, 0.98]], 8, green);
}

/// Three hoops in a row.
pub(crate) fn bike_rack(mesh: &mut MeshData, detail: Detail) {
    let hoop = [[-0.35, FOOT], [-0.35, 0.68], [-0.24, 0.8], [0.24, 0.8], [0.35, 0.68], [0.35, FOOT]];
    for x in [-0.7, 0.0, 0.7] {
        let point = |[z, y]: [f32; 2]| Vec3::new(x, y, z);
        if detail < Detail::Near {
            for ends in [[0, 2], [3, 2], [5, 3]] {
                mesh.rod(ends.map(|i| point(hoop[i])), [0.05, 0.0], 3, STEEL);
            }
            continue;
        }
        for [a, b] in hoop.array_windows().map(|ends| ends.map(point)) {
            // Each length runs on a little, to fill the outside of the bend.
            let overlap = (b - a).normalize() * 0.012;
            mesh.rod([a - overlap, b + overlap], [0.03; 2], 4, STEEL);
        }
    }
}
