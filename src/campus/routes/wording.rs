//! The words for directions, warnings and rules.

use std::fmt;

use super::{Along, Entrance, Instruction, Landmark, Manoeuvre, Restriction, Route, Warning};
use crate::campus::{
    Campus, WayKind,
    access::{Hindrance, Permission, SiteKind, SiteShape, SlopeSource, Wheelchair},
    compass,
    search::{Target, capitalised},
};

impl Route {
    /// Such as "420 m, 6 min, 2 flights of steps, steepest slope 8%".
    pub fn summary(&self) -> String {
        format!("{:.0} m, {:.0} min, {}", self.metres, self.minutes.max(1.0), self.going())
    }

    /// The steps, lifts and slope, such as "2 flights of steps, steepest slope 8%".
    pub(crate) fn going(&self) -> String {
        let steps = match (self.flights_of_steps, self.hindrance) {
            (0, None) => "no steps".to_owned(),
            (0, Some(Hindrance::Steps))
                if self.door.is_some_and(|door| door.access.wheelchair == Wheelchair::No(Hindrance::Steps)) =>
            {
                "not step-free (steps at the door)".to_owned()
            }
            (0, Some(hindrance)) => format!("not step-free ({})", hindrance.text()),
            (1, _) => "1 flight of steps".to_owned(),
            (count, _) => format!("{count} flights of steps"),
        };
        let lifts = match self.lifts {
            0 => String::new(),
            1 => ", 1 lift".to_owned(),
            count => format!(", {count} lifts"),
        };
        let percent = self.steepest * 100.0;
        let slope = match self.slopes {
            SlopeSource::Fine => format!("steepest slope {percent:.0}%"),
            SlopeSource::Coarse(_) if percent < 0.5 => "slope unknown (coarse elevation)".to_owned(),
            SlopeSource::Coarse(_) => format!("steepest slope about {percent:.0}% (coarse elevation)"),
            SlopeSource::Absent if percent < 0.5 => "slope unknown (no elevation)".to_owned(),
            SlopeSource::Absent => format!("steepest slope {percent:.0}% where known (no elevation)"),
        };
        format!("{steps}{lifts}, {slope}")
    }
}

impl Hindrance {
    fn text(self) -> &'static str {
        match self {
            Self::Steps => "steps",
            Self::Escalator => "an escalator",
            Self::Kerb => "a raised kerb",
            Self::Stile => "a stile or a turnstile",
            Self::Narrow => "a narrow gap",
            Self::Rough => "a rough surface",
            Self::Marked => "a way or door that is not for wheelchairs",
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Go { lift, manoeuvre, along, past, private } => {
                let text = manoeuvre.text(along);
                f.write_str(&if *lift { format!("Take the lift, then {text}") } else { capitalised(&text) })?;
                f.write_str(if *private { " (private)" } else { "" })?;
                past.iter().try_for_each(|name| write!(f, ", past {name}"))
            }
            Self::Arrive { name, host, entrance, short } => {
                let name = name.as_deref().unwrap_or("your destination");
                write!(f, "{} {name}", if *short { "Stop here, as near as you can get to" } else { "Arrive at" })?;
                host.iter().try_for_each(|host| write!(f, ", in {host}"))?;
                entrance.iter().try_for_each(|entrance| write!(f, "; {entrance}"))
            }
        }
    }
}

impl Manoeuvre {
    /// It begins with a small letter.
    fn text(&self, along: &Along) -> String {
        let (verb, preposition, object) = along.words();
        match self {
            Self::Depart(direction) => format!("head {} {preposition} {object}", compass(*direction)),
            Self::Continue if preposition == "on" => format!("continue on {object}"),
            Self::Continue => format!("{verb} {object}"),
            Self::Turn { degrees, landmark, stays } => {
                let sharpness = match degrees.abs() {
                    ..55.0 => "bear",
                    ..130.0 => "turn",
                    _ => "turn sharp",
                };
                let at = landmark.as_ref().map(|landmark| format!(" {landmark}")).unwrap_or_default();
                let turn = format!("{sharpness} {}{at}", if *degrees < 0.0 { "left" } else { "right" });
                match (along, landmark) {
                    _ if *stays => format!("{turn} to stay on {object}"),
                    (Along::Path(Some(road)), Some(landmark)) if *road == landmark.name => {
                        format!("{turn} and follow the path beside it")
                    }
                    _ => format!("{turn} and {verb} {object}"),
                }
            }
        }
    }
}

