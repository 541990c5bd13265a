use campus_roam::{
    campus::{
        Campus,
        routes::{NoRoute, Route, RouteNetwork, RouteOptions},
        search::Target,
        seed,
    },
    plugins::collision::HeadlessWorld,
};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{follow, named, point, walked};
use crate::{
    support,
    walking::{bridges::overpass, site::Site},
};

const HALL: &str = "building=yes name=Hall";

/// A direct way east, with the given tags on its middle, and a way round that is 80 m longer.
fn choice(middle: &str) -> Site {
    Site::default()
        .with("highway=footway", &[[-60.0, 0.0], [-40.0, 0.0], [-5.0, 0.0]])
        .with(middle, &[[-5.0, 0.0], [5.0, 0.0]])
        .with("highway=footway", &[[5.0, 0.0], [40.0, 0.0], [60.0, 0.0]])
        .with("highway=footway", &[[-40.0, 0.0], [-40.0, 40.0], [40.0, 40.0], [40.0, 0.0]])
}

fn eastward(campus: &Campus, step_free: bool) -> Route {
    walked(campus, [-60.0, 0.0], point([60.0, 0.0]), step_free).unwrap()
}

#[test]
fn a_route_takes_the_shortest_path_and_counts_its_steps() {
    let route = eastward(&choice("highway=steps").build(), false);
    assert!((route.metres - 120.0).abs() < 0.5 && (1.5..2.0).contains(&route.minutes), "{}", route.summary());
    assert_eq!((route.flights_of_steps, route.metres_of_open_ground), (1, 0.0));
}

#[test]
fn a_step_free_route_avoids_steps_and_what_is_closed_to_wheelchairs() {
    for middle in ["highway=steps", "highway=footway wheelchair=no"] {
        let route = eastward(&choice(middle).build(), true);
        assert!(route.flights_of_steps == 0 && (route.metres - 200.0).abs() < 0.5, "{}", route.summary());
    }
}

#[test]
fn a_step_free_route_prefers_a_gentle_slope() {
    let hump = |at: Vec2| (3.0 - at.length() * 0.15).max(0.0);
    let campus = choice("highway=footway").on(2.0, hump).build();
    let [over, round] = [false, true].map(|step_free| eastward(&campus, step_free));
    assert!((0.12..0.18).contains(&over.steepest) && round.steepest < 0.01, "{} {}", over.steepest, round.steepest);
}

#[test]
fn uphill_takes_longer_than_downhill() {
    let campus = choice("highway=footway").on(2.0, |at| at.x * 0.1).build();
    let down = walked(&campus, [60.0, 0.0], point([-60.0, 0.0]), false).unwrap();
    assert!(eastward(&campus, false).minutes > 1.3 * down.minutes);
}

#[test]
fn where_steps_are_the_only_way_there_is_no_step_free_route() {
    let campus = Site::default()
        .with_box("barrier=wall", [0.0, -20.0, 40.0, 20.0])
        .with("highway=steps", &[[-3.0, 0.0], [3.0, 0.0]])
        .build();
    assert!(walked(&campus, [-30.0, 0.0], point([20.0, 0.0]), false).is_ok());
    assert_eq!(walked(&campus, [-30.0, 0.0], point([20.0, 0.0]), true), Err(NoRoute::NotStepFree));
}

#[test]
fn without_paths_a_route_goes_round_buildings_hedges_and_water() {
    let campus = Site::default()
        .with_box("building=yes", [-45.0, -15.0, -25.0, 15.0])
        .with("barrier=hedge", &[[0.0, -20.0], [0.0, 20.0]])
        .with_box("natural=water", [20.0, -15.0, 45.0, 15.0])
        .build();
    let route = eastward(&campus, false);
    assert!((130.0..145.0).contains(&route.metres) && route.metres_of_open_ground > 130.0, "{}", route.summary());
}

#[test]
fn a_route_ends_at_the_main_entrance_unless_that_has_steps() {
    let campus = Site::default()
        .with_box(HALL, [0.0, -10.0, 20.0, 10.0])
        .with("entrance=service", &[[0.0, 0.0]])
        .with("entrance=main wheelchair=no", &[[4.0, 10.0]])
        .with("highway=footway", &[[-60.0, 0.0], [-3.0, 0.0], [-3.0, 12.0], [30.0, 12.0]])
        .build();
    let end = |step_free| {
        let route = walked(&campus, [-60.0, 0.0], named(&campus, "Hall"), step_free).unwrap();
        route.points[route.points.len() - 1].xz()
    };
    assert!(end(false).distance(Vec2::new(4.0, 10.0)) < 2.0 && end(true).length() < 2.0);
}

#[test]
fn where_there_is_no_route_the_obstacle_is_named() {
    let inside =
        |around| Site::default().with_box(around, [-20.0, -20.0, 20.0, 20.0]).with_box(HALL, [-5.0, -5.0, 5.0, 5.0]);
    let campus = inside("barrier=fence").build();
    let why = |from, to| walked(&campus, from, to, false).unwrap_err().to_string();
    assert_eq!(why([-60.0, 0.0], named(&campus, "Hall")), "it is cut off by the fence way/0");
    assert_eq!(why([-10.0, 0.0], point([60.0, 0.0])), "the start is shut in by the fence way/0");
    let campus = inside("barrier=fence").with("barrier=gate", &[[20.0, 0.0]]).build();
    assert!(walked(&campus, [-60.0, 0.0], named(&campus, "Hall"), false).is_ok());
}

