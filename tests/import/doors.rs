use campus_roam::{campus::Door, formats::plan::Plan};
use glam::{Vec2, Vec3Swizzles};

use super::sketch::Sketch;

fn hall() -> Sketch {
    Sketch::new().rect([0.0, 0.0, 30.0, 12.0], "building=university")
}

fn doors(sketch: Sketch) -> Vec<Door> {
    sketch.build().buildings[0].doors.clone()
}

fn faces(door: &Door, direction: Vec2) -> bool {
    door.facing.abs_diff_eq(direction, 0.01)
}

#[test]
fn mapped_entrances_are_doors_with_the_main_one_first() {
    let doors = doors(hall().point([5.0, 0.0], "entrance=yes, wheelchair=no").point([20.0, 12.0], "entrance=main"));
    let [main, side] = &doors[..] else { panic!("{doors:?}") };
    assert!(main.main && main.mapped && faces(main, Vec2::Y) && main.at.xz().abs_diff_eq(Vec2::new(20.0, 12.0), 0.01));
    assert!(!side.access.is_step_free() && faces(side, Vec2::NEG_Y));
}

#[test]
fn a_building_with_only_a_fire_exit_gets_a_door_facing_its_path() {
    let sketch = hall().point([5.0, 0.0], "entrance=emergency").line(&[[38.0, -50.0], [38.0, 50.0]], "highway=footway");
    let doors = doors(sketch);
    assert!(doors.len() == 2 && !doors[0].mapped && faces(&doors[0], Vec2::X));
}

#[test]
fn an_invented_door_avoids_neighbours_water_and_barriers() {
    let paths = || {
        hall()
            .line(&[[-50.0, -8.0], [80.0, -8.0]], "highway=footway")
            .line(&[[-50.0, 30.0], [80.0, 30.0]], "highway=footway")
    };
    assert!(faces(&doors(paths())[0], Vec2::NEG_Y));
    for blocked in [
        paths().rect([-40.0, -5.0, 70.0, 0.0], "building=yes"),
        paths().rect([-40.0, -5.0, 70.0, -0.5], "natural=water"),
        paths().line(&[[-40.0, -3.0], [70.0, -3.0]], "barrier=wall"),
    ] {
        assert!(faces(&doors(blocked)[0], Vec2::Y));
    }
}

#[test]
fn a_door_in_a_closed_courtyard_is_not_the_only_one() {
    let sketch = Sketch::new()
        .courtyard([0.0, 0.0, 50.0, 50.0], [12.0, 12.0, 38.0, 38.0], "building=university")
        .point([25.0, 12.0], "entrance=main")
        .line(&[[25.0, 12.0], [25.0, 38.0]], "highway=footway")
        .line(&[[-30.0, -50.0], [-30.0, 90.0]], "highway=footway");
    let door = doors(sketch)[0];
    assert!(door.at.x.abs() < 0.01 && faces(&door, Vec2::NEG_X));
}

#[test]
fn a_building_inside_another_is_entered_by_its_door_until_it_is_moved() {
    let mut campus = hall().rect([10.0, 3.0, 16.0, 9.0], "building=yes").point([20.0, 12.0], "entrance=main").build();
    let (host, guest) = (campus.buildings[0].doors[0], campus.buildings[1].doors[0]);
    assert!(guest.borrowed && !host.borrowed && guest.at == host.at);

    let mut plan = Plan::default();
    plan.change("way/2", |edit| edit.north = 50.0);
    campus.apply(plan);
    let moved = &campus.buildings[1];
    assert!(moved.doors.len() == 1 && moved.doors[0].at.xz().distance(moved.centre) < 3.1);
}

#[test]
fn a_building_across_the_edge_has_its_door_on_the_map() {
    let door = doors(Sketch::new().rect([194.0, -240.0, 260.0, -194.0], "building=yes"))[0];
    assert!(door.at.x < 199.0 && door.at.z > -199.0, "{door:?}");
}

#[test]
fn an_invented_door_is_not_in_a_passage() {
    let door = doors(hall().line(&[[15.0, 1.0], [15.0, 11.0]], "highway=footway, tunnel=building_passage"))[0];
    assert!((door.at.x - 15.0).abs() > 3.0, "{door:?}");
}
