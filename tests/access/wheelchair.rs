use campus_roam::campus::{
    routes::{NoRoute, RouteOptions},
    search::Target,
};

use super::*;

const STEP_FREE: RouteOptions = RouteOptions::STEP_FREE;

#[test]
fn a_wheelchair_goes_round_what_it_cannot_pass() {
    for tags in ["width=0.6", "surface=gravel", "surface=grass", "smoothness=bad", "incline=-12%", "incline=10°"] {
        assert_eq!(metres_east(two_gaps(&format!("highway=footway {tags}")), STEP_FREE), ROUND, "{tags}");
    }
    for tags in ["barrier=turnstile", "barrier=kissing_gate", "kerb=raised", "barrier=kerb", "barrier=gate width=0.6"] {
        assert_eq!(metres_east(gated(tags), STEP_FREE), ROUND, "{tags}");
        assert_eq!(metres_east(gated(tags), RouteOptions::ON_FOOT), STRAIGHT, "{tags}");
    }
}

#[test]
fn a_wheelchair_passes_what_is_made_for_it() {
    for tags in ["surface=gravel wheelchair=yes", "surface=compacted", "incline=5%", "incline=up", "width=1.2"] {
        assert_eq!(metres_east(two_gaps(&format!("highway=footway {tags}")), STEP_FREE), STRAIGHT, "{tags}");
    }
    for tags in ["barrier=kerb kerb=lowered", "barrier=kissing_gate wheelchair=yes", "barrier=bollard"] {
        assert_eq!(metres_east(gated(tags), STEP_FREE), STRAIGHT, "{tags}");
    }
}

#[test]
fn a_route_on_foot_does_not_say_no_steps_where_a_wheelchair_cannot_follow() {
    let summary = eastward(&gated("barrier=stile").build(), RouteOptions::ON_FOOT).unwrap().summary();
    assert!(summary.contains("not step-free (a stile"), "{summary}");
}

#[test]
fn a_lift_is_counted_and_told() {
    let route =
        eastward(&one_gap("highway=footway").with("highway=elevator", &[[6.0, 0.0]]).build(), STEP_FREE).unwrap();
    assert!(route.lifts == 1 && says(&route, "Take the lift") && route.summary().contains("1 lift"));
}

#[test]
fn grass_is_no_way_round_steps() {
    let campus = Site::default()
        .with("highway=footway", &[WEST, [-5.0, 0.0]])
        .with("highway=steps", &[[-5.0, 0.0], [5.0, 0.0]])
        .with("highway=footway", &[[5.0, 0.0], EAST])
        .build();
    assert_eq!(eastward(&campus, STEP_FREE), Err(NoRoute::NotStepFree));
}

#[test]
fn a_spot_on_a_lawn_is_reached_from_the_nearest_path_with_a_warning() {
    let route =
        route(&two_gaps("highway=footway").build(), WEST, Target::Point([30.0, -20.0].into()), STEP_FREE).unwrap();
    assert!(route.metres_of_open_ground < 22.0, "{}", route.metres_of_open_ground);
    assert_warns(&route, "where no path is mapped");
}

#[test]
fn where_no_way_keeps_to_the_limit_the_gentlest_is_given_with_its_place_and_slope() {
    let campus = one_gap("highway=footway incline=20%")
        .with("highway=footway", &[[-40.0, 0.0], [-40.0, 140.0], [-5.0, 140.0]])
        .with("highway=footway incline=11% name=Long Ramp", &[[-5.0, 140.0], [5.0, 140.0]])
        .with("highway=footway", &[[5.0, 140.0], [40.0, 140.0], [40.0, 0.0]])
        .build();
    let gentlest = eastward(&campus, STEP_FREE).unwrap();
    assert_eq!((gentlest.metres.round(), gentlest.steepest), (400.0, 0.11));
    assert_warns(&gentlest, "11% on Long Ramp, at 49.99");
    let allowed = eastward(&campus, RouteOptions { max_slope: 25.0, ..STEP_FREE }).unwrap();
    assert!(allowed.metres.round() == STRAIGHT && allowed.warnings.iter().all(|it| !it.contains("gentlest")));
}

