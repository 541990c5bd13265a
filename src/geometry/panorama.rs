//! Equirectangular pictures, with north in the middle.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops::interpolate_bilinear};
use rayon::prelude::*;

use crate::{campus::Pose, formats::scene::SkyColour};

/// The headings and pitches of a cube's faces: north, east, south, west, up and down.
pub(crate) const FACES: [[f32; 2]; 6] =
    [[0.0, 0.0], [PI / 2.0, 0.0], [PI, 0.0], [-PI / 2.0, 0.0], [0.0, PI / 2.0], [0.0, -PI / 2.0]];

/// Joins six square pictures taken towards [`FACES`]. Each reaches `reach` from its middle, where 1 is the cube's edge.
pub(crate) fn from_faces(faces: &[RgbaImage], reach: f32, [width, height]: [u32; 2]) -> RgbaImage {
    let turns = FACES.map(|[heading, pitch]| Pose { eye: Vec3::ZERO, heading, pitch }.rotation().inverse());
    let mut panorama = RgbaImage::new(width, height);
    panorama.par_chunks_mut(width as usize * 4).enumerate().for_each(|(y, row)| {
        let (up, out) = ((0.5 - (y as f32 + 0.5) / height as f32) * PI).sin_cos();
        for (x, pixel) in row.chunks_mut(4).enumerate() {
            let (east, north) = (((x as f32 + 0.5) / width as f32 - 0.5) * TAU).sin_cos();
            let seen = turns.map(|turn| turn * Vec3::new(east * out, up, -north * out));
            let (face, line) = faces.iter().zip(seen).min_by(|a, b| a.1.z.total_cmp(&b.1.z)).expect("six faces");
            let size = Vec2::new(face.width() as f32, face.height() as f32);
            let at =
                ((Vec2::new(-line.x, line.y) / line.z / reach + 1.0) / 2.0 * size - 0.5).clamp(Vec2::ZERO, size - 1.0);
            pixel.copy_from_slice(&interpolate_bilinear(face, at.x, at.y).unwrap_or(Rgba([0, 0, 0, 255])).0);
        }
    });
    panorama
}

/// Bands of colour by their angle above the horizon.
pub(crate) fn from_colours(colours: &[SkyColour]) -> RgbaImage {
    const ROWS: u32 = 720;
    let mut colours: Vec<&SkyColour> = colours.iter().collect();
    colours.sort_by(|a, b| a.angle.total_cmp(&b.angle));
    RgbaImage::from_fn(1, ROWS, |_, y| {
        let angle = 90.0 - (y as f32 + 0.5) * 180.0 / ROWS as f32;
        let next = colours.partition_point(|band| band.angle < angle);
        let (below, above) = (colours[next.saturating_sub(1)], colours[next.min(colours.len() - 1)]);
        let t = ((angle - below.angle) / (above.angle - below.angle).max(1e-3)).clamp(0.0, 1.0);
        let mix =
            |i: usize| (f32::from(below.colour.0[i]) * (1.0 - t) + f32::from(above.colour.0[i]) * t).round() as u8;
        Rgba([mix(0), mix(1), mix(2), 255])
    })
}
