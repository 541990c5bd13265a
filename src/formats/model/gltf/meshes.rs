//! A glTF mesh's primitives, joined into one list of vertices.

use anyhow::{Context, Result, bail, ensure};
use glam::{Vec2, Vec3, Vec4};

use super::{
    accessor::Accessor,
    buffers::Buffers,
    schema::{self, Primitive, entry},
};
use crate::formats::model::{
    Mesh, Morph, Submesh, Topology,
    faces::direction,
    limits::{MAX_COORDINATE, MAX_TRIANGLES, MAX_VERTICES, at_most, is_sane},
    srgb,
};

/// Reads a file's meshes, and counts them towards the limits.
pub struct Meshes<'a> {
    buffers: &'a Buffers<'a>,
    /// Which set of texture coordinates each material uses, the default material being the last.
    uv_sets: &'a [usize],
    triangles: usize,
    vertices: usize,
}

impl<'a> Meshes<'a> {
    pub fn new(buffers: &'a Buffers<'a>, uv_sets: &'a [usize]) -> Self {
        Self { buffers, uv_sets, triangles: 0, vertices: 0 }
    }

    pub fn read(&mut self, json: &schema::Mesh) -> Result<Mesh> {
        let materials = &self.buffers.root.materials;
        let mut primitives = Vec::new();
        for primitive in json.primitives.iter().filter(|primitive| primitive.attributes.contains_key("POSITION")) {
            let known = |index| entry(materials, "materials", index).map(|_| index);
            primitives.push((primitive, primitive.material.map_or(Ok(materials.len()), known)?));
        }
        let has_normals = primitives.iter().any(|(primitive, _)| primitive.attributes.contains_key("NORMAL"));
        let morphs = primitives.iter().map(|(primitive, _)| primitive.targets.len()).max().unwrap_or(0);
        let mut mesh = Mesh { morphs: vec![Morph::default(); morphs], ..Mesh::default() };
        let share_vertices = |&(a, first): &(&Primitive, usize), &(b, second): &(&Primitive, usize)| {
            (&a.attributes, &a.targets, self.uv_sets[first]) == (&b.attributes, &b.targets, self.uv_sets[second])
                && a.extensions.draco.is_none()
                && b.extensions.draco.is_none()
        };
        for sharing in Vec::from_iter(primitives.chunk_by(share_vertices)) {
            self.add(&mut mesh, sharing, has_normals)?;
        }
        Ok(mesh)
    }

    /// Adds primitives that have the same vertices, each with its material.
    fn add(&mut self, mesh: &mut Mesh, sharing: &[(&Primitive, usize)], has_normals: bool) -> Result<()> {
        let (buffers, (first, material)) = (self.buffers, sharing[0]);
        let draco = first.extensions.draco.as_ref().map(|json| anyhow::Ok((json, buffers.draco(json)?))).transpose()?;
        let named = |name: &str| {
            let accessor = first.attributes.get(name).map(|&index| match &draco {
                Some((json, packed)) if json.attributes.contains_key(name) => {
                    buffers.draco_accessor(packed, json.attributes[name], index)
                }
                _ => buffers.accessor(index),
            });
            accessor.transpose()
        };
        let positions = named("POSITION")?.context("it has no positions")?;
        let whole = |accessor: Option<Accessor<'a>>| {
            let count = accessor.as_ref().map_or(positions.count, |accessor| accessor.count);
            ensure!(count >= positions.count, "an attribute has {count} values for {} vertices", positions.count);
            Ok(accessor)
        };
        let attribute = |name: &str| whole(named(name)?);

