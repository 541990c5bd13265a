//! A route as instructions. They are data, which `wording` puts into words.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    landmarks::{Landmark, Landmarks},
    line::Polyline,
    review::LegFacts,
    route::Leg,
    sections::{self, RouteSection, SHORTEST, WayClass, turn_at},
};
use crate::campus::{
    Campus, Door, Rect, WayKind,
    access::Permission,
    ground::{strips, ways_at},
    heading_of,
    plane::distance_to_segment,
    search::Target,
    turn_between,
};

/// Metres of a stretch past which it is described by something on the way.
const LONG: f32 = 120.0;

/// One step of a route's directions.
#[derive(Clone, Debug, PartialEq)]
pub struct Direction {
    pub(crate) instruction: Instruction,
    /// Such as "Turn left at Kane Hall and follow Spokane Lane".
    pub text: String,
    /// To the next direction; 0 for the last, which says that one has arrived.
    pub metres: f32,
    pub at: Vec3,
}

/// What to do at one point of a route.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Instruction {
    Go {
        /// Whether it begins with a ride in a lift.
        lift: bool,
        manoeuvre: Manoeuvre,
        along: Along,
        /// The name of something that a long stretch passes.
        past: Option<String>,
        private: bool,
    },
    Arrive {
        /// None for a bare position.
        to: Option<Target>,
        entrance: Option<Entrance>,
        /// Whether the route ends short of it.
        short: bool,
    },
}

impl Instruction {
    pub(crate) fn takes_lift(&self) -> bool {
        matches!(self, Self::Go { lift: true, .. } | Self::Go { along: Along::Lift, .. })
    }
}

/// How a stretch begins.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Manoeuvre {
    /// In this direction on the ground plane.
    Depart(Vec2),
    Continue,
    Turn {
        /// To the right.
        degrees: f32,
        landmark: Option<Landmark>,
        /// Whether the way keeps its name.
        stays: bool,
    },
}

/// What a stretch runs along. A rise is in metres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Along {
    Named(String),
    /// With the name of the road that it is the pavement of.
    Path(Option<String>),
    Road,
    Steps {
        rise: f32,
    },
    Escalator,
    Ramp {
        rise: f32,
    },
    StepsRamp,
    Lift,
    Bridge,
    Pier,
    Underpass,
    Square(Option<String>),
    Tarmac,
    OpenGround,
}

/// The door that a route arrives at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entrance {
    pub(crate) main: bool,
    pub(crate) private: bool,
    /// To the right of the way that one is coming.
    pub(crate) degrees: f32,
}

/// The directions, and the metres of open ground. `facts` has one entry for each leg but the first.
pub fn write(
    campus: &Campus,
    legs: &[Leg],
    facts: &[LegFacts],
    to: Target,
    door: Option<Door>,
    ends_short: bool,
) -> (Vec<Direction>, f32) {
    let line = Polyline::new(legs.iter().map(|leg| leg.to).collect());
    let span = |i: usize| [line.distance_to(i), line.distance_to(i + 1)];
    let stretches = sections::of(campus, legs, facts, &line);
    let open = stretches.iter().filter(|stretch| stretch.class == WayClass::OpenGround).map(RouteSection::length);
    let lifts = facts.iter().enumerate().filter_map(|(i, it)| Some(line.locate(it.lift?, span(i)[0], span(i)[1])));
    let mut lifts: Vec<f32> = lifts.filter(|&at| at > 0.0 && at < line.length()).collect();
    lifts.dedup_by(|a, b| (*a - *b).abs() < 1.0);
    let mut breaks = sections::turns(legs, &line);
    breaks.retain(|turn| lifts.iter().all(|lift| (lift - turn).abs() > 3.0));
    breaks.extend(&lifts);
    breaks.sort_by(f32::total_cmp);

    let landmarks = Landmarks::new(campus, Rect::of_points(legs.iter().map(|leg| leg.to.xz())));
    let start = landmarks.nearest(legs[0].to.xz()).filter(|start| start.is_close).map(|start| start.name);
    let ends = start.into_iter().chain(to.names(campus).and_then(|to| to.name.clone()));
    let mut writer = DirectionWriter { campus, line: &line, landmarks, mentioned: ends.collect() };
    let direction = |instruction: Instruction, metres: f32, at: f32| Direction {
        text: String::new(),
        instruction,
        metres,
        at: line.at(at),
    };
    let (mut directions, mut last) = (Vec::new(), None::<RouteSection>);
    for stretch in sections::worth_telling(&stretches, &breaks, &line) {
        let overlaps = |i: usize| span(i)[0] < stretch.to - 0.01 && span(i)[1] > stretch.from + 0.01;
        let along = writer.along(stretch);
        let instruction = Instruction::Go {
            lift: lifts.contains(&stretch.from),
            manoeuvre: writer.manoeuvre(stretch, &along, last.replace(stretch).map(|last| last.class)),
            past: writer.passed(stretch),
            private: facts.iter().enumerate().any(|(i, facts)| facts.private && overlaps(i)),
            along,
        };
        directions.push(direction(instruction, stretch.length(), stretch.from));
    }
    let coming = line.direction(line.length() - last.map_or(0.0, |last| last.length().min(SHORTEST)), line.length());
    let entrance = door.filter(|_| line.length() > 1.0).map(|door| Entrance {
        main: door.main && door.mapped,
        private: door.access.permission == Permission::Private,
        degrees: turn_between(heading_of(coming), heading_of(-door.facing)).to_degrees(),
    });
    let to = Some(to).filter(|to| !matches!(to, Target::Point(_)));
    directions.push(direction(Instruction::Arrive { to, entrance, short: ends_short }, 0.0, line.length()));
    (directions, open.fold(0.0, |sum, metres| sum + metres))
}

