//! Things to search for that are not themselves buildings.

use geo::{Area, Intersects};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    grounds::{UniversityGrounds, is_university},
    names::{names, prominence},
    shapes::{enclosed, middle},
};
use crate::{
    campus::{Building, Layer, Place, Rect, plane::coord},
    formats::map::{Feature, Shape},
};

/// Kinds that people look for even when they have no name.
const WANTED: [&str; 25] = [
    "bank",
    "bar",
    "bicycle parking",
    "bus stop",
    "cafe",
    "car park",
    "cash machine",
    "charging station",
    "drinking water",
    "fast food",
    "food court",
    "fountain",
    "gym",
    "information",
    "library",
    "lift",
    "pharmacy",
    "pitch",
    "playground",
    "post box",
    "pub",
    "restaurant",
    "swimming pool",
    "toilets",
    "viewpoint",
];

pub(crate) fn read(
    features: &[Feature],
    extent: Rect,
    grounds: &UniversityGrounds,
    buildings: &Layer<Building>,
) -> Vec<Place> {
    let built: FxHashSet<&str> = buildings.iter().map(|building| building.id.as_str()).collect();
    let place = |feature: &Feature| {
        let names = names(&feature.tags);
        let is_wanted = names.kinds.iter().any(|kind| WANTED.contains(&kind.as_str()));
        if names.name.is_none() && (!is_wanted || feature.tags.is("access", "private")) {
            return None;
        }
        let at = middle(&feature.shape, extent)?;
        let area = enclosed(&feature.shape).map_or(0.0, |outline| outline.unsigned_area() as f32);
        let mut holders: Vec<usize> = buildings.indices_in(Rect::around(at, 0.1)).collect();
        holders.retain(|&i| {
            let Building { outline, parts, .. } = &buildings[i];
            outline.0.intersects(&coord(at)) && area < outline.0.unsigned_area() as f32 && !parts[0].canopy
        });
        // The university itself is everywhere on its campus, so it is no sight to go and see.
        let is_everywhere = is_university(&feature.tags) && area > 20_000.0;
        let size = if is_everywhere { 1.0 } else { area.max(8.0) };
        let prominence = prominence(&names, &feature.tags, size, grounds.hold(at) && !is_everywhere);
        let level = feature.tags.get("level").map(|levels| levels.replace(';', ", "));
        Some(Place { id: feature.id.clone(), names, at, building: holders.into_iter().min(), level, prominence })
    };
    features
        .par_iter()
        .filter(|feature| !built.contains(feature.id.as_str()) && is_place(feature))
        .filter_map(place)
        .collect()
}

/// Streets, boundaries and cables have names too, but nobody walks to them.
fn is_place(Feature { tags, shape, .. }: &Feature) -> bool {
    let is_point = matches!(shape, Shape::Point(_));
    match (tags.get("highway"), tags.get("railway")) {
        (Some("pedestrian" | "footway"), _) => tags.has("area") || matches!(shape, Shape::Area(_)),
        (Some(highway), _) => matches!(highway, "bus_stop" | "elevator"),
        (_, Some(railway)) => matches!(railway, "station" | "tram_stop" | "subway_entrance"),
        _ if ["boundary", "route", "power", "public_transport", "entrance"].iter().any(|key| tags.has(key)) => {
            tags.has("amenity") || tags.has("leisure")
        }
        _ => is_point || !tags.has("barrier") || tags.has("amenity") || tags.has("leisure") || tags.has("historic"),
    }
}
