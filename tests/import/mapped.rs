//! Buildings stand as they are mapped, on any ground.

use campus_roam::{
    campus::{
        Building, BuildingPart, Campus,
        plane::{coord, distance_to_segment, edges, outward},
    },
    formats::{plan, style::FacadeStyle},
    io,
};
use geo::{Area, Contains};
use glam::Vec2;

use super::sketch::{Sketch, assert_near, solid_at};
use crate::support::{case, data, open};

const OUTLINE: [f64; 4] = [0.0, 0.0, 30.0, 20.0];

fn only(sketch: Sketch) -> Building {
    let campus = sketch.build();
    let [building] = &campus.buildings[..] else { panic!("{} buildings", campus.buildings.len()) };
    Building::clone(building)
}

/// The least and the most that any wall stands above the ground at its corners.
fn wall_heights(campus: &Campus) -> [f32; 2] {
    let building = &campus.buildings[0];
    let heights = building.parts.iter().flat_map(|part| {
        edges(&part.outline).map(|[corner, _]| building.base + part.top() - campus.terrain.height(corner))
    });
    heights.fold([f32::MAX, f32::MIN], |[low, high], height| [low.min(height), high.max(height)])
}

#[test]
fn a_long_low_building_steps_down_its_slope() {
    let campus = case("long-on-slope").campus;
    let ([lowest, tallest], row) = (wall_heights(&campus), &campus.buildings[0]);
    assert!(lowest > 2.5 && tallest < 10.0, "walls from {lowest} to {tallest} m");
    assert!(row.floors == 2 && row.height < 7.0 && row.parts.iter().all(|part| part.floors == 2));
    assert!(row.doors[0].at.x.abs() < 1.0, "the door is in the middle of the whole front");
    let covered: f64 = row.parts.iter().map(|part| part.outline.unsigned_area()).sum();
    assert_near(covered as f32, row.outline.0.unsigned_area() as f32, 1.0);
    assert!(!String::from_utf8(io::geojson::write(&campus).unwrap()).unwrap().contains("campus:parts"));
}

#[test]
fn both_wings_of_a_building_step_down_a_slope() {
    let corners = [[0.0, 0.0], [88.0, 0.0], [88.0, -100.0], [100.0, -100.0], [100.0, 12.0], [0.0, 12.0], [0.0, 0.0]];
    let campus = Sketch::new().on_a_slope().line(&corners, "building=terrace, height=7, roof:shape=flat").build();
    let [lowest, tallest] = wall_heights(&campus);
    assert!(lowest > 2.5 && tallest < 14.0, "walls from {lowest} to {tallest} m");
}

#[test]
fn steps_follow_an_edit() {
    let edited = |edit: &str| {
        let mut campus = case("long-on-slope").campus;
        campus.apply(plan::read("plan", format!("version = 1\n[buildings.\"way/1\"]\n{edit}").as_bytes()).unwrap());
        campus
    };
    let along_the_contour = edited("turn = 90");
    assert_eq!(along_the_contour.buildings[0].parts.len(), 1);
    assert!(wall_heights(&along_the_contour)[1] < 8.5);
    let taller = edited("floors = 3");
    assert!(taller.buildings[0].parts.iter().all(|part| part.floors == 3) && wall_heights(&taller)[1] < 13.0);
    assert_eq!(edited("floors = 12").buildings[0].parts.len(), 1);
}

#[test]
fn a_hill_stays_under_the_roof() {
    let campus = case("hill-through-roof").campus;
    let hall = &campus.buildings[0];
    for at in (0..81 * 81).map(|i| Vec2::new((i % 81 - 40) as f32, (i / 81 - 40) as f32)) {
        for part in hall.parts.iter().filter(|part| part.outline.contains(&coord(at))) {
            assert!(hall.base + part.eaves > campus.terrain.height(at) + 0.3, "at {at}");
        }
    }
}

#[test]
fn a_tower_needs_no_building_tag() {
    let campus = case("tower").campus;
    assert_eq!(campus.buildings.len(), 2);
    assert_near(campus.buildings[0].height, 35.0, 0.01);
    assert!(only(Sketch::new().rect([0.0, 0.0, 4.0, 4.0], "man_made=chimney")).height > 15.0);
    let steeple = [2.0, 2.0, 8.0, 8.0];
    let church = only(Sketch::new().rect(OUTLINE, "building=church").rect(steeple, "man_made=tower, height=40"));
    assert_near(church.height, 40.0, 0.01);
    let mast = Sketch::new()
        .rect(OUTLINE, "building=yes")
        .rect([50.0, 0.0, 55.0, 5.0], "man_made=tower, tower:construction=lattice");
    assert_eq!(mast.build().report.skipped[0].id, "way/2");
}

#[test]
fn a_roof_part_lies_on_its_walls() {
    let walls = || Sketch::new().rect(OUTLINE, "building=university").rect(OUTLINE, "building:part=yes, height=6");
    let roofed = [
        "roof:shape=gabled",
        "roof:shape=hipped, height=9",
        "min_height=6, height=9, roof:height=2, roof:shape=gabled",
    ]
    .map(|tags| only(walls().rect(OUTLINE, &format!("building:part=roof, {tags}"))));
    let mapped = Building::clone(&case("roof-part").campus.buildings[0]);
    for building in roofed.iter().chain([&mapped]) {
        let [walls, roof] = &building.parts[..] else { panic!("{:?}", building.parts) };
        assert!(!roof.canopy && roof.top() > 8.0, "{roof:?}");
        assert_near(roof.bottom, walls.top(), 0.01);
    }
    assert_near(mapped.parts[1].eaves, 6.0, 0.1);
    assert_near(mapped.height, 9.0, 0.01);
}

