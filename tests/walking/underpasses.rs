//! Tunnels under roads, hills and buildings.

use campus_roam::{
    campus::{
        Campus, Rect, Tier,
        ground::{self, Footing, Position, TUNNEL_HEIGHT},
        seed,
    },
    geometry::{self, Detail, MeshData, export},
    plugins::collision::Solid,
};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::site::{Site, Stroll, pieces};

const TUNNEL: &str = "highway=footway tunnel=yes layer=-1";

/// A road from north to south, over a tunnel from -10 to 10 with approaches of the given tags and length.
pub fn underpass(approach: &str, length: f32) -> Site {
    Site::default()
        .with("highway=primary", &[[0.0, -150.0], [0.0, 150.0]])
        .with(approach, &[[-10.0 - length, 0.0], [-10.0, 0.0]])
        .with(TUNNEL, &[[-10.0, 0.0], [10.0, 0.0]])
        .with(approach, &[[10.0, 0.0], [10.0 + length, 0.0]])
}

/// Walks from west to east, and returns the height of the feet in the middle.
fn pass_through(campus: &Campus, half: f32) -> f32 {
    let mut stroll = Stroll::from(campus, [-half, 0.0]);
    let middle = stroll.to([0.0, 0.0]).unwrap();
    assert!(matches!(stroll.walker.position(campus).footing, Footing::Underpass(_)));
    stroll.to([half, 0.0]).unwrap();
    assert_eq!(stroll.walker.position(campus).footing, Footing::Ground);
    assert!(stroll.trace.windows(2).all(|pair| (pair[1].y - pair[0].y).abs() < 0.2));
    middle.y
}

/// The heights at which triangles lie over or under a point, lowest first.
fn heights_at(triangles: impl Iterator<Item = [Vec3; 3]>, at: Vec2) -> Vec<f32> {
    let height = |[a, b, c]: [Vec3; 3]| {
        let shares = glam::Mat2::from_cols((b - a).xz(), (c - a).xz()).inverse() * (at - a.xz());
        (shares.min_element() >= 0.0 && shares.element_sum() <= 1.0)
            .then_some(a.y + (b.y - a.y) * shares.x + (c.y - a.y) * shares.y)
    };
    let mut heights: Vec<f32> = triangles.filter_map(height).collect();
    heights.sort_by(f32::total_cmp);
    heights
}

#[test]
fn ramps_and_steps_lead_under_a_road_that_stays_level() {
    for (approach, length) in [("highway=footway", 60.0), ("highway=footway", 8.0), ("highway=steps", 7.0)] {
        let campus = underpass(approach, length).build();
        assert!(pass_through(&campus, 12.0 + length) < -TUNNEL_HEIGHT - 0.3, "{approach} of {length} m");
        let mut above = Stroll::from(&campus, [0.0, -20.0]);
        above.to([0.0, 20.0]).unwrap();
        assert!(above.trace.iter().all(|feet| feet.y == 0.0));
    }
}

#[test]
fn a_long_approach_is_no_steeper_than_a_wheelchair_ramp() {
    let campus = underpass("highway=footway", 60.0).build();
    let segments = pieces(&campus, 1).flat_map(|way| way.points.windows(2));
    let steepest = segments.map(|pair| (pair[1].y - pair[0].y).abs() / pair[0].xz().distance(pair[1].xz()));
    assert!((0.07..0.081).contains(&steepest.fold(0.0, f32::max)));
}

#[test]
fn a_railing_keeps_the_walker_from_falling_into_a_cutting() {
    let campus = underpass("highway=footway", 60.0).build();
    for (from, to) in [([15.0, -5.0], [15.0, 0.0]), ([5.0, 0.0], [15.0, 0.0])] {
        let mut stroll = Stroll::from(&campus, from);
        assert!(matches!(stroll.to(to), Err(Some(Solid::Way(_)))));
        assert!(stroll.trace.iter().all(|feet| feet.y == 0.0));
    }
}

