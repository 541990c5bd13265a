//! The values of fields.

use std::sync::Arc;

use anyhow::Result;

use super::Parser;
use crate::formats::model::vrml::{schema::FieldType, tree::Value};
use crate::formats::text::escaped;

const DECIMAL_COMMAS: &str = "numbers need a decimal point, so export it again with an English number format";

impl Parser<'_, '_> {
    /// Brackets are optional whatever the count, as browsers allowed.
    pub(super) fn value(&mut self, field: &str, holds: FieldType) -> Result<Value> {
        let bracket = self.lexer.take(b'[');
        self.lexer.peek();
        let start = self.lexer.offset;
        let (value, what) = match holds {
            FieldType::Bool => (Value::Bool(self.truth()?), "nothing more"),
            FieldType::Tuple(_) | FieldType::Tuples(_) => (Value::Numbers(self.numbers()?), "a number"),
            FieldType::Integers => (Value::Integers(self.integers()?), "a whole number"),
            FieldType::Strings => (Value::Strings(self.strings()?), "a string in double quotes"),
            FieldType::Nodes => (Value::Nodes(self.nodes(bracket)?), "a node"),
        };
        let end = self.lexer.offset;
        if bracket && !self.lexer.take(b']') {
            return Err(self.lexer.expected(&format!("{what} or `]` in `{field}`")));
        }
        if !bracket && start == end {
            return Err(self.lexer.expected(&format!("{what} for `{field}`")));
        }
        if let Value::Numbers(numbers) = &value {
            self.check_count(field, holds, numbers.len(), start..end)?;
        }
        Ok(value)
    }

    fn check_count(&self, field: &str, holds: FieldType, count: usize, span: std::ops::Range<usize>) -> Result<()> {
        let fault = match holds {
            FieldType::Tuple(width) if count != width => Some(format!("`{field}` takes {width}, not {count} numbers")),
            FieldType::Tuples(width) if !count.is_multiple_of(width) => {
                Some(format!("`{field}` takes numbers in sets of {width}, and has {count}"))
            }
            _ => None,
        };
        // A comma is a space in VRML, so `0,5 1,5 2,5` would pass for two points.
        let head = &self.source.bytes[span.start..span.end.min(span.start + 100)];
        let is_decimal = |word: &[u8]| {
            let word = word.strip_prefix(b"-").unwrap_or(word);
            let parts = word.strip_suffix(b",").unwrap_or(word).split(|&byte| byte == b',');
            parts.map(|part| !part.is_empty() && part.iter().all(u8::is_ascii_digit)).eq([true, true])
        };
        let words = || head.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let message = match fault {
            Some(fault) if words().any(is_decimal) => format!("{fault}; {DECIMAL_COMMAS}"),
            Some(fault) => fault,
            None if holds == FieldType::Tuples(3) && words().take(3).map(is_decimal).eq([true; 3]) => {
                DECIMAL_COMMAS.into()
            }
            None => return Ok(()),
        };
        Err(self.lexer.error(span.start, &message))
    }

    fn truth(&mut self) -> Result<bool> {
        let word = self.lexer.peek_word();
        let truth = word.eq_ignore_ascii_case(b"TRUE") || word == b"1";
        if !truth && !word.eq_ignore_ascii_case(b"FALSE") && word != b"0" {
            return Err(self.lexer.expected("TRUE or FALSE"));
        }
        self.lexer.offset += word.len();
        Ok(truth)
    }

    fn numbers(&mut self) -> Result<Arc<Vec<f64>>> {
        self.lexer.numbers(&mut self.numbers).map(|()| emptied(&mut self.numbers))
    }

    fn integers(&mut self) -> Result<Arc<Vec<i32>>> {
        self.lexer.integers(&mut self.integers).map(|()| emptied(&mut self.integers))
    }

    fn strings(&mut self) -> Result<Arc<[String]>> {
        let mut strings = Vec::new();
        while self.lexer.peek() == Some(b'"') {
            strings.push(self.lexer.string()?);
        }
        Ok(strings.into())
    }

    fn nodes(&mut self, bracket: bool) -> Result<Vec<usize>> {
        let mut ids = Vec::new();
        while !self.lexer.peek_word().is_empty() {
            // 3ds Max and people alike put ROUTEs among a group's children.
            if !(bracket && self.statement()?) {
                ids.extend(self.node()?);
            }
            if !bracket {
                break;
            }
        }
        Ok(ids)
    }

    /// Passes over the value of a field whose type is not known.
    pub(super) fn skip_value(&mut self) -> Result<()> {
        if self.lexer.take(b'[') {
            self.skip_until(b']')?;
        } else if self.lexer.at_node() {
            self.node()?;
        } else if self.lexer.at_number() {
            self.numbers()?;
        } else if self.lexer.peek() == Some(b'"') {
            self.strings()?;
        } else {
            self.lexer.take_word(b"IS");
            self.lexer.word("a value")?;
        }
        Ok(())
    }

    /// Passes over what is not understood. The nodes in it are still read, since they may be used later.
    pub(super) fn skip_until(&mut self, close: u8) -> Result<()> {
        let mut brackets = 0_usize;
        loop {
            match self.lexer.peek() {
                Some(mark) if mark == close && brackets == 0 => return self.lexer.expect(close),
                Some(b'[') => brackets += usize::from(self.lexer.take(b'[')),
                Some(b']') if brackets > 0 => brackets -= usize::from(self.lexer.take(b']')),
                Some(b'"') => drop(self.lexer.string()?),
                // A Script may well refer to the group that holds it.
                _ if self.lexer.take_word(b"USE") => drop(self.lexer.word("a name")?),
                _ if self.statement()? => {}
                _ if self.lexer.at_node() => drop(self.node()?),
                _ => drop(self.lexer.word(&format!("`{}`", escaped(&[close])))?),
            }
        }
    }
}

/// A short list is copied, so that it is allocated once; a long one is handed over.
fn emptied<T: Copy>(list: &mut Vec<T>) -> Arc<Vec<T>> {
    let kept = if list.len() > 1 << 16 { std::mem::take(list) } else { list.clone() };
    list.clear();
    Arc::new(kept)
}
