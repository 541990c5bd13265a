use campus_roam::campus::{
    routes::{NoRoute, RouteOptions},
    search::Target,
};
use glam::Vec3Swizzles;

use super::*;
use crate::walking::site::Stroll;

const ON_FOOT: RouteOptions = RouteOptions::ON_FOOT;

#[test]
fn what_is_closed_or_private_is_no_short_cut() {
    for tags in ["access=no", "foot=no", "access=private", "access=customers", "access=yes foot=private"] {
        for highway in ["footway", "service"] {
            assert_eq!(metres_east(two_gaps(&format!("highway={highway} {tags}")), ON_FOOT), ROUND, "{highway} {tags}");
        }
        assert_eq!(metres_east(gated(&format!("barrier=gate {tags}")), ON_FOOT), ROUND, "{tags}");
    }
}

#[test]
fn foot_overrides_access_but_not_a_lock() {
    assert_eq!(metres_east(two_gaps("highway=service access=no foot=yes"), ON_FOOT), STRAIGHT);
    assert_eq!(metres_east(gated("barrier=gate access=private foot=permissive"), ON_FOOT), STRAIGHT);
    assert_eq!(metres_east(gated("barrier=gate foot=yes locked=yes"), ON_FOOT), ROUND);
}

#[test]
fn a_private_way_leads_to_what_lies_behind_it_and_says_so() {
    for site in [
        one_gap("highway=footway access=private"),
        one_gap("highway=footway").with("barrier=gate access=private", &[[0.0, 0.0]]),
    ] {
        let route = eastward(&site.build(), ON_FOOT).unwrap();
        assert!(route.metres.round() == STRAIGHT && says(&route, "(private)"), "{:?}", route.directions);
        assert_warns(&route, "is private");
    }
}

#[test]
fn where_the_only_way_is_shut_the_rule_is_named() {
    let why = |site: Site| eastward(&site.build(), ON_FOOT).unwrap_err().to_string();
    let closed = why(one_gap("highway=footway access=no"));
    assert!(closed.contains("the closed path way/2"), "{closed}");
    let locked = why(one_gap("highway=footway").with("barrier=gate locked=yes", &[[0.0, 0.0]]));
    assert!(locked.contains("the shut gate way/4"), "{locked}");
    assert_eq!(eastward(&one_gap("highway=footway oneway:foot=-1").build(), ON_FOOT), Err(NoRoute::OneWay));
}

#[test]
fn one_way_rules_hold_for_walkers_only_where_they_are_meant_for_them() {
    for (tags, metres) in [
        ("oneway:foot=yes", STRAIGHT),
        ("oneway:foot=-1", ROUND),
        ("oneway=-1", STRAIGHT),
        ("conveying=backward", ROUND),
    ] {
        assert_eq!(metres_east(two_gaps(&format!("highway=footway {tags}")), ON_FOOT), metres, "{tags}");
    }
}

#[test]
fn a_locked_gate_is_solid_and_an_open_one_is_not() {
    let passes = |tags| Stroll::from(&gated(tags).build(), [-5.0, 0.0]).to([5.0, 0.0]).is_ok();
    assert!(passes("barrier=gate") && !passes("barrier=gate locked=yes"));
}

#[test]
fn motorways_railways_and_closed_roads_are_crossed_only_where_a_way_crosses() {
    for tags in ["highway=motorway", "railway=rail", "highway=primary foot=no", "highway=trunk motorroad=yes"] {
        let site = || Site::default().with(tags, &[[0.0, -170.0], [0.0, 170.0]]);
        assert!(eastward(&site().build(), ON_FOOT).unwrap_err().to_string().contains("way/0"), "{tags}");
        let crossed = site().with("highway=footway footway=crossing", &[[-12.0, 90.0], [12.0, 90.0]]).build();
        let route = eastward(&crossed, ON_FOOT).unwrap();
        assert!(route.points.iter().all(|feet| feet.x.abs() > 1.5 || (feet.z - 90.0).abs() < 1.0), "{tags}");
    }
}

#[test]
fn pitches_beds_and_private_gardens_are_walked_round_unless_one_is_the_goal() {
    for tags in ["leisure=pitch", "landuse=flowerbed", "leisure=garden access=private"] {
        let campus = Site::default().with_box(tags, [-30.0, -40.0, 30.0, 40.0]).build();
        let round = eastward(&campus, ON_FOOT).unwrap();
        assert!(round.points.iter().all(|feet| feet.x.abs() >= 30.0 || feet.z.abs() >= 40.0), "{tags}");
        assert!(round.metres < 175.0 && route(&campus, WEST, Target::Point([5.0, 5.0].into()), ON_FOOT).is_ok());
    }
}

#[test]
fn a_fire_exit_is_never_the_way_in_and_a_private_door_only_for_want_of_another() {
    let hall = |far: &str| {
        let site = Site::default().with_box("building=yes name=Hall", [0.0, -10.0, 100.0, 10.0]);
        let campus = site.with("entrance=emergency", &[[0.0, 0.0]]).with(far, &[[100.0, 0.0]]).build();
        route(&campus, WEST, Target::Building(0), ON_FOOT).unwrap()
    };
    let [public, private] = ["entrance=yes", "entrance=yes access=private"].map(hall);
    assert!([&public, &private].iter().all(|route| route.door.unwrap().at.xz().x > 99.0));
    assert!(public.warnings.is_empty() && says(&private, "the private door"));
}

#[test]
fn a_path_that_is_being_built_or_a_guided_busway_is_no_short_cut() {
    for tags in ["highway=construction construction=footway", "highway=bus_guideway"] {
        let metres = metres_east(two_gaps(tags), ON_FOOT);
        assert!(metres > 1.25 * STRAIGHT, "{tags}: {metres}");
    }
}
