//! Meshes as they are put together, before their material keys have become materials.

use glam::{Vec2, Vec3};

use super::materials::MaterialKey;
use crate::formats::model::{Mesh, Submesh};

/// A corner of an exported mesh.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub(crate) position: Vec3,
    /// Of unit length.
    pub(crate) normal: Vec3,
    pub(crate) uv: Vec2,
}

/// Vertices, and the triangles of each material.
#[derive(Debug, Default)]
pub(crate) struct MeshBuilder {
    pub(crate) vertices: Vec<Vertex>,
    parts: Vec<(MaterialKey, Vec<u32>)>,
}

/// A mesh, and the material key of each of its submeshes.
pub(crate) type ExportMesh = (Mesh, Vec<MaterialKey>);

impl MeshBuilder {
    pub(crate) fn add_triangle(&mut self, material_key: MaterialKey, corners: [u32; 3]) {
        match self.parts.iter_mut().rfind(|(other, _)| *other == material_key) {
            Some((_, indices)) => indices.extend(corners),
            None => self.parts.push((material_key, corners.into())),
        }
    }

    /// Leaves out the vertices that are not used, and the normals if every face is flat. None if there is no triangle.
    ///
    /// Faces never come to share a corner that they did not share, since `view3dscene` smooths across such corners.
    pub(crate) fn finish(self) -> Option<ExportMesh> {
        let Self { vertices, mut parts } = self;
        let is_flat = parts.iter().flat_map(|(_, indices)| indices.as_chunks::<3>().0).all(|corners| {
            let [a, b, c] = corners.map(|i| vertices[i as usize].normal);
            a == b && b == c
        });
        let (mut mesh, mut kept) = (Mesh::default(), vec![None; vertices.len()]);
        for corner in parts.iter_mut().flat_map(|(_, indices)| indices) {
            let Vertex { position, normal, uv } = vertices[*corner as usize];
            *corner = *kept[*corner as usize].get_or_insert_with(|| {
                mesh.positions.push(position);
                mesh.normals.extend((!is_flat).then_some(normal));
                mesh.uvs.push(uv);
                mesh.positions.len() as u32 - 1
            });
        }
        let (material_keys, parts) = parts
            .into_iter()
            .map(|(material_key, indices)| (material_key, Submesh { indices, ..Submesh::default() }))
            .unzip();
        mesh.parts = parts;
        (!mesh.parts.is_empty()).then_some((mesh, material_keys))
    }
}
