use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::campus;

const MAP: &str = r#"{"type": "FeatureCollection", "attribution": "Fen College Estates", "features": [
  {"type": "Feature", "id": "way/1", "properties": {"building": "shed", "height": "tall"},
   "geometry": {"type": "Polygon", "coordinates": [[[1, 52], [1.0001, 52], [1.0001, 52.0001], [1, 52]]]}},
  {"type": "Feature", "id": "way/2", "properties": {"building": "university", "name": "Reed Hall", "height": "12.5"},
   "geometry": {"type": "Polygon", "coordinates": [
     [[1.001, 52], [1.002, 52], [1.002, 52.0006], [1.001, 52.0006], [1.001, 52]],
     [[1.0013, 52.0002], [1.0013, 52.0004], [1.0017, 52.0004], [1.0017, 52.0002], [1.0013, 52.0002]]]}},
  {"type": "Feature", "id": "way/3", "properties": {"building": "yes", "location": "underground"},
   "geometry": {"type": "Polygon", "coordinates": [[[1, 52.0003], [1.0001, 52.0003], [1.0001, 52.0004], [1, 52.0003]]]}}
]}"#;

fn map() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fen.geojson");
    fs::write(&path, MAP).unwrap();
    (folder, path)
}

fn exported(from: &Path, to: &Path) -> Value {
    assert!(campus(&[&"export", &from, &"-o", &to]).status.success());
    serde_json::from_slice(&fs::read(to).unwrap()).unwrap()
}

#[test]
fn info_lists_what_was_guessed_replaced_and_skipped() {
    let (_folder, map) = map();
    let info: Value = serde_json::from_slice(&campus(&[&"info", &map, &"--json"]).stdout).unwrap();
    assert_eq!(info["buildings"], 2);
    assert_eq!(info["climate"], "Cfb");
    assert_eq!(
        [&info["guessed"][0]["id"], &info["replaced"][0]["id"], &info["skipped"][0]["id"]],
        ["way/2", "way/1", "way/3"]
    );
    assert_eq!(info["guessed"][1]["guessed"][0], "height");
    let text = String::from_utf8(campus(&[&"info", &map]).stdout).unwrap();
    assert!(
        ["Fen College Estates", "Reed Hall", "height=tall", "underground"].iter().all(|words| text.contains(words))
    );
}

#[test]
fn an_export_has_the_credit_and_reopens_as_the_same_buildings() {
    let (folder, map) = map();
    let [first, second] = ["first.geojson", "second.geojson"].map(|name| folder.path().join(name));
    let export = exported(&map, &first);
    assert_eq!(export["attribution"], "Fen College Estates");
    let hall = &export["features"][1];
    assert_eq!([&hall["properties"]["name"], &hall["properties"]["height_source"]], ["Reed Hall", "height"]);
    assert_eq!([&hall["properties"]["height"], &hall["properties"]["base"]], [12.5, 0.0]);
    let rings: Vec<Vec<[f64; 2]>> = serde_json::from_value(hall["geometry"]["coordinates"].clone()).unwrap();
    let windings: Vec<bool> =
        rings.into_iter().map(|ring| geo::Winding::is_ccw(&geo::LineString::from(ring))).collect();
    assert_eq!(windings, [true, false]);
    let again = exported(&first, &second);
    for i in 0..2 {
        assert_eq!(again["features"][i]["properties"], export["features"][i]["properties"]);
    }
}

#[test]
fn export_writes_a_table_but_never_over_an_input_or_edits_or_in_an_unknown_format() {
    let (folder, map) = map();
    let export = |name: &str| campus(&[&"export", &map, &"-o", &folder.path().join(name)]).status.code();
    assert_eq!([export("./fen.geojson"), export("fen.shp"), export("fen.csv")], [Some(1), Some(1), Some(0)]);
    assert_eq!(fs::read_to_string(&map).unwrap(), MAP);

    let table = folder.path().join("fen.csv");
    let edited = fs::read_to_string(&table).unwrap().replacen("Reed Hall", "Rush Hall", 1);
    assert_eq!(export("fen.csv"), Some(0));
    fs::write(&table, &edited).unwrap();
    assert_eq!(export("fen.csv"), Some(1));
    assert_eq!(fs::read_to_string(&table).unwrap(), edited);
}
