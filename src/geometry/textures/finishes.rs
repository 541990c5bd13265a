//! Skins with no windows: roofs, timber, leaves, doors.

use glam::Vec2;

use super::{
    FACE, SIZE,
    canvas::{Canvas, bond, mottle, ripple},
    glass, shaded, tinted,
};
use crate::{formats::style::RoofMaterial, geometry::Skin};

pub(crate) fn paint(skin: Skin) -> Canvas {
    let grey = |lightness: &dyn Fn(Vec2) -> f32| {
        Canvas::from_fn(SIZE, |at| {
            let lightness = lightness(at);
            tinted(lightness, FACE + (lightness - 1.0) * 0.3)
        })
    };
    let laid = |columns, rows, variety: f32, lap: f32| {
        grey(&|at| {
            let unit = bond(at, columns, rows, 0.5);
            (1.0 + unit.tone * variety + (0.5 - unit.within.y) * lap) * (1.0 - 0.25 * unit.joint(1.0, SIZE))
        })
    };
    match skin {
        Skin::Paving => laid(4, 6, 0.03, 0.0),
        Skin::Planks => laid(1, 22, 0.06, 0.0),
        Skin::Roof(RoofMaterial::Tiles) => laid(14, 10, 0.07, 0.24),
        Skin::Roof(RoofMaterial::Slate) => laid(10, 14, 0.08, 0.12),
        Skin::Roof(RoofMaterial::Metal) => grey(&|at| {
            let sheet = bond(at, 6, 1, 0.0);
            1.0 + sheet.tone * 0.015 + [0.12, -0.16, 0.0][((sheet.within.x * 16.0) as usize).min(2)]
        }),
        Skin::Roof(RoofMaterial::Glass) => Canvas::from_fn(SIZE, |at| {
            glass(1.2, FACE).lerp(super::trim(0.9, FACE), bond(at, 3, 2, 0.0).joint(5.0, SIZE))
        }),
        Skin::Asphalt | Skin::Roof(RoofMaterial::Membrane) => grey(&|at| 1.0 + ripple(at, 128, 1) * 0.035),
        Skin::Roof(RoofMaterial::Grass) => grey(&|at| 1.0 + mottle(at, 16, 3, 2) * 0.14),
        Skin::Hedge => grey(&|at| 0.95 + ripple(at, 64, 3) * 0.27 + ripple(at, 16, 4) * 0.1),
        Skin::Bark => grey(&|at| 1.0 + mottle(at * Vec2::new(8.0, 1.0), 8, 2, 5) * 0.26),
        Skin::Spray => grey(&|at| 1.05 + mottle(at * Vec2::new(4.0, 1.0), 16, 2, 6) * 0.2),
        Skin::Water => Canvas::from_fn(SIZE, |at| tinted(1.0 + ripple(at, 16, 7) * 0.1, FACE).with_z(0.45)),
        Skin::Door => doors(),
        _ => Canvas::from_fn(SIZE, |_| tinted(1.0, FACE)),
    }
}

fn doors() -> Canvas {
    let mut canvas = Canvas::from_fn(SIZE, |at| tinted(1.0 + ripple(at * Vec2::new(16.0, 1.0), 4, 8) * 0.05, FACE));
    for side in [[0.08, 0.43], [0.57, 0.92]] {
        canvas.rect(side, [0.07, 0.3], |_, old| shaded(old, 0.7));
        canvas.rect([side[0] + 0.02, side[1] - 0.02], [0.085, 0.28], |_, old| shaded(old, 1.32));
        for pane in [[0.36, 0.555], [0.57, 0.76], [0.85, 0.96]] {
            canvas.rect(side, pane, |at, _| glass(1.15 - at.y * 0.5, FACE - 0.1));
        }
    }
    canvas.rect([0.495, 0.505], [0.0, 0.81], |_, old| shaded(old, 0.35));
    canvas.rect([0.0, 1.0], [0.805, 0.815], |_, old| shaded(old, 0.45));
    for handle in [[0.458, 0.474], [0.526, 0.542]] {
        canvas.rect(handle, [0.34, 0.48], |_, _| super::trim(0.95, 1.0));
    }
    canvas
}
