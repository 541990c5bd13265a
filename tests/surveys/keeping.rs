//! What a scene keeps of its survey.

use std::{fs, path::Path};

use campus_roam::campus::HeightSource;
use serde_json::{Value, json};

use super::{assert_near, assert_says, building, open, refusal, town::Town};
use crate::support::campus;

fn names_in(folder: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|own| own.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[track_caller]
fn run(args: &[&dyn AsRef<std::ffi::OsStr>]) -> String {
    let output = campus(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_new_scene_keeps_the_result_and_not_the_cloud() {
    let town = Town::new();
    let (map, cloud, folder) = (town.map(json!({})), town.cloud(), town.0.path().join("scene"));
    let direct = open(&map, std::slice::from_ref(&cloud));
    run(&[&"new", &folder, &"--map", &map, &"--survey", &cloud]);
    fs::remove_file(cloud).unwrap();
    assert_eq!(names_in(&folder), ["map.geojson", "scene.toml", "survey-ground.tif", "survey.json"]);
    assert!(fs::metadata(folder.join("survey.json")).unwrap().len() < 4000);
    assert_eq!(building(&open(&folder, &[]), "tower"), building(&direct, "tower"));

    let info: Value = serde_json::from_str(&run(&[&"info", &folder, &"--json"])).unwrap();
    assert_eq!((&info["height_sources"]["survey"], &info["survey"]["sources"]), (&json!(5), &json!(["town.laz"])));
    assert_says(&run(&[&"info", &folder]), "the survey shows open ground there");

    let export = town.0.path().join("export.geojson");
    run(&[&"export", &folder, &"-o", &export]);
    let reopened = open(export, &[]);
    let tower = building(&reopened, "tower");
    assert_eq!((tower.height_source, tower.parts.len()), (HeightSource::Survey, 2));
    assert_near(tower.height, building(&direct, "tower").height, 0.02);
}

#[test]
fn a_refresh_measures_a_scene_again_and_a_changed_outline_is_listed() {
    let town = Town::new();
    let (map, cloud, folder) = (town.map(json!({})), town.cloud(), town.0.path().join("scene"));
    run(&[&"new", &folder, &"--map", &map]);
    for _ in 0..2 {
        run(&[&"new", &folder, &"--refresh", &"--survey", &cloud]);
        assert_eq!(names_in(&folder), ["map.geojson", "scene.toml", "survey-ground.tif", "survey.json"]);
        assert_near(building(&open(&folder, &[]), "tower").height, 30.0, 0.4);
    }

    let wider = town.put("map.geojson", fs::read_to_string(&map).unwrap().replace("500070.0", "500076.0"));
    run(&[&"new", &folder, &"--refresh", &"--map", &wider]);
    let changed = open(&folder, &[]);
    let missing = &changed.report.survey.as_ref().unwrap().missing;
    assert_says(&missing.iter().find(|own| own.id == "barn").unwrap().reason, "its outline has changed");
    assert_eq!(building(&changed, "tower").height_source, HeightSource::Survey);
}

#[test]
fn a_failed_measurement_changes_nothing_and_a_damaged_result_can_be_measured_again() {
    let town = Town::new();
    let (map, cloud, folder) = (town.map(json!({})), town.cloud(), town.0.path().join("scene"));
    run(&[&"new", &folder, &"--map", &map, &"--survey", &cloud]);
    let result = fs::read_to_string(folder.join("survey.json")).unwrap();
    let cut = town.put_placed("cut.laz", &fs::read(&cloud).unwrap()[..20_000]);
    assert_eq!(campus(&[&"new", &folder, &"--refresh", &"--survey", &cut]).status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.join("survey.json")).unwrap(), result);

    for (text, words) in [
        (result.replace("\"version\":1", "\"version\":2"), "from a newer Campus Roam"),
        (result.replacen("\"eaves\":", "\"eaves\":-", 1), "are impossible"),
        (result[..500].to_owned(), "--refresh --survey"),
    ] {
        fs::write(folder.join("survey.json"), text).unwrap();
        assert_says(&refusal(&folder, &[]), words);
    }
    run(&[&"new", &folder, &"--refresh", &"--survey", &cloud]);
    assert_eq!(fs::read_to_string(folder.join("survey.json")).unwrap(), result);
}
