//! A square of four-channel texels to paint on. Positions run from 0 to 1, and wrap.

use glam::{Vec2, Vec4};
use image::RgbaImage;

use crate::campus::seed;

/// A tiling texture that is being painted.
#[derive(Clone)]
pub(crate) struct Canvas {
    size: usize,
    texels: Vec<Vec4>,
}

impl Canvas {
    pub(crate) fn from_fn(size: usize, texel: impl Fn(Vec2) -> Vec4) -> Self {
        let at = |i: usize| (Vec2::new((i % size) as f32, (i / size) as f32) + 0.5) / size as f32;
        Self { size, texels: (0..size * size).map(|i| texel(at(i))).collect() }
    }

    /// Repaints a shape that lies between two corners. `depth` is the distance inside its edge, which is smoothed.
    pub(crate) fn paint(
        &mut self,
        [min, max]: [Vec2; 2],
        depth: impl Fn(Vec2) -> f32,
        ink: impl Fn(Vec2, Vec4) -> Vec4,
    ) {
        let size = self.size as f32;
        let (first, last) = ((min * size).floor().as_ivec2(), (max * size).ceil().as_ivec2());
        let wrap = |i: i32| i as usize & (self.size - 1);
        for y in first.y..last.y {
            for x in first.x..last.x {
                let at = (Vec2::new(x as f32, y as f32) + 0.5) / size;
                let cover = (depth(at) * size + 0.5).min(1.0);
                if cover > 0.0 {
                    let texel = &mut self.texels[wrap(y) * self.size + wrap(x)];
                    *texel = texel.lerp(ink(at, *texel), cover);
                }
            }
        }
    }

    /// Repaints from left to right and from bottom to top.
    pub(crate) fn rect(&mut self, [left, right]: [f32; 2], [bottom, top]: [f32; 2], ink: impl Fn(Vec2, Vec4) -> Vec4) {
        let (min, max) = (Vec2::new(left, bottom), Vec2::new(right, top));
        self.paint([min, max], |at| (at - min).min(max - at).min_element(), ink);
    }

    pub(crate) fn image(&self) -> RgbaImage {
        let bytes = self.texels.iter().flat_map(|texel| (*texel * 255.0 + 0.5).to_array().map(|channel| channel as u8));
        RgbaImage::from_raw(self.size as u32, self.size as u32, bytes.collect()).expect("four bytes to a texel")
    }
}

/// A number from 0 to 1 for a cell of a lattice.
pub(crate) fn speck(x: i32, y: i32, salt: u32) -> f32 {
    seed::unit((x as u32).wrapping_mul(0x27d4_eb2f) ^ (y as u32).wrapping_mul(0x1656_67b1), salt)
}

/// Smooth noise from -1 to 1 with `cells` (a power of two) features across the unit square, where it repeats.
/// The `noise` crate's generators neither repeat nor are quick enough to fill every texture at each start.
pub(crate) fn ripple(at: Vec2, cells: i32, salt: u32) -> f32 {
    let scaled = at * cells as f32;
    let corner = scaled.floor();
    let t = scaled - corner;
    let t = t * t * (3.0 - 2.0 * t);
    let value =
        |dx: i32, dy: i32| speck((corner.x as i32 + dx) & (cells - 1), (corner.y as i32 + dy) & (cells - 1), salt);
    let row = |dy| value(0, dy) + (value(1, dy) - value(0, dy)) * t.x;
    let (low, high) = (row(0), row(1));
    (low + (high - low) * t.y) * 2.0 - 1.0
}

/// Several [`ripple`]s, each twice as fine and half as strong.
pub(crate) fn mottle(at: Vec2, cells: i32, octaves: u32, salt: u32) -> f32 {
    (0..octaves).map(|octave| ripple(at, cells << octave, salt + octave) * 0.6 / (1 << octave) as f32).sum()
}

/// One brick, slab or tile of a bond.
pub(crate) struct BondUnit {
    /// Its own number from -1 to 1.
    pub(crate) tone: f32,
    /// The position in it, from 0 to 1.
    pub(crate) within: Vec2,
    /// The distance to the nearest joint.
    pub(crate) inset: f32,
}

/// The unit at `at` in a bond of `columns` by `rows`, in which each row is shifted by `stagger` of a unit.
pub(crate) fn bond(at: Vec2, columns: i32, rows: i32, stagger: f32) -> BondUnit {
    let count = Vec2::new(columns as f32, rows as f32);
    let row = (at.y * count.y).floor();
    let scaled = at * count + Vec2::X * row * stagger;
    let within = scaled - scaled.floor();
    BondUnit {
        tone: speck((scaled.x as i32).rem_euclid(columns), row as i32, 7) * 2.0 - 1.0,
        within,
        inset: (within.min(1.0 - within) / count).min_element(),
    }
}

impl BondUnit {
    /// How much of a texel, of `size` to the canvas, a joint `width` texels wide covers.
    pub(crate) fn joint(&self, width: f32, size: usize) -> f32 {
        (width / 2.0 + 0.5 - self.inset * size as f32).clamp(0.0, width.min(1.0))
    }
}
