//! Whatever the colours, all can be read.

use campus_roam::{
    formats::style::{BrandColours, Colour},
    geometry::brand::plated,
};
use image::{Rgba, RgbaImage};
use proptest::prelude::*;

use crate::support::seeded;

/// As WCAG 2.2 defines it.
fn ratio(a: Colour, b: Colour) -> f64 {
    let luminance = |Colour(channels): Colour| {
        let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
            share if share <= 0.04045 => share / 12.92,
            share => ((share + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    };
    (luminance(a).max(luminance(b)) + 0.05) / (luminance(a).min(luminance(b)) + 0.05)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn text_on_a_brands_colours_and_in_them_has_a_ratio_of_four_and_a_half(brand: [u8; 3], accent: [u8; 3]) {
        let colours = BrandColours::new(Some(Colour(brand)), Some(Colour(accent)));
        prop_assert_eq!((colours.brand, colours.accent), (Colour(brand), Colour(accent)));
        let papers = [0xffffff, 0xfbf7ee, 0xf0e8d8, 0xddd3c0].map(|paper| (colours.text, Colour::hex(paper)));
        let nights = [0x1c1a17, 0x2a2722].map(|paper| (colours.night_text, Colour::hex(paper)));
        prop_assert!(papers.iter().all(|&(_, paper)| ratio(colours.accent_line, paper) >= 3.0));
let fills = [(colours.on_brand, colours.brand), (colours.on_accent, colours.accent)];
        for (ink, ground) in papers.into_iter().chain(nights).chain(fills) {
            prop_assert!(ratio(ink, ground) >= 4.5, "{ink} on {ground}");
        }
    }

    #[test]
    fn a_logo_stands_out_from_its_ground(brand: [u8; 3], ink: [u8; 3]) {
        let logo = RgbaImage::from_fn(4, 4, |x, _| Rgba([ink[0], ink[1], ink[2], if x < 2 { 255 } else { 0 }]));
        let Rgba([red, green, blue, alpha]) = plated(&logo, Colour(brand))[(0, 0)];
        prop_assert!(alpha == 255 && ratio(Colour(ink), Colour([red, green, blue])) >= 2.999);
    }
}

#[test]
fn a_colour_that_can_be_read_is_left_as_it_is() {
    let purple = Colour::hex(0x4b2e83);
    assert_eq!(BrandColours::new(Some(purple), None).text, purple);
}
