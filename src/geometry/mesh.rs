//! A plain triangle mesh, and the few operations that build one.

use geo::{Polygon, TriangulateEarcut};
use glam::{Affine3A, Vec2, Vec3};

use super::Paint;

/// A corner of a generated mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Metres along and up the face, unless the skin says otherwise.
    pub uv: Vec2,
    pub paint: Paint,
    /// How much of the sky's light reaches here, from 0 to 1. See also [`Self::light_by_lamps`].
    pub openness: f32,
}

impl Vertex {
    /// Takes it out of the light of the sun and the sky, into that of lamps which are always on, from 0 to 1.
    /// The shader reads a negative openness so.
    pub(crate) fn light_by_lamps(&mut self, brightness: f32) {
        self.openness = -brightness.clamp(0.02, 1.0);
    }
}

/// A generated triangle mesh. Triangles run anticlockwise seen from the front, and their backs are not drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl MeshData {
    /// Adds a flat convex face, and returns its vertices for any change of uv or normal.
    pub(crate) fn face(&mut self, corners: &[Vec3], paint: Paint) -> &mut [Vertex] {
        let fan = (2..corners.len()).map(|i| [0, i - 1, i]);
        self.flat_patch(corners, fan, paint)
    }

    /// Adds a level polygon, with its holes, that faces up or down.
    pub(crate) fn cap(&mut self, polygon: &Polygon, y: f32, faces_up: bool, paint: Paint) -> &mut [Vertex] {
        let raw = polygon.earcut_triangulation();
        let corners: Vec<Vec3> = raw.vertices.iter().map(|&[x, z]| Vec3::new(x as f32, y, z as f32)).collect();
        let triangles = raw.triangle_indices.as_chunks().0.iter().map(|&[a, b, c]| {
            if (area_vector(&corners, [a, b, c]).y > 0.0) == faces_up { [a, b, c] } else { [a, c, b] }
        });
        self.flat_patch(&corners, triangles, paint)
    }

    /// Adds triangles that lie in one plane.
    pub(crate) fn flat_patch(
        &mut self,
        corners: &[Vec3],
        triangles: impl Iterator<Item = [usize; 3]>,
        paint: Paint,
    ) -> &mut [Vertex] {
        let first = self.vertices.len();
        let mut normal = Vec3::ZERO;
        for triangle in triangles {
            normal += area_vector(corners, triangle);
            self.triangles.push(triangle.map(|i| (first + i) as u32));
        }
        let normal = normal.normalize_or(Vec3::Y);
        let along = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let up = normal.cross(along);
        self.vertices.extend(corners.iter().map(|&position| Vertex {
            position,
            normal,
            uv: Vec2::new(position.dot(along), position.dot(up)),
            paint,
            openness: 1.0,
        }));
        &mut self.vertices[first..]
    }

    /// Adds the cube from -0.5 to 0.5, as `place` scales, turns and moves it.
    pub fn cuboid(&mut self, place: Affine3A, paint: Paint) {
        for [out, a, b] in [[Vec3::X, Vec3::Y, Vec3::Z], [Vec3::Y, Vec3::Z, Vec3::X], [Vec3::Z, Vec3::X, Vec3::Y]] {
            for [out, a, b] in [[out, a, b], [-out, b, a]] {
                let corners = [-a - b, a - b, a + b, b - a].map(|corner| place.transform_point3((out + corner) / 2.0));
                self.face(&corners, paint);
            }
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.append_placed(other, Affine3A::IDENTITY);
    }

    /// Adds a copy of `other`. `place` must not stretch or mirror.
    pub(crate) fn append_placed(&mut self, other: &Self, place: Affine3A) {
        let first = self.vertices.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|i| first + i)));
        self.vertices.extend(other.vertices.iter().map(|vertex| Vertex {
            position: place.transform_point3(vertex.position),
            normal: place.transform_vector3(vertex.normal).normalize_or(Vec3::Y),
            ..*vertex
        }));
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|i| self.vertices[i as usize].position))
    }
}

fn area_vector(corners: &[Vec3], [a, b, c]: [usize; 3]) -> Vec3 {
    (corners[b] - corners[a]).cross(corners[c] - corners[a])
}

/// How finely something is built, by its distance from the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    Far,
    Middle,
    Near,
}

impl Detail {
    /// The value for this level, out of one for each from far to near.
    pub(crate) fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}
