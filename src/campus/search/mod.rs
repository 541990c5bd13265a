//! Finding places by name.

mod labels;
mod target;
mod words;

use anyhow::{Context, Result, anyhow, ensure};
use rustc_hash::FxHashMap;

pub use self::target::Target;
pub(crate) use self::target::capitalised;
use self::{
    labels::{LabelKind, is_small},
    words::Word,
};
use super::Campus;
use crate::formats::geodesy::LatLon;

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
    /// Decides between equally good matches.
    standing: f32,
    /// It is never found, but its name does not come to mean something else.
    demolished: bool,
}

/// A typed word, with its likeness to each word of the index.
struct Term {
    likeness: Vec<f32>,
    optional: bool,
}

impl SearchIndex {
    pub fn new(campus: &Campus) -> Self {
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
            let labels: Vec<(LabelKind, Vec<usize>)> = labels::of(target.namer(campus), target)
                .into_iter()
                .map(|(role, words)| (role, words.into_iter().map(&mut number).collect()))
                .collect();
            let named = labels.iter().any(|(role, _)| *role == LabelKind::Name);
            let standing = 0.05 * (1.0 - rank as f32 / targets.len() as f32)
                + if named { 0.03 } else { 0.0 }
                + if named && matches!(target, Target::Building(_)) { 0.06 } else { 0.0 };
            index.entries.push(IndexEntry { target, labels, standing, demolished: target.is_demolished(campus) });
        }
        index
    }

    /// What `query` may mean, best first: part of a name, a code, a kind of place or an id.
    pub fn find(&self, query: &str, limit: usize) -> Vec<Target> {
        let standing = self.matches(query).into_iter().filter(|entry| !entry.demolished);
        standing.take(limit).map(|entry| entry.target).collect()
    }

    fn matches(&self, query: &str) -> Vec<&IndexEntry> {
        if let Some(&entry) = self.ids.get(&query.trim().to_lowercase()).or(self.ids.get(query.trim())) {
            return vec![&self.entries[entry]];
        }
        if query.chars().count() > LONGEST_QUERY {
            return Vec::new();
        }
        let typed = words::split(query);
        let mut readings = vec![(1.0, self.terms(&typed))];
        if typed.len() > 1 {
            readings.push((0.9, self.terms(&[typed.concat()])));
        }
        let mut found: Vec<(f32, &IndexEntry)> = Vec::new();
        for entry in self.entries.iter().filter(|entry| !entry.labels.is_empty()) {
            let scores = readings.iter().filter_map(|(weight, terms)| Some(weight * self.score(entry, terms)?));
            found.extend(scores.reduce(f32::max).map(|score| (score + entry.standing, entry)));
        }
        if found.is_empty() {
            // A whole name with more after it, such as a room or a town.
            let score =
                |entry: &IndexEntry| self.named_among(entry, &readings[0].1).map(|score| score + entry.standing);
            found.extend(self.entries.iter().filter_map(|entry| Some((score(entry)?, entry))));
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, entry)| entry).collect()
    }

    /// The one thing that a name, an id or `LAT,LON` stands for.
    pub fn resolve(&self, campus: &Campus, text: &str) -> Result<Target> {
        let text = text.trim();
        if text.split_once(',').is_some_and(|(a, b)| [a, b].iter().all(|part| part.trim().parse::<f64>().is_ok())) {
            let at: LatLon = text.parse().map_err(|error: String| anyhow!(error))?;
            let (point, centre) = (campus.frame.local(at), campus.frame.origin);
            ensure!(
                campus.extent.contains(point),
                "{at} is outside the map, whose centre is {centre}; latitude comes first"
            );
            return Ok(Target::Point(point));
        }
        let best = self.matches(text).first().map(|entry| entry.target);
        let best = best.with_context(|| format!("nothing on this map is called \"{text}\""))?;
        ensure!(!best.is_demolished(campus), "{} is demolished in this plan", best.name(best.namer(campus)));
        Ok(best)
    }

    /// Everything that `text` means equally: each place of a kind ("toilets"), or each branch of a shop.
    pub fn resolve_all(&self, campus: &Campus, text: &str) -> Result<Vec<Target>> {
        let typed = words::split(text);
        let called = |roles: &[LabelKind], wanted: &[String], fold: fn(&str) -> &str| -> Vec<Target> {
            let is_wanted = |(role, words): &(LabelKind, Vec<usize>)| {
                let label = words.iter().map(|&word| fold(&self.words[word].text));
                roles.contains(role) && label.eq(wanted.iter().map(|word| fold(word)))
            };
            let entries = self.entries.iter().filter(|entry| !entry.demolished && entry.labels.iter().any(is_wanted));
            entries.map(|entry| entry.target).collect()
        };
        let kind = &typed[typed.iter().take_while(|word| is_small(word)).count()..];
        let named = called(&[LabelKind::Name], &typed, |word| word);
        let of_kind = called(&[LabelKind::Kind, LabelKind::Synonym], kind, words::singular);
        let buildings: Vec<_> = named.iter().copied().filter(|target| matches!(target, Target::Building(_))).collect();
        let meant = [buildings, of_kind, named].into_iter().find(|targets| !targets.is_empty());
        meant.map_or_else(|| Ok(vec![self.resolve(campus, text)?]), Ok)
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
        let name = covered(|role| matches!(role, LabelKind::Name | LabelKind::OtherName));
        own.then(|| {
            sum / most
                + 0.15 * name
                + 0.3 * name.powi(8)
                + 0.2 * covered(|role| matches!(role, LabelKind::Kind | LabelKind::Synonym))
        })
    }

    /// The letters of the longest of an entry's names that the terms begin with.
    fn named_among(&self, entry: &IndexEntry, terms: &[Term]) -> Option<f32> {
        let names = entry.labels.iter().filter(|(role, _)| matches!(role, LabelKind::Name | LabelKind::OtherName));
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
