//! Overlaps and areas, on shapes whose answers are plain.

use campus_roam::campus::{
    Building, BuildingPart, Campus,
    impact::{self, BuildingTotals, Obstruction},
};

use super::{assert_within, edited, impact_of, moved, planned, with_path};
use crate::walking::site::Site;

/// A hall 20 m square, with a shed and a car park to its east, a pond to its west, trees to its north and ways to its south.
fn site() -> Campus {
    Site::default()
        .with_box("building=yes name=Hall building:levels=3", [0.0, 0.0, 20.0, 20.0])
        .with_box("building=yes name=Shed building:levels=1", [50.0, 0.0, 80.0, 10.0])
        .with_box("natural=water", [-80.0, -20.0, -40.0, 30.0])
        .with("highway=footway", &[[-140.0, 50.0], [140.0, 50.0]])
        .with("highway=residential width=10", &[[-140.0, 100.0], [140.0, 100.0]])
        .with("natural=tree", &[[5.0, -50.0]])
        .with("natural=tree", &[[15.0, -45.0]])
        .with("natural=tree", &[[25.0, -45.0]])
        .with_box("amenity=parking", [100.0, -10.0, 140.0, 5.0])
        .build()
}

fn lines(campus: &Campus) -> Vec<String> {
    let all: Vec<usize> = (0..campus.buildings.len()).collect();
    impact::describe(campus, &impact::conflicts(campus, &all))
}

#[test]
fn each_kind_of_overlap_is_measured() {
    let campus = site();
    assert_eq!(lines(&moved(&campus, 0, 35.0, 0.0)), ["Overlaps Shed by 50 m²"]);
    assert_eq!(lines(&moved(&campus, 0, -46.0, 0.0)), ["Covers 120 m² of water"]);
    assert_eq!(lines(&moved(&campus, 0, 110.0, 0.0)), ["Covers 100 m² of paving"]);
    assert_eq!(lines(&moved(&campus, 0, 0.0, 40.0)), ["Cuts 1 path (20 m)"]);
    assert_eq!(lines(&moved(&campus, 0, 0.0, 90.0)), ["Cuts 1 road (20 m)"]);
    assert_eq!(lines(&moved(&campus, 0, 0.0, 78.0)), ["Narrows 1 road (20 m)"]);
    assert_eq!(lines(&moved(&campus, 0, 0.0, -60.0)), ["Stands on 2 trees"]);
}

#[test]
fn a_shared_wall_is_no_overlap() {
    assert_eq!(lines(&moved(&site(), 0, 30.0, 0.0)), [""; 0]);
}

#[test]
fn two_moved_buildings_overlap_once() {
    let impact = impact_of(&moved(&moved(&site(), 0, 20.0, 0.0), 1, -15.0, 0.0));
    assert_eq!(impact.conflicts.len(), 1);
    assert_within(impact.conflicts[0].amount, 50.0, 0.1);
    assert!(impact.conflicts[0].at.distance([37.5, 5.0].into()) < 0.1);
}

#[test]
fn what_the_map_already_had_is_not_the_plans_doing() {
    let campus = Site::default()
        .with_box("building=yes name=Boathouse building:levels=1", [0.0, 0.0, 20.0, 20.0])
        .with_box("natural=water", [10.0, -40.0, 60.0, 40.0])
        .with("highway=footway", &[[-50.0, 10.0], [5.0, 10.0]])
        .build();
    assert_eq!(lines(&edited(&campus, 0, |edit| edit.floors = Some(4))), [""; 0]);
    assert_eq!(lines(&moved(&campus, 0, 3.0, 0.0)), ["Covers 60 m² of water"]);
}

#[test]
fn a_building_may_stand_under_a_high_bridge() {
    let campus = Site::default()
        .with_box("building=shed height=3", [-5.0, 60.0, 5.0, 70.0])
        .with("highway=footway bridge=yes layer=1", &[[-100.0, 0.0], [100.0, 0.0]])
        .on(4.0, |at| (at.x.abs() / 5.0).min(20.0))
        .build();
    let under = moved(&campus, 0, 0.0, -65.0);
    assert_eq!(lines(&under), [""; 0]);
    assert_eq!(lines(&edited(&under, 0, |edit| edit.floors = Some(15))), ["Cuts 1 path (10 m)"]);
}

#[test]
fn a_new_path_is_checked_against_buildings_and_water() {
    let impact = impact_of(&with_path(&site(), &[[-50.0, 15.0], [40.0, 15.0]]));
    assert!(matches!(impact.conflicts[..], [only] if only.cuts && matches!(only.with, Obstruction::Path(_))));
    assert_within(impact.conflicts[0].amount, 20.0, 0.6);
    assert!(impact.changes[0].what.starts_with("new, 90 m long, 1"), "{}", impact.changes[0].what);
    assert!(impact.changes[0].what.ends_with("of it over water"));
}

