//! Text as a picture, for signs and captions.

use ab_glyph::{Font, FontArc, FontVec, ScaleFont, point};
use image::{Rgba, RgbaImage};

/// The built-in font, then any others for the characters that it lacks.
pub struct Typeface(Vec<FontArc>);

impl Default for Typeface {
    fn default() -> Self {
        Self(FontArc::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).into_iter().collect())
    }
}

impl Typeface {
    /// Adds a face of a font file; one that cannot be read adds nothing.
    pub fn add(&mut self, bytes: Vec<u8>, index: u32) {
        self.0.extend(FontVec::try_from_vec_and_index(bytes, index).map(FontArc::new));
    }

    fn font(&self, character: char) -> Option<&FontArc> {
        self.0.iter().find(|font| font.glyph_id(character).0 != 0)
    }

    pub fn lacks(&self, character: char) -> bool {
        self.font(character).is_none()
    }

    /// Pixels across one line whose em is `size` pixels.
    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.set(text, size, |_, _| {})
    }

    /// Writes one line with its baseline starting at `[x, y]`.
    pub fn write(&self, image: &mut RgbaImage, text: &str, size: f32, [x, y]: [f32; 2], ink: [u8; 3]) {
        self.set(text, size, |font, mut glyph| {
            glyph.position = point(x + glyph.position.x, y);
            let Some(outline) = font.outline_glyph(glyph) else { return };
            let corner = outline.px_bounds().min;
            outline.draw(|dx, dy, cover| {
                let (x, y) = (dx.wrapping_add_signed(corner.x as i32), dy.wrapping_add_signed(corner.y as i32));
                if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                    // The light built-in font needs the extra weight.
                    let cover = cover.min(1.0).sqrt();
                    for (channel, ink) in pixel.0.iter_mut().zip(ink) {
                        *channel = (f32::from(*channel) * (1.0 - cover) + f32::from(ink) * cover) as u8;
                    }
                }
            });
        });
    }

    /// Visits each glyph in its place, and returns the width.
    fn set(&self, text: &str, size: f32, mut visit: impl FnMut(&FontArc, ab_glyph::Glyph)) -> f32 {
        let mut x = 0.0;
        for (character, font) in text.chars().filter_map(|character| Some((character, self.font(character)?))) {
            let scaled = font.as_scaled(size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0));
            let mut glyph = scaled.scaled_glyph(character);
            glyph.position.x = x;
            x += scaled.h_advance(glyph.id);
            visit(font, glyph);
        }
        x
    }

    /// A name board; none if some of the name could not be shown.
    pub fn sign(&self, name: &str) -> Option<RgbaImage> {
        const SIZE: f32 = 38.0;
        const MOST_CHARACTERS: usize = 80;
        let name: String = name.chars().filter(|character| !character.is_control()).take(MOST_CHARACTERS).collect();
        if name.chars().any(|character| self.lacks(character)) {
            return None;
        }
        let width = self.width(&name, SIZE) + 1.4 * SIZE;
        let mut board = RgbaImage::from_pixel(width as u32, 64, Rgba([0x26, 0x36, 0x44, 255]));
        for nudge in [0.0, 0.8] {
            self.write(&mut board, &name, SIZE, [0.7 * SIZE + nudge, 45.0], [0xfa, 0xf0, 0xd8]);
        }
        Some(board)
    }
}