#[test]
fn a_roof_over_most_of_an_outline_keeps_its_walls_but_a_porch_is_open() {
    let hall = || Sketch::new().rect(OUTLINE, "building=university, building:levels=3");
    for tags in ["level=2", "min_height=11, height=15, roof:shape=gabled"] {
        let building = only(hall().rect([0.0, 0.0, 27.0, 20.0], &format!("building:part=roof, {tags}")));
        assert!([1.0, 10.0].iter().all(|&height| solid_at(&building, [10.0, 10.0], height).is_some()), "{tags}");
        assert!(building.parts.iter().all(|part| !part.canopy), "{tags}");
    }
    let skylight = only(hall().rect([10.0, 8.0, 16.0, 12.0], "building:part=roof"));
    assert!(solid_at(&skylight, [13.0, 10.0], 1.0).is_some());
    let porch = only(hall().rect([0.0, 0.0, 4.0, 20.0], "building:part=roof, height=4"));
    assert!(solid_at(&porch, [2.0, 10.0], 1.0).is_none() && porch.parts.iter().any(|part| part.canopy));
}

#[test]
fn walls_keep_their_windows_round_a_roof_that_is_drawn_just_inside_them() {
    let hall = Sketch::new().rect(OUTLINE, "building=university, building:levels=3, building:material=brick");
    let building = only(hall.rect([1.0, 1.0, 29.0, 19.0], "building:part=roof, level=2"));
    assert_eq!(solid_at(&building, [15.0, 0.3], 4.0).unwrap().style, FacadeStyle::Brick);
}

#[test]
fn a_negative_layer_is_underground_only_with_a_second_sign() {
    let stands = |tags: &str| {
        let sketch = Sketch::new().rect([50.0, 0.0, 60.0, 10.0], "building=yes");
        sketch.rect(OUTLINE, &format!("building=yes, {tags}")).build().buildings.len() == 2
    };
    assert!(stands("layer=-1") && stands("layer=-2, height=9") && stands("layer=-1, level=-1;0"));
    for tags in ["layer=-2", "layer=-1, level=-1", "layer=-1, parking=underground", "layer=-1, building:levels=0"] {
        assert!(!stands(tags), "{tags}");
    }
}

#[test]
fn an_outline_tagged_as_both_is_a_part_only_inside_another() {
    let dome = "building=church, building:part=yes, min_height=18, roof:shape=dome, roof:height=5";
    let church = only(Sketch::new().rect(OUTLINE, "building=church, height=18").rect([5.0, 5.0, 9.0, 9.0], dome));
    assert!(church.id == "way/1" && church.height > 22.0);
    let both = "building=yes, building:part=yes";
    assert_eq!(Sketch::new().rect(OUTLINE, both).rect([28.0, 0.0, 50.0, 20.0], both).build().buildings.len(), 2);
}

/// Whether some stretch of wall lies in the plane of another part's, at the same height and facing the same way.
fn has_walls_in_one_plane(parts: &[BuildingPart]) -> bool {
    let clash = |a: &BuildingPart, b: &BuildingPart| {
        let is_on_b = |edge: [Vec2; 2], at| {
            edges(&b.outline)
                .any(|other| outward(other).dot(outward(edge)) > 0.99 && distance_to_segment(at, other) < 0.1)
        };
        a.eaves.min(b.eaves) - a.bottom.max(b.bottom) > 0.2
            && edges(&a.outline).any(|edge| [0.2, 0.5, 0.8].iter().any(|&t| is_on_b(edge, edge[0].lerp(edge[1], t))))
    };
    (0..parts.len()).any(|i| parts[..i].iter().any(|other| clash(&parts[i], other) || clash(other, &parts[i])))
}

#[test]
fn overlapping_parts_show_one_wall_at_a_time() {
    for podium in ["height=10", "height=12, roof:shape=gabled", "height=30"] {
        for tower in ["height=30", "height=30, min_height=4"] {
            let building = only(
                Sketch::new()
                    .rect(OUTLINE, "building=yes")
                    .rect(OUTLINE, &format!("building:part=yes, building:material=brick, {podium}"))
                    .rect([0.0, 0.0, 10.0, 10.0], &format!("building:part=yes, building:material=glass, {tower}")),
            );
            assert!(!has_walls_in_one_plane(&building.parts), "{podium} and {tower}");
            assert_eq!(solid_at(&building, [0.05, 5.0], 6.0).unwrap().style, FacadeStyle::CurtainWall);
            assert!([[5.0, 5.0], [20.0, 10.0]].iter().all(|&at| solid_at(&building, at, 2.0).is_some()));
        }
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn a_hall_on_a_negative_layer_stands_and_a_cathedral_keeps_its_domes() {
    let find = |campus: &Campus, id: &str| campus.buildings.iter().find(|building| building.id == id).cloned();
    assert!(find(&open(data("maps/tsinghua.osm"), &[]).campus, "way/80716194").is_some());
    let helsinki = open(data("maps/helsinki-centre.osm.pbf"), &[]).campus;
    assert!(find(&helsinki, "way/234871779").is_none());
    assert!(find(&helsinki, "way/419479428").unwrap().parts.len() > 6);
}
