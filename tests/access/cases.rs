//! Small maps on which other routers have gone wrong, through the command.

use std::process::Output;

use serde_json::Value;

use crate::support;

const SOUTH: &str = "49.9996404,10.0000000";
const NORTH: &str = "50.0003596,10.0000000";

fn run(case: &str, args: &[&str]) -> Output {
    let map = format!("{}/tests/cases/{case}.osm", env!("CARGO_MANIFEST_DIR"));
    support::command().args(["route", &map]).args(args).output().unwrap()
}

fn properties(case: &str, args: &[&str]) -> Value {
    let output = run(case, &[args, &["--json"]].concat());
    assert!(output.status.success(), "{case}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["properties"].take()
}

fn metres(case: &str, args: &[&str]) -> f64 {
    properties(case, args)["metres"].as_f64().unwrap().round()
}

#[test]
fn a_railway_is_crossed_by_its_bridge() {
    let metres = metres("across-railway", &["49.9998022,10.0000000", "50.0001978,10.0000000"]);
    assert!((178.0..190.0).contains(&metres), "{metres}");
}

#[test]
fn a_locked_gate_and_a_closed_way_are_never_used() {
    for case in ["locked-gate", "closed-way"] {
        assert_eq!(metres(case, &[SOUTH, NORTH]), 200.0, "{case}");
    }
}

#[test]
fn an_escalator_is_taken_only_in_its_own_direction() {
    assert_eq!([metres("one-way", &[SOUTH, NORTH]), metres("one-way", &[NORTH, SOUTH])], [80.0, 200.0]);
}

#[test]
fn a_private_door_is_passed_for_the_main_entrance() {
    let metres = metres("private-door", &["49.9994606,10.0000000", "Hall"]);
    assert!((140.0..185.0).contains(&metres), "{metres}");
}

#[test]
fn a_stile_and_a_steep_path_stop_only_a_wheelchair() {
    for case in ["step-free-barrier", "step-free-incline"] {
        assert_eq!([metres(case, &[SOUTH, NORTH]), metres(case, &[SOUTH, NORTH, "--step-free"])], [80.0, 200.0]);
    }
    assert_eq!(properties("step-free-incline", &[SOUTH, NORTH])["steepest_percent"], 30.0);
    assert_eq!(metres("step-free-incline", &[SOUTH, NORTH, "--max-slope", "35"]), 80.0);
}

#[test]
fn steps_drawn_as_an_area_are_counted_and_gone_round() {
    let ends = ["49.9998202,9.9997908", "50.0001798,9.9997908"];
    assert_eq!(properties("step-free-area", &ends)["flights_of_steps"], 1);
    assert!(metres("step-free-area", &[ends[0], ends[1], "--step-free"]) >= 100.0);
}

#[test]
fn steps_with_a_wheelchair_ramp_are_step_free() {
    let route = properties("steps-with-ramp", &[SOUTH, NORTH, "--step-free"]);
    assert!(route["metres"].as_f64().unwrap().round() == 80.0 && route["flights_of_steps"] == 0, "{route}");
    assert!(route["lifts"] == 0 && route["directions"].to_string().contains("the ramp beside the steps"), "{route}");
}

#[test]
fn a_map_without_elevation_is_not_called_level() {
    let text = String::from_utf8(run("locked-gate", &[SOUTH, NORTH, "--step-free"]).stdout).unwrap();
    assert!(!text.contains("0%") && text.contains("Warning: There is no elevation"), "{text}");
}

#[test]
fn a_slope_or_a_time_that_makes_no_sense_is_refused() {
    for (option, value, status) in [("--max-slope", "-3", 2), ("--max-slope", "NaN", 2), ("--time", "teatime", 1)] {
        let output = run("locked-gate", &[SOUTH, NORTH, option, value]);
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(value));
    }
}
