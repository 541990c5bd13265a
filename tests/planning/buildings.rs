use std::sync::Arc;

use campus_roam::{
    campus::{
        Rect,
        edit::{Measurement, RigidTransform},
        routes::{RouteNetwork, RouteOptions},
        search::{SearchIndex, Target},
    },
    formats::style::{FacadeStyle, RoofShape},
    plugins::collision::{HeadlessWorld, Solid},
};
use geo::Area;
use glam::{Vec3, Vec3Swizzles};

use super::*;

fn find(campus: &Campus, query: &str) -> Vec<Target> {
    SearchIndex::new(campus).find(query, 5)
}

#[test]
fn more_floors_keep_their_height_and_a_new_roof_and_facade_show() {
    let mut campus = campus();
    let storey = campus.buildings[0].parts[0].eaves / 4.0;
    change(&mut campus, "way/2", |edit| {
        (edit.floors, edit.roof, edit.facade) = (Some(7), Some(RoofShape::Gabled), Some(FacadeStyle::Stone));
    });
    let (library, part) = (&campus.buildings[0], &campus.buildings[0].parts[0]);
    assert_eq!((library.floors, part.floors, part.style), (7, 7, FacadeStyle::Stone));
    assert_near(part.eaves, f64::from(7.0 * storey), 0.01);
    assert_eq!(part.roof.unwrap().shape, RoofShape::Gabled);
    assert!(library.height > part.eaves + 3.0);
}

#[test]
fn a_passage_stays_open_whatever_the_floors() {
    let mut campus = support::open("demo", &[]).campus;
    let has_passage =
        |(_, own): &(usize, &campus_roam::campus::Building)| own.parts.iter().any(|part| part.roof.is_none());
    let (index, id) = campus.standing().find(has_passage).map(|(i, own)| (i, own.id.clone())).unwrap();
    for floors in [2, 3, 12] {
        change(&mut campus, &id, |edit| edit.floors = Some(floors));
        let lifted = campus.buildings[index].parts.iter().map(|part| part.bottom).filter(|&bottom| bottom > 0.0);
        assert!(lifted.reduce(f32::min).unwrap() > 2.5, "{floors}");
    }
}

#[test]
fn a_demolished_building_cannot_be_found_or_bumped_into_and_comes_back_whole() {
    let (mapped, mut campus) = (campus(), campus());
    let seen = |campus: &Campus| {
        HeadlessWorld::new(campus).collision().cast_ray(Vec3::Y * 2.0, Vec3::NEG_Z, 100.0).map(|hit| hit.solid)
    };
    assert_eq!(seen(&campus), Some(Solid::Building(0)));
    campus.apply(campus.without(&[LIBRARY]));
    assert!(find(&campus, "library").is_empty() && find(&campus, "beans").is_empty() && seen(&campus).is_none());
    assert_eq!(campus.buildings.indices_in(campus.extent).collect::<Vec<_>>(), [1]);
    change(&mut campus, "way/2", |edit| edit.demolished = false);
    assert!(campus.buildings[..] == mapped.buildings[..] && campus.places == mapped.places);
    assert_eq!(*campus.plan, Plan::default());
}

#[test]
fn a_copy_has_the_edits_of_its_original_and_a_name_of_its_own() {
    let mut campus = campus();
    change(&mut campus, "way/2", |edit| (edit.floors, edit.turn) = (Some(6), 30.0));
    let copies = campus.duplicate(&[LIBRARY], Vec2::new(-40.0, 0.0));
    let copies = campus.duplicate(&copies, Vec2::new(-40.0, 0.0));
    let (original, last) = (&campus.buildings[0], &campus.buildings[3]);
    assert_eq!((&copies[..], &*last.id, last.floors), (&[CampusObject::Building(3)][..], "new/2", 6));
    assert!((last.doors[0].at - original.doors[0].at).abs_diff_eq(Vec3::X * -80.0, 0.01));
    assert_eq!(find(&campus, "library 3")[0], Target::Building(3));
    assert_eq!(find(&campus, "library")[0], Target::Building(0));

    let kept = campus.buildings[3].clone();
    campus.apply(campus.without(&[LIBRARY, CampusObject::Building(2)]));
    assert!(campus.buildings.len() == 3 && Arc::ptr_eq(&campus.buildings[2], &kept));
}

#[test]
fn a_drawn_building_has_a_door_on_the_path_that_can_be_walked_to() {
    let corners = points([[-80.0, -10.0], [-60.0, -10.0], [-60.0, -25.0], [-80.0, -25.0]]);
    for corners in [corners, [3, 2, 1, 0].map(|i| corners[i])] {
        let mut campus = campus();
        assert_eq!(campus.draw_building(&corners).unwrap(), CampusObject::Building(2));
        let (building, door) = (&campus.buildings[2], campus.buildings[2].doors[0]);
        assert_near(building.outline.0.signed_area(), 300.0, 0.5);
        assert!(door.facing.abs_diff_eq(Vec2::Y, 0.01) && door.at.xz().distance(Vec2::new(-70.0, -10.0)) < 0.1);
        let route = RouteNetwork::new(&campus)
            .route(Vec3::ZERO, find(&campus, "new building")[0], RouteOptions::ON_FOOT)
            .unwrap();
        assert!(route.points.last().unwrap().distance(door.at) < 2.0);
    }
}

#[test]
fn an_outline_that_crosses_itself_is_refused() {
    let mut campus = campus();
    let error = campus.draw_building(&points([[0.0, 5.0], [10.0, 15.0], [10.0, 5.0], [0.0, 15.0]])).unwrap_err();
    assert!(error.to_string().contains("cross") && *campus.plan == Plan::default());
}

#[test]
fn several_things_turn_about_their_middle_and_stay_on_the_map() {
    let mut campus = campus();
    let centres = |campus: &Campus| [0, 1].map(|i| campus.buildings[i].centre);
    let [library, hall] = centres(&campus);
    campus.apply(campus.with_moved(&[LIBRARY, HALL], RigidTransform::about(campus.middle_of(&[LIBRARY, HALL]), 180.0)));
    assert!(centres(&campus)[0].abs_diff_eq(hall, 0.01) && centres(&campus)[1].abs_diff_eq(library, 0.01));
    campus.apply(campus.with_moved(&[LIBRARY, HALL], RigidTransform::by(Vec2::X * 5000.0)));
    assert!(campus.extent.grown(0.01).overlaps(Rect::around(centres(&campus)[0], 0.0)));
    assert_near(centres(&campus)[0].distance(centres(&campus)[1]), library.distance(hall).into(), 0.02);
}

#[test]
fn measuring_gives_distance_height_and_area() {
    let corners = [Vec3::ZERO, Vec3::new(3.0, 0.0, 0.0), Vec3::new(3.0, 12.0, 4.0)];
    let terrain = campus_roam::campus::Terrain::flat();
    let measured = Measurement::of(&corners, &terrain).unwrap();
    assert_eq!(measured, Measurement { distance: 7.0, rise: 12.0, height: 12.0, area: Some(6.0) });
    assert_eq!(Measurement::of(&corners[..2], &terrain).unwrap().area, None);
}
