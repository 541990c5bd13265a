//! The place that a link, a tour stop or a command names. Nobody picks from a list there, so only a sure match will do.

use anyhow::{Error, Result, anyhow, ensure};
use glam::Vec2;

use super::{
    IndexEntry, LONGEST_QUERY, SearchIndex, Target,
    certainty::Certainty,
    words::{has_digit, split},
};
use crate::{campus::Campus, formats::geodesy::LatLon};

/// How many names a refusal offers.
pub(crate) const SUGGESTIONS: usize = 3;
const ROOM_WORDS: [&str; 3] = ["room", "rm", "suite"];

impl SearchIndex {
    /// The one thing that a name, an id or `LAT,LON` surely stands for. Otherwise the error asks "did you mean".
    pub fn resolve(&self, campus: &Campus, text: &str) -> Result<Target> {
        Ok(self.resolve_all(campus, text)?[0])
    }

    /// The same, but of several that `text` means equally, the nearest to `from`.
    pub(crate) fn resolve_near(&self, campus: &Campus, text: &str, from: Vec2) -> Result<Target> {
        let mut meant = self.resolve_all(campus, text)?;
        meant.sort_by(|a, b| a.at(campus).distance(from).total_cmp(&b.at(campus).distance(from)));
        Ok(meant[0])
    }

    /// Everything that `text` means equally, best first: each place of a kind ("toilets"), or each branch of a shop.
    pub fn resolve_all(&self, campus: &Campus, text: &str) -> Result<Vec<Target>> {
        let text = text.trim();
        if text.split_once(',').is_some_and(|(a, b)| [a, b].iter().all(|part| part.trim().parse::<f64>().is_ok())) {
            let at: LatLon = text.parse().map_err(|error: String| anyhow!(error))?;
            let (point, centre) = (campus.frame.local(at), campus.frame.origin);
            ensure!(
                campus.extent.contains(point),
                "{at} is outside the map, whose centre is {centre}; latitude comes first"
            );
            return Ok(vec![Target::Point(point)]);
        }
        let mut meant = Vec::from_iter(self.with_id(text));
        if meant.is_empty() && text.chars().count() <= LONGEST_QUERY {
            meant = self.surely_meant(&split(text)).map_or_else(|| self.within_address(text), |(_, meant)| meant);
        }
        let best = meant.first().ok_or_else(|| self.refusal(campus, text))?.target;
        let standing: Vec<Target> = meant.iter().filter(|entry| !entry.demolished).map(|entry| entry.target).collect();
        ensure!(!standing.is_empty(), "{} is demolished in this plan", best.name(best.namer(campus)));
        Ok(standing)
    }

    /// The entries that the words mean most surely, unless that leaves a doubt between different names.
    fn surely_meant(&self, typed: &[String]) -> Option<(Certainty, Vec<&IndexEntry>)> {
        let found = self.matches(typed, &self.terms(typed)).into_iter();
        let graded: Vec<_> = found.filter_map(|it| Some((self.certainty(it.entry, typed)?, it.entry))).collect();
        let surest = graded.iter().map(|&(certainty, _)| certainty).min()?;
        let mut meant: Vec<&IndexEntry> = graded.iter().filter(|it| it.0 == surest).map(|it| it.1).collect();
        // Bus stops, cafes and car parks borrow the names of buildings.
        let is_building = |entry: &&IndexEntry| matches!(entry.target, Target::Building(_));
        if !matches!(surest, Certainty::Kind | Certainty::Described) && meant.iter().any(is_building) {
            meant.retain(is_building);
        }
        let is_one_name = meant.iter().all(|entry| entry.name().is_some() && entry.name() == meant[0].name());
        (surest < Certainty::Initials || meant.len() == 1 || is_one_name).then_some((surest, meant))
    }

    /// What is surely meant once a room, or a town after a comma, is left out: "MGH 389", "Kane Hall, Seattle".
    pub(super) fn within_address(&self, text: &str) -> Vec<&IndexEntry> {
        let named = |typed: Vec<String>| {
            let (certainty, meant) = self.surely_meant(&typed)?;
            // What is left of "Block 14" is part of "Block 13", and what is left of "Gate 2" is a kind.
            let is_numbered = |entry: &&IndexEntry| {
                entry.name().is_some_and(|name| name.iter().any(|&word| has_digit(&self.words[word].text)))
            };
            let is_whole = certainty < Certainty::Part || !meant.iter().any(is_numbered);
            (certainty != Certainty::Kind && is_whole).then_some(meant)
        };
        let typed = split(text);
        // A room may come before the first comma, and then the building comes after it.
        let part = text.split(',').map(split).find(|part| !without_room(part).is_empty()).unwrap_or_default();
        let whole = (part != typed).then(|| named(part.clone())).flatten();
        let in_building = || {
            let mut meant = named(Some(without_room(&part)).filter(|rest| *rest != part)?)?;
            meant.retain(|entry| entry.has_rooms);
            Some(meant)
        };
        whole.or_else(in_building).unwrap_or_default()
    }

    /// What may have been meant by `text` that stands for nothing surely, best first.
    pub(crate) fn resembling(&self, text: &str) -> Vec<Target> {
        let rest = if text.chars().count() <= LONGEST_QUERY { without_room(&split(text)) } else { Vec::new() };
        // With nothing like the whole of it, the longest word may still lead somewhere.
        let longest = rest.iter().max_by_key(|word| word.len()).cloned().unwrap_or_default();
        let mut tries = [text.to_owned(), rest.join(" "), longest].into_iter().map(|query| self.find(&query, 20));
        tries.find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn refusal(&self, campus: &Campus, text: &str) -> Error {
        let mut names: Vec<String> = Vec::new();
        for name in self.resembling(text).into_iter().map(|target| format!("\"{}\"", target.name(campus))) {
            if names.len() < SUGGESTIONS && !names.contains(&name) {
                names.push(name);
            }
        }
        let question = match &names[..] {
            [] => String::new(),
            [only] => format!("; did you mean {only}?"),
            [first @ .., last] => format!("; did you mean {} or {last}?", first.join(", ")),
        };
        anyhow!("nothing on this map is called \"{text}\"{question}")
    }
}

/// Less a room's number at the end, or else at the start: "MGH 389", "MGH389", "room 389 MGH".
fn without_room(words: &[String]) -> Vec<String> {
    let mut rest = words.to_vec();
    rest.retain(|word| !ROOM_WORDS.contains(&word.as_str()));
    if let [word] = &mut rest[..]
        && let Some(digits @ 2..) = word.find(|letter: char| letter.is_ascii_digit())
    {
        word.truncate(digits);
    } else if rest.last().is_some_and(|last| has_digit(last)) {
        rest.pop();
    } else if rest.first().is_some_and(|first| has_digit(first)) {
        rest.remove(0);
    } else {
        return words.to_vec();
    }
    rest
}
