//! Normals that run smoothly across a mesh's seams.

use glam::Vec3;

use super::weld::Weld;
use crate::formats::model::{
    Mesh,
    faces::{corner_normals, direction, point_key},
};

/// The mesh with one normal for all the vertices at a point.
pub fn smoothed(mesh: &Mesh) -> Mesh {
    let (weld, mut meshes) = (Weld::by(mesh.positions.len(), |i| point_key(mesh.positions[i])), [mesh.clone()]);
    shade(&mut meshes, Some(&weld), corner_normals);
    let [mesh] = meshes;
    mesh
}

/// As good as weighing by angle once a mesh has been subdivided, and several times as quick.
pub(crate) fn by_area([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    [(b - a).cross(c - a); 3]
}

/// Gives the meshes normals, where `weigh` gives a triangle's share in those of its corners.
pub(crate) fn shade(meshes: &mut [Mesh], weld: Option<&Weld>, weigh: impl Fn([Vec3; 3]) -> [Vec3; 3]) {
    for mesh in meshes.iter_mut() {
        let mut own = vec![Vec3::ZERO; mesh.positions.len()];
        mesh.triangles().for_each(|&[a, b, c]| {
            let [a, b, c] = [a as usize, b as usize, c as usize];
            let shares = weigh([mesh.positions[a], mesh.positions[b], mesh.positions[c]]);
            (own[a], own[b], own[c]) = (own[a] + shares[0], own[b] + shares[1], own[c] + shares[2]);
        });
        mesh.normals = own;
    }
    if let Some(Weld { points, firsts }) = weld {
        let mut sums = vec![Vec3::ZERO; firsts.len()];
        meshes.iter().flat_map(|mesh| &mesh.normals).zip(points).for_each(|(own, &point)| sums[point as usize] += *own);
        for (own, &point) in meshes.iter_mut().flat_map(|mesh| &mut mesh.normals).zip(points) {
            // The two sides of a sheet cancel out, and then each keeps its own.
            if sums[point as usize].dot(*own) >= 1e-3 * own.length_squared() {
                *own = sums[point as usize];
            }
        }
    }
    meshes
        .iter_mut()
        .for_each(|mesh| mesh.normals.iter_mut().for_each(|normal| *normal = direction(*normal).unwrap_or(Vec3::Y)));
}
