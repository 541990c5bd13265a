use campus_roam::plugins::collision::{HeadlessWorld, Solid};
use glam::Vec3;

use super::{
    site::{HALF, Site},
    walker::{at_x, gate, hall},
};

#[test]
fn a_ray_meets_the_nearest_of_walls_roofs_bodies_and_ground() {
    let mut world = HeadlessWorld::new(&hall().with_box("building=yes height=30", [50.0, -20.0, 70.0, 20.0]).build());
    world.collision().set_body(3, &gate(), at_x(100.0));
    let mut meets = |from: [f32; 3], direction, solid, distance: f32| {
        let hit = world.collision().cast_ray(from.into(), direction, f32::INFINITY).unwrap();
        assert!(hit.solid == solid && (hit.distance - distance).abs() < 1.0, "{hit:?} from {from:?}");
    };
    meets([-5000.0, 2.0, 1.0], Vec3::X, Solid::Building(0), 5000.0);
    meets([-50.0, 20.0, 1.0], Vec3::X, Solid::Building(1), 100.0);
    meets([2.0, 100.0, 1.0], Vec3::NEG_Y, Solid::Building(0), 90.5);
    meets([140.0, 2.0, 1.0], Vec3::NEG_X, Solid::Body(3), 40.0);
    meets([-100.0, 30.0, 0.0], Vec3::new(0.8, -0.6, 0.0), Solid::Ground, 50.0);
}

#[test]
fn a_ray_misses_the_sky_and_what_is_out_of_reach_and_sees_through_a_fence() {
    let mut world = HeadlessWorld::new(&hall().with("barrier=fence", &[[-20.0, -9.0], [-20.0, 9.0]]).build());
    assert_eq!(world.collision().cast_ray(Vec3::new(-50.0, 1.0, 0.0), Vec3::X, 49.0), None);
    assert_eq!(world.collision().cast_ray(Vec3::new(-50.0, 1.0, 0.0), Vec3::Y, f32::MAX), None);
}

#[test]
fn a_hill_hides_what_is_behind_it() {
    let mut world = HeadlessWorld::new(&hall().on(2.0, |at| (8.0 - (at.x + 60.0).abs() * 0.5).max(0.0)).build());
    let hit = world.collision().cast_ray(Vec3::new(-120.0, 4.0, 0.0), Vec3::X, 500.0).unwrap();
    assert!(hit.solid == Solid::Ground && (hit.distance - 52.0).abs() < 0.2, "{hit:?}");
}

#[test]
fn flight_slides_along_walls_and_ground_and_stays_in_the_map() {
    let mut world = HeadlessWorld::new(&hall().build());
    let eye = world.collision().fly(Vec3::new(-5.0, 5.0, 0.0), Vec3::new(500.0, 0.0, 10.0));
    assert!(eye.x < -0.3 && (eye.z - 10.0).abs() < 0.1, "{eye}");
    let eye = world.collision().fly(eye, Vec3::new(-500.0, -500.0, 0.0));
    assert!((eye.x + HALF).abs() < 0.01 && eye.y > 0.3, "{eye}");
}

#[test]
fn flight_that_starts_in_a_building_rises_out_of_it() {
    let campus = Site::default().with_box("building=yes height=10", [-9.0, -9.0, 9.0, 9.0]).build();
    assert!(HeadlessWorld::new(&campus).collision().fly(Vec3::Y, Vec3::ZERO).y > 10.0);
}