        let mut parts = Vec::new();
        for &(primitive, material) in sharing {
            let listed =
                primitive.indices.filter(|_| draco.is_none()).map(|index| buffers.accessor(index)).transpose()?;
            let faces = draco.as_ref().map(|(_, packed)| packed.faces());
            let corners = faces.map(|faces| 3 * faces.len()).or(listed.as_ref().map(|listed| listed.count));
            let mode = if draco.is_some() { 4 } else { primitive.mode.unwrap_or(4) };
            self.triangles += corners.unwrap_or(positions.count) / [1, 2, 1, 1, 3].get(mode as usize).unwrap_or(&1);
            at_most(self.triangles, MAX_TRIANGLES, "triangles")?;
            let indices = match (faces, listed) {
                (Some(faces), _) => faces.as_flattened().iter().map(|point| point.0).collect(),
                (_, Some(listed)) => listed.indices()?,
                _ => (0..positions.count as u32).collect(),
            };
            if let Some(index) = indices.iter().find(|&&index| index as usize >= positions.count) {
                bail!("a primitive has {} vertices and uses number {index}", positions.count);
            }
            parts.extend(Some(part(mode, indices, material)?).filter(|part| !part.indices.is_empty()));
        }

        let normals = attribute("NORMAL")?;
        let is_faceted = has_normals && normals.is_none();
        let start = mesh.positions.len();
        let picked = pick(&mut parts, positions.count, start, is_faceted);
        self.vertices = self.vertices.saturating_add(picked.len().max(1).saturating_mul(1 + mesh.morphs.len()));
        at_most(self.vertices, MAX_VERTICES, "vertices")?;
        let fill = Fill { picked: &picked, start };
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
        let uvs = attribute(&format!("TEXCOORD_{}", self.uv_sets[material]))?;
        fill.add(&mut mesh.uvs, uvs.as_ref(), Vec2::ZERO, |from, i| from.tamed(i).into());
        fill.add(&mut mesh.colours, attribute("COLOR_0")?.as_ref(), [255; 4], |from, i| {
            let light = Vec4::from(from.tamed(i));
            let colour = srgb(light.truncate()).extend(if from.width < 4 { 1.0 } else { light.w });
            (colour * 255.0).round().to_array().map(|channel| channel as u8)
        });
        let skinning = attribute("JOINTS_0")?.zip(attribute("WEIGHTS_0")?);
        fill.add(&mut mesh.influences, skinning.as_ref(), ([0; 4], [1.0, 0.0, 0.0, 0.0]), |(joints, weights), i| {
            let weights = Vec4::from(weights.tamed(i)).max(Vec4::ZERO);
            let weights = if weights.element_sum() > 1e-9 { weights / weights.element_sum() } else { Vec4::X };
            (joints.get(i).map(|joint| joint as u16), weights.to_array())
        });
        for (nth, morph) in mesh.morphs.iter_mut().enumerate() {
            for (name, changes) in [("POSITION", &mut morph.positions), ("NORMAL", &mut morph.normals)] {
                let index = first.targets.get(nth).and_then(|target| target.get(name));
                let accessor =
                    index.filter(|_| has_normals || name == "POSITION").map(|&index| buffers.accessor(index));
                fill.add(changes, whole(accessor.transpose()?)?.as_ref(), Vec3::ZERO, |from, i| from.tamed(i).into());
            }
        }
        mesh.parts.append(&mut parts);
        Ok(())
    }
}

/// The file's vertices that follow the first `start` of a mesh.
struct Fill<'a> {
    picked: &'a [u32],
    start: usize,
}

impl Fill<'_> {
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
fn part(mode: u32, mut list: Vec<u32>, material: usize) -> Result<Submesh> {
    if mode == 2 && list.len() > 2 {
        list.push(list[0]);
    }
    let (topology, mut indices) = match mode {
        0 => (Topology::Points, list),
        1 => (Topology::Lines, list),
        2 | 3 => (Topology::Lines, list.windows(2).flatten().copied().collect()),
        4 => (Topology::Triangles, list),
        5 => {
            let triangle = |i: usize| [list[i - 2], list[i - 1 + i % 2], list[i - i % 2]];
            (Topology::Triangles, (2..list.len()).flat_map(triangle).collect())
        }
        6 => (Topology::Triangles, (2..list.len()).flat_map(|i| [list[i - 1], list[i], list[0]]).collect()),
        _ => bail!("{mode} is not a primitive's `mode`"),
    };
    indices.truncate(indices.len() - indices.len() % topology.corners());
    Ok(Submesh { material, topology, indices })
}
