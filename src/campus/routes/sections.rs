//! A route cut into the stretches that are each worth a sentence.

use glam::{Vec2, Vec3Swizzles};

use super::{footing::paving_at, line::Polyline, route::Leg};
use crate::campus::{Campus, Surface, WayKind, heading_of, turn_between};

/// A stretch shorter than this many metres is not worth a sentence, unless it is steps.
pub const SHORTEST: f32 = 12.0;
/// Nor is a nameless one shorter than this, if it only goes straight on.
const SHORTEST_LINK: f32 = 35.0;
/// Degrees of a turn that is worth a sentence.
const SLIGHTEST_TURN: f32 = 35.0;

/// What a section of a route runs along.
#[derive(Clone, Copy, PartialEq)]
pub enum WayClass<'a> {
    Named(&'a str),
    Path,
    Road,
    Steps,
    Bridge,
    Underpass,
    /// With the id of its area.
    Square(&'a str),
    Tarmac,
    OpenGround,
}

/// A part of a route that gets one instruction. Distances are metres along the route.
#[derive(Clone, Copy)]
pub struct RouteSection<'a> {
    pub class: WayClass<'a>,
    pub from: f32,
    pub to: f32,
}

impl RouteSection<'_> {
    pub fn length(&self) -> f32 {
        self.to - self.from
    }

    fn is_slight(&self) -> bool {
        self.length() < SHORTEST && self.class != WayClass::Steps
    }
}

/// Degrees to the right that a route turns, `at` metres along it.
pub fn turn_at(line: &Polyline, at: f32) -> f32 {
    let headings = [line.direction(at - SHORTEST, at), line.direction(at, at + SHORTEST)].map(heading_of);
    turn_between(headings[0], headings[1]).to_degrees()
}

/// A section begins where the class changes, or the route turns and there is a choice. `line` runs through `legs`.
pub fn of<'a>(campus: &'a Campus, legs: &[Leg], line: &Polyline) -> Vec<RouteSection<'a>> {
    let mut stretches: Vec<RouteSection> = Vec::new();
    for (i, pair) in legs.windows(2).enumerate() {
        let (class, from, to) = (class(campus, pair), line.distance_to(i), line.distance_to(i + 1));
        let choice = (pair[0].junction || pair[1].way.is_none()) && turn_at(line, from).abs() > SLIGHTEST_TURN;
        match stretches.last_mut() {
            Some(last) if last.class == class && (class == WayClass::Steps || !choice) => last.to = to,
            _ => stretches.push(RouteSection { class, from, to }),
        }
    }
    stretches
}

/// Folds what is too short to mention into its neighbours.
pub fn worth_telling<'a>(stretches: &[RouteSection<'a>], line: &Polyline) -> Vec<RouteSection<'a>> {
    let mut told: Vec<RouteSection> = Vec::new();
    for (i, &stretch) in stretches.iter().enumerate() {
        let straight_on = turn_at(line, stretch.from).abs() < SLIGHTEST_TURN;
        let links = matches!(stretch.class, WayClass::Path | WayClass::Road | WayClass::Tarmac | WayClass::OpenGround)
            && stretch.length() < SHORTEST_LINK;
        let adds_nothing =
            if stretch.is_slight() { straight_on || i + 1 == stretches.len() } else { straight_on && links };
        match told.last_mut() {
            Some(last) if last.is_slight() && stretch.class != WayClass::Steps => {
                *last = RouteSection { from: last.from, ..stretch };
            }
            Some(last) if adds_nothing && last.class != WayClass::Steps => last.to = stretch.to,
            Some(last) if matches!(last.class, WayClass::Square(_)) && last.class == stretch.class => {
                last.to = stretch.to
            }
            Some(last) if straight_on && last.class == stretch.class => last.to = stretch.to,
            _ => told.push(stretch),
        }
        // A jog to one side is no turn, once the stretch after it is known.
        if let [.., before, last] = &mut told[..]
            && before.class == last.class
            && !last.is_slight()
            && turn_at(line, last.from).abs() < SLIGHTEST_TURN
        {
            before.to = last.to;
            told.pop();
        }
    }
    told
}

fn class<'a>(campus: &'a Campus, legs: &[Leg]) -> WayClass<'a> {
    let middle = legs[0].to.xz().midpoint(legs[1].to.xz());
    let Some(way) = legs[1].way.map(|way| &campus.ways[way]) else { return off_the_ways(campus, middle) };
    match (way.kind, &way.name) {
        (WayKind::Steps, _) => WayClass::Steps,
        _ if way.tier.is_sunken() => WayClass::Underpass,
        (_, Some(name)) => WayClass::Named(name),
        _ if way.is_deck() => WayClass::Bridge,
        (WayKind::Path, _) => WayClass::Path,
        _ => WayClass::Road,
    }
}

fn off_the_ways(campus: &Campus, point: Vec2) -> WayClass<'_> {
    match paving_at(campus, point) {
        Some(area) if area.surface == Surface::Asphalt => WayClass::Tarmac,
        Some(area) => WayClass::Square(&area.id),
        None => WayClass::OpenGround,
    }
}
