//! Flat shapes, and one picture laid over another.

use glam::Vec2;
use image::{Rgba, RgbaImage};

use crate::{campus::Rect, formats::style::Colour};

pub(crate) const PAPER: Colour = Colour::hex(0xfbf7ee);
pub(crate) const INK: Colour = Colour::hex(0x24201b);
pub(crate) const FAINT_INK: Colour = Colour::hex(0x62594d);

pub(crate) const ROUTE: Colour = Colour::hex(0xd95f28);

pub(crate) fn size_of(picture: &RgbaImage) -> Vec2 {
    Vec2::new(picture.width() as f32, picture.height() as f32)
}

/// Blank paper with round corners.
pub(crate) fn paper(size: Vec2, radius: f32) -> RgbaImage {
    let ([red, green, blue], size) = (PAPER.0, size.ceil().max(Vec2::ONE));
    let core = Rect { min: Vec2::ZERO, max: size }.grown(-radius.min(size.min_element() / 2.0));
    RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        Rgba([red, green, blue, (255.0 * cover(core, radius, x, y)) as u8])
    })
}

/// Fills all that is within `radius` of `core`: a disc, a bar or a rounded box.
pub(crate) fn fill(picture: &mut RgbaImage, core: Rect, radius: f32, colour: Colour) {
    let Rect { min, max } = core.grown(radius + 1.0);
    for y in min.y as u32..(max.y as u32).min(picture.height()) {
        for x in min.x as u32..(max.x as u32).min(picture.width()) {
            mix(picture.get_pixel_mut(x, y), colour.0, cover(core, radius, x, y));
        }
    }
}

/// Leaves the alpha of `under` as it is.
pub(crate) fn lay(under: &mut RgbaImage, over: &RgbaImage, corner: Vec2, opacity: f32) {
    let corner = corner.as_ivec2();
    for (x, y, &Rgba([red, green, blue, alpha])) in over.enumerate_pixels() {
        if let Some(pixel) =
            under.get_pixel_mut_checked(x.wrapping_add_signed(corner.x), y.wrapping_add_signed(corner.y))
        {
            mix(pixel, [red, green, blue], opacity * f32::from(alpha) / 255.0);
        }
    }
}

fn cover(core: Rect, radius: f32, x: u32, y: u32) -> f32 {
    let middle = Vec2::new(x as f32, y as f32) + 0.5;
    (radius + 0.5 - core.clamp(middle).distance(middle)).clamp(0.0, 1.0)
}

fn mix(pixel: &mut Rgba<u8>, colour: [u8; 3], share: f32) {
    for (channel, ink) in pixel.0.iter_mut().zip(colour) {
        *channel = (f32::from(*channel) + (f32::from(ink) - f32::from(*channel)) * share + 0.5) as u8;
    }
}
