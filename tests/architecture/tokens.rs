//! Rust source as words and marks, without its comments, strings and characters.

use std::{iter::Peekable, vec::IntoIter};

pub type Tokens<'a> = Peekable<IntoIter<&'a str>>;

pub fn is_word(token: &str) -> bool {
    token.starts_with(is_letter)
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn tokens(mut text: &str) -> Tokens<'_> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = skipped(text).unwrap_or_else(|| {
            let word = text.find(|next| !is_letter(next)).unwrap_or(text.len());
            let length = if text.starts_with("::") { 2 } else { word.max(first.len_utf8()) };
            tokens.push(&text[..length]);
            length
        });
        text = &text[length..];
    }
    tokens.into_iter().peekable()
}

/// The length of the space, comment or literal that `text` begins with, if it does.
fn skipped(text: &str) -> Option<usize> {
    let through = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let after_raw_mark = text.trim_start_matches('b').strip_prefix('r');
    if let Some(rest) = after_raw_mark.filter(|rest| rest.trim_start_matches('#').starts_with('"')) {
        let hashes = &rest[..rest.find('"')?];
        return Some(through(text.len() - rest.len() + hashes.len() + 1, &format!("\"{hashes}")));
    }
    let mut characters = text.chars();
    match (characters.next()?, characters.next(), characters.next()) {
        ('/', Some('/'), _) => Some(through(2, "\n")),
        ('/', Some('*'), _) => Some(through(2, "*/")),
        ('\'', Some('\\'), _) => Some(through(3, "'")),
        ('\'', Some(character), Some('\'')) => Some(2 + character.len_utf8()),
        ('"', ..) => {
            let mut end = 1;
            while text.as_bytes()[end] != b'"' {
                end += if text.as_bytes()[end] == b'\\' { 2 } else { 1 };
            }
            Some(end + 1)
        }
        (first, ..) => first.is_whitespace().then(|| first.len_utf8()),
    }
}
