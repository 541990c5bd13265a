//! The statements of an OBJ or MTL file.

use std::fmt::Display;

use anyhow::{Error, Result};

use crate::formats::{model::mistake, text::escaped};

/// A cursor over the statements of a file.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub(crate) name: &'a str,
    text: &'a [u8],
    at: usize,
    /// Where the last word began.
    pub(crate) mark: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(name: &'a str, text: &'a [u8]) -> Self {
        Self { name, text, at: 0, mark: 0 }
    }

    /// The first word of the next statement, wherever in its own this one was left.
    pub(crate) fn keyword(&mut self) -> Option<&'a [u8]> {
        while self.at > 0 && self.word().is_some() {}
        loop {
            if let Some(word) = self.word() {
                return Some(word);
            }
            self.at += memchr::memchr2(b'\n', b'\r', &self.text[self.at..])? + 1;
        }
    }

    /// None at the end of the statement. A backslash carries it on to the next line.
    pub(crate) fn word(&mut self) -> Option<&'a [u8]> {
        loop {
            match self.text[self.at..] {
                [] | [b'\n' | b'\r' | b'#', ..] => return None,
                [b'\\', b'\r', b'\n', ..] => self.at += 3,
                [b'\\', b'\n' | b'\r', ..] => self.at += 2,
                [..=b' ', ..] => self.at += 1,
                _ => break,
            }
        }
        let rest = &self.text[self.at..];
        let length = match rest.iter().position(|&byte| byte <= b' ') {
            Some(end) if rest[end - 1] == b'\\' && matches!(rest[end], b'\n' | b'\r') => end - 1,
            end => end.unwrap_or(rest.len()),
        };
        (self.mark, self.at) = (self.at, self.at + length);
        Some(&rest[..length])
    }

    /// The rest of the statement as one name, which may hold spaces and `#`.
    pub(crate) fn rest(&mut self) -> String {
        let rest = &self.text[self.at..];
        let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
        self.at += line.len();
        let line = line.trim_ascii();
        let comment = line.windows(3).position(|three| three[0] <= b' ' && three[1] == b'#' && three[2] <= b' ');
        escaped(line[..comment.unwrap_or(line.len())].trim_ascii())
            .into_owned()
            .trim_matches(['"', '\0', '\x1a'])
            .to_owned()
    }

    /// Reads the numbers that come next, and tells how many there were. They may be NaN.
    pub(crate) fn numbers(&mut self, numbers: &mut [f64]) -> Result<usize> {
        for (count, slot) in numbers.iter_mut().enumerate() {
            let Some(word) = self.word() else { return Ok(count) };
            *slot = number(word).ok_or_else(|| self.mistake(format!("{} is not a number", quoted(word))))?;
            // A comment may follow with no space before it.
            if !slot.is_nan() && word.contains(&b'#') {
                self.rest();
            }
        }
        Ok(numbers.len())
    }

    /// At the last word.
    pub(crate) fn mistake(&self, message: impl Display) -> Error {
        mistake::at(self.name, self.text, self.mark, message)
    }
}

pub(crate) fn number(word: &[u8]) -> Option<f64> {
    let (value, length) = fast_float2::parse_partial(word).ok()?;
    match &word[length..] {
        [] => Some(value),
        // How C on Windows prints what is not finite: 1.#IND00, 1.#QNAN0, -nan(ind).
        [b'#', b'I' | b'Q', ..] | [b'(', ..] if word[length - 1] == b'.' || !f64::is_finite(value) => Some(f64::NAN),
        [b'#', ..] | [b','] => Some(value),
        // Exporters that follow the computer's language write a decimal comma.
        [b',', fraction @ ..] => fast_float2::parse([&word[..length], b".", fraction].concat()).ok(),
        _ => None,
    }
}

pub(crate) fn quoted(word: &[u8]) -> String {
    format!("`{}`", escaped(&word[..word.len().min(40)]).escape_debug())
}
