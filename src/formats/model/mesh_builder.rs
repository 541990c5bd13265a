//! Triangles as OBJ and 3DS have them, with an index for each value of a corner and smoothing groups, to a mesh.

use glam::{DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{
    Mesh, Submesh, Topology,
    faces::{corner_normals, direction, point_key},
    winding::strays,
};

/// Distinct sets of smoothing groups that are compared at one point.
const MOST_SETS: usize = 64;

/// A corner of a face, with a separate index for each attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FaceCorner {
    pub(crate) position: u32,
    pub(crate) uv: Option<u32>,
    pub(crate) shade: NormalSource,
}

/// Where a corner's normal comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NormalSource {
    /// An index among the normals.
    Given(u32),
    /// Smooth with each face that has one of these bits.
    Groups(u32),
    /// The face's own number.
    Flat(u32),
}

/// What corners index. Only a position's index must be in range.
#[derive(Clone, Copy, Default)]
pub(crate) struct VertexAttributes<'a> {
    pub(crate) positions: &'a [Vec3],
    /// Empty, or one for each position.
    pub(crate) colours: &'a [[u8; 4]],
    pub(crate) uvs: &'a [Vec2],
    pub(crate) normals: &'a [Vec3],
}

/// Gathers separately indexed corners into a mesh with one index for each vertex.
#[derive(Default)]
pub(crate) struct MeshBuilder {
    parts: Vec<(usize, Topology, Vec<FaceCorner>)>,
    known: FxHashMap<(usize, Topology), usize>,
}

impl MeshBuilder {
    pub(crate) fn corners(&mut self, material: usize, topology: Topology) -> &mut Vec<FaceCorner> {
        let part = *self.known.entry((material, topology)).or_insert_with(|| {
            self.parts.push((material, topology, Vec::new()));
            self.parts.len() - 1
        });
        &mut self.parts[part].2
    }

    fn turn_strays(&mut self) {
        let faces = self.parts.iter_mut().filter(|(_, topology, _)| *topology == Topology::Triangles);
        let triangles = Vec::from_iter(faces.flat_map(|(.., corners)| corners.as_chunks_mut::<3>().0));
        let points = Vec::from_iter(triangles.iter().map(|triangle| triangle.map(|corner| corner.position)));
        triangles
            .into_iter()
            .zip(strays(&points))
            .filter(|(_, is_stray)| *is_stray)
            .for_each(|(stray, _)| stray.swap(1, 2));
    }

    pub(crate) fn mesh(mut self, values: VertexAttributes) -> Mesh {
        if self
            .parts
            .iter()
            .flat_map(|(.., corners)| corners)
            .any(|corner| matches!(corner.shade, NormalSource::Groups(_)))
        {
            self.turn_strays();
        }
        let all = || self.parts.iter().flat_map(|(.., corners)| corners);
        let is_flat = all().all(|corner| matches!(corner.shade, NormalSource::Flat(_)));
        let (mut vertices, mut known) = (Vec::new(), FxHashMap::default());
        let mut index = |&corner: &FaceCorner| {
            let corner = if is_flat { FaceCorner { shade: NormalSource::Flat(0), ..corner } } else { corner };
            *known.entry(corner).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let parts = self.parts.iter().map(|&(material, topology, ref corners)| Submesh {
            material,
            topology,
            indices: corners.iter().map(&mut index).collect(),
        });
        let mut mesh = Mesh { parts: parts.collect(), ..Mesh::default() };
        mesh.positions = vertices.iter().map(|vertex| values.positions[vertex.position as usize]).collect();
        mesh.colours =
            vertices.iter().filter_map(|vertex| values.colours.get(vertex.position as usize)).copied().collect();
        let uv = |vertex: &FaceCorner| values.uvs.get(vertex.uv? as usize).copied();
        if vertices.iter().any(|vertex| uv(vertex).is_some()) {
            mesh.uvs = vertices.iter().map(|vertex| uv(vertex).unwrap_or_default()).collect();
        }
        if !is_flat {
            mesh.normals = normals(&mesh, &vertices, values.normals);
        }
        mesh
    }
}

fn normals(mesh: &Mesh, vertices: &[FaceCorner], given: &[Vec3]) -> Vec<Vec3> {
    let stated = Vec::from_iter(vertices.iter().map(|vertex| match vertex.shade {
        NormalSource::Given(index) => given.get(index as usize)?.try_normalize(),
        _ => None,
    }));
    let mut own = vec![Vec3::ZERO; vertices.len()];
    for triangle in mesh.triangles().map(|triangle| triangle.map(|i| i as usize)) {
        if triangle.iter().any(|&i| stated[i].is_none()) {
            let shares = corner_normals(triangle.map(|i| mesh.positions[i]));
            triangle.into_iter().zip(shares).for_each(|(i, share)| own[i] += share);
        }
    }
    let mut grouped = Vec::from_iter(vertices.iter().enumerate().filter_map(|(i, vertex)| match vertex.shade {
        NormalSource::Groups(bits) => Some((point_key(mesh.positions[i]), bits, i)),
        _ => None,
    }));
    grouped.sort_unstable();
    for point in grouped.chunk_by(|a, b| a.0 == b.0).filter(|point| point.len() > 1) {
        let sets = point.chunk_by(|a, b| a.1 == b.1).take(MOST_SETS);
        let sums = Vec::from_iter(sets.map(|set| (set[0].1, set.iter().map(|&(.., i)| own[i]).sum::<Vec3>())));
        for &(_, bits, i) in point {
            let sum: Vec3 = sums.iter().filter(|(other, _)| bits & other != 0).map(|(_, sum)| sum).sum();
            // The two sides of a sheet cancel out.
            if sum.dot(own[i]) > 1e-3 * own[i].length_squared() || own[i] == Vec3::ZERO {
                own[i] = sum;
            }
        }
    }
    stated
        .into_iter()
        .zip(own)
        .map(|(stated, own)| stated.unwrap_or_else(|| direction(own).unwrap_or(Vec3::Y)))
        .collect()
}

/// Whether each face is there twice, back to back: only then do both the areas and the volumes under them cancel.
pub(crate) fn has_backs(mesh: &Mesh) -> bool {
    let first = mesh.positions.first().copied().unwrap_or_default();
    let (mut area, mut volume, mut sizes) = (DVec3::ZERO, 0.0, [0.0; 2]);
    for triangle in mesh.triangles() {
        let [a, b, c] = triangle.map(|i| (mesh.positions[i as usize] - first).as_dvec3());
        let own = (b - a).cross(c - a);
        (area, volume) = (area + own, volume + own.dot(a));
        sizes = [sizes[0] + own.length(), sizes[1] + own.length() * a.length()];
    }
    area.length() <= 1e-4 * sizes[0] && f64::abs(volume) <= 1e-4 * sizes[1]
}
