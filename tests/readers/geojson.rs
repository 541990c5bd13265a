use campus_roam::formats::map::{self, MapData, OSM_CREDIT, Shape};
use serde_json::{Value, json};

use super::{
    assert_says, assert_tags, feature, ids, outline, read, refusal,
    samples::{collection, square},
    skipped, square_metres,
};

fn mapped(features: &[Value], fields: &[(&str, &str)]) -> anyhow::Result<MapData> {
    map::read(collection(features).as_bytes(), &fields.iter().map(|&(a, b)| (a.into(), b.into())).collect())
}

#[test]
fn each_exporter_s_ids_and_tags_are_understood() {
    for properties in [
        json!({"@id": "way/12", "building": "yes", "height": 9}),
        json!({"type": "way", "id": 12, "tags": {"building": "yes", "height": "9"}}),
        json!({"@type": "way", "@id": 12, "building": "yes", "height": "9"}),
        json!({"element": "way", "id": 12, "building": true, "height": 9.0, "name": null}),
        json!({"osm_way_id": "12", "building": "yes", "other_tags": "\"height\"=>\"9\",\"roof:shape\"=>\"flat\""}),
        json!({"full_id": "a24", "building": "yes", "height": "9"}),
    ] {
        let map = read(collection(&[square(0, 1, properties)]));
        assert_tags(&map, "way/12", &[("building", "yes"), ("height", "9")]);
        assert_eq!(map.credit.as_deref(), Some(OSM_CREDIT));
    }
}

#[test]
fn a_register_s_obvious_fields_work_unaided() {
    let hall = json!({"OBJECTID": 4, "Bldg_UID": "H7", "Building": "Moor Hall", "BLDG CODE": "MH", "ShortName": "Moor",
                      "HEIGHT_FT": 40, "Storeys": 3.0, "Primary Use": "Student Housing"});
    let map = read(collection(&[square(0, 1, hall), square(2, 1, json!({"OBJECTID": 5, "HEIGHT_FT": 0}))]));
    assert_tags(&map, "H7", &[("name", "Moor Hall"), ("ref", "MH"), ("short_name", "Moor"), ("height", "40 ft")]);
    assert_tags(&map, "H7", &[("building:levels", "3"), ("building", "dormitory")]);
    assert_eq!(feature(&map, "5").tags.iter().collect::<Vec<_>>(), [("building", "yes")]);
    assert_eq!(map.credit, None);
}

#[test]
fn mapped_fields_win_over_obvious_ones() {
    let hall =
        [square(0, 1, json!({"id": 1, "name": "B1", "KEY": "K", "TEITL": "Neuadd", "LLORIAU": 2, "TO": "gabled"}))];
    let fields =
        [("id", "KEY"), ("name", "teitl"), ("floors", "LLORIAU"), ("roof:shape", "TO"), ("material", "=stone")];
    let expected =
        [("name", "Neuadd"), ("building:levels", "2"), ("roof:shape", "gabled"), ("building:material", "stone")];
    assert_tags(&mapped(&hall, &fields).unwrap(), "K", &expected);
    assert_says(&format!("{:#}", mapped(&hall, &[("name", "TEITEL")]).unwrap_err()), "nearest are [\"TEITL\"");
}

#[test]
fn only_a_register_s_untagged_polygons_are_buildings() {
    let [park, lawn] = [0, 2].map(|east| square(east, 1, json!({"id": east, "leisure": "park"})));
    let zone = square(4, 1, json!({"id": "zone", "addr:postcode": "AB1"}));
    assert!(!feature(&read(collection(&[park.clone(), lawn, zone.clone()])), "zone").tags.has("building"));
    let register = read(collection(&[park, zone, square(6, 1, Value::Null)]));
    assert_eq!(register.features.iter().filter(|feature| feature.tags.has("building")).count(), 2);
}

#[test]
fn ids_are_unique_and_survive_sorting_and_renaming() {
    let features = |name: &str| {
        let twins = [4, 6].map(|east| square(east, 1, json!({"id": 7, "name": name})));
        [[0, 2].map(|east| square(east, 1, json!({"name": name}))), twins.clone(), twins].concat()
    };
    let shapes = |map: MapData| map.features.into_iter().map(|feature| (feature.id, feature.shape)).collect::<Vec<_>>();
    let mut reversed = features("After");
    reversed.reverse();
    let before = shapes(read(collection(&features("Before"))));
    assert_eq!(before, shapes(read(collection(&reversed))));
    assert!(before.len() == 4 && before.is_sorted_by(|a, b| a.0 < b.0));
}

#[test]
fn an_id_made_from_an_outline_never_changes() {
    assert_eq!(ids(&read(collection(&[square(0, 1, Value::Null)]))), ["feature/386e191bf622"]);
}

#[test]
fn our_export_reopens_as_buildings() {
    let hall =
        json!({"id": "relation/5", "name": null, "height": 9.5, "height_source": "floors", "base": 31, "floors": 3});
    let map = read(json!({"attribution": "Estates", "features": [square(0, 1, hall)]}).to_string());
    assert_tags(&map, "relation/5", &[("building", "yes"), ("height", "9.5"), ("building:levels", "3")]);
    assert_eq!(map.credit.as_deref(), Some("Estates"));
}

#[test]
fn a_closed_way_exported_twice_is_read_once() {
    let area = square(0, 1, json!({"highway": "footway"}));
    let mut line = area.clone();
    line["geometry"] = json!({"type": "LineString", "coordinates": area["geometry"]["coordinates"][0]});
    let map = read(format!("\x1e{area}\n\x1e{line}\n"));
    assert!(map.features.len() == 1 && matches!(map.features[0].shape, Shape::Line(_)));
}

#[test]
fn projected_coordinates_need_and_follow_a_crs() {
    let ring = [[500_000, 0], [500_020, 0], [500_020, 10], [500_000, 10], [500_000, 0]];
    let mut file = json!({"type": "Polygon", "coordinates": [ring]});
    assert_says(&refusal(file.to_string()), "not longitude and latitude");
    file["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32632"}});
    let hall = &read(file.to_string()).features[0];
    assert!((outline(hall).0[0].exterior()[0].x - 9.0).abs() < 1e-9 && (square_metres(hall) - 200.0).abs() < 0.5);
}

#[test]
fn bad_features_are_reported_and_the_rest_loads() {
    let bad = |id: &str, geometry: Value| json!({"type": "Feature", "id": id, "geometry": geometry});
    let map = read(collection(&[
        bad("none", Value::Null),
        bad("thin", json!({"type": "Polygon", "coordinates": [[[8, 50], [8, 51]]]})),
        bad("short", json!({"type": "Point", "coordinates": [8]})),
        bad("mute", json!({"type": "LineString", "coordinates": [[8, 50, 3], [8, 51, 3]]})),
        json!(5),
        square(0, 1, json!({"id": "good"})),
    ]));
    assert_eq!((skipped(&map), ids(&map)), (vec!["none", "thin", "short", "mute", "feature 5"], vec!["good"]));
}

#[test]
fn a_register_column_named_like_a_tag_does_not_hide_its_buildings() {
    for properties in [json!({"id": 1, "Historic": true}), json!({"id": 1, "landuse": "education", "floors": 2})] {
        assert_tags(&read(collection(&[square(0, 1, properties)])), "1", &[("building", "yes")]);
    }
}

#[test]
fn control_characters_are_taken_out_of_names() {
    let map = read(collection(&[square(0, 1, json!({"id": 1, "name": "Moor\r\n\u{1b}Hall\0"}))]));
    assert_tags(&map, "1", &[("name", "Moor Hall")]);
}
