use std::{collections::BTreeMap, sync::Arc};

use campus_roam::{
    formats::model::{Model, Node},
    geometry::subdivision::{check, smoothed, subdivide, subdivide_by},
};
use glam::{Affine3A, DVec3, Vec3};
use proptest::{collection::vec, prelude::*};

use super::{
    area, assert_bounds, assert_sound,
    gltf::{Document, played},
    obj, triangles,
};
use crate::support::seeded;

pub const TETRAHEDRON: &str = "v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";
const OCTAHEDRON: [[usize; 3]; 8] =
    [[1, 3, 5], [3, 2, 5], [2, 4, 5], [4, 1, 5], [3, 1, 6], [2, 3, 6], [4, 2, 6], [1, 4, 6]];

/// `face` writes each face, given its number.
fn octahedron(face: impl Fn(usize, [usize; 3]) -> String) -> Model {
    let faces: String =
        OCTAHEDRON.into_iter().enumerate().map(|(nth, corners)| face(nth + 1, corners) + "\n").collect();
    obj(&format!("v 1 0 0\nv -1 0 0\nv 0 1 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\n{faces}"))
}

fn plain(_: usize, [a, b, c]: [usize; 3]) -> String {
    format!("f {a} {b} {c}")
}

fn has_corner(model: &Model, at: [f64; 3]) -> bool {
    triangles(model).as_flattened().iter().any(|corner| corner.abs_diff_eq(at.into(), 1e-6))
}

/// How many sides of triangles have no side that runs the other way.
fn open_sides(model: &Model) -> u32 {
    let mut balances = BTreeMap::new();
    for [a, b, c] in triangles(model).into_iter().map(|it| it.map(|at| (at + 0.0).to_array().map(f64::to_bits))) {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            *balances.entry([from.min(to), from.max(to)]).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    balances.into_values().map(i32::unsigned_abs).sum()
}

#[test]
fn closed_meshes_follow_warren_s_weights() {
    let four = subdivide(&octahedron(plain)).unwrap();
    assert!(has_corner(&four, [0.625, 0.0, 0.0]) && has_corner(&four, [0.375, 0.375, 0.0]));
    let three = subdivide(&obj(TETRAHEDRON)).unwrap();
    assert!(has_corner(&three, [0.25; 3]) && has_corner(&three, [0.5, 0.0, 0.0]));
    assert!(triangles(&four).iter().all(|triangle| area(triangle).dot(triangle[0]) > 0.0));
}

#[test]
fn a_rim_is_a_curve_of_its_own() {
    let dome =
        subdivide(&octahedron(|nth, corners| if nth <= 4 { plain(nth, corners) } else { String::new() })).unwrap();
    assert!(
        has_corner(&dome, [0.75, 0.0, 0.0])
            && has_corner(&dome, [0.5, 0.5, 0.0])
            && has_corner(&dome, [0.0, 0.0, 0.625])
    );
}

#[test]
fn seams_materials_and_groups_do_not_change_the_shape() {
    let expected = triangles(&subdivide_by(&octahedron(plain), 2).unwrap());
    for cut in ["", "usemtl", "g"] {
        let model = octahedron(|nth, [a, b, c]| {
            let statement = if cut.is_empty() { String::new() } else { format!("{cut} {nth}\n") };
            format!("{statement}vt {nth} 0\nvn {nth} 1 0\nf {a}/-1/-1 {b}/-1/-1 {c}/-1/-1")
        });
        let finer = subdivide_by(&model, 2).unwrap();
        assert_sound(&finer);
        assert_eq!(open_sides(&finer), 0);
        assert!(
            triangles(&finer).as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff_eq(*b, 1e-6))
        );
        let mut normals = BTreeMap::new();
        for mesh in &finer.meshes {
            assert!(mesh.uvs.iter().all(|uv| uv.x.fract() == 0.0), "a seam is blurred");
            for (at, normal) in mesh.positions.iter().zip(&mesh.normals) {
                assert!(normals.entry(at.to_string()).or_insert(normal) == &normal && normal.dot(at.normalize()) > 0.9);
            }
        }
    }
}

#[test]
fn a_picture_does_not_slide_on_an_uneven_sheet() {
    let points = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.1, 0.2]];
    let vertices: String = points.iter().map(|[x, y]| format!("v {x} {y} 0\nvt {x} {y}\n")).collect();
    let faces: String = (1..=4).map(|i| format!("f 5/5 {i}/{i} {0}/{0}\n", i % 4 + 1)).collect();
    let mesh = &subdivide_by(&obj(&(vertices + &faces)), 2).unwrap().meshes[0];
    assert!(mesh.positions.iter().zip(&mesh.uvs).all(|(at, uv)| uv.abs_diff_eq([at.x, 1.0 - at.y].into(), 1e-6)));
}

