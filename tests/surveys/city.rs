//! City models, on a map and by themselves.

use campus_roam::campus::{Building, Campus, HeightSource};
use glam::{DVec2, Vec3Swizzles};
use serde_json::json;

use super::{
    assert_near, assert_says, building, open,
    town::{self, DATUM, Town},
};

/// The building has the model's own roof, whose ridge no fitted shape would put there.
#[track_caller]
fn assert_is_the_house(campus: &Campus, house: &Building) {
    assert_eq!((house.height_source, house.parts.len()), (HeightSource::Survey, 1));
    assert_near(house.base, DATUM as f32, 0.01);
    assert_near(house.height, 10.0, 0.01);
    assert_near(house.parts[0].eaves, 6.0, 0.05);
    let faces = house.parts[0].roof_faces.as_ref().unwrap();
    assert_eq!(faces.roofs.len(), 4);
    assert!(!faces.walls.is_empty());
    for corner in faces.roofs.iter().flatten().filter(|corner| corner.y > 3.9) {
        assert_near(corner.xz().y, town::local(campus, DVec2::new(60.0, 13.0)).y, 0.05);
    }
}

#[test]
fn a_city_model_gives_its_finest_shape_to_the_building_on_the_map() {
    let town = Town::new();
    let campus = open(town.map(json!({})), &[town.put("town.city.json", town::city_model().to_string())]);
    assert_is_the_house(&campus, building(&campus, "barn"));
    assert_eq!(campus.report.survey.as_ref().unwrap().missing.len(), 6);
}

#[test]
fn a_city_model_or_a_sequence_opens_by_itself_and_as_a_new_scene() {
    let (town, mut head) = (Town::new(), town::city_model());
    let feature = json!({
        "type": "CityJSONFeature",
        "id": "house",
        "CityObjects": std::mem::replace(&mut head["CityObjects"], json!({})),
        "vertices": std::mem::replace(&mut head["vertices"], json!([])),
    });
    let whole = town.put("town.city.json", format!("\u{feff}{:#}", town::city_model()));
    let (sequence, folder) =
        (town.put("town.city.jsonl", format!("{head}\r\n{feature}\r\n")), town.0.path().join("new"));
    assert!(crate::support::campus(&[&"new", &folder, &"--survey", &whole]).status.success());
    for path in [whole, sequence, folder] {
        let campus = open(path, &[]);
        assert_is_the_house(&campus, building(&campus, "house"));
        assert_eq!(building(&campus, "house").names.name.as_deref(), Some("Long House"));
    }
}

#[test]
fn a_model_that_spans_two_outlines_gives_each_its_heights() {
    let (town, mut model) = (Town::new(), town::city_model());
    // It now reaches from 10 m to 70 m east, across the tower's plot and the barn's.
    for vertex in model["vertices"].as_array_mut().unwrap() {
        vertex[0] = json!(if vertex[0] == 5000 { 1000 } else { 7000 });
    }
    let campus = open(town.map(json!({})), &[town.put("town.city.json", model.to_string())]);
    let barn = building(&campus, "barn");
    assert!(barn.height_source == HeightSource::Survey && barn.parts[0].roof_faces.is_none());
    assert_near(barn.height, 10.0, 0.5);
}

#[test]
fn a_bad_building_is_left_out_by_name() {
    let (town, mut model) = (Town::new(), town::city_model());
    let geometry = json!([{ "type": "MultiSurface", "lod": "2", "boundaries": [[[0, 1, 99]]] }]);
    model["CityObjects"]["ruin"] = json!({ "type": "Building", "geometry": geometry, "children": ["ruin"] });
    let campus = open(town.put("town.city.json", model.to_string()), &[]);
    assert_says(&campus.report.warnings.concat(), "left out ruin (a face names a vertex that is not there)");
    assert_eq!(campus.buildings.len(), 1);
}

#[test]
fn a_modelled_roof_moves_with_its_building() {
    let town = Town::new();
    let mut campus = open(town.put("town.city.json", town::city_model().to_string()), &[]);
    let corner = |campus: &Campus| building(campus, "house").parts[0].roof_faces.as_ref().unwrap().roofs[0][0];
    let (before, mut plan) = (corner(&campus), (*campus.plan).clone());
    plan.buildings.entry("house".to_owned()).or_default().east = 12.0;
    campus.apply(plan);
    assert!((corner(&campus) - before).abs_diff_eq(glam::Vec3::X * 12.0, 0.01));
}
