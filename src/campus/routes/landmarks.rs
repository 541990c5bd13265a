//! The named things by which the spots of a route are known.

use glam::Vec2;

use crate::campus::{Campus, Rect, plane::distance_to_segment};

/// Metres from a landmark within which one is at it, and near it.
const AT: f32 = 25.0;
const NEAR: f32 = 70.0;

/// Something with a name, by which a spot is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    pub name: String,
    /// Whether the spot is at it, and not merely near it.
    pub(crate) is_close: bool,
}

/// The named buildings, and the named places in the open, of part of a campus.
pub(super) struct Landmarks<'a> {
    campus: &'a Campus,
    places: Vec<(Vec2, &'a str)>,
}

impl<'a> Landmarks<'a> {
    /// For spots within `rect`.
    pub(super) fn new(campus: &'a Campus, rect: Rect) -> Self {
        let rect = rect.grown(NEAR);
        let outdoors = campus.places.iter().filter(|place| place.building.is_none() && rect.contains(place.at));
        Self { campus, places: outdoors.filter_map(|place| Some((place.at, place.names.name.as_deref()?))).collect() }
    }

    /// The nearest first. A lone letter or number is no help.
    pub(super) fn near(&self, point: Vec2) -> Vec<Landmark> {
        let buildings = self.campus.buildings.within(Rect::around(point, NEAR)).filter_map(|building| {
            let name = building.names.name.as_deref()?;
            Some((building.outline.edges().map(|wall| distance_to_segment(point, wall)).reduce(f32::min)?, name))
        });
        let mut found: Vec<(f32, &str)> = buildings.collect();
        // A place is small, and so harder to see from afar.
        let places = self.places.iter().filter(|(at, _)| at.distance_squared(point) < NEAR * NEAR);
        found.extend(places.map(|&(at, name)| (2.0 * at.distance(point), name)));
        found.retain(|&(gap, name)| gap < NEAR && name.len() > 2);
        found.sort_by_key(|&(gap, name)| (gap.to_bits(), name));
        found.into_iter().map(|(gap, name)| Landmark { name: name.to_owned(), is_close: gap < AT }).collect()
    }

    pub(super) fn nearest(&self, point: Vec2) -> Option<Landmark> {
        self.near(point).into_iter().next()
    }
}