#[test]
fn nobody_runs_or_jumps_out_through_the_walls_of_a_branching_tunnel() {
    let campus = Site::default()
        .with("highway=steps", &[[-40.0, -9.0], [-40.0, 0.0]])
        .with(TUNNEL, &[[-40.0, 0.0], [0.0, 0.0], [20.0, 3.0], [5.0, 20.0]])
        .with("highway=steps", &[[5.0, 20.0], [5.0, 29.0]])
        .with(&format!("{TUNNEL} width=5"), &[[0.0, 0.0], [10.0, -30.0]])
        .with("highway=steps", &[[10.0, -30.0], [19.0, -30.0]])
        .build();
    let mut stroll = Stroll::from(&campus, [-40.0, -10.0]);
    for corner in [[-40.0, 0.0], [0.0, 0.0]] {
        stroll.to(corner).unwrap();
    }
    let start = stroll.walker;
    for run in 0..60 {
        stroll.walker = start;
        let (speed, dt) = if run % 3 == 0 { (70.0, 0.25) } else { (7.0, 0.05) };
        for step in 0..80 {
            let (before, wish) = (stroll.walker.feet, Vec2::from_angle(seed::unit(run, step / 8) * 6.3) * speed);
            stroll.walker.step(&mut stroll.world.collision(), wish, step % 7 == 0, dt);
            let feet = stroll.walker.feet;
            if feet.y > -1.0 {
                assert!(before.xz().length() + speed * dt > 18.0, "run {run} came up from {before} at {feet}");
                break;
            }
            assert!(matches!(Position::of(&campus, feet).footing, Footing::Underpass(_)), "run {run} at {feet}");
        }
    }
}

#[test]
fn what_stands_over_a_tunnel_does_not_block_it() {
    let campus = underpass("highway=steps", 7.0)
        .with_box("building=yes height=10", [6.0, -8.0, 9.0, 8.0])
        .with("barrier=wall", &[[-7.0, -20.0], [-7.0, 20.0]])
        .with("natural=tree", &[[-8.5, 0.0]])
        .build();
    assert_eq!((campus.buildings[0].parts.len(), campus.barriers.len()), (1, 1));
    pass_through(&campus, 20.0);
}

#[test]
fn a_tunnel_runs_straight_through_a_hill() {
    let site = Site::default()
        .with("highway=footway", &[[-90.0, 0.0], [-60.0, 0.0]])
        .with("highway=footway tunnel=yes", &[[-60.0, 0.0], [60.0, 0.0]])
        .with("highway=footway", &[[60.0, 0.0], [90.0, 0.0]]);
    let campus = site.on(2.0, |at| (20.0 - at.x.abs() * 0.35).max(0.0)).build();
    assert!(campus.terrain.height(Vec2::ZERO) > 18.0);
    assert!(pass_through(&campus, 95.0).abs() < 2.0);
}

#[test]
fn a_tunnel_that_only_goes_through_a_building_is_a_passage_on_the_level() {
    let campus = Site::default()
        .with_box("building=yes height=12", [-10.0, -20.0, 10.0, 20.0])
        .with("highway=footway", &[[-60.0, 0.0], [-10.0, 0.0]])
        .with("highway=footway tunnel=yes", &[[-10.0, 0.0], [10.0, 0.0]])
        .with("highway=footway", &[[10.0, 0.0], [60.0, 0.0]])
        .build();
    let mut stroll = Stroll::from(&campus, [-30.0, 0.0]);
    stroll.to([30.0, 0.0]).unwrap();
    assert!(stroll.trace.iter().all(|feet| feet.y == 0.0));
}

#[test]
fn a_tunnel_that_leads_indoors_or_cannot_get_under_its_road_is_left_out_and_listed() {
    let blind =
        Site::default().with("highway=steps", &[[-9.0, 0.0], [0.0, 0.0]]).with(TUNNEL, &[[0.0, 0.0], [30.0, 0.0]]);
    let cramped = Site::default()
        .with("highway=primary", &[[0.0, -150.0], [0.0, 150.0]])
        .with(TUNNEL, &[[-7.0, 0.0], [7.0, 0.0]])
        .with("highway=service", &[[-7.0, 0.0], [-30.0, 0.0]])
        .with("highway=service", &[[7.0, 0.0], [30.0, 0.0]]);
    for campus in [blind.build(), cramped.build()] {
        assert!(campus.ways.iter().all(|way| way.is_on_ground()) && pieces(&campus, 1).next().is_none());
        assert_eq!(campus.report.skipped[0].id, "way/1");
    }
}

