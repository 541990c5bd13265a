use campus_roam::{
    campus::{Campus, TERRAIN_MARGIN, seed},
    formats::scene::Hills,
    plugins::collision::Solid,
};
use glam::{Vec2, Vec3Swizzles};

use super::site::{HALF, Site, Stroll, pieces};

fn height(campus: &Campus, x: f32, z: f32) -> f32 {
    campus.terrain.height(Vec2::new(x, z))
}

/// The heights a metre apart from west to east.
fn eastward(campus: &Campus, xs: std::ops::Range<i16>, z: f32) -> Vec<f32> {
    xs.map(|x| height(campus, x.into(), z)).collect()
}

fn range(heights: &[f32]) -> f32 {
    heights.iter().copied().fold(f32::MIN, f32::max) - heights.iter().copied().fold(f32::MAX, f32::min)
}

fn steepest(heights: &[f32]) -> f32 {
    heights.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn a_map_without_elevation_is_flat() {
    let campus = Site::default().with_box("natural=water", [0.0, 0.0, 40.0, 40.0]).build();
    assert_eq!(campus.terrain.heights, [0.0]);
}

#[test]
fn hills_follow_their_seed() {
    let hilly = |seed| {
        let mut site = Site::default();
        site.scene.hills = Some(Hills { seed, height: 20.0, spacing: 150.0, knolls: Vec::new() });
        eastward(&site.build(), -150..150, 0.0)
    };
    assert_eq!(hilly(1), hilly(1));
    assert_ne!(hilly(1), hilly(2));
    assert!((3.0..=20.0).contains(&range(&hilly(1))));
}

#[test]
fn coarse_noise_is_smoothed_and_the_slope_under_it_is_kept() {
    let noise = |at: Vec2| 8.0 * (seed::unit(at.x.to_bits(), at.y.to_bits()) - 0.5);
    let heights = eastward(&Site::default().on(30.0, |at| 50.0 + at.x * 0.05 + noise(at)).build(), -150..150, 0.0);
    assert!(steepest(&heights) < 0.09);
    assert!((heights[299] - heights[0] - 15.0).abs() < 2.0);
}

#[test]
fn a_lidar_terrace_keeps_its_edge() {
    let campus = Site::default().on(1.0, |at| if at.x > 1.0 { 13.0 } else { 10.0 }).build();
    assert!((height(&campus, -2.0, 0.0) - 10.0).abs() < 0.05 && (height(&campus, 4.0, 0.0) - 13.0).abs() < 0.05);
}

#[test]
fn a_fine_tile_wins_over_a_coarse_one_and_blends_into_it() {
    let campus = Site::default().on_tile([-40.0, -40.0, 40.0, 40.0], 1.0, |_| 21.0).on(30.0, |_| 20.0).build();
    assert!((height(&campus, 0.0, 0.0) - 21.0).abs() < 0.05 && (height(&campus, 145.0, 0.0) - 20.0).abs() < 0.2);
    assert!(steepest(&eastward(&campus, 0..150, 0.0)) < 0.2);
}

#[test]
fn tiles_side_by_side_leave_no_seam() {
    let slope = |at: Vec2| 30.0 + at.x * 0.1;
    let site = Site::default().on_tile([-400.0, -400.0, 0.0, 400.0], 5.0, slope).on_tile(
        [0.0, -400.0, 400.0, 400.0],
        5.0,
        slope,
    );
    let campus = site.build();
    assert!(steepest(&eastward(&campus, -50..50, 0.0)) < 0.13);
    assert!(campus.report.warnings.is_empty());
}

#[test]
fn partial_cover_blends_out_and_is_reported() {
    let campus = Site::default().on_tile([-400.0, -400.0, 0.0, 400.0], 2.0, |at| 300.0 + at.y * 0.05).build();
    assert!(steepest(&eastward(&campus, -150..150, 100.0)) < 0.3);
    assert!(campus.report.warnings[0].contains("50%"), "{:?}", campus.report.warnings);
}

#[test]
fn the_rim_is_level() {
    let campus = Site::default().on(30.0, |at| at.x * 0.2).build();
    let rim = HALF + TERRAIN_MARGIN;
    assert!(range(&[[rim, 0.0], [-rim, 0.0], [rim, rim], [0.0, -9000.0]].map(|[x, z]| height(&campus, x, z))) < 0.01);
}

#[test]
fn a_lake_on_a_slope_is_level_with_banks_that_can_be_climbed() {
    let campus =
        Site::default().with_box("natural=water", [-40.0, -40.0, 40.0, 40.0]).on(30.0, |at| at.x * 0.1).build();
    assert!(range(&eastward(&campus, -40..41, 3.0)) < 0.001);
    assert!(steepest(&eastward(&campus, -100..100, 3.0)) < 0.6);
    assert!(height(&campus, -44.0, 0.0) > height(&campus, 0.0, 0.0));
}

#[test]
fn a_river_never_runs_uphill() {
    let site = Site::default().with("waterway=river width=8", &[[-150.0, 0.0], [150.0, 0.0]]);
    let surface = eastward(&site.on(2.0, |at| -at.x * 0.03 + (at.x / 9.0).sin()).build(), -140..140, 0.0);
    assert!(surface.windows(2).all(|pair| pair[1] <= pair[0] + 0.001));
    assert!(range(&surface) > 6.0);
}

#[test]
fn a_path_on_a_hillside_is_level_across() {
    let campus = Site::default()
        .with("highway=footway width=3", &[[-100.0, -100.0], [100.0, 100.0]])
        .on(30.0, |at| at.x * 0.3)
        .build();
    for along in (-50..50).map(|i| i as f32 * 0.7) {
        let across = height(&campus, along + 1.06, along - 1.06) - height(&campus, along - 1.06, along + 1.06);
        assert!(across.abs() < 0.1, "{across} m across at {along}");
    }
}

#[test]
fn steps_take_the_climb_and_meet_both_paths() {
    let campus = Site::default()
        .with("highway=footway", &[[-60.0, 0.0], [-4.0, 0.0]])
        .with("highway=steps", &[[-4.0, 0.0], [4.0, 0.0]])
        .with("highway=footway", &[[4.0, 0.0], [60.0, 0.0]])
        .on(30.0, |at| at.x * 0.1)
        .build();
    let [below, steps, above] = [0, 1, 2].map(|i| &pieces(&campus, i).next().unwrap().points);
    assert_eq!((below.last(), steps.last()), (steps.first(), above.first()));
    assert!(above[0].y - steps[0].y > 1.4);
    assert!(steps.iter().all(|point| (campus.terrain.height(point.xz()) - point.y).abs() < 0.001));
    assert!(Stroll::from(&campus, [-20.0, 0.0]).to([20.0, 0.0]).is_ok());
}

#[test]
fn a_cliff_stops_the_walker_unless_steps_climb_it() {
    let site = Site::default().with("highway=steps", &[[-5.0, 0.0], [5.0, 0.0]]);
    let campus = site.on(1.0, |at| (at.x * 2.0).clamp(0.0, 8.0)).build();
    assert_eq!(Stroll::from(&campus, [-5.0, 40.0]).to([10.0, 40.0]), Err(Some(Solid::Ground)));
    assert!(Stroll::from(&campus, [-5.0, 0.0]).to([10.0, 0.0]).is_ok());
}
