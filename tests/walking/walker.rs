use std::sync::Arc;

use campus_roam::{
    campus::{Campus, ground::WALKER_RADIUS},
    plugins::collision::{BodyShape, Solid, Walker},
};
use glam::{Affine3A, Vec2, Vec3};

use super::site::{FRAME_TIME, HALF, Site, Stroll};

const HALL: [f32; 4] = [0.0, -20.0, 20.0, 20.0];

pub fn hall() -> Site {
    Site::default().with_box("building=yes height=10 roof:shape=flat", HALL)
}

/// A gate across the x axis.
pub fn gate() -> BodyShape {
    BodyShape::from_iter([[Vec3::NEG_Z * 9.0, Vec3::Z * 9.0, Vec3::Y * 9.0]])
}

pub fn at_x(x: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::X * x)
}

#[test]
fn walker_stops_at_a_wall() {
    let mut stroll = Stroll::from(&hall().build(), [-5.0, 0.0]);
    assert!((stroll.go([3.0, 0.0], 4.0, FRAME_TIME).x + WALKER_RADIUS).abs() < 0.06);
    assert_eq!(stroll.walker.blocked_by, Some(Solid::Building(0)));
}

#[test]
fn walker_slides_along_a_wall() {
    let feet = Stroll::from(&hall().build(), [-1.0, 0.0]).go([2.0, 2.0], 5.0, FRAME_TIME);
    assert!(feet.x < 0.0 && (feet.z - 10.0).abs() < 0.05, "{feet}");
}

#[test]
fn walker_slides_along_a_shore() {
    let campus = Site::default().with_box("natural=water", HALL).build();
    let feet = Stroll::from(&campus, [-1.0, 0.0]).go([2.0, 2.0], 5.0, FRAME_TIME);
    assert!(feet.x <= 0.0 && feet.z > 7.0, "{feet}");
}

#[test]
fn nothing_tunnels_through_a_thin_fence() {
    let campus = Site::default().with("barrier=fence", &[[0.0, -150.0], [0.0, 150.0]]).build();
    for (speed, dt) in [(1.0, 0.001), (70.0, 0.25), (1000.0, 2.0), (1e9, 1e9)] {
        assert!(
            Stroll::from(&campus, [-3.0, 0.0]).go([speed, speed * 0.01], dt * 5000_f32.min(4.0 / dt).max(1.0), dt).x
                < 0.0
        );
    }
}

#[test]
fn walker_goes_round_a_trunk_but_not_round_one_on_a_path() {
    let tree = || Site::default().with("natural=tree height=20", &[[0.0, 0.1]]);
    let swerve = |campus: Campus| {
        let mut stroll = Stroll::from(&campus, [-5.0, 0.0]);
        stroll.to([5.0, 0.0]).unwrap();
        stroll.trace.iter().map(|feet| feet.z.abs()).fold(0.0, f32::max)
    };
    assert!(swerve(tree().build()) > 0.5);
    assert!(swerve(tree().with("highway=path", &[[-9.0, 0.0], [9.0, 0.0]]).build()) < 0.01);
}

#[test]
fn a_running_jump_does_not_depend_on_frame_rate() {
    let campus = Site::default().build();
    let after = |dt: f32| {
        let mut stroll = Stroll::from(&campus, [0.0, 0.0]);
        stroll.walker.step(&mut stroll.world.collision(), Vec2::X * 7.0, true, dt);
        stroll.go([7.0, 0.0], 0.25 - dt, dt)
    };
    assert!(after(0.25).y > 0.5);
    assert!(after(0.25).distance(after(1.0 / 240.0)) < 0.001);
}

#[test]
fn walker_keeps_to_the_ground_downhill() {
    let campus = Site::default().on(2.0, |at| -at.x * 0.6).build();
    let mut stroll = Stroll::from(&campus, [0.0, 0.0]);
    stroll.go([14.0, 0.0], 2.0, 0.1);
    assert!(stroll.trace.iter().all(|feet| (feet.y + feet.x * 0.6).abs() < 0.05));
}

#[test]
fn walker_is_still_on_a_slope_and_in_a_corner() {
    let site = Site::default().with("barrier=wall", &[[-20.0, -7.0], [0.0, 0.0], [-20.0, 12.0]]);
    let campus = site.on(2.0, |at| at.x * 0.3).build();
    for wish in [[0.0, 0.0], [3.0, 0.1]] {
        let mut stroll = Stroll::from(&campus, [-5.0, 0.0]);
        let rest = stroll.go(wish, 4.0, FRAME_TIME);
        assert!((0..30).all(|_| stroll.go(wish, FRAME_TIME, FRAME_TIME) == rest));
    }
}

