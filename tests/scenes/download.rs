//! Downloads, against a stand-in for the services.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use campus_roam::formats::{geodesy::LatLon, raster};

use super::{
    stand_in::{Answer, HERE, Trial, ground, place},
    *,
};
use crate::support::open;

#[test]
fn a_place_name_gives_a_credited_scene_on_the_right_ground() {
    let trial = Trial::new();
    let stop = place("Arts & Tech, High Street", "bus_stop", [52.0, 52.0001, -1.0, -0.9999]);
    trial.places(json!([stop, place("Arts & Tech, Town", "university", HERE)]));
    assert_mentions(&trial.run(&["--place", "Arts & Tech"], 0), &["3 buildings", "Downloading the map", "tile 1 of"]);

    let asked = trial.services.asked();
    assert!(asked.iter().all(|request| request.user_agent.starts_with("campus-roam/")));
    assert_mentions(&asked[0].url, &["/search?q=Arts", "%26", "format=jsonv2"]);
    let scene = open(&trial.dir, &[]);
    let bounds = scene.file.bounds.unwrap();
    let area = format!("way({},{},{},{})", bounds.south, bounds.west, bounds.north, bounds.east);
    assert_mentions(&asked[1].body, &["data=[out:json]", &area]);
    assert_eq!(scene.campus.name, "Arts & Tech");
    assert_mentions(&scene.campus.report.credits.join("\n"), &["OpenStreetMap", "Terrain Tiles"]);
    assert_eq!(scene.campus.report.warnings, Vec::<String>::new());

    let file = fs::File::open(trial.dir.join("ground.tif")).unwrap();
    let elevation = raster::read_elevation("ground.tif", file, None, bounds.grown(600.0)).unwrap();
    for (lat, lon) in [(52.0, -1.0), (52.008, -1.012), (51.992, -0.988)] {
        assert!((f64::from(elevation.height(LatLon { lat, lon }).unwrap()) - ground(lat, lon)).abs() < 0.02);
    }
}

#[test]
fn outliers_in_the_tiles_are_repaired_before_they_are_resampled() {
    let trial = Trial::new();
    (0..9).for_each(|_| trial.services.queue("/tiles", Answer::FaultyTile));
    assert_mentions(&trial.run(&["--bbox", "-1.005,51.997,-0.995,52.003"], 0), &["heights were repaired"]);
    let bounds = open(&trial.dir, &[]).file.bounds.unwrap();
    let file = fs::File::open(trial.dir.join("ground.tif")).unwrap();
    let elevation = raster::read_elevation("ground.tif", file, None, bounds.grown(600.0)).unwrap();
    for (lat, lon) in (0..3600).map(|i| (51.997 + f64::from(i / 60) * 1e-4, -1.003 + f64::from(i % 60) * 1e-4)) {
        assert!((f64::from(elevation.height(LatLon { lat, lon }).unwrap()) - ground(lat, lon)).abs() < 0.5);
    }
}

