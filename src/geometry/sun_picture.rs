//! Sun hours as pictures to lay over a map, with a pixel for each cell.

use image::{Rgba, RgbaImage};

use crate::{campus::impact::SunHours, formats::style::Colour};

/// From no sun to the whole day's. It lightens all the way, so it reads without colour too.
pub(crate) const HOURS: [Colour; 5] =
    [Colour::hex(0x232b5c), Colour::hex(0x66528f), Colour::hex(0xc2707a), Colour::hex(0xf3a95c), Colour::hex(0xfdf0a8)];
/// From the loss of [`FULL_CHANGE`] hours to as great a gain.
pub(crate) const CHANGE: [Colour; 5] =
    [Colour::hex(0x1f2f7a), Colour::hex(0x6488cc), Colour::hex(0xf4f1ea), Colour::hex(0xf3b340), Colour::hex(0xb9560c)];
pub(crate) const FULL_CHANGE: f32 = 6.0;
const BUILT_ON: Rgba<u8> = Rgba([0xdc, 0xde, 0xdc, 255]);

/// Grey where buildings stand, since their colour on a map is too like some of the hours.
pub(crate) fn hours(map: &SunHours) -> RgbaImage {
    picture(
        map,
        map.hours
            .iter()
            .map(|hours| hours.map_or(BUILT_ON, |hours| shade(&HOURS, hours / map.daylight.max(0.1), 0.92))),
    )
}

/// Clear where nothing changes.
pub(crate) fn change(before: &SunHours, after: &SunHours) -> RgbaImage {
    let pixel = |gain: f32| shade(&CHANGE, 0.5 + gain / FULL_CHANGE / 2.0, (gain.abs() * 1.5).min(0.92));
    picture(before, before.gains(after).map(|gain| pixel(gain.unwrap_or(0.0))))
}

fn picture(map: &SunHours, pixels: impl Iterator<Item = Rgba<u8>>) -> RgbaImage {
    let mut picture = RgbaImage::new(map.size.x, map.size.y);
    picture.pixels_mut().zip(pixels).for_each(|(pixel, colour)| *pixel = colour);
    picture
}

fn shade(ramp: &[Colour], share: f32, opacity: f32) -> Rgba<u8> {
    let place = share.clamp(0.0, 0.9999) * (ramp.len() - 1) as f32;
    let (low, high) = (ramp[place as usize].0, ramp[place as usize + 1].0);
    let mix = |i: usize| (f32::from(low[i]) + (f32::from(high[i]) - f32::from(low[i])) * place.fract()) as u8;
    Rgba([mix(0), mix(1), mix(2), (opacity * 255.0) as u8])
}
