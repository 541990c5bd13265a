use serde_json::Value;

use super::{named, walked};
use crate::{support::campus, walking::site::Site};

fn texts(site: Site, from: [f32; 2], to: &str) -> Vec<String> {
    let campus = site.build();
    let route = walked(&campus, from, named(&campus, to), false).unwrap();
    assert!((route.directions.iter().map(|direction| direction.metres).sum::<f32>() - route.metres).abs() < 0.1);
    route.directions.into_iter().map(|direction| direction.text).collect()
}

#[test]
fn directions_name_turns_landmarks_steps_and_the_door() {
    let site = Site::default()
        .with("highway=footway name=Long Walk", &[[-100.0, 0.0], [0.0, 0.0], [100.0, 0.0]])
        .with("highway=footway", &[[0.0, 0.0], [0.0, -40.0]])
        .with("highway=steps", &[[0.0, -40.0], [0.0, -48.0]])
        .with("highway=footway", &[[0.0, -48.0], [0.0, -120.0]])
        .with_box("building=yes name=Chapel", [-25.0, -20.0, -5.0, -5.0])
        .with_box("building=yes name=Library", [2.0, -110.0, 30.0, -90.0])
        .with("entrance=main", &[[2.0, -100.0]])
        .with("amenity=cafe name=Footnote", &[[15.0, -100.0]])
        .on(2.0, |at| -at.y * 0.1);
    assert_eq!(
        texts(site, [-100.0, 0.0], "Footnote"),
        [
            "Head east on Long Walk",
            "Turn left at Chapel and follow the path",
            "Go up the steps",
            "Continue on the path",
            "Arrive at Footnote, in Library; the main entrance is on your right",
        ]
    );
}

#[test]
fn a_winding_path_with_no_choices_is_one_direction() {
    let bends = [[-100.0, 0.0], [-70.0, 0.0], [-50.0, 20.0], [-20.0, 20.0], [0.0, 0.0], [29.0, 0.0]];
    let site =
        Site::default().with("highway=footway", &bends).with_box("building=yes name=Hall", [30.0, -9.0, 50.0, 9.0]);
    assert_eq!(texts(site, bends[0], "Hall"), ["Head east on the path", "Arrive at Hall; the door is ahead"]);
}

#[test]
fn the_route_command_takes_names_ids_and_coordinates() {
    let library: Value = serde_json::from_slice(&campus(&[&"find", &"demo", &"libary", &"--json"]).stdout).unwrap();
    let (library, from) = (&library[0], "51.847853,-1.650980");
    assert_eq!(library["name"], "University Library");
    let [by_name, by_id] = ["university libary", library["id"].as_str().unwrap()].map(|to| {
        serde_json::from_slice::<Value>(&campus(&[&"route", &"demo", &from, &to, &"--json"]).stdout).unwrap()
    });
    assert_eq!(by_name, by_id);
    assert_eq!(by_name["geometry"]["type"], "LineString");
    let figure = |name: &str| by_name["properties"][name].as_f64().unwrap();
    assert!((1.0..1.5).contains(&(figure("metres") / figure("minutes") / 60.0)) && figure("flights_of_steps") < 3.0);
}

#[test]
fn a_step_free_route_reports_its_steepest_slope() {
    let output = campus(&[&"route", &"demo", &"University Library", &"Observatory", &"--step-free"]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("no steps, steepest slope") && text.contains("Spiral Path"), "{text}");
}

#[test]
fn an_unknown_place_is_an_error_that_names_it() {
    for output in [campus(&[&"route", &"demo", &"library", &"qwxz"]), campus(&[&"find", &"demo", &"qwxz"])] {
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("nothing on this map is called \"qwxz\""));
    }
}
