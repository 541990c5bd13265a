//! What the readers make of each frozen file.

use std::fs;

use campus_roam::{io::settings, plugins::shared::bindings};
use serde_json::{Value, json};

use super::{Format, documents, frozen, open, plain, written};

/// Values that are left out when what was read is written again, since they are the defaults.
const IMPLIED: [(&str, &str); 5] =
    [("kind", "campus"), ("travel", "walk"), ("surface", "paving"), ("units", "metres"), ("up", "y")];

/// `found` may have more keys, since the format can gain them.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value, at: &str) {
    match expected {
        Value::Object(table) => {
            for (key, member) in table {
                let is_implied = found[key].is_null() && IMPLIED.contains(&(key, member.as_str().unwrap_or_default()));
                if !is_implied {
                    assert_holds(&found[key], member, &format!("{at}.{key}"));
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{at}: {found}");
            (0..items.len()).for_each(|i| assert_holds(&found[i], &items[i], &format!("{at}.{i}")));
        }
        Value::Number(number) => assert_eq!(found.as_f64(), number.as_f64(), "{at}"),
        _ => assert_eq!(found, expected, "{at}"),
    }
}

#[track_caller]
fn assert_means(name: &str, expected: Value) {
    assert_holds(&Format::Scene.read(&fs::read(frozen(name)).unwrap()).unwrap(), &expected, name);
}

#[test]
fn every_value_is_read_as_it_was_written() {
    for (name, format) in documents().into_iter().filter(|(name, _)| !name.starts_with("spellings/")) {
        let mut expected = written(&name);
        expected.as_object_mut().unwrap().remove("version");
        assert_holds(&format.read(&fs::read(frozen(&name)).unwrap()).unwrap(), &expected, &name);
    }
}

#[test]
fn every_scene_opens_with_each_of_its_plans_and_no_warning() {
    for (name, _) in documents().into_iter().filter(|(_, format)| *format == Format::Scene) {
        let first = open(frozen(&name), None);
        let plans = if first.file.layers.is_empty() { Vec::new() } else { first.plan_names().split_off(1) };
        for scene in plans.iter().map(|plan| open(frozen(&name), Some(plan))).chain([first]) {
            let report = &scene.campus.report;
            assert_eq!(report.warnings, [""; 0], "{name}");
            assert_eq!(plain(&[&report.skipped, &report.replaced]), json!([[], []]), "{name}");
        }
    }
}

#[test]
fn what_a_campus_leaves_out_keeps_its_default() {
    let joint = json!({ "pivot": [0, 0, 0], "seconds": 1.5, "reach": 10 });
    let piece = json!({
        "units": "metres", "up": "y", "offset": [0, 0, 0], "turn": [0, 0, 0], "glow": false,
        "repeat": { "step": [0, 0, 0], "turn": [0, 0, 0] },
    });
    let expected = json!({
        "start": { "heading": 0, "pitch": 0, "height": null },
        "hills": { "seed": 0, "knolls": [] },
        "visitor": { "walking_speed": 3, "modes": ["walk", "fly", "overview"] },
        "look": { "visibility": 1500, "planting": true },
        "sky": { "weather": "cloudy" },
        "projectors": [{ "height": 1.4, "heading": 0, "pitch": 0, "throw_ratio": 1.5, "brightness": 1 }],
        "props": [{ "heading": 0, "height": 0, "joint": joint, "pieces": [piece] }],
    });
    assert_means("defaults/scene.toml", expected);
}

#[test]
fn what_an_extra_scene_leaves_out_keeps_its_default() {
    assert_means("defaults/viewer.toml", json!({ "viewer": { "up": "y" } }));
    let ar = json!({ "frame": 0, "dictionary": "original", "marker_size": 0.08, "marker_id": 23 });
    assert_means("defaults/ar.toml", json!({ "ar": ar }));

    let links = json!([{ "name": "Shoulder", "angle": 60 }, { "name": "Elbow", "angle": -60 }]);
    let cube = json!({
        "at": [-3, 2.2, 0], "size": 1.4, "angle": 0,
        "tilted": true, "rotating": true, "smooth": true, "culling": false, "windows": true,
    });
    assert_means("defaults/arm.toml", json!({ "arm": { "height": 1.5, "links": links, "cube": cube } }));
    let link =
        json!({ "length": 2, "thickness": 0.4, "angle": 0, "limits": [-180, 180], "axis": "-z", "colour": "#ee7a1c" });
    assert_means("defaults/link.toml", json!({ "arm": { "links": [link] } }));

    let room = json!({
        "size": [6, 3.2, 6], "lamp": [4.6, 3, 3.4], "speed": 15,
        "planar_shadows": true, "light_alone": false, "rotating": true, "full_circle": false,
        "corrections": { "behind": true, "facing": true, "occlusion": true },
        "projector": { "at": [3.5, 3.5], "heading": 315 },
        "models": [{ "turn": 0 }],
    });
    assert_means("defaults/projector.toml", json!({ "room": room }));
}

#[test]
fn other_spellings_keep_their_meaning() {
    let units = ["metres", "metres", "centimetres", "centimetres", "millimetres", "millimetres", "feet", "inches"];
    let landmarks = units.iter().zip(["y", "z"].iter().cycle()).map(|(units, up)| json!({ "units": units, "up": up }));
    let expected = json!({
        "landmarks": landmarks.collect::<Vec<_>>(),
        "projectors": [{ "aspect": "1.5:1" }, { "aspect": "16:9" }],
        "look": { "palette": { "curtain-wall": ["#aabbcc", "#8b0000", "#b5651d"] } },
        "sky": { "weather": "clear" },
    });
    assert_means("spellings/scene.toml", expected);
    assert_means("spellings/ar.toml", json!({ "ar": { "marker_id": 249 } }));

    let scene = open(frozen("spellings"), None);
    assert_eq!(scene.time(None).unwrap().timestamp().to_string(), "2026-10-05T07:30:00Z");
    assert_eq!(scene.picture(&scene.file.facade_photos["way/1"]).unwrap().dimensions(), (8, 8));
}

#[test]
fn every_action_has_the_keys_that_the_settings_give_it() {
    let settings = settings::load_from(&frozen("settings.toml")).unwrap();
    let bound = bindings().map(|binding| (binding.name.to_owned(), json!(binding.keys(&settings))));
    assert_holds(&Value::Object(bound.collect()), &written("settings.toml")["keys"], "keys");
}
