//! Turns faces in plan space into triangles in the world.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::{
    facet::{area_vector, triangles},
    footprint::Ring,
};
use crate::geometry::{MeshData, Paint, Vertex};

/// Faces that meet at less than this cosine's angle, 50 degrees, are shaded as one curve.
const CREASE: f32 = 0.64;
/// Twice the area, in square metres, of the smallest face worth drawing.
const SPECK: f64 = 1e-8;

/// Adds faces that are given in plan space to a mesh in the world.
pub(crate) struct RoofMesher<'a> {
    pub(crate) mesh: &'a mut MeshData,
    pub(crate) origin: DVec2,
    pub(crate) eaves: f32,
}

impl RoofMesher<'_> {
    pub(crate) fn world(&self, point: DVec3) -> Vec3 {
        Vec3::new((self.origin.x + point.x) as f32, self.eaves + point.z as f32, (self.origin.y + point.y) as f32)
    }

    /// Adds a flat polygon whose texture lines up with the walls below.
    pub(crate) fn face(&mut self, corners: &[DVec3], paint: Paint) -> &mut [Vertex] {
        let shift = self.origin.extend(self.eaves.into());
        self.polygon(corners, paint, |point, [along, up]| DVec2::new(along.dot(point + shift), up.dot(point + shift)))
    }

    /// Adds a piece of roof. Its v is metres up the slope from the eaves, so that courses meet across a hip.
    pub(crate) fn slope(&mut self, corners: &[DVec3], paint: Paint) {
        self.polygon(corners, paint, |point, [along, up]| {
            DVec2::new(along.dot(point), if up.z > 0.02 { point.z / up.z } else { up.dot(point) })
        });
    }

    /// Adds a level sheet, with its holes, that faces up.
    pub(crate) fn level(&mut self, rings: &[Ring], z: f64, paint: Paint) {
        let along = (rings[0][1] - rings[0][0]).normalize_or(DVec2::X);
        let uv = |point: DVec2| DVec2::new(along.dot(point), -along.perp_dot(point));
        let points = rings.iter().flatten().map(|&point| (point.extend(z), uv(point)));
        self.push(points, triangles(rings), DVec3::Z, paint);
    }

    /// Joins two lines of points that run side by side in the direction `along`. It faces down where the second lies on
    /// the left of the first, and up where it lies on the right.
    pub(crate) fn strip(&mut self, [first, second]: [&[DVec3]; 2], along: DVec2, paint: Paint) -> &mut [Vertex] {
        let point = |i: usize| if i < first.len() { first[i] } else { second[i - first.len()] };
        let reach = |i: usize| point(i).xy().dot(along);
        let count = first.len() + second.len();
        let (mut i, mut j, mut normal, mut kept) = (0, first.len(), DVec3::ZERO, Vec::with_capacity(count));
        while i + 1 < first.len() || j + 1 < count {
            let first_moves = j + 1 == count || (i + 1 < first.len() && reach(i + 1) <= reach(j + 1));
            let triangle = [i, j, if first_moves { i + 1 } else { j + 1 }];
            (i, j) = if first_moves { (i + 1, j) } else { (i, j + 1) };
            let area = area_vector(&triangle.map(point));
            if area.length() > SPECK {
                normal += area;
                kept.push(triangle);
            }
        }
        let points = (0..if kept.is_empty() { 0 } else { count }).map(|i| (point(i), point(i).xy()));
        self.push(points, kept, normal.normalize_or(DVec3::Z), paint)
    }

    /// Blends the normals of the faces added since the mesh had `first` vertices, wherever they meet gently.
    pub(crate) fn smooth_from(&mut self, first: usize) {
        let vertices = &mut self.mesh.vertices[first..];
        let place = |vertex: &Vertex| (vertex.position * 500.0).round().as_ivec3();
        let mut normals: FxHashMap<_, Vec<Vec3>> = FxHashMap::default();
        for vertex in vertices.iter() {
            let here = normals.entry(place(vertex)).or_default();
            // A slope that was cut into several pieces counts once.
            if here.iter().all(|normal| normal.dot(vertex.normal) < 0.9999) {
                here.push(vertex.normal);
            }
        }
        for vertex in vertices {
            let gentle = normals[&place(vertex)].iter().filter(|normal| normal.dot(vertex.normal) > CREASE);
            vertex.normal = gentle.sum::<Vec3>().normalize_or(vertex.normal);
        }
    }

    /// `uv` is given a point, and the directions along and up the face.
    fn polygon(&mut self, corners: &[DVec3], paint: Paint, uv: impl Fn(DVec3, [DVec3; 2]) -> DVec2) -> &mut [Vertex] {
        let area = area_vector(corners);
        if area.length() <= SPECK {
            return &mut [];
        }
        let normal = area.normalize();
        let along = normal.cross(DVec3::Z).normalize_or(DVec3::X);
        let up = along.cross(normal);
        let points = corners.iter().map(|&point| (point, uv(point, [along, up])));
        let is_front = |i: usize| area_vector(&[corners[0], corners[i - 1], corners[i]]).dot(normal) >= 0.0;
        if (2..corners.len()).all(is_front) {
            self.push(points, (2..corners.len()).map(|i| [0, i - 1, i]), normal, paint)
        } else if corners.len() == 4 {
            self.push(points, [[1, 2, 3], [1, 3, 0]], normal, paint)
        } else {
            let flattened = corners.iter().map(|point| DVec2::new(up.dot(*point), along.dot(*point))).collect();
            self.push(points, triangles(&[flattened]), normal, paint)
        }
    }

    fn push(
        &mut self,
        points: impl Iterator<Item = (DVec3, DVec2)>,
        triangles: impl IntoIterator<Item = [usize; 3]>,
        normal: DVec3,
        paint: Paint,
    ) -> &mut [Vertex] {
        let first = self.mesh.vertices.len();
        // The world swaps y and z, which mirrors every triangle.
        let normal = normal.xzy().as_vec3();
        self.mesh.triangles.extend(triangles.into_iter().map(|[a, b, c]| [a, c, b].map(|i| (first + i) as u32)));
        for (point, uv) in points {
            let position = self.world(point);
            self.mesh.vertices.push(Vertex { position, normal, uv: uv.as_vec2(), paint, openness: 1.0 });
        }
        &mut self.mesh.vertices[first..]
    }
}
