//! Meshes, as they are put together and as they are stored.

use glam::{Vec2, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    pub uv: Vec2,
}

/// Vertices, and the triangles of each material.
#[derive(Debug)]
pub struct Draft<M> {
    pub vertices: Vec<Vertex>,
    primitives: Vec<(M, Vec<[u32; 3]>)>,
}

#[derive(Debug)]
pub struct Mesh<M> {
    pub(super) positions: Vec<[f32; 3]>,
    /// Empty where every face is flat, which is how glTF shades a mesh that has none.
    pub(super) normals: Vec<[f32; 3]>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) primitives: Vec<(M, Vec<[u32; 3]>)>,
}

impl<M> Default for Draft<M> {
    fn default() -> Self {
        Self { vertices: Vec::new(), primitives: Vec::new() }
    }
}

impl<M: PartialEq> Draft<M> {
    pub fn add_triangle(&mut self, material: M, corners: [u32; 3]) {
        match self.primitives.iter_mut().rfind(|(other, _)| *other == material) {
            Some((_, triangles)) => triangles.push(corners),
            None => self.primitives.push((material, vec![corners])),
        }
    }

    /// Leaves out the vertices that are not used. None if there is no triangle.
    ///
    /// Faces never come to share a corner that they did not share, since `view3dscene` smooths across such corners.
    pub fn finish(self) -> Option<Mesh<M>> {
        let Self { vertices, mut primitives } = self;
        let is_flat = primitives.iter().flat_map(|(_, triangles)| triangles).all(|corners| {
            let [a, b, c] = corners.map(|i| vertices[i as usize].normal);
            a == b && b == c
        });
        let (mut positions, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
        let mut kept = vec![None; vertices.len()];
        for corner in primitives.iter_mut().flat_map(|(_, triangles)| triangles).flatten() {
            let Vertex { position, normal, uv } = vertices[*corner as usize];
            *corner = *kept[*corner as usize].get_or_insert_with(|| {
                positions.push(position.to_array());
                normals.extend((!is_flat).then(|| normal.to_array()));
                uvs.push(uv.to_array());
                positions.len() as u32 - 1
            });
        }
        (!primitives.is_empty()).then_some(Mesh { positions, normals, uvs, primitives })
    }
}

impl<M> Mesh<M> {
    pub fn with_materials<N>(self, mut change: impl FnMut(M) -> N) -> Mesh<N> {
        let Self { positions, normals, uvs, primitives } = self;
        let primitives = primitives.into_iter().map(|(material, triangles)| (change(material), triangles)).collect();
        Mesh { positions, normals, uvs, primitives }
    }
}
