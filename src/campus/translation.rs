//! The map's names in a visitor's language.

use super::Campus;
use crate::formats::language::Language;

impl Campus {
    /// As the scene file gives it in that language, or else as the map does.
    pub fn name_in(&self, language: &Language) -> &str {
        match self.local_names.iter().any(|(code, _)| !code.is_empty()) {
            true => self.local_names.get(language),
            false => self.translated(&self.name, language),
        }
    }
    /// What a reader of `language` calls the building, place or way that the map calls `name`.
    pub(crate) fn translated<'a>(&'a self, name: &'a str, language: &Language) -> &'a str {
        if *language == Language::default() {
            return name;
        }
        let things = self.buildings.iter().map(|own| &own.names).chain(self.places.iter().map(|own| &own.names));
        let things = things.map(|names| (&names.name, &names.translations));
        let mut all = things.chain(self.ways.iter().map(|way| (&way.name, &way.translations)));
        let found = all.find(|(own, translations)| !translations.is_empty() && own.as_deref() == Some(name));
        found.and_then(|(_, translations)| language.name_among(Some(name), translations)).unwrap_or(name)
    }
}
