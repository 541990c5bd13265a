//! Heaps of outlines and huge ones take work in proportion to their size, or are refused.

use std::f64::consts::TAU;

use campus_roam::{
    campus::{
        routes::{RouteNetwork, RouteOptions},
        search::Target,
    },
    formats::limits::{MAX_OUTLINE_POINTS, MAX_OVERLAPS, MAX_PARTS, MAX_WAYS_AT_A_POINT},
};
use geo::CoordsIter;

use super::sketch::{Sketch, assert_near};

/// Points round the centre, and back to the first.
fn ring(count: usize, radius: f64, turn: f64) -> Vec<[f64; 2]> {
    let point = |i: usize| (turn + TAU * (i % count) as f64 / count as f64).sin_cos();
    (0..=count).map(point).map(|(x, y)| [x * radius, y * radius]).collect()
}

/// Squares about one centre, each turned a little further, so that every two cross.
fn heap(count: usize, tags: &str) -> Sketch {
    let site = Sketch::new().rect([-60.0, -60.0, 60.0, 60.0], "building=yes");
    (0..count).fold(site, |sketch, i| sketch.line(&ring(4, 30.0, i as f64 / count as f64), tags))
}

#[track_caller]
fn assert_refused(sketch: Sketch, limit: usize) {
    let said = sketch.try_build().map(|_| ()).unwrap_err().to_string();
    assert!(said.contains("way/") && said.contains("limit") && said.contains(&limit.to_string()), "{said}");
}

#[test]
fn a_heap_past_the_limit_is_refused_by_id() {
    for tags in ["building:part=yes", "building=yes", "landuse=grass"] {
        assert_refused(heap(2 * MAX_OVERLAPS, tags), MAX_OVERLAPS);
    }
}

#[test]
fn a_heap_within_the_limit_is_built_in_proportion() {
    let points = |count| -> usize {
        heap(count, "building:part=yes").build().buildings[0].parts.iter().map(|part| part.outline.coords_count()).sum()
    };
    let (few, many) = (points(100), points(400));
    assert!(many < 6 * few, "{few} and {many} points");
    assert_eq!(heap(400, "building=yes").build().buildings.len(), 401);
}

#[test]
fn a_building_may_have_thousands_of_parts_but_no_more() {
    let tiled = |count: usize| {
        let corner = |i: usize| [(i % 100) as f64 * 2.0 - 100.0, (i / 100) as f64 * 2.0 - 100.0];
        let site = Sketch::new().rect([-100.0, -100.0, 100.0, 100.0], "building=yes");
        (0..count).map(corner).fold(site, |sketch, [x, y]| sketch.rect([x, y, x + 2.0, y + 2.0], "building:part=yes"))
    };
    assert_eq!(tiled(2000).build().buildings[0].parts.len(), 2001);
    assert_refused(tiled(MAX_PARTS + 1), MAX_PARTS);
}

#[test]
fn a_traced_outline_is_thinned_and_one_of_too_many_corners_is_refused() {
    let traced = |tags| {
        Sketch::new().rect([150.0, 0.0, 160.0, 9.0], "building=yes").line(&ring(100_000, 80.0, 0.0), tags).build()
    };
    assert!(traced("building=yes").buildings[1].outline.0.coords_count() < 1000);
    assert!(traced("natural=water").areas[0].outline.coords_count() < 1000);
    let mut star = ring(2 * MAX_OUTLINE_POINTS, 150.0, 0.0);
    star.iter_mut().step_by(2).for_each(|point| *point = point.map(|metres| metres / 2.0));
    assert_refused(Sketch::new().line(&star, "building=yes"), MAX_OUTLINE_POINTS);
}

#[test]
fn a_knot_of_ways_is_refused() {
    let copy = |sketch: Sketch, _| sketch.line(&[[-50.0, 0.0], [50.0, 9.0]], "highway=footway");
    assert_refused((0..=MAX_WAYS_AT_A_POINT).fold(Sketch::new(), copy), MAX_WAYS_AT_A_POINT);
}

#[test]
fn hundreds_of_copies_of_a_path_are_still_one_walk() {
    let copy = |sketch: Sketch, _| sketch.line(&[[-190.0, 0.0], [190.0, 0.0]], "highway=footway");
    let network = RouteNetwork::new(&(0..600).fold(Sketch::new(), copy).build());
    let [from, to] = [-180.0, 180.0].map(|x| Target::Point([x, 0.0].into()));
    assert_near(network.between(from, to, RouteOptions::ON_FOOT).unwrap().metres, 360.0, 1.0);
}

#[test]
fn a_deck_with_hundreds_of_ends_takes_its_height_from_those_nearby() {
    // A boardwalk crosses the plain, with a landing every metre, and only its far end climbs the hill.
    let mut line: Vec<[f64; 2]> = (0..130).map(|i| [f64::from(i) - 195.0, 0.0]).collect();
    let spur = |sketch: Sketch, &[x, y]: &[f64; 2]| sketch.line(&[[x, y], [x, 6.0]], "highway=footway, bridge=yes");
    let site = line.iter().fold(Sketch::new().on_a_slope(), spur);
    line.push([100.0, 0.0]);
    let campus = site.line(&line, "highway=footway, bridge=yes").build();
    let far_from_the_hill = campus.ways.iter().flat_map(|way| &way.points).filter(|at| at.x < -150.0);
    let rises = far_from_the_hill.map(|at| at.y - campus.terrain.height([at.x, at.z].into()));
    assert_near(rises.fold(0.0, f32::max), 0.3, 0.1);
}
