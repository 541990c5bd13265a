//! `campus report`.

use std::fs;

use serde_json::{Value, json};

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
        ("--compare=suoth", 1, "suoth"),
        ("--date=21/12/2027", 2, "2027-12-21"),
        ("--date=2027-02-30", 2, "expected a date"),
        ("-oreport.pdf", 1, ".html"),
        (&nowhere, 1, "does not exist"),
    ] {
        let output = campus(&[&"report", &folder.path(), &argument]);
        assert!(output.status.code() == Some(status) && stderr(&output).contains(words), "{}", stderr(&output));
    }
}

#[test]
fn plans_stand_side_by_side_with_their_text_and_pictures() {
    let folder = scene_with_plan();
    let notes = Value::from(format!("{HOSTILE}\n\nA second paragraph."));
    let tall = format!("version = 1\nnotes = {notes}\n[buildings.\"way/1\"]\nheight = 60\nbeds = 120\n");
    fs::write(folder.path().join("plans/tall.toml"), tall).unwrap();
    let page = folder.path().join("report.html");
    let output = campus(&[&"report", &folder.path(), &"--plan=south", &"--compare=tall", &"--json", &"-o", &page]);
    assert!(output.status.success(), "{}", stderr(&output));
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    let after = &json["compared"][0]["changes"][0]["after"];
    assert_eq!([&after["height_m"], &after["sources"]["beds"]["planned"]], [60.0, 120.0]);

    let mut browser = Browser::open(&page, [680, 900]);
    let texts = |selector: &str| format!("[...document.querySelectorAll('{selector}')].map(own => own.textContent)");
    assert_eq!(browser.eval(&texts(".own")), json!([HOSTILE, "A second paragraph."]));
    assert_eq!(browser.eval(&texts(".compared tr:nth-child(3) > *")), json!(["Beds", "0", "+120 (planned)"]));
    assert_eq!(browser.eval(&texts(".view figcaption")), json!(["Before", "south", "tall"]));
    assert_eq!(browser.eval("new Set([...document.querySelectorAll('.view img')].map(own => own.src)).size"), 3);
    browser.assert_is_tidy();
}
