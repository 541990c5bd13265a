//! A route cut into the stretches that are each worth a sentence.

use glam::{Vec2, Vec3Swizzles};

use super::{footing::paving_at, line::Polyline, review::LegFacts, route::Leg};
use crate::campus::{
    Campus, Surface, Tier, WayKind,
    access::{Hindrance, Wheelchair},
    ground, heading_of, turn_between,
};

/// A stretch shorter than this many metres is not worth a sentence, unless it is steps or begins at a turn.
pub(crate) const SHORTEST: f32 = 12.0;
/// Nor is a nameless one shorter than this, if it only goes straight on.
const SHORTEST_LINK: f32 = 35.0;
/// Metres between flights of steps that are only a landing.
const LANDING: f32 = 3.0;
/// Metres of route on each side of a point that decide how it turns there, and within which two bends are one.
const CHORD: f32 = 8.0;
const ONE_BEND: f32 = 5.0;
/// Degrees of a turn that is worth a sentence where there is a choice of ways, and anywhere.
const FORK: f32 = 35.0;
const CORNER: f32 = 55.0;

/// What a section of a route runs along.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WayClass<'a> {
    Named(&'a str),
    Path,
    Road,
    Steps,
    Escalator,
    /// The ramp beside a flight of steps.
    StepsRamp,
    Lift,
    Bridge,
    Pier,
    /// The ramp up to a bridge or down to an underpass.
    Ramp,
    Underpass,
    /// With the id of its area.
    Square(&'a str),
    Tarmac,
    OpenGround,
}

impl WayClass<'_> {
    /// Whether it is told however short it is.
    fn is_essential(self) -> bool {
        matches!(self, Self::Steps | Self::Escalator | Self::StepsRamp | Self::Lift)
    }
}

/// A part of a route that gets one instruction. Distances are metres along the route.
#[derive(Clone, Copy)]
pub(crate) struct RouteSection<'a> {
    pub(crate) class: WayClass<'a>,
    pub(crate) from: f32,
    pub(crate) to: f32,
}

impl RouteSection<'_> {
    pub(crate) fn length(&self) -> f32 {
        self.to - self.from
    }

    fn is_worth_telling(&self) -> bool {
        use WayClass::*;
        self.length()
            >= match self.class {
                Bridge | Pier | Underpass => LANDING,
                Named(_) | Square(_) => SHORTEST,
                _ => SHORTEST_LINK,
            }
    }
}

/// Degrees to the right that a route turns, `at` metres along it.
pub(crate) fn turn_at(line: &Polyline, at: f32) -> f32 {
    let headings = [line.direction(at - CHORD, at), line.direction(at, at + CHORD)].map(heading_of);
    turn_between(headings[0], headings[1]).to_degrees()
}

/// A stretch for each change of class. `line` runs through `legs`.
pub(crate) fn of<'a>(campus: &'a Campus, legs: &[Leg], facts: &[LegFacts], line: &Polyline) -> Vec<RouteSection<'a>> {
    let mut stretches: Vec<RouteSection> = Vec::new();
    for (i, (pair, facts)) in legs.windows(2).zip(facts).enumerate() {
        let (class, from, to) = (class(campus, pair, facts), line.distance_to(i), line.distance_to(i + 1));
        match stretches.last_mut() {
            Some(last) if last.class == class || to == from => last.to = to,
            _ => stretches.push(RouteSection { class, from, to }),
        }
    }
    stretches
}

/// The metres along the route to each turn that has to be told. The arrival tells of one at the door.
pub(crate) fn turns(legs: &[Leg], line: &Polyline) -> Vec<f32> {
    let bends = (1..legs.len().saturating_sub(1)).filter_map(|i| {
        let (at, has_choice) = (line.distance_to(i), legs[i].junction || legs[i].way.and(legs[i + 1].way).is_none());
        let turn = turn_at(line, at);
        let is_inner = at > LANDING + 1.0 && at < line.length() - ONE_BEND;
        (is_inner && turn.abs() > if has_choice { FORK } else { CORNER }).then_some((at, turn))
    });
    let bends: Vec<(f32, f32)> = bends.collect();
    let one_bend = |a: &(f32, f32), b: &(f32, f32)| b.0 - a.0 < ONE_BEND && a.1 * b.1 > 0.0;
    let sharpest = |bend: &[(f32, f32)]| bend.iter().max_by_key(|(_, turn)| turn.abs().to_bits()).map(|bend| bend.0);
    bends.chunk_by(one_bend).filter_map(sharpest).collect()
}

