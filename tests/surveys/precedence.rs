//! Which of a correction, a survey and a map is believed.

use campus_roam::{campus::HeightSource, formats::map::SkippedElement};
use serde_json::json;

use super::{assert_near, assert_says, building, open, town::Town};

fn ids(list: &[SkippedElement]) -> Vec<&str> {
    let mut ids = Vec::from_iter(list.iter().map(|item| item.id.as_str()));
    ids.sort();
    ids
}

#[test]
fn a_survey_beats_floors_and_a_close_height_and_lists_what_it_lacks_or_contradicts() {
    let town = Town::new();
    let tags = json!({ "barn": { "building:levels": 9 }, "shaded": { "height": 7 }, "lean-to": { "height": 25 } });
    let campus = open(town.map(tags), &[town.cloud()]);
    for (id, source, height) in [
        ("barn", HeightSource::Survey, 9.5),
        ("shaded", HeightSource::Survey, 6.0),
        ("lean-to", HeightSource::Height, 25.0),
    ] {
        assert_eq!(building(&campus, id).height_source, source, "{id}");
        assert_near(building(&campus, id).height, height, 0.4);
    }
    let report = campus.report.survey.as_ref().unwrap();
    assert_eq!((ids(&report.missing), ids(&report.disagreeing)), (vec!["beyond", "razed"], vec!["lean-to"]));
    assert_says(&report.disagreeing[0].reason, "the map's 25.0 m is kept, and the survey has 6.");
    assert_eq!(building(&campus, "razed").height_source, HeightSource::Default);
}

#[test]
fn a_correction_beats_a_survey_and_keeps_the_measured_parts() {
    let town = Town::new();
    town.map(json!({}));
    town.put("table.csv", "id,height,roof\ntower,45,\nbarn,,flat\n");
    town.put("scene.toml", "version = 1\ncorrections = \"table.csv\"\n[[layers]]\nfile = \"map.geojson\"\n");
    let campus = open(town.0.path(), &[town.cloud()]);
    let (tower, barn) = (building(&campus, "tower"), building(&campus, "barn"));
    assert_eq!((tower.height_source, tower.parts.len()), (HeightSource::Corrected, 2));
    assert_near(tower.height, 45.0, 0.01);
    assert_eq!(barn.parts[0].roof.unwrap().shape, campus_roam::formats::style::RoofShape::Flat);
    assert_near(barn.height, 9.5, 0.4);
}
