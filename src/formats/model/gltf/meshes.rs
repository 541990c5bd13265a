//! A glTF mesh's primitives, joined into one list of vertices.

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, Vec3, Vec4};
use gltf::{
    Semantic,
    json::{
        self,
        mesh::{Mode, Primitive},
        validation::Checked::Valid,
    },
};

use super::{
    accessor::{AccessorReader, DracoPrimitive},
    buffers::GltfFile,
    document::{entry, extension},
};
use crate::formats::model::{
    Mesh, Morph, Submesh, Topology,
    faces::direction,
    limits::{MAX_COORDINATE, MAX_TRIANGLES, MAX_VERTICES, at_most, is_sane},
    srgb,
};

/// Reads a file's meshes, and counts them towards the limits.
pub(crate) struct MeshReader<'a> {
    file: &'a GltfFile<'a>,
    /// Which set of texture coordinates each material uses, the default material being the last.
    uv_sets: &'a [u32],
    triangles: usize,
    vertices: usize,
}

impl<'a> MeshReader<'a> {
    pub(crate) fn new(file: &'a GltfFile<'a>, uv_sets: &'a [u32]) -> Self {
        Self { file, uv_sets, triangles: 0, vertices: 0 }
    }

    /// With `skinned`, only the primitives that have joints are read, or only those that have none.
    pub(crate) fn read(&mut self, json: &json::Mesh, skinned: Option<bool>) -> Result<Mesh> {
        let materials = &self.file.root.materials;
        let mut primitives = Vec::new();
        for primitive in drawn(json).filter(|primitive| skinned.is_none_or(|wanted| is_skinned(primitive) == wanted)) {
            let known = |index| entry(materials, "materials", index).map(|_| index.value());
            primitives.push((primitive, primitive.material.map_or(Ok(materials.len()), known)?));
        }
        let has_normals = primitives.iter().any(|(primitive, _)| has(primitive, Semantic::Normals));
        let morphs = drawn(json).map(|primitive| primitive.targets.as_ref().map_or(0, Vec::len)).max().unwrap_or(0);
        let mut mesh = Mesh { morphs: vec![Morph::default(); morphs], ..Mesh::default() };
        let share_vertices = |&(a, first): &(&Primitive, usize), &(b, second): &(&Primitive, usize)| {
            let [ours, theirs] = [a, b].map(|it| it.targets.iter().flatten().map(|it| (it.positions, it.normals)));
            (&a.attributes, self.uv_sets[first]) == (&b.attributes, self.uv_sets[second])
                && ours.eq(theirs)
                && [a, b].iter().all(|primitive| matches!(draco(primitive), Ok(None)))
        };
        for sharing in Vec::from_iter(primitives.chunk_by(share_vertices)) {
            self.add(&mut mesh, sharing, has_normals)?;
        }
        Ok(mesh)
    }

    /// Adds primitives that have the same vertices, each with its material.
    fn add(&mut self, mesh: &mut Mesh, sharing: &[(&Primitive, usize)], has_normals: bool) -> Result<()> {
        let (file, (first, material)) = (self.file, sharing[0]);
        let draco = draco(first)?.map(|json| file.draco(&json).map(|packed| (json, packed))).transpose()?;
        let named = |name: Semantic| {
            let name = &Valid(name);
            let accessor = first.attributes.get(name).map(|&index| match &draco {
                Some((json, packed)) if json.attributes.contains_key(name) => {
                    file.draco_accessor(packed, json.attributes[name], index)
                }
                _ => file.accessor(index),
            });
            accessor.transpose()
        };
        let positions = named(Semantic::Positions)?.context("it has no positions")?;
        let whole = |accessor: Option<AccessorReader<'a>>| {
            let count = accessor.as_ref().map_or(positions.count, |accessor| accessor.count);
            ensure!(count >= positions.count, "an attribute has {count} values for {} vertices", positions.count);
            Ok(accessor)
        };
        let attribute = |name| whole(named(name)?);

