//! A model's meshes.

use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Vertices, and the submeshes that index them. Each list of vertex values is empty, or as long as `positions`. Every
/// number is finite and every index in range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    /// Of unit length. Without them every face is flat.
    pub normals: Vec<Vec3>,
    /// From the top left of a picture.
    pub uvs: Vec<Vec2>,
    /// In sRGB, with opacity. They multiply the material's colour.
    pub colours: Vec<[u8; 4]>,
    /// Four joints of a skin, and their weights.
    pub influences: Vec<([u16; 4], [f32; 4])>,
    pub morphs: Vec<Morph>,
    pub parts: Vec<Submesh>,
}

/// What a weight of 1 adds to each vertex.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Morph {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

/// The indices of a mesh that are drawn with one material.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Submesh {
    pub material: usize,
    pub topology: Topology,
    pub indices: Vec<u32>,
}

/// What a list of indices draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topology {
    /// Anticlockwise from the front.
    #[default]
    Triangles,
    Lines,
    Points,
}

impl Topology {
    /// Of one triangle, line or point.
    pub fn corners(self) -> usize {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
    }
}

impl Submesh {
    /// Empty for lines and points.
    pub(crate) fn triangles(&self) -> &[[u32; 3]] {
        if self.topology == Topology::Triangles { self.indices.as_chunks().0 } else { &[] }
    }
}

impl Mesh {
    pub fn triangles(&self) -> impl Iterator<Item = &[u32; 3]> {
        self.parts.iter().flat_map(Submesh::triangles)
    }

    /// The corners of each triangle, once the mesh is at `place`.
    pub fn corners(&self, place: Affine3A) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles().map(move |triangle| triangle.map(|i| place.transform_point3(self.positions[i as usize])))
    }

    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles().len()).sum()
    }
}
