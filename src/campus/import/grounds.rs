//! The land that belongs to the university.

use geo::{Area, MultiPolygon};
use glam::Vec2;

use super::shapes::{clipped, enclosed, holds};
use crate::{
    campus::Rect,
    formats::map::{Feature, Tags},
};

/// The share of a map that a university must cover to give it its name.
const NAMING_SHARE: f32 = 0.1;

/// The university's name and boundary, where the map has them.
pub struct UniversityGrounds {
    pub name: Option<String>,
    outline: MultiPolygon,
    rect: Rect,
}

impl UniversityGrounds {
    /// A map may show several universities; the one that covers most of it is its subject.
    pub fn find(features: &[Feature], extent: Rect) -> Self {
        let outlines = features.iter().filter(|feature| is_university(&feature.tags) && !feature.tags.has("building"));
        let largest = outlines
            .filter_map(|feature| Some((feature.tags.get("name"), clipped(enclosed(&feature.shape)?, extent))))
            .filter(|(_, outline)| !outline.0.is_empty())
            .max_by(|(_, a), (_, b)| a.unsigned_area().total_cmp(&b.unsigned_area()));
        let (name, outline) = largest.unwrap_or((None, MultiPolygon::empty()));
        let name = name.filter(|_| outline.unsigned_area() as f32 > extent.size().element_product() * NAMING_SHARE);
        Self { name: name.map(str::to_owned), rect: Rect::of_shape(&outline), outline }
    }

    pub fn hold(&self, point: Vec2) -> bool {
        self.rect.contains(point) && holds(&self.outline, point)
    }
}

pub fn is_university(tags: &Tags) -> bool {
    ["amenity", "building"].iter().any(|key| matches!(tags.get(key), Some("university" | "college")))
}