        let mut parts = Vec::new();
        for &(primitive, material) in sharing {
            let listed = primitive.indices.filter(|_| draco.is_none()).map(|index| file.accessor(index)).transpose()?;
            let faces = draco.as_ref().map(|(_, packed)| packed.faces());
            let corners = faces.map(|faces| 3 * faces.len()).or(listed.as_ref().map(|listed| listed.count));
            let Valid(mode) = (if draco.is_some() { Valid(Mode::Triangles) } else { primitive.mode }) else {
                bail!("a primitive's `mode` is not from 0 to 6")
            };
            let each = match mode {
                Mode::Triangles => 3,
                Mode::Lines => 2,
                _ => 1,
            };
            self.triangles += corners.unwrap_or(positions.count) / each;
            at_most(self.triangles, MAX_TRIANGLES, "triangles")?;
            let indices = match (faces, listed) {
                (Some(faces), _) => faces.as_flattened().iter().map(|point| point.0).collect(),
                (_, Some(listed)) => listed.indices()?,
                _ => (0..positions.count as u32).collect(),
            };
            if let Some(index) = indices.iter().find(|&&index| index as usize >= positions.count) {
                bail!("a primitive has {} vertices and uses number {index}", positions.count);
            }
            parts.extend(Some(part(mode, indices, material)).filter(|part| !part.indices.is_empty()));
        }

        let normals = attribute(Semantic::Normals)?;
        let is_faceted = has_normals && normals.is_none();
        let start = mesh.positions.len();
        let picked = pick(&mut parts, positions.count, start, is_faceted);
        self.vertices = self.vertices.saturating_add(picked.len().max(1).saturating_mul(1 + mesh.morphs.len()));
        at_most(self.vertices, MAX_VERTICES, "vertices")?;
        let fill = VertexSelection { picked: &picked, start };
        fill.add(&mut mesh.positions, Some(&positions), Vec3::ZERO, |from, i| from.get(i).into());
        ensure!(
            mesh.positions[start..].iter().all(|&at| is_sane(at)),
            "a position is past {MAX_COORDINATE:e} or not a number"
        );
        fill.add(&mut mesh.normals, normals.as_ref(), Vec3::ZERO, |from, i| {
            direction(from.tamed(i).into()).unwrap_or_default()
        });
        if has_normals {
            mesh.normals.resize(mesh.positions.len(), Vec3::ZERO);
            mend_normals(mesh, &parts, start);
        }
        let uvs = attribute(Semantic::TexCoords(self.uv_sets[material]))?;
        fill.add(&mut mesh.uvs, uvs.as_ref(), Vec2::ZERO, |from, i| from.tamed(i).into());
        fill.add(&mut mesh.colours, attribute(Semantic::Colors(0))?.as_ref(), [255; 4], |from, i| {
            let light = Vec4::from(from.tamed(i));
            let colour = srgb(light.truncate()).extend(if from.width < 4 { 1.0 } else { light.w });
            (colour * 255.0).round().to_array().map(|channel| channel as u8)
        });
        let skinning = attribute(Semantic::Joints(0))?.zip(attribute(Semantic::Weights(0))?);
        fill.add(&mut mesh.influences, skinning.as_ref(), ([0; 4], [1.0, 0.0, 0.0, 0.0]), |(joints, weights), i| {
            let weights = Vec4::from(weights.tamed(i)).max(Vec4::ZERO);
            let weights = if weights.element_sum() > 1e-9 { weights / weights.element_sum() } else { Vec4::X };
            (joints.get(i).map(|joint| joint as u16), weights.to_array())
        });
        for (nth, morph) in mesh.morphs.iter_mut().enumerate() {
            let target =
                first.targets.as_ref().and_then(|targets| targets.get(nth)).map(|it| [it.positions, it.normals]);
            let [moves, turns] = target.unwrap_or_default();
            for (index, changes) in [(moves, &mut morph.positions), (turns.filter(|_| has_normals), &mut morph.normals)]
            {
                let accessor = index.map(|index| file.accessor(index));
                fill.add(changes, whole(accessor.transpose()?)?.as_ref(), Vec3::ZERO, |from, i| from.tamed(i).into());
            }
        }
        mesh.parts.append(&mut parts);
        Ok(())
    }
}

