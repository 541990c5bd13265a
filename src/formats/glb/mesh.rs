//! Meshes, as they are put together and as they are stored.

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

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

    /// Keeps each distinct vertex that is used, once. None if there is no triangle.
    pub fn finish(self) -> Option<Mesh<M>> {
        let Self { vertices, mut primitives } = self;
        let mut triangles = primitives.iter().flat_map(|(_, triangles)| triangles);
        let is_flat = triangles.all(|corners| {
            let [a, b, c] = corners.map(|i| vertices[i as usize].normal);
            a == b && b == c
        });
        let (mut positions, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
        let mut known = FxHashMap::with_capacity_and_hasher(vertices.len(), Default::default());
        let mut kept = vec![None; vertices.len()];
        for corner in primitives.iter_mut().flat_map(|(_, triangles)| triangles).flatten() {
            let Vertex { position, normal, uv } = vertices[*corner as usize];
            let (position, normal, uv) = (position.to_array(), (!is_flat).then(|| normal.to_array()), uv.to_array());
            *corner = *kept[*corner as usize].get_or_insert_with(|| {
                let key = (position.map(f32::to_bits), normal.map(|n| n.map(f32::to_bits)), uv.map(f32::to_bits));
                *known.entry(key).or_insert_with(|| {
                    positions.push(position);
                    normals.extend(normal);
                    uvs.push(uv);
                    positions.len() as u32 - 1
                })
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
