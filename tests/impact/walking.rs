//! Places cut off, and walks that change.

use campus_roam::campus::{
    Campus,
    impact::Impact,
    routes::{RouteNetwork, RouteOptions},
    search::Target,
};

use super::{assert_within, edited, impact_of, moved, with_path};
use crate::walking::site::Site;

/// A wall from edge to edge, 40 m east of the middle, with Far Hall beyond it and a path through it.
/// Feature 0 is a block 20 m square that [`blocked`] puts on that path.
fn walled() -> Site {
    Site::default()
        .with_box("building=yes name=Block", [-100.0, -100.0, -80.0, -80.0])
        .with_box("building=yes name=Near", [-120.0, -10.0, -100.0, 10.0])
        .with_box("building=yes name=Far", [100.0, -10.0, 120.0, 10.0])
        .with("barrier=wall height=3", &[[40.0, -170.0], [40.0, 170.0]])
        .with("highway=footway", &[[-99.0, 0.0], [-60.0, 0.0], [80.0, 0.0], [99.0, 0.0]])
}

/// A second way through the wall, 60 m to the south.
fn with_detour(site: Site, through: &str) -> Campus {
    site.with("highway=footway", &[[-60.0, 0.0], [-60.0, 60.0], [35.0, 60.0]])
        .with(through, &[[35.0, 60.0], [45.0, 60.0]])
        .with("highway=footway", &[[45.0, 60.0], [80.0, 60.0], [80.0, 0.0]])
        .build()
}

fn blocked(campus: &Campus) -> Campus {
    moved(campus, 0, 122.0, 90.0)
}

fn outcomes(impact: &Impact) -> Vec<[&str; 2]> {
    impact.access.iter().map(|access| [&*access.name, access.outcome()]).collect()
}

#[test]
fn blocking_the_only_gate_cuts_off_the_smaller_side() {
    let impact = impact_of(&blocked(&walled().build()));
    assert!(outcomes(&impact).contains(&["Far", "no longer reachable"]), "{:?}", impact.access);
    assert!(impact.access.iter().all(|access| access.name != "Near" && access.reason.is_some()));
}

#[test]
fn a_detour_by_steps_is_no_longer_step_free() {
    let impact = impact_of(&blocked(&with_detour(walled(), "highway=steps")));
    assert!(outcomes(&impact).contains(&["Far", "no longer step-free"]), "{:?}", impact.access);
}

#[test]
fn a_detour_takes_as_much_longer_as_its_route_says() {
    let campus = blocked(&with_detour(walled(), "highway=footway"));
    let impact = impact_of(&campus);
    assert_eq!(impact.access, []);
    let walk = impact.walks.iter().find(|walk| walk.names == ["Near", "Far"]).unwrap();
    // Twice 60 m more, at 1.35 m/s.
    assert_within(walk.seconds_longer(), 120.0 / 1.35, 8.0);
    let [from, to] = walk.ends.map(Target::Building);
    assert_eq!(walk.routes[1], RouteNetwork::new(&campus).between(from, to, RouteOptions::ON_FOOT).unwrap());
}

#[test]
fn a_new_path_shortens_a_walk() {
    let campus = Site::default()
        .with_box("building=yes name=West", [-120.0, -10.0, -100.0, 10.0])
        .with_box("building=yes name=East", [100.0, -10.0, 120.0, 10.0])
        .with("highway=footway", &[[-98.0, 0.0], [-98.0, 80.0], [98.0, 80.0], [98.0, 0.0]])
        .build();
    let impact = impact_of(&with_path(&campus, &[[-98.0, 0.0], [98.0, 0.0]]));
    assert_within(impact.walks[0].seconds_longer(), -160.0 / 1.35, 15.0);
    assert!(impact.summary().iter().any(|line| line.starts_with("1 walk shorter, by ")), "{:?}", impact.summary());
}

#[test]
fn demolition_opens_a_yard() {
    let campus = Site::default()
        .with_box("building=yes name=Lodge", [-10.0, 19.0, 10.0, 30.0])
        .with_box("building=yes name=Hut", [-4.0, -4.0, 4.0, 4.0])
        .with(
            "barrier=wall height=3",
            &[[-9.0, 20.0], [-20.0, 20.0], [-20.0, -20.0], [20.0, -20.0], [20.0, 20.0], [9.0, 20.0]],
        )
        .with("highway=footway", &[[-100.0, 40.0], [100.0, 40.0]])
        .build();
    assert_eq!(outcomes(&impact_of(&edited(&campus, 0, |edit| edit.demolished = true))), [["Hut", "now reachable"]]);
}

#[test]
fn a_place_that_is_built_over_is_lost() {
    let campus = walled().with("amenity=fountain name=Fount", &[[-30.0, -90.0]]).build();
    let impact = impact_of(&moved(&campus, 0, 60.0, 0.0));
    assert_eq!(outcomes(&impact), [["Fount", "built on"]]);
    assert_eq!(impact.access[0].reason.as_deref(), Some("Block stands on it"));
}

#[test]
fn a_change_of_look_changes_no_walk() {
    let impact = impact_of(&edited(&walled().build(), 0, |edit| edit.floors = Some(9)));
    assert!(impact.walks_compared > 0 && impact.walks.is_empty() && impact.access.is_empty());
}
