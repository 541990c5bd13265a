use campus_roam::{
    campus::{BarrierKind, Rect, impact::Impact},
    formats::plan::Plan,
    geometry::map_picture,
    plugins::collision::Solid,
};
use glam::Vec2;

use super::*;
use crate::walking::site::Stroll;

const DURING: &str = "2027-03-14T23:00";
const AFTER: &str = "2027-03-15T00:00";

/// Gives the last closure its reason and dates.
fn for_works(mut campus: Campus) -> Campus {
    let mut plan = Plan::clone(&campus.plan);
    let closure = plan.closures.last_mut().unwrap();
    (closure.reason, closure.until) = ("Resurfacing".into(), Some("2027-03-14".parse().unwrap()));
    campus.apply(plan);
    campus
}

fn with_closed_path(site: Site) -> Campus {
    let mut campus = site.build();
    campus.close_path(Vec2::new(2.0, 0.5)).unwrap();
    for_works(campus)
}

fn square(half: f32) -> [Vec2; 4] {
    [[-half, -half], [half, -half], [half, half], [-half, half]].map(Vec2::from)
}

#[test]
fn routes_go_round_a_closed_path_or_area_while_it_is_closed_and_say_why() {
    let mut area = two_gaps("highway=footway").build();
    area.close_area(&square(10.0)).unwrap();
    for campus in [with_closed_path(two_gaps("highway=footway")), for_works(area)] {
        let [during, after] = [DURING, AFTER].map(|time| eastward(&campus, at(time)).unwrap());
        assert_eq!([during.metres.round(), after.metres.round()], [ROUND, STRAIGHT]);
        assert_warns(&during, "is closed until 2027-03-14: Resurfacing");
        assert!(after.warnings.is_empty());
    }
}

#[test]
fn a_closure_of_the_only_way_is_the_reason_for_no_route() {
    let campus = with_closed_path(one_gap("highway=footway name=Long Walk"));
    let why = eastward(&campus, at(DURING)).unwrap_err().to_string();
    assert_eq!(why, "Long Walk is closed until 2027-03-14: Resurfacing");
}

#[test]
fn a_closed_door_sends_visitors_to_another() {
    let site = Site::default().with_box("building=yes name=Hall", [0.0, -10.0, 20.0, 10.0]);
    let mut campus = site.with("entrance=main", &[[0.0, 0.0]]).with("entrance=yes", &[[20.0, 0.0]]).build();
    campus.close_door(0, Vec2::ZERO).unwrap();
    let campus = for_works(campus);
    let [during, after] = [DURING, AFTER].map(|time| route(&campus, WEST, Target::Building(0), at(time)).unwrap());
    assert!(!during.door.unwrap().main && after.door.unwrap().main);
    assert_warns(&during, "The door of Hall is closed");
}

#[test]
fn fencing_stands_and_is_on_the_map_only_while_its_closure_is_in_force() {
    let mut campus = with_closed_path(two_gaps("highway=footway"));
    let mut state = |time: &str| {
        campus.fence_for(Some(time.parse().unwrap()));
        let map = map_picture::draw(&campus, Rect::around(Vec2::ZERO, 50.0), [100, 100]);
        let is_marked = map.get_pixel(30, 50).0[..3] == map_picture::CLOSED.0;
        [is_marked, Stroll::from(&campus, WEST).to([-20.0, 0.0]).is_err()]
    };
    assert_eq!([state(DURING), state(AFTER), state(DURING)], [[true; 2], [false; 2], [true; 2]]);
    campus.apply(Plan::default());
    assert!(campus.barriers.iter().all(|barrier| barrier.kind != BarrierKind::Works));
}

#[test]
fn a_closure_of_nothing_is_a_warning() {
    let campus = with_closed_path(one_gap("highway=footway"));
    let mut elsewhere = Site::default().build();
    elsewhere.apply(Plan::clone(&campus.plan));
    assert!(campus.plan_warnings().is_empty() && elsewhere.plan_warnings()[0].contains("closure 1 closes nothing"));
}

