//! What a plan holds.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::{BuildingUse, Closure};
pub use crate::formats::species::TreeKind;
use crate::formats::{
    document::is_default,
    geodesy::LatLon,
    names,
    place::NewPlace,
    scene::{Landmark, PropKind},
    style::{FacadeStyle, RoofShape},
};

/// The edits that turn the campus as mapped into the campus as planned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub buildings: BTreeMap<String, BuildingEdit>,
    pub paths: Vec<NewPath>,
    pub trees: Vec<NewTree>,
    pub props: Vec<NewProp>,
    #[serde(default)]
    pub closures: Vec<Closure>,
    #[serde(default)]
    pub places: Vec<NewPlace>,
    /// The planner's own text, for the report.
    #[serde(default)]
    pub notes: Option<String>,
    #[serde(default)]
    pub views: Vec<ReportView>,
}

/// A place from which the report shows before and after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReportView {
    pub name: String,
    pub at: LatLon,
    /// Degrees clockwise from north, and upward.
    #[serde(default)]
    pub heading: f32,
    #[serde(default)]
    pub pitch: f32,
    /// Metres above the ground; without it the view is from on foot.
    pub height: Option<f32>,
}

/// How a building differs from the map, or with `copy_of` or `outline` a new one. The default is no change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BuildingEdit {
    pub name: Option<String>,
    /// The id of a mapped building.
    pub copy_of: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<LatLon>,
    /// On the `outline`, before any move.
    pub door: Option<LatLon>,
    /// Metres from the mapped or drawn position.
    #[serde(skip_serializing_if = "is_default")]
    pub east: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub north: f64,
    /// Degrees clockwise about the building's centre, seen from above.
    #[serde(skip_serializing_if = "is_default")]
    pub turn: f64,
    pub floors: Option<u16>,
    /// Metres from the ground floor to the highest point.
    pub height: Option<f32>,
    #[serde(rename = "use")]
    pub usage: Option<BuildingUse>,
    /// Gross square metres.
    pub floor_area: Option<f64>,
    pub beds: Option<u32>,
    pub parking_spaces: Option<u32>,
    pub roof: Option<RoofShape>,
    pub facade: Option<FacadeStyle>,
    #[serde(skip_serializing_if = "is_default")]
    pub demolished: bool,
    /// A model in place of its walls and roofs. With `at`, that is a new building.
    pub landmark: Option<Landmark>,
}

/// A path that a plan adds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewPath {
    pub name: Option<String>,
    #[serde(default = "NewPath::usual_width")]
    pub width: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub surface: PathSurface,
    pub points: Vec<LatLon>,
}

/// What a new path is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PathSurface {
    #[default]
    Paving,
    Brick,
    Gravel,
    Asphalt,
}

/// A tree that a plan adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewTree {
    pub at: LatLon,
    #[serde(default)]
    pub kind: TreeKind,
    pub height: Option<f32>,
}

/// A piece of street furniture that a plan adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewProp {
    pub at: LatLon,
    pub kind: PropKind,
    /// Degrees clockwise from north that its front faces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: f32,
}

impl ReportView {
    pub(crate) const MOST: usize = 12;
}

impl Plan {
    /// The ids that the map has to hold for every entry to apply.
    pub(crate) fn mapped_ids(&self) -> Vec<String> {
        let undrawn = self.buildings.iter().filter(|(_, edit)| edit.outline.is_empty() && !edit.is_new_landmark());
        undrawn.map(|(id, edit)| edit.copy_of.as_ref().unwrap_or(id).clone()).collect()
    }

    pub fn landmarks(&self) -> impl Iterator<Item = &Landmark> {
        self.buildings.values().filter_map(|edit| edit.landmark.as_ref())
    }

    /// Whether the same buildings stand in both plans, under the same names, with the same places.
    pub(crate) fn has_names_of(&self, other: &Self) -> bool {
        self.naming().eq(other.naming()) && self.places == other.places
    }

    fn naming(&self) -> impl Iterator<Item = (&String, &Option<String>, bool, &Option<String>)> {
        let named = self.buildings.iter().filter(|(_, edit)| edit.name.is_some() || edit.demolished || edit.is_new());
        named.map(|(id, edit)| (id, &edit.name, edit.demolished, &edit.copy_of))
    }