#[test]
fn a_line_of_sight_in_a_tunnel_ends_at_its_walls() {
    let campus = underpass("highway=footway", 60.0).build();
    let mut stroll = Stroll::from(&campus, [0.0; 2]);
    let (mut collision, eye) = (stroll.world.collision(), Vec3::new(0.0, -1.7, 0.0));
    assert!((collision.cast_ray(eye, Vec3::Z, 50.0).unwrap().distance - 1.1).abs() < 0.02);
    assert_eq!(collision.cast_ray(eye, Vec3::X, 15.0), None);
    assert!(collision.standing_place(eye).y < -3.0 && collision.standing_place(Vec3::ZERO).y == 0.0);
    assert!(collision.fly(eye, Vec3::Y * 5.0).y < -1.0);
}

#[test]
fn the_ground_opens_over_the_ramps_in_the_picture_and_in_the_export() {
    let campus = underpass("highway=footway", 60.0).build();
    let tile = Rect { min: Vec2::new(0.0, -16.0), max: Vec2::new(32.0, 16.0) };
    let (mut vertices, mut triangles) = geometry::ground::relief(&campus.terrain, tile);
    geometry::ground::cut_openings(&campus, tile, &mut vertices, &mut triangles);
    let mut built = MeshData::default();
    geometry::structures::add(&mut built, &campus, campus.extent, Detail::Near);
    let ground = triangles.iter().map(|triangle| triangle.map(|i| vertices[i as usize].position));
    let drawn: Vec<[Vec3; 3]> = ground.chain(built.corners()).collect();
    let model = export::model(&campus, &Default::default());
    let exported: Vec<[Vec3; 3]> = model.meshes.iter().flat_map(|mesh| mesh.corners(Affine3A::IDENTITY)).collect();
    for triangles in [drawn, exported] {
        let at = |x: f32, z: f32| heights_at(triangles.iter().copied(), Vec2::new(x, z));
        let (ramp, tunnel, lawn) = (at(20.3, 0.4), at(2.1, 0.4), at(20.3, 2.1));
        let floor = ground::floor_height(&campus, Vec2::new(20.3, 0.4));
        assert!(floor < -2.0 && ramp.len() == 1 && (ramp[0] - floor).abs() < 0.02, "{ramp:?}");
        assert!(tunnel.len() >= 3 && (tunnel[1] - tunnel[0] - TUNNEL_HEIGHT).abs() < 0.02, "{tunnel:?}");
        assert_eq!(lawn, [0.0]);
    }
    let in_tunnel = built.vertices.iter().filter(|vertex| vertex.position.x.abs() < 9.0 && vertex.position.y < -0.8);
    assert!(in_tunnel.clone().count() > 50 && in_tunnel.clone().all(|vertex| vertex.openness < 0.0));
    assert!(pieces(&campus, 2).all(|way| way.tier == Tier::Tunnel));
}

#[test]
fn a_tunnel_gets_under_a_railway_however_short_its_approaches() {
    let under = |tags: &str| {
        let site = Site::default().with(tags, &[[0.0, -150.0], [0.0, 150.0]]).with(TUNNEL, &[[-6.0, 0.0], [6.0, 0.0]]);
        site.with("highway=footway", &[[-14.0, 0.0], [-6.0, 0.0]]).with("highway=footway", &[[6.0, 0.0], [14.0, 0.0]])
    };
    assert!(pass_through(&under("railway=rail").build(), 16.0) < -TUNNEL_HEIGHT);
    // With nothing over it and no room for a roof, it would be only a trench.
    assert!(under("power=line").build().ways.iter().all(|way| way.is_on_ground()));
}

#[test]
fn a_path_that_forks_sharply_from_a_tunnels_mouth_blocks_neither() {
    let campus = underpass("highway=footway", 60.0).with("highway=footway", &[[10.0, 0.0], [40.0, 9.0]]).build();
    let mut stroll = Stroll::from(&campus, [0.0; 2]);
    for way in campus.ways.iter() {
        assert_eq!(stroll.along(&way.points), Ok(()), "{}", way.id);
    }
}

