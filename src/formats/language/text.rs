//! A scene's own text, in one language or several.

use std::{fmt, ops::Deref};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Language, is_code};

/// Text that a file gives as `"Library"`, or by language as `{ en = "Library", zh = "图书馆" }`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LocalText(
    /// Codes and texts, in the order written. Text whose language was not given has an empty code.
    Vec<(String, String)>,
);

impl LocalText {
    /// The text in that language; else the one with no language, the English one or the first, in that order.
    pub fn get(&self, language: &Language) -> &str {
        let unmarked = || self.0.iter().find(|(code, _)| code.is_empty()).map(|(_, text)| text.as_str());
        language.pick(&self.0).or_else(unmarked).or_else(|| Language::default().pick(&self.0)).unwrap_or(self.first())
    }

    /// The first that was written, by which staff tools and links know it.
    pub fn first(&self) -> &str {
        self.0.first().map_or("", |(_, text)| text)
    }

    /// Each code with its text. The code is empty where no language was given.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(code, text)| (code.as_str(), text.as_str()))
    }

    /// Gives or replaces the text for one code, which may be empty.
    pub fn set(&mut self, code: &str, text: impl Into<String>) {
        match self.0.iter_mut().find(|(own, _)| own == code) {
            Some((_, own)) => *own = text.into(),
            None => self.0.push((code.to_owned(), text.into())),
        }
    }

    /// Replaces [`Self::first`], and keeps the translations.
    pub fn set_first(&mut self, text: impl Into<String>) {
        let code = self.0.first().map(|(code, _)| code.clone()).unwrap_or_default();
        self.set(&code, text);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, text)| text.is_empty())
    }
}

impl From<String> for LocalText {
    fn from(text: String) -> Self {
        Self(if text.is_empty() { Vec::new() } else { vec![(String::new(), text)] })
    }
}

impl From<&str> for LocalText {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// As [`LocalText::first`]. What a visitor reads comes from [`LocalText::get`].
impl Deref for LocalText {
    type Target = str;

    fn deref(&self) -> &str {
        self.first()
    }
}

impl PartialEq<&str> for LocalText {
    fn eq(&self, text: &&str) -> bool {
        self.first() == *text
    }
}

impl fmt::Display for LocalText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.first())
    }
}

/// The key of the text with no language, where a table has one beside its translations.
const UNMARKED: &str = "default";

impl Serialize for LocalText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            self.0.serialize(serializer)
        } else if self.0.iter().all(|(code, _)| code.is_empty()) {
            serializer.serialize_str(self.first())
        } else {
            serializer
                .collect_map(self.iter().map(|(code, text)| (if code.is_empty() { UNMARKED } else { code }, text)))
        }
    }
}

impl<'de> Deserialize<'de> for LocalText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(TextVisitor),
            false => Vec::deserialize(deserializer).map(Self),
        }
    }
}

struct TextVisitor;

impl<'de> de::Visitor<'de> for TextVisitor {
    type Value = LocalText;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text in \"quotes\", or a text for each language, as in { en = \"Library\", es = \"Biblioteca\" }")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<LocalText, E> {
        Ok(text.into())
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<LocalText, A::Error> {
        let mut text = LocalText::default();
        while let Some(code) = map.next_key::<String>()? {
            if code != UNMARKED && !is_code(&code) {
                let cure = "use a code such as en, zh or pt-BR";
                return Err(de::Error::custom(format!("`{code}` is not the code of a language; {cure}")));
            }
            text.set(if code == UNMARKED { "" } else { &code }, map.next_value::<String>()?);
        }
        Ok(text)
    }
}
