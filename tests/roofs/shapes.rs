//! Each shape is the shape that its name says.

use std::f32::consts::{FRAC_PI_2, PI};

use campus_roam::{
    campus::{Rect, Roof},
    formats::style::RoofShape::{self, *},
    geometry::{Detail, MeshData, Skin},
};
use geo::{LineString, Polygon};
use glam::{Vec3, Vec3Swizzles};

use super::{
    checks::{fault, height_over},
    outlines::*,
};

/// Checks (x, z, height) on a roof 4 m high, with no eaves to shift its slopes.
#[track_caller]
fn assert_heights(outline: &Polygon, roof: Roof, expected: &[[f32; 3]]) {
    let mesh = build(outline, &Roof { height: 4.0, ..roof }, Detail::Far);
    for &[x, z, height] in expected {
        let found = height_over(&mesh, x, z);
        assert!((found - height).abs() < 0.06, "{:?} is {found} m high at {x}, {z}, not {height}", roof.shape);
    }
}

fn plain(shape: RoofShape) -> Roof {
    roof(shape, 4.0)
}

#[test]
fn sections_and_ends_are_right_on_an_oblong() {
    let cases: [(RoofShape, &[[f32; 3]]); 12] = [
        (Flat, &[[10.0, 5.0, 4.0]]),
        (Gabled, &[[0.01, 5.0, 4.0], [10.0, 2.5, 2.0], [19.99, 5.0, 4.0]]),
        (Hipped, &[[2.5, 5.0, 2.0], [5.0, 5.0, 4.0], [15.0, 5.0, 4.0], [10.0, 7.5, 2.0]]),
        (HalfHipped, &[[0.01, 5.0, 2.4], [3.0, 5.0, 4.0], [19.99, 5.0, 2.4]]),
        (SideHipped, &[[0.01, 5.0, 0.0], [19.99, 5.0, 4.0]]),
        (Pyramidal, &[[10.0, 5.0, 4.0], [5.0, 5.0, 2.0], [10.0, 2.5, 2.0]]),
        (Skillion, &[[3.0, 0.01, 4.0], [10.0, 5.0, 2.0], [17.0, 9.99, 0.0]]),
        (Saltbox, &[[10.0, 3.2, 4.0], [10.0, 6.6, 2.0], [10.0, 1.6, 2.0]]),
        (Gambrel, &[[0.01, 1.65, 2.56], [0.01, 5.0, 4.0]]),
        (Mansard, &[[1.12, 5.0, 3.0], [10.0, 1.12, 3.0], [10.0, 5.0, 4.0]]),
        (Sawtooth, &[[10.0, 5.21, 4.0], [10.0, 4.78, 0.0], [10.0, 0.01, 4.0]]),
        (Round, &[[0.01, 2.5, 3.46], [10.0, 5.0, 4.0]]),
    ];
    for (shape, expected) in cases {
        assert_heights(&oblong(), plain(shape), expected);
    }
}

#[test]
fn direction_and_orientation_turn_the_roof() {
    let across = [[10.0, 0.01, 4.0], [5.0, 5.0, 2.0]];
    assert_heights(&oblong(), Roof { across: true, ..plain(Gabled) }, &across);
    assert_heights(&oblong(), Roof { direction: Some(FRAC_PI_2 + 0.3), ..plain(Gabled) }, &across);
    assert_heights(
        &oblong(),
        Roof { across: true, ..plain(Hipped) },
        &[[10.0, 4.0, 4.0], [10.0, 6.0, 4.0], [5.0, 5.0, 2.0]],
    );
    assert_heights(&oblong(), Roof { direction: Some(0.0), ..plain(Skillion) }, &[[5.0, 2.5, 1.0]]);
    assert_heights(&oblong(), Roof { direction: Some(-FRAC_PI_2), ..plain(Skillion) }, &[[15.0, 2.5, 3.0]]);
    assert_heights(&oblong(), Roof { direction: Some(PI), ..plain(HalfDome) }, &[[10.0, 0.01, 4.0], [10.0, 5.0, 3.46]]);
}

#[test]
fn ridges_follow_every_wing_and_gables_end_them() {
    let cases: [(Polygon, &[[f32; 2]], &[[f32; 2]]); 4] = [
        (ell(), &[[4.0, 4.0], [20.0, 4.0], [4.0, 16.0]], &[[29.99, 4.0], [4.0, 23.99]]),
        (tee(), &[[16.0, 4.0], [16.0, 8.0], [6.0, 4.0]], &[[0.01, 4.0], [31.99, 4.0], [16.0, 23.99]]),
        (horseshoe(), &[[16.0, 4.0], [4.0, 16.0], [28.0, 16.0]], &[[4.0, 23.99], [28.0, 23.99]]),
        (courtyard(), &[[16.0, 4.0], [16.0, 24.0], [4.0, 14.0], [28.0, 14.0]], &[]),
    ];
    for (outline, ridges, ends) in cases {
        let at = |points: &[[f32; 2]], height: f32| points.iter().map(|&[x, z]| [x, z, height]).collect::<Vec<_>>();
        for (shape, end) in
            [(Hipped, 0.0), (Gabled, 4.0), (HalfHipped, 2.4), (Gambrel, 4.0), (Round, 4.0), (Mansard, 0.0)]
        {
            assert_heights(&outline, plain(shape), &[at(ridges, 4.0), at(ends, end)].concat());
        }
        for (shape, detail) in RoofShape::ALL.into_iter().zip(DETAILS.into_iter().cycle()) {
            assert_eq!(fault(&outline, &plain(shape), detail), None);
        }
    }
    assert!(height_over(&build(&courtyard(), &plain(Hipped), Detail::Near), 16.0, 14.0) < 0.0, "the court is open");
}

