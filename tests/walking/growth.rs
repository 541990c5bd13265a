//! What is built for a long bridge or a crowded junction grows in proportion to the map.

use std::f32::consts::TAU;

use campus_roam::{
    campus::{Rect, ground},
    geometry::export,
};
use glam::Vec2;

use super::site::Site;

#[test]
fn a_tile_works_out_only_its_own_part_of_a_long_bridge() {
    let campus = Site::default().with("highway=footway bridge=yes", &[[-140.0, 0.0], [140.0, 0.0]]);
    let campus = campus.with_box("natural=water", [-130.0, -50.0, 130.0, 50.0]).build();
    let tile = Rect::around(Vec2::ZERO, 10.0);
    let share = |part: usize, whole: usize| part as f32 / whole as f32;
    let [some, all] = [tile, campus.extent].map(|rect| ground::railings(&campus, 0, rect).len());
    assert!((0.05..0.25).contains(&share(some, all)), "{some} of {all} railings");
    let [some, all] = [tile, campus.extent].map(|rect| ground::piers(&campus, &campus.ways[0], rect).len());
    assert!((0.05..0.25).contains(&share(some, all)), "{some} of {all} piers");
    assert!(campus.ways.parts_in(tile).count() * 4 < campus.ways[0].points.len());
}

#[test]
fn paths_that_meet_at_a_node_are_exported_without_their_crossings() {
    let vertices = |count: u16| -> usize {
        let spoke = |site: Site, i: u16| {
            let share = f32::from(i) / f32::from(count);
            let tip = Vec2::from_angle(TAU * share) * 100.0;
            site.with(&format!("highway=footway width={}", 2.0 + share), &[[0.0, 0.0], tip.into()])
        };
        let model = export::model(&(0..count).fold(Site::default(), spoke).build(), &Default::default());
        model.meshes.iter().map(|mesh| mesh.positions.len()).sum()
    };
    let (few, many) = (vertices(20), vertices(80));
    assert!(many < 5 * few, "{few} and {many} vertices");
}