struct DirectionWriter<'a> {
    campus: &'a Campus,
    line: &'a Polyline,
    landmarks: Landmarks<'a>,
    /// Landmarks that have served already, or are the route's ends.
    mentioned: Vec<String>,
}

impl<'a> DirectionWriter<'a> {
    fn manoeuvre(&mut self, stretch: RouteSection, along: &Along, before: Option<WayClass>) -> Manoeuvre {
        const STRAIGHT_ON: f32 = 20.0;
        let (degrees, point) = (turn_at(self.line, stretch.from), self.line.at(stretch.from).xz());
        if before.is_none() {
            return Manoeuvre::Depart(self.line.direction(0.0, stretch.to.min(2.0 * SHORTEST)));
        } else if degrees.abs() < STRAIGHT_ON {
            return Manoeuvre::Continue;
        }
        let stays = matches!(along, Along::Named(_) | Along::Square(_)) && before == Some(stretch.class);
        let is_named = matches!(along, Along::Named(_) | Along::Square(Some(_))) && !stays;
        let near = self.landmarks.near(point);
        let fresh = near.iter().find(|it| !self.mentioned.contains(&it.name)).cloned();
        let landmark = match fresh {
            Some(Landmark { is_close: true, .. }) => fresh,
            _ if is_named => None,
            // With no name to look for, a landmark that has served before is better than none.
            _ => self.crossing(point, before).or(fresh).or_else(|| near.into_iter().next()),
        };
        self.mentioned.extend(landmark.as_ref().map(|landmark| landmark.name.clone()));
        Manoeuvre::Turn { degrees, landmark, stays }
    }

    /// A named way that meets the route here, other than the one that it comes by.
    fn crossing(&self, point: Vec2, before: Option<WayClass>) -> Option<Landmark> {
        let names = ways_at(self.campus, point, 3.0).filter_map(|(way, _)| self.campus.ways[way].name.as_deref());
        let is_new = |name: &&str| before != Some(WayClass::Named(name)) && !self.mentioned.iter().any(|it| it == name);
        names.filter(is_new).min().map(|name| Landmark { name: name.to_owned(), is_close: true })
    }

    fn passed(&mut self, stretch: RouteSection) -> Option<String> {
        let shares = [0.6, 0.45, 0.75, 0.3].into_iter().filter(|_| stretch.length() > LONG);
        let points = shares.map(|share| self.line.at(stretch.from + stretch.length() * share).xz());
        let found = points
            .flat_map(|at| self.landmarks.near(at))
            .find(|it| it.is_close && !self.mentioned.contains(&it.name))?;
        self.mentioned.push(found.name.clone());
        Some(found.name)
    }

    fn along(&self, stretch: RouteSection) -> Along {
        let rise = self.line.at(stretch.to).y - self.line.at(stretch.from).y;
        match stretch.class {
            WayClass::Named(name) => Along::Named(name.to_owned()),
            WayClass::Ramp if rise.abs() > 0.5 => Along::Ramp { rise },
            WayClass::Path | WayClass::Ramp => Along::Path(self.road_beside(stretch).map(str::to_owned)),
            WayClass::Road => Along::Road,
            WayClass::Steps => Along::Steps { rise },
            WayClass::Escalator => Along::Escalator,
            WayClass::StepsRamp => Along::StepsRamp,
            WayClass::Lift => Along::Lift,
            WayClass::Bridge => Along::Bridge,
            WayClass::Pier => Along::Pier,
            WayClass::Underpass => Along::Underpass,
            WayClass::Square(id) => Along::Square(
                self.campus.places.iter().find(|place| place.id == id).and_then(|it| it.names.name.clone()),
            ),
            WayClass::Tarmac => Along::Tarmac,
            WayClass::OpenGround => Along::OpenGround,
        }
    }

    /// The road that a path is the pavement of, for its first part at least.
    fn road_beside(&self, stretch: RouteSection) -> Option<&'a str> {
        const VERGE: f32 = 9.0;
        let beside = |share: f32| {
            let at = stretch.from + stretch.length().min(2.0 * LONG) * share;
            let (point, course) = (self.line.at(at).xz(), [at - 3.0, at + 3.0].map(|at| self.line.at(at).xz()));
            let roads = self
                .campus
                .ways
                .within(Rect::around(point, VERGE))
                .filter(|way| way.kind == WayKind::Road && way.name.is_some());
            let alongside = roads.filter(|road| {
                strips::segments(&road.points).map(strips::plan).any(|centre| {
                    distance_to_segment(point, centre) < road.width / 2.0 + VERGE
                        && strips::alignment(course, centre) > 0.9
                })
            });
            alongside.filter_map(|road| road.name.as_deref()).min()
        };
        beside(0.5).filter(|&road| [0.2, 0.8].into_iter().any(|share| beside(share) == Some(road)))
    }
}
