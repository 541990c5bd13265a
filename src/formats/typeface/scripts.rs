//! What Unicode says of a letter's script and direction.

use std::ops::Range;

use harfrust::{Script, UnicodeBuffer, script};
use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};
use unicode_normalization::char::is_combining_mark;

/// None for what scripts share, such as digits, punctuation and most accents.
pub(crate) fn script_of(letter: char) -> Option<Script> {
    if letter.is_ascii() {
        return letter.is_ascii_alphabetic().then_some(script::LATIN);
    }
    // The shaper gives out its table of scripts only in this way.
    let mut buffer = UnicodeBuffer::new();
    buffer.add(letter, 0);
    buffer.guess_segment_properties();
    Some(buffer.script()).filter(|&found| found != script::UNKNOWN)
}

/// Whether the letter may join, stack or change places, by tables in its font.
pub(crate) fn needs_shaping(letter: char) -> bool {
    use script::*;
    script_of(letter)
        .is_some_and(|own| ![LATIN, GREEK, CYRILLIC, HAN, HIRAGANA, KATAKANA, BOPOMOFO, HANGUL].contains(&own))
}

/// Whether a paragraph begins at the right.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    !text.is_ascii() && get_base_direction(text) == Direction::Rtl
}

/// Whether any of it is set in another order than it is stored in.
pub(crate) fn has_right_to_left(text: &str) -> bool {
    use BidiClass::*;
    !text.is_ascii() && text.chars().any(|letter| matches!(bidi_class(letter), R | AL | AN))
}

/// Spaces, and the characters that only steer joining or direction. They need no glyph.
pub(crate) fn is_invisible(letter: char) -> bool {
    use BidiClass::*;
    letter.is_control()
        || letter.is_whitespace()
        || matches!(letter, '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{34f}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(bidi_class(letter), BN | LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
}

/// Whether it belongs with the letter before it.
fn clings(letter: char) -> bool {
    is_combining_mark(letter) || matches!(letter, '\u{200c}' | '\u{200d}')
}

/// Unbroken stretches of one script, and each other character by itself.
pub(super) fn words(text: &str, range: Range<usize>) -> Vec<(Option<Script>, Range<usize>)> {
    let mut words: Vec<(Option<Script>, Range<usize>)> = Vec::new();
    for letter in letters(text, range) {
        let own = text[letter.clone()].chars().next().and_then(script_of);
        match words.last_mut() {
            Some((script, word)) if own.is_some() && own == *script => word.end = letter.end,
            _ => words.push((own, letter)),
        }
    }
    words
}

/// Each letter with its marks.
pub(super) fn letters(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let mut letters: Vec<Range<usize>> = Vec::new();
    for (offset, letter) in text[range.clone()].char_indices() {
        let start = range.start + offset;
        match letters.last_mut() {
            Some(last) if clings(letter) => last.end = start + letter.len_utf8(),
            _ => letters.push(start..start + letter.len_utf8()),
        }
    }
    letters
}
