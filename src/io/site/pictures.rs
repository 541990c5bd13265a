//! Pictures encoded afresh, which leaves behind where, when and by whom they were taken.

use anyhow::Result;
use image::{ImageFormat, RgbaImage};
use serde::{Deserialize, Serialize};

use crate::formats::photo;

pub(crate) const QUALITY: u8 = 84;

/// A picture that may be clear in parts.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedImage {
    jpeg: Vec<u8>,
    /// Empty if it is opaque.
    alpha: Vec<u8>,
}

impl PackedImage {
    pub(crate) fn new(picture: &RgbaImage, side: u32) -> Result<Self> {
        let mut picture = photo::shrunk(picture.clone(), [side; 2]);
        let alpha: Vec<u8> = picture.pixels_mut().map(|pixel| std::mem::replace(&mut pixel[3], 255)).collect();
        let alpha = if alpha.iter().all(|&own| own == 255) { Vec::new() } else { alpha };
        Ok(Self { jpeg: photo::jpeg(&picture, QUALITY)?, alpha })
    }

    pub(crate) fn decode(self) -> Result<RgbaImage> {
        let mut picture = image::load_from_memory_with_format(&self.jpeg, ImageFormat::Jpeg)?.into_rgba8();
        picture.pixels_mut().zip(self.alpha).for_each(|(pixel, alpha)| pixel[3] = alpha);
        Ok(picture)
    }
}
