//! The targets on real maps.

use std::{ffi::OsStr, path::PathBuf};

use campus_roam::campus::{Campus, tours};

use super::{
    check::{assert_honest, check},
    found, named,
    routes::walk_random_routes,
    tours::{assert_clear_and_smooth, assert_open_ahead, lay_out, share_of_view},
};
use crate::support;

/// Each map, its elevation, and the percentage of its named buildings that must be reached.
const MAPS: [(&str, Option<&str>, u64); 6] = [
    ("uw-seattle-campus.osm.pbf", Some("seattle-srtm1-4326.tif"), 97),
    ("tsinghua.osm", None, 97),
    ("uvic.osm", None, 97),
    ("hhu-duesseldorf.osm.pbf", None, 97),
    ("helsinki-centre.osm.pbf", None, 90),
    ("monaco.osm.pbf", Some("N43E007.hgt.zip"), 90),
];

pub struct Map {
    pub file: PathBuf,
    elevation: Option<PathBuf>,
    percent: u64,
    pub campus: Campus,
}

pub fn maps() -> impl Iterator<Item = Map> {
    MAPS.into_iter().map(|(name, elevation, percent)| {
        let file = support::data(&format!("maps/{name}"));
        let elevation = elevation.map(|name| support::data(&format!("elevation/{name}")));
        Map { campus: support::open(&file, elevation.as_slice()).campus, file, elevation, percent }
    })
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn nearly_every_named_building_is_reached_on_foot() {
    for Map { file, elevation, percent, campus } in maps() {
        let mut input: Vec<&dyn AsRef<OsStr>> = vec![&file];
        input.extend(elevation.iter().flat_map(|file| [&"--dem" as &dyn AsRef<OsStr>, file]));
        let (report, trace) = check(&campus, &input);
        let [reached, all] = ["reached", "destinations"].map(|count| report[count].as_u64().unwrap());
        assert!(reached * 100 >= all * percent, "{file:?}: {:#}", report["problems"]);
        assert!(!report["problems"].to_string().contains("the walker"), "{file:?}: {:#}", report["problems"]);
        assert_honest(&campus, &report, &trace);
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn every_random_route_that_is_offered_can_be_walked() {
    for Map { file, campus, .. } in maps() {
        let (offered, failed) = walk_random_routes(&campus, 500);
        assert!(offered > 300 && failed.is_empty(), "{file:?}, of {offered}: {failed:?}");
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn made_tours_are_walked_smoothly_to_a_clear_view_of_each_building() {
    for Map { file, campus, .. } in maps() {
        let tour = tours::of_scene(&campus, &[]).remove(0);
        let itinerary = lay_out(&campus, tour.stops.clone());
        assert!(itinerary.problems.is_empty() && itinerary.visits.len() == 8, "{file:?}: {:?}", itinerary.problems);
        assert_clear_and_smooth(&campus, &itinerary);
        for (stop, visit) in tour.stops.iter().zip(&itinerary.visits) {
            let building = named(&campus, stop.place.as_ref().unwrap()).building(&campus);
            let share = building.map(|building| share_of_view(&campus, visit.pose, building));
            assert!(share.is_none_or(|share| share > 0.15), "{file:?}: {} fills {share:?}", visit.title);
        }
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn what_visitors_type_finds_the_right_building_first() {
    let campus = support::real_campus().campus;
    for (query, name) in [
        ("suzalo", "Suzzallo Library"),
        ("the hub", "Husky Union Building"),
        ("CSE", "Paul G. Allen Center"),
        ("libary", "Suzzallo Library"),
    ] {
        assert_eq!(found(&campus, query)[0], name);
    }
    let campus = support::open(support::data("maps/tsinghua.osm"), &[]).campus;
    assert_eq!(named(&campus, "图书馆").kind(&campus), Some("library"));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn made_starts_are_open_and_made_captions_say_more_than_a_kind() {
    let others = ["aalto-otaniemi.osm.gz", "malta-msida.osm.pbf", "san-marcos-lima.osm.gz"];
    let others = others.into_iter().map(|name| support::open(support::data(&format!("climates/{name}")), &[]).campus);
    for campus in maps().map(|map| map.campus).chain(others) {
        assert_open_ahead(&campus, tours::start(&campus));
        for stop in tours::of_scene(&campus, &[]).remove(0).stops {
            assert!(stop.text.as_ref().is_some_and(|text| text.len() > 25), "{stop:?}");
        }
    }
}
