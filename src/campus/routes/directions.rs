//! A route in words.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    line::Polyline,
    route::Leg,
    sections::{self, RouteSection, SHORTEST, WayClass, turn_at},
};
use crate::campus::{
    Campus, Door, Rect, WayKind, compass,
    ground::strips,
    heading_of,
    plane::distance_to_segment,
    search::{Target, capitalised},
    turn_between,
};

/// Metres of a stretch past which it is described by something on the way.
const LONG: f32 = 120.0;

/// One instruction of a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Direction {
    /// Such as "Turn left at Kane Hall and follow Spokane Lane".
    pub text: String,
    /// To the next direction; 0 for the last, which says that one has arrived.
    pub metres: f32,
    pub at: Vec3,
}

/// The directions, and the metres of open ground.
pub fn write(campus: &Campus, legs: &[Leg], to: Target, door: Option<Door>) -> (Vec<Direction>, f32) {
    let line = Polyline::new(legs.iter().map(|leg| leg.to).collect());
    let stretches = sections::of(campus, legs, &line);
    let open = stretches.iter().filter(|stretch| stretch.class == WayClass::OpenGround).map(RouteSection::length);
    let ends = landmark(campus, legs[0].to.xz()).into_iter().chain(to.names(campus).and_then(|to| to.name.as_deref()));
    let mut writer = DirectionWriter { campus, line: &line, mentioned: ends.collect() };
    let (mut directions, mut last) = (Vec::new(), None);
    for stretch in sections::worth_telling(&stretches, &line).into_iter().filter(|stretch| stretch.length() > 0.0) {
        let text = writer.sentence(stretch, last.replace(stretch.class));
        directions.push(Direction { text, metres: stretch.length(), at: line.at(stretch.from) });
    }
    directions.push(Direction { text: arrival(campus, &line, to, door), metres: 0.0, at: line.at(line.length()) });
    (directions, open.fold(0.0, |sum, metres| sum + metres))
}

struct DirectionWriter<'a> {
    campus: &'a Campus,
    line: &'a Polyline,
    /// Landmarks, each of which serves once.
    mentioned: Vec<&'a str>,
}

impl<'a> DirectionWriter<'a> {
    fn sentence(&mut self, stretch: RouteSection, before: Option<WayClass>) -> String {
        let (verb, preposition, object) = self.class(stretch);
        let mut text = if before.is_none() {
            let heading = compass(self.line.direction(0.0, stretch.to.min(2.0 * SHORTEST)));
            format!("Head {heading} {preposition} {object}")
        } else if let Some(turn) = turn(turn_at(self.line, stretch.from)) {
            let at = self.mention(stretch.from).map(|name| format!(" at {name}")).unwrap_or_default();
            let stays = matches!(stretch.class, WayClass::Named(_)) && before == Some(stretch.class);
            if stays { format!("{turn}{at} to stay on {object}") } else { format!("{turn}{at} and {verb} {object}") }
        } else if preposition == "on" {
            format!("Continue on {object}")
        } else {
            format!("{} {object}", capitalised(verb))
        };
        if stretch.length() > LONG {
            let passed = [0.6, 0.45, 0.75, 0.3].map(|share| stretch.from + stretch.length() * share);
            text.extend(passed.into_iter().find_map(|at| self.mention(at)).map(|name| format!(", past {name}")));
        }
        text
    }

