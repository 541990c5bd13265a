//! The land that belongs to the university.

use geo::{Area, BooleanOps, MultiPolygon, unary_union};
use glam::Vec2;

use super::shapes::{clipped, enclosed, holds, middle};
use crate::{
    campus::{Rect, plane::coord},
    formats::map::{Feature, Tags},
};

/// The share of a map that a university must cover to give it its name, unless it was chosen.
const NAMING_SHARE: f32 = 0.1;

/// The university that a map is about.
pub(crate) struct UniversityGrounds {
    pub(crate) name: Option<String>,
    /// Where the sights of a chosen place are to be found.
    pub(crate) tour_area: Option<MultiPolygon>,
    outline: MultiPolygon,
    rect: Rect,
}

impl UniversityGrounds {
    /// A map may show several universities. Its subject is the `chosen` one, or else the one that covers most of it.
    pub(crate) fn find(features: &[Feature], extent: Rect, chosen: Option<&Feature>) -> Self {
        let land = |feature: &Feature| {
            let outline = enclosed(&feature.shape).filter(|_| !feature.tags.has("building"))?;
            Some(clipped(outline, extent)).filter(|outline| !outline.0.is_empty())
        };
        let universities = features.iter().filter(|feature| is_university(&feature.tags));
        let universities = universities.filter_map(|feature| Some((feature.tags.get("name"), land(feature)?)));
        let name = chosen.and_then(|feature| feature.tags.get("name"));
        if let Some(outline) = chosen.and_then(land) {
            return Self::new(name, outline.clone(), Some(outline));
        }
        // A campus that is mapped as a point or a building has only the land that bears its name, or no name.
        if let Some(at) = chosen.filter(|own| is_campus(&own.tags)).and_then(|own| middle(&own.shape, extent)) {
            let is_own =
                |(other, land): &(_, MultiPolygon)| holds(land, at) && Option::is_none(other) || *other == name;
            let (own, others): (Vec<_>, Vec<_>) = universities.partition(is_own);
            let own = unary_union(own.iter().map(|(_, land)| land));
            let neighbours = unary_union(others.iter().map(|(_, land)| land).filter(|land| !holds(*land, at)));
            let rest = || geo::Rect::new(coord(extent.min), coord(extent.max)).to_polygon().difference(&neighbours);
            return Self::new(name, own.clone(), Some(if own.0.is_empty() { rest() } else { own }));
        }
        let largest = universities.max_by(|(_, a), (_, b)| a.unsigned_area().total_cmp(&b.unsigned_area()));
        let (name, outline) = largest.unwrap_or((None, MultiPolygon::empty()));
        let name = name.filter(|_| outline.unsigned_area() as f32 > extent.size().element_product() * NAMING_SHARE);
        Self::new(name, outline, None)
    }

    fn new(name: Option<&str>, outline: MultiPolygon, tour_area: Option<MultiPolygon>) -> Self {
        Self { name: name.map(str::to_owned), tour_area, rect: Rect::of_shape(&outline), outline }
    }

    pub(crate) fn hold(&self, point: Vec2) -> bool {
        self.rect.contains(point) && holds(&self.outline, point)
    }
}

pub(crate) fn is_university(tags: &Tags) -> bool {
    ["amenity", "building"].iter().any(|key| matches!(tags.get(key), Some("university" | "college")))
}

fn is_campus(tags: &Tags) -> bool {
    is_university(tags) || matches!(tags.get("amenity"), Some("school" | "research_institute"))
}
