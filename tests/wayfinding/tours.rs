use campus_roam::{
    campus::{
        Campus, Pose, direction_of,
        routes::RouteNetwork,
        search::{SearchIndex, Target},
        tours::{self, Itinerary},
        turn_between,
    },
    formats::{
        plan::Plan,
        scene::{Stop, Tour, Travel, View},
    },
    plugins::collision::{HeadlessWorld, Solid},
};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::named;
use crate::{support, walking::site::Site};

/// Two halls joined by a path that bends round a tower between them.
pub fn halls() -> Site {
    Site::default()
        .with_box("building=yes name=West Hall", [-130.0, -40.0, -100.0, -20.0])
        .with_box("building=yes name=East Hall", [100.0, -40.0, 130.0, -20.0])
        .with_box("building=yes height=40", [-15.0, -30.0, 15.0, 45.0])
        .with(
            "highway=footway",
            &[[-140.0, 15.0], [-20.0, 15.0], [-20.0, 50.0], [20.0, 50.0], [20.0, 15.0], [140.0, 15.0]],
        )
}

pub fn stop(place: &str) -> Stop {
    Stop { place: Some(place.to_owned()), ..Stop::default() }
}

pub fn lay_out(campus: &Campus, stops: Vec<Stop>) -> Itinerary {
    Itinerary::new(
        &RouteNetwork::new(campus),
        &SearchIndex::new(campus),
        &Tour { name: "Test".into(), stops, ..Tour::default() },
    )
}

/// The eye meets nothing solid, and neither it nor the view changes speed abruptly.
#[track_caller]
pub fn assert_clear_and_smooth(campus: &Campus, itinerary: &Itinerary) {
    const RATE: f32 = 10.0;
    let mut world = HeadlessWorld::new(campus);
    let poses: Vec<Pose> =
        (0..=(itinerary.duration() * RATE) as u16).map(|i| itinerary.pose_at(f32::from(i) / RATE)).collect();
    for (i, [a, b, c]) in poses.array_windows().enumerate() {
        let (direction, length) = (b.eye - a.eye).normalize_and_length();
        assert_eq!(world.collision().cast_ray(a.eye, direction, length + 0.1), None, "at {i} tenths of a second");
        let push = ((c.eye - b.eye) - (b.eye - a.eye)).length() * RATE * RATE;
        let [turn, next] =
            [[a, b], [b, c]].map(|[from, to]| turn_between(from.heading, to.heading).to_degrees() * RATE);
        let swing = (next - turn).abs() * RATE;
        assert!(push < 8.0 && turn.abs() < 90.0 && swing < 120.0, "{push} m/s², {turn}°/s, {swing}°/s² at {i} tenths");
    }
}

/// The share of a picture's middle that shows the building. Trees are left out of account.
pub fn share_of_view(campus: &Campus, pose: Pose, building: usize) -> f32 {
    let mut world = HeadlessWorld::new(campus);
    let rays = (0..81_u8).map(|i| {
        let [across, up] = [i % 9, i / 9].map(|step| f32::from(step) - 4.0);
        pose.rotation() * Quat::from_rotation_y(across * 0.1) * Quat::from_rotation_x(up * 0.05) * Vec3::NEG_Z
    });
    let hits = rays.filter_map(|ray| world.collision().cast_ray(pose.eye, ray, 500.0));
    hits.filter(|hit| hit.solid == Solid::Building(building)).count() as f32 / 81.0
}

#[test]
fn a_walking_leg_follows_the_path_and_ends_facing_its_place() {
    let campus = halls().build();
    let itinerary = lay_out(&campus, vec![stop("West Hall"), stop("East Hall")]);
    assert!(itinerary.problems.is_empty() && itinerary.journeys[0].on_foot);
    assert!(itinerary.line().any(|feet| feet.xz().distance(Vec2::new(0.0, 50.0)) < 2.0));
    assert_clear_and_smooth(&campus, &itinerary);
    for visit in &itinerary.visits {
        let building = named(&campus, &visit.title).building(&campus).unwrap();
        assert!(share_of_view(&campus, itinerary.pose_at(visit.arrive + 0.1), building) > 0.2, "{}", visit.title);
    }
}

#[test]
fn a_flight_clears_the_tower_and_the_hill_in_its_way() {
    let campus = halls().on(2.0, |at| (20.0 - (at.x - 50.0).abs()).max(0.0)).build();
    let itinerary = lay_out(&campus, vec![stop("West Hall"), Stop { travel: Travel::Fly, ..stop("East Hall") }]);
    assert!(!itinerary.journeys[0].on_foot && itinerary.line().any(|eye| eye.y > 45.0));
    assert_clear_and_smooth(&campus, &itinerary);
}