#[test]
fn eaves_overhang_with_a_soffit_and_gables_are_flush() {
    let mesh = build(&oblong(), &plain(Gabled), Detail::Near);
    let bounds = Rect::of_points(mesh.vertices.iter().map(|vertex| vertex.position.xz()));
    assert!(bounds.min.max_element() < -0.3 && bounds.max.x > 20.3 && bounds.max.y > 10.3);
    assert!(mesh.vertices.iter().any(|vertex| vertex.normal.y < -0.99 && vertex.position.z < -0.3));
    let gable = |x: f32| {
        mesh.vertices
            .iter()
            .any(|vertex| vertex.paint == WALL && vertex.position.x == x && vertex.position.y > EAVES + 3.5)
    };
    assert!(gable(0.0) && gable(20.0));
}

#[test]
fn tile_courses_run_level_and_are_measured_in_metres() {
    let mesh = build(&ell(), &plain(Hipped), Detail::Near);
    let tiled = mesh.triangles.iter().map(|corners| corners.map(|i| mesh.vertices[i as usize]));
    let tiled: Vec<_> = tiled.filter(|[a, ..]| matches!(a.paint.skin, Skin::Roof(_))).collect();
    assert!(!tiled.is_empty());
    for [a, b, _] in tiled {
        assert!((a.uv.distance(b.uv) - a.position.distance(b.position)).abs() < 0.01);
        assert_eq!((a.position.y - b.position.y).abs() < 0.01, (a.uv.y - b.uv.y).abs() < 0.02);
    }
}

#[test]
fn domes_are_shaded_as_spheres_and_onions_bulge() {
    let mesh = build(&tower(5.0, 32), &roof(Dome, 5.0), Detail::Near);
    for vertex in mesh.vertices.iter().filter(|vertex| matches!(vertex.paint.skin, Skin::Roof(_))) {
        let outward = (vertex.position - Vec3::Y * EAVES).normalize();
        assert!(vertex.normal.dot(outward) > 0.98, "{vertex:?}");
    }
    let onion = build(&tower(2.0, 16), &roof(Onion, 6.0), Detail::Near);
    assert!(onion.vertices.iter().any(|vertex| vertex.position.x > 2.5 && vertex.position.y > EAVES + 1.0));
}

#[test]
fn cone_on_a_square_is_round() {
    let mesh = build(&tower(6.0, 4), &roof(Cone, 9.0), Detail::Near);
    assert!((height_over(&mesh, 2.0, 0.0) - height_over(&mesh, 1.41, 1.41)).abs() < 0.15);
}

#[test]
fn flat_roof_has_a_parapet_and_plant_near_by() {
    let mesh = build(&courtyard(), &roof(Flat, 0.8), Detail::Near);
    assert!((height_over(&mesh, 0.1, 14.0) - 0.8).abs() < 1e-3 && height_over(&mesh, 0.6, 14.0).abs() < 1e-3);
    assert!(mesh.vertices.iter().any(|vertex| vertex.position.y > EAVES + 0.85));
}

#[test]
fn distant_roofs_take_the_fewest_triangles() {
    let count = |shape| build(&oblong(), &plain(shape), Detail::Far).triangles.len();
    assert_eq!([Gabled, Hipped, Pyramidal, Skillion, Flat].map(count), [6, 6, 4, 6, 10]);
}

#[test]
fn broken_outlines_and_heights_give_finite_meshes() {
    let ring = |points: &[[f64; 2]]| Polygon::new(points.iter().copied().collect::<LineString>(), Vec::new());
    let outlines = [
        ring(&[]),
        ring(&[[0.0, 0.0], [5.0, 0.0], [9.0, 0.0]]),
        ring(&[[0.0, 0.0], [f64::NAN, 0.0], [9.0, 9.0]]),
        ring(&[[0.0, 0.0], [90.0, 0.0], [90.0, 0.001], [0.0, 0.001]]),
        polygon(&[&[[0, 0], [20, 9], [20, 0], [0, 5]]]),
        polygon(&[&[[0, 0], [9, 0], [9, 4], [20, 4], [9, 4], [9, 9], [0, 9]]]),
        polygon(&[&[[0, 0], [9, 0], [9, 9], [0, 9]], &[[7, 7], [12, 7], [12, 12]]]),
        tower(40.0, 700),
    ];
    for (outline, shape) in outlines.iter().flat_map(|outline| RoofShape::ALL.map(|shape| (outline, shape))) {
        for height in [f32::NAN, -1.0, 3.0] {
            let MeshData { vertices, .. } = build(outline, &roof(shape, height), Detail::Near);
            assert!(vertices.iter().all(|vertex| vertex.position.length() < 100.0), "{shape:?} on {outline:?}");
        }
    }
}
