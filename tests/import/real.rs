use std::{collections::HashMap, fs, path::PathBuf};

use campus_roam::{
    campus::{ground, plane::edges},
    io,
};
use geo::{GeodesicArea, MultiPolygon, Polygon};
use serde_json::Value;

use crate::support::{data, open, real_campus};

const SEATTLE: [&str; 4] =
    ["seattle-srtm1-4326.tif", "uw-derived-utm10n.tif", "uw-derived-4326.asc", "uw-derived-custom-laea.tif"];

/// The answers count these as buildings, but each is also tagged as a part and lies inside another.
const PARTS: [&str; 8] = [
    "relation/1319473",
    "way/234870674",
    "way/234871242",
    "way/234871779",
    "way/234872351",
    "way/234872358",
    "way/234872359",
    "way/442066732",
];

fn maps() -> Vec<PathBuf> {
    let files = fs::read_dir(data("maps")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.is_file() && path.extension().is_some_and(|extension| extension != "md")).collect()
}

fn area(geometry: &Value) -> f64 {
    let polygons = match geometry["type"].as_str() {
        Some("Polygon") => Value::Array(vec![geometry["coordinates"].clone()]),
        _ => geometry["coordinates"].clone(),
    };
    let polygons: Vec<Vec<Vec<[f64; 2]>>> = serde_json::from_value(polygons).unwrap();
    let polygon = |mut rings: Vec<Vec<[f64; 2]>>| {
        Polygon::new(rings.remove(0).into(), rings.into_iter().map(Into::into).collect())
    };
    polygons.into_iter().map(polygon).collect::<MultiPolygon>().geodesic_area_signed()
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn every_expected_building_is_exported_with_its_area() {
    let mut checked = 0;
    for map in maps() {
        let export: Value = serde_json::from_slice(&io::geojson::write(&open(&map, &[]).campus).unwrap()).unwrap();
        let features = export["features"].as_array().unwrap().iter();
        let areas: HashMap<&str, f64> = features
            .map(|feature| (feature["properties"]["id"].as_str().unwrap(), area(&feature["geometry"])))
            .collect();
        let stem = map.file_prefix().unwrap().display();
        let Ok(mut expected) = csv::Reader::from_path(data(&format!("maps/expected/{stem}.csv"))) else { continue };
        for row in expected.records().map(Result::unwrap).filter(|row| !PARTS.contains(&&row[0])) {
            let (expected, found) = (row[2].parse::<f64>().unwrap(), areas.get(&row[0]));
            // The answers are rounded to a tenth of a square metre.
            let is_close = |found: &f64| (found - expected).abs() <= (expected * 0.02).max(0.051);
            assert!(found.is_some_and(is_close), "{stem} {}: {found:?}, not {expected}", &row[0]);
            checked += 1;
        }
    }
    assert!(checked > 30_000);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn buildings_sit_on_every_elevation_file_that_covers_them() {
    let seattle = ["uw-seattle-campus.osm.pbf", "seattle-udistrict.osm.gz"].map(|map| SEATTLE.map(|dem| (map, dem)));
    for (map, dem) in seattle.into_iter().flatten().chain([("monaco.osm.pbf", "N43E007.hgt.zip")]) {
        let campus = open(data(&format!("maps/{map}")), &[data(&format!("elevation/{dem}"))]).campus;
        for building in campus.buildings.iter() {
            let corners = building.parts.iter().flat_map(|part| edges(&part.outline));
            let ground: Vec<f32> = corners.map(|[corner, _]| campus.terrain.height(corner)).collect();
            let highest = ground.iter().copied().fold(f32::MIN, f32::max);
            let is_buried = building.base + building.height < highest + building.height.min(2.0) * 0.8;
            assert!(!is_buried && building.base < highest + 3.0, "{map} on {dem}: {}", building.id);
            assert!(!building.doors.is_empty(), "{map}: {} has no door", building.id);
        }
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn bases_agree_across_the_seattle_elevation_files() {
    let on = |dem| open(data("maps/uw-seattle-campus.osm.pbf"), &[data(&format!("elevation/{dem}"))]).campus;
    let campuses = SEATTLE.map(on);
    let spread = |i: usize| {
        let bases = campuses.iter().map(|campus| campus.buildings[i].base);
        bases.clone().fold(f32::MIN, f32::max) - bases.fold(f32::MAX, f32::min)
    };
    let count = campuses[0].buildings.len();
    let agreeing = (0..count).filter(|&i| spread(i) <= 2.0).count();
    assert!(agreeing * 100 >= count * 95, "{agreeing} of {count}");
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn the_real_campus_is_the_same_every_time_with_no_trunk_in_a_path() {
    let (campus, again) = (real_campus().campus, real_campus().campus);
    assert_eq!(campus.name, "University of Washington");
    assert!(campus.buildings[..] == again.buildings[..] && campus.areas[..] == again.areas[..]);
    assert!(campus.trees[..] == again.trees[..] && campus.props[..] == again.props[..]);
    assert!(
        campus.trees.len() > 1000 && campus.trees.iter().all(|tree| ground::way_at(&campus, tree.at, 0.4).is_none())
    );
}
