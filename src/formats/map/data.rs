//! What a map holds, whichever format it came in.

use std::{borrow::Cow, sync::Arc};

use geo::{Coord, LineString, MultiPolygon};
use serde::Serialize;

use crate::formats::geodesy::GeoBounds;

/// The tag of a tree or an entrance that comes from a register.
pub(crate) const REGISTERED: &str = "campus:registered";

/// A map's features, and what reading it had to report.
#[derive(Clone, Debug, Default)]
pub struct MapData {
    /// The box that the file declares, if it declares one.
    pub bounds: Option<GeoBounds>,
    /// Each id once, in an order that does not depend on the file's.
    pub features: Vec<Feature>,
    pub skipped: Vec<SkippedElement>,
    /// About the file as a whole.
    pub warnings: Vec<String>,
    /// The attribution that the data asks for.
    pub credit: Option<String>,
}

/// One thing on a map, with its tags and its geometry.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// Such as `way/123`.
    pub id: String,
    pub tags: Tags,
    pub shape: Shape,
}

/// A feature's geometry. Coordinates are longitude (x) and latitude (y). Ways that share a node have equal coordinates
/// there.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Point(Coord),
    /// A whole way. It may be closed, and then its tags decide whether it is an area.
    Line(LineString),
    /// An assembled multipolygon, or a GeoJSON polygon.
    Area(MultiPolygon),
    /// The runs that remain of a way or multipolygon cut by the extract's edge, joined where their ends meet.
    Cut(Vec<LineString>),
}

/// OpenStreetMap keys and values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tags(pub Vec<(Arc<str>, Arc<str>)>);

impl Tags {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.iter().find(|(k, _)| *k == key).map(|(_, value)| value)
    }

    pub fn is(&self, key: &str, value: &str) -> bool {
        self.get(key) == Some(value)
    }

    /// Whether the key is present with any value but `no`.
    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| value != "no")
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) {
        self.remove(key);
        self.0.push((key.into(), value.into()));
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.0.retain(|(k, _)| &**k != key);
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (&**key, &**value))
    }
}

/// A value on one line and with no control characters, which a terminal would obey and a font cannot draw.
pub(super) fn tidied(value: &str) -> Cow<'_, str> {
    if value.contains(char::is_control) {
        value.split(char::is_control).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ").into()
    } else {
        value.trim().into()
    }
}

/// An element of a map that could not be used as it is, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SkippedElement {
    pub id: String,
    pub reason: String,
}

impl SkippedElement {
    pub(crate) fn new(id: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { id: id.into(), reason: reason.into() }
    }
}
