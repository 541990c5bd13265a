//! The picture of each [`Bay`], on a plain wall. Masonry is laid over it later.

use glam::{Vec2, Vec4};

use super::{
    FACE, SIZE,
    canvas::{Canvas, bond, ripple},
    glass, shaded, tinted, trim,
    windows::{Window, WindowHead::*},
};
use crate::geometry::Bay;

const SASH: Window = Window::SASH;
const LEADED: Window = Window { leaded: true, bar: 0.003, surround: 0.035, lintel: 0.0, columns: 2, rows: 5, ..SASH };
const MODERN: Window = Window { lintel: 0.0, rows: 1, bar: 0.007, dressed: false, ..SASH };
const SHUTTERED: Window = Window { half_width: 0.15, columns: 2, rows: 3, lintel: 0.045, dressed: false, ..SASH };
const WHOLE: [f32; 2] = [0.0, 1.0];

/// The window in a bay, unless it is all glass or has none.
pub(crate) fn window_of(bay: Bay) -> Option<Window> {
    Some(match bay {
        Bay::Sash => SASH,
        Bay::SashPair => Window { lights: 2, half_width: 0.14, columns: 2, ..SASH },
        Bay::Segmental => Window { y: [0.24, 0.86], head: Segment, lintel: 0.0, surround: 0.03, ..SASH },
        Bay::Mullioned => Window { lights: 3, half_width: 0.08, head: Segment, transom: 0.66, ..LEADED },
        Bay::Pointed => Window { lights: 2, half_width: 0.115, head: Pointed, y: [0.24, 0.88], ..LEADED },
        Bay::RoundPair => Window { lights: 2, half_width: 0.11, head: Round, surround: 0.05, y: [0.28, 0.8], ..LEADED },
        Bay::Casement => Window {
            half_width: 0.18,
            surround: 0.035,
            columns: 2,
            rows: 1,
            transom: 0.7,
            bar: 0.008,
            lintel: 0.0,
            ..SASH
        },
        Bay::Rusticated => {
            Window { head: Round, lintel: 0.0, half_width: 0.2, surround: 0.03, y: [0.24, 0.86], ..SASH }
        }
        Bay::Pedimented => Window { half_width: 0.17, surround: 0.04, y: [0.2, 0.76], lintel: 0.035, ..SASH },
        Bay::Attic => Window { half_width: 0.18, y: [0.3, 0.68], rows: 2, lintel: 0.0, surround: 0.03, ..SASH },
        Bay::Shuttered => SHUTTERED,
        Bay::French => Window { y: [0.05, 0.83], rows: 4, ..SHUTTERED },
        Bay::Cottage => {
            Window { half_width: 0.19, y: [0.32, 0.8], columns: 2, rows: 2, surround: 0.025, lintel: 0.0, ..SASH }
        }
        Bay::Tracery => Window {
            half_width: 0.3,
            y: [0.1, 0.92],
            head: Pointed,
            columns: 8,
            rows: 16,
            surround: 0.05,
            aspect: Bay::TALL,
            ..LEADED
        },
        Bay::TallRound => Window {
            half_width: 0.26,
            y: [0.12, 0.88],
            head: Round,
            columns: 4,
            rows: 8,
            surround: 0.05,
            lintel: 0.0,
            aspect: Bay::TALL,
            ..SASH
        },
        Bay::TallGlass => {
            Window { half_width: 0.33, y: [0.08, 0.92], columns: 2, rows: 5, bar: 0.005, aspect: Bay::TALL, ..MODERN }
        }
        Bay::Ribbon => Window { half_width: 0.505, y: [0.32, 0.8], columns: 3, ..MODERN },
        Bay::Framed => Window { half_width: 0.4, y: [0.3, 0.86], columns: 3, transom: 0.72, ..MODERN },
        Bay::Apron => Window { half_width: 0.3, y: [0.3, 0.88], columns: 2, ..MODERN },
        Bay::Picture => Window { half_width: 0.28, y: [0.29, 0.8], columns: 3, ..MODERN },
        Bay::SlotLeft => Window { middle: 0.33, half_width: 0.19, y: [0.2, 0.9], columns: 1, ..MODERN },
        Bay::SlotRight => Window { middle: 0.66, half_width: 0.24, y: [0.2, 0.9], columns: 2, ..MODERN },
        Bay::Service => Window { half_width: 0.13, y: [0.58, 0.82], columns: 1, ..MODERN },
        Bay::Clerestory => Window { half_width: 0.32, y: [0.62, 0.84], columns: 4, ..MODERN },
        _ => return None,
    })
}

pub(crate) fn paint(bay: Bay) -> Canvas {
    let mut canvas = Canvas::from_fn(SIZE, |_| tinted(1.0, FACE));
    paint_wall(&mut canvas, bay);
    if let Some(window) = window_of(bay) {
        window.paint(&mut canvas);
        paint_over(&mut canvas, bay, &window);
    }
    canvas
}

