//! A generated feed: a marker on a card, sliding about a desk under a hand-held camera.

use anyhow::Result;
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Vec2, Vec3};
use image::RgbaImage;
use rayon::prelude::*;

use super::{Lens, Pose};
use crate::formats::dictionary::Dictionary;

/// Lengths are in sides of the marker.
const CARD: f32 = 0.78;
const INK: Vec3 = Vec3::new(30.0, 29.0, 32.0);
const PAPER: Vec3 = Vec3::new(246.0, 243.0, 236.0);
const WOOD: Vec3 = Vec3::new(186.0, 146.0, 104.0);
const GRAIN: usize = 2048;

pub struct Desk {
    pub lens: Lens,
    cells: Vec<Vec<bool>>,
    /// For each pixel.
    rays: Vec<Vec2>,
    /// The wood's brightness across its grain.
    grain: Vec<f32>,
}

impl Desk {
    pub const FRAMES_PER_SECOND: f64 = 30.0;

    pub fn new(dictionary: &Dictionary, id: u32, lens: Lens) -> Result<Self> {
        let [width, height] = lens.size;
        let pixel = |i: u32| DVec2::new((i % width).into(), (i / width).into());
        let rays = (0..width * height).into_par_iter().map(|i| lens.ray(pixel(i)).as_vec2()).collect();
        let wave = |i: usize, cycles: f32| (std::f32::consts::TAU * cycles * i as f32 / GRAIN as f32).sin();
        let shade = |i| [3.0, 7.0, 19.0, 41.0, 73.0, 127.0].iter().map(|&cycles| 0.016 * wave(i, cycles)).sum::<f32>();
        Ok(Self { lens, cells: dictionary.cells(id)?, rays, grain: (0..GRAIN).map(|i| 1.0 + shade(i)).collect() })
    }

    /// From the desk to the camera, and from the marker to the desk.
    fn places(frame: u64) -> (DAffine3, DAffine3) {
        let sway = |rate: f64| (rate * frame as f64 / Self::FRAMES_PER_SECOND).sin();
        let tilt = DQuat::from_rotation_x(2.3 + 0.14 * sway(0.47)) * DQuat::from_rotation_z(0.25 * sway(0.31) - 0.2);
        let camera = DAffine3::from_rotation_translation(tilt, DVec3::new(0.0, 0.1, 3.7 + 0.4 * sway(0.23)));
        let slid = DVec3::new(0.6 * sway(0.53), 0.3 * sway(0.71), 0.0);
        (camera, DAffine3::from_rotation_translation(DQuat::from_rotation_z(0.55 + 1.6 * sway(0.19)), slid))
    }

    /// Where the marker truly is.
    pub fn pose(frame: u64) -> Pose {
        let (camera, marker) = Self::places(frame);
        let (_, rotation, translation) = (camera * marker).to_scale_rotation_translation();
        Pose { rotation, translation }
    }

    pub fn picture(&self, frame: u64) -> RgbaImage {
        let (camera, marker) = Self::places(frame);
        let to_desk = DMat3::from_cols(camera.x_axis, camera.y_axis, camera.translation).inverse().as_mat3();
        let (to_marker, pixel_angle) = (marker.inverse().as_affine3a(), 1.0 / self.lens.focal.x as f32);
        let mut picture = RgbaImage::new(self.lens.size[0], self.lens.size[1]);
        let pixels = picture.as_chunks_mut().0.par_chunks_mut(8192).zip(self.rays.par_chunks(8192));
        pixels.for_each(|(pixels, rays)| {
            for (pixel, ray) in pixels.iter_mut().zip(rays) {
                let met = to_desk * ray.extend(1.0);
                let distance = 1.0 / met.z.max(0.01);
                let at = met.truncate() * distance;
                let on_card = to_marker.transform_point3(at.extend(0.0)).truncate();
                let light = 0.45 + 0.55 / (1.0 + 0.025 * at.length_squared());
                let colour = self.colour(at, on_card, 2.0 * pixel_angle * distance) * light;
                *pixel = [colour.x as u8, colour.y as u8, colour.z as u8, 255];
            }
        });
        picture
    }

    /// Edges are spread over `blur`.
    #[inline]
    fn colour(&self, at: Vec2, on_card: Vec2, blur: f32) -> Vec3 {
        let across = 160.0 * (at.y + 0.012 * at.x * (at.x + at.y));
        let beyond = on_card.abs().max_element() - CARD;
        let wood = WOOD * self.grain[across as i32 as usize % GRAIN] * (0.8 + 5.0 * beyond).clamp(0.8, 1.0);
        if beyond > blur {
            return wood;
        }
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
        let card = INK.lerp(PAPER, row(y) + (row(y + 1) - row(y)) * next.y);
        card.lerp(wood, (beyond / blur + 0.5).clamp(0.0, 1.0))
    }
}