#[test]
fn a_leg_passes_the_points_that_it_is_sent_by() {
    let (campus, detour) = (halls().build(), Vec2::new(0.0, -90.0));
    let via = vec![campus.frame.lat_lon(detour)];
    let itinerary = lay_out(&campus, vec![stop("West Hall"), Stop { via, ..stop("East Hall") }]);
    assert!(itinerary.line().any(|feet| feet.xz().distance(detour) < 3.0));
    assert_clear_and_smooth(&campus, &itinerary);
}

#[test]
fn an_unknown_stop_is_left_out_and_one_across_a_river_is_flown_to() {
    let campus = Site::default()
        .with_box("building=yes name=West Hall", [-130.0, -40.0, -100.0, -20.0])
        .with_box("building=yes name=East Hall", [100.0, -40.0, 130.0, -20.0])
        .with_box("natural=water", [-10.0, -200.0, 10.0, 200.0])
        .build();
    let itinerary = lay_out(&campus, vec![stop("West Hall"), stop("qwxz"), stop("East Hall")]);
    let problems: Vec<_> = itinerary.problems.iter().map(|problem| problem.id.as_str()).collect();
    assert_eq!(problems, ["tour/Test/2", "tour/Test/3"]);
    assert!(itinerary.visits.len() == 2 && !itinerary.journeys[0].on_foot);
}

#[test]
fn a_stop_in_the_air_far_from_the_map_is_left_out() {
    let campus = halls().build();
    let aloft = |east: f32| {
        let at = campus.frame.lat_lon(Vec2::X * east);
        Stop {
            view: Some(View { at, heading: 0.0, pitch: 0.0, height: Some(50.0), ..View::default() }),
            ..Stop::default()
        }
    };
    let itinerary = lay_out(&campus, vec![stop("West Hall"), aloft(5000.0), aloft(500.0)]);
    assert_eq!(itinerary.visits.iter().map(|visit| visit.stop).collect::<Vec<_>>(), [0, 2]);
    assert_eq!(itinerary.problems[0].reason, "its view is outside the map");
}

#[test]
fn a_building_renamed_to_its_other_name_is_not_also_known_as_that() {
    let mut campus = halls().with_box("building=yes name=Mensa name:en=Refectory", [-80.0, 60.0, -40.0, 90.0]).build();
    let caption = |campus: &Campus| lay_out(campus, vec![stop("Mensa")]).visits.remove(0).text;
    assert!(caption(&campus).contains("Also known as Refectory."));
    let mut plan = Plan::default();
    plan.change("way/4", |edit| edit.name = Some("Refectory".into()));
    campus.apply(plan);
    assert!(!caption(&campus).contains("Refectory"));
}

#[test]
fn a_stop_keeps_its_pause() {
    let itinerary = lay_out(&halls().build(), vec![Stop { pause: Some(7.0), ..stop("West Hall") }, stop("East Hall")]);
    assert!(itinerary.moment(6.9).stopped && !itinerary.moment(7.1).stopped);
}

#[test]
fn a_viewpoint_looks_past_trees_rather_than_through_them() {
    let square = [[-40.0, -35.0], [40.0, -35.0], [40.0, 35.0], [-40.0, 35.0], [-40.0, -35.0]];
    let site = || {
        Site::default().with_box("building=yes name=Hall", [-15.0, -10.0, 15.0, 10.0]).with("highway=footway", &square)
    };
    let eye = |campus: Campus| tours::viewpoint(&campus, Target::Building(0)).eye;
    let screened =
        (-8..=8_i8).fold(site(), |site, i| site.with("natural=tree height=14", &[[f32::from(i) * 4.0, 20.0]]));
    assert!(eye(site().build()).z > 20.0 && eye(screened.build()).z < 15.0);
}

#[test]
fn a_map_with_no_tour_gets_one_of_its_sights_that_begins_at_the_start_view() {
    let campus = halls()
        .with_box("building=yes amenity=library name=Library", [-80.0, 60.0, -40.0, 90.0])
        .with_box("natural=water water=pond name=Mirror Pond", [60.0, 90.0, 90.0, 120.0])
        .with_box("amenity=parking name=Lot A", [-40.0, -140.0, 40.0, -100.0])
        .build();
    let made = tours::of_scene(&campus, &[]).remove(0);
    let itinerary = lay_out(&campus, made.stops);
    let mut titles: Vec<&str> = itinerary.visits.iter().map(|visit| visit.title.as_str()).collect();
    titles[1..].sort_unstable();
    assert_eq!(titles, ["Library", "East Hall", "Mirror Pond", "West Hall"]);
    assert_eq!(itinerary.visits[0].pose, tours::start(&campus));
}