    /// Changes a building's entry, and drops it if that leaves nothing to say.
    pub fn change(&mut self, id: &str, change: impl FnOnce(&mut BuildingEdit)) {
        let edit = self.buildings.entry(id.to_owned()).or_default();
        change(edit);
        if is_default(edit) {
            self.buildings.remove(id);
        }
    }

    /// Makes in this plan the changes that lead from `from` to `to`, and keeps its other entries.
    pub(crate) fn carry_over(&mut self, from: &Self, to: &Self) {
        self.buildings.retain(|id, _| to.buildings.contains_key(id) || !from.buildings.contains_key(id));
        for (id, edit) in to.buildings.iter().filter(|&(id, edit)| from.buildings.get(id) != Some(edit)) {
            // Each side may have given the same id to a new building of its own.
            let clashes = edit.is_new()
                && !from.buildings.contains_key(id)
                && self.buildings.get(id).is_some_and(|other| other != edit);
            let id = if clashes { self.free_id(|id| to.buildings.contains_key(id)) } else { id.clone() };
            self.buildings.insert(id, edit.clone());
        }
        carry_over(&mut self.paths, &from.paths, &to.paths);
        carry_over(&mut self.trees, &from.trees, &to.trees);
        carry_over(&mut self.props, &from.props, &to.props);
        carry_over(&mut self.closures, &from.closures, &to.closures);
        carry_over(&mut self.places, &from.places, &to.places);
        carry_over(&mut self.views, &from.views, &to.views);
        if from.notes != to.notes {
            self.notes.clone_from(&to.notes);
        }
    }

    /// An id for a new building.
    pub(crate) fn free_id(&self, is_taken: impl Fn(&str) -> bool) -> String {
        names::numbered(|number| format!("new/{number}"), |id| self.buildings.contains_key(id) || is_taken(id))
    }
}

fn carry_over<T: Clone + PartialEq>(list: &mut Vec<T>, from: &[T], to: &[T]) {
    if list == from {
        return *list = to.to_vec();
    }
    list.retain(|item| to.contains(item) || !from.contains(item));
    let added: Vec<T> = to.iter().filter(|item| !from.contains(item) && !list.contains(item)).cloned().collect();
    list.extend(added);
}

impl BuildingEdit {
    pub(crate) const FLOORS: RangeInclusive<u16> = 1..=200;
    pub(crate) const HEIGHT: RangeInclusive<f32> = 2.5..=1000.0;
    pub(crate) const FLOOR_AREA: RangeInclusive<f64> = 1.0..=2e6;
    /// Of beds, and of parking spaces.
    pub(crate) const COUNT: RangeInclusive<u32> = 0..=100_000;
    /// Metres.
    pub(crate) const LOWEST_STOREY: f32 = 2.0;

    /// Whether the floors fit in the height, where both are given.
    pub(crate) fn floors_fit(&self) -> bool {
        self.floors.zip(self.height).is_none_or(|(floors, height)| f32::from(floors) * Self::LOWEST_STOREY <= height)
    }

    pub(crate) fn is_new(&self) -> bool {
        self.copy_of.is_some() || !self.outline.is_empty() || self.is_new_landmark()
    }

    /// Whether it is nothing but a model at a place.
    pub(crate) fn is_new_landmark(&self) -> bool {
        self.landmark.as_ref().is_some_and(|landmark| landmark.at.is_some())
    }
}

impl NewPath {
    pub(crate) const WIDTH: RangeInclusive<f32> = 1.2..=30.0;

    pub(crate) fn usual_width() -> f32 {
        2.5
    }
}

impl PathSurface {
    pub(crate) const ALL: [Self; 4] = [Self::Paving, Self::Brick, Self::Gravel, Self::Asphalt];
}

impl NewTree {
    pub(crate) const HEIGHT: RangeInclusive<f32> = 2.0..=60.0;

    pub(crate) fn height(&self) -> f32 {
        self.height.unwrap_or(match self.kind {
            TreeKind::Broadleaf => 12.0,
            TreeKind::Conifer => 15.0,
            TreeKind::Blossom => 6.5,
            TreeKind::Palm => 10.0,
        })
    }
}
