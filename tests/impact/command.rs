//! `campus report`.

use std::fs;

use serde_json::Value;

use crate::{
    sharing::{HOSTILE, browser::Browser, small_scene, stderr},
    support::campus,
};

/// Moves the northern hall 20 m south, onto the path.
fn scene_with_plan() -> tempfile::TempDir {
    let folder = small_scene("");
    fs::create_dir(folder.path().join("plans")).unwrap();
    fs::write(folder.path().join("plans/south.toml"), "version = 1\n[buildings.\"way/1\"]\nnorth = -20\nfloors = 6\n")
        .unwrap();
    folder
}

#[test]
fn the_report_is_the_same_in_text_json_and_a_page() {
    let folder = scene_with_plan();
    let page = folder.path().join("report.html");
    let text = campus(&[&"report", &folder.path(), &"--plan=south", &"--date=2027-12-21", &"-o", &page]);
    assert!(text.status.success(), "{}", stderr(&text));
    let text = String::from_utf8(text.stdout).unwrap();
    let json = campus(&[&"report", &folder.path(), &"--plan=south", &"--date=2027-12-21", &"--json"]);
    let json: Value = serde_json::from_slice(&json.stdout).unwrap();
    assert_eq!([&json["conflicts"][0]["id"], &json["changes"][0]["name"]], ["way/9", HOSTILE]);
    assert_eq!(json["conflicts"][0]["cut"], true);
    assert!(json["sun"]["losing_an_hour_m2"].as_f64().unwrap() > 100.0);
    assert!((7.0..8.0).contains(&json["sun"]["daylight_hours"].as_f64().unwrap()));

    let mut browser = Browser::open(&page, [360, 700]);
    let shown = browser.eval("document.body.innerText");
    let summary = json["summary"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    for words in summary.chain([HOSTILE, "moved 20 m south", "cuts way/9 (path)", "Sun on 21 December 2027"]) {
        assert!(text.contains(words) && shown.as_str().unwrap().contains(words), "no {words:?} in {text}\n{shown}");
    }
    assert!(browser.eval("document.querySelectorAll('.map image').length").as_u64().unwrap() >= 8);
    browser.assert_is_tidy();
}

#[test]
fn an_empty_plan_has_a_short_report() {
    let output = campus(&[&"report", &small_scene("").path()]);
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).ends_with("The plan changes nothing\n"));
}

#[test]
fn mistakes_are_named() {
    let folder = scene_with_plan();
    let nowhere = format!("-o{}/no/report.html", folder.path().display());
    for (argument, status, words) in [
        ("--plan=suoth", 1, "south"),
        ("--date=21/12/2027", 2, "2027-12-21"),
        ("--date=2027-02-30", 2, "expected a date"),
        ("-oreport.pdf", 1, ".html"),
        (&nowhere, 1, "does not exist"),
    ] {
        let output = campus(&[&"report", &folder.path(), &argument]);
        assert!(output.status.code() == Some(status) && stderr(&output).contains(words), "{}", stderr(&output));
    }
}
