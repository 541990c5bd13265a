//! Pictures as cameras save them, and as pages hold them.

use std::io::Cursor;

use anyhow::Result;
use image::{
    DynamicImage, ImageDecoder, ImageReader, Limits, RgbImage, Rgba, RgbaImage,
    buffer::ConvertBuffer,
    codecs::jpeg::JpegEncoder,
    imageops::{self, FilterType},
    metadata::Orientation,
};

/// The picture the right way up, and what its EXIF data had done to it.
pub(crate) fn upright(bytes: &[u8]) -> Result<(RgbaImage, Orientation)> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok((picture.into_rgba8(), orientation))
}

/// No larger than `width` by `height` pixels.
pub(crate) fn shrunk(picture: RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if picture.width() <= width && picture.height() <= height {
        return picture;
    }
    DynamicImage::from(picture).resize(width, height, FilterType::Triangle).into_rgba8()
}

/// Encoding afresh also leaves behind a photo's EXIF data, such as where it was taken.
pub(crate) fn jpeg(picture: &RgbaImage, quality: u8) -> Result<Vec<u8>> {
    let mut on_white = RgbaImage::from_pixel(picture.width(), picture.height(), Rgba([255; 4]));
    imageops::overlay(&mut on_white, picture, 0, 0);
    let (opaque, mut bytes): (RgbImage, _) = (on_white.convert(), Vec::new());
    opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))?;
    Ok(bytes)
}