impl Along {
    /// Such as "cross", "over" and "the bridge".
    fn words(&self) -> (&'static str, &'static str, String) {
        let climb = |rise: f32, object| match rise {
            0.5.. => ("go up", "up", object),
            ..-0.5 => ("go down", "down", object),
            _ => ("take", "by", object),
        };
        let (verb, preposition, object) = match self {
            Self::Named(name) => ("follow", "on", name.as_str()),
            Self::Path(Some(road)) => return ("follow", "on", format!("the path beside {road}")),
            Self::Path(None) => ("follow", "on", "the path"),
            Self::Road => ("follow", "on", "the road"),
            Self::Steps { rise } => climb(*rise, "the steps"),
            Self::Ramp { rise } => climb(*rise, "the ramp"),
            Self::Escalator => ("take", "by", "the escalator"),
            Self::StepsRamp => ("take", "by", "the ramp beside the steps"),
            Self::Lift => ("take", "by", "the lift"),
            Self::Bridge => ("cross", "over", "the bridge"),
            Self::Pier => ("follow", "along", "the pier"),
            Self::Underpass => ("go through", "through", "the underpass"),
            Self::Square(name) => ("cross", "across", name.as_deref().unwrap_or("the square")),
            Self::Tarmac => ("cross", "across", "the paved area"),
            Self::OpenGround => ("cross", "across", "open ground"),
        };
        (verb, preposition, object.to_owned())
    }
}

impl fmt::Display for Landmark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", if self.is_close { "at" } else { "near" }, self.name)
    }
}

impl fmt::Display for Entrance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = match self.degrees {
            ..-45.0 => "on your left",
            45.0.. => "on your right",
            _ => "ahead",
        };
        let private = if self.private { "private " } else { "" };
        write!(f, "the {private}{} is {side}", if self.main { "main entrance" } else { "door" })
    }
}

impl Warning {
    /// One or two full sentences.
    pub(crate) fn text(&self, campus: &Campus) -> String {
        let name = |restriction: &Restriction| capitalised(&restriction.name(campus));
        match self {
            Self::Avoids(restriction) => {
                format!("{}. This route avoids it.", capitalised(&restriction.why_shut(campus)))
            }
            Self::NoStepFreeDoor { target, metres, at_start } => format!(
                "The map shows no step-free door of {} with a step-free way to it. The route {} at the nearest point \
                 that can be reached, {:.0} m from the building.",
                target.name(campus),
                if *at_start { "begins" } else { "ends" },
                metres.max(1.0)
            ),
            Self::EndsShort { target, metres } => format!(
                "The route ends at the nearest point that can be reached, {metres:.0} m from {}.",
                target.name(campus)
            ),
            Self::TooSteep { slope, limit, at, way, near } => {
                let on = way.map(|way| format!(" on {}", Restriction::Way(way).name(campus))).unwrap_or_default();
                let near = near.as_ref().map(|near| format!(" near {}", near.name)).unwrap_or_default();
                let decimals = usize::from(slope - limit < 1.0);
                format!(
                    "No step-free route keeps to a slope of {limit}%. This is the gentlest, and its steepest part is \
                     {slope:.decimals$}%{on}{near}, at {}.",
                    campus.frame.lat_lon(*at)
                )
            }
            Self::Private(restriction) => {
                format!("{} is private. The route uses it only because an end lies behind it.", name(restriction))
            }
            Self::OpeningHours(restriction) => {
                format!("{} has opening hours: {}.", name(restriction), restriction.hours(campus))
            }
            Self::Limited(restriction) => format!("{} is hard to pass in a wheelchair.", name(restriction)),
            Self::Unpaved { metres } => format!("The route crosses {metres:.0} m of ground where no path is mapped."),
            Self::UncertainDoor { building, mapped } => {
                let name = Target::Building(*building).name(campus);
                match mapped {
                    true => format!("The map does not say whether this door of {name} is step-free."),
                    false => {
                        format!("No step-free door of {name} is mapped, so the route ends where a door is likely.")
                    }
                }
            }
            Self::Slopes(SlopeSource::Coarse(spacing)) => format!(
                "The elevation is too coarse to show ramps, at {spacing:.0} m between samples, so slopes may be steeper."
            ),
            Self::Slopes(_) => {
                "There is no elevation, so slopes are unknown except where the map gives one.".to_owned()
            }
        }
    }
}

