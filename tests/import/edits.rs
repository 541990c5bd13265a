use std::sync::Arc;

use campus_roam::{
    campus::{Campus, Rect},
    formats::plan::{BuildingEdit, Plan},
};
use glam::{Vec2, Vec3Swizzles};

use super::sketch::{Sketch, assert_near, solid_at};

fn campus() -> Campus {
    Sketch::new()
        .on_a_slope()
        .rect([-115.0, -6.0, -85.0, 6.0], "building=yes, roof:shape=skillion, roof:direction=N")
        .point([-100.0, -6.0], "entrance=main")
        .point([-90.0, 0.0], "amenity=cafe")
        .rect([-100.0, 100.0, -90.0, 110.0], "building=yes")
        .build()
}

fn plan(east: f64, north: f64, turn: f64) -> Plan {
    Plan {
        buildings: [("way/1".to_owned(), BuildingEdit { east, north, turn, ..Default::default() })].into(),
        ..Plan::default()
    }
}

#[test]
fn parts_doors_roof_and_places_follow_a_building_to_its_new_ground() {
    let mut campus = campus();
    campus.apply(plan(200.0, 10.0, 90.0));
    let building = &campus.buildings[0];
    let is_at = |found: Vec2, x, z| found.abs_diff_eq(Vec2::new(x, z), 0.01);
    assert!(is_at(building.centre, 100.0, -10.0) && is_at(campus.places[0].at, 100.0, 0.0));
    assert!(solid_at(building, [100.0, 4.0], 1.0).is_some() && solid_at(building, [110.0, -10.0], 1.0).is_none());
    let door = building.doors[0];
    assert!(is_at(door.at.xz(), 106.0, -10.0) && is_at(door.facing, 1.0, 0.0));
    assert_near(door.at.y, campus.terrain.height(door.at.xz()), 0.001);
    assert_near(building.parts[0].roof.unwrap().direction.unwrap().to_degrees(), 90.0, 0.01);
    assert!(building.base > campus.mapped_buildings[0].base + 30.0);
    assert_near(building.base, campus.terrain.height(building.centre), 2.0);
    assert_eq!(campus.buildings.indices_in(Rect::around(building.centre, 1.0)).collect::<Vec<_>>(), [0]);
}

#[test]
fn only_the_plan_decides_the_result_and_untouched_buildings_are_shared() {
    let (mapped, mut dragged, mut direct) = (campus(), campus(), campus());
    let untouched = dragged.buildings[1].clone();
    (1..=20).for_each(|step| dragged.apply(plan(f64::from(step) * 1.1, 3.0, f64::from(step))));
    direct.apply(plan(20.0 * 1.1, 3.0, 20.0));
    assert!(dragged.buildings[..] == direct.buildings[..] && dragged.places == direct.places);
    assert!(Arc::ptr_eq(&dragged.buildings[1], &untouched));
    dragged.apply(Plan::default());
    assert!(dragged.buildings[..] == mapped.buildings[..] && dragged.places == mapped.places);
}