#[test]
fn sheets_that_meet_on_an_edge_stay_on_it() {
    let book = obj("v 0 0 0\nv 0 2 0\nv 1 1 0\nv -1 1 0\nv 0 1 1\nf 1 2 3\nf 1 2 4\nf 1 2 5\n");
    let finer = subdivide(&book).unwrap();
    assert!([0.0, 1.0, 2.0].iter().all(|&y| has_corner(&finer, [0.0, y, 0.0])));
}

#[test]
fn faces_back_to_back_or_with_no_area_do_not_change_the_shape() {
    let cluttered = octahedron(|_, [a, b, c]| format!("f {a} {b} {c}\nf {c} {b} {a}\nf {a} {a} {b}\nf 1 1 2"));
    assert_bounds(&subdivide(&cluttered).unwrap(), [[-0.625; 3], [0.625; 3]], 1e-6);
}

#[test]
fn solids_that_touch_are_smoothed_apart() {
    let twins = format!("g a\n{TETRAHEDRON}g b\nv 3 1 -1\nv 3 -1 1\nf 1 5 2\nf 1 2 6\nf 1 6 5\nf 2 5 6\n");
    assert_eq!(subdivide(&obj(&twins)).unwrap().meshes[0], subdivide(&obj(TETRAHEDRON)).unwrap().meshes[0]);
}

#[test]
fn skins_and_morphs_still_move() {
    let finer = subdivide(&Document::puppet().model()).unwrap();
    assert_sound(&finer);
    let [rest, risen, swollen] = [(0, 0.0), (0, 1.0), (1, 1.0)].map(|(clip, seconds)| played(&finer, clip, seconds));
    assert_eq!((risen[2] - rest[2], swollen[1] - rest[1]), (DVec3::Y, DVec3::X * 0.5));
}

#[test]
fn instances_stay_shared_and_count_towards_the_limit() {
    let mut model = obj(TETRAHEDRON);
    assert!(check(&model, 11).is_ok());
    for levels in [12, u32::MAX] {
        let error = subdivide_by(&model, levels).unwrap_err().to_string();
        assert!(error.contains("20000000 triangles") && error.ends_with("room for 11 levels"), "{error}");
    }
    let copy =
        |x: u16| Node { mesh: Some(0), place: Affine3A::from_translation(Vec3::X * f32::from(x)), ..Node::default() };
    model.nodes.extend((1..1000).map(copy));
    let finer = subdivide(&model).unwrap();
    assert_eq!((finer.meshes.len(), finer.triangle_count()), (1, 16_000));
    assert!(check(&model, 8).unwrap_err().to_string().contains("every instance"));
}

#[test]
fn smoothing_joins_the_vertices_at_a_point() {
    let model = octahedron(|nth, [a, b, c]| format!("vt {nth} 0\nf {a}/-1 {b}/-1 {c}/-1"));
    let mesh = smoothed(&model.meshes[0]);
    assert!(
        mesh.normals.len() == 24
            && mesh.normals.iter().zip(&mesh.positions).all(|(normal, at)| normal.abs_diff_eq(*at, 1e-6))
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_tangle_gets_four_times_its_triangles_within_its_bounds(
        points in vec([-2..3, -2..3, -2..3], 6),
        faces in vec(([1..=6, 1..=6, 1..=6], 0..3, 1..3), 1..20),
    ) {
        let vertices: String = points.iter().map(|[x, y, z]| format!("v {x} {y} {z}\nvt {x} {y}\n")).collect();
        let face = |([a, b, c], group, uv): &([i32; 3], i32, i32)| format!("g {group}\ns 1\nf {a}/{uv} {b}/3 {c}/4\n");
        let model = obj(&(vertices + &faces.iter().map(face).collect::<String>()));
        let finer = subdivide_by(&model, 2).unwrap();
        let meshes = finer.meshes.iter().map(|mesh| Arc::new(smoothed(mesh))).collect();
        assert_sound(&Model { meshes, ..finer.clone() });
        assert_sound(&finer);
        let ([least, most], [low, high]) = (model.stats().bounds.unwrap(), finer.stats().bounds.unwrap());
        prop_assert_eq!(finer.triangle_count(), 16 * faces.len());
        prop_assert!((low - least).min(most - high).min_element() > -1e-5);
    }
}
