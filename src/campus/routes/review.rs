//! Looks over a path that has been found, for what its walker should be told.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Obstacle, Route, RouteNetwork, RouteOptions, building_at,
    landmarks::{Landmark, Landmarks},
    passage::{Passage, Traveller},
    planner::{Choice, Stop},
    restrictions::Restriction,
    route::Leg,
    search::{Path, SLOPE_TOLERANCE},
    terminals::unpaved_pieces,
};
use crate::{
    campus::{
        Campus, Rect, WayKind,
        access::{Permission, SiteKind, SiteShape, SlopeSource, Wheelchair},
        ground::strips,
        plane::{along_segment, distance_to_segment},
        search::Target,
    },
    formats::language::Language,
};

/// Metres of unpaved ground that are no more than a doorstep.
const DOORSTEP: f32 = 3.0;
/// Metres from a place in the open within which a route has reached it.
const CLOSE_ENOUGH: f32 = 5.0;

/// Something that a walker should know before setting out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Warning {
    /// The usual way is shut at this time.
    Avoids(Restriction),
    /// No step-free way is mapped to a door of the building at the start, or at the end.
    NoStepFreeDoor {
        target: Target,
        metres: f32,
        at_start: bool,
    },
    EndsShort {
        target: Target,
        metres: f32,
    },
    /// The slopes are in percent.
    TooSteep {
        slope: f32,
        limit: f32,
        at: Vec2,
        way: Option<usize>,
        near: Option<Landmark>,
    },
    Private(Restriction),
    OpeningHours(Restriction),
    /// The map says that a wheelchair passes only with effort.
    Limited(Restriction),
    Unpaved {
        metres: f32,
    },
    UncertainDoor {
        building: usize,
        mapped: bool,
    },
    Slopes(SlopeSource),
}

/// What one leg of a path runs over.
#[derive(Default)]
pub(crate) struct LegFacts {
    pub(crate) passage: Passage,
    pub(crate) restrictions: Vec<Restriction>,
    pub(crate) steps: bool,
    /// Steps that are passed by the ramp beside them.
    pub(crate) ramp: bool,
    /// Private to someone else, and not merely a pitch or a bed.
    pub(crate) private: bool,
    /// Where it passes through a lift.
    pub(crate) lift: Option<Vec2>,
}

impl RouteNetwork {
    /// Whether `route`, found on this campus under another plan, could be walked here too.
    pub(crate) fn permits(&self, route: &Route, campus: &Campus) -> bool {
        let (own, who) = (self.campus(), Traveller::new(route.options));
        let has_door = |[building, i]: [usize; 2]| {
            let door = &campus.buildings[building].doors[i];
            own.buildings.get(building).is_some_and(|it| it.doors.contains(door))
                && !self.closures_of(door).any(|closure| who.finds_shut(own, closure))
        };
        let is_passable = |legs: &[Leg; 2]| {
            let (line, way) = (legs.map(|leg| leg.to), legs[1].way);
            let passes = |line| {
                let cost =
                    |it: Passage| self.cost_for(&who, &Passage { wrong_way: [false; 2], ..it }, || line, way, true);
                self.passage(line, way, true).is_ok_and(|it| cost(it).is_finite())
            };
            let is_outdoors = building_at(own, line[0]) == building_at(campus, line[0]);
            way.is_none_or(|way| way < own.ways.len()) && is_outdoors && (passes(line) || passes([line[1], line[0]]))
        };
        route.doors.into_iter().flatten().all(has_door) && route.legs.array_windows().all(is_passable)
    }

