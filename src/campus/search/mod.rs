//! Finding places by name.

mod certainty;
mod labels;
mod resolve;
mod target;
mod whereabouts;
mod words;

use glam::Vec2;
use rustc_hash::FxHashMap;

use self::{
    labels::{LabelKind, is_small},
    words::Word,
};
pub use self::{target::Target, whereabouts::whereabouts};
pub(crate) use self::{target::capitalised, whereabouts::location, words::is_unspaced};
use super::Campus;
use crate::formats::language::Language;
pub(crate) use resolve::SUGGESTIONS;

/// Longer than any name; it bounds the work that a pasted page of text can cause.
const LONGEST_QUERY: usize = 250;

/// The names of a campus as it was when this was built.
#[derive(Clone, Debug, Default)]
pub struct SearchIndex {
    words: Vec<Word>,
    /// Most prominent first.
    entries: Vec<IndexEntry>,
    /// Indices of entries.
    ids: FxHashMap<String, usize>,
}

#[derive(Clone, Debug)]
struct IndexEntry {
    target: Target,
    /// Indices of words.
    labels: Vec<(LabelKind, Vec<usize>)>,
    /// Added to the score of a match, for having a name and for being a named building.
    precedence: f32,
    /// Decides between matches that are nearly as good as each other.
    prominence: f32,
    /// It is never found, but its name does not come to mean something else.
    demolished: bool,
    /// It is a building, or in one.
    has_rooms: bool,
}

impl IndexEntry {
    fn name(&self) -> Option<&[usize]> {
        self.labels.iter().find(|(role, _)| *role == LabelKind::Name).map(|(_, words)| &words[..])
    }
}

/// An entry, and how well it answers a query.
struct Match<'a> {
    entry: &'a IndexEntry,
    score: f32,
}

/// A typed word, with its likeness to each word of the index.
struct Term {
    likeness: Vec<f32>,
    optional: bool,
}

impl SearchIndex {
    pub fn new(campus: &Campus) -> Self {
        Self::in_language(campus, &Language::default())
    }

    /// It knows kinds of place by their words in `language` too. Names it knows in every language.
    pub fn in_language(campus: &Campus, language: &Language) -> Self {
        let mut index = Self::default();
        let mut numbers = FxHashMap::default();
        let mut targets: Vec<Target> = Target::all(campus).collect();
        targets.sort_by(|a, b| b.prominence(campus).total_cmp(&a.prominence(campus)));
        for (rank, &target) in targets.iter().enumerate() {
            let known = index.ids.entry(target.id(campus)).or_insert(rank);
            if let Target::Building(_) = target {
                *known = rank;
            }
            let mut number = |word: String| {
                *numbers.entry(word).or_insert_with_key(|word| {
                    index.words.push(Word::new(word.clone()));
                    index.words.len() - 1
                })
            };
            let labels: Vec<(LabelKind, Vec<usize>)> = labels::of(target.namer(campus), target, language)
                .into_iter()
                .map(|(role, words)| (role, words.into_iter().map(&mut number).collect()))
                .collect();
            let named = labels.iter().any(|(role, _)| *role == LabelKind::Name);
            let is_building = matches!(target, Target::Building(_));
            index.entries.push(IndexEntry {
                target,
                labels,
                precedence: if named { 0.03 } else { 0.0 } + if named && is_building { 0.06 } else { 0.0 },
                prominence: 0.05 * (1.0 - rank as f32 / targets.len() as f32),
                demolished: target.is_demolished(campus),
                has_rooms: target.building(campus).is_some(),
            });
        }
        index
    }

    /// What `query` may mean, best first: part of a name, a code, a kind of place or an id.
    pub fn find(&self, query: &str, limit: usize) -> Vec<Target> {
        let standing = self.candidates(query).into_iter().filter(|found| !found.entry.demolished);
        standing.take(limit).map(|found| found.entry.target).collect()
    }

    /// The same for someone at `from`: the nearest of equal matches comes first. A kind of place matches each place
    /// of that kind equally, whatever its name.
    pub fn find_near(&self, campus: &Campus, query: &str, from: Vec2, limit: usize) -> Vec<Target> {
        let typed = words::split(query);
        let (kind, mut firsts) = (certainty::telling(&typed), FxHashMap::default());
        let standing = self.candidates(query).into_iter().filter(|found| !found.entry.demolished);
        let mut ranked: Vec<(usize, f32, Target)> = Vec::new();
        for (rank, Match { entry, score }) in standing.enumerate() {
            let class = (!self.is_of_kind(entry, &kind)).then_some(score.to_bits());
            ranked.push((*firsts.entry(class).or_insert(rank), entry.target.at(campus).distance(from), entry.target));
        }
        ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        ranked.into_iter().take(limit).map(|(.., target)| target).collect()
    }

