use campus_roam::campus::{edit::RigidTransform, plane::distance_to_segment};
use glam::Vec3Swizzles;

use super::*;

fn drawn(campus: &mut Campus) -> CampusObject {
    campus.draw_building(&points([[-80.0, -40.0], [-50.0, -40.0], [-50.0, -20.0], [-80.0, -20.0]])).unwrap()
}

#[test]
fn one_corner_of_a_turned_building_moves_and_the_door_stays_on_its_wall() {
    let mut campus = campus();
    let hall = drawn(&mut campus);
    let motion = RigidTransform { pivot: campus.middle_of(&[hall]), turn: 30.0, shift: (5.0, -8.0).into() };
    campus.apply(campus.with_moved(&[hall], motion));
    let (mut wanted, door) = (campus.corners(hall), campus.buildings[2].doors[0].at.xz());
    let wall = (0..4).find(|&i| distance_to_segment(door, [wanted[i], wanted[(i + 1) % 4]]) < 0.1).unwrap();
    wanted[wall] = campus.buildings[2].centre.lerp(wanted[wall], 1.8);
    campus.apply(campus.with_corner(hall, wall, wanted[wall]).unwrap());
    let found = campus.corners(hall);
    assert!(found.len() == 4 && found.iter().zip(&wanted).all(|(a, b)| a.distance(*b) < 0.03), "{found:?}");
    assert!(distance_to_segment(campus.buildings[2].doors[0].at.xz(), [found[wall], found[(wall + 1) % 4]]) < 0.1);
}

#[test]
fn walls_cannot_be_dragged_across_each_other_and_a_mapped_building_has_no_corners() {
    let mut campus = campus();
    let hall = drawn(&mut campus);
    let corners = campus.corners(hall);
    let beyond = corners[1].midpoint(corners[2]) * 2.0 - campus.buildings[2].centre;
    assert!(campus.with_corner(hall, 0, beyond).unwrap_err().to_string().contains("cannot cross"));
    assert!(campus.corners(LIBRARY).is_empty() && campus.with_corner(LIBRARY, 0, Vec2::ZERO).is_err());
}

#[test]
fn a_point_of_a_path_moves() {
    let mut campus = campus();
    let path = campus.draw_path(&points([[20.0, 0.0], [20.0, 60.0]])).unwrap();
    campus.apply(campus.with_corner(path, 1, Vec2::new(50.0, 70.0)).unwrap());
    assert!(campus.ways.last().unwrap().points.last().unwrap().xz().distance(Vec2::new(50.0, 70.0)) < 0.02);
}
