use campus_roam::{
    campus::{
        direction_of,
        routes::{RouteNetwork, RouteOptions},
        search::Target,
    },
    plugins::collision::HeadlessWorld,
};
use glam::Vec3Swizzles;
use serde_json::Value;

use super::{follow, named, walked};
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
fn a_right_angle_is_told_even_with_no_choice_and_by_a_landmark() {
    let site = Site::default()
        .with("highway=footway", &[[-100.0, 60.0], [-30.0, 60.0], [-30.0, 0.0], [29.0, 0.0]])
        .with_box("building=yes name=Chapel", [-50.0, 100.0, -10.0, 120.0])
        .with("tourism=artwork name=The Thinker", &[[-36.0, -4.0]])
        .with_box("building=yes name=Hall", [30.0, -9.0, 50.0, 9.0]);
    assert_eq!(
        texts(site, [-100.0, 60.0], "Hall")[1..3],
        ["Turn left near Chapel and follow the path", "Turn right at The Thinker and follow the path"]
    );
}

#[test]
fn a_bridge_is_crossed_once_however_its_ramps_turn() {
    let site = Site::default()
        .with("highway=motorway", &[[0.0, -170.0], [0.0, 170.0]])
        .with("highway=footway", &[[-15.0, 100.0], [-15.0, 0.0]])
        .with("highway=footway bridge=yes layer=1", &[[-15.0, 0.0], [15.0, 0.0]])
        .with("highway=footway", &[[15.0, 0.0], [15.0, 100.0]])
        .with_box("building=yes name=Hall", [8.0, 101.0, 30.0, 120.0]);
    let texts = texts(site, [-15.0, 100.0], "Hall");
    assert_eq!(texts.iter().filter(|text| text.contains("the bridge")).count(), 1, "{texts:?}");
}

#[test]
fn a_walk_ends_a_few_metres_before_its_door_and_facing_it() {
    let campus = crate::support::open("demo", &[]).campus;
    let (network, mut world) = (RouteNetwork::new(&campus), HeadlessWorld::new(&campus));
    let named: Vec<usize> = (0..campus.buildings.len()).filter(|&i| campus.buildings[i].names.name.is_some()).collect();
    let stands_back = |&&[from, to]: &&[usize; 2]| {
        let route = network.between(Target::Building(from), Target::Building(to), RouteOptions::ON_FOOT).unwrap();
        let walk = route.ending_in_view();
        follow(&mut world, &walk.points[walk.points.len().saturating_sub(12)..], 3.0, 0.05).unwrap();
        let to_door = (walk.door.unwrap().at - walk.points[walk.points.len() - 1]).xz();
        (2.0..9.0).contains(&to_door.length())
            && direction_of(walk.arrival_heading.unwrap()).dot(to_door.normalize()) > 0.99
    };
    let count = named.array_windows().filter(stands_back).count();
    assert!(count * 100 >= named.len() * 92, "{count} of {}", named.len());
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

#[test]
fn a_turn_onto_a_pavement_names_its_road_once() {
    let site = Site::default()
        .with("highway=residential name=High Street", &[[0.0, 150.0], [0.0, -150.0]])
        .with("highway=footway", &[[-100.0, 60.0], [-5.0, 60.0], [-5.0, -40.0]])
        .with("tourism=artwork name=The Thinker", &[[-5.0, -40.0]]);
    assert_eq!(texts(site, [-100.0, 60.0], "The Thinker")[1], "Turn left at High Street and follow the path beside it");
}
