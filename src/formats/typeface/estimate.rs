//! The room that text takes in a font that is not known here, such as a browser's. Lengths are ems.

use glam::Vec2;
use unicode_normalization::char::is_combining_mark;

const LINE_HEIGHT: f32 = 1.25;
/// Chinese, Japanese and Korean letters begin here.
const FIRST_WIDE: char = '\u{2e80}';

/// It errs on the wide side.
fn advance(letter: char) -> f32 {
    match letter {
        _ if is_combining_mark(letter) => 0.0,
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' => 0.29,
        'f' | 'r' | 't' | '(' | ')' | '-' => 0.4,
        'm' | 'w' | 'M' | 'W' => 0.9,
        FIRST_WIDE.. => 1.0,
        _ if letter.is_uppercase() => 0.7,
        _ => 0.6,
    }
}

fn width(line: &str) -> f32 {
    line.chars().map(advance).sum()
}

pub(crate) fn size(text: &str) -> Vec2 {
    Vec2::new(text.lines().map(width).fold(0.0, f32::max), text.lines().count() as f32 * LINE_HEIGHT)
}

/// On one line that is short enough for a label.
pub(crate) fn shortened(name: &str) -> String {
    const LONGEST: f32 = 20.0;
    let (name, mut ems) = (name.replace(char::is_control, " "), 0.0);
    let past = name.char_indices().find(|&(_, letter)| {
        ems += advance(letter);
        ems > LONGEST
    });
    past.map(|(end, _)| format!("{}…", name[..end].trim_end())).unwrap_or(name)
}

/// Broken into lines of about `ems`, at spaces or between the letters of a script that has none.
pub(crate) fn wrapped(name: &str, ems: f32) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in name.split_inclusive(|letter| letter == ' ' || letter >= FIRST_WIDE) {
        match lines.last_mut().filter(|line| width(line) + width(word.trim_end()) <= ems) {
            Some(line) => line.push_str(word),
            None => lines.push(word.to_owned()),
        }
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
}
