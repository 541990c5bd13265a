//! Everything that a place can be found by.

use super::{
    Target,
    words::{is_unspaced, singular, split},
};
use crate::{campus::Campus, formats::language::Language};

/// Words that a visitor may add to a name or leave out of it.
const SMALL_WORDS: [&str; 10] = ["the", "of", "and", "for", "at", "in", "a", "to", "building", "nearest"];

const TOILETS: &[&str] = &["toilets", "restrooms", "washrooms", "bathrooms", "lavatory", "wc"];
/// What people put before any of those to ask for toilets that a wheelchair can use.
const ACCESSIBLE: [&str; 5] = ["accessible", "wheelchair", "wheelchair accessible", "disabled", "ada"];

/// Each row is one kind of place, by the words that people use for it.
const SYNONYMS: &[&[&str]] = &[
    TOILETS,
    &["lift", "elevator"],
    &["swimming pool", "pool"],
    &["cafe", "coffee"],
    &["restaurant", "food", "dining"],
    &["fast food", "takeaway", "food"],
    &["food court", "canteen", "cafeteria", "dining", "food"],
    &["dormitory", "hall of residence", "halls", "accommodation"],
    &["atm", "cash machine"],
    &["parking", "car park"],
    &["sports centre", "sports center", "fitness centre", "gym"],
    &["place of worship", "worship", "prayer"],
    &["theatre", "theater"],
    &["pharmacy", "chemist", "drugstore"],
];

pub(crate) fn is_small(word: &str) -> bool {
    SMALL_WORDS.contains(&word)
}

/// Whether it is a word for a kind of place, whether or not this map has one.
pub(crate) fn is_kind(word: &str) -> bool {
    SYNONYMS.iter().any(|row| row.iter().any(|kind| singular(kind) == singular(word)))
}

/// How a label relates to the place that it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelKind {
    Name,
    /// Another name, or a code.
    OtherName,
    Kind,
    /// Another word for the kind.
    Synonym,
    /// The kind, or another word for it, in the visitor's language.
    TranslatedKind,
    /// A name run together, cut to its initials or put into Latin letters.
    Derived,
    /// The name of the building that a place is in, which only narrows a search: "suzzallo cafe".
    Host,
}

impl LabelKind {
    pub(crate) fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::OtherName)
    }

    pub(crate) fn is_kind(self) -> bool {
        matches!(self, Self::Kind | Self::Synonym | Self::TranslatedKind)
    }

    pub(crate) fn weight(self) -> f32 {
        match self {
            Self::Name => 1.0,
            Self::OtherName => 0.97,
            Self::Kind => 0.9,
            Self::Synonym | Self::TranslatedKind => 0.86,
            Self::Derived => 0.75,
            Self::Host => 0.7,
        }
    }
}

pub(crate) fn of(campus: &Campus, target: Target, language: &Language) -> Vec<(LabelKind, Vec<String>)> {
    let Some(names) = target.names(campus) else { return Vec::new() };
    let mut labels = Vec::new();
    let primary = names.name.iter().map(|name| (LabelKind::Name, name));
    for (role, name) in primary.chain(names.others.iter().chain(&names.codes).map(|name| (LabelKind::OtherName, name)))
    {
        let words = split(name);
        if name.contains(is_unspaced) {
            labels.push((LabelKind::Derived, vec![split(&deunicode::deunicode(name)).concat()]));
        } else if (2..=3).contains(&words.len()) {
            labels.push((LabelKind::Derived, vec![words.concat()]));
        }
        labels.extend(initials(&words).map(|initials| (LabelKind::Derived, vec![initials])));
        labels.push((role, words));
    }
    for kind in &names.kinds {
        let synonyms = SYNONYMS.iter().filter(|row| row.contains(&kind.as_str())).flat_map(|row| row.iter());
        let words =
            [(LabelKind::Kind, kind.as_str())].into_iter().chain(synonyms.map(|&word| (LabelKind::Synonym, word)));
        for (role, english) in words {
            labels.push((role, split(english)));
            if *language != Language::default() {
                let translated = Some(language.kind(english)).filter(|own| own != english);
                labels.extend(translated.map(|own| (LabelKind::TranslatedKind, split(&own))));
            }
        }
        if kind == "accessible toilets" {
            let phrases = ACCESSIBLE.iter().flat_map(|word| TOILETS.iter().map(move |kind| format!("{word} {kind}")));
            labels.extend(phrases.map(|phrase| (LabelKind::Synonym, split(&phrase))));
        }
    }
    if let (Target::Place(_), Some(host)) = (target, target.building(campus)) {
        let host = &campus.buildings[host].names;
        if host.name.is_some() && host.name == names.name {
            // The building answers to the name; the place adds only what it is.
            labels.retain(|(role, _)| *role != LabelKind::Name);
        }
        labels
            .extend(host.name.iter().chain(&host.others).chain(&host.codes).map(|name| (LabelKind::Host, split(name))));
    }
    labels.retain(|(_, words)| !words.is_empty());
    labels
}

fn initials(words: &[String]) -> Option<String> {
    let telling = words.iter().filter(|word| *word == "building" || !is_small(word));
    let initials: String = telling.filter_map(|word| word.chars().next()).collect();
    (initials.len() >= 3 && initials.is_ascii()).then_some(initials)
}
