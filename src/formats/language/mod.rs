//! The words that a visitor reads, from Fluent files. Each file in `assets/languages/CODE` is part of that language.

mod catalogue;
mod check;
mod measures;
mod text;
mod values;

use std::{
    fmt,
    sync::{Arc, LazyLock},
};

pub use catalogue::Languages;
pub(crate) use check::read;
pub use fluent_bundle::FluentValue;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
pub use text::LocalText;
use unic_langid::{CharacterDirection, LanguageIdentifier};
pub use values::without_isolation;

/// The language that has every message, and that the others fall back to.
const ENGLISH: &str = "en";

/// The messages of one language. It is cheap to clone.
///
/// The default is for where nobody has chosen: English words, and names as the map has them.
#[derive(Clone)]
pub struct Language(Arc<Messages>);

struct Messages {
    code: String,
    id: LanguageIdentifier,
    bundle: FluentBundle<FluentResource>,
    /// Where a message that is missing or broken comes from.
    fallback: Option<Language>,
    is_chosen: bool,
}

impl Default for Language {
    fn default() -> Self {
        static UNCHOSEN: LazyLock<Language> =
            LazyLock::new(|| Language::new(ENGLISH, catalogue::built_in(ENGLISH), None, false));
        UNCHOSEN.clone()
    }
}

impl Language {
    /// A later source overrides an earlier one.
    fn new<'a>(code: &str, sources: impl Iterator<Item = &'a str>, fallback: Option<Self>, is_chosen: bool) -> Self {
        let id: LanguageIdentifier = code.parse().unwrap_or_default();
        let mut bundle = FluentBundle::new_concurrent(vec![id.clone()]);
        // Fluent would put marks around every argument. `values` puts them only where the direction changes.
        bundle.set_use_isolating(false);
        _ = bundle.add_builtins();
        for source in sources {
            let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(readable, _)| readable);
            bundle.add_resource_overriding(resource);
        }
        let mut messages = Messages { code: code.to_owned(), id, bundle, fallback, is_chosen };
        let has_comma = messages.format("decimal-separator", None).is_some_and(|mark| mark == ",");
        values::choose_formatter(messages.is_right_to_left(), has_comma, &mut messages.bundle);
        Self(Arc::new(messages))
    }

    /// The built-in language that suits a code such as `de-AT`, or else English.
    pub fn of(code: &str) -> Self {
        Languages::default().negotiate(&[code])
    }

    /// Such as `zh` or `pt-BR`.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// What its own speakers call it.
    pub fn name(&self) -> String {
        self.0.format("language-name", None).unwrap_or_else(|| self.code().to_owned())
    }

    pub fn is_right_to_left(&self) -> bool {
        self.0.is_right_to_left()
    }

    /// `ltr` or `rtl`, as in HTML.
    pub fn direction(&self) -> &'static str {
        if self.is_right_to_left() { "rtl" } else { "ltr" }
    }

    /// A message that takes no arguments.
    pub fn text(&self, id: &str) -> String {
        self.format(id, &[])
    }

    /// A message with its arguments filled in; the id itself if not even English has it.
    pub fn format(&self, id: &str, arguments: &[(&str, FluentValue)]) -> String {
        self.try_format(id, arguments).unwrap_or_else(|| id.to_owned())
    }

    /// For an id that is made from data, and so may have no message.
    pub fn try_format(&self, id: &str, arguments: &[(&str, FluentValue)]) -> Option<String> {
        let named: FluentArgs = arguments.iter().cloned().collect();
        self.0.format(id, Some(&named)).or_else(|| self.0.fallback.as_ref()?.try_format(id, arguments))
    }

    /// Which of some texts, each with its language's code, is in this language.
    fn pick<'a>(&self, texts: &'a [(String, String)]) -> Option<&'a str> {
        let own = &self.0.id;
        let likeness = |code: &str| {
            let id = code.parse::<LanguageIdentifier>().ok().filter(|id| id.language == own.language)?;
            let is_plain = id.script.is_none() && id.region.is_none();
            // Latin spellings such as `zh-Latn` are aids to pronunciation, and not what a reader expects.
            let is_readable = catalogue::script(&id) == catalogue::script(own) || is_plain;
            is_readable.then_some((id == *own, catalogue::script(&id) == catalogue::script(own), is_plain))
        };
        let suited = texts.iter().rev().filter_map(|(code, text)| Some((likeness(code)?, text)));
        suited.max_by_key(|(likeness, _)| *likeness).map(|(_, text)| text.as_str())
    }

    /// What to call something that the map calls `local`, and that has `translations` by code. A reader who has no
    /// translation, and cannot be expected to read the local script, gets the English one.
    pub fn name_among<'a>(&self, local: Option<&'a str>, translations: &'a [(String, String)]) -> Option<&'a str> {
        if !self.0.is_chosen || translations.is_empty() {
            return local;
        }
        let english = || {
            let is_foreign = local.is_none_or(|local| !values::is_readable_beside(local, &self.name()));
            Self::default().pick(translations).filter(|_| is_foreign)
        };
        self.pick(translations).or_else(english).or(local)
    }
}

impl Messages {
    fn is_right_to_left(&self) -> bool {
        self.id.character_direction() == CharacterDirection::RTL
    }

    fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let (mut text, mut errors) = (String::new(), Vec::new());
        self.bundle.write_pattern(&mut text, pattern, arguments, &mut errors).ok()?;
        (errors.is_empty() || self.fallback.is_none()).then_some(text)
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Language({})", self.code())
    }
}

/// Whether it has the form of `en`, `zh-Hant` or `pt-BR`.
pub(crate) fn is_code(text: &str) -> bool {
    let primary = text.split(['-', '_']).next().unwrap_or_default();
    (2..=3).contains(&primary.len()) && text.parse::<LanguageIdentifier>().is_ok_and(|id| id.variants().len() == 0)
}
