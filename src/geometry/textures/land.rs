//! The grain of the ground, and clouds.

use glam::{Vec2, Vec4};
use image::RgbaImage;

use super::canvas::{Canvas, bond, mottle, ripple, speck};
use crate::campus::{plane::along_segment, seed};

/// Metres along the side of the [`ground_grain`].
pub(crate) const GRAIN_METRES: f32 = 4.0;

/// A square of ground, with 0.5 as no change: grass, paving slabs, bricks, and loose grit.
pub(crate) fn ground_grain() -> RgbaImage {
    const SIZE: usize = 512;
    let mut canvas = Canvas::from_fn(SIZE, |at| {
        let grit = speck((at.x * SIZE as f32) as i32, (at.y * SIZE as f32) as i32, 1) - 0.5;
        let stain = ripple(at, 16, 2);
        let laid = |columns, rows, variety: f32, joint| {
            let unit = bond(at, columns, rows, 0.5);
            0.52 + unit.tone * variety + grit * 0.1 + stain * 0.02 - unit.joint(joint, SIZE) * 0.32
        };
        let stones = 0.5 + grit * 0.4 + ripple(at, 128, 3) * 0.16 + stain * 0.03;
        Vec4::new(0.36 + stain * 0.05, laid(5, 8, 0.05, 1.3), laid(16, 32, 0.13, 1.2), stones)
    });
    for blade in 0..26_000 {
        let random = |salt| seed::unit(blade, salt);
        let root = Vec2::new(random(1), random(2));
        let tip = root + Vec2::from_angle(random(3) * 6.3) * (0.006 + 0.01 * random(4));
        let lightness = 0.25 + 0.6 * random(5) + 0.1 * ripple(root, 32, 4);
        let depth = |at: Vec2| 0.001 - at.distance(root.lerp(tip, along_segment(at, [root, tip])));
        canvas.paint([root.min(tip) - 0.002, root.max(tip) + 0.002], depth, |_, old| old.with_x(lightness));
    }
    canvas.image()
}

/// Red is the depth of cloud; green and blue are its slope, which lights the side that faces the sun.
pub(crate) fn clouds() -> RgbaImage {
    const SIZE: usize = 512;
    let bulk = |at: Vec2| mottle(at, 8, 2, 11) * 0.36 + ripple(at, 2, 10) * 0.07;
    Canvas::from_fn(SIZE, |at| {
        // Warping hides the noise's lattice.
        let at = at + Vec2::new(ripple(at, 16, 20), ripple(at, 16, 21)) * 0.014;
        let here = bulk(at);
        let slope = Vec2::new(bulk(at + Vec2::X * 0.01) - here, bulk(at + Vec2::Y * 0.01) - here) * 6.0 + 0.5;
        Vec4::new(0.5 + here + mottle(at, 32, 4, 13) * 0.15, slope.x, slope.y, 1.0)
    })
    .image()
}
