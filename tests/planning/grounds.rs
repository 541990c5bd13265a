use std::sync::Arc;

use campus_roam::{
    campus::{
        PropKind, TreeKind, ground,
        routes::{RouteNetwork, RouteOptions},
        search::Target,
    },
    formats::plan::{NewProp, NewTree},
};
use glam::Vec3;

use super::*;

#[test]
fn a_new_path_opens_the_hedge_fells_the_tree_and_carries_a_route() {
    let mut campus = campus();
    let route = |campus: &Campus| {
        RouteNetwork::new(campus).route(Vec3::X * 30.0, Target::Point(Vec2::new(0.0, 90.0)), RouteOptions::ON_FOOT)
    };
    assert!(route(&campus).is_err() && campus.trees.len() == 1);
    let path = campus.draw_path(&points([[0.0, 0.0], [0.0, 100.0]])).unwrap();
    assert!((100.0..121.0).contains(&route(&campus).unwrap().metres));
    assert!(campus.trees.is_empty() && campus.barriers.len() == 2);

    campus.apply(campus.without(&[path]));
    let mapped = campus.as_mapped();
    assert!(Arc::ptr_eq(&campus.trees, &mapped.trees) && Arc::ptr_eq(&campus.barriers, &mapped.barriers));
}

#[test]
fn a_tree_makes_way_for_a_building_only_while_that_stands_on_it() {
    let mut campus = campus();
    change(&mut campus, "way/2", |edit| edit.north = -103.0);
    assert!(campus.trees.is_empty());
    change(&mut campus, "way/2", |edit| edit.north = -130.0);
    assert_eq!(campus.trees[..], campus.as_mapped().trees[..]);
}

#[test]
fn planted_trees_and_placed_props_are_solid() {
    let mut campus = campus();
    let [tree, bench] = points([[50.0, -10.0], [60.0, -10.0]]);
    campus.apply(Plan {
        trees: vec![NewTree { at: campus.planned(tree), kind: TreeKind::Conifer, height: Some(9.0) }],
        props: vec![NewProp { at: campus.planned(bench), kind: PropKind::Bench, heading: 90.0 }],
        ..Plan::default()
    });
    for at in [tree, bench] {
        assert!(ground::posts(&campus, campus.extent).any(|post| post.at.distance(at) < 0.02));
    }
    assert_eq!(campus.trees.last().map(|tree| (tree.species.kind(), tree.height)), Some((TreeKind::Conifer, 9.0)));
}

#[test]
fn moving_a_building_over_open_ground_remakes_nothing_else() {
    let mut campus = campus();
    campus.draw_path(&points([[20.0, 0.0], [20.0, 100.0]])).unwrap();
    let before = campus.clone();
    change(&mut campus, "way/3", |edit| edit.east = 12.0);
    assert!(Arc::ptr_eq(&before.buildings[0], &campus.buildings[0]) && Arc::ptr_eq(&before.ways, &campus.ways));
    assert!(Arc::ptr_eq(&before.trees, &campus.trees) && Arc::ptr_eq(&before.props, &campus.props));
}
