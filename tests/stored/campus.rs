//! The campus that a frozen scene describes.

use campus_roam::campus::{
    fixtures::Rig,
    routes::RouteNetwork,
    search::SearchIndex,
    tours::{Itinerary, pose_of},
};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{assert_model, building, east_north, footprint, frozen, open, style, tenths};

#[test]
fn the_campus_has_its_name_time_bounds_and_ground() {
    let scene = open(frozen("campus"), None);
    let campus = &scene.campus;
    assert_eq!((&*campus.name, &*scene.plan_name), ("Frozen College", "proposal"));
    assert!(campus.report.credit_line().ends_with("; Drawn by the estates office; Heights by survey"));
    assert_eq!(scene.time(None).unwrap().timestamp().to_string(), "2026-10-05T00:30:00Z");
    assert_eq!(campus.extent.size().round(), Vec2::new(275.0, 267.0));
    let heights = [-100.0, 100.0].map(|east| tenths(campus.terrain.height(Vec2::new(east, 110.0))));
    assert_eq!(heights, [98.0, 102.0]);
    assert_eq!(scene.drape.as_ref().unwrap().image.get_pixel(1, 1).0, [90, 120, 60, 255]);
    assert!(campus.trees.iter().all(|tree| !tree.invented));
    assert_eq!(building(campus, "way/7").main_part().unwrap().colour.to_string(), "#804030");
}

#[test]
fn a_scene_that_says_little_is_named_and_timed_from_where_it_is() {
    let scene = open(frozen("defaults"), None);
    assert_eq!((&*scene.campus.name, &*scene.plan_name), ("defaults", "default"));
    assert_eq!(scene.time_zone.iana_name(), Some("Europe/London"));
    assert_model(&scene.campus, "landmark/cube", "cube", [40.0, 40.0], [1.0, 1.0, 1.0]);
}

#[test]
fn the_downloaded_place_is_the_campus() {
    assert_eq!(open(frozen("place"), None).campus.name, "Small College");
}

#[test]
fn invented_hills_keep_their_shape() {
    let terrain = open(frozen("hills"), None).campus.terrain;
    let heights = [(100.0, 100.0), (-100.0, 100.0), (0.0, -150.0)].map(|at| tenths(terrain.height(at.into())));
    assert_eq!(heights, [15.1, -4.8, 1.5]);
}

#[test]
fn a_survey_keeps_its_parts_roofs_and_trees() {
    let campus = open(frozen("surveyed"), None).campus;
    let library = building(&campus, "way/1");
    let [tower, wing] = &library.parts[..] else { panic!("{:?}", library.parts) };
    assert_eq!([library.base, library.height, tower.eaves, wing.eaves, wing.top()], [0.25, 16.0, 12.0, 5.0, 7.0]);
    assert_eq!(tower.roof.unwrap().direction, Some(90_f32.to_radians()));
    assert_eq!(wing.roof_faces.as_ref().map(|faces| (faces.roofs.len(), faces.walls.len())), Some((2, 1)));
    assert_eq!(campus.report.survey.as_ref().unwrap().roof_rms, Some(0.25));
    let tree = campus.trees.iter().find(|tree| east_north(tree.at) == [20.0, 40.0]).unwrap();
    assert_eq!((tree.height, tree.radius), (14.5, 5.5));
}

#[test]
fn a_register_is_read_by_its_named_fields() {
    let campus = open(frozen("campus"), None).campus;
    assert_eq!(footprint(&campus, "B17"), ("Estates Office", [80.0, -30.0], [20.0, 10.0]));
    assert_eq!(style(&campus, "B17"), "4 hipped concrete");
    let office = building(&campus, "B17");
    assert_eq!((tenths(office.height), &*office.main_part().unwrap().colour.to_string()), (15.0, "#aa8866"));
    assert_eq!((&*office.names.codes[0], &*office.names.kinds[0]), ("EST", "library"));
    assert_eq!(office.names.description.as_deref(), Some("Keys are kept here."));
}

#[test]
fn the_table_corrects_only_the_cells_that_were_edited() {
    let scene = open(frozen("campus"), None);
    let campus = &scene.campus;
    assert_eq!(scene.corrections.iter().map(|row| &*row.id).collect::<Vec<_>>(), ["way/1", "way/8"]);
    assert_eq!([footprint(campus, "way/1").0, footprint(campus, "way/8").0], ["Main Library", "=Lodge"]);
    assert_eq!(style(campus, "way/1"), "5 mansard classical");
    let library = building(campus, "way/1");
    assert_eq!((tenths(library.height), &*library.main_part().unwrap().colour.to_string()), (21.5, "#c8b496"));
    assert_eq!(library.names.description.as_deref(), Some("Open late, and \"quiet\" upstairs."));
}

#[test]
fn landmarks_have_their_places_and_sizes() {
    let campus = open(frozen("campus"), None).campus;
    assert_model(&campus, "way/3", "Campanile", [0.0, 30.0], [10.2, 5.1, 21.8]);
    assert_model(&campus, "landmark/Obelisk", "Obelisk", [110.0, 60.0], [1.0, 4.0, 2.0]);

    let campus = open(frozen("spellings"), None).campus;
    let unnamed: Vec<_> = campus.standing().skip(1).map(|(_, own)| (&*own.id, tenths(own.height))).collect();
    assert_eq!(unnamed[..2], [("landmark/block", 2.0), ("landmark/block 2", 4.0)]);
    assert_eq!(unnamed[2..].iter().map(|(_, height)| *height).collect::<Vec<_>>(), [2.0, 4.0, 2.0, 4.0, 6.1, 10.2]);
}

