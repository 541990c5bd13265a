//! Geometry nodes.

use std::f32::consts::PI;

use campus_roam::formats::model::Topology;
use glam::Vec2;
use proptest::{collection::vec, prelude::*};

use super::*;
use crate::support::seeded;

const ROOF: &str = "coord Coordinate { point [ 0 0 0, 0 0 1, 1 1 1, 1 1 0, 2 0 1, 2 0 0 ] }
    coordIndex [ 0 1 2 3 -1 3 2 4 5 ]";

fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    mesh.triangles().map(|triangle| triangle.map(|i| mesh.positions[i as usize]))
}

fn areas(mesh: &Mesh) -> impl Iterator<Item = Vec3> {
    corners(mesh).map(|[a, b, c]| (b - a).cross(c - a) / 2.0)
}

/// Positive if the faces look outwards.
fn volume(mesh: &Mesh) -> f32 {
    corners(mesh).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn size(mesh: &Mesh) -> [Vec3; 2] {
    [Vec3::min, Vec3::max].map(|pick| mesh.positions.iter().copied().reduce(pick).unwrap())
}

#[test]
fn solids_are_closed_and_face_outwards() {
    for (solid, expected, half) in [
        ("Box { size 1 -2 3 }", 6.0, [0.5, 1.0, 1.5]),
        ("Sphere { radius 2 }", 32.0 * PI / 3.0, [2.0; 3]),
        ("Cylinder { radius 2 height 3 }", 12.0 * PI, [2.0, 1.5, 2.0]),
        ("Cone { bottomRadius 2 height 3 }", 4.0 * PI, [2.0, 1.5, 2.0]),
        ("Extrusion { creaseAngle 0.1 spine [ 0 -1 0, 0 1 0 ] }", 8.0, [1.0; 3]),
    ] {
        let mesh = mesh(solid);
        assert!((volume(&mesh) / expected - 1.0).abs() < 0.03, "{solid}");
        assert_near(areas(&mesh).sum(), [0.0; 3]);
        assert_near(size(&mesh)[1], half);
        for (triangle, area) in mesh.triangles().zip(areas(&mesh)) {
            assert!(triangle.iter().all(|&i| mesh.normals[i as usize].dot(area.normalize()) > 0.95), "{solid}");
        }
    }
    assert_near(areas(&mesh("Cylinder { side FALSE top FALSE }")).sum::<Vec3>().normalize(), [0.0, -1.0, 0.0]);
}

#[test]
fn a_texture_stands_upright_on_the_front_of_a_solid() {
    for (solid, at, uv) in [
        ("Box {}", [-1.0, 1.0, 1.0], [0.0, 0.0]),
        ("Sphere {}", [0.0, 0.0, 1.0], [0.5, 0.5]),
        ("Cylinder {}", [1.0, 1.0, 0.0], [0.75, 0.0]),
    ] {
        let mesh = mesh(solid);
        let vertex = mesh.positions.iter().position(|position| position.abs_diff_eq(at.into(), 1e-5)).unwrap();
        assert!(mesh.uvs[vertex].abs_diff_eq(Vec2::from(uv), 1e-5), "{solid}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_concave_face_keeps_its_area_and_side(radii in vec(0.2..2.0_f32, 4..30), anticlockwise: bool) {
        let step = 2.0 * PI / radii.len() as f32;
        let points: Vec<Vec2> = radii.iter().enumerate().map(|(i, r)| Vec2::from_angle(i as f32 * step) * *r).collect();
        let area: f32 = (0..points.len()).map(|i| points[i].perp_dot(points[(i + 1) % points.len()]) / 2.0).sum();
        let listed: String = points.iter().map(|point| format!("{:?} {:?} 0, ", point.x, point.y)).collect();
        let index: Vec<usize> = (0..points.len()).collect();
        let mesh = mesh(&format!(
            "IndexedFaceSet {{ ccw {anticlockwise} coord Coordinate {{ point [{listed}] }} coordIndex {index:?} }}"
        ));
        let sign = if anticlockwise { 1.0 } else { -1.0 };
        prop_assert_eq!(mesh.triangle_count(), points.len() - 2);
        prop_assert!((areas(&mesh).map(|area| (area.z * sign).max(0.0)).sum::<f32>() - area).abs() < 1e-3);
    }
}

#[test]
fn the_crease_angle_decides_what_is_smooth() {
    let normals = |fields: &str| mesh(&format!("IndexedFaceSet {{ {ROOF} {fields} }}")).normals;
    assert!(normals("").is_empty());
    let sharp = normals("creaseAngle 1.5");
    assert!(sharp.len() == 8 && sharp.iter().all(|normal| (normal.y - 0.5_f32.sqrt()).abs() < 1e-5));
    let smooth = normals("creaseAngle 1.6");
    assert_eq!(smooth.len(), 6);
    assert_near(smooth[2], [0.0, 1.0, 0.0]);
    assert_near(normals("creaseAngle 1.6 ccw FALSE")[2], [0.0, -1.0, 0.0]);
}

#[test]
fn vanishingly_short_normals_come_out_of_unit_length() {
    for geometry in [
        format!("IndexedFaceSet {{ {ROOF} normalPerVertex FALSE normal Normal {{ vector [ 0 1e-22 0, 0 1 0 ] }} }}"),
        format!("IndexedFaceSet {{ {} creaseAngle 1 }}", ROOF.replacen("1 1 1, 1 1 0", "1e-22 0 1, 1e-22 0 0", 1)),
        "Cone { height 1e-22 bottomRadius 1e-22 }".to_owned(),
    ] {
        assert!(mesh(&geometry).normals.iter().all(|normal| normal.is_normalized()), "{geometry}");
    }
}

#[test]
fn colours_and_normals_go_by_face_or_vertex() {
    let values = "[ 1 0 0, 0 1 0, 0 0 1, 1 0 0, 0 1 0, 0 0 1 ]";
    // Which axis is given to the first and the last corner of each face.
    for (binding, expected) in [
        ("", [0, 0, 0, 2]),
        ("#Index [ 2 1 1 1 -1 0 0 0 1 ]", [2, 1, 0, 1]),
        ("#PerVertex FALSE", [0, 0, 1, 1]),
        ("#PerVertex FALSE #Index [ 2 0 ]", [2, 2, 0, 0]),
        ("#PerVertex FALSE #Index [ 2 2 2 2 -1 1 1 1 1 -1 ]", [2, 2, 1, 1]),
        ("#Index [ 2 0 ]", [2, 2, 0, 0]),
    ] {
        let [colours, normals] = ["color", "normal"].map(|name| binding.replace('#', name));
        let mesh = mesh(&format!(
            "IndexedFaceSet {{ {ROOF} color Color {{ color {values} }}
               normal Normal {{ vector {values} }} {colours} {normals} }}"
        ));
        let vertices = [0, 5, 6, 11].map(|corner| mesh.parts[0].indices[corner] as usize);
        assert_eq!(vertices.map(|i| mesh.normals[i].max_position()), expected, "{binding}");
        assert_eq!(vertices.map(|i| mesh.colours[i].iter().position(|&c| c == 255).unwrap()), expected, "{binding}");
    }
}

