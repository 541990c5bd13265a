//! How numbers and names are set into a message.

use fluent_bundle::{FluentResource, FluentValue, concurrent::FluentBundle};
use unicode_bidi::{BidiClass, bidi_class};

/// Unicode's marks around text that has a direction of its own.
const ISOLATE: char = '\u{2068}';
const END_ISOLATE: char = '\u{2069}';

pub(super) fn choose_formatter(is_right_to_left: bool, has_comma: bool, bundle: &mut FluentBundle<FluentResource>) {
    bundle.set_formatter(Some(match (is_right_to_left, has_comma) {
        (false, false) => written::<false, false, _>,
        (false, true) => written::<false, true, _>,
        (true, false) => written::<true, false, _>,
        (true, true) => written::<true, true, _>,
    }));
}

fn written<const RIGHT_TO_LEFT: bool, const COMMA: bool, M>(value: &FluentValue, _: &M) -> Option<String> {
    match value {
        FluentValue::Number(number) => {
            let digits = match number.options.minimum_fraction_digits.or(number.options.maximum_fraction_digits) {
                Some(decimals) => format!("{:.*}", decimals.min(6), number.value),
                // An `f32` such as 0.1 has a long tail once it is an `f64`.
                None if number.value.fract() != 0.0 => (number.value as f32).to_string(),
                None => number.value.to_string(),
            };
            Some(if COMMA { digits.replace('.', ",") } else { digits })
        }
        // Without the marks, "Hall (East)" or "12 High Street" would be torn apart by the sentence around it.
        FluentValue::String(text) if RIGHT_TO_LEFT && text.contains(char::is_alphanumeric) => {
            let is_right_to_left = |letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
            (!text.contains(is_right_to_left)).then(|| format!("{ISOLATE}{text}{END_ISOLATE}"))
        }
        _ => None,
    }
}

/// For a terminal or a data file, which would show the marks that a right-to-left message has around its names.
pub fn without_isolation(text: &str) -> String {
    text.replace([ISOLATE, END_ISOLATE], "")
}

/// Whether a reader of `sample` can read `text`: it has Latin letters only, or some of the sample's script.
pub(super) fn is_readable_beside(text: &str, sample: &str) -> bool {
    // Alphabets mostly have a block of 128 or 256 code points each.
    let script = |letter: char| match u32::from(letter) {
        ..0x370 | 0x1e00..0x1f00 => 0,
        0x2e80..0xa000 | 0x2_0000.. => 1,
        0xac00..0xd800 => 2,
        code @ (0x400..0x500 | 0x600..0x700) => code & !0xff,
        code => code & !0x7f,
    };
    let own = sample.chars().find(|letter| letter.is_alphabetic()).map(script);
    let mut others = text.chars().filter(|letter| letter.is_alphabetic()).map(script).filter(|&it| it != 0).peekable();
    others.peek().is_none() || others.any(|it| Some(it) == own)
}