#[test]
fn views_look_from_where_they_say() {
    let scene = open(frozen("campus"), None);
    let seen = |view| {
        let pose = pose_of(&scene.campus, view);
        let above = pose.eye.y - scene.campus.terrain.height(pose.eye.xz());
        (east_north(pose.eye.xz()), [above, pose.heading.to_degrees(), pose.pitch.to_degrees()].map(f32::round))
    };
    assert_eq!(seen(scene.file.start.as_ref().unwrap()), ([-100.0, 0.0], [2.0, 90.0, 5.0]));
    assert_eq!(seen(&scene.file.views["aerial"]), ([0.0, -100.0], [120.0, 10.0, -35.0]));
}

#[test]
fn tours_make_all_their_stops() {
    let scene = open(frozen("campus"), None);
    let (network, index) = (RouteNetwork::new(&scene.campus), SearchIndex::new(&scene.campus));
    let [day, spot] = [0, 1].map(|i| Itinerary::new(&network, &index, &scene.file.tours[i]));
    assert!(day.problems.is_empty() && spot.problems.is_empty());
    assert_eq!((&*day.name, &*spot.name, spot.visits.len()), ("Open day", "One spot", 1));

    let stops: Vec<_> = day.visits.iter().map(|at| (&*at.title, at.photo.as_deref(), at.panorama.as_deref())).collect();
    let expected = [
        ("Where to read", Some("photos/reading-room.png"), None),
        ("=Lodge", None, Some("photos/hall-round.png")),
        ("From above", None, Some("photos/air-round.png")),
    ];
    assert_eq!(stops, expected);
    assert_eq!((&*day.visits[0].text, day.visits[0].leave), ("Open all night in term.", 7.5));
    assert_eq!(east_north(day.visits[2].pose.eye.xz()), [60.0, -80.0]);
    assert_eq!([day.journeys[0].on_foot, day.journeys[1].on_foot], [true, false]);
    let passes = |via: Vec2| day.journeys[0].points.iter().any(|point| point.xz().distance(via) < 2.0);
    assert!(passes(Vec2::new(-60.0, 62.0)) && passes(Vec2::new(-20.0, 62.0)));
}

#[test]
fn props_ride_on_their_buildings_and_turn_about_their_joints() {
    let scene = open(frozen("campus"), None);
    let campus = &scene.campus;
    // The plan moves the hall and turns it a quarter, so that its south wall faces west.
    let clock = Rig::new(campus, &scene.file.props[0]).places[0];
    assert_eq!(east_north(clock.translation.xz()), [-32.5, 50.0]);
    assert_eq!(tenths(clock.translation.y - building(campus, "way/2").base), 6.0);
    assert_eq!(east_north(clock.transform_vector3(Vec3::Z).xz()), [-1.0, 0.0]);

    // The gate faces north, so its hinge is a metre to the east, and it opens clockwise for a visitor within 6 m.
    let gate_with_visitor_at = |north: f32| {
        let mut gate = Rig::new(campus, &scene.file.props[1]);
        gate.step(campus, campus.terrain.point(Vec2::new(100.0, -north)), jiff::civil::Time::midnight(), 0.0);
        east_north(gate.places[1].translation.xz())
    };
    assert_eq!([3.0, 5.0].map(gate_with_visitor_at), [[100.0, 10.0], [101.0, 11.0]]);
}

#[test]
fn described_and_added_places_keep_their_content_and_categories() {
    use campus_roam::{
        campus::places::{PlaceProfile, categories},
        formats::language::Language,
    };
    let (scene, french) = (open(frozen("described"), None), Language::of("fr"));
    let found = categories(&scene.campus, &scene.file.categories);
    let profiles = |i: usize| {
        Vec::from_iter(found[i].members.iter().flat_map(|&own| PlaceProfile::new(&scene.campus, own, &french)))
    };
    assert_eq!(Vec::from_iter(found.iter().map(|own| &*own.id)), ["food", "study", "visiting"]);
    let [library, desk, admissions] = &profiles(2)[..] else { panic!("{:?}", profiles(2)) };
    assert_eq!(
        [&*library.title, &desk.title, &admissions.description, &profiles(0)[0].title],
        ["Bibliothèque", "Help Desk", "Demandez ici.", "Market"]
    );
    for profile in [library, admissions] {
        assert_eq!(profile.photo, Some(("door.png".to_owned(), "A door".to_owned())));
        assert!(
            profile.hours.is_some() && !profile.links.is_empty() && profile.accessibility.len() == 2,
            "{profile:?}"
        );
    }
}

#[test]
fn registers_are_chosen_joined_placed_and_mapped() {
    let campus = open(frozen("registers"), None).campus;
    let library = building(&campus, "LL");
    assert_eq!((library.floors, library.doors[0].mapped, library.doors[0].access.is_step_free()), (6, true, false));
    let trees = campus.trees.iter().filter(|tree| !tree.invented);
    assert_eq!(Vec::from_iter(trees.map(|tree| (tree.height, tree.radius))), [(17.0, 4.5)]);
    assert!(campus.places.iter().any(|place| place.names.name.as_deref() == Some("Y Garreg")));
    assert_eq!(campus.ways.len(), 1);
}