impl Restriction {
    /// What a visitor would call it, such as "the gate" or "Long Walk".
    fn name(self, campus: &Campus) -> String {
        let door_of = |name: Option<&String>| name.map_or("the door".to_owned(), |name| format!("the door of {name}"));
        match self {
            Self::Closure(i) => match (&campus.closures[i].shape, &campus.closures[i].name) {
                (SiteShape::Point { .. }, name) => door_of(name.as_ref()),
                (SiteShape::Strip { .. }, name) => name.clone().unwrap_or_else(|| "a path".to_owned()),
                (SiteShape::Area(_), _) => "an area".to_owned(),
            },
            Self::Door(building, _) => door_of(campus.buildings[building].names.name.as_ref()),
            Self::Way(i) | Self::Kerbside(i) if let Some(name) = &campus.ways[i].name => name.clone(),
            _ => format!("the {}", self.noun(campus)),
        }
    }

    fn noun(self, campus: &Campus) -> &'static str {
        match self {
            Self::Way(i) | Self::Kerbside(i) => match campus.ways[i].kind {
                WayKind::Motorway => "motorway",
                WayKind::Road | WayKind::Service => "road",
                WayKind::Path => "path",
                WayKind::Steps => "stairway",
            },
            Self::Site(i) => match campus.access.sites[i].kind {
                SiteKind::Gate => "gate",
                SiteKind::Barrier => "barrier",
                SiteKind::Kerb => "kerb",
                SiteKind::Lift => "lift",
                SiteKind::Railway => "railway",
                SiteKind::Steps => "stairway",
                SiteKind::Pitch => "pitch",
                SiteKind::Bed => "planted bed",
                SiteKind::Garden => "garden",
                SiteKind::Grounds => "area",
            },
            Self::Closure(_) => "closure",
            Self::Door(..) => "door",
        }
    }

    fn hours(self, campus: &Campus) -> &str {
        self.access(campus).hours.map_or("", |i| campus.access.opening_hours[i as usize].text())
    }

    /// For whoever looks after the map, such as "the closed road way/12".
    pub(super) fn describe(self, campus: &Campus) -> String {
        let (id, access, noun) = match self {
            Self::Way(i) | Self::Kerbside(i) => (&campus.ways[i].id, self.access(campus), self.noun(campus)),
            Self::Site(i) => (&campus.access.sites[i].id, self.access(campus), self.noun(campus)),
            Self::Closure(_) | Self::Door(..) => return self.name(campus),
        };
        match access.permission {
            _ if matches!(noun, "motorway" | "railway") => format!("the {noun} {id}"),
            Permission::Closed => format!("the closed {noun} {id}"),
            _ if access.one_way.is_some() => format!("the one-way {noun} {id}"),
            _ => format!("the {noun} {id}"),
        }
    }

    /// Such as "Long Walk is closed until 2027-03-14: Resurfacing".
    pub(super) fn why_shut(self, campus: &Campus) -> String {
        match self {
            Self::Closure(i) => {
                format!("{} is closed{}", self.name(campus), campus.closures[i].terms().trim_end_matches('.'))
            }
            _ => format!("{} is closed at this time; its hours are {}", self.name(campus), self.hours(campus)),
        }
    }
}
