//! Maps, rasters and lengths, from bytes to plain data.

mod damage;
mod drapes;
mod elevation;
mod geojson;
mod layers;
mod lengths;
mod multipolygons;
mod osm;
mod packings;
mod real;
mod refusals;
mod registers;
mod samples;
mod systems;
mod tiffs;

use std::collections::BTreeMap;

use campus_roam::formats::{
    geodesy::metres_per_degree,
    map::{self, Feature, MapData, Shape},
};
use geo::{Area, BoundingRect, MultiPolygon, Polygon};

fn read(bytes: impl AsRef<[u8]>) -> MapData {
    map::read(bytes.as_ref(), &BTreeMap::new()).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    format!("{:#}", map::read(bytes.as_ref(), &BTreeMap::new()).unwrap_err())
}

fn ids(map: &MapData) -> Vec<&str> {
    map.features.iter().map(|feature| feature.id.as_str()).collect()
}

fn skipped(map: &MapData) -> Vec<&str> {
    map.skipped.iter().map(|skipped| skipped.id.as_str()).collect()
}

fn feature<'a>(map: &'a MapData, id: &str) -> &'a Feature {
    map.features.iter().find(|feature| feature.id == id).unwrap_or_else(|| panic!("no {id}"))
}

fn outline(feature: &Feature) -> MultiPolygon {
    match &feature.shape {
        Shape::Area(area) => area.clone(),
        Shape::Line(line) if line.is_closed() => Polygon::new(line.clone(), Vec::new()).into(),
        other => panic!("{} is no area: {other:?}", feature.id),
    }
}

fn square_metres(feature: &Feature) -> f64 {
    let outline = outline(feature);
    let [east, north] = metres_per_degree(outline.bounding_rect().unwrap().center().y);
    outline.unsigned_area() * east * north
}

#[track_caller]
fn assert_says(message: &str, words: &str) {
    assert!(message.contains(words), "{message:?} does not say {words:?}");
}

#[track_caller]
fn assert_tags(map: &MapData, id: &str, expected: &[(&str, &str)]) {
    for (key, value) in expected {
        assert_eq!(feature(map, id).tags.get(key), Some(*value), "{key}");
    }
}