#[test]
fn coarse_elevation_is_owned_up_to() {
    let on = |cell: f32| eastward(&one_gap("highway=footway").on(cell, |at| at.x * 0.03).build(), STEP_FREE).unwrap();
    assert_warns(&on(30.0), "too coarse");
    assert!(on(2.0).warnings.is_empty() && on(2.0).summary().ends_with("steepest slope 3%"));
}

#[test]
fn with_no_step_free_door_the_route_ends_as_near_as_it_can_and_says_so() {
    let hall = |last: &str, door: &str| {
        let site =
            Site::default().with_box("building=yes name=Hall", [0.0, -10.0, 20.0, 10.0]).with(door, &[[0.0, 0.0]]);
        site.with("highway=footway", &[WEST, [-10.0, 0.0]]).with(last, &[[-10.0, 0.0], [0.0, 0.0]]).build()
    };
    for (campus, farthest) in
        [(hall("highway=footway", "entrance=main wheelchair=no"), 3.0), (hall("highway=steps", "entrance=main"), 10.5)]
    {
        let near = route(&campus, WEST, Target::Building(0), STEP_FREE).unwrap();
        assert!(near.is_partial && near.door.is_none() && near.flights_of_steps == 0);
        assert!(near.points[near.points.len() - 1].length() < farthest, "{:?}", near.points.last());
        assert_warns(&near, "nearest point that can be reached");
        assert!(
            !route(&campus, WEST, Target::Building(0), RouteOptions::ON_FOOT).unwrap().summary().contains("no steps")
        );
    }
}

#[test]
fn a_private_drive_serves_a_wheelchair_where_others_would_cross_the_grass() {
    let campus = Site::default()
        .with("highway=footway", &[[-150.0, 0.0], WEST, [10.0, 0.0]])
        .with("highway=service access=private", &[[10.0, 0.0], [40.0, 0.0]])
        .with("highway=footway", &[[40.0, 0.0], EAST])
        .build();
    let route = eastward(&campus, STEP_FREE).unwrap();
    assert!(!route.is_partial && route.metres_of_open_ground == 0.0);
    assert_warns(&route, "is private");
}

#[test]
fn steps_fords_and_narrow_gaps_stop_a_wheelchair_however_they_are_tagged() {
    for tags in ["step_count=3", "ford=yes"] {
        assert_eq!(metres_east(two_gaps(&format!("highway=footway {tags}")), STEP_FREE), ROUND, "{tags}");
    }
    for tags in [
        "highway=steps",
        "ford=yes",
        "barrier=debris",
        "barrier=gate maxwidth=0.6",
        "barrier=cycle_barrier opening=0.6",
    ] {
        assert_eq!(metres_east(gated(tags), STEP_FREE), ROUND, "{tags}");
    }
    assert_eq!(metres_east(gated("barrier=kerb height=0.02"), STEP_FREE), STRAIGHT);
}

#[test]
fn the_summary_says_when_the_only_steps_are_at_the_door() {
    let site = Site::default().with_box("building=yes name=Hall", [0.0, -10.0, 20.0, 10.0]);
    let campus = site.with("entrance=main step_count=4", &[[0.0, 0.0]]).build();
    let summary = route(&campus, WEST, Target::Building(0), RouteOptions::ON_FOOT).unwrap().summary();
    assert!(summary.contains("steps at the door"), "{summary}");
}

#[test]
fn a_flight_that_ends_at_the_door_is_counted_and_told() {
    let campus = Site::default()
        .with_box("building=yes name=Hall", [0.0, -10.0, 20.0, 10.0])
        .with("entrance=main", &[[0.0, 0.0]])
        .with("highway=footway", &[WEST, [-7.0, 0.0]])
        .with("highway=steps", &[[-7.0, 0.0], [0.0, 0.0]])
        .build();
    let route = route(&campus, WEST, Target::Building(0), RouteOptions::ON_FOOT).unwrap();
    assert!(route.flights_of_steps == 1 && says(&route, "the steps"), "{:?}", route.directions);
}