    fn with_id(&self, id: &str) -> Option<&IndexEntry> {
        self.ids.get(&id.trim().to_lowercase()).or(self.ids.get(id.trim())).map(|&entry| &self.entries[entry])
    }

    /// All that is worth listing for `query`, best first.
    fn candidates(&self, query: &str) -> Vec<Match<'_>> {
        if let Some(entry) = self.with_id(query) {
            return vec![Match { entry, score: 1.0 }];
        }
        if query.chars().count() > LONGEST_QUERY {
            return Vec::new();
        }
        let typed = words::split(query);
        let terms = self.terms(&typed);
        let mut found = self.matches(&typed, &terms);
        if found.is_empty() {
            found = self.within_address(query).into_iter().map(|entry| Match { entry, score: 1.0 }).collect();
        }
        if found.is_empty() {
            found = self.ranked(|entry| self.named_among(entry, &terms));
        }
        found
    }

    /// What has a match for each of the `typed` words, or for all of them run together.
    fn matches(&self, typed: &[String], terms: &[Term]) -> Vec<Match<'_>> {
        let joined = (typed.len() > 1).then(|| self.terms(&[typed.concat()]));
        self.ranked(|entry| {
            let as_one = joined.as_ref().and_then(|joined| Some(0.9 * self.score(entry, joined)?));
            self.score(entry, terms).into_iter().chain(as_one).reduce(f32::max)
        })
    }

    fn ranked(&self, score: impl Fn(&IndexEntry) -> Option<f32>) -> Vec<Match<'_>> {
        let labelled = self.entries.iter().filter(|entry| !entry.labels.is_empty());
        let mut found: Vec<Match> =
            labelled.filter_map(|entry| Some(Match { entry, score: score(entry)? + entry.precedence })).collect();
        found.sort_by(|a, b| (b.score + b.entry.prominence).total_cmp(&(a.score + a.entry.prominence)));
        found
    }

    fn terms(&self, typed: &[String]) -> Vec<Term> {
        let all_small = typed.iter().all(|word| is_small(word));
        let term = |text: &String| {
            let typed = Word::new(text.clone());
            let likeness = self.words.iter().map(|word| typed.likeness(word)).collect();
            Term { likeness, optional: is_small(text) && !all_small }
        };
        typed.iter().map(term).collect()
    }

    /// None unless every term matches. A label that the terms cover whole counts for most.
    fn score(&self, entry: &IndexEntry, terms: &[Term]) -> Option<f32> {
        let (mut sum, mut most, mut own) = (0.0, 0.0, false);
        for term in terms {
            let matches = entry.labels.iter().map(|(role, words)| (term.best_of(words) * role.weight(), *role));
            let (best, role) = matches.max_by(|a, b| a.0.total_cmp(&b.0))?;
            if best == 0.0 && !term.optional {
                return None;
            }
            own |= role != LabelKind::Host && !term.optional;
            let importance = if term.optional { 0.15 } else { 1.0 };
            sum += importance * best;
            most += importance;
        }
        let covered = |wanted: fn(LabelKind) -> bool| {
            let labels = entry.labels.iter().filter(|(role, _)| wanted(*role));
            labels.map(|(role, words)| self.coverage(words, terms) * role.weight()).fold(0.0, f32::max)
        };
        let name = covered(LabelKind::is_name);
        own.then(|| sum / most + 0.15 * name + 0.3 * name.powi(8) + 0.2 * covered(LabelKind::is_kind))
    }

    /// The letters of the longest of an entry's names that the terms begin with.
    fn named_among(&self, entry: &IndexEntry, terms: &[Term]) -> Option<f32> {
        let names = entry.labels.iter().filter(|(role, _)| role.is_name());
        let begun = names.filter(|(_, words)| {
            words.len() < terms.len() && words.iter().zip(terms).all(|(&word, term)| term.likeness[word] == 1.0)
        });
        let letters = begun.map(|(_, words)| words.iter().map(|&word| self.words[word].text.len()).sum::<usize>());
        letters.max().filter(|&letters| letters > 2).map(|letters| letters as f32)
    }

    /// The share of a label that the terms account for, with a little off where they come in another order.
    fn coverage(&self, words: &[usize], terms: &[Term]) -> f32 {
        let (mut sum, mut most) = (0.0, 0.0);
        for (place, &word) in words.iter().enumerate() {
            let importance = if is_small(&self.words[word].text) { 0.15 } else { 1.0 };
            let likeness = |(i, term): (usize, &Term)| term.likeness[word] * if i == place { 1.0 } else { 0.95 };
            sum += importance * terms.iter().enumerate().map(likeness).fold(0.0, f32::max);
            most += importance;
        }
        sum / most
    }
}

impl Term {
    fn best_of(&self, words: &[usize]) -> f32 {
        words.iter().map(|&word| self.likeness[word]).fold(0.0, f32::max)
    }
}
