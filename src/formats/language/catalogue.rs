//! Which languages there are, and which of them suits a visitor.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use include_dir::Dir;
use serde::{Deserialize, Serialize};
use unic_langid::{LanguageIdentifier, subtags::Script};

use super::{ENGLISH, Language, LocalText};

static BUILT_IN: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets/languages");

/// The languages that a scene offers. The default is the built-in ones, as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Languages {
    /// Codes, of which the first is for a visitor who reads none of them. Empty for all that there are.
    pub(crate) offered: Vec<String>,
    /// The text of the scene's own Fluent files, by code.
    pub(crate) own: BTreeMap<String, String>,
}

impl Languages {
    /// The first is the one for a visitor who reads none of them.
    pub fn codes(&self) -> Vec<&str> {
        if !self.offered.is_empty() {
            return self.offered.iter().map(String::as_str).collect();
        }
        let mut codes: Vec<&str> = built_in_codes().chain(self.own.keys().map(String::as_str)).collect();
        codes.sort_by_key(|&code| (code != ENGLISH, code));
        codes.dedup();
        codes
    }

    /// Each code with what its speakers call the language, for a menu. It does not load the languages.
    pub fn choices(&self) -> Vec<(String, String)> {
        let name = |code| self.message(code, "language-name").unwrap_or_else(|| code.to_owned());
        self.codes().into_iter().map(|code| (code.to_owned(), name(code))).collect()
    }

    /// A message that takes no arguments, in English and then in each language that has it.
    pub(crate) fn in_each(&self, id: &str) -> LocalText {
        let mut text = LocalText::default();
        for code in [ENGLISH].into_iter().chain(self.codes()) {
            self.message(code, id).into_iter().for_each(|message| text.set(code, message));
        }
        text
    }

    /// Reads only the files that may have it.
    fn message(&self, code: &str, id: &str) -> Option<String> {
        Language::new(code, self.sources(code).filter(|source| source.contains(id)), None, true).try_format(id, &[])
    }

    /// The one that a command was asked for, whether or not visitors are offered it.
    pub fn named(&self, code: &str) -> Result<Language> {
        let all = Self { offered: Vec::new(), own: self.own.clone() };
        ensure!(all.find(&[code]).is_some(), "there is no language `{code}`; {}", all.help());
        Ok(all.negotiate(&[code]))
    }

    /// For a site, since a translator's notes are not meant for visitors.
    pub(crate) fn without_comments(&self) -> Self {
        let bare = |source: &String| source.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
        Self {
            offered: self.offered.clone(),
            own: self.own.iter().map(|(code, own)| (code.clone(), bare(own))).collect(),
        }
    }

    pub(crate) fn help(&self) -> String {
        format!(
            "the choices are {}, and the scene file can add others under [languages.files]",
            self.codes().join(", ")
        )
    }

    /// For a reader of whom nothing is known.
    pub fn usual(&self) -> Language {
        if *self == Self::default() { Language::default() } else { self.negotiate(&[""]) }
    }

    /// Those that the scene lists, or else only the usual one.
    pub(crate) fn listed(&self) -> Vec<Language> {
        [self.usual()].into_iter().chain(self.offered.iter().skip(1).map(|code| self.negotiate(&[code]))).collect()
    }

    /// Makes `language` the one for a visitor who reads none of them.
    pub(crate) fn put_first(&mut self, language: &Language) {
        let others = self.codes().into_iter().filter(|code| *code != language.code());
        self.offered = [language.code()].into_iter().chain(others).map(str::to_owned).collect();
    }

    /// The one that best suits a reader of `wanted`, which are codes or locales, best first.
    pub fn negotiate(&self, wanted: &[impl AsRef<str>]) -> Language {
        let code = self.find(wanted).unwrap_or(self.codes()[0]);
        let english = |fallback| Language::new(ENGLISH, self.sources(ENGLISH), Some(fallback), true);
        let fallback = match self.own.contains_key(ENGLISH) && code != ENGLISH {
            true => english(Language::default()),
            false => Language::default(),
        };
        Language::new(code, self.sources(code), Some(fallback), true)
    }

    /// The code of the one that best suits, if any does.
    pub fn find(&self, wanted: &[impl AsRef<str>]) -> Option<&str> {
        // A system's locale may end in its encoding, as in `de_AT.UTF-8`.
        let parse = |code: &str| code.split(['.', '@']).next()?.parse::<LanguageIdentifier>().ok();
        let wanted: Vec<_> = wanted.iter().filter_map(|code| parse(code.as_ref())).collect();
        let wanted: Vec<_> = wanted.into_iter().filter(|id| !id.language.is_empty()).collect();
        let codes = self.codes();
        let ids: Vec<_> = codes.iter().map(|code| parse(code).unwrap_or_default()).collect();
        let best = *negotiate_languages(&wanted, &ids, None, NegotiationStrategy::Filtering).first()?;
        Some(codes[ids.iter().position(|id| id == best)?])
    }

    /// A regional language such as `fr-CA` is written over the plain one.
    fn sources<'a>(&'a self, code: &'a str) -> impl Iterator<Item = &'a str> {
        let plain = code.split('-').next().unwrap_or(code);
        let own = [Some(plain), (plain != code).then_some(code)].into_iter().flatten();
        built_in(plain)
            .map(|source| -> &'a str { source })
            .chain(own.filter_map(|code| Some(self.own.get(code)?.as_str())))
    }
}

pub(super) fn built_in_codes<'a>() -> impl Iterator<Item = &'a str> {
    BUILT_IN.dirs().filter_map(|folder| folder.path().to_str())
}

pub(super) fn built_in(code: &str) -> impl Iterator<Item = &'static str> + use<> {
    BUILT_IN.get_dir(code).into_iter().flat_map(Dir::files).filter_map(|file| file.contents_utf8())
}

/// The script that a code names. Chinese is the one language whose region, or lack of one, implies it.
pub(super) fn script(id: &LanguageIdentifier) -> Option<Script> {
    let is_traditional = id.region.is_some_and(|region| ["TW", "HK", "MO"].contains(&region.as_str()));
    let implied = (id.language == "zh").then_some(if is_traditional { "Hant" } else { "Hans" });
    id.script.or_else(|| implied?.parse().ok())
}
