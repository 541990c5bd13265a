//! Colours that can be read against each other, by the ratios of WCAG 2.

use super::Colour;

/// The least ratio for text, and for a shape.
const TEXT: f32 = 4.5;
pub(crate) const SHAPE: f32 = 3.0;

const WHITE: Colour = Colour::hex(0xffffff);
const BLACK: Colour = Colour::hex(0x000000);
const USUAL: Colour = Colour::hex(0x2c5a4c);
/// The darkest ground that the interface writes on, and the lightest in a page's dark scheme.
const DARKEST_PAPER: Colour = Colour::hex(0xddd3c0);
const LIGHTEST_NIGHT: Colour = Colour::hex(0x2a2722);

/// A brand's two colours, with what can be read on them and in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BrandColours {
    pub brand: Colour,
    pub on_brand: Colour,
    pub accent: Colour,
    pub on_accent: Colour,
    /// The accent, as much darker as a line on paper needs.
    pub accent_line: Colour,
    /// The brand's colour, as much darker as text on paper needs.
    pub text: Colour,
    /// The same, as much lighter as text on a dark page needs.
    pub night_text: Colour,
}

impl BrandColours {
    /// The accent is the brand's colour unless given.
    pub fn new(brand: Option<Colour>, accent: Option<Colour>) -> Self {
        let brand = brand.unwrap_or(USUAL);
        let accent = accent.unwrap_or(brand);
        Self {
            brand,
            on_brand: brand.ink(),
            accent,
            on_accent: accent.ink(),
            accent_line: accent.legible_on(DARKEST_PAPER, SHAPE),
            text: brand.legible_on(DARKEST_PAPER, TEXT),
            night_text: brand.legible_on(LIGHTEST_NIGHT, TEXT),
        }
    }
}

impl Colour {
    fn luminance(self) -> f32 {
        let linear = |channel: u8| match f32::from(channel) / 255.0 {
            share @ ..=0.04045 => share / 12.92,
            share => ((share + 0.055) / 1.055).powf(2.4),
        };
        self.0.into_iter().zip([0.2126, 0.7152, 0.0722]).map(|(channel, weight)| weight * linear(channel)).sum()
    }

    /// From 1 for the same lightness to 21 for black and white.
    pub(crate) fn contrast(self, other: Self) -> f32 {
        let [a, b] = [self, other].map(|colour| colour.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// White where that can be read on it, and otherwise black, which then can.
    pub(crate) fn ink(self) -> Self {
        if self.contrast(WHITE) >= TEXT + 0.01 { WHITE } else { BLACK }
    }

    /// As little darker or lighter as gives it this ratio to `ground`.
    fn legible_on(self, ground: Self, ratio: f32) -> Self {
        const STEPS: u16 = 50;
        let end = ground.ink();
        let mixed = |step: u16| {
            let channel = |i: usize| (u16::from(self.0[i]) * (STEPS - step) + u16::from(end.0[i]) * step) / STEPS;
            Self([0, 1, 2].map(|i| channel(i) as u8))
        };
        (0..STEPS).map(mixed).find(|colour| colour.contrast(ground) >= ratio + 0.01).unwrap_or(end)
    }
}
