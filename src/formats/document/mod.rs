//! A versioned TOML file that people also edit by hand.

pub(crate) mod mistake;
mod rewrite;

use std::{fmt::Display, ops::RangeInclusive};

use anyhow::{Context, Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use toml_edit::{DocumentMut, Item};

use super::text;

/// The keys and list indices that lead to a value.
pub(crate) type KeyPath<'a> = &'a [&'a dyn Display];

/// The key of `name` in the table at `key`.
pub(crate) fn member<'a>(key: KeyPath<'a>, name: &'a dyn Display) -> Vec<&'a dyn Display> {
    [key, &[name]].concat()
}

/// For keys that are not written while they have their default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A parsed TOML file, which can point at the line of a mistake and be rewritten with its comments.
#[derive(Clone, Debug)]
pub struct Document {
    /// What messages call the file.
    name: String,
    parsed: toml_edit::Document<String>,
    /// Whether the file had Windows line ends; `parsed` never has.
    crlf: bool,
}

impl Document {
    /// Fails on bad syntax, on numbers that are not finite and on a format version past `newest`.
    pub(crate) fn parse(name: &str, bytes: &[u8], newest: u32) -> Result<Self> {
        let written = text::decode(bytes).with_context(|| name.to_owned())?;
        let text = written.replace("\r\n", "\n").replace('\r', "\n");
        let parsed =
            toml_edit::Document::parse(text.clone()).map_err(|error| mistake::of_syntax(name, &text, &error))?;
        let document = Self { name: name.to_owned(), parsed, crlf: written.contains("\r\n") };
        document.check_version(newest)?;
        if let Some(number) = first_not_finite(document.parsed.as_item()) {
            return Err(mistake::at(
                name,
                &text,
                number.span(),
                "this is not a number that can be used",
                "write it in digits",
            ));
        }
        Ok(document)
    }

    fn check_version(&self, newest: u32) -> Result<()> {
        let key: KeyPath = &[&"version"];
        match self.parsed.get("version").map(Item::as_integer) {
            Some(Some(version)) if (1..=newest.into()).contains(&version) => Ok(()),
            Some(Some(version)) if version > i64::from(newest) => Err(self.mistake(
                key,
                &format!(
                    "this file is format version {version}, from a newer Campus Roam; this one reads up to {newest}"
                ),
                "update Campus Roam",
            )),
            Some(_) => Err(self.mistake(key, "this is not a format version", &format!("write `version = {newest}`"))),
            None => Err(self.mistake(
                key,
                "the format version is missing",
                &format!("begin the file with `version = {newest}`"),
            )),
        }
    }

    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(toml_edit::de::Deserializer::from(self.parsed.clone()))
            .map_err(|error| mistake::of_content(&self.name, self.parsed.raw(), &error))
    }

    /// An error that shows the line of `key`, or of as much of it as the file has.
    pub(crate) fn mistake(&self, key: KeyPath, message: &str, help: &str) -> Error {
        let (mut item, mut span) = (self.parsed.as_item(), None);
        for step in key.iter().map(ToString::to_string) {
            let listed = || item.get(step.parse::<usize>().ok()?);
            let Some(next) = item.get(&step).or_else(listed) else { break };
            (item, span) = (next, next.span().or(span));
        }
        mistake::at(&self.name, self.parsed.raw(), span, message, help)
    }

    /// Fails unless the number at `key` is in `range`.
    pub(crate) fn within<N: PartialOrd + Display>(
        &self,
        key: KeyPath,
        number: N,
        range: RangeInclusive<N>,
        unit: &str,
    ) -> Result<()> {
        if range.contains(&number) {
            return Ok(());
        }
        let name = key.last().map(ToString::to_string).unwrap_or_default();
        let help = format!("give a number from {} to {} {unit}", range.start(), range.end());
        Err(self.mistake(key, &format!("`{name}` is out of range"), help.trim_end()))
    }

    /// [`Self::within`], for the members of the table at `key`.
    pub(crate) fn members_within(&self, key: KeyPath) -> impl Fn(&str, f32, RangeInclusive<f32>, &str) -> Result<()> {
        move |name, number, range, unit| self.within(&member(key, &name), number, range, unit)
    }

    /// This file, which reads as `old`, changed to read as `new`. All else stays as it was written.
    pub(crate) fn rewritten<T: Serialize>(&self, old: &T, new: &T) -> Result<DocumentMut> {
        let mut document = self.parsed.clone().into_mut();
        rewrite::apply(document.as_item_mut(), old, new)?;
        Ok(document)
    }

    /// With this file's line ends.
    pub(crate) fn to_bytes(&self, rewritten: &DocumentMut) -> Vec<u8> {
        let text = rewritten.to_string();
        if self.crlf { text.replace('\n', "\r\n") } else { text }.into_bytes()
    }
}

fn first_not_finite(item: &Item) -> Option<&Item> {
    if let Some(number) = item.as_float() {
        return (!number.is_finite()).then_some(item);
    }
    match item.as_table_like() {
        Some(table) => table.iter().find_map(|(_, member)| first_not_finite(member)),
        None => (0..).map_while(|i: usize| item.get(i)).find_map(first_not_finite),
    }
}
