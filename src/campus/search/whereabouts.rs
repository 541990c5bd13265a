//! Words that tell places of one name apart.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Target;
use crate::campus::{Campus, compass};

/// Metres within which a building serves to say where something is.
const REACH: f32 = 250.0;

/// Where each of a list of results is, such as "in Kane Hall" or "north of Kane Hall". A place in a named building
/// always has such a text, and any other only if its name comes twice. Where even those agree, they say more.
pub fn whereabouts(campus: &Campus, targets: &[Target]) -> Vec<Option<String>> {
    let names: Vec<String> = targets.iter().map(|target| target.name(campus)).collect();
    let brief = |(&target, is_repeated): (&Target, bool)| {
        (is_repeated || target.host(campus).is_some()).then(|| location(campus, target, false))
    };
    let briefs: Vec<Option<String>> = targets.iter().zip(repeated(&names)).map(brief).collect();
    let alike = repeated(&Vec::from_iter(names.iter().zip(&briefs)));
    let enough =
        |(i, brief): (usize, Option<String>)| if alike[i] { Some(location(campus, targets[i], true)) } else { brief };
    briefs.into_iter().enumerate().map(enough).collect()
}

/// For each item, whether another equals it.
fn repeated<T: Eq + Hash>(items: &[T]) -> Vec<bool> {
    let mut counts = FxHashMap::<&T, usize>::default();
    items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
    items.iter().map(|item| counts[item] > 1).collect()
}

fn location(campus: &Campus, target: Target, in_detail: bool) -> String {
    let at = target.at(campus);
    if let Some(host) = target.host(campus) {
        let level = match target {
            Target::Place(i) => campus.places[i].level.as_ref().map(|level| format!(", level {level}")),
            _ => None,
        };
        let side = format!(", {} side", compass(at - host.at(campus)));
        let detail = if in_detail { level.unwrap_or_default() + &side } else { String::new() };
        return format!("in {}{detail}", host.name(campus));
    }
    match target.neighbours(campus, REACH).first() {
        Some(&(metres, building)) => {
            let distance = if in_detail { format!("{:.0} m ", metres.max(1.0)) } else { String::new() };
            format!("{distance}{} of {}", compass(at - building.at(campus)), building.name(campus))
        }
        None => format!("at {}", campus.frame.lat_lon(at)),
    }
}