    /// For each leg but the first, which only says where the path begins.
    fn facts_of(&self, legs: &[Leg], step_free: bool) -> Vec<LegFacts> {
        let campus = self.campus();
        let facts = |(i, [from, leg]): (usize, &[Leg; 2])| {
            // The last leg was tried from its far end, where someone may stand against an obstacle.
            let is_last = i > 0 && i + 2 == legs.len();
            let line: [Vec3; 2] = if is_last { [leg.to, from.to] } else { [from.to, leg.to] };
            let passage =
                self.passage(line, leg.way, true).or_else(|_| self.passage([line[1], line[0]], leg.way, true));
            let mut facts = LegFacts { passage: passage.unwrap_or_default(), ..LegFacts::default() };
            self.restrictions.along(campus, line, leg.way, i == 0 || is_last, |met| facts.restrictions.push(met));
            let on_steps = match leg.way {
                Some(way) => campus.ways[way].kind == WayKind::Steps,
                None => !step_free && runs_along_steps(campus, strips::plan(line)),
            };
            (facts.steps, facts.ramp) = (on_steps && !step_free, on_steps && step_free);
            for restriction in &facts.restrictions {
                facts.private |= is_private(campus, *restriction);
                let Restriction::Site(site) = *restriction else { continue };
                match (campus.access.sites[site].kind, &campus.access.sites[site].shape) {
                    (SiteKind::Steps, _) => (facts.steps, facts.passage.slope) = (true, 0.0),
                    (SiteKind::Lift, SiteShape::Point { at, .. }) => facts.lift = Some(*at),
                    _ => {}
                }
            }
            facts
        };
        legs.array_windows().enumerate().map(facts).collect()
    }

    /// Each rule that a path comes under, once and in order, with those of its doors.
    pub(super) fn restrictions_of(&self, path: &Path) -> Vec<Restriction> {
        self.restrictions_among(path, &self.facts_of(&path.legs, false))
    }

    fn restrictions_among(&self, path: &Path, facts: &[LegFacts]) -> Vec<Restriction> {
        let of_door = |end: usize| {
            path.ends[end].door.into_iter().flat_map(|[building, i]| {
                self.closures_of(&self.campus().buildings[building].doors[i]).chain([Restriction::Door(building, i)])
            })
        };
        let mut seen = std::collections::BTreeSet::new();
        let on_the_way = facts.iter().flat_map(|facts| facts.restrictions.iter().copied());
        of_door(0).chain(on_the_way).chain(of_door(1)).filter(|&restriction| seen.insert(restriction)).collect()
    }

    /// `avoided` are the rules that shut the usual way.
    pub(super) fn route_along(
        &self,
        path: Path,
        stops: [Stop; 2],
        choices: [Choice; 2],
        who: &Traveller,
        avoided: &[Restriction],
    ) -> Route {
        let (campus, options) = (self.campus(), who.options);
        let facts = self.facts_of(&path.legs, options.step_free);
        let met = self.restrictions_among(&path, &facts);
        let shortfalls = [0, 1].map(|side| {
            let target = Some(stops[side].target()).filter(|_| choices[side] == Choice::Nearby)?;
            self.shortfall(target, path.ends[side].feet.xz(), side == 0)
        });
        let mut notes: Vec<Warning> = avoided.iter().copied().map(Warning::Avoids).collect();
        notes.extend(shortfalls.iter().flatten().cloned());
        notes.extend(too_steep(campus, &path.legs, &facts, options));
        notes.extend(met.iter().copied().find(|&it| is_private(campus, it)).map(Warning::Private));
        notes.extend(met.iter().copied().filter(|it| it.access(campus).hours.is_some()).map(Warning::OpeningHours));
        if options.step_free {
            notes.extend(for_wheelchairs(campus, &path, &facts, &met));
        }
        // A kerb at the side of a road is only our guess.
        let mapped = met.iter().filter(|it| !matches!(it, Restriction::Kerbside(_)));
        let hindrance = mapped.map(|it| it.access(campus).wheelchair).find_map(|wheelchair| match wheelchair {
            Wheelchair::No(hindrance) if !options.step_free => Some(hindrance),
            _ => None,
        });
        let mut route = Route::new(campus, path, &facts, stops[1].target(), shortfalls[1].is_some(), options);

        route.is_partial = choices.contains(&Choice::Nearby) && (options.step_free || shortfalls != [None, None]);
        (route.notes, route.hindrance) = (notes, hindrance);
        route.viewpoint = self.viewpoint(&route, who);
        route.in_language(campus, &Language::default())
    }

