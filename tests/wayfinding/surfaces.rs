//! Routes through underpasses, over bridges drawn as areas, and out along piers.

use campus_roam::campus::{
    Campus,
    routes::{Route, RouteNetwork, RouteOptions},
    search::Target,
};
use campus_roam::plugins::collision::HeadlessWorld;
use glam::Vec3;

use super::{check::check, follow, named, point, walked};
use crate::{
    support,
    walking::{site::Site, underpasses::underpass},
};

fn lowest(route: &Route) -> f32 {
    route.points.iter().map(|feet| feet.y).fold(f32::MAX, f32::min)
}

fn walked_from(campus: &Campus, feet: Vec3, to: Target) -> Route {
    let route = RouteNetwork::new(campus).route(feet, to, RouteOptions::ON_FOOT).unwrap();
    follow(&mut HeadlessWorld::new(campus), &route.points, 3.0, 0.05).unwrap();
    route
}

#[test]
fn a_motorway_is_crossed_by_its_underpass() {
    let route = walked(&support::case("across-motorway").campus, [0.0, 22.0], point([0.0, -22.0]), false).unwrap();
    assert!((80.0..88.0).contains(&route.metres) && lowest(&route) < -2.8, "{}", route.summary());
    assert!(route.directions.iter().any(|step| step.text.contains("underpass")));
}

#[test]
fn a_route_starts_in_the_tunnel_or_on_the_road_above_it_as_the_feet_do() {
    let campus = underpass("highway=footway", 60.0).build();
    let [below, above] = [-3.3, 0.0].map(|y| walked_from(&campus, Vec3::Y * y, point([0.0, 20.0])));
    assert!(below.metres > 90.0 && lowest(&below) < -3.0, "{}", below.summary());
    assert!(above.metres < 21.0 && lowest(&above) == 0.0, "{}", above.summary());
}

#[test]
fn a_point_in_a_cutting_is_reached_down_its_ramp() {
    let campus = underpass("highway=footway", 60.0).build();
    let route = walked_from(&campus, Vec3::new(20.0, 0.0, 5.0), point([20.0, 0.0]));
    assert!(route.metres > 50.0 && route.points.last().unwrap().y < -2.0, "{}", route.summary());
}

#[test]
fn a_bridge_drawn_as_an_area_is_crossed_and_walked_to_its_edges() {
    let campus = support::case("bridge-area").campus;
    let [south, north] = ["South Hall", "North Hall"].map(|name| named(&campus, name));
    let route = RouteNetwork::new(&campus).between(south, north, RouteOptions::ON_FOOT).unwrap();
    assert!((90.0..101.0).contains(&route.metres), "{}", route.summary());
    let to_the_side = walked(&campus, [0.0, 40.0], point([9.0, 0.0]), false).unwrap();
    assert!(to_the_side.points.last().unwrap().distance(Vec3::new(9.0, 0.6, 0.0)) < 0.2);
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/bridge-area.osm");
    assert_eq!(check(&campus, &[&file]).0["reached"], 2);
}

#[test]
fn a_pier_is_walked_to_its_tip() {
    let campus = support::case("pier-end").campus;
    for (to, metres) in [(point([108.0, 0.0]), 98.0), (named(&campus, "Ferry Stop"), 99.5), (point([111.0, 0.0]), 99.0)]
    {
        let route = walked(&campus, [10.0, 0.0], to, false).unwrap();
        assert!((route.metres - metres).abs() < 1.0, "{}", route.summary());
    }
}

#[test]
fn directions_call_a_pier_a_pier() {
    let site = Site::default().with_box("natural=water", [10.0, -90.0, 140.0, 90.0]);
    let campus = site.with("man_made=pier", &[[0.0, 0.0], [80.0, 0.0]]).build();
    let route = walked(&campus, [0.0, 0.0], point([79.0, 0.0]), false).unwrap();
    assert_eq!(route.directions[0].text, "Head east along the pier");
}
