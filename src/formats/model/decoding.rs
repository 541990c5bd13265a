//! A texture's file to its picture.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, ImageReader};

use super::Texture;
use crate::formats::guard::guarded;

const NOT_A_PICTURE: &str = "it is not a whole PNG, JPEG, GIF, BMP, TGA or WebP picture";

/// Its pixels, from the header alone.
pub(crate) fn texels(bytes: &[u8]) -> Result<u64> {
    let (width, height) = guarded(|| reader(bytes).into_dimensions().context(NOT_A_PICTURE))?;
    ensure!(width > 0 && height > 0, "the picture is empty");
    Ok(u64::from(width) * u64::from(height))
}

impl Texture {
    pub(super) fn decode(bytes: Vec<u8>) -> Result<Self> {
        let mut picture = guarded(|| reader(&bytes).decode().context(NOT_A_PICTURE))?.into_rgba8();
        let is_kept = matches!(image::guess_format(&bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg));
        // Programs that save BMP and TGA often leave the fourth byte of every pixel zero.
        if !is_kept && picture.pixels().all(|pixel| pixel[3] == 0) {
            picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        }
        Ok(Self { picture, clamped: [false; 2], file: if is_kept { bytes } else { Vec::new() } })
    }
}

/// TGA has no signature, so whatever has none is taken for it.
fn reader(bytes: &[u8]) -> ImageReader<Cursor<&[u8]>> {
    let format = image::guess_format(bytes).ok().filter(|format| *format != ImageFormat::Ico);
    ImageReader::with_format(Cursor::new(bytes), format.unwrap_or(ImageFormat::Tga))
}