/// What lies round the window, or in place of one.
fn paint_wall(canvas: &mut Canvas, bay: Bay) {
    match bay {
        Bay::Rusticated => (0..8).map(|course| course as f32 / 8.0).for_each(|y| {
            canvas.rect(WHOLE, [y, y + 0.014], |_, old| shaded(old, 0.72).with_w(0.55));
        }),
        Bay::Pedimented => {
            let depth = |at: Vec2| (0.93 - at.y - (at.x - 0.5).abs() * 0.38).min(at.y - 0.835);
            let ink = |at, _| trim(if depth(at) > 0.018 { 0.8 } else { 1.0 }, 0.9);
            canvas.paint([Vec2::new(0.2, 0.83), Vec2::new(0.8, 0.94)], depth, ink);
        }
        Bay::Apron => canvas.rect([0.2, 0.8], WHOLE, |at, _| trim(if at.y > 0.88 { 0.85 } else { 1.0 }, 0.5)),
        Bay::SlotLeft => canvas.rect([0.52, 0.7], [0.2, 0.9], |_, _| trim(0.95, 0.5)),
        Bay::Framed => canvas.rect([0.1, 0.9], [0.06, 0.3], |_, old| shaded(old, 0.9).with_w(0.55)),
        Bay::Curtain => glaze(canvas, WHOLE, WHOLE, 2, &[0.24, 0.8], 0.24),
        Bay::Finned => {
            glaze(canvas, WHOLE, WHOLE, 3, &[], 0.14);
            (0..3).map(|fin| fin as f32 / 3.0).for_each(|x| {
                canvas.rect([x, x + 0.07], WHOLE, |_, old| shaded(old, 0.7));
                canvas.rect([x - 0.03, x + 0.03], WHOLE, |_, _| trim(1.0, 1.0));
            });
        }
        Bay::Lobby => glaze(canvas, [0.06, 0.94], [0.012, 0.88], 2, &[0.68], 0.0),
        Bay::Stair => glaze(canvas, [0.2, 0.8], WHOLE, 2, &[0.33, 0.67], 0.1),
        Bay::Shop => {
            glaze(canvas, [0.07, 0.93], [0.12, 0.72], 2, &[], 0.0);
            canvas.rect([0.03, 0.97], [0.72, 0.9], |_, _| trim(0.9, 0.95));
        }
        Bay::Loggia => {
            recess(canvas, [0.07, 0.93]);
            glaze(canvas, [0.2, 0.8], [0.1, 0.8], 2, &[], 0.0);
            canvas.rect([0.07, 0.93], [0.06, 0.38], |_, _| trim(0.98, 0.9));
        }
        Bay::Gallery => {
            recess(canvas, [0.05, 0.95]);
            canvas.rect([0.16, 0.4], [0.1, 0.7], |_, _| trim(0.7, 0.0));
            canvas.rect([0.48, 0.86], [0.46, 0.74], |_, _| glass(0.8, 0.0));
            canvas.rect(WHOLE, [0.0, 0.3], |_, _| tinted(1.02, 0.9));
        }
        Bay::Lattice => canvas.rect([0.12, 0.88], [0.06, 1.0], |at, old| {
            let hole = ((bond(at, 10, 10, 0.0).inset - 0.02) * SIZE as f32).clamp(0.0, 1.0);
            old.lerp(tinted(0.36, 0.0), hole)
        }),
        Bay::Deck => {
            canvas.rect([0.04, 0.96], [0.36, 0.9], |at, _| tinted(0.52 - 0.3 * at.y, 0.0));
            // Daylight from the far side shows between the cars and the ceiling.
            canvas.rect([0.04, 0.96], [0.56, 0.62], |at, _| tinted(0.62 + 0.2 * ripple(at, 8, 3), 0.0));
            for (car, light) in [([0.1, 0.36], 0.62), ([0.66, 0.92], 0.34)] {
                canvas.rect(car, [0.36, 0.52], |_, _| trim(light, 0.0));
            }
            canvas.rect([0.04, 0.96], [0.43, 0.442], |_, _| trim(0.8, FACE));
        }
        Bay::Glasshouse => {
            // Half of what is seen is the glass, and half the plants behind it.
            canvas.rect(WHOLE, WHOLE, |at, _| {
                let leaves = (ripple(at, 16, 5) * 0.14 + ripple(at, 4, 6) * 0.2 + 0.55 - at.y).clamp(0.0, 0.12);
                tinted(1.15 - 4.0 * leaves, FACE).with_z(0.5)
            });
            bars(canvas, WHOLE, WHOLE, 4, &[0.2, 0.75]);
        }
        Bay::Belfry => {
            let opening = Window { half_width: 0.15, y: [0.14, 0.86], head: Round, ..SASH };
            for middle in [0.31, 0.69] {
                let (bounds, depth) = ([Vec2::ZERO, Vec2::ONE], |at: Vec2| opening.depth(at - Vec2::X * middle));
                canvas.paint(bounds, |at| depth(at) + 0.04, |_, _| trim(0.97, 0.85));
                canvas.paint(bounds, depth, |at, _| trim(0.2 + 0.3 * (1.0 - (at.y * 14.0).fract()), 0.0));
            }
        }
        Bay::PointedPortal | Bay::RoundPortal => {
            let head = if bay == Bay::RoundPortal { Round } else { Pointed };
            let arch = Window { half_width: 0.47, y: [-1.0, 0.98], head, aspect: 1.4, ..SASH };
            let depth = |at: Vec2| arch.depth(at - Vec2::X * 0.5);
            canvas.paint([Vec2::ZERO, Vec2::ONE], depth, |at, _| match depth(at) / 0.045 {
                orders @ ..4.0 => trim((1.0 - 0.1 * orders.floor()) * (1.0 - 0.28 * orders.fract().powi(3)), FACE),
                _ => glass(0.9, 0.0).lerp(trim(0.75, 0.1), bond(at, 12, 12, 0.0).joint(4.0, SIZE)),
            });
        }
        _ => {}
    }
}