/// Begins a section at each of `breaks`, and between them folds what is too short to mention into its neighbours.
pub(crate) fn worth_telling<'a>(
    stretches: &[RouteSection<'a>],
    breaks: &[f32],
    line: &Polyline,
) -> Vec<RouteSection<'a>> {
    let bounds: Vec<f32> = [&[0.0], breaks, &[line.length()]].concat();
    let mut told: Vec<RouteSection> = Vec::new();
    for &[from, to] in bounds.array_windows() {
        let clipped = stretches.iter().map(|it| RouteSection { from: it.from.max(from), to: it.to.min(to), ..*it });
        let pieces: Vec<RouteSection> = clipped.filter(|piece| piece.length() > 0.0).collect();
        let mut kept: Vec<RouteSection> = Vec::new();
        for run in pieces.chunk_by(|a, b| !a.class.is_essential() && !b.class.is_essential()) {
            let (start, end) = (run[0].from, run[run.len() - 1].to);
            if !run[0].class.is_essential() && end - start < LANDING && run.len() < pieces.len() {
                continue;
            }
            let longest = run.iter().max_by_key(|piece| piece.length().to_bits()).unwrap_or(&run[0]);
            let leads = |piece: &&RouteSection| piece.length() >= SHORTEST || piece.is_worth_telling();
            let first = run.iter().find(leads).unwrap_or(longest);
            kept.push(RouteSection { from: start, ..*first });
            kept.extend(run.iter().filter(|piece| piece.from > first.from && piece.is_worth_telling()));
        }
        kept.dedup_by(|later, earlier| later.class == earlier.class);
        for i in 0..kept.len() {
            let (start, end) = (if i == 0 { from } else { kept[i].from }, kept.get(i + 1).map_or(to, |next| next.from));
            told.push(RouteSection { from: start, to: end, ..kept[i] });
        }
    }
    // A bridge that turns is crossed once, where it is highest; the rest of it is its ramps.
    for bridge in told.chunk_by_mut(|a, b| a.class == WayClass::Bridge && b.class == WayClass::Bridge) {
        let height = |part: &RouteSection| line.at((part.from + part.to) / 2.0).y + 1e-3 * part.length();
        let top = bridge.iter().map(height).fold(f32::MIN, f32::max);
        for part in bridge.iter_mut().filter(|part| height(part) < top) {
            let climbs = (line.at(part.to).y - line.at(part.from).y).abs() > 0.5;
            part.class = if climbs { WayClass::Ramp } else { WayClass::Path };
        }
    }
    told
}

fn class<'a>(campus: &'a Campus, legs: &[Leg], facts: &LegFacts) -> WayClass<'a> {
    let middle = legs[0].to.xz().midpoint(legs[1].to.xz());
    let Some(way) = legs[1].way.map(|way| &campus.ways[way]) else {
        return if facts.steps { WayClass::Steps } else { off_the_ways(campus, middle) };
    };
    match (way.tier, &way.name) {
        _ if way.access.lift => WayClass::Lift,
        _ if way.access.wheelchair == Wheelchair::No(Hindrance::Escalator) => WayClass::Escalator,
        _ if facts.steps => WayClass::Steps,
        _ if facts.ramp => WayClass::StepsRamp,
        (Tier::Tunnel, _) => WayClass::Underpass,
        (_, Some(name)) => WayClass::Named(name),
        _ if way.pier => WayClass::Pier,
        // The way to a bridge is lifted off the ground too, but has no layer of its own.
        (Tier::Deck, _) if way.layer > 0 || ground::is_water(campus, middle) => WayClass::Bridge,
        (Tier::Deck | Tier::Cutting, _) if way.kind == WayKind::Path => WayClass::Ramp,
        _ if way.kind == WayKind::Path => WayClass::Path,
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
