//! Somewhere to go.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{
    campus::{Campus, Names, Rect, plane::distance_to_segment},
    formats::language::Language,
};

/// Somewhere that a search finds, or that a route or a tour goes to. Buildings and places are indices, which edits do
/// not change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Target {
    Building(usize),
    Place(usize),
    Point(Vec2),
}

impl Target {
    /// Such as `way/123`; for a point, `LAT,LON`.
    pub(crate) fn id(self, campus: &Campus) -> String {
        match self {
            Self::Building(i) => campus.buildings[i].id.clone(),
            Self::Place(i) => campus.places[i].id.clone(),
            Self::Point(at) => campus.frame.lat_lon(at).to_string(),
        }
    }

    pub(crate) fn names(self, campus: &Campus) -> Option<&Names> {
        match self {
            Self::Building(i) => Some(&campus.buildings[i].names),
            Self::Place(i) => Some(&campus.places[i].names),
            Self::Point(_) => None,
        }
    }

    /// What to call it: a name, else a code, else its kind, else its id.
    pub fn name(self, campus: &Campus) -> String {
        self.name_in(campus, &Language::default())
    }

    /// The same, for a reader of that language.
    pub fn name_in(self, campus: &Campus, language: &Language) -> String {
        let names = self.names(campus);
        let other = || names.and_then(|names| names.others.iter().chain(&names.codes).next()).map(String::as_str);
        let name = names.and_then(|names| names.name_in(language)).or_else(other).map(str::to_owned);
        name.or_else(|| Some(capitalised(&self.kind_in(campus, language)?))).unwrap_or_else(|| self.id(campus))
    }

    pub fn kind_in(self, campus: &Campus, language: &Language) -> Option<String> {
        Some(language.kind(self.kind(campus)?))
    }

    pub fn kind(self, campus: &Campus) -> Option<&str> {
        self.names(campus)?.kinds.first().map(String::as_str)
    }

    pub fn at(self, campus: &Campus) -> Vec2 {
        match self {
            Self::Building(i) => campus.buildings[i].centre,
            Self::Place(i) => campus.places[i].at,
            Self::Point(at) => at,
        }
    }

    /// The building that it is, or that it is in.
    pub fn building(self, campus: &Campus) -> Option<usize> {
        match self {
            Self::Building(i) => Some(i),
            Self::Place(i) => campus.places[i].building,
            Self::Point(_) => None,
        }
    }

    /// The building that it is in, if that has a name of its own.
    pub(crate) fn host(self, campus: &Campus) -> Option<Self> {
        let building = self.building(campus)?;
        let name = campus.buildings[building].names.name.as_ref()?;
        (*name != self.name(campus)).then_some(Self::Building(building))
    }

    /// The other named buildings within `reach` of its middle, nearest first, each with the metres to its walls. A lone
    /// letter or number is no help as a name.
    pub(crate) fn neighbours(self, campus: &Campus, reach: f32) -> Vec<(f32, Self)> {
        let (at, own) = (self.at(campus), self.name(campus));
        let neighbour = |i: usize| {
            let building = &campus.buildings[i];
            building.names.name.as_ref().filter(|name| name.len() > 2 && **name != own)?;
            let metres = building.outline.edges().map(|edge| distance_to_segment(at, edge)).reduce(f32::min)?;
            (metres <= reach && self.building(campus) != Some(i)).then_some((metres, i))
        };
        let mut near: Vec<_> = campus.buildings.indices_in(Rect::around(at, reach)).filter_map(neighbour).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        near.into_iter().map(|(metres, i)| (metres, Self::Building(i))).collect()
    }

    pub(crate) fn prominence(self, campus: &Campus) -> f32 {
        match self {
            Self::Building(i) => campus.buildings[i].prominence,
            Self::Place(i) => campus.places[i].prominence,
            Self::Point(_) => 0.0,
        }
    }

    /// Whether it is a building or a place of this campus, which one that a face sends may no longer be.
    pub(crate) fn exists(self, campus: &Campus) -> bool {
        match self {
            Self::Building(i) => campus.buildings.get(i).is_some_and(|building| building.stands()),
            Self::Place(i) => i < campus.places.len() && !self.is_demolished(campus),
            Self::Point(_) => false,
        }
    }

    /// Whether the plan has taken away the building that it is, or is in.
    pub(crate) fn is_demolished(self, campus: &Campus) -> bool {
        self.building(campus).is_some_and(|i| !campus.buildings[i].stands())
    }

    /// The campus that knows its names: a demolished building has them only on the map.
    pub(super) fn namer(self, campus: &Campus) -> &Campus {
        let is_mapped = self.building(campus).is_some_and(|i| i < campus.mapped_buildings.len());
        if is_mapped && self.is_demolished(campus) { campus.as_mapped() } else { campus }
    }

    /// Every building and place, demolished or not.
    pub(crate) fn all(campus: &Campus) -> impl Iterator<Item = Self> + use<> {
        (0..campus.buildings.len()).map(Self::Building).chain((0..campus.places.len()).map(Self::Place))
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
