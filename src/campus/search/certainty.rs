//! Whether typed words surely mean a place, or only resemble its name.

use super::{
    IndexEntry, SearchIndex, Target,
    labels::{LabelKind, is_kind, is_small},
    words::{Word, has_digit, is_unspaced, singular},
};

/// The ways in which words can mean a place, surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    BuildingName,
    Kind,
    /// Any of its names or codes, word for word.
    Name,
    /// The same but for spaces and small words.
    Reworded,
    /// A name or a kind, narrowed by its building or its kind: "suzzallo cafe".
    Described,
    /// This and the rest are sure only if they fit one name.
    Initials,
    Misspelt,
    Part,
    MisspeltPart,
}

/// Without the small words, unless there are no others. The A of "Block A" is not one.
pub(super) fn telling(words: &[impl AsRef<str>]) -> Vec<&str> {
    let all = || words.iter().map(AsRef::as_ref);
    let tells = |&(i, word): &(usize, &str)| !is_small(word) || (word == "a" && i > 0);
    let telling: Vec<&str> = all().enumerate().filter(tells).map(|(_, word)| word).collect();
    if telling.is_empty() { all().collect() } else { telling }
}

impl SearchIndex {
    /// None if `typed` only resembles the entry.
    pub(super) fn certainty(&self, entry: &IndexEntry, typed: &[String]) -> Option<Certainty> {
        let (told, joined) = (telling(typed), typed.concat());
        // "Pool" asks for a pool, and so is not short for the Pool Lot.
        let is_generic = told.iter().all(|word| is_kind(word));
        let of_label = |(role, words): &(LabelKind, Vec<usize>)| {
            let label = self.texts(words);
            let core = telling(&label);
            match role {
                LabelKind::Host => None,
                LabelKind::Derived => (label == [told.concat()] && !is_generic).then_some(Certainty::Initials),
                LabelKind::Name if label == typed && matches!(entry.target, Target::Building(_)) => {
                    Some(Certainty::BuildingName)
                }
                _ if role.is_kind() => self.describes(entry, &core, &told).then_some(Certainty::Described),
                _ if label == typed => Some(Certainty::Name),
                _ if core == told || label.concat() == joined => Some(Certainty::Reworded),
                _ if self.describes(entry, &core, &told) => Some(Certainty::Described),
                _ if is_generic => None,
                _ => self.resemblance(&told, &core),
            }
        };
        // A link or a tour's stop that gives a name has to lead to the same place in every language.
        let of_kind = |role| if role == LabelKind::TranslatedKind { Certainty::Described } else { Certainty::Kind };
        entry.labels.iter().filter_map(of_label).chain(self.kinds_told(entry, &told).map(of_kind)).min()
    }

    /// Whether the `told` words say just what kind of place the entry is.
    pub(super) fn is_of_kind(&self, entry: &IndexEntry, told: &[&str]) -> bool {
        self.kinds_told(entry, told).next().is_some()
    }

    /// The roles of the entry's words for its kind that are just the `told` ones.
    fn kinds_told(&self, entry: &IndexEntry, told: &[&str]) -> impl Iterator<Item = LabelKind> {
        entry.labels.iter().filter(|(role, _)| role.is_kind()).filter_map(move |(role, words)| {
            let label = words.iter().map(|&word| &*self.words[word].text).filter(|word| !is_small(word));
            label.map(singular).eq(told.iter().map(|word| singular(word))).then_some(*role)
        })
    }

    fn texts(&self, words: &[usize]) -> Vec<&str> {
        words.iter().map(|&word| &*self.words[word].text).collect()
    }

    /// Whether the words hold all of `label`, and otherwise only words for the entry's kind or its building.
    fn describes(&self, entry: &IndexEntry, label: &[&str], told: &[&str]) -> bool {
        let holds = |words: &[&str], word: &str| words.iter().any(|other| singular(other) == singular(word));
        let setting = entry.labels.iter().filter(|(role, _)| role.is_kind() || *role == LabelKind::Host);
        let rest = || told.iter().filter(|word| !holds(label, word));
        rest().next().is_some()
            && label.iter().all(|word| holds(told, word))
            && rest().all(|word| setting.clone().any(|(_, words)| holds(&self.texts(words), word)))
    }

    /// How the words stand for a `name` that they are not: each must be one of its words, in order, or a plain slip
    /// for one.
    fn resemblance(&self, told: &[&str], name: &[&str]) -> Option<Certainty> {
        let word = |text: &str| Word::new(text.to_owned());
        if let ([told], [name]) = (told, name)
            && told.starts_with(is_unspaced)
        {
            return (told.chars().count() > 1 && word(told).abbreviates(&word(name))).then_some(Certainty::Part);
        }
        let (mut rest, mut misspelt, mut first) = (name.iter().enumerate(), false, None);
        for &typed in told {
            let is_slip = |other: &str| word(typed).is_slip_for(&word(other)) && !self.is_rival(typed, other);
            let (place, &meant) = rest.find(|&(_, &other)| typed == other || is_slip(other))?;
            misspelt |= typed != meant;
            first.get_or_insert(place);
        }
        if told.len() == name.len() {
            return Some(Certainty::Misspelt);
        }
        // One word from the middle or the end says what a thing is, and not which: "Pool" is not the Motor Pool.
        let is_telling = told.len() > 1 || (first == Some(0) && !has_digit(told[0]));
        is_telling.then_some(if misspelt { Certainty::MisspeltPart } else { Certainty::Part })
    }

    /// Whether `typed` is a word of this map in its own right, with other letters than `meant`.
    fn is_rival(&self, typed: &str, meant: &str) -> bool {
        singular(typed) != singular(meant) && self.words.iter().any(|word| word.text == typed)
    }
}
