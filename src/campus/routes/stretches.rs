//! A route cut into the stretches that are each worth a sentence.

use glam::{Vec2, Vec3Swizzles};

use super::{footing::paving_at, line::Line, route::Leg};
use crate::campus::{Campus, Surface, WayKind, heading_of, turn_between};

/// A stretch shorter than this many metres is not worth a sentence, unless it is steps.
pub const SHORTEST: f32 = 12.0;
/// Nor is a nameless one shorter than this, if it only goes straight on.
const SHORTEST_LINK: f32 = 35.0;
/// Degrees of a turn that is worth a sentence.
const SLIGHTEST_TURN: f32 = 35.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Going<'a> {
    Named(&'a str),
    Path,
    Road,
    Steps,
    Bridge,
    /// With the id of its area.
    Square(&'a str),
    Tarmac,
    OpenGround,
}

/// Distances are metres along the route.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub going: Going<'a>,
    pub from: f32,
    pub to: f32,
}

impl Stretch<'_> {
    pub fn length(&self) -> f32 {
        self.to - self.from
    }

    fn is_slight(&self) -> bool {
        self.length() < SHORTEST && self.going != Going::Steps
    }
}

/// Degrees to the right that a route turns, `at` metres along it.
pub fn turn_at(line: &Line, at: f32) -> f32 {
    let headings = [line.direction(at - SHORTEST, at), line.direction(at, at + SHORTEST)].map(heading_of);
    turn_between(headings[0], headings[1]).to_degrees()
}

/// A new stretch begins where the going changes, or the route turns and there is a choice. `line` runs through `legs`.
pub fn of<'a>(campus: &'a Campus, legs: &[Leg], line: &Line) -> Vec<Stretch<'a>> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for (i, pair) in legs.windows(2).enumerate() {
        let (going, from, to) = (going(campus, pair), line.distance_to(i), line.distance_to(i + 1));
        let choice = (pair[0].junction || pair[1].way.is_none()) && turn_at(line, from).abs() > SLIGHTEST_TURN;
        match stretches.last_mut() {
            Some(last) if last.going == going && (going == Going::Steps || !choice) => last.to = to,
            _ => stretches.push(Stretch { going, from, to }),
        }
    }
    stretches
}

/// Folds what is too short to mention into its neighbours.
pub fn worth_telling<'a>(stretches: &[Stretch<'a>], line: &Line) -> Vec<Stretch<'a>> {
    let mut told: Vec<Stretch> = Vec::new();
    for (i, &stretch) in stretches.iter().enumerate() {
        let straight_on = turn_at(line, stretch.from).abs() < SLIGHTEST_TURN;
        let links = matches!(stretch.going, Going::Path | Going::Road | Going::Tarmac | Going::OpenGround)
            && stretch.length() < SHORTEST_LINK;
        let adds_nothing =
            if stretch.is_slight() { straight_on || i + 1 == stretches.len() } else { straight_on && links };
        match told.last_mut() {
            Some(last) if last.is_slight() && stretch.going != Going::Steps => {
                *last = Stretch { from: last.from, ..stretch };
            }
            Some(last) if adds_nothing && last.going != Going::Steps => last.to = stretch.to,
            Some(last) if matches!(last.going, Going::Square(_)) && last.going == stretch.going => last.to = stretch.to,
            Some(last) if straight_on && last.going == stretch.going => last.to = stretch.to,
            _ => told.push(stretch),
        }
        // A jog to one side is no turn, once the stretch after it is known.
        if let [.., before, last] = &mut told[..]
            && before.going == last.going
            && !last.is_slight()
            && turn_at(line, last.from).abs() < SLIGHTEST_TURN
        {
            before.to = last.to;
            told.pop();
        }
    }
    told
}

fn going<'a>(campus: &'a Campus, legs: &[Leg]) -> Going<'a> {
    let middle = legs[0].to.xz().midpoint(legs[1].to.xz());
    let Some(way) = legs[1].way.map(|way| &campus.ways[way]) else { return off_the_ways(campus, middle) };
    match (way.kind, &way.name) {
        (WayKind::Steps, _) => Going::Steps,
        (_, Some(name)) => Going::Named(name),
        _ if way.bridge => Going::Bridge,
        (WayKind::Path, _) => Going::Path,
        _ => Going::Road,
    }
}

fn off_the_ways(campus: &Campus, point: Vec2) -> Going<'_> {
    match paving_at(campus, point) {
        Some(area) if area.surface == Surface::Asphalt => Going::Tarmac,
        Some(area) => Going::Square(&area.id),
        None => Going::OpenGround,
    }
}