/// Whether some of a mesh's primitives have joints and some have none.
pub(crate) fn is_partly_skinned(json: &json::Mesh) -> bool {
    drawn(json).any(is_skinned) && !drawn(json).all(is_skinned)
}

fn drawn(json: &json::Mesh) -> impl Iterator<Item = &Primitive> {
    json.primitives.iter().filter(|primitive| has(primitive, Semantic::Positions))
}

fn is_skinned(primitive: &Primitive) -> bool {
    has(primitive, Semantic::Joints(0)) && has(primitive, Semantic::Weights(0))
}

fn has(primitive: &Primitive, attribute: Semantic) -> bool {
    primitive.attributes.contains_key(&Valid(attribute))
}

fn draco(primitive: &Primitive) -> Result<Option<DracoPrimitive>> {
    extension(primitive.extensions.as_ref().map(|it| &it.others), "KHR_draco_mesh_compression", "")
}

/// The file's vertices that follow the first `start` of a mesh.
struct VertexSelection<'a> {
    picked: &'a [u32],
    start: usize,
}

impl VertexSelection<'_> {
    /// A list stays empty until some primitive has values for it, and the others' vertices get `default`.
    fn add<T: Clone, S>(&self, list: &mut Vec<T>, source: Option<&S>, default: T, value: impl Fn(&S, usize) -> T) {
        match source {
            Some(source) => {
                list.resize(self.start, default);
                list.extend(self.picked.iter().map(|&index| value(source, index as usize)));
            }
            None if list.is_empty() => {}
            None => list.resize(self.start + self.picked.len(), default),
        }
    }
}

/// Chooses which of `count` vertices to keep, and numbers them from `start` in the parts.
fn pick(parts: &mut [Submesh], count: usize, start: usize, is_faceted: bool) -> Vec<u32> {
    let corners = || parts.iter().flat_map(|part| &part.indices);
    // Some files keep the vertices of all their meshes in one list.
    let is_sparse = corners().count() < count;
    let mut picked: Vec<u32> =
        if is_faceted || is_sparse { corners().copied().collect() } else { (0..count as u32).collect() };
    if is_sparse && !is_faceted {
        picked.sort_unstable();
        picked.dedup();
    }
    for (nth, index) in parts.iter_mut().flat_map(|part| &mut part.indices).enumerate() {
        let rank = match (is_faceted, is_sparse) {
            (true, _) => nth,
            (_, true) => picked.partition_point(|other| other < index),
            _ => *index as usize,
        };
        *index = (start + rank) as u32;
    }
    picked
}

/// Gives each vertex from `start` on that has no normal that of a face.
fn mend_normals(mesh: &mut Mesh, parts: &[Submesh], start: usize) {
    if !mesh.normals[start..].contains(&Vec3::ZERO) {
        return;
    }
    for triangle in parts.iter().flat_map(Submesh::triangles) {
        let [a, b, c] = triangle.map(|i| mesh.positions[i as usize]);
        for &i in triangle {
            let normal = &mut mesh.normals[i as usize];
            *normal = direction(*normal).or_else(|| direction((b - a).cross(c - a))).unwrap_or_default();
        }
    }
    mesh.normals[start..].iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Y));
}

/// Strips, loops and fans become lists.
fn part(mode: Mode, mut list: Vec<u32>, material: usize) -> Submesh {
    if mode == Mode::LineLoop && list.len() > 2 {
        list.push(list[0]);
    }
    let (topology, mut indices) = match mode {
        Mode::Points => (Topology::Points, list),
        Mode::Lines => (Topology::Lines, list),
        Mode::LineLoop | Mode::LineStrip => (Topology::Lines, list.windows(2).flatten().copied().collect()),
        Mode::Triangles => (Topology::Triangles, list),
        Mode::TriangleStrip => {
            let triangle = |i: usize| [list[i - 2], list[i - 1 + i % 2], list[i - i % 2]];
            (Topology::Triangles, (2..list.len()).flat_map(triangle).collect())
        }
        Mode::TriangleFan => {
            (Topology::Triangles, (2..list.len()).flat_map(|i| [list[i - 1], list[i], list[0]]).collect())
        }
    };
    indices.truncate(indices.len() - indices.len() % topology.corners());
    Submesh { material, topology, indices }
}
