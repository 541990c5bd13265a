//! The colours of roofs, from a picture taken from above.

use geo::Contains;
use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::Footprint;
use crate::{
    campus::{Rect, palette::toned_roof, plane::coord},
    formats::style::Colour,
};

/// Points tried along each side of the box round a roof, and the fewest on the roof that tell its colour.
const SAMPLES: u32 = 9;
const FEWEST: usize = 5;

/// The median, so that neither shadows nor skylights sway it. `place` is what the picture covers.
pub(crate) fn roof_colour(footprint: &Footprint, place: Rect, picture: &RgbaImage) -> Option<Colour> {
    let (rect, size) = (footprint.rect, UVec2::from(picture.dimensions()).as_vec2());
    let shares =
        (0..SAMPLES * SAMPLES).map(|i| (Vec2::new((i % SAMPLES) as f32, (i / SAMPLES) as f32) + 0.5) / SAMPLES as f32);
    let on_roof = shares
        .map(|share| rect.min + rect.size() * share)
        .filter(|&at| place.holds(at) && footprint.outline.contains(&coord(at)));
    let pixels =
        on_roof.map(|at| (place.share(at) * size).as_uvec2()).filter_map(|at| picture.get_pixel_checked(at.x, at.y));
    let mut seen: Vec<[u8; 3]> =
        pixels.filter(|pixel| pixel[3] > 127).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    seen.sort_unstable_by_key(|&rgb| (rgb.map(u16::from).iter().sum::<u16>(), rgb));
    (seen.len() >= FEWEST).then(|| toned_roof(Colour(seen[seen.len() / 2])))
}