    fn shortfall(&self, target: Target, feet: Vec2, at_start: bool) -> Option<Warning> {
        let campus = self.campus();
        if let Some(building) = self.building_of(target) {
            let gaps = campus.buildings[building].outline.edges().map(|wall| distance_to_segment(feet, wall));
            let (target, metres) = (Target::Building(building), gaps.fold(f32::MAX, f32::min));
            return Some(Warning::NoStepFreeDoor { target, metres, at_start });
        }
        // The shore of a lake is the lake, as far as anyone on foot is concerned.
        let (at, metres) = (target.at(campus), target.at(campus).distance(feet));
        let mut shores = self.obstacles.near([feet; 2], CLOSE_ENOUGH).filter(|slab| slab.obstacle == Obstacle::Water);
        let is_shore =
            self.obstacles.is_offshore(at) && shores.any(|slab| distance_to_segment(feet, slab.ends) < CLOSE_ENOUGH);
        (!at_start && metres > CLOSE_ENOUGH && !is_shore).then_some(Warning::EndsShort { target, metres })
    }
}

/// A flight that ends at a wall is no edge of the network, so a route to the door there climbs it as open ground.
fn runs_along_steps(campus: &Campus, line: [Vec2; 2]) -> bool {
    [0.3, 0.7].into_iter().map(|share| line[0].lerp(line[1], share)).all(|point| {
        campus.ways.parts_in(Rect::around(point, 0.0)).any(|(way, i)| {
            let (way, flight) = (&campus.ways[way], strips::plan(campus.ways[way].segment(i)));
            let is_between_ends = (0.001..0.999).contains(&along_segment(point, flight));
            way.kind == WayKind::Steps
                && way.is_on_ground()
                && is_between_ends
                && distance_to_segment(point, flight) < way.width / 2.0
                && strips::alignment(line, flight) > 0.7
        })
    })
}

fn is_private(campus: &Campus, restriction: Restriction) -> bool {
    let is_only_kept_off = matches!(restriction, Restriction::Site(i) if matches!(campus.access.sites[i].kind, SiteKind::Pitch | SiteKind::Bed));
    restriction.access(campus).permission == Permission::Private && !is_only_kept_off
}

fn too_steep(campus: &Campus, legs: &[Leg], facts: &[LegFacts], options: RouteOptions) -> Option<Warning> {
    let (i, steepest) = facts.iter().map(|facts| facts.passage.slope).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (options.step_free && steepest > options.max_slope / 100.0 + SLOPE_TOLERANCE).then(|| {
        let at = legs[i].to.midpoint(legs[i + 1].to).xz();
        let near = Landmarks::new(campus, Rect::around(at, 0.0)).nearest(at);
        Warning::TooSteep { slope: steepest * 100.0, limit: options.max_slope, at, way: legs[i + 1].way, near }
    })
}

fn for_wheelchairs(campus: &Campus, path: &Path, facts: &[LegFacts], met: &[Restriction]) -> Vec<Warning> {
    let limited = met.iter().copied().filter(|it| it.access(campus).wheelchair == Wheelchair::Limited);
    let mut notes: Vec<Warning> = limited.take(3).map(Warning::Limited).collect();
    let unpaved = path.legs.array_windows().zip(facts).filter(|(_, facts)| facts.passage.unpaved);
    let metres: f32 = unpaved.flat_map(|([from, leg], _)| unpaved_pieces(campus, [from.to, leg.to])).sum();
    notes.extend((metres > DOORSTEP).then_some(Warning::Unpaved { metres }));
    if let Some([building, i]) = path.ends[1].door {
        let door = &campus.buildings[building].doors[i];
        let is_uncertain = door.access.wheelchair == Wheelchair::Unknown;
        notes.extend(is_uncertain.then_some(Warning::UncertainDoor { building, mapped: door.mapped }));
    }
    notes.extend(Some(campus.access.slopes).filter(|&slopes| slopes != SlopeSource::Fine).map(Warning::Slopes));
    notes
}
