//! Which vertices are one point. A mesh has several wherever its texture or its normals have a seam.

use std::{borrow::Cow, hash::Hash};

use glam::Vec3;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::stencil::Stencil;
use crate::formats::model::{Mesh, faces::point_key};

/// The vertices that share a position. The vertices of several meshes are numbered on from one to the next.
pub(crate) struct Weld {
    /// For each vertex.
    pub(crate) points: Vec<u32>,
    /// For each point, its first vertex.
    pub(crate) firsts: Vec<u32>,
}

impl Weld {
    pub(crate) fn by<K: Hash + Eq>(count: usize, key: impl Fn(usize) -> K) -> Self {
        let (mut known, mut firsts) = (FxHashMap::with_capacity_and_hasher(count, FxBuildHasher), Vec::new());
        let point = |vertex: usize| {
            *known.entry(key(vertex)).or_insert_with(|| {
                firsts.push(vertex as u32);
                firsts.len() as u32 - 1
            })
        };
        Self { points: (0..count).map(point).collect(), firsts }
    }

    /// From each vertex's point, of which there are `count`.
    pub(crate) fn new(points: Vec<u32>, count: usize) -> Self {
        let mut firsts = vec![0; count];
        points.iter().enumerate().rev().for_each(|(vertex, &point)| firsts[point as usize] = vertex as u32);
        Self { points, firsts }
    }

    /// None if each vertex is a point of its own. Of several meshes, none may have morphs.
    pub(crate) fn of(meshes: &[&Mesh]) -> Option<Self> {
        let positions = joined(meshes.iter().map(|mesh| &*mesh.positions));
        let mut owners =
            Vec::from_iter((0_u32..).zip(meshes).flat_map(|(nth, mesh)| mesh.positions.iter().map(move |_| nth)));
        // Lips that a morph parts must not be joined, but the copies of a vertex may differ by rounding.
        for morph in meshes[0].morphs.iter().filter(|morph| !morph.positions.is_empty()) {
            let most = morph.positions.iter().map(|change| change.abs().max_element()).fold(1e-30, f32::max);
            owners =
                Self::by(owners.len(), |i| (owners[i], (morph.positions[i] / most * 17.3).round().as_ivec3())).points;
        }
        let mut weld = Self::by(positions.len(), |i| (point_key(positions[i]), owners[i]));
        if meshes.len() > 1 {
            // Only open edges join two meshes, so that solids which merely touch stay apart.
            let rims = weld.stencil(&triangles(meshes)).rims();
            let owner = |i: usize| (!rims[weld.points[i] as usize]).then_some(owners[i]);
            weld = Self::by(positions.len(), |i| (point_key(positions[i]), owner(i)));
        }
        // The middle of an edge of no length will be a second vertex at its point.
        let is_pinched = meshes.iter().any(|mesh| mesh.triangles().any(|[a, b, c]| a == b || b == c || c == a));
        (is_pinched || meshes.len() > 1 || weld.firsts.len() < positions.len()).then_some(weld)
    }

    pub(crate) fn stencil(&self, triangles: &[[u32; 3]]) -> Stencil {
        let welded = triangles
            .iter()
            .map(|&[a, b, c]| [self.points[a as usize], self.points[b as usize], self.points[c as usize]]);
        Stencil::new(&Vec::from_iter(welded), self.firsts.len())
    }
}

pub(crate) fn gather(values: &[Vec3], indices: &[u32]) -> Vec<Vec3> {
    indices.iter().map(|&index| values[index as usize]).collect()
}

pub(crate) fn joined<'a, T: Clone>(lists: impl Iterator<Item = &'a [T]>) -> Cow<'a, [T]> {
    match &*Vec::from_iter(lists) {
        &[only] => only.into(),
        lists => lists.concat().into(),
    }
}

pub(crate) fn triangles<'a>(meshes: &[&'a Mesh]) -> Cow<'a, [[u32; 3]]> {
    if let [mesh] = meshes {
        return joined(mesh.parts.iter().map(|part| part.triangles()));
    }
    let (mut all, mut start) = (Vec::new(), 0);
    for mesh in meshes {
        all.extend(mesh.triangles().map(|triangle| triangle.map(|vertex| start + vertex)));
        start += mesh.positions.len() as u32;
    }
    all.into()
}