#[test]
fn a_low_wall_is_stepped_over() {
    let campus = Site::default().with("barrier=wall height=0.3", &[[0.0, -50.0], [0.0, 50.0]]).build();
    let mut stroll = Stroll::from(&campus, [-3.0, 0.0]);
    assert!(stroll.to([3.0, 0.0]).is_ok() && (stroll.highest() - 0.3).abs() < 0.01);
}

#[test]
fn walker_passes_through_passages_and_under_lifted_parts_and_canopies() {
    let passage = hall().with("highway=footway tunnel=building_passage", &[[0.0, 0.0], [20.0, 0.0]]);
    let open = ["building=roof height=4", "building=yes min_height=2.1 height=9"]
        .map(|tags| Site::default().with_box(tags, HALL));
    for site in open.into_iter().chain([passage]) {
        assert!(Stroll::from(&site.build(), [-5.0, 0.0]).to([25.0, 0.0]).is_ok());
    }
}

#[test]
fn a_ceiling_ends_a_jump() {
    let mut stroll = Stroll::from(&Site::default().build(), [0.0, 0.0]);
    let ceiling =
        BodyShape::from_iter([[Vec3::new(-9.0, 2.0, -9.0), Vec3::new(9.0, 2.0, -9.0), Vec3::new(0.0, 2.0, 9.0)]]);
    stroll.world.collision().set_body(1, &ceiling, Affine3A::IDENTITY);
    stroll.walker.step(&mut stroll.world.collision(), Vec2::ZERO, true, FRAME_TIME);
    assert_eq!(stroll.go([0.0, 0.0], 1.0, FRAME_TIME), Vec3::ZERO);
    assert!((0.1..=0.2).contains(&stroll.highest()));
}

#[test]
fn walker_lands_on_a_roof_and_falls_off_its_edge() {
    let mut stroll =
        Stroll::from(&Site::default().with_box("building=yes height=10 roof:shape=gabled", HALL).build(), [0.0; 2]);
    stroll.walker = Walker::new(Vec3::new(8.0, 200.0, 0.0));
    assert!((5.0..10.1).contains(&stroll.go([0.0, 0.0], 10.0, 0.25).y));
    assert_eq!(stroll.go([-3.0, 0.0], 6.0, FRAME_TIME).y, 0.0);
}

#[test]
fn walker_cannot_leave_the_map() {
    let mut stroll = Stroll::from(&Site::default().build(), [140.0, 0.0]);
    assert!(stroll.go([70.0, 10.0], 2.0, 0.25).x < HALF + 0.01);
    assert_eq!(stroll.walker.blocked_by, Some(Solid::Edge));
}

#[test]
fn a_building_dropped_on_the_walker_moves_it_to_the_nearest_side() {
    let mut campus = Site::default().with_box("building=yes", [100.0, 100.0, 120.0, 120.0]).build();
    let mut stroll = Stroll::from(&campus, [4.0, 0.0]);
    stroll.go([0.0, 0.0], 0.1, FRAME_TIME);
    campus.buildings = Arc::clone(&hall().build().buildings);
    stroll.world.collision().follow(&campus);
    let feet = stroll.go([0.0, 0.0], 0.1, FRAME_TIME);
    assert!((-1.5..-0.2).contains(&feet.x) && feet.y == 0.0, "{feet}");
    assert!(stroll.to([4.0, 0.0]).is_err());
}

#[test]
fn the_standing_place_over_a_lake_is_on_its_nearest_bank() {
    let mut stroll = Stroll::from(&Site::default().with_box("natural=water", HALL).build(), [0.0; 2]);
    let feet = stroll.world.collision().standing_place(Vec3::new(15.0, 30.0, 0.0));
    assert!((20.0..21.5).contains(&feet.x) && feet.y.abs() < 0.001, "{feet}");
}

#[test]
fn a_body_blocks_pushes_and_is_gone_when_removed() {
    let mut stroll = Stroll::from(&Site::default().build(), [-3.0, 0.0]);
    let gate = gate();
    stroll.world.collision().set_body(7, &gate, at_x(0.0));
    assert_eq!(stroll.to([3.0, 0.0]), Err(Some(Solid::Body(7))));
    stroll.world.collision().set_body(7, &gate, at_x(-0.1));
    assert!(stroll.go([0.0, 0.0], FRAME_TIME, FRAME_TIME).x < -0.34);
    stroll.world.collision().remove_body(7);
    assert!(stroll.to([3.0, 0.0]).is_ok());
}
