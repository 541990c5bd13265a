//! Sprites of leaves. Red is lightness, green and blue are the way that the leaves face, and alpha is cover.

mod painter;

use glam::{Vec2, vec2};
use image::{GenericImage, Rgba, RgbaImage};
use rayon::prelude::*;

use self::painter::SpritePainter;

/// One of the pictures in the atlas of foliage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sprite {
    /// Clumps: of broad leaves, of drooping fir branches, of fine leaves in tufts, of hanging ones, and of none.
    Leaves,
    Needles,
    Tufts,
    Sprays,
    Twigs,
    /// Whole crowns.
    Spire,
    Round,
    Lobed,
    Domed,
    Oval,
    Flame,
    Airy,
    Weeping,
    Bare,
    FeatherPalm,
    FanPalm,
    /// One leaf of each kind of palm, with its stalk at the bottom.
    Frond,
    Fan,
    /// An agave.
    Rosette,
    /// A tussock.
    Grass,
}

/// Sprites across and down the sheet, texels along each one's side, and the share of those that it fills.
const CELLS: [u8; 2] = [5, 4];
const CELL_TEXELS: usize = 256;
const FILL: f32 = 0.98;

/// How a sprite is cut out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpriteOutline {
    /// One that fills many pixels is worth two more triangles, to cut off its empty corners.
    Close,
    Loose,
    /// One triangle with the crown's area, for a tree too small to show its shape.
    Speck,
}

impl Sprite {
    const ALL: [Self; 20] = {
        use Sprite::*;
        [
            Leaves,
            Needles,
            Tufts,
            Sprays,
            Twigs,
            Spire,
            Round,
            Lobed,
            Domed,
            Oval,
            Flame,
            Airy,
            Weeping,
            Bare,
            FeatherPalm,
            FanPalm,
            Frond,
            Fan,
            Rosette,
            Grass,
        ]
    };

    fn cell(self) -> [u8; 2] {
        [self as u8 % CELLS[0], self as u8 / CELLS[0]]
    }

    /// Where a point of the sprite, from -1 to 1 each way, lies in the sheet.
    pub(crate) fn uv(self, point: Vec2) -> Vec2 {
        (Vec2::from(self.cell().map(f32::from)) + 0.5 + point * FILL / 2.0) / Vec2::from(CELLS.map(f32::from))
    }

    /// The cover below which it is cut away. Thin strokes fade in the mips, and would be gone at the usual one.
    pub(crate) fn cutoff(self) -> f32 {
        match self {
            Self::Twigs | Self::Bare => 0.33,
            Self::Frond | Self::Fan | Self::FeatherPalm | Self::FanPalm | Self::Sprays | Self::Grass => 0.36,
            _ => 0.45,
        }
    }

    /// A convex outline of the sprite, which is `close` or else has four corners.
    pub(crate) fn outline(self, fit: SpriteOutline) -> &'static [Vec2] {
        const SQUARE: [Vec2; 4] = [vec2(-0.95, -0.95), vec2(0.95, -0.95), vec2(0.95, 0.95), vec2(-0.95, 0.95)];
        const TAPERED: [Vec2; 4] = [vec2(-1.02, -0.95), vec2(1.02, -0.95), vec2(0.22, 1.0), vec2(-0.22, 1.0)];
        const HEXAGON: [Vec2; 6] =
            [vec2(-1.02, 0.0), vec2(-0.53, -0.9), vec2(0.53, -0.9), vec2(1.02, 0.0), vec2(0.53, 0.9), vec2(-0.53, 0.9)];
        const SPECK: [Vec2; 3] = [vec2(-1.15, -0.7), vec2(1.15, -0.7), vec2(0.0, 1.25)];
        match self {
            _ if fit == SpriteOutline::Speck => &SPECK,
            Self::Spire => &TAPERED,
            Self::Leaves | Self::Needles | Self::Tufts | Self::Twigs if fit == SpriteOutline::Close => &HEXAGON,
            _ => &SQUARE,
        }
    }

    fn paint(self) -> RgbaImage {
        let mut painter = SpritePainter::new(CELL_TEXELS, FILL, self as u32);
        let lobes = |at: Vec2, count: f32, depth: f32| 1.0 - depth * (1.0 + (at.to_angle() * count + count).sin());
        let dome = |at: Vec2| vec2(at.x, at.y.max(at.y * 0.7) - 0.12 * at.x * at.x) * lobes(at, 7.0, 0.05);
        match self {
            Self::Leaves => painter.clump(80, 0.043, 0.55),
            Self::Tufts => painter.clump(120, 0.055, 0.22),
            Self::Needles => painter.fir_branches(),
            Self::Sprays => painter.strands(95, 0.4, 0.04),
            Self::Twigs => painter.branches(vec2(0.0, -0.55), 75, 0.0042),
            Self::Spire => painter.spire(),
            Self::Round => painter.crown(|at| at),
            Self::Lobed => painter.crown(|at| at * lobes(at, 5.0, 0.11)),
            Self::Domed => painter.crown(dome),
            Self::Oval => painter.crown(|at| vec2(at.x * (0.9 - 0.24 * at.y), at.y) * lobes(at, 3.0, 0.05)),
            Self::Flame => painter.flame(),
            Self::Airy => painter.airy_crown(),
            Self::Weeping => painter.strands(230, 0.85, 0.028),
            Self::Bare => painter.branches(vec2(0.0, -0.94), 230, 0.0027),
            Self::FeatherPalm => painter.feather_palm(),
            Self::FanPalm => painter.fan_palm(),
            Self::Frond => painter.frond(),
            Self::Fan => painter.fan_leaf(),
            Self::Rosette => painter.rosette(27, 0.11),
            Self::Grass => painter.rosette(70, 0.028),
        }
        painter.image()
    }
}

pub(crate) fn foliage() -> RgbaImage {
    let texels = |cells: [u8; 2]| cells.map(|count| u32::from(count) * CELL_TEXELS as u32);
    let [width, height] = texels(CELLS);
    let mut sheet = RgbaImage::from_pixel(width, height, Rgba([153, 128, 128, 0]));
    let pictures: Vec<RgbaImage> = Sprite::ALL.par_iter().map(|sprite| sprite.paint()).collect();
    for (sprite, picture) in Sprite::ALL.into_iter().zip(pictures) {
        let [x, y] = texels(sprite.cell());
        sheet.copy_from(&picture, x, y).expect("the sheet has a cell for each sprite");
    }
    sheet
}
