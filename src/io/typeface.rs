//! The typeface for signs and captions.

use super::fonts;
use crate::geometry::lettering::Typeface;

/// The built-in font, with whichever system fonts `text` needs.
pub fn for_text(text: &str) -> Typeface {
    let mut typeface = Typeface::default();
    let lacking: String = text.chars().filter(|&character| typeface.lacks(character)).collect();
    for font in fonts::covering(&lacking) {
        typeface.add(font.bytes, font.index);
    }
    typeface
}
