//! Words that tell places of one name apart.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Target;
use crate::{
    campus::{Campus, compass},
    formats::language::Language,
};

/// Metres within which a building serves to say where something is.
const REACH: f32 = 250.0;

/// Where each of a list of results is, such as "in Kane Hall" or "north of Kane Hall". A place in a named building
/// always has such a text, and any other only if its name comes twice. Where even those agree, they say more.
pub fn whereabouts(campus: &Campus, targets: &[Target], language: &Language) -> Vec<Option<String>> {
    let location = |target, in_detail| location(campus, target, in_detail, language);
    let names: Vec<String> = targets.iter().map(|target| target.name_in(campus, language)).collect();
    let brief = |(&target, is_repeated): (&Target, bool)| {
        (is_repeated || target.host(campus).is_some()).then(|| location(target, false))
    };
    let briefs: Vec<Option<String>> = targets.iter().zip(repeated(&names)).map(brief).collect();
    let alike = repeated(&Vec::from_iter(names.iter().zip(&briefs)));
    let enough = |(i, brief): (usize, Option<String>)| if alike[i] { Some(location(targets[i], true)) } else { brief };
    briefs.into_iter().enumerate().map(enough).collect()
}

/// For each item, whether another equals it.
fn repeated<T: Eq + Hash>(items: &[T]) -> Vec<bool> {
    let mut counts = FxHashMap::<&T, usize>::default();
    items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
    items.iter().map(|item| counts[item] > 1).collect()
}

/// Where one place is, such as "north of Kane Hall".
pub(crate) fn location(campus: &Campus, target: Target, in_detail: bool, language: &Language) -> String {
    let at = target.at(campus);
    let from = |building: Target| {
        let (name, point) = (building.name_in(campus, language), compass(at - building.at(campus)));
        vec![("building", name.into()), ("point", point.into())]
    };
    if let Some(host) = target.host(campus) {
        let mut parts = vec![language.format("whereabouts-in", &from(host))];
        if in_detail {
            let level = if let Target::Place(i) = target { campus.places[i].level.as_ref() } else { None };
            parts.extend(level.map(|level| language.format("whereabouts-level", &[("level", level.into())])));
            parts.push(language.format("whereabouts-side", &from(host)));
        }
        return language.list(parts);
    }
    match target.neighbours(campus, REACH).first() {
        Some(&(metres, building)) if in_detail => {
            let arguments = [from(building), vec![("metres", metres.max(1.0).round().into())]].concat();
            language.format("whereabouts-from", &arguments)
        }
        Some(&(_, building)) => language.format("whereabouts-beside", &from(building)),
        None => language.format("whereabouts-at", &[("position", campus.frame.lat_lon(at).to_string().into())]),
    }
}
