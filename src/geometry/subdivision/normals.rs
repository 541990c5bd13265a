//! Normals that run smoothly across a mesh's seams.

use glam::Vec3;

use super::surface::Weld;
use crate::formats::model::{
    Mesh,
    faces::{corner_normals, point_key},
};

/// The mesh with one normal for all the vertices at a point.
pub fn smoothed(mesh: &Mesh) -> Mesh {
    let Weld { points, firsts } = Weld::by(mesh.positions.len(), |i| point_key(mesh.positions[i]));
    let normals = across(std::slice::from_ref(mesh), &[points], firsts.len(), corner_normals).concat();
    Mesh { normals, ..mesh.clone() }
}

/// As good as weighing by angle once a mesh has been subdivided, and several times as quick.
pub fn by_area([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    [(b - a).cross(c - a); 3]
}

/// The normals of meshes whose vertices lie at these `points`, of which there are `count`.
pub fn across(
    meshes: &[Mesh],
    points: &[Vec<u32>],
    count: usize,
    weigh: impl Fn([Vec3; 3]) -> [Vec3; 3],
) -> Vec<Vec<Vec3>> {
    let mut pooled = vec![Vec3::ZERO; count];
    let mut all = Vec::from_iter(meshes.iter().map(|mesh| vec![Vec3::ZERO; mesh.positions.len()]));
    for ((mesh, points), own) in meshes.iter().zip(points).zip(&mut all) {
        mesh.triangles().for_each(|&[a, b, c]| {
            let [a, b, c] = [a as usize, b as usize, c as usize];
            let shares = weigh([mesh.positions[a], mesh.positions[b], mesh.positions[c]]);
            (own[a], own[b], own[c]) = (own[a] + shares[0], own[b] + shares[1], own[c] + shares[2]);
        });
        points.iter().zip(own).for_each(|(&point, own)| pooled[point as usize] += *own);
    }
    for (points, own) in points.iter().zip(&mut all) {
        for (&point, own) in points.iter().zip(own) {
            // The two sides of a sheet cancel out, and then each keeps its own.
            let sum = pooled[point as usize];
            *own = if sum.dot(*own) >= 1e-3 * own.length_squared() { sum } else { *own }.normalize_or(Vec3::Y);
        }
    }
    all
}
