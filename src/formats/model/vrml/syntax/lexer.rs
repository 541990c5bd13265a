//! Words, numbers and strings. It works on bytes, since old files are seldom the UTF-8 that they claim to be.

use anyhow::{Error, Result};

use crate::formats::{
    model::{limits::MAX_COORDINATE, vrml::sources::Source},
    text::escaped,
};

/// Larger numbers, which files use to mean "no limit", are held to this.
const MAX_NUMBER: f64 = MAX_COORDINATE as f64;
const SPACE: u8 = 1;
const MARK: u8 = 2;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            0..=b' ' | b',' | 0x7f => SPACE,
            b'"' | b'#' | b'[' | b']' | b'{' | b'}' => MARK,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
fn plain_number(bytes: &[u8]) -> Option<(f64, usize)> {
    fast_float2::parse_partial::<f64, _>(bytes).ok().filter(|(number, _)| number.abs() <= MAX_NUMBER)
}

#[inline(always)]
fn plain_integer(bytes: &[u8]) -> Option<(i32, usize)> {
    let first = usize::from(bytes.first() == Some(&b'-'));
    let (mut end, mut size) = (first, 0_i32);
    while let Some(&digit @ b'0'..=b'9') = bytes.get(end) {
        size = size.wrapping_mul(10).wrapping_add((digit - b'0').into());
        end += 1;
    }
    (end > first && end < 10).then_some((if first > 0 { size.wrapping_neg() } else { size }, end))
}

