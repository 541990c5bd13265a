//! Several maps as one.

use std::collections::hash_map::Entry;

use geo::{Area, BooleanOps, BoundingRect, MultiPolygon, Polygon};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};
use rustc_hash::FxHashMap;

use super::{Feature, MapData, REGISTERED, Shape, SkippedElement};
use crate::formats::geodesy::{GeoBounds, metres_per_degree};

/// The share of a building that later ones must cover to replace it.
const SAME_BUILDING: f64 = 0.5;

/// Metres between two layers' places for one tree.
const SAME_TREE: f64 = 4.0;

/// Several layers as one map. Where two hold the same element or the same building, the later wins.
pub fn merge(layers: Vec<MapData>) -> MapData {
    let declared = layers.iter().any(|layer| layer.bounds.is_some());
    let extents = layers.iter().filter(|_| declared).filter_map(|layer| layer.bounds.or_else(|| built_extent(layer)));
    let mut map = MapData { bounds: extents.reduce(GeoBounds::union), ..MapData::default() };
    let mut credits = Vec::new();
    for (index, mut layer) in layers.into_iter().enumerate() {
        credits.extend(layer.credit.filter(|credit| !credits.contains(credit)));
        map.skipped.append(&mut layer.skipped);
        map.warnings.append(&mut layer.warnings);
        if map.features.is_empty() {
            map.features = layer.features;
        } else {
            let new = settle_ids(&mut map, layer.features, index + 1);
            add_over(&mut map, new);
        }
    }
    replace_trees(&mut map);
    map.credit = (!credits.is_empty()).then(|| credits.join("; "));
    map
}

/// Applies the features that `map` already has, and returns the rest.
fn settle_ids(map: &mut MapData, features: Vec<Feature>, layer: usize) -> Vec<Feature> {
    let mut known: FxHashMap<String, usize> = map.features.iter().map(|old| old.id.clone()).zip(0..).collect();
    let mut new = Vec::new();
    for mut feature in features {
        if let Entry::Occupied(entry) = known.entry(feature.id.clone()) {
            let old = &mut map.features[*entry.get()];
            if is_osm_id(&feature.id) || old.shape == feature.shape {
                if !matches!(feature.shape, Shape::Cut(_)) || matches!(old.shape, Shape::Cut(_)) {
                    *old = feature;
                }
                continue;
            }
            // Each register, and each JOSM file, counts from one.
            feature.id = format!("{}@{layer}", feature.id);
        }
        new.push(feature);
    }
    new
}

pub(crate) fn is_osm_id(id: &str) -> bool {
    id.split_once('/')
        .is_some_and(|(kind, number)| matches!(kind, "node" | "way" | "relation") && number.parse::<u64>().is_ok())
}

/// A new building replaces those that it stands on, and takes over the tags that it lacks from one that it matches.
fn add_over(map: &mut MapData, mut new: Vec<Feature>) {
    let outlines: Vec<_> = new.iter().map(outline).collect();
    let boxes = outlines.iter().enumerate().filter_map(|(index, outline)| {
        Some(GeomWithData::new(Rectangle::from_aabb(envelope(outline.as_ref()?)?), index))
    });
    let tree = RTree::bulk_load(boxes.collect());
    map.features.retain(|old| {
        let Some((ground, around)) = outline(old).and_then(|ground| envelope(&ground).map(|around| (ground, around)))
        else {
            return true;
        };
        // OpenStreetMap's own buildings may overlap, and two extracts of it must not thin each other out.
        let rivals = tree.locate_in_envelope_intersecting(around).map(|found| found.data);
        let shares = rivals.filter(|&index| !(is_osm_id(&old.id) && is_osm_id(&new[index].id))).filter_map(|index| {
            let other = outlines[index].as_ref()?;
            Some((index, ground.intersection(other).unsigned_area(), other.unsigned_area()))
        });
        let shares: Vec<_> = shares.collect();
        let Some(&(index, shared, size)) = shares.iter().max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0))) else {
            return true;
        };
        let half = SAME_BUILDING * ground.unsigned_area();
        if shares.iter().map(|share| share.1).sum::<f64>() <= half {
            return true;
        }
        if shared > half && shared > SAME_BUILDING * size {
            inherit(&mut new[index], old);
        }
        map.skipped
            .push(SkippedElement::new(&old.id, format!("{} of a later layer stands in its place", new[index].id)));
        false
    });
    map.features.append(&mut new);
}

/// A registered tree replaces a mapped one where the two stand close enough to be one.
fn replace_trees(map: &mut MapData) {
    let trunk = |feature: &Feature| match feature.shape {
        Shape::Point(at) if feature.tags.is("natural", "tree") => Some(at),
        _ => None,
    };
    let trunks: Vec<_> = map.features.iter().filter(|feature| feature.tags.has(REGISTERED)).filter_map(trunk).collect();
    let Some([east, north]) = trunks.first().map(|first| metres_per_degree(first.y)) else { return };
    let trunks = RTree::bulk_load(trunks.iter().map(|at| [at.x * east, at.y * north]).collect());
    map.features.retain(|old| {
        let near =
            |at: geo::Coord| trunks.locate_within_distance([at.x * east, at.y * north], SAME_TREE.powi(2)).next();
        let may_go = !old.tags.has(REGISTERED) && !old.tags.has("name");
        trunk(old).filter(|_| may_go).and_then(near).is_none()
    });
}

fn inherit(new: &mut Feature, old: &Feature) {
    let measured = new.tags.has("height") || new.tags.has("building:levels");
    for (key, value) in old.tags.iter() {
        let lacking = new.tags.get(key).is_none() || key == "building" && new.tags.is(key, "yes");
        if lacking && !(measured && key == "height") {
            new.tags.set(key, value);
        } else if key == "name" && !new.tags.is(key, value) && !new.tags.has("alt_name") {
            new.tags.set("alt_name", value);
        }
    }
}

fn outline(feature: &Feature) -> Option<MultiPolygon> {
    match &feature.shape {
        _ if !feature.tags.has("building") => None,
        Shape::Area(area) => Some(area.clone()),
        Shape::Line(line) if line.is_closed() => Some(Polygon::new(line.clone(), Vec::new()).into()),
        _ => None,
    }
}

fn envelope(outline: &MultiPolygon) -> Option<AABB<[f64; 2]>> {
    outline.bounding_rect().map(|rect| AABB::from_corners(rect.min().into(), rect.max().into()))
}

/// So that another layer's bounds do not crop a register.
fn built_extent(layer: &MapData) -> Option<GeoBounds> {
    let rects = layer.features.iter().filter_map(|feature| outline(feature)?.bounding_rect());
    rects.map(GeoBounds::from).reduce(GeoBounds::union)
}
