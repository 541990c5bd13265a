//! Terrarium tiles: heights in the colours of a PNG.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, ImageReader, Limits};

const LONGEST_SIDE: u32 = 1024;

/// The tile's side in pixels, and its heights in metres, row by row from the north.
pub fn terrarium_heights(png: &[u8]) -> Result<(u32, Vec<f32>)> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    reader.limits(limits);
    let tile = reader.decode().context("this is not a whole Terrarium tile")?.into_rgb8();
    ensure!(tile.width() == tile.height(), "this is not a Terrarium tile, since it is not square");
    let metres = |[red, green, blue]: [f32; 3]| red * 256.0 + green + blue / 256.0 - 32768.0;
    Ok((tile.width(), tile.pixels().map(|pixel| metres(pixel.0.map(f32::from))).collect()))
}