#[test]
fn a_visit_never_starts_in_a_closed_yard() {
    let campus = Site::default()
        .with_box("building=yes name=Hall", [-10.0, -10.0, 10.0, 10.0])
        .with_box("barrier=fence height=0.8", [-38.0, -38.0, 38.0, 38.0])
        .with_box("highway=footway", [-30.0, -30.0, 30.0, 30.0])
        .build();
    assert!(RouteNetwork::new(&campus).is_in_the_open(tours::start(&campus).eye - Vec3::Y * Pose::EYE_HEIGHT));
}

#[test]
fn an_empty_map_has_a_start_and_no_tour() {
    let campus = Site::default().with("highway=footway", &[[10.0, 10.0], [90.0, 10.0]]).build();
    assert!(tours::of_scene(&campus, &[]).is_empty());
    assert!((tours::start(&campus).eye.z - 10.0).abs() < 0.1);
}

#[test]
fn the_built_in_tours_are_clear_and_smooth() {
    let scene = support::open("demo", &[]);
    for tour in scene.file.tours.iter().cloned().chain(tours::of_scene(&scene.campus, &[])) {
        let itinerary = lay_out(&scene.campus, tour.stops);
        assert!(itinerary.problems.is_empty() && itinerary.visits.len() > 4, "{:?}", itinerary.problems);
        assert_clear_and_smooth(&scene.campus, &itinerary);
    }
}

#[test]
fn a_caption_tells_when_it_was_built_what_is_inside_and_what_is_next_to_it() {
    let campus = Site::default()
        .with_box(
            "building=yes amenity=library name=Library start_date=1926-05 architect=Ada Stone",
            [0.0, 0.0, 40.0, 30.0],
        )
        .with_box("building=yes name=Kane Hall building:levels=3 start_date=1960s", [0.0, -50.0, 40.0, -20.0])
        .with_box("landuse=grass name=Great Lawn", [-70.0, -10.0, -20.0, 40.0])
        .with("amenity=cafe name=Footnote", &[[10.0, 10.0]])
        .with("amenity=toilets", &[[30.0, 10.0]])
        .build();
    let captions =
        ["Library", "Kane Hall", "Great Lawn"].map(|name| lay_out(&campus, vec![stop(name)]).visits.remove(0).text);
    let expected = [
        "Library, covering about 1200 m². Built in 1926, to a design by Ada Stone. Inside: Footnote; toilets. \
         Next to it is Kane Hall to the north.",
        "Building, 3 floors. Built in the 1960s. Next to it is Library to the south.",
        "Lawn, covering about 2500 m². Next to it is Library to the east, and Kane Hall to the north-east.",
    ];
    assert_eq!(captions, expected);
}

#[test]
fn a_stop_indoors_is_titled_for_the_building_that_is_in_view() {
    let campus = halls().with("amenity=library name=Law Library", &[[-115.0, -30.0]]).build();
    assert_eq!(lay_out(&campus, vec![stop("Law Library")]).visits[0].title, "West Hall: Law Library");
}

/// Nothing solid stands within 12 m straight ahead.
#[track_caller]
pub fn assert_open_ahead(campus: &Campus, pose: Pose) {
    let hit =
        HeadlessWorld::new(campus).collision().cast_ray(pose.eye, direction_of(pose.heading).extend(0.0).xzy(), 12.0);
    assert_eq!(hit, None, "from {pose:?} in {}", campus.name);
}

#[test]
fn a_made_start_never_faces_a_wall() {
    let lane = || Site::default().with("highway=footway", &[[-140.0, 0.0], [0.0, 0.0], [140.0, 0.0]]);
    let walled = |site: Site| site.with("barrier=wall height=4", &[[-140.0, -3.0], [140.0, -3.0]]);
    let between_terraces = lane()
        .with_box("building=yes name=North Range height=18", [-150.0, -150.0, 150.0, -3.0])
        .with_box("building=yes name=South Range height=18", [-150.0, 3.0, 150.0, 150.0]);
    for site in [walled(lane()), walled(lane()).with_box("building=shed", [-3.0, -9.0, 3.0, -4.0]), between_terraces] {
        let campus = site.build();
        assert_open_ahead(&campus, tours::start(&campus));
    }
}

#[test]
fn a_made_tour_leaves_out_a_sight_that_a_wall_hides() {
    let campus = halls()
        .with_box("natural=water water=pond name=Hidden Pond", [50.0, 85.0, 80.0, 115.0])
        .with_box("barrier=wall height=4", [25.0, 60.0, 105.0, 140.0])
        .build();
    let titles: Vec<_> = tours::of_scene(&campus, &[])
        .remove(0)
        .stops
        .into_iter()
        .filter_map(|stop| Some(stop.title?.to_string()))
        .collect();
    assert!(titles.len() == 2 && titles.iter().all(|title| title.ends_with("Hall")), "{titles:?}");
}