fn impact_of(campus: &Campus) -> Impact {
    Impact::new(&RouteNetwork::new(campus.as_mapped()), &RouteNetwork::new(campus))
}

fn with_halls(site: Site) -> Site {
    site.with_box("building=yes name=West", [-80.0, -10.0, -61.0, 10.0])
        .with_box("building=yes name=East", [61.0, -10.0, 80.0, 10.0])
}

#[test]
fn a_report_counts_a_closure_as_a_detour_or_a_loss() {
    let detour = impact_of(&with_closed_path(with_halls(two_gaps("highway=footway"))));
    assert!((detour.walks[0].seconds_longer() - 80.0 / 1.35).abs() < 3.0 && detour.access.is_empty());
    assert_eq!(detour.changes[0].what, "closed until 2027-03-14: Resurfacing");
    let loss = impact_of(&with_closed_path(with_halls(one_gap("highway=footway"))));
    assert!(loss.access.iter().any(|access| access.outcome() == "no longer reachable"), "{:?}", loss.access);
}

#[test]
fn closing_a_long_path_round_a_lawn_makes_no_walk_shorter() {
    let round = [WEST, [-60.0, 80.0], [60.0, 80.0], EAST];
    let mut campus = with_halls(Site::default().with("highway=footway", &round)).build();
    campus.close_path(Vec2::new(0.0, 80.0)).unwrap();
    let impact = impact_of(&campus);
    assert!(impact.walks_compared > 0 && impact.walks.iter().all(|walk| walk.seconds_longer() > 0.0));
}

/// A path from west to east that passes over or under a road. Another leaves it at each side.
fn past_a_road(tags: &str) -> Site {
    Site::default()
        .with("highway=residential", &[[0.0, -150.0], [0.0, 150.0]])
        .with(tags, &[[-70.0, 0.0], [-20.0, 0.0]])
        .with(tags, &[[-20.0, 0.0], [-10.0, 0.0], [20.0, 0.0]])
        .with(tags, &[[20.0, 0.0], [70.0, 0.0]])
        .with(tags, &[[-20.0, 0.0], [-20.0, 70.0]])
        .with(tags, &[[20.0, 0.0], [20.0, 70.0]])
        .with("highway=footway", &[[-120.0, 0.0], [-70.0, 0.0]])
        .with("highway=footway", &[[70.0, 0.0], [120.0, 0.0]])
        .with("highway=footway", &[[-20.0, 70.0], [-20.0, 120.0]])
        .with("highway=footway", &[[20.0, 70.0], [20.0, 120.0]])
}

#[test]
fn fencing_and_gates_on_a_bridge_or_in_a_tunnel_shut_that_way_and_leave_the_ground_open() {
    for tags in ["highway=footway bridge=yes", "highway=footway tunnel=yes layer=-1"] {
        let mut closed = past_a_road(tags).build();
        closed.close_path(Vec2::new(12.0, 0.0)).unwrap();
        for campus in [closed, past_a_road(tags).with("barrier=gate locked=yes", &[[-10.0, 0.0]]).build()] {
            let mut stroll = Stroll::from(&campus, [-120.0, 0.0]);
            assert!(matches!(stroll.to([10.0, 0.0]), Err(Some(Solid::Barrier(_)))), "{tags}");
            let (fence, feet) = (&campus.barriers[0], stroll.walker.feet);
            assert!(feet.y.abs() > 2.2 && (fence.floor.unwrap() - feet.y).abs() < 0.2, "{tags}: {feet}");
            let x = fence.points[0].x;
            assert!(Stroll::from(&campus, [x - 1.0, 0.7]).to([x + 1.0, 0.7]).is_ok(), "{tags}");
        }
    }
}

#[test]
fn a_route_over_open_ground_passes_above_a_closed_tunnel() {
    let mut campus = past_a_road("highway=footway tunnel=yes layer=-1").build();
    campus.close_path(Vec2::new(12.0, 0.0)).unwrap();
    let route = route(&campus, [12.0, -8.0], Target::Point(Vec2::new(12.0, 8.0)), at(DURING)).unwrap();
    assert!(route.metres < 17.0 && route.warnings.is_empty(), "{}", route.summary());
}