#[test]
fn a_face_with_a_bad_index_is_left_out_with_a_warning() {
    let text = format!("Shape {{ geometry IndexedFaceSet {{ {} }} }}", ROOF.replace("4 5", "4 6"));
    let model = read_beside(&text, &[]).unwrap();
    assert_eq!(model.stats().triangles, 2);
    assert!(model.warnings[0].starts_with("a.wrl:2:18: faces or lines that name a point past the end"));
}

#[test]
fn lines_and_points_have_their_colours() {
    let coloured = "color Color { color [ 1 0 0, 0 0 1 ] }";
    let lines = mesh(&format!("IndexedLineSet {{ {ROOF} {coloured} colorPerVertex FALSE }}"));
    assert_eq!((lines.parts[0].topology, lines.parts[0].indices.len()), (Topology::Lines, 12));
    assert_eq!([lines.colours[3], lines.colours[4]], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    let points = mesh(&format!("PointSet {{ coord Coordinate {{ point [ 0 0 0, 1 1 1 ] }} {coloured} }}"));
    assert_eq!((points.parts[0].topology, points.colours[1]), (Topology::Points, [0, 0, 255, 255]));
}

#[test]
fn an_elevation_grid_faces_up() {
    let mesh = mesh("ElevationGrid { xDimension 3 zDimension 2 xSpacing 2 zSpacing 5 height [ 0 1 2, 3 4 7 ] }");
    assert_eq!(mesh.triangle_count(), 4);
    assert_eq!(areas(&mesh).sum::<Vec3>().y, 20.0);
    assert!(mesh.positions.contains(&Vec3::new(4.0, 7.0, 5.0)) && mesh.positions.contains(&Vec3::new(2.0, 1.0, 0.0)));
}

#[test]
fn an_extrusion_follows_its_spine() {
    let section = "crossSection [ 1 2, 1 -2, -1 -2, -1 2, 1 2 ]";
    let lying =
        mesh(&format!("Extrusion {{ {section} spine [ 0 0 0, 2 0 0, 2 0 0, 5 0 0 ] scale [ 1 1, 1 1, 2 1 ] }}"));
    assert_near(size(&lying)[1], [5.0, 2.0, 2.0]);
    assert!((volume(&lying) - 64.0).abs() < 1e-3);
    let turned = mesh(&format!("Extrusion {{ {section} orientation 0 1 0 1.5707963 endCap FALSE }}"));
    assert_near(size(&turned)[1], [2.0, 1.0, 1.0]);
    assert_eq!(turned.triangle_count(), 10);
    let ring = "spine [ 9 0 0, 0 0 9, -9 0 0, 0 0 -9, 9 0 0 ] beginCap FALSE endCap FALSE creaseAngle 4";
    let ring = mesh(&format!("Extrusion {{ {section} {ring} }}"));
    assert_near(size(&ring)[1], [10.0, 2.0, 10.0]);
    assert!(ring.positions.len() == 16 && volume(&ring) > 0.0);
}

#[test]
fn text_is_made_of_letters_with_holes() {
    let letter = mesh(r#"Text { string "O" fontStyle FontStyle { size 10 } }"#);
    let [least, most] = size(&letter);
    assert!(least.x > 0.0 && least.y.abs() < 0.4 && (6.0..8.0).contains(&most.y));
    assert!(areas(&letter).all(|area| area.z >= 0.0));
    let ink = |mesh: &Mesh| areas(mesh).sum::<Vec3>().z;
    assert!((0.15..0.45).contains(&(ink(&letter) / (most - least).truncate().element_product())));
    assert!(ink(&mesh(r#"Text { string "O" fontStyle FontStyle { size 10 style "BOLD" } }"#)) > 1.2 * ink(&letter));
}

#[test]
fn text_is_justified_and_fitted() {
    let set = |text: &str, style: &str| {
        size(&mesh(&format!(r#"Text {{ string [ "HHHH" "HH" ] {text} fontStyle FontStyle {{ {style} }} }}"#)))
    };
    let [least, most] = set("", "spacing 2");
    assert!(least.x > 0.0 && (least.y + 2.0).abs() < 0.02);
    let [left, right] = set("", r#"justify [ "MIDDLE" "END" ]"#);
    assert!((left.x + right.x).abs() < 0.02 && left.y > 0.0 && (right.x - left.x - most.x + least.x).abs() < 1e-4);
    assert!(set("", r#"justify [ "END" "BEGIN" ]"#)[1].truncate().max_element() < 0.0);
    assert!(set("", "leftToRight FALSE")[1].x < 0.0);
    assert!((0.9..1.0).contains(&set("maxExtent 1", "")[1].x));
    assert!((9.0..10.0).contains(&set("length [ 0 10 ]", "")[1].x));
    let [least, most] = set("", "horizontal FALSE");
    assert!((-4.0..-3.5).contains(&least.y) && (1.5..2.0).contains(&most.x));
}
