//! Sprites of leaves. Red is lightness, green and blue are the way that the leaves face, and alpha is cover.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};
use image::RgbaImage;

use super::canvas::Canvas;
use crate::campus::seed;

/// One of the pictures in the atlas of foliage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sprite {
    Leaves,
    Needles,
    /// A whole conifer.
    Spire,
    /// Whole broadleaf crowns.
    Round,
    Lobed,
    Domed,
    Oval,
}

/// Sprites along the sheet's side, and half of one's width on it.
const COLUMNS: u8 = 3;
const REACH: f32 = 0.49 / COLUMNS as f32;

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
    pub(crate) const CROWNS: [Self; 4] = [Self::Round, Self::Lobed, Self::Domed, Self::Oval];

    /// Where a point of the sprite, from -1 to 1 each way, lies in the sheet.
    pub(crate) fn uv(self, point: Vec2) -> Vec2 {
        let cell = Vec2::new((self as u8 % COLUMNS).into(), (self as u8 / COLUMNS).into());
        (cell + 0.5) / f32::from(COLUMNS) + point * REACH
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
            Self::Leaves | Self::Needles if fit == SpriteOutline::Close => &HEXAGON,
            _ => &SQUARE,
        }
    }

    /// Where a point of a round crown lies in this one.
    fn shape(self, point: Vec2) -> Vec2 {
        let lobes = |count: f32, depth: f32| 1.0 - depth * (1.0 + (point.to_angle() * count + count).sin());
        match self {
            Self::Lobed => point * lobes(5.0, 0.11),
            Self::Domed => Vec2::new(point.x, point.y.max(point.y * 0.7) - 0.12 * point.x * point.x) * lobes(7.0, 0.05),
            Self::Oval => Vec2::new(point.x * (0.9 - 0.24 * point.y), point.y) * lobes(3.0, 0.05),
            _ => point,
        }
    }
}

pub(crate) fn foliage() -> RgbaImage {
    let mut sheet = SpriteAtlas { canvas: Canvas::from_fn(1024, |_| Vec4::new(0.6, 0.5, 0.5, 0.0)), drawn: 0 };
    let crowns = Sprite::CROWNS.map(|crown| (crown, 58, 0.2, 56, 0.03));
    for (sprite, tufts, reach, leaves, leaf) in crowns.into_iter().chain([(Sprite::Leaves, 17, 0.3, 80, 0.043)]) {
        // From the rim inwards, so that nearer tufts cover farther ones.
        for tuft in (0..tufts).rev() {
            let out = ((tuft as f32 + 0.3) / tufts as f32).sqrt() * (0.92 - reach) * (0.84 + 0.16 * sheet.random());
            let middle = sprite.shape(Vec2::from_angle(tuft as f32 * 2.4) * out);
            for _ in 0..leaves {
                let offset = Vec2::from_angle(sheet.random() * TAU) * sheet.random().sqrt();
                let along = (offset + Vec2::from_angle(sheet.random() * TAU)).normalize_or(Vec2::Y) * leaf;
                sheet.leaf(sprite, middle + offset * reach, along, 0.55, offset * 0.6 + middle * 0.35);
            }
        }
    }
    for frond in 0..46 {
        let towards = Vec2::from_angle(frond as f32 * 2.4) * (0.92 - frond as f32 * 0.012);
        sheet.frond(Sprite::Needles, Vec2::Y * 0.15, towards * Vec2::new(0.95, 0.7), 0.075);
    }
    for frond in 0..230 {
        let up = frond as f32 / 230.0;
        let height = 1.0 - (1.0 - up).powf(0.75);
        let side = (sheet.random() * TAU).cos() * (0.94 * (1.0 - height) + 0.03);
        sheet.frond(Sprite::Spire, Vec2::Y * (height * 1.68 - 0.72), Vec2::new(side, -0.06), 0.04);
    }
    sheet.canvas.image()
}

struct SpriteAtlas {
    canvas: Canvas,
    drawn: u32,
}

impl SpriteAtlas {
    fn random(&mut self) -> f32 {
        self.drawn += 1;
        seed::unit(self.drawn, 0)
    }

    /// A drooping branch of needles.
    fn frond(&mut self, sprite: Sprite, root: Vec2, reach: Vec2, needle: f32) {
        let steps = (reach.length() / needle * 3.0) as u32 + 2;
        for step in 0..steps {
            let t = step as f32 / steps as f32;
            let at = root + reach * t - Vec2::Y * (t * t * reach.x.abs() * 0.14);
            let along = Vec2::from_angle((self.random() - 0.5) * 2.4)
                .rotate((reach - Vec2::Y * 0.4 * reach.length()).normalize_or(Vec2::Y));
            self.leaf(sprite, at + along * needle * 0.5, along * needle, 0.3, Vec2::new(reach.x * t, t * 1.3 - 0.7));
        }
    }

    fn leaf(&mut self, sprite: Sprite, at: Vec2, along: Vec2, plumpness: f32, facing: Vec2) {
        let facing = facing + Vec2::from_angle(self.random() * TAU) * 0.3;
        let ink =
            Vec4::new(0.66 + 0.17 * facing.y + 0.16 * self.random(), 0.5 + 0.4 * facing.x, 0.5 + 0.4 * facing.y, 1.0);
        let middle = sprite.uv(at.clamp(Vec2::splat(-0.93), Vec2::splat(0.93)));
        let (axis, length) = (along.normalize_or(Vec2::Y), along.length() * REACH);
        let depth = |point: Vec2| {
            let offset = point - middle;
            length * plumpness * (1.0 - (offset.dot(axis) / length).powi(2)) - offset.perp_dot(axis).abs()
        };
        self.canvas.paint([middle - length, middle + length], depth, |_, _| ink);
    }
}
