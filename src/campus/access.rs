//! Who may pass where. Ways and doors each have an [`Access`]; the rest of the rules are in the [`AccessMap`].

use geo::Polygon;
use glam::Vec2;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::Rect;
use crate::formats::{
    opening_hours::OpeningHours,
    plan::{Closure, ClosureDate},
};

/// What the map says about passing along a way, through a gate or a door, or over an area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Access {
    pub(crate) permission: Permission,
    /// An index into [`AccessMap::opening_hours`].
    pub(crate) hours: Option<u32>,
    pub(crate) wheelchair: Wheelchair,
    pub(crate) one_way: Option<OneWay>,
    /// Rise over run, where the map gives a figure.
    pub(crate) incline: Option<f32>,
    pub(crate) lift: bool,
}

impl Access {
    pub fn is_step_free(&self) -> bool {
        !matches!(self.wheelchair, Wheelchair::No(_))
    }

    /// Whether it matters to any route.
    pub(crate) fn is_restricted(&self) -> bool {
        Self { wheelchair: Wheelchair::Unknown, ..*self } != Self::default() || self.wheelchair > Wheelchair::Unknown
    }
}

/// Whether a visitor on foot may pass, from the least strict to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Permission {
    #[default]
    Public,
    /// Only on the way to or from what lies behind it.
    Private,
    Closed,
}

/// Whether a wheelchair can pass, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Wheelchair {
    Yes,
    /// The map shows nothing in the way.
    #[default]
    Unknown,
    /// With effort or help.
    Limited,
    No(Hindrance),
}

/// What stops a wheelchair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Hindrance {
    Steps,
    Escalator,
    Kerb,
    /// A stile, a turnstile or a kissing gate.
    Stile,
    Narrow,
    Rough,
    /// The map says `wheelchair=no`, and not why.
    Marked,
}

/// The one direction that a way may be walked in, by the order of its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OneWay {
    Forward,
    Backward,
}

/// The rules of a campus that belong to no way or door.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AccessMap {
    pub(crate) sites: Vec<RestrictedSite>,
    /// Sorted by their text.
    pub(crate) opening_hours: Vec<OpeningHours>,
    pub(crate) slopes: SlopeSource,
}

/// How far the slopes of the ground can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum SlopeSource {
    /// There is no elevation, so the ground is drawn flat.
    #[default]
    Absent,
    /// Samples this many metres apart, which show a hill but not a ramp.
    Coarse(f32),
    Fine,
}

/// A gate, a railway, a pitch or the like, and who may pass it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RestrictedSite {
    pub(crate) id: String,
    pub(crate) kind: SiteKind,
    pub(crate) access: Access,
    pub(crate) shape: SiteShape,
}

/// What a restricted site is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SiteKind {
    Gate,
    /// Any other barrier at one point of a way, such as a stile or a chain.
    Barrier,
    Kerb,
    Lift,
    Railway,
    Steps,
    Pitch,
    Bed,
    Garden,
    Grounds,
}

/// The ground that a rule covers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum SiteShape {
    /// It governs the ways through it, and the ground within `radius`.
    Point { at: Vec2, radius: f32 },
    /// It governs the ground, and leaves the ways that cross it to their own rules.
    Strip { points: Vec<Vec2>, width: f32 },
    /// As a strip does.
    Area(Polygon),
}

impl SiteShape {
    pub(crate) fn rect(&self) -> Rect {
        match self {
            Self::Point { at, radius } => Rect::around(*at, *radius),
            Self::Strip { points, width } => Rect::of_points(points.iter().copied()).grown(width / 2.0),
            Self::Area(outline) => Rect::of_shape(outline),
        }
    }
}

/// One of a plan's closures, placed on the campus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClosedSite {
    /// Its index among the plan's closures.
    pub(crate) index: usize,
    /// The name of the path, or of the door's building.
    pub(crate) name: Option<String>,
    /// A point for a door, a strip for a path.
    pub(crate) shape: SiteShape,
    /// The indices of the ways that a closed path is part of.
    pub(crate) ways: Vec<usize>,
    /// The runs of fencing that stand while it is in force.
    pub(crate) fences: Vec<Vec<Vec2>>,
    pub(crate) reason: String,
    pub(crate) from: Option<ClosureDate>,
    pub(crate) until: Option<ClosureDate>,
}

impl ClosedSite {
    /// Such as "Door of Kane Hall".
    pub(crate) fn title(&self) -> String {
        match (&self.shape, &self.name) {
            (SiteShape::Point { .. }, name) => name.as_ref().map_or("Door".to_owned(), |it| format!("Door of {it}")),
            (SiteShape::Strip { .. }, name) => name.clone().unwrap_or_else(|| "Path".to_owned()),
            (SiteShape::Area(_), _) => "Area".to_owned(),
        }
    }

    /// Where its sign stands on a map.
    pub(crate) fn middle(&self) -> Vec2 {
        match &self.shape {
            SiteShape::Strip { points, .. } => points[(points.len() - 1) / 2].midpoint(points[points.len() / 2]),
            shape => shape.rect().centre(),
        }
    }
    /// With no time in particular, every closure counts.
    pub(crate) fn is_in_force(&self, time: Option<DateTime>) -> bool {
        Closure { from: self.from, until: self.until, ..Closure::default() }.is_in_force(time)
    }

    /// The dates and the reason, to follow the word "closed".
    pub(crate) fn terms(&self) -> String {
        Closure { from: self.from, until: self.until, reason: self.reason.clone(), ..Closure::default() }.terms()
    }
}
