//! The pictures that a projector has without a file.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use crate::{campus::plane::smoothstep, formats::typeface::Typeface, geometry::lettering::Lettering};

const BARS: [u32; 7] = [0xffffff, 0xffe11a, 0x19e0e8, 0x22d84a, 0xf02fd0, 0xff2a22, 0x2848ff];

fn colour(hex: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| f32::from((hex >> shift) as u8)))
}

fn pixel(colour: Vec3) -> Rgba<u8> {
    Rgba([colour.x as u8, colour.y as u8, colour.z as u8, 255])
}

/// A sunset with a title over colour bars, in a white frame: it shows at a glance if it is cut, turned or mirrored.
pub(crate) fn test_slide(aspect: f32) -> RgbaImage {
    let size = Vec2::new(aspect.min(1.0), aspect.recip().min(1.0)) * 768.0;
    let short = size.min_element();
    let mut slide = RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let at = Vec2::new(x as f32, y as f32) + 0.5;
        let share = at / size;
        if at.min(size - at).min_element() < short * 0.015 {
            pixel(colour(0xffffff))
        } else if share.y > 0.86 {
            pixel(colour(BARS[(share.x * BARS.len() as f32) as usize]))
        } else {
            pixel(sunset(share, size))
        }
    });
    let typeface = Typeface::default();
    let title = Lettering::new(&typeface, "Campus Roam", (size.x * 0.125).min(size.y * 0.2));
    let left = (size.x - title.width()) / 2.0;
    for nudge in [0.0, 1.0, 2.0, 3.0] {
        title.write(&mut slide, [left + nudge, size.y * 0.25], [255; 3]);
    }
    slide
}

fn sunset(share: Vec2, size: Vec2) -> Vec3 {
    let high = colour(0x2f6bff).lerp(colour(0xff4f9e), smoothstep(0.05, 0.45, share.y));
    let sky = high.lerp(colour(0xffa928), smoothstep(0.35, 0.66, share.y));
    let from_sun = ((share - Vec2::new(0.68, 0.53)) * size).length() - size.min_element() * 0.15;
    let hills = [(0.62, 7.0, 0.4, 0x8a3fe0), (0.69, 5.0, 3.2, 0x12b5c4), (0.78, 4.0, 0.2, 0x3fdc5a)];
    hills.into_iter().fold(sky.lerp(colour(0xfff9b0), (0.5 - from_sun).clamp(0.0, 1.0)), |behind, hill| {
        let (level, waves, phase, paint) = hill;
        let crest = level - 0.05 * (share.x * waves + phase).sin() - 0.012 * (share.x * waves * 2.7).sin();
        behind.lerp(colour(paint), ((share.y - crest) * size.y + 0.5).clamp(0.0, 1.0))
    })
}

/// A warm disc with a hot centre, a soft edge and the faint rings of a reflector.
pub(crate) fn spotlight() -> RgbaImage {
    RgbaImage::from_fn(256, 256, |x, y| {
        let radius = (Vec2::new(x as f32, y as f32) - 127.5).length() / 127.5;
        let level = smoothstep(1.0, 0.88, radius) * (0.96 - 0.25 * radius * radius + 0.04 * (radius * 24.0).cos());
        pixel(colour(0xfff6e0) * level)
    })
}
