//! Places that a plan cuts off or opens up.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Change, changes::name_of};
use crate::campus::{
    Campus, Rect,
    routes::{Region, RouteNetwork, RouteOptions, building_at},
    search::Target,
};

/// Metres from an edit within which buildings with no name are tried too.
const NEIGHBOURHOOD: f32 = 150.0;

/// How well a place can be reached on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reachability {
    /// A building stands on the spot that marks it, though some of a square may be left.
    BuiltOn,
    Unreachable,
    WithSteps,
    StepFree,
}

/// A place whose reachability a plan changes.
#[derive(Clone, Debug, PartialEq)]
pub struct AccessChange {
    pub target: Target,
    pub name: String,
    /// None for a new building.
    pub before: Option<Reachability>,
    pub after: Reachability,
    /// What is in the way, where it cannot be reached.
    pub reason: Option<String>,
}

impl AccessChange {
    fn is_loss(&self) -> bool {
        self.after < self.before.unwrap_or(Reachability::StepFree)
    }
}

pub(super) fn compare(networks: [&RouteNetwork; 2], changes: &[Change]) -> Vec<AccessChange> {
    let [mapped, campus] = networks.map(RouteNetwork::campus);
    let targets = targets(campus, changes);
    let [on_foot, step_free] = [false, true].map(|step_free| joined(networks, &targets, step_free));
    let reach = |i: usize, when: usize| match (on_foot[i][when], step_free[i][when]) {
        (false, _) => Reachability::Unreachable,
        (true, false) => Reachability::WithSteps,
        (true, true) => Reachability::StepFree,
    };
    let why_not = |target: Target| {
        let still_open = targets.iter().zip(&on_foot).filter(|(_, joined)| joined[1]).map(|(&from, _)| from);
        let from = still_open.min_by_key(|from| from.at(campus).distance(target.at(campus)).to_bits())?;
        networks[1].between(from, target, RouteOptions::ON_FOOT).err().map(|why| why.to_string())
    };
    let entry = |(i, &target): (usize, &Target)| {
        let before = (!is_new(mapped, target)).then(|| reach(i, 0));
        let cover = built_over(campus, target).map(|building| format!("{} stands on it", name_of(campus, building)));
        let after = if cover.is_some() { Reachability::BuiltOn } else { reach(i, 1) };
        (after != before.unwrap_or(Reachability::StepFree)).then(|| AccessChange {
            target,
            name: title(campus, target),
            before,
            after,
            reason: cover.or_else(|| why_not(Some(target).filter(|_| after == Reachability::Unreachable)?)),
        })
    };
    let mut found: Vec<AccessChange> = targets.par_iter().enumerate().filter_map(entry).collect();
    found.sort_by_key(|access| (!access.is_loss(), access.outcome()));
    found
}

fn title(campus: &Campus, target: Target) -> String {
    if let Target::Building(i) = target { name_of(campus, i) } else { target.name(campus) }
}

fn is_new(mapped: &Campus, target: Target) -> bool {
    matches!(target, Target::Building(i) if i >= mapped.buildings.len())
}

/// All that has a name, and every building near an edit. A named building stands for the places inside it.
fn targets(campus: &Campus, changes: &[Change]) -> Vec<Target> {
    let spots = changes.iter().flat_map(|change| &change.spots);
    let mut wanted: Vec<bool> = campus.buildings.iter().map(|building| building.names.name.is_some()).collect();
    let near = spots.flat_map(|&spot| campus.buildings.indices_in(Rect::around(spot, NEIGHBOURHOOD)));
    near.for_each(|i| wanted[i] = true);
    let buildings = (0..wanted.len()).filter(|&i| wanted[i] && campus.buildings[i].stands());
    // One that the plan adds has no state before to compare with.
    let places = (0..campus.as_mapped().places.len()).filter(|&i| {
        let place = &campus.places[i];
        place.names.name.is_some() && place.building.is_none_or(|host| campus.buildings[host].names.name.is_none())
    });
    buildings.map(Target::Building).chain(places.map(Target::Place)).collect()
}

/// For each target, before and after: whether it is joined to the bulk of its part of the map.
///
/// Where a plan splits a region in two, as by blocking the only bridge, it is the smaller side that is cut off.
fn joined(networks: [&RouteNetwork; 2], targets: &[Target], step_free: bool) -> Vec<[bool; 2]> {
    let mapped = networks[0].campus();
    let regions = |&target: &Target| {
        let before = Some(target).filter(|&target| !is_new(mapped, target));
        [before.and_then(|target| networks[0].region_of(target, step_free)), networks[1].region_of(target, step_free)]
    };
    let regions: Vec<[Option<Region>; 2]> = targets.par_iter().map(regions).collect();
    let mut heirs = BTreeMap::new();
    for (before, after) in regions.iter().filter_map(|&[before, after]| before.zip(after)) {
        heirs.entry(before).and_modify(|heir: &mut Region| *heir = after.min(*heir)).or_insert(after);
    }
    let is_heir = |before: Option<Region>, after: Region| before.is_none_or(|before| heirs[&before] == after);
    regions
        .into_iter()
        .map(|[before, after]| [before.is_some(), after.is_some_and(|after| is_heir(before, after))])
        .collect()
}

/// The building that now covers a place in the open air.
fn built_over(campus: &Campus, target: Target) -> Option<usize> {
    let cover = |campus: &Campus| building_at(campus, campus.terrain.point(target.at(campus)));
    Some(campus)
        .filter(|_| target.building(campus).is_none())
        .and_then(cover)
        .filter(|_| cover(campus.as_mapped()).is_none())
}
