//! Grey pictures.

use glam::Vec4;
use image::{GrayImage, RgbaImage};

/// By the weights of Rec. 601. What is transparent counts as white paper.
pub fn grey(picture: &RgbaImage) -> GrayImage {
    let mut grey = GrayImage::new(picture.width(), picture.height());
    convert(picture.as_chunks().0, &mut grey);
    grey
}

fn convert(pixels: &[[u8; 4]], greys: &mut [u8]) {
    for (grey, &pixel) in greys.iter_mut().zip(pixels) {
        let pixel = u32::from_le_bytes(pixel);
        let light = (77 * (pixel & 255) + 150 * (pixel >> 8 & 255) + 29 * (pixel >> 16 & 255) + 128) >> 8;
        *grey = (255 - (((255 - light) * ((pixel >> 24) + 1)) >> 8)) as u8;
    }
}

/// Borrowed pixels, at least two each way.
#[derive(Clone, Copy)]
pub(crate) struct GreyView<'a> {
    pub(crate) pixels: &'a [u8],
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl GreyView<'_> {
    /// Four points at once, between pixels; beyond the picture, its nearest edge.
    #[inline(always)]
    pub(crate) fn at(&self, x: Vec4, y: Vec4) -> Vec4 {
        // Adding this rounds to a whole number, left in the low bits; a cast to an integer costs several times more.
        const WHOLE: f32 = (3 << 22) as f32;
        let split = |place: Vec4, size: usize| {
            let place = place.max(Vec4::ZERO).min(Vec4::splat((size as i32 - 1) as f32 * 0.999_999));
            let rounded = place - 0.499_999 + WHOLE;
            (rounded.to_array(), place - (rounded - WHOLE))
        };
        let ((columns, right), (rows, down)) = (split(x, self.width), split(y, self.height));
        let mut squares = [0; 4];
        for i in 0..4 {
            let index =
                (rows[i].to_bits() & 0x3f_ffff) as usize * self.width + (columns[i].to_bits() & 0x3f_ffff) as usize;
            let pair = |at: usize| self.pixels.get(at..at + 2).map_or(0, |two| u16::from_le_bytes([two[0], two[1]]));
            squares[i] = i32::from(pair(index)) | i32::from(pair(index + self.width)) << 16;
        }
        let corner = |shift: i32| (glam::IVec4::from(squares) >> shift & 255i32).as_vec4();
        let along = |left: Vec4, next: Vec4| left + (next - left) * right;
        let (above, below) = (along(corner(0), corner(8)), along(corner(16), corner(24)));
        above + (below - above) * down
    }

    /// Half as wide and as high.
    pub(crate) fn halve(&self, half: &mut Vec<u8>) {
        let width = self.width / 2;
        half.resize(width * (self.height / 2), 0);
        for (row, two) in half.chunks_exact_mut(width).zip(self.pixels.chunks_exact(2 * self.width)) {
            let (above, below) = two.split_at(self.width);
            let sum = |pair: &[u8; 2]| (u16::from_le_bytes(*pair) & 255) + (u16::from_le_bytes(*pair) >> 8);
            for ((pixel, above), below) in row.iter_mut().zip(above.as_chunks().0).zip(below.as_chunks().0) {
                *pixel = ((sum(above) + sum(below) + 2) >> 2) as u8;
            }
        }
    }
}

/// A picture, then copies that are each half the size of the one before.
pub(crate) struct Pyramid<'a>(pub Vec<GreyView<'a>>);

impl<'a> Pyramid<'a> {
    /// The smallest copy whose pixels are at most `pixels` of the first, and its scale.
    pub(crate) fn no_coarser_than(&self, pixels: f32) -> (GreyView<'a>, f32) {
        let level = ((pixels as u32).max(1).ilog2() as usize).min(self.0.len() - 1);
        (self.0[level], 1.0 / (1 << level) as f32)
    }
}