#[test]
fn routes_pass_over_and_under_a_bridge_without_changing_level() {
    let campus = overpass("highway=steps", 9.0).build();
    let network = RouteNetwork::new(&campus);
    let under = walked(&campus, [0.0, -50.0], point([0.0, 50.0]), false).unwrap();
    assert!(under.points.iter().all(|feet| feet.y == 0.0));
    let down = network.route(Vec3::new(0.0, 4.8, 0.0), point([0.0, 5.0]), RouteOptions::ON_FOOT).unwrap();
    assert_eq!(down.flights_of_steps, 1);
    follow(&mut HeadlessWorld::new(&campus), &down.points, 3.0, 0.05).unwrap();
}

#[test]
fn a_route_to_the_very_edge_of_a_deck_stops_short_of_its_railing() {
    let campus = Site::default()
        .with_box("natural=water", [-20.0, -150.0, 20.0, 150.0])
        .with("highway=footway", &[[-40.0, 0.0], [40.0, 0.0]])
        .build();
    assert!(walked(&campus, [-40.0, 0.0], point([0.0, 1.05]), false).is_ok());
}

#[test]
fn a_route_passes_under_a_canopy_only_if_there_is_headroom() {
    let metres = |height: f32| {
        let roof = format!("building=roof roof:shape=pyramidal roof:height=1 height={height}");
        eastward(&Site::default().with_box(&roof, [-4.0, -12.0, 4.0, 12.0]).build(), false).metres
    };
    assert!(metres(5.0) < metres(2.5) - 1.0);
}

#[test]
fn the_nearest_of_several_places_is_the_shortest_walk_away() {
    let campus = choice("highway=footway").with_box("barrier=fence", [-70.0, -20.0, -50.0, -5.0]).build();
    let choices = [point([60.0, 0.0]), point([-60.0, -10.0]), point([-20.0, 0.0])];
    assert_eq!(
        RouteNetwork::new(&campus).to_nearest(point([-60.0, 0.0]), &choices, RouteOptions::ON_FOOT).unwrap().0,
        choices[2]
    );
}

#[test]
fn paths_that_cross_or_touch_without_a_shared_point_are_joined() {
    let campus = Site::default()
        .with("highway=footway", &[[-60.0, 0.0], [60.0, 0.0]])
        .with("highway=footway", &[[7.0, -33.0], [7.0, 55.0]])
        .with("highway=footway", &[[8.5, 33.0], [60.0, 33.0]])
        .build();
    let route = walked(&campus, [-60.0, 0.0], point([60.0, 33.0]), true).unwrap();
    assert!(route.metres_of_open_ground == 0.0 && (route.metres - 153.0).abs() < 0.5, "{}", route.summary());
}

#[test]
fn the_nearest_path_is_never_one_that_leads_nowhere() {
    let campus = choice("highway=footway")
        .with_box("barrier=wall", [-10.0, -60.0, 10.0, -40.0])
        .with("highway=footway", &[[-5.0, -50.0], [5.0, -50.0]])
        .build();
    assert!(RouteNetwork::new(&campus).nearest_path(Vec3::new(2.0, 0.0, -48.0)).unwrap().distance(Vec3::X * 2.0) < 0.1);
}

/// Routes between random spots, half of them about bridges and underpasses. Returns how many there were, and where any failed.
pub fn walk_random_routes(campus: &Campus, count: u32) -> (usize, Vec<String>) {
    let (network, mut world) = (RouteNetwork::new(campus), HeadlessWorld::new(campus));
    let decks: Vec<Vec2> = campus
        .ways
        .iter()
        .filter(|way| !way.is_on_ground())
        .flat_map(|way| &way.points)
        .map(|point| point.xz())
        .collect();
    let centres: Vec<Vec2> = campus.buildings.iter().map(|building| building.centre).collect();
    let outcomes = (0..count).filter_map(|i| {
        let middle = seed::pick(i, 0, if i % 2 == 0 && !decks.is_empty() { &decks } else { &centres });
        let spread = if i % 4 == 0 { 30.0 } else { 200.0 };
        let [from, to] = [1, 3].map(|salt| {
            campus.extent.clamp(middle + (Vec2::new(seed::unit(i, salt), seed::unit(i, salt + 1)) - 0.5) * spread)
        });
        let feet = world.collision().standing_place(campus.terrain.point(from));
        let route = network.route(feet, Target::Point(to), RouteOptions::new(i % 5 == 0)).ok()?;
        let (speed, dt) = if i % 3 == 0 { (7.0, 0.1) } else { (3.0, 0.05) };
        let stopped = follow(&mut world, &route.points, speed, dt).err();
        Some(stopped.map(|walker| format!("route {i} at {}", campus.frame.lat_lon(walker.feet.xz()))))
    });
    let outcomes: Vec<Option<String>> = outcomes.collect();
    (outcomes.len(), outcomes.into_iter().flatten().collect())
}

#[test]
fn random_routes_on_the_built_in_campus_can_be_walked() {
    let (offered, failed) = walk_random_routes(&support::open("demo", &[]).campus, 300);
    assert!(offered > 200 && failed.is_empty(), "of {offered}: {failed:?}");
}
