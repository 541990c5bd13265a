//! Distances, times and lists in words.

use super::Language;

impl Language {
    /// Such as "420 m" or "1.3 km".
    pub fn distance(&self, metres: f32) -> String {
        match metres.round() {
            metres @ ..1000.0 => self.format("metres", &[("metres", metres.into())]),
            _ => self.format("kilometres", &[("kilometres", ((metres / 100.0).round() / 10.0).into())]),
        }
    }

    /// Such as "6 min", and never less than one.
    pub fn minutes(&self, minutes: f32) -> String {
        self.format("minutes", &[("minutes", minutes.max(1.0).round().into())])
    }

    /// Such as "a, b, c".
    pub fn list(&self, items: impl IntoIterator<Item = String>) -> String {
        self.joined("list-comma", items)
    }

    /// Such as "a, b and c".
    pub fn list_with_and(&self, items: impl IntoIterator<Item = String>) -> String {
        let mut items: Vec<String> = items.into_iter().collect();
        let last = items.pop();
        self.joined("list-and", (!items.is_empty()).then(|| self.list(items)).into_iter().chain(last))
    }

    /// One after another, with a space between them where the language has one.
    pub fn sentences(&self, sentences: impl IntoIterator<Item = String>) -> String {
        self.joined("list-sentences", sentences)
    }

    /// Such as "Library: Cafe".
    pub fn pair(&self, first: &str, second: &str) -> String {
        self.format("caption-pair", &[("first", first.into()), ("second", second.into())])
    }

    /// `id` is a message that joins a `first` and a `second`.
    pub(crate) fn joined(&self, id: &str, items: impl IntoIterator<Item = String>) -> String {
        let join =
            |first: String, second: String| self.format(id, &[("first", first.into()), ("second", second.into())]);
        items.into_iter().reduce(join).unwrap_or_default()
    }

    /// The word for a kind of place, given its English one. A kind that has no message stays as it is.
    pub fn kind(&self, english: &str) -> String {
        self.try_format(&format!("kind-{}", english.replace(' ', "-")), &[]).unwrap_or_else(|| english.to_owned())
    }
}
