//! The words for a route and its directions.

use super::{Along, Entrance, Instruction, Manoeuvre, Route};
use crate::{
    campus::{
        Campus,
        access::{Hindrance, SlopeSource, Wheelchair},
        compass,
        search::capitalised,
    },
    formats::language::Language,
};

impl Route {
    /// The same route, with its directions and warnings in another language.
    pub fn in_language(mut self, campus: &Campus, language: &Language) -> Self {
        for direction in &mut self.directions {
            direction.text = direction.instruction.text(campus, language);
        }
        self.warnings = self.notes.iter().map(|note| note.text(campus, language)).collect();
        self.warnings.dedup();
        self.language = language.clone();
        self
    }

    /// Such as "420 m, 6 min, 2 flights of steps, steepest slope 8%".
    pub fn summary(&self) -> String {
        let length = self.language.format("metres", &[("metres", self.metres.round().into())]);
        self.language.list([length, self.language.minutes(self.minutes), self.going()])
    }

    /// The steps, lifts and slope, such as "2 flights of steps, steepest slope 8%".
    pub(crate) fn going(&self) -> String {
        let language = &self.language;
        let hindered = |key: &str| language.format("route-hindered", &[("hindrance", key.into())]);
        let steps = match (self.flights_of_steps, self.hindrance) {
            (0, None) => language.text("route-no-steps"),
            (0, Some(Hindrance::Steps))
                if self.door.is_some_and(|door| door.access.wheelchair == Wheelchair::No(Hindrance::Steps)) =>
            {
                hindered("door-steps")
            }
            (0, Some(hindrance)) => hindered(hindrance.key()),
            (count, _) => language.format("route-flights", &[("count", count.into())]),
        };
        let lifts = (self.lifts > 0).then(|| language.format("route-lifts", &[("count", self.lifts.into())]));
        let (percent, is_level) = ([("percent", (self.steepest * 100.0).round().into())], self.steepest < 0.005);
        let slope = match self.slopes {
            SlopeSource::Fine => language.format("route-slope", &percent),
            SlopeSource::Coarse(_) if is_level => language.text("route-slope-unknown-coarse"),
            SlopeSource::Coarse(_) => language.format("route-slope-coarse", &percent),
            SlopeSource::Absent if is_level => language.text("route-slope-unknown"),
            SlopeSource::Absent => language.format("route-slope-partial", &percent),
        };
        language.list([steps].into_iter().chain(lifts).chain([slope]))
    }
}

impl Hindrance {
    fn key(self) -> &'static str {
        match self {
            Self::Steps => "steps",
            Self::Escalator => "escalator",
            Self::Kerb => "kerb",
            Self::Stile => "stile",
            Self::Narrow => "narrow",
            Self::Rough => "rough",
            Self::Marked => "marked",
        }
    }
}

impl Instruction {
    fn text(&self, campus: &Campus, language: &Language) -> String {
        let mut step;
        match self {
            Self::Go { lift, manoeuvre, along, past, private } => {
                step = manoeuvre.text(along, campus, language);
                if *lift {
                    step = language.format("route-lift-then", &[("step", step.into())]);
                }
                if *private {
                    step = language.format("route-private", &[("step", step.into())]);
                }
                if let Some(name) = past {
                    let landmark = campus.translated(name, language);
                    step = language.format("route-past", &[("step", step.into()), ("landmark", landmark.into())]);
                }
            }
            Self::Arrive { to, entrance, short } => {
                let name = to.map_or_else(|| language.text("route-destination"), |to| to.name_in(campus, language));
                step = match short {
                    true => language.format("route-arrive-short", &[("name", name.into())]),
                    false => language.format("route-arrive", &[("name", name.into())]),
                };
                if let Some(host) = to.and_then(|to| to.host(campus)) {
                    let building = host.name_in(campus, language);
                    step = language.format("route-arrive-in", &[("step", step.into()), ("building", building.into())]);
                }
                if let Some([door, side]) = entrance.map(Entrance::keys) {
                    let arguments = [("step", step.into()), ("door", door.into()), ("side", side.into())];
                    step = language.format("route-arrive-door", &arguments);
                }
            }
        }
        capitalised(&step)
    }
}

impl Manoeuvre {
    fn text(&self, along: &Along, campus: &Campus, language: &Language) -> String {
        let (key, name) = along.key();
        let name = name.map_or("", |name| campus.translated(name, language));
        let mut arguments = vec![("way", key.into()), ("name", name.into())];
        match self {
            Self::Depart(direction) => {
                arguments.push(("point", compass(*direction).into()));
                language.format("route-depart", &arguments)
            }
            Self::Continue if matches!(along, Along::Named(_) | Along::Path(_) | Along::Road) => {
                language.format("route-continue", &arguments)
            }
            Self::Continue => language.format("route-follow", &arguments),
            Self::Turn { degrees, landmark, stays } => {
                let [left, right] = match degrees.abs() {
                    ..55.0 => ["bear-left", "bear-right"],
                    ..130.0 => ["left", "right"],
                    _ => ["sharp-left", "sharp-right"],
                };
                arguments.push(("turn", if *degrees < 0.0 { left } else { right }.into()));
                arguments.extend(landmark.iter().map(|it| ("landmark", campus.translated(&it.name, language).into())));
                let turning = match landmark {
                    Some(landmark) if landmark.is_close => language.format("route-turn-at", &arguments),
                    Some(_) => language.format("route-turn-near", &arguments),
                    None => language.format("route-turn", &arguments),
                };
                arguments.push(("turning", turning.into()));
                match (along, landmark) {
                    (Along::Square(None), _) if *stays => language.format("route-turn-in-square", &arguments),
                    _ if *stays => language.format("route-turn-to-stay", &arguments),
                    (Along::Path(Some(road)), Some(landmark)) if *road == landmark.name => {
                        language.format("route-turn-beside", &arguments)
                    }
                    _ => language.format("route-turn-and-follow", &arguments),
                }
            }
        }
    }
}

impl Along {
    /// What messages know it by, and the name that they give.
    fn key(&self) -> (&'static str, Option<&str>) {
        let key = match self {
            Self::Named(name) => return ("named", Some(name)),
            Self::Path(Some(road)) => return ("pavement", Some(road)),
            Self::Square(Some(name)) => return ("named-square", Some(name)),
            Self::Path(None) => "path",
            Self::Road => "road",
            Self::Steps { rise: 0.5.. } => "steps-up",
            Self::Steps { rise: ..-0.5 } => "steps-down",
            Self::Steps { .. } => "steps",
            Self::Ramp { rise: 0.0.. } => "ramp-up",
            Self::Ramp { .. } => "ramp-down",
            Self::Escalator => "escalator",
            Self::StepsRamp => "steps-ramp",
            Self::Lift => "lift",
            Self::Bridge => "bridge",
            Self::Pier => "pier",
            Self::Underpass => "underpass",
            Self::Square(None) => "square",
            Self::Tarmac => "paving",
            Self::OpenGround => "open-ground",
        };
        (key, None)
    }
}

impl Entrance {
    /// Which kind of door it is, and on which side.
    fn keys(self) -> [&'static str; 2] {
        let door = match (self.private, self.main) {
            (true, true) => "private-main",
            (true, false) => "private",
            (false, true) => "main",
            (false, false) => "plain",
        };
        let side = match self.degrees {
            ..-45.0 => "left",
            45.0.. => "right",
            _ => "ahead",
        };
        [door, side]
    }
}
