use campus_roam::{
    campus::{Campus, Rect},
    geometry::{Detail, MeshData, structures},
};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{bridges::overpass, site::Site};
use crate::support;

fn mesh(campus: &Campus, tile: Rect, detail: Detail) -> MeshData {
    let mut mesh = MeshData::default();
    structures::add(&mut mesh, campus, tile, detail);
    mesh
}

/// The height of the highest upward face over a point.
fn top(mesh: &MeshData, x: f32, z: f32) -> Option<f32> {
    let at = Vec2::new(x, z);
    let height = |[a, b, c]: [Vec3; 3]| {
        let weights =
            Vec3::from([[b, c], [c, a], [a, b]].map(|[from, to]| (at - from.xz()).perp_dot((to - from).xz())));
        (weights.min_element() >= 0.0 && weights.element_sum() > 1e-6)
            .then(|| weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum())
    };
    mesh.corners().filter_map(height).reduce(f32::max)
}

fn all_kinds() -> Campus {
    overpass("highway=steps", 9.0)
        .with("barrier=wall", &[[20.0, -90.0], [20.0, -20.0], [90.0, -20.0]])
        .with("barrier=hedge", &[[-20.0, -90.0], [-64.0, 0.0], [-64.0, 70.0]])
        .with("barrier=fence", &[[20.0, 90.0], [70.0, 20.0]])
        .on(10.0, |at| at.y * 0.05)
        .build()
}

#[test]
fn tiles_side_by_side_hold_each_piece_once() {
    let campus = all_kinds();
    let tiles = (0..36).map(|i| Rect::around(Vec2::new((i % 6) as f32, (i / 6) as f32) * 64.0 - 160.0, 32.0));
    let tiled: usize = tiles.map(|tile| mesh(&campus, tile, Detail::Near).triangles.len()).sum();
    assert_eq!(tiled, mesh(&campus, campus.extent, Detail::Near).triangles.len());
}

#[test]
fn structures_are_simpler_with_distance() {
    let campus = all_kinds();
    let [far, middle, near] =
        [Detail::Far, Detail::Middle, Detail::Near].map(|detail| mesh(&campus, campus.extent, detail));
    assert!(!far.triangles.is_empty() && far.triangles.len() < middle.triangles.len());
    assert!(2 * middle.triangles.len() < near.triangles.len());
    assert!(near.vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.normal.is_normalized()));
}

#[test]
fn treads_lie_just_above_the_slope_from_end_to_end() {
    let campus = Site::default().with("highway=steps", &[[-5.0, 0.0], [5.0, 0.0]]).on(2.0, |at| at.x * 0.4).build();
    let mesh = mesh(&campus, campus.extent, Detail::Near);
    for x in (-49..50).map(|i| i as f32 / 10.0) {
        let above = top(&mesh, x, 0.3).unwrap() - campus.terrain.height(Vec2::new(x, 0.3));
        assert!((0.01..0.3).contains(&above), "{above} m at {x}");
    }
}

/// The number of rises along the middle of a flight that climbs northward.
fn risers(campus: &Campus) -> usize {
    let mesh = mesh(campus, campus.extent, Detail::Middle);
    let tops: Vec<f32> = (0..3000).filter_map(|i| top(&mesh, 0.1, 15.0 - i as f32 / 100.0)).collect();
    1 + tops.array_windows().filter(|[a, b]| b - a > 0.01).count()
}

#[test]
fn a_flight_has_as_many_risers_as_the_map_counts() {
    assert_eq!(risers(&support::case("step-count").campus), 12);
    for count in [8, 25, 40] {
        let line = [[0.0, 5.0], [0.0, 4.3], [0.0, -1.0], [0.0, -5.0]];
        let flight = Site::default().with(&format!("highway=steps step_count={count}"), &line);
        assert_eq!(risers(&flight.on(2.0, |at| at.y * -0.3).build()), count);
    }
}

#[test]
fn kerbs_open_at_crossings_and_junctions_but_not_beside_a_pavement() {
    let campus = Site::default()
        .with("highway=residential width=6", &[[-50.0, 0.0], [20.0, 0.0], [50.0, 0.0]])
        .with("highway=footway footway=crossing", &[[0.0, -9.0], [0.0, 9.0]])
        .with("highway=service", &[[20.0, 0.0], [20.0, 30.0]])
        .with("highway=footway", &[[-50.0, 4.0], [-10.0, 4.0]])
        .build();
    let mesh = mesh(&campus, campus.extent, Detail::Near);
    let kerb = |x, z| top(&mesh, x, z).is_some();
    assert!(kerb(-30.0, 3.1) && kerb(10.0, 3.1) && kerb(20.0, -3.1));
    assert!(!kerb(0.0, 3.1) && !kerb(0.0, -3.1) && !kerb(20.0, 3.1));
}

#[test]
fn a_deck_is_drawn_where_the_walker_stands() {
    let campus = overpass("highway=footway", 90.0).build();
    let mesh = mesh(&campus, campus.extent, Detail::Far);
    let mut stroll = super::site::Stroll::from(&campus, [-100.0, 0.3]);
    stroll.to([100.0, 0.3]).unwrap();
    assert!(stroll.trace.iter().all(|feet| (top(&mesh, feet.x, feet.z).unwrap_or(0.0) - feet.y).abs() < 0.06));
}
