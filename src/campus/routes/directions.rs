//! A route in words.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{footing::paving_at, line::Line, route::Leg};
use crate::campus::{
    Campus, Door, Rect, Surface, WayKind, heading_of,
    plane::{edges, nearest_on_segment},
    search::Target,
    turn_between,
};

/// A stretch shorter than this many metres is not worth a sentence, unless it is steps.
const SHORTEST: f32 = 12.0;
/// Degrees of a turn that is worth a sentence.
const SLIGHTEST_TURN: f32 = 35.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Direction {
    /// Such as "Turn left at Kane Hall and follow Spokane Lane".
    pub text: String,
    /// To the next direction; 0 for the last, which says that one has arrived.
    pub metres: f32,
    pub at: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
enum Going<'a> {
    Named(&'a str),
    Path,
    Road,
    Steps,
    Bridge,
    Square,
    CarPark,
    OpenGround,
}

struct Stretch<'a> {
    going: Going<'a>,
    from: f32,
    to: f32,
}

/// The directions, and the metres of open ground.
pub fn write(campus: &Campus, legs: &[Leg], to: Target, door: Option<Door>) -> (Vec<Direction>, f32) {
    let line = Line::new(legs.iter().map(|leg| leg.to).collect());
    let turn_at = |at: f32| {
        let headings = [line.direction(at - SHORTEST, at), line.direction(at, at + SHORTEST)].map(heading_of);
        turn_between(headings[0], headings[1]).to_degrees()
    };
    let (mut stretches, mut open): (Vec<Stretch>, f32) = (Vec::new(), 0.0);
    for (i, pair) in legs.windows(2).enumerate() {
        let (going, from, to) = (going(campus, pair), line.distance_to(i), line.distance_to(i + 1));
        open += if going == Going::OpenGround { to - from } else { 0.0 };
        let choice = (pair[0].junction || pair[1].way.is_none()) && turn_at(from).abs() > SLIGHTEST_TURN;
        match stretches.last_mut() {
            Some(last) if last.going == going && (going == Going::Steps || !choice) => last.to = to,
            _ => stretches.push(Stretch { going, from, to }),
        }
    }
    let mut told: Vec<Stretch> = Vec::new();
    let slight = |stretch: &Stretch| stretch.to - stretch.from < SHORTEST && stretch.going != Going::Steps;
    for stretch in stretches {
        match told.last_mut() {
            Some(last) if slight(last) && stretch.going != Going::Steps => {
                *last = Stretch { from: last.from, ..stretch }
            }
            Some(last)
                if slight(&stretch) && last.going != Going::Steps && turn_at(stretch.from).abs() < SLIGHTEST_TURN =>
            {
                last.to = stretch.to;
            }
            Some(last) if last.going == stretch.going && turn_at(stretch.from).abs() < SLIGHTEST_TURN => {
                last.to = stretch.to
            }
            _ => told.push(stretch),
        }
    }
    let (mut directions, mut last_landmark) = (Vec::new(), None);
    for stretch in &told {
        let (at, rise) = (line.at(stretch.from), line.at(stretch.to).y - line.at(stretch.from).y);
        let lead = if directions.is_empty() {
            format!("Head {}", compass(line.direction(0.0, stretch.to.min(2.0 * SHORTEST))))
        } else {
            let landmark = landmark(campus, at.xz()).filter(|&name| last_landmark.replace(name) != Some(name));
            turn(turn_at(stretch.from)).to_owned() + &landmark.map(|name| format!(" at {name}")).unwrap_or_default()
        };
        let text = format!("{lead} and {}", action(stretch.going, rise));
        directions.push(Direction { text, metres: stretch.to - stretch.from, at });
    }
    directions.push(Direction { text: arrival(campus, &line, to, door), metres: 0.0, at: line.at(line.length()) });
    (directions, open)
}

fn going<'a>(campus: &'a Campus, legs: &[Leg]) -> Going<'a> {
    let Some(way) = legs[1].way.map(|way| &campus.ways[way]) else {
        return match paving_at(campus, legs[0].to.xz().midpoint(legs[1].to.xz())) {
            Some(Surface::Asphalt) => Going::CarPark,
            Some(_) => Going::Square,
            None => Going::OpenGround,
        };
    };
    match (way.kind, &way.name) {
        (WayKind::Steps, _) => Going::Steps,
        (_, Some(name)) => Going::Named(name),
        _ if way.bridge => Going::Bridge,
        (WayKind::Path, _) => Going::Path,
        _ => Going::Road,
    }
}

fn action(going: Going, rise: f32) -> String {
    match going {
        Going::Named(name) => return format!("follow {name}"),
        Going::Path => "follow the path",
        Going::Road => "follow the road",
        Going::Steps if rise > 0.5 => "go up the steps",
        Going::Steps if rise < -0.5 => "go down the steps",
        Going::Steps => "take the steps",
        Going::Bridge => "cross the bridge",
        Going::Square => "cross the square",
        Going::CarPark => "cross the paved area",
        Going::OpenGround => "cross open ground",
    }
    .to_owned()
}

fn turn(degrees: f32) -> &'static str {
    let [left, right] = match degrees.abs() {
        ..20.0 => ["Go straight on"; 2],
        ..55.0 => ["Bear left", "Bear right"],
        ..130.0 => ["Turn left", "Turn right"],
        _ => ["Turn sharp left", "Turn sharp right"],
    };
    if degrees < 0.0 { left } else { right }
}

pub fn compass(direction: Vec2) -> &'static str {
    const POINTS: [&str; 8] =
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    POINTS[(heading_of(direction).rem_euclid(TAU) / FRAC_PI_4).round() as usize % 8]
}

/// The name of the nearest building that one could read the sign of.
fn landmark(campus: &Campus, point: Vec2) -> Option<&str> {
    const REACH: f32 = 25.0;
    let named = campus.buildings.within(Rect::around(point, REACH)).filter_map(|building| {
        let name = building.names.name.as_deref()?;
        let gaps =
            building.outline.0.iter().flat_map(edges).map(|wall| nearest_on_segment(point, wall).distance(point));
        Some((gaps.reduce(f32::min).filter(|&gap| gap < REACH)?.to_bits(), name))
    });
    named.min().map(|(_, name)| name)
}

fn arrival(campus: &Campus, line: &Line, to: Target, door: Option<Door>) -> String {
    let host = to.host(campus).map(|host| host.name(campus));
    let name = match to {
        Target::Point(_) => "your destination".to_owned(),
        _ => to.name(campus) + &host.map(|host| format!(", in {host}")).unwrap_or_default(),
    };
    let Some(door) = door else { return format!("Arrive at {name}") };
    let coming = line.direction(line.length() - SHORTEST, line.length());
    let side = match turn_between(heading_of(coming), heading_of(-door.facing)).to_degrees() {
        ..-45.0 => "on your left",
        45.0.. => "on your right",
        _ => "ahead",
    };
    format!("Arrive at {name}; the {} is {side}", if door.main && door.mapped { "main entrance" } else { "door" })
}
