//! Which buildings have shops on their ground floor.

use geo::Intersects;
use rustc_hash::FxHashSet;

use super::Footprint;
use crate::{
    campus::{Layer, Rect, plane::vec2},
    formats::map::{Feature, Shape, Tags},
};

/// The ids of the buildings that are shops or hold one.
pub(crate) fn holders<'a>(features: &[Feature], buildings: &'a Layer<Footprint>) -> FxHashSet<&'a str> {
    let points = features.iter().filter_map(|feature| match feature.shape {
        Shape::Point(at) if is_shop(&feature.tags) => Some(at),
        _ => None,
    });
    let holding = points
        .flat_map(|at| buildings.within(Rect::around(vec2(at), 0.1)).filter(move |own| own.outline.intersects(&at)));
    let whole = buildings.iter().filter(|own| is_shop(&own.feature.tags) || own.feature.tags.is("building", "retail"));
    holding.chain(whole).map(|own| own.feature.id.as_str()).collect()
}

fn is_shop(tags: &Tags) -> bool {
    let serves =
        matches!(tags.get("amenity"), Some("cafe" | "restaurant" | "fast_food" | "bar" | "pub" | "bank" | "pharmacy"));
    (serves || tags.has("shop")) && tags.get("level").is_none_or(|levels| levels.split(';').any(|level| level == "0"))
}
