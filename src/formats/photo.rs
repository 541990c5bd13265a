//! Pictures as cameras save them.

use std::io::Cursor;

use anyhow::Result;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage, metadata::Orientation};

/// The picture the right way up, and what its EXIF data had done to it.
pub fn upright(bytes: &[u8]) -> Result<(RgbaImage, Orientation)> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok((picture.into_rgba8(), orientation))
}
