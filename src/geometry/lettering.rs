//! Text as a picture, for signs and captions.

use ab_glyph::{Font, GlyphId, point};
use glam::Vec2;
use image::{Rgba, RgbaImage};

use crate::formats::typeface::{ShapedLine, Typeface};

/// A line of text at a size.
pub(crate) struct Lettering<'a> {
    typeface: &'a Typeface,
    line: ShapedLine,
    /// Pixels in an em.
    size: f32,
}

impl<'a> Lettering<'a> {
    pub(crate) fn new(typeface: &'a Typeface, text: &str, size: f32) -> Self {
        Self { typeface, line: typeface.shape(text), size }
    }

    /// One line of a paragraph that runs in the given direction.
    pub(crate) fn in_paragraph(typeface: &'a Typeface, text: &str, size: f32, right_to_left: bool) -> Self {
        Self { typeface, line: typeface.shape_in(text, right_to_left), size }
    }

    /// In pixels.
    pub(crate) fn width(&self) -> f32 {
        self.line.width * self.size
    }

    /// Pixels from the left to where each character of its `text` begins and ends.
    pub(crate) fn spans(&self, text: &str) -> Vec<[f32; 2]> {
        self.line.spans(text).into_iter().map(|span| span.map(|ems| ems * self.size)).collect()
    }

    /// Writes it with the left end of its baseline at `origin`.
    pub(crate) fn write(&self, image: &mut RgbaImage, origin: [f32; 2], ink: [u8; 3]) {
        self.cover(origin.into(), |x, y, cover| {
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                // The light built-in font needs the extra weight.
                let cover = cover.sqrt();
                for (channel, ink) in pixel.0.iter_mut().zip(ink) {
                    *channel = (f32::from(*channel) * (1.0 - cover) + f32::from(ink) * cover) as u8;
                }
            }
        });
    }

    /// Visits the pixels of each glyph, with the share of each that it covers.
    pub(crate) fn cover(&self, origin: Vec2, mut visit: impl FnMut(u32, u32, f32)) {
        for run in self.line.glyphs.chunk_by(|a, b| a.face == b.face) {
            let Some(font) = self.typeface.face(run[0].face).outlines() else { continue };
            let scale = self.size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
            for glyph in run {
                let at = point(origin.x + glyph.at.x * self.size, origin.y - glyph.at.y * self.size);
                let Some(outline) = font.outline_glyph(GlyphId(glyph.id).with_scale_and_position(scale, at)) else {
                    continue;
                };
                let corner = outline.px_bounds().min;
                outline.draw(|dx, dy, cover| {
                    visit(
                        dx.wrapping_add_signed(corner.x as i32),
                        dy.wrapping_add_signed(corner.y as i32),
                        cover.min(1.0),
                    )
                });
            }
        }
    }
}

/// A name board; none if some of the name could not be shown.
pub fn sign(typeface: &Typeface, name: &str) -> Option<RgbaImage> {
    const SIZE: f32 = 38.0;
    const MOST_CHARACTERS: usize = 80;
    let name: String = name.chars().take(MOST_CHARACTERS).collect();
    if !typeface.lacking(&name).is_empty() {
        return None;
    }
    let lettering = Lettering::new(typeface, &name, SIZE);
    let mut board = RgbaImage::from_pixel((lettering.width() + 1.4 * SIZE) as u32, 64, Rgba([0x26, 0x36, 0x44, 255]));
    for nudge in [0.0, 0.8] {
        lettering.write(&mut board, [0.7 * SIZE + nudge, 45.0], [0xfa, 0xf0, 0xd8]);
    }
    Some(board)
}
