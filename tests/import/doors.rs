use campus_roam::campus::Door;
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
    assert!(!side.step_free && faces(side, Vec2::NEG_Y));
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
