//! White paint on roads, car parks and sports grounds.

mod parking;
mod roads;
mod sports;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use self::parking::BAY_WIDTH;
use super::free_space::FreeSpace;
use crate::{
    campus::{Area, Marking, Surface},
    formats::map::{Feature, Tags},
};

pub(crate) fn paint(features: &[Feature], space: &FreeSpace) -> Vec<Marking> {
    let is_painted = |tags: &Tags| tags.has("highway") || tags.has("leisure") || tags.is("amenity", "parking");
    let painted = features.iter().filter(|feature| is_painted(&feature.tags));
    let tags: FxHashMap<&str, &Tags> = painted.map(|feature| (feature.id.as_str(), &feature.tags)).collect();
    let on_area = |area: &Area| match tags.get(area.id.as_str()) {
        Some(tags) if tags.is("amenity", "parking") && area.surface > Surface::Gravel => parking::bays(area, space),
        Some(tags) if tags.is("leisure", "track") && area.surface == Surface::Track => sports::lanes(&area.outline),
        Some(tags) if tags.is("leisure", "pitch") => sports::pitch(&area.outline, tags.get("sport").unwrap_or("")),
        _ => Vec::new(),
    };
    let mut markings = roads::paint(features, &tags, space);
    markings.par_extend(space.campus.areas.par_iter().flat_map_iter(on_area));
    markings
}
