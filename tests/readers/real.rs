use std::{collections::HashMap, fs};

use campus_roam::formats::{
    geodesy::{GeoBounds, LatLon},
    map::{self, MapData},
    raster::{Elevation, read_elevation, terrarium_heights},
};

use super::{read, square_metres};
use crate::support::data;

fn map(name: &str) -> MapData {
    read(fs::read(data(&format!("maps/{name}"))).unwrap())
}

fn ground(name: &str, window: GeoBounds) -> Elevation {
    let path = data(&format!("elevation/{name}"));
    let prj = fs::read_to_string(path.with_extension("prj")).ok();
    read_elevation(name, fs::File::open(path).unwrap(), prj.as_deref(), window).unwrap()
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn every_building_has_the_area_that_osmium_gives() {
    let mut compared = 0;
    for entry in fs::read_dir(data("maps")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let answers = data(&format!("maps/expected/{}.csv", name.split('.').next().unwrap()));
        let Ok(mut answers) = csv::Reader::from_path(answers) else { continue };
        let map = map(&name);
        let features: HashMap<_, _> = map.features.iter().map(|feature| (feature.id.as_str(), feature)).collect();
        for row in answers.records().map(Result::unwrap) {
            let (found, expected) = (square_metres(features[&row[0]]), row[2].parse::<f64>().unwrap());
            // The answers are rounded to a tenth.
            assert!((found - expected).abs() <= 0.05 + 0.005 * expected, "{name} {}: {found}", &row[0]);
            compared += 1;
        }
    }
    assert!(compared > 25_000);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_pbf_cut_between_any_two_blocks_is_refused_or_warned_of() {
    for name in ["uw-seattle-campus", "hhu-duesseldorf", "helsinki-centre", "monaco"] {
        let bytes = fs::read(data(&format!("maps/{name}.osm.pbf"))).unwrap();
        let starts: Vec<usize> = (6..bytes.len()).filter(|&at| bytes[at..].starts_with(b"OSMData")).collect();
        assert!(starts.len() > 2 && read(&bytes).warnings.is_empty());
        for start in starts {
            let said = match map::read(&bytes[..start - 6], &Default::default()) {
                Ok(map) => map.warnings.concat(),
                Err(error) => error.to_string(),
            };
            assert!(said.contains("cut off"), "{name} at {start}: {said}");
        }
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_real_register_needs_no_field_mapping() {
    let map = map("ubc-vancouver.geojson");
    let with = |key| map.features.iter().filter(|feature| feature.tags.has(key)).count();
    assert_eq!(["building", "name", "ref", "short_name", "building:levels"].map(with), [443; 5]);
    assert!(with("height") > 430 && map.features.iter().all(|feature| feature.id.starts_with("VBL")));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_real_overpass_answer_keeps_every_way() {
    let map = map("kumaraguru-walk.overpass.json");
    assert_eq!(map.features.iter().filter(|feature| feature.id.starts_with("way/")).count(), 119);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn the_seattle_elevation_files_agree() {
    let window = map("uw-seattle-campus.osm.pbf").bounds.unwrap();
    let source = ground("seattle-srtm1-4326.tif", window);
    let place = |index: u32| LatLon {
        lat: window.south + (window.north - window.south) * f64::from(index / 50) / 49.0,
        lon: window.west + (window.east - window.west) * f64::from(index % 50) / 49.0,
    };
    for (name, most) in [("4326.asc", 0.001), ("utm10n.tif", 0.3), ("custom-laea.tif", 0.3)] {
        let copy = ground(&format!("uw-derived-{name}"), window);
        let errors = (0..2500).map(place).map(|at| (copy.height(at).unwrap() - source.height(at).unwrap()).abs());
        let mean = errors.sum::<f32>() / 2500.0;
        assert!(mean < most, "{name}: {mean}");
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn monaco_rises_from_the_sea() {
    let window = map("monaco.osm.pbf").bounds.unwrap();
    let ground = ground("N43E007.hgt.zip", window);
    assert_eq!(ground.height(LatLon { lat: window.south, lon: window.east }), Some(0.0));
    assert!(ground.height(LatLon { lat: window.north, lon: window.west }).unwrap() > 400.0);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_real_terrarium_tile_spans_its_canyon() {
    let (side, heights) = terrarium_heights(&fs::read(data("elevation/terrarium-11-385-803.png")).unwrap()).unwrap();
    let (least, most) = heights.iter().fold((f32::MAX, 0.0_f32), |(least, most), &h| (least.min(h), most.max(h)));
    assert!(side == 256 && (least - 715.0).abs() < 1.0 && (most - 2489.0).abs() < 1.0);
}