#[test]
fn land_below_sea_level_is_kept_even_near_a_coast() {
    let low = map_of(&[1]).replace("51.9995", "51.8995").replace("52.0", "51.9");
    let coastal = low.replace(r#""highway":"footway""#, r#""natural":"coastline""#);
    let expected = ground(51.9, -1.0);
    assert!(expected < -1.0);
    for map in [low, coastal] {
        let trial = Trial::new();
        trial.services.queue("/api", Answer::Body(map));
        trial.run(&["--bbox", "-1.002,51.899,-0.998,51.901"], 0);
        let file = fs::File::open(trial.dir.join("ground.tif")).unwrap();
        let elevation = raster::read_elevation("ground.tif", file, None, "-1.1,51.8,-0.9,52".parse().unwrap()).unwrap();
        assert!((f64::from(elevation.height(LatLon { lat: 51.9, lon: -1.0 }).unwrap()) - expected).abs() < 0.02);
    }
}

#[test]
fn an_ambiguous_name_lists_its_choices_and_takes_one() {
    let trial = Trial::new();
    let both = json!([
        place("Trinity, Dublin", "university", [53.34, 53.35, -6.26, -6.25]),
        place("Trinity, Town", "college", HERE)
    ]);
    trial.places(both.clone());
    assert_mentions(&trial.run(&["--place", "Trinity"], 1), &["1. Trinity, Dublin", "2. Trinity, Town", "--choose"]);
    assert_eq!((trial.services.asked().len(), trial.dir.exists()), (1, false));
    trial.places(both);
    assert_mentions(&trial.run(&["--place", "Trinity", "--choose", "2", "--flat"], 0), &["3 buildings"]);
    assert_eq!(trial.services.asked().len(), 2);
}

#[test]
fn an_unknown_or_oversized_place_or_a_used_folder_downloads_nothing() {
    let trial = Trial::new();
    trial.places(json!([]));
    assert_mentions(&trial.run(&["--place", "Nowhere"], 1), &["no place called", "--bbox"]);
    trial.places(json!([place("Kent", "administrative", [50.9, 51.5, 0.0, 1.5])]));
    assert_mentions(&trial.run(&["--place", "Kent"], 1), &["limit", "--bbox"]);
    assert_mentions(&trial.run(&["--bbox", "-2,51,0,53"], 1), &["limit"]);
    put(&trial.dir, "notes.txt", "mine");
    assert_mentions(&trial.run(&["--bbox", BOX], 1), &["not empty"]);
    assert!(trial.services.asked().iter().all(|request| request.url.starts_with("/search")));
}

#[test]
fn a_busy_service_is_tried_again_after_the_wait_that_it_asks_for() {
    let trial = Trial::new();
    trial.services.queue("/api", Answer::Refusal(429, "2"));
    trial.services.queue("/api", Answer::Refusal(504, "Sat, 01 Jan 2000 00:00:00 GMT"));
    let said = trial.run(&["--bbox", BOX, "--flat"], 0);
    assert_mentions(
        &said,
        &["(429 Too Many Requests); trying again in 2 s", "(504 Gateway Timeout); trying again in 1 s"],
    );
}

#[test]
fn a_rate_limit_that_names_no_wait_gets_half_a_minute() {
    let trial = Trial::new();
    trial.services.queue("/api", Answer::Refusal(429, "soon"));
    let mut child = trial.services.new_scene(&trial.dir, &["--bbox", BOX]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let said = lines.find(|line| line.contains("trying again"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_mentions(&said.unwrap(), &["in 30 s"]);
}

#[test]
fn retries_are_bounded_in_number_and_in_wait() {
    let trial = Trial::new();
    for (status, wait, tries) in [(504, "0", 4), (429, "86400", 1), (400, "0", 1)] {
        (0..tries).for_each(|_| trial.services.queue("/api", Answer::Refusal(status, wait)));
        assert_mentions(&trial.run(&["--bbox", BOX], 1), &[&status.to_string(), "--overpass-url"]);
        assert_eq!(trial.services.asked().len(), tries);
    }
}

/// Each kind of failure, with what it should say.
fn failures() -> [(&'static str, Answer, &'static str); 6] {
    let map = map_of(&[1]);
    let remark = format!("{},\"remark\":\"runtime error: Query timed out\"}}", map.strip_suffix('}').unwrap());
    [
        ("/api", Answer::Body(remark), "Query timed out"),
        ("/api", Answer::Body(map[..map.len() / 2].to_owned()), "whole map"),
        ("/api", Answer::Body("<html>Sign in to the wifi</html>".to_owned()), "whole map"),
        ("/api", Answer::Body(r#"{"version":0.6,"elements":[]}"#.to_owned()), "error"),
        ("/tiles", Answer::Refusal(404, "0"), "--flat"),
        ("/tiles", Answer::Body("not a picture".to_owned()), "not an elevation tile"),
    ]
}

#[test]
fn a_failed_download_or_refresh_changes_nothing() {
    let trial = Trial::new();
    for args in [&["--bbox", BOX][..], &["--refresh"]] {
        let before = contents(&trial.parent);
        for (path, answer, said) in failures() {
            // A query that runs out of time is asked once more.
            let times = if said.contains("timed out") { 2 } else { 1 };
            (0..times).for_each(|_| trial.services.queue(path, answer.clone()));
            assert_mentions(&trial.run(args, 1), &[said]);
            assert_eq!(contents(&trial.parent), before);
        }
        trial.run(args, 0);
    }
}

#[test]
fn a_download_or_refresh_that_is_killed_changes_nothing() {
    let trial = Trial::new();
    for args in [&["--bbox", BOX][..], &["--refresh"]] {
        let before = contents(&trial.parent);
        trial.services.asked();
        trial.services.queue("/api", Answer::Body(map_of(&[1])));
        trial.services.queue("/tiles", Answer::Silence);
        let mut child = trial.services.new_scene(&trial.dir, args).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("tile 1")));
        while !trial.services.asked().iter().any(|request| request.url.starts_with("/tiles")) {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(contents(&trial.parent), before);
        trial.run(args, 0);
    }
}

#[test]
fn a_refresh_keeps_corrections_and_plans_and_lists_those_whose_building_has_gone() {
    let trial = Trial::new();
    trial.run(&["--bbox", BOX], 0);
    let kept = [
        ("scene.toml", text_of(&trial.dir, "scene.toml").replace("# corrections", "corrections")),
        ("buildings.csv", "id,height\nway/1,40\nway/2,50\n".to_owned()),
        ("plans/default.toml", "version = 1\n[buildings.\"way/1\"]\neast = 4\n".to_owned()),
        ("plans/draft.toml", "version = 1\n[buildings.\"way/3\"]\neast = 4\n".to_owned()),
    ];
    kept.iter().for_each(|(name, text)| drop(put(&trial.dir, name, text)));
    trial.services.queue("/api", Answer::Body(map_of(&[1, 4])));
    let gone = [
        "buildings.csv, though the building has gone:\n  way/2\n",
        "draft.toml, though the building has gone:\n  way/3\n",
    ];
    assert_mentions(&trial.run(&["--refresh"], 0), &gone);
    assert!(kept.iter().all(|(name, text)| text_of(&trial.dir, name) == *text));
    let campus = open(&trial.dir, &[]).campus;
    let first = campus.buildings.iter().find(|building| building.id == "way/1").unwrap();
    assert_eq!((campus.buildings.len(), first.height, campus.plan.buildings.len()), (2, 40.0, 1));

    trial.run(&["--refresh", "--bbox", "-1.01,51.99,-0.99,52.01"], 0);
    assert_eq!(open(&trial.dir, &[]).file.bounds.unwrap().west, -1.01);
}

#[test]
fn a_scene_made_from_a_file_is_refreshed_from_a_file() {
    let trial = Trial::new();
    let [old, new] =
        [("old.json", &[1, 2][..]), ("new.json", &[1])].map(|(name, ids)| put(&trial.parent, name, map_of(ids)));
    trial.run(&["--map", old.to_str().unwrap()], 0);
    assert_mentions(&trial.run(&["--refresh"], 1), &["--map FILE"]);
    trial.run(&["--refresh", "--map", new.to_str().unwrap()], 0);
    assert_eq!((open(&trial.dir, &[]).campus.buildings.len(), trial.services.asked().len()), (1, 0));
}