    /// Such as "cross", "over" and "the bridge".
    fn class(&self, stretch: RouteSection) -> (&'static str, &'static str, String) {
        let rise = self.line.at(stretch.to).y - self.line.at(stretch.from).y;
        let (verb, preposition, object) = match stretch.class {
            WayClass::Named(name) => ("follow", "on", name),
            WayClass::Path => match self.road_beside(stretch) {
                Some(road) => return ("follow", "on", format!("the path beside {road}")),
                None => ("follow", "on", "the path"),
            },
            WayClass::Road => ("follow", "on", "the road"),
            WayClass::Steps if rise > 0.5 => ("go up", "up", "the steps"),
            WayClass::Steps if rise < -0.5 => ("go down", "down", "the steps"),
            WayClass::Steps => ("take", "by", "the steps"),
            WayClass::Bridge => ("cross", "over", "the bridge"),
            WayClass::Underpass => ("take", "through", "the underpass"),
            WayClass::Square(id) => {
                let name =
                    self.campus.places.iter().find(|place| place.id == id).and_then(|it| it.names.name.as_deref());
                ("cross", "across", name.unwrap_or("the square"))
            }
            WayClass::Tarmac => ("cross", "across", "the paved area"),
            WayClass::OpenGround => ("cross", "across", "open ground"),
        };
        (verb, preposition, object.to_owned())
    }

    /// The road that a path is the pavement of, for its first part at least.
    fn road_beside(&self, stretch: RouteSection) -> Option<&'a str> {
        const VERGE: f32 = 9.0;
        let beside = |share: f32| {
            let at = stretch.from + stretch.length().min(2.0 * LONG) * share;
            let (point, course) = (self.line.at(at).xz(), [at - 3.0, at + 3.0].map(|at| self.line.at(at).xz()));
            let roads = self.campus.ways.within(Rect::around(point, VERGE)).filter(|way| way.kind == WayKind::Road);
            let alongside = roads.filter(|road| {
                strips::segments(&road.points).map(strips::plan).any(|centre| {
                    distance_to_segment(point, centre) < road.width / 2.0 + VERGE
                        && strips::alignment(course, centre) > 0.9
                })
            });
            alongside.filter_map(|road| road.name.as_deref()).min()
        };
        let [first, second, third] = [0.2, 0.5, 0.8].map(beside);
        second.filter(|_| first == second || second == third)
    }

    fn mention(&mut self, at: f32) -> Option<&'a str> {
        let name = landmark(self.campus, self.line.at(at).xz()).filter(|name| !self.mentioned.contains(name))?;
        self.mentioned.push(name);
        Some(name)
    }
}

/// None for straight on.
fn turn(degrees: f32) -> Option<&'static str> {
    let [left, right] = match degrees.abs() {
        ..20.0 => return None,
        ..55.0 => ["Bear left", "Bear right"],
        ..130.0 => ["Turn left", "Turn right"],
        _ => ["Turn sharp left", "Turn sharp right"],
    };
    Some(if degrees < 0.0 { left } else { right })
}

/// The name of the nearest building that one could read the sign of. A lone letter or number is no help.
fn landmark(campus: &Campus, point: Vec2) -> Option<&str> {
    const REACH: f32 = 25.0;
    let named = campus.buildings.within(Rect::around(point, REACH)).filter_map(|building| {
        let name = building.names.name.as_deref().filter(|name| name.len() > 2)?;
        let gaps = building.outline.edges().map(|wall| distance_to_segment(point, wall));
        Some((gaps.reduce(f32::min).filter(|&gap| gap < REACH)?.to_bits(), name))
    });
    named.min().map(|(_, name)| name)
}

fn arrival(campus: &Campus, line: &Polyline, to: Target, door: Option<Door>) -> String {
    let host = to.host(campus).map(|host| host.name(campus));
    let name = match to {
        Target::Point(_) => "your destination".to_owned(),
        _ => to.name(campus) + &host.map(|host| format!(", in {host}")).unwrap_or_default(),
    };
    let Some(door) = door.filter(|_| line.length() > 1.0) else { return format!("Arrive at {name}") };
    let coming = line.direction(line.length() - SHORTEST, line.length());
    let side = match turn_between(heading_of(coming), heading_of(-door.facing)).to_degrees() {
        ..-45.0 => "on your left",
        45.0.. => "on your right",
        _ => "ahead",
    };
    format!("Arrive at {name}; the {} is {side}", if door.main && door.mapped { "main entrance" } else { "door" })
}
