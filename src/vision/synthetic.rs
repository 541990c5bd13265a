//! A generated feed: a marker on a card, sliding about a desk under a hand-held camera.

use anyhow::Result;
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Mat3, Vec2, Vec3, Vec3A, Vec4};
use image::RgbaImage;
use rayon::prelude::*;

use super::Lens;
use crate::formats::dictionary::Dictionary;

/// Lengths are in sides of the marker.
const CARD: f32 = 0.78;
const INK: Vec3A = Vec3A::new(30.0, 29.0, 32.0);
const PAPER: Vec3A = Vec3A::new(246.0, 243.0, 236.0);
const WOOD: Vec3A = Vec3A::new(186.0, 146.0, 104.0);
const GRAIN: usize = 2048;

/// Draws the frames of a camera that does not exist.
pub struct SyntheticFeed {
    pub(crate) lens: Lens,
    cells: Vec<Vec<bool>>,
    /// For each pixel.
    rays: Vec<Vec2>,
    /// The wood's brightness across its grain.
    grain: Vec<f32>,
}

impl SyntheticFeed {
    pub(crate) const FRAMES_PER_SECOND: f64 = 30.0;

    pub fn new(dictionary: &Dictionary, id: u32, lens: Lens) -> Result<Self> {
        let [width, height] = lens.size;
        let pixel = |i: u32| DVec2::new((i % width).into(), (i / width).into());
        let rays = (0..width * height).into_par_iter().map(|i| lens.ray(pixel(i)).as_vec2()).collect();
        let wave = |i: usize, cycles: f32| (std::f32::consts::TAU * cycles * i as f32 / GRAIN as f32).sin();
        let shade = |i| [3.0, 7.0, 19.0, 41.0, 73.0, 127.0].iter().map(|&cycles| 0.016 * wave(i, cycles)).sum::<f32>();
        Ok(Self { lens, cells: dictionary.cells(id)?, rays, grain: (0..GRAIN).map(|i| 1.0 + shade(i)).collect() })
    }

    /// From the desk to the camera, and from the marker to the desk.
    pub fn places(frame: u64) -> (DAffine3, DAffine3) {
        let sway = |rate: f64| (rate * frame as f64 / Self::FRAMES_PER_SECOND).sin();
        let tilt = DQuat::from_rotation_x(2.3 + 0.14 * sway(0.47)) * DQuat::from_rotation_z(0.25 * sway(0.31) - 0.2);
        let camera = DAffine3::from_rotation_translation(tilt, DVec3::new(0.0, 0.1, 3.7 + 0.4 * sway(0.23)));
        let slid = DVec3::new(0.6 * sway(0.53), 0.3 * sway(0.71), 0.0);
        (camera, DAffine3::from_rotation_translation(DQuat::from_rotation_z(0.55 + 1.6 * sway(0.19)), slid))
    }

    pub fn picture(&self, frame: u64) -> RgbaImage {
        let (camera, marker) = Self::places(frame);
        let to_desk = DMat3::from_cols(camera.x_axis, camera.y_axis, camera.translation).inverse().as_mat3();
        let to_card =
            DMat3::from_cols(marker.x_axis, marker.y_axis, marker.translation.with_z(1.0)).inverse().as_mat3();
        let mut picture = RgbaImage::new(self.lens.size[0], self.lens.size[1]);
        let pixels = picture.as_chunks_mut().0.par_chunks_mut(8192).zip(self.rays.par_chunks(8192));
        pixels.for_each(|(pixels, rays)| {
            for (pixels, rays) in pixels.chunks_mut(4).zip(rays.chunks(4)) {
                let ray = |i: usize| rays[i.min(rays.len() - 1)];
                let [a, b, c, d] = [ray(0), ray(1), ray(2), ray(3)];
                self.shade([Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y)], &to_desk, &to_card, pixels);
            }
        });
        picture
    }

    /// Four pixels at once.
    #[inline(always)]
    fn shade(&self, [x, y]: [Vec4; 2], to_desk: &Mat3, to_card: &Mat3, pixels: &mut [[u8; 4]]) {
        let by = |row: Vec3, x: Vec4, y: Vec4| row.x * x + row.y * y + row.z;
        let distance = by(to_desk.row(2), x, y).max(Vec4::splat(0.01)).recip();
        let (x, y) = (by(to_desk.row(0), x, y) * distance, by(to_desk.row(1), x, y) * distance);
        let (right, up) = (by(to_card.row(0), x, y), by(to_card.row(1), x, y));
        let (beyond, blur) = (right.abs().max(up.abs()) - CARD, distance * (2.0 / self.lens.focal.x as f32));
        let light = 0.45 + 0.55 / (1.0 + 0.025 * (x * x + y * y));
        let shadow = (0.8 + 5.0 * beyond).max(Vec4::splat(0.8)).min(Vec4::ONE);
        let across = 160.0 * (y + 0.012 * x * (x + y));
        for (i, pixel) in pixels.iter_mut().enumerate().take(4) {
            let mut colour = WOOD * self.grain[across[i] as i32 as usize % GRAIN] * shadow[i];
            if beyond[i] < blur[i] {
                let card = self.card(Vec2::new(right[i], up[i]), blur[i]);
                colour = card.lerp(colour, (beyond[i] / blur[i] + 0.5).clamp(0.0, 1.0));
            }
            // Adding 2^23 leaves a whole number in the low bits, far sooner than a cast would.
            let whole = colour * light[i] + (1 << 23) as f32;
            *pixel = [whole.x.to_bits() as u8, whole.y.to_bits() as u8, whole.z.to_bits() as u8, 255];
        }
    }

    /// Edges are spread over `blur`.
    fn card(&self, on_card: Vec2, blur: f32) -> Vec3A {
        // From the middle of the white cell beyond the marker's top left.
        let count = self.cells.len() as f32;
        let cell = ((on_card * Vec2::new(1.0, -1.0) + 0.5) * count + 0.5).max(Vec2::ZERO);
        let (x, y) = (cell.x as usize, cell.y as usize);
        let next = ((cell - Vec2::new(x as f32, y as f32) - 0.5) / (blur * count) + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
        let white = |x: usize, y: usize| {
            let cell = self.cells.get(y.wrapping_sub(1)).and_then(|row| row.get(x.wrapping_sub(1)));
            f32::from(cell.copied().unwrap_or(true))
        };
        let row = |y| white(x, y) + (white(x + 1, y) - white(x, y)) * next.x;
        INK.lerp(PAPER, row(y) + (row(y + 1) - row(y)) * next.y)
    }
}
