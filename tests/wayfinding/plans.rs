use campus_roam::{
    campus::{
        Campus,
        search::{SearchIndex, Target},
        tours,
    },
    formats::plan::{BuildingEdit, NewPath, Plan},
};

use super::{
    found, named, point,
    tours::{assert_clear_and_smooth, halls, lay_out, share_of_view, stop},
    walked,
};
use crate::walking::site::Site;

fn planned(mut campus: Campus, id: &str, edit: BuildingEdit) -> Campus {
    campus.apply(Plan { buildings: [(id.to_owned(), edit)].into(), ..Plan::default() });
    campus
}

fn metres_across(campus: &Campus) -> f32 {
    walked(campus, [-60.0, 15.0], point([60.0, 15.0]), false).unwrap().metres
}

#[test]
fn routes_and_tours_go_round_a_building_moved_onto_their_path() {
    let campus = planned(halls().build(), "way/2", BuildingEdit { north: -20.0, ..BuildingEdit::default() });
    assert!(metres_across(&campus) > 140.0);
    assert_clear_and_smooth(&campus, &lay_out(&campus, vec![stop("West Hall"), stop("East Hall")]));
}

#[test]
fn a_stop_follows_its_building() {
    let edit = BuildingEdit { north: -130.0, turn: 40.0, ..BuildingEdit::default() };
    let campus = planned(halls().build(), "way/1", edit);
    let itinerary = lay_out(&campus, vec![stop("West Hall"), stop("East Hall")]);
    assert!(itinerary.problems.is_empty() && share_of_view(&campus, itinerary.visits[1].pose, 1) > 0.2);
}

#[test]
fn a_new_building_is_found_reached_and_walked_round() {
    let campus = halls().build();
    let corners = [[40.0, 0.0], [50.0, 0.0], [50.0, 30.0], [40.0, 30.0]];
    let outline = corners.map(|corner| campus.frame.lat_lon(corner.into())).into();
    let campus =
        planned(campus, "new/1", BuildingEdit { name: Some("Annex".into()), outline, ..BuildingEdit::default() });
    assert!(walked(&campus, [-60.0, 15.0], named(&campus, "annex"), false).unwrap().door.is_some());
    let route = walked(&campus, [30.0, 15.0], point([60.0, 15.0]), false).unwrap();
    assert!(route.metres > 44.0, "{}", route.summary());
}

#[test]
fn a_demolished_building_is_crossed_and_its_name_means_nothing_else() {
    let campus = halls().with_box("building=yes name=Best Hall", [100.0, 100.0, 120.0, 120.0]).build();
    let campus = planned(campus, "way/0", BuildingEdit { demolished: true, ..BuildingEdit::default() });
    assert!(walked(&campus, [-140.0, -30.0], point([-95.0, -30.0]), false).unwrap().metres < 45.1);
    assert!(!found(&campus, "West Hall").contains(&"West Hall".to_owned()));
    let error = SearchIndex::new(&campus).resolve(&campus, "West Hall").unwrap_err();
    assert_eq!(error.to_string(), "West Hall is demolished in this plan");
    assert!(walked(&campus, [0.0, 50.0], Target::Building(0), false).is_err());
    assert!(tours::of_scene(&campus, &[])[0].stops.iter().all(|stop| stop.place.as_deref() != Some("way/0")));
}

#[test]
fn a_drawn_path_through_a_hedge_becomes_the_step_free_way() {
    let mut campus = Site::default()
        .with(
            "highway=footway",
            &[[-60.0, 15.0], [-20.0, 15.0], [-20.0, 70.0], [20.0, 70.0], [20.0, 15.0], [60.0, 15.0]],
        )
        .with("barrier=hedge", &[[0.0, -60.0], [0.0, 60.0]])
        .build();
    assert!(metres_across(&campus) > 200.0);
    let points = [[-20.5, 24.0], [19.0, 24.0]].map(|point| campus.frame.lat_lon(point.into())).into();
    let path = NewPath { name: Some("New Walk".into()), width: 2.0, surface: Default::default(), points };
    campus.apply(Plan { paths: vec![path], ..Plan::default() });
    let route = walked(&campus, [-60.0, 15.0], point([60.0, 15.0]), true).unwrap();
    assert!(route.metres < 140.0 && route.metres_of_open_ground == 0.0, "{}", route.summary());
    assert!(route.directions.iter().any(|direction| direction.text.contains("New Walk")));
}
