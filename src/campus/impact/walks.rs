//! Walks that a plan makes longer or shorter.

use std::{collections::BTreeSet, f32::consts::TAU};

use glam::Vec2;
use rayon::prelude::*;

use super::{Change, changes::name_of};
use crate::campus::{
    Campus, heading_of,
    plane::distance_to_segment,
    routes::{Route, RouteNetwork, RouteOptions},
    search::Target,
};

/// About how many pairs of buildings are tried, and the fewest for each edit.
const PAIRS: usize = 240;
const FEWEST_PAIRS: usize = 12;
/// Directions from an edit in which to look for the ends of walks.
const SECTORS: usize = 8;
/// Metres: a landmark farther off than this is not one of the neighbours.
const RANGE: f32 = 500.0;
/// Less than this is not worth a line.
const LEAST_SECONDS: f32 = 5.0;

/// A walk, before and after a plan.
#[derive(Clone, Debug, PartialEq)]
pub struct WalkChange {
    /// Indices of buildings, and their names.
    pub ends: [usize; 2],
    pub names: [String; 2],
    pub(crate) step_free: bool,
    /// Before and after.
    pub routes: [Route; 2],
}

impl WalkChange {
    pub fn title(&self) -> String {
        format!("{} to {}{}", self.names[0], self.names[1], if self.step_free { ", step-free" } else { "" })
    }

    pub fn seconds_longer(&self) -> f32 {
        (self.routes[1].minutes - self.routes[0].minutes) * 60.0
    }
}

/// The walks that change, and how many pairs of buildings were tried.
pub(super) fn compare(networks: [&RouteNetwork; 2], changes: &[Change]) -> (Vec<WalkChange>, usize) {
    let campus = networks[1].campus();
    let pairs = pairs(campus, changes);
    let walk = |ends: [usize; 2], step_free: bool| {
        let route = |network: &RouteNetwork| {
            network.between(Target::Building(ends[0]), Target::Building(ends[1]), RouteOptions::new(step_free))
        };
        let routes = [route(networks[0]).ok()?, route(networks[1]).ok()?];
        let walk = WalkChange { ends, names: ends.map(|end| name_of(campus, end)), step_free, routes };
        (walk.seconds_longer().abs() >= LEAST_SECONDS && is_caused(&walk, networks)).then_some(walk)
    };
    let both = |&ends: &[usize; 2]| {
        let on_foot = walk(ends, false);
        let usual = on_foot.as_ref().map_or(0.0, WalkChange::seconds_longer);
        let step_free = walk(ends, true).filter(|walk| (walk.seconds_longer() - usual).abs() >= 2.0 * LEAST_SECONDS);
        on_foot.into_iter().chain(step_free)
    };
    let mut walks: Vec<WalkChange> = pairs.par_iter().flat_map_iter(both).collect();
    walks.sort_by(|a, b| b.seconds_longer().abs().total_cmp(&a.seconds_longer().abs()));
    (walks, pairs.len())
}

/// Whether the plan itself makes the walk quicker or slower. A route is not always the quickest way, as it keeps to
/// paths; so a change counts only if the quicker of the two cannot be walked at the other time, and is the better one.
fn is_caused(walk: &WalkChange, networks: [&RouteNetwork; 2]) -> bool {
    let quicker = usize::from(walk.seconds_longer() < 0.0);
    let (route, other) = (&walk.routes[quicker], &walk.routes[1 - quicker]);
    // A route that stops short of its door is a matter of access, and not of time.
    !route.is_partial
        && !other.is_partial
        && (quicker == 0 || route.cost < other.cost || route.steepest < other.steepest)
        && !networks[1 - quicker].permits(route, networks[quicker].campus())
}

/// Round each edit: walks to the building itself, and those between its neighbours that pass nearest to it.
fn pairs(campus: &Campus, changes: &[Change]) -> BTreeSet<[usize; 2]> {
    let lasting: Vec<usize> = (0..campus.mapped_buildings.len())
        .filter(|&i| campus.buildings[i].stands() && !campus.buildings[i].doors.is_empty())
        .collect();
    let spots = || changes.iter().flat_map(|change| change.spots.iter().map(|&spot| (change.building, spot)));
    let share = (PAIRS / spots().count().max(1)).max(FEWEST_PAIRS);
    let mut pairs = BTreeSet::new();
    for (edited, spot) in spots() {
        let around = neighbours(campus, lasting.iter().copied().filter(|&i| Some(i) != edited), spot);
        let own = edited.filter(|edited| lasting.binary_search(edited).is_ok());
        let own =
            own.into_iter().flat_map(|edited| around.iter().map(move |&other| [edited.min(other), edited.max(other)]));
        let mut past: Vec<[usize; 2]> =
            around.iter().flat_map(|&a| around.range(a + 1..).map(move |&b| [a, b])).collect();
        past.sort_by_key(|ends| distance_to_segment(spot, ends.map(|i| campus.buildings[i].centre)).to_bits());
        pairs.extend(own.take(share / 3).chain(past).take(share));
    }
    pairs
}

/// In each direction the nearest building, named if there is one in range, and the most notable.
fn neighbours(campus: &Campus, buildings: impl Iterator<Item = usize>, spot: Vec2) -> BTreeSet<usize> {
    let mut sectors: [Vec<usize>; SECTORS] = Default::default();
    for i in buildings {
        let turn = heading_of(campus.buildings[i].centre - spot) / TAU + 1.0;
        sectors[(turn * SECTORS as f32) as usize % SECTORS].push(i);
    }
    let distance = |i: usize| campus.buildings[i].centre.distance(spot);
    let is_landmark = |i: usize| campus.buildings[i].names.name.is_some() && distance(i) < RANGE;
    let pick = |sector: &Vec<usize>| {
        let nearest = sector.iter().copied().min_by_key(|&i| (!is_landmark(i), distance(i).to_bits()));
        let landmarks = sector.iter().copied().filter(|&i| is_landmark(i));
        [nearest, landmarks.max_by(|&a, &b| campus.buildings[a].prominence.total_cmp(&campus.buildings[b].prominence))]
    };
    sectors.iter().flat_map(pick).flatten().collect()
}
