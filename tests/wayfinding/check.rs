use std::{ffi::OsStr, fs};

use campus_roam::{
    campus::{Campus, routes::RouteNetwork, search::Target},
    formats::geodesy::LatLon,
};
use glam::{Vec3, Vec3Swizzles};
use serde_json::{Value, json};

use crate::{support, walking::campuses::is_in_building};

/// The report, and the properties and points of each line of the trace.
pub fn check(campus: &Campus, input: &[&dyn AsRef<OsStr>]) -> (Value, Vec<(Value, Vec<Vec3>)>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.geojson");
    let output = support::command().arg("check").args(input).args(["--json", "--trace"]).arg(&path).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(i32::from(report["problems"] != json!([]))));
    let trace: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let line = |feature: &Value| {
        let positions: Vec<[f64; 3]> = serde_json::from_value(feature["geometry"]["coordinates"].clone()).unwrap();
        let local = |[lon, lat, y]: [f64; 3]| campus.frame.local(LatLon { lat, lon }).extend(y as f32).xzy();
        (feature["properties"].clone(), positions.into_iter().map(local).collect())
    };
    (report, trace["features"].as_array().unwrap().iter().map(line).collect())
}

/// Every building that counts as reached has an unbroken trail from the start to one of its doors.
pub fn assert_honest(campus: &Campus, report: &Value, trace: &[(Value, Vec<Vec3>)]) {
    let mut reached = 0;
    for (properties, trail) in trace {
        assert!(trail.windows(2).all(|pair| pair[0].distance(pair[1]) <= 1.0), "{properties} has a gap");
        assert!(!trail.iter().any(|&feet| is_in_building(campus, feet)), "{properties} enters a building");
        let building = campus.buildings.iter().find(|building| properties["id"] == building.id);
        if let Some(building) = building.filter(|_| properties["reached"] == true) {
            assert_eq!(trail[0], trace[0].1[0], "{properties} begins elsewhere");
            assert!(building.doors.iter().any(|door| door.at.distance(trail[trail.len() - 1]) < 2.02), "{properties}");
            reached += 1;
        }
    }
    assert_eq!(report["reached"], reached);
}

#[test]
fn every_named_building_and_tour_of_the_built_in_campus_is_walked() {
    let campus = support::open("demo", &[]).campus;
    let (report, trace) = check(&campus, &[&"demo"]);
    // Many of its paths run under porticoes.
    assert!(!report["blocked_paths"].to_string().contains("the building"), "{:#}", report["blocked_paths"]);
    let named = campus.buildings.iter().filter(|building| building.names.name.is_some()).count();
    assert!(report["destinations"] == named && report["reached"] == named, "{report:#}");
    assert!(report["problems"] == json!([]) && report["tours_completed"] == report["tours"], "{report:#}");
    assert_honest(&campus, &report, &trace);
}

/// A way of an OSM file, through points in ten-thousandths of a degree.
fn way(id: usize, tags: &[(&str, &str)], points: &[[u8; 2]]) -> String {
    let node = |&[x, y]: &[u8; 2]| (1000 * (1 + u32::from(x)) + u32::from(y), f64::from(x) / 1e4, f64::from(y) / 1e4);
    let (mut nodes, mut body) = (String::new(), String::new());
    for (id, lon, lat) in points.iter().map(node) {
        nodes += &format!(r#"<node id="{id}" lat="{lat}" lon="{lon}"/>"#);
        body += &format!(r#"<nd ref="{id}"/>"#);
    }
    body.extend(tags.iter().map(|(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#)));
    format!(r#"{nodes}<way id="{id}">{body}</way>"#)
}

#[test]
fn a_fenced_building_and_a_blocked_path_are_reported_with_place_and_cause() {
    let square = |x, y, side| [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]];
    let ways = [
        way(1, &[("building", "yes"), ("name", "Open Hall")], &square(3, 3, 4)),
        way(2, &[("building", "yes"), ("name", "Shut Hall")], &square(14, 14, 2)),
        way(3, &[("barrier", "fence")], &square(13, 13, 4)),
        way(4, &[("highway", "footway")], &[[1, 10], [19, 10]]),
        way(5, &[("building", "yes")], &square(9, 9, 2)),
    ];
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.osm");
    let bounds = r#"<bounds minlat="0" minlon="0" maxlat="0.002" maxlon="0.002"/>"#;
    fs::write(&map, format!(r#"<osm version="0.6">{bounds}{}</osm>"#, ways.concat())).unwrap();
    let campus = support::open(&map, &[]).campus;
    let (report, trace) = check(&campus, &[&map]);
    assert!(report["destinations"] == 2 && report["reached"] == 1, "{report:#}");
    assert_honest(&campus, &report, &trace);
    let (problem, blocked) = (&report["problems"][0], &report["blocked_paths"][0]);
    assert_eq!(problem["id"], "way/2");
    assert_eq!(problem["reason"], "Shut Hall was not reached: it is cut off by the fence way/3");
    assert!((0.0013..0.0017).contains(&problem["lat"].as_f64().unwrap()));
    assert!(blocked["id"] == "way/4" && blocked["reason"] == "the path is blocked by the building way/5", "{blocked}");
}

#[test]
fn a_map_of_very_many_named_buildings_is_walked_from_door_to_door() {
    const SIDE: u8 = 34;
    let square = |x, y, side| [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]];
    let corners = (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (1 + 3 * x, 1 + 3 * y)));
    let hall = |(i, (x, y))| way(i, &[("building", "yes"), ("name", &format!("Hall {i}"))], &square(x, y, 1));
    let ways: String =
        (2..).zip(corners).map(hall).chain([way(1, &[("barrier", "fence")], &square(0, 0, 3))]).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("many.osm");
    fs::write(&path, format!("<osm>{ways}</osm>")).unwrap();
    let (report, trace) = check(&support::open(&path, &[]).campus, &[&path]);
    let count = usize::from(SIDE).pow(2);
    assert!(report["reached"] == count - 1 && report["problems"][0]["id"] == "way/2", "{report:#}");
    let metres: f32 = trace.iter().flat_map(|(_, trail)| trail.windows(2)).map(|pair| pair[0].distance(pair[1])).sum();
    assert!(metres < 100.0 * count as f32, "{metres} m");
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_door_behind_a_stepped_building_on_a_steep_slope_is_reached() {
    let campus =
        support::open(support::data("maps/monaco.osm.pbf"), &[support::data("elevation/N43E007.hgt.zip")]).campus;
    let stepped = campus.buildings.iter().position(|building| building.id == "way/49209405").unwrap();
    assert!(!campus.buildings[stepped].unstepped.is_empty());
    assert!(RouteNetwork::new(&campus).region_of(Target::Building(stepped), false).is_some());
}
