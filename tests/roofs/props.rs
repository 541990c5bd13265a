use std::f32::consts::FRAC_PI_2;

use campus_roam::{
    campus::{Prop, PropKind, PropKind::*, Terrain},
    geometry::{Detail, MeshData, Skin, props},
};
use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles};

use super::outlines::{DETAILS, WALL};

const HEIGHTS: [(PropKind, f32); 9] = [
    (Lamp, 4.5),
    (Bench, 0.9),
    (Bin, 1.0),
    (BikeRack, 0.8),
    (Bollard, 0.9),
    (BusStop, 3.0),
    (Flagpole, 9.0),
    (Fountain, 2.8),
    (Statue, 3.9),
];

fn build(kind: PropKind, terrain: &Terrain, detail: Detail) -> MeshData {
    let mut mesh = MeshData::default();
    props::add(
        &mut mesh,
        &Prop { at: Vec2::ZERO, kind, heading: FRAC_PI_2, seed: 1, is_modern: false },
        terrain,
        detail,
        true,
    );
    mesh
}

/// Rises 1 in 4 to the east and to the south.
fn hillside() -> Terrain {
    Terrain {
        cell: 16.0,
        first: -IVec2::ONE,
        size: IVec2::splat(3),
        heights: vec![2., 6., 10., 6., 10., 14., 10., 14., 18.],
    }
}

#[test]
fn props_are_life_size_and_simpler_with_distance() {
    for (kind, height) in HEIGHTS {
        let meshes = DETAILS.map(|detail| build(kind, &Terrain::flat(), detail));
        let [far, middle, near] = meshes.each_ref().map(|mesh| mesh.triangles.len());
        let budget = if matches!(kind, Fountain | Statue) { 520 } else { 150 };
        assert!(far < middle && 2 * middle <= near + 10 && near <= budget, "{kind:?}: {far}, {middle}, {near}");
        for mesh in &meshes[1..] {
            let top = mesh.vertices.iter().map(|vertex| vertex.position.y).fold(0.0, f32::max);
            assert!((top - height).abs() < 0.12, "{kind:?} is {top} m high");
        }
    }
}

#[test]
fn props_stand_in_a_hillside_and_water_stays_above_it() {
    let terrain = hillside();
    let clearance = |point: Vec3| point.y - terrain.height(point.xz());
    for (kind, _) in HEIGHTS {
        let mesh = build(kind, &terrain, Detail::Near);
        let lowest = mesh.vertices.iter().map(|vertex| vertex.position.y).fold(f32::MAX, f32::min);
        let mut feet = mesh.vertices.iter().filter(|vertex| vertex.position.y < lowest + 0.05);
        assert!(feet.all(|foot| clearance(foot.position) < 0.0), "{kind:?}");
        let mut water = mesh.vertices.iter().filter(|vertex| vertex.paint.skin == Skin::Water);
        assert!(water.all(|vertex| clearance(vertex.position) > 0.1));
    }
}

#[test]
fn bench_that_faces_east_has_its_back_to_the_west() {
    let mesh = build(Bench, &Terrain::flat(), Detail::Near);
    let back: Vec<_> = mesh.vertices.iter().filter(|vertex| vertex.position.y > 0.75).collect();
    assert!(!back.is_empty() && back.iter().all(|vertex| vertex.position.x < -0.15));
}

#[test]
fn flag_has_two_sides_and_is_held_at_the_pole() {
    let mesh = build(Flagpole, &Terrain::flat(), Detail::Near);
    let cloth: Vec<_> = mesh.vertices.iter().filter(|vertex| vertex.paint.skin == Skin::Cloth).collect();
    assert!(cloth.len() > 40 && cloth.iter().map(|vertex| vertex.normal).sum::<Vec3>().length() < 1e-3);
    assert!(cloth.iter().all(|vertex| (vertex.position.xz().length() - 2.1 * vertex.uv.x).abs() < 1e-3));
}

#[test]
fn round_solids_face_outwards_however_they_are_stretched() {
    for sides in [3, 4, 12] {
        let (mut mesh, place) = (MeshData::default(), Affine3A::from_scale(Vec3::new(1.0, 3.0, 2.0)));
        mesh.cylinder(place, sides, WALL);
        mesh.cone(place, sides, WALL);
        mesh.sphere(place, sides, WALL);
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|i| mesh.vertices[i as usize]);
            let front = (b.position - a.position).cross(c.position - a.position).normalize();
            assert!(front.dot(a.position) > 0.0 && [a, b, c].iter().all(|vertex| vertex.normal.dot(front) > 0.6));
        }
    }
}