#[test]
fn a_ramp_drawn_almost_on_top_of_steps_shares_their_floor() {
    let ramp = [[10.0, 0.0], [10.0, 0.6], [24.0, 0.6], [24.0, 0.0]];
    let campus =
        underpass("highway=steps", 14.0).with(TUNNEL, &ramp).with("highway=footway", &[[24.0, 0.0], [40.0, 0.0]]);
    let campus = campus.build();
    let mut stroll = Stroll::from(&campus, [0.0; 2]);
    for way in campus.ways.iter() {
        assert_eq!(stroll.along(&way.points), Ok(()), "{}", way.id);
    }
    assert!(pass_through(&campus, 42.0) < -TUNNEL_HEIGHT);
}

/// A tunnel down a bank 8 m wide, between two paths along it.
fn down_a_bank(slope: f32) -> Campus {
    Site::default()
        .with("highway=footway", &[[-8.0, -40.0], [-8.0, 0.0], [-8.0, 40.0]])
        .with(TUNNEL, &[[-8.0, 0.0], [8.0, 0.0]])
        .with("highway=footway", &[[8.0, -40.0], [8.0, 0.0], [8.0, 40.0]])
        .on(2.0, |at| 40.0 - slope * at.x.clamp(-4.0, 4.0))
        .build()
}

#[test]
fn a_tunnel_whose_floor_would_fall_over_a_cliff_is_left_out_and_listed() {
    let campus = down_a_bank(5.0);
    assert!(pieces(&campus, 1).next().is_none());
    assert!(campus.report.skipped[0].reason.contains("too steep"));
}

#[test]
fn a_steep_tunnel_has_a_landing_where_it_leaves_a_path() {
    let campus = down_a_bank(3.0);
    let tunnel = pieces(&campus, 1).next().unwrap();
    assert!(tunnel.tier == Tier::Tunnel && tunnel.points[0].y - tunnel.points[1].y < 0.35, "{:?}", tunnel.points);
}

/// Whether a segment passes through a triangle.
fn pierces([from, to]: [Vec3; 2], [a, b, c]: [Vec3; 3]) -> bool {
    let shares = glam::Mat3::from_cols(b - a, c - a, from - to).inverse() * (from - a);
    shares.is_finite() && shares.min_element() >= 0.0 && shares.x + shares.y <= 1.0 && shares.z <= 1.0
}

fn drawn(campus: &Campus) -> Vec<[Vec3; 3]> {
    let mut built = MeshData::default();
    geometry::structures::add(&mut built, campus, campus.extent, Detail::Near);
    built.corners().collect()
}

#[test]
fn no_crack_shows_in_the_floor_at_a_tunnels_mouth() {
    let campus = underpass("highway=footway", 60.0).build();
    let mouth = pieces(&campus, 2).next().unwrap().points[0] + Vec3::new(0.0, -0.005, 0.3);
    let glance = [mouth + Vec3::X * 0.02, mouth - Vec3::X * 0.02];
    assert!(drawn(&campus).into_iter().any(|triangle| pierces(glance, triangle)));
}

#[test]
fn no_slit_shows_between_a_cuttings_wall_and_rough_ground() {
    let mut campus = underpass("highway=steps", 14.0).on(2.0, |at| 50.0 + 0.1 * at.y).build();
    let heights = std::sync::Arc::make_mut(&mut campus.terrain).heights.iter_mut();
    heights.zip(0..).for_each(|(height, i)| *height += 2.0 * seed::unit(i, 0) - 1.0);
    let (triangles, mut slits) = (drawn(&campus), 0);
    let cuttings = (0..campus.ways.len()).filter(|&i| campus.ways[i].tier == Tier::Cutting);
    for wall in cuttings.flat_map(|i| ground::walls(&campus, i, campus.extent)) {
        let top = wall.top[0].lerp(wall.top[1], 0.45);
        let (edge, across) = (campus.terrain.point(top.xz()), (wall.top[1] - wall.top[0]).cross(Vec3::Y).normalize());
        if top.distance(edge) > 0.1 {
            let glance = [-0.01, 0.01].map(|metres| top.lerp(edge, 0.7) + across * metres);
            assert!(triangles.iter().any(|&triangle| pierces(glance, triangle)), "at {top}");
            slits += 1;
        }
    }
    assert!(slits > 0);
}
