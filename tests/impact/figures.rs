//! Floor areas from registers, and what a plan takes away.

use std::fs;

use campus_roam::campus::{Campus, Figure, Source, impact::BuildingTotals};
use serde_json::{Value, json};

use super::{assert_within, edited, impact_of, moved, with_path};
use crate::{
    support::{data, open},
    walking::site::Site,
};

/// Buildings of three floors, about 22 m square, each with these properties.
fn register(all: &[Value]) -> Campus {
    let feature = |(i, properties): (usize, &Value)| {
        let (west, mut properties) = (i as f64 * 0.001, properties.clone());
        properties["FLOORS"] = 3.into();
        let ring = [[west, 0.0], [west + 0.0002, 0.0], [west + 0.0002, 0.0002], [west, 0.0002], [west, 0.0]];
        json!({ "type": "Feature", "id": i, "properties": properties, "geometry": { "type": "Polygon", "coordinates": [ring] } })
    };
    let features: Vec<Value> = all.iter().enumerate().map(feature).collect();
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("register.geojson");
    fs::write(&path, json!({ "type": "FeatureCollection", "features": features }).to_string()).unwrap();
    open(path, &[]).campus
}

#[test]
fn a_floor_area_is_read_under_its_usual_names_and_as_people_write_it() {
    let stated = [
        json!({ "GBA": 1200 }),
        json!({ "Gross Floor Area": "1,200" }),
        json!({ "BLDG_GFA": "1.200,0 m²" }),
        json!({ "GSF": "12,917" }),
        json!({ "floor_area": "12917 sq ft" }),
    ];
    for building in register(&stated).buildings.iter() {
        let floor = BuildingTotals::of(building).floor;
        assert_within(floor.total(), 1200.0, 0.1);
        assert_eq!(floor.sources(), "registered");
    }
    let campus = register(&[json!({ "GBA": 0 }), json!({ "GBA": "ask Jo" }), json!({ "GBA": -4 })]);
    assert!(campus.buildings.iter().all(|building| BuildingTotals::of(building).floor.sources() == "guessed"));
    assert_eq!(campus.report.replaced.len(), 2);
}

#[test]
fn areas_that_can_only_be_square_feet_are_taken_so_with_a_warning() {
    let campus = register(&[12_917, 14_000, 15_000].map(|area| json!({ "GBA": area })));
    assert_within(BuildingTotals::of(&campus.buildings[0]).floor.total(), 1200.0, 0.1);
    assert!(campus.report.warnings.iter().any(|warning| warning.contains("square feet")));
}

fn site() -> Campus {
    Site::default()
        .with_box("building=dormitory name=Hall building:levels=4 floor_area=1200 beds=50", [0.0, 0.0, 20.0, 20.0])
        .with_box("building=parking building:levels=2 capacity=30", [50.0, 0.0, 80.0, 10.0])
        .with_box("amenity=parking capacity=40", [100.0, 0.0, 140.0, 20.0])
        .with_box("amenity=parking capacity=7", [-55.0, 5.0, -45.0, 15.0])
        .with("natural=tree", &[[5.0, -50.0]])
        .with("natural=tree", &[[21.0, -45.0]])
        .with("natural=tree", &[[60.0, -45.0]])
        .build()
}

#[test]
fn a_registered_figure_holds_until_the_building_changes_size() {
    let gone = impact_of(&edited(&site(), 0, |edit| edit.demolished = true));
    let lines = ["Beds -50 (registered)", "Footprint -400 m² (measured), floor area -1,200 m² (registered)"];
    assert!(gone.summary().ends_with(&lines.map(String::from)), "{:?}", gone.summary());
    assert_eq!(gone.areas[0].floor.shares(), "67% registered, 33% guessed");
    assert_eq!(impact_of(&moved(&site(), 0, 0.0, 50.0)).growth().floor, Figure::default());

    let raised = impact_of(&edited(&site(), 0, |edit| edit.floors = Some(6))).changes[0].areas[1];
    assert_eq!([raised.floor, raised.beds], [1800, 75].map(|amount| Figure::new(amount, Source::Guessed)));
}

#[test]
fn parking_is_lost_by_the_share_of_a_car_park_that_is_covered() {
    let lost = |campus: &Campus| Figure::default() - impact_of(campus).parking_growth();
    assert_eq!(lost(&moved(&site(), 0, 90.0, 0.0)), Figure::new(10, Source::Guessed));
    assert_eq!(lost(&moved(&site(), 0, -60.0, 0.0)), Figure::new(7, Source::Registered));
    assert_eq!(lost(&with_path(&site(), &[[120.0, -10.0], [120.0, 30.0]])), Figure::new(2, Source::Guessed));
    assert_eq!(lost(&edited(&site(), 1, |edit| edit.demolished = true)), Figure::new(30, Source::Registered));
}

#[test]
fn the_trees_lost_are_those_that_no_longer_stand() {
    let campus = with_path(&moved(&site(), 0, 0.0, -60.0), &[[60.0, -80.0], [60.0, -20.0]]);
    assert!(campus.trees.is_empty());
    assert_eq!(impact_of(&campus).real_trees_lost(), Figure::new(3, Source::Registered));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_real_registers_areas_are_reported_as_it_has_them() {
    let path = data("maps/ubc-vancouver.geojson");
    let file: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let (campus, mut checked) = (open(path, &[]).campus, 0);
    for properties in file["features"].as_array().unwrap().iter().map(|feature| &feature["properties"]) {
        let area = properties["GBA"].as_f64().filter(|&area| area > 0.0);
        if let Some((i, area)) = campus.index_of(properties["BLDG_UID"].as_str().unwrap()).zip(area) {
            assert_eq!(BuildingTotals::of(&campus.buildings[i]).floor, Figure::new(area, Source::Registered));
            checked += 1;
        }
    }
    assert!(checked > 400, "{checked}");
}