/// A cursor over the tokens of one file.
pub(crate) struct Lexer<'a> {
    source: &'a Source<'a>,
    bytes: &'a [u8],
    pub(crate) offset: usize,
    /// Where the first infinity or NaN stood.
    pub(crate) not_a_number: Option<usize>,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(source: &'a Source<'a>) -> Self {
        Self { source, bytes: &source.bytes, offset: 0, not_a_number: None }
    }

    pub(crate) fn error(&self, offset: usize, message: &str) -> Error {
        self.source.error(offset, message)
    }

    pub(crate) fn expected(&mut self, what: &str) -> Error {
        let (next, offset) = (self.peek(), self.offset);
        let found = match (next, self.peek_word()) {
            (None, _) => "the file ends; it may be cut off".to_owned(),
            (Some(mark), []) => format!("found `{}`", mark as char),
            (_, word) => format!("found `{}`", escaped(&word[..word.len().min(40)])),
        };
        self.error(offset, &format!("expected {what}, but {found}"))
    }

    /// Moves to the next token, and gives its first byte.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        loop {
            let byte = *self.bytes.get(self.offset)?;
            if CLASSES[byte as usize] == SPACE {
                self.offset += 1;
            } else if byte == b'#' {
                let rest = &self.bytes[self.offset..];
                self.offset += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            } else {
                return Some(byte);
            }
        }
    }

    pub(crate) fn take(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.offset += usize::from(found);
        found
    }

    pub(crate) fn expect(&mut self, mark: u8) -> Result<()> {
        if self.take(mark) { Ok(()) } else { Err(self.expected(&format!("`{}`", mark as char))) }
    }

    /// Empty before a bracket, a string or the end.
    pub(crate) fn peek_word(&mut self) -> &'a [u8] {
        self.peek();
        let rest = &self.bytes[self.offset..];
        &rest[..rest.iter().position(|&byte| CLASSES[byte as usize] != 0).unwrap_or(rest.len())]
    }

    pub(crate) fn word(&mut self, what: &str) -> Result<&'a [u8]> {
        let word = self.peek_word();
        self.offset += word.len();
        if word.is_empty() { Err(self.expected(what)) } else { Ok(word) }
    }

    pub(crate) fn take_word(&mut self, keyword: &[u8]) -> bool {
        let found = self.peek() == keyword.first().copied() && self.peek_word() == keyword;
        self.offset += if found { keyword.len() } else { 0 };
        found
    }

    pub(crate) fn at_node(&mut self) -> bool {
        let (word, start) = (self.peek_word(), self.offset);
        self.offset += word.len();
        let found = matches!(word, b"DEF" | b"USE") || (!word.is_empty() && self.peek() == Some(b'{'));
        self.offset = start;
        found
    }

    pub(crate) fn at_number(&mut self) -> bool {
        match self.peek() {
            Some(b'0'..=b'9' | b'-' | b'+' | b'.') => true,
            Some(b'n' | b'N' | b'i' | b'I') => matches!(self.peek_word(), b"nan" | b"NaN" | b"NAN" | b"inf" | b"INF"),
            _ => false,
        }
    }

    /// Adds all the numbers that come next.
    pub(crate) fn numbers(&mut self, list: &mut Vec<f64>) -> Result<()> {
        loop {
            self.plain(list, plain_number);
            if !self.at_number() {
                return Ok(());
            }
            list.push(self.number()?);
        }
    }

    pub(crate) fn integers(&mut self, list: &mut Vec<i32>) -> Result<()> {
        loop {
            self.plain(list, plain_integer);
            if !self.at_number() {
                return Ok(());
            }
            list.push(self.integer()?);
        }
    }

    /// Nearly all of a large file is read in this loop, which stops at anything unusual.
    #[inline(always)]
    fn plain<T>(&mut self, list: &mut Vec<T>, read: impl Fn(&[u8]) -> Option<(T, usize)>) {
        let mut rest = &self.bytes[self.offset..];
        loop {
            while let [b' ' | b',' | b'\n' | b'\r' | b'\t', after @ ..] = rest {
                rest = after;
            }
            match read(rest) {
                Some((value, length)) if matches!(rest.get(length), Some(b' ' | b',' | b'\n' | b'\r' | b'\t')) => {
                    list.push(value);
                    rest = &rest[length + 1..];
                }
                _ => break,
            }
        }
        self.offset = self.bytes.len() - rest.len();
    }

    fn number(&mut self) -> Result<f64> {
        let (word, start) = (self.peek_word(), self.offset);
        let digits = word.strip_prefix(b"0x").or(word.strip_prefix(b"0X"));
        if let Some(number) = digits.and_then(|digits| u32::from_str_radix(&escaped(digits), 16).ok()) {
            self.offset += word.len();
            return Ok(number.into());
        }
        let Ok((number, length)) = fast_float2::parse_partial::<f64, _>(word) else {
            return Err(self.expected("a number"));
        };
        // Microsoft's C library prints `-1.#IND` and `1.#QNAN`, which would read as 1 and a comment.
        let rest = &self.bytes[start + length..];
        let microsoft = word.ends_with(b"1.") && matches!(rest, [b'#', b'I' | b'Q' | b'S' | b'J' | b'R', ..]);
        if microsoft || !number.is_finite() {
            self.not_a_number.get_or_insert(start);
            self.offset += length + usize::from(microsoft);
            self.offset += self.bytes[self.offset..].iter().take_while(|&&byte| CLASSES[byte as usize] == 0).count();
            return Ok(0.0);
        }
        if length < word.len() {
            return Err(self.expected("a number"));
        }
        self.offset += length;
        Ok(number.clamp(-MAX_NUMBER, MAX_NUMBER))
    }

    /// A pixel past `i32::MAX` keeps its bits.
    fn integer(&mut self) -> Result<i32> {
        let (start, number) = (self.offset, self.number()?);
        if number.fract() != 0.0 || !(f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number) {
            self.offset = start;
            return Err(self.expected("a whole number of 32 bits"));
        }
        Ok(number as i64 as i32)
    }

    /// Follows a [`Self::peek`] at its quote. A backslash that escapes nothing is kept, as in a Windows path.
    pub(crate) fn string(&mut self) -> Result<String> {
        let (mut content, mut rest) = (Vec::new(), &self.bytes[self.offset + 1..]);
        loop {
            rest = match rest {
                [] => return Err(self.error(self.offset, "this string is never closed")),
                [b'"', after @ ..] => {
                    self.offset = self.bytes.len() - after.len();
                    return Ok(escaped(&content).into_owned());
                }
                [b'\\', byte @ (b'"' | b'\\'), after @ ..] | [byte, after @ ..] => {
                    content.push(*byte);
                    after
                }
            };
        }
    }
}
