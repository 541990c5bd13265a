//! Real worlds, against other tools' answers.

use std::{fs, path::Path};

use campus_roam::{formats::model::is_model, io::model::open};

use super::{damage::play, *};
use crate::support::data;

/// Returns how many were VRML97 and how many VRML 1.0.
fn open_all(folder: &Path) -> [usize; 2] {
    let mut counts = [0; 2];
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            let inner = open_all(&path);
            counts = [counts[0] + inner[0], counts[1] + inner[1]];
        } else if is_model(&path.to_string_lossy()) {
            let is_old = fs::read(&path).unwrap().starts_with(b"#VRML V1.0");
            match open(&path) {
                Ok(model) => play(model),
                Err(error) => assert!(is_old && error.to_string().contains("VRML 1.0"), "{error:#}"),
            }
            counts[usize::from(is_old)] += 1;
        }
    }
    counts
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn every_real_world_opens_and_plays() {
    let [new, old] = open_all(&data("vrml"));
    assert!(new >= 46 && old >= 1);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn counts_and_bounds_match_where_other_tools_agree() {
    let table = fs::read_to_string(data("vrml/expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|row| row[8] != "one-tool").collect();
    assert!(rows.len() >= 14);
    for row in rows {
        let stats = open(&data("vrml").join(row[0])).unwrap().stats();
        assert!(row[1] == "-" || row[1] == stats.triangles.to_string(), "{}: {stats:?}", row[0]);
        let [least, most] = stats.bounds.unwrap();
        for (found, expected) in [least, most].iter().flat_map(DVec3::to_array).zip(&row[2..8]) {
            let is_near = |expected: f64| (found - expected).abs() <= 1e-4 * least.distance(most);
            assert!(*expected == "-" || is_near(expected.parse().unwrap()), "{}: {stats:?}", row[0]);
        }
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn the_doors_of_a_real_house_open() {
    let mut visit = Visit::new(open(&data("vrml/vrmlparser/house.wrl")).unwrap());
    let closed = visit.model.nodes[named(&visit.model, "voordeur")].place;
    visit.click("voordeur");
    visit.wait(5.0);
    let turn = visit.model.nodes[named(&visit.model, "voordeur")].place.x_axis.angle_between(closed.x_axis);
    assert!((turn - 1.5).abs() < 1e-3, "{turn}");
}
