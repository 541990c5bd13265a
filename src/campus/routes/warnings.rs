//! The words for a route's warnings, and for the rules that cause them.

use super::{Restriction, Warning};
use crate::{
    campus::{
        Campus, WayKind,
        access::{Permission, SiteKind, SiteShape, SlopeSource},
        search::{Target, capitalised},
    },
    formats::language::{FluentValue, Language},
};

impl Warning {
    /// One or two full sentences.
    pub(super) fn text(&self, campus: &Campus, language: &Language) -> String {
        let thing = |restriction: Restriction| ("thing", FluentValue::from(restriction.name(campus, language)));
        let name = |target: Target| ("name", FluentValue::from(target.name_in(campus, language)));
        let length = |metres: f32| ("metres", FluentValue::from(metres.max(1.0).round()));
        capitalised(&match *self {
            Self::Avoids(restriction) => {
                language.format("route-avoids", &[("closed", restriction.why_shut(campus, language).into())])
            }
            Self::NoStepFreeDoor { target, metres, at_start: true } => {
                language.format("route-no-door-at-start", &[name(target), length(metres)])
            }
            Self::NoStepFreeDoor { target, metres, at_start: false } => {
                language.format("route-no-door-at-end", &[name(target), length(metres)])
            }
            Self::EndsShort { target, metres } => language.format("route-ends-short", &[name(target), length(metres)]),
            Self::TooSteep { slope, limit, at, way, ref near } => {
                let percent = if slope - limit < 1.0 { (slope * 10.0).round() / 10.0 } else { slope.round() };
                let mut part = language.format("route-steep-part", &[("percent", percent.into())]);
                if let Some(way) = way {
                    part = language.format("route-steep-on", &[("part", part.into()), thing(Restriction::Way(way))]);
                }
                if let Some(near) = near {
                    let landmark = campus.translated(&near.name, language);
                    part = language.format("route-steep-near", &[("part", part.into()), ("landmark", landmark.into())]);
                }
                let position = campus.frame.lat_lon(at).to_string();
                let arguments = [("limit", limit.into()), ("part", part.into()), ("position", position.into())];
                language.format("route-too-steep", &arguments)
            }
            Self::Private(restriction) => language.format("route-is-private", &[thing(restriction)]),
            Self::OpeningHours(restriction) => {
                language.format("route-has-hours", &[thing(restriction), ("hours", restriction.hours(campus).into())])
            }
            Self::Limited(restriction) => language.format("route-is-limited", &[thing(restriction)]),
            Self::Unpaved { metres } => language.format("route-unpaved", &[length(metres)]),
            Self::UncertainDoor { building, mapped: true } => {
                language.format("route-door-unknown", &[name(Target::Building(building))])
            }
            Self::UncertainDoor { building, mapped: false } => {
                language.format("route-door-guessed", &[name(Target::Building(building))])
            }
            Self::Slopes(SlopeSource::Coarse(spacing)) => language.format("route-coarse-elevation", &[length(spacing)]),
            Self::Slopes(_) => language.text("route-no-elevation"),
        })
    }
}

/// Something on the way, by the key that the message `route-thing` knows it by.
pub(super) fn thing(language: &Language, key: &str, name: &str) -> String {
    language.format("route-thing", &[("thing", key.replace(' ', "-").into()), ("name", name.into())])
}

impl Restriction {
    /// What a visitor would call it, such as "the gate" or "Long Walk".
    pub(super) fn name(self, campus: &Campus, language: &Language) -> String {
        let door_of = |name: Option<&str>| match name {
            Some(name) => thing(language, "named-door", campus.translated(name, language)),
            None => thing(language, "door", ""),
        };
        match self {
            Self::Closure(i) => match (&campus.closures[i].shape, campus.closures[i].name.as_deref()) {
                (SiteShape::Point { .. }, name) => door_of(name),
                (SiteShape::Strip { .. }, Some(name)) => campus.translated(name, language).to_owned(),
                (SiteShape::Strip { .. }, None) => thing(language, "some-path", ""),
                (SiteShape::Area(_), _) => thing(language, "some-area", ""),
            },
            Self::Door(building, _) => door_of(campus.buildings[building].names.name.as_deref()),
            Self::Way(i) | Self::Kerbside(i) if let Some(name) = &campus.ways[i].name => {
                campus.translated(name, language).to_owned()
            }
            _ => thing(language, self.noun(campus), ""),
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
            Self::Closure(_) | Self::Door(..) => return self.name(campus, &Language::default()),
        };
        match access.permission {
            _ if matches!(noun, "motorway" | "railway") => format!("the {noun} {id}"),
            Permission::Closed => format!("the closed {noun} {id}"),
            _ if access.one_way.is_some() => format!("the one-way {noun} {id}"),
            _ => format!("the {noun} {id}"),
        }
    }

    /// Such as "Long Walk is closed until 2027-03-14: Resurfacing".
    pub(super) fn why_shut(self, campus: &Campus, language: &Language) -> String {
        let thing = ("thing", FluentValue::from(self.name(campus, language)));
        let Self::Closure(i) = self else {
            return language.format("route-closed-now", &[thing, ("hours", self.hours(campus).into())]);
        };
        let (site, mut closed) = (&campus.closures[i], language.format("route-closed", &[thing]));
        for (id, date) in [("route-closed-from", site.from), ("route-closed-until", site.until)] {
            if let Some(date) = date {
                closed = language.format(id, &[("closed", closed.into()), ("date", date.to_string().into())]);
            }
        }
        match site.reason.trim_end_matches(['.', '。']) {
            "" => closed,
            reason => language.format("route-closed-because", &[("closed", closed.into()), ("reason", reason.into())]),
        }
    }
}