#[test]
fn areas_follow_floors_copies_and_demolition() {
    let campus = edited(&edited(&site(), 0, |edit| edit.floors = Some(5)), 1, |edit| edit.demolished = true);
    let campus =
        planned(&campus, |plan| plan.change("new/1", |edit| (edit.copy_of, edit.east) = (Some("way/0".into()), 100.0)));
    let impact = impact_of(&campus);
    for (found, [footprint, floor]) in impact.areas.into_iter().zip([[700.0, 1500.0], [800.0, 3200.0]]) {
        assert_within(found.footprint.total(), footprint, 0.1);
        assert_within(found.floor.total(), floor, 0.5);
    }
    assert_eq!(impact.summary().last().unwrap(), "Footprint +100 m² (measured), floor area +1,700 m² (guessed)");
    assert!(impact.changes[0].what.starts_with("from 3 to 5 floors"));
    assert_eq!([&*impact.changes[1].name, &*impact.changes[1].what], ["Shed", "demolished"]);
    assert_eq!(impact.changes[2].what, "new, with 3 floors");
}

#[test]
fn a_tower_through_its_podium_is_counted_once() {
    let campus = Site::default()
        .with_box("building=yes", [0.0, 0.0, 40.0, 40.0])
        .with_box("building:part=yes building:levels=2 height=6 roof:shape=flat", [0.0, 0.0, 40.0, 40.0])
        .with_box("building:part=yes building:levels=10 height=30 roof:shape=flat", [10.0, 10.0, 20.0, 20.0])
        .build();
    assert_within(BuildingTotals::of(&campus.buildings[0]).floor.total(), 2.0 * 1600.0 + 8.0 * 100.0, 40.0);
}

#[test]
fn space_that_a_thousand_parts_share_has_the_floors_of_the_tallest() {
    let mut building = Building::clone(&site().buildings[0]);
    // Each is 2 m by 10 m, shares half of its ground with the next, and is a little lower than that.
    let part = |i: u16| BuildingPart {
        outline: geo::Rect::new((f64::from(i), 0.0), (f64::from(i) + 2.0, 10.0)).to_polygon(),
        bottom: 0.0,
        eaves: 10.0 + f32::from(i) / 50.0,
        floors: 2 + i % 2,
        ..building.parts[0].clone()
    };
    building.parts = (0..1000).map(part).collect();
    assert_within(BuildingTotals::of(&building).floor.total(), 500.0 * 10.0 * (2.0 + 3.0) + 10.0 * 3.0, 0.5);
    // Lifted by half of the height of the first, the second leaves it that much of their shared ground.
    building.parts.truncate(2);
    building.parts[1].bottom = 5.0;
    assert_within(BuildingTotals::of(&building).floor.total(), 20.0 * 3.0 + 10.0 * 2.0 + 10.0 * 1.0, 0.01);
}

#[test]
fn thousands_of_parts_may_each_begin_at_a_height_of_their_own() {
    let mut building = Building::clone(&site().buildings[0]);
    let part = |corner: (f64, f64), side: f64, bottom: f32, eaves: f32| BuildingPart {
        outline: geo::Rect::new(corner, (corner.0 + side, corner.1 + side)).to_polygon(),
        bottom,
        eaves,
        floors: 1,
        ..building.parts[0].clone()
    };
    // On average a tower fills the upper half of its square metre of the podium.
    let tower = |i: u16| part((f64::from(i % 50 * 2), f64::from(i / 50 * 2)), 1.0, (f32::from(i) + 0.5) / 250.0, 20.0);
    building.parts = (0..2500).map(tower).chain([part((0.0, 0.0), 100.0, 0.0, 10.0)]).collect();
    assert_within(BuildingTotals::of(&building).floor.total(), 2500.0 + 10_000.0 - 1250.0, 0.5);
}

#[test]
fn a_move_is_told_in_words() {
    let campus = edited(&site(), 1, |edit| (edit.north, edit.turn) = (40.0, -30.0));
    assert_eq!(impact_of(&campus).changes[0].what, "moved 40 m north, turned 30° anticlockwise");
    assert_eq!(impact_of(&edited(&site(), 1, |edit| edit.name = Some("Store".into()))).changes[0].what, "renamed");
    assert_eq!(impact_of(&site()).summary(), ["The plan changes nothing"]);
}
