//! One vertex for all the corners that have the same point and values.

use glam::{Vec2, Vec3};

use super::points::NONE;
use crate::formats::model::Mesh;

/// Vertices at one point that are tried for a match. The tip of a cone may have thousands.
const MOST_TRIED: usize = 16;

/// The attributes at one corner of a face. Every corner of a mesh has the same of these.
pub(crate) struct Corner {
    pub(crate) normal: Option<Vec3>,
    pub(crate) uv: Option<Vec2>,
    pub(crate) colour: Option<[u8; 4]>,
}

/// A mesh being built, whose equal corners share a vertex.
pub(crate) struct Vertices {
    pub(crate) mesh: Mesh,
    /// For each point, its newest vertex.
    newest: Vec<u32>,
    /// For each vertex, the one before it at its point.
    earlier: Vec<u32>,
}

impl Vertices {
    pub(crate) fn new(points: usize) -> Self {
        let mesh = Mesh { positions: Vec::with_capacity(points), ..Mesh::default() };
        Self { mesh, newest: vec![NONE; points], earlier: Vec::with_capacity(points) }
    }

    #[inline]
    pub(crate) fn newest(&self, point: usize) -> Option<u32> {
        Some(self.newest[point]).filter(|&vertex| vertex != NONE)
    }

    #[inline]
    pub(crate) fn at(&mut self, point: usize, positions: &[Vec3], Corner { normal, uv, colour }: Corner) -> u32 {
        let (mesh, mut vertex) = (&mut self.mesh, self.newest[point]);
        for _ in 0..MOST_TRIED {
            let Some(&earlier) = self.earlier.get(vertex as usize) else { break };
            if normal.is_none_or(|normal| normal == mesh.normals[vertex as usize])
                && uv.is_none_or(|uv| uv == mesh.uvs[vertex as usize])
                && colour.is_none_or(|colour| colour == mesh.colours[vertex as usize])
            {
                return vertex;
            }
            vertex = earlier;
        }
        vertex = mesh.positions.len() as u32;
        self.earlier.push(std::mem::replace(&mut self.newest[point], vertex));
        mesh.positions.push(positions[point]);
        normal.into_iter().for_each(|normal| mesh.normals.push(normal));
        uv.into_iter().for_each(|uv| mesh.uvs.push(uv));
        colour.into_iter().for_each(|colour| mesh.colours.push(colour));
        vertex
    }
}