/// What lies before the window.
fn paint_over(canvas: &mut Canvas, bay: Bay, window: &Window) {
    let [left, right] = window.across();
    if matches!(bay, Bay::Shuttered | Bay::French) {
        for leaf in [[left - 0.14, left], [right, right + 0.14]] {
            canvas.rect(leaf, window.y, |_, _| trim(1.0, 0.95));
            let inner = [window.y[0] + 0.02, window.y[1] - 0.02];
            canvas.rect([leaf[0] + 0.02, leaf[1] - 0.02], inner, |at, _| trim(0.72 + 0.3 * (at.y * 40.0).fract(), 0.9));
        }
    }
    if bay == Bay::French {
        let iron = |_, _| glass(0.35, FACE);
        canvas.rect([0.18, 0.82], [0.3, 0.315], iron);
        (0..=16)
            .map(|bar| 0.18 + 0.04 * bar as f32)
            .for_each(|x| canvas.rect([x - 0.004, x + 0.004], [0.03, 0.3], iron));
    }
    if bay == Bay::Tracery {
        let light = Window { half_width: 0.075, y: [0.1, 0.7], ..*window };
        let pair = Window { half_width: 0.15, y: [0.1, 0.78], ..*window };
        let stone = |at: Vec2| {
            let x = (at.x - 0.5).abs();
            let arches = [(&light, 0.075), (&light, 0.225), (&pair, 0.15)]
                .map(|(arch, middle)| arch.depth(at.with_x(x - middle)));
            let rose = 0.115 - Vec2::new(x, (at.y - 0.805) * Bay::TALL).length();
            let transom = (at.y - 0.38) * Bay::TALL;
            let to_rib = arches.into_iter().chain([rose, rose - 0.065, transom]).map(f32::abs).fold(1.0, f32::min);
            (0.012 - to_rib).min(window.depth(at - Vec2::X * 0.5))
        };
        canvas.paint([Vec2::new(left, 0.1), Vec2::new(right, 0.93)], stone, |_, _| trim(0.9, 0.2));
    }
}

/// The wall, set far back under a ceiling.
fn recess(canvas: &mut Canvas, across: [f32; 2]) {
    canvas.rect(across, [0.06, 0.92], |at, _| tinted(0.74 - 0.34 * at.y * at.y, 0.0));
}

/// Glass in a frame, with `columns` panes across. Below `spandrel` it is backed by the wall's colour.
fn glaze(canvas: &mut Canvas, across: [f32; 2], up: [f32; 2], columns: u8, transoms: &[f32], spandrel: f32) {
    let relief = if across == WHOLE { FACE - 0.1 } else { 0.0 };
    let ink = |at: Vec2, _| -> Vec4 {
        if at.y < spandrel { tinted(0.9, relief).with_z(0.5) } else { glass(1.22 - 0.2 * at.y, relief) }
    };
    canvas.rect(across, up, ink);
    bars(canvas, across, up, columns, transoms);
}

fn bars(canvas: &mut Canvas, [left, right]: [f32; 2], up: [f32; 2], columns: u8, transoms: &[f32]) {
    let bar = |_, old: Vec4| trim(0.95, old.w + 0.1);
    for x in (0..=columns).map(|column| left + (right - left) * f32::from(column) / f32::from(columns)) {
        canvas.rect([x - 0.009, x + 0.009], up, bar);
    }
    for &y in up.iter().chain(transoms) {
        canvas.rect([left, right], [y - 0.007, y + 0.007], bar);
    }
}
