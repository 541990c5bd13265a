//! MeshWriter as glTF has them: with their materials in them, and texture transforms applied.

use std::{borrow::Cow, collections::BTreeMap};

use anyhow::{Result, ensure};
use bytemuck::cast_slice;
use glam::{Affine2, U8Vec4, Vec3};
use gltf::{
    Semantic,
    accessor::{DataType, Dimensions},
    json::{
        self, Accessor, Index,
        mesh::{Mode, MorphTarget, Primitive},
        validation::Checked::{self, Valid},
    },
};
use rustc_hash::FxHashMap;

use super::binary::{BinaryChunk, TOO_LARGE, ViewUsage};
use crate::formats::model::{Mesh, Model, Node, Topology, linear};

type Attributes = BTreeMap<Checked<Semantic>, Index<Accessor>>;

/// The accessors of one of the model's meshes, which serve it in every material.
struct MeshAccessors {
    attributes: Attributes,
    targets: Vec<MorphTarget>,
    /// For each part that is not empty.
    indices: Vec<Index<Accessor>>,
    /// By the bits of their transform.
    uvs: FxHashMap<[u32; 6], Index<Accessor>>,
}

/// Writes each of a model's meshes once for each material that it is shown in.
pub(crate) struct MeshWriter<'a> {
    model: &'a Model,
    pub(crate) written: Vec<json::Mesh>,
    /// By the model's mesh, and the material that replaces its own.
    known: FxHashMap<(usize, Option<usize>), Index<json::Mesh>>,
    stored: FxHashMap<usize, MeshAccessors>,
}

impl<'a> MeshWriter<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        Self { model, written: Vec::new(), known: FxHashMap::default(), stored: FxHashMap::default() }
    }

    /// The index of the node's mesh in the file; None if it has nothing to draw.
    pub(crate) fn add(&mut self, node: &Node, binary: &mut BinaryChunk<'a>) -> Result<Option<Index<json::Mesh>>> {
        let Some(index) = node.mesh else { return Ok(None) };
        let mesh = &*self.model.meshes[index];
        let parts = || mesh.parts.iter().filter(|part| !part.indices.is_empty());
        let known = self.known.get(&(index, node.material));
        if known.is_some() || parts().next().is_none() {
            return Ok(known.copied());
        }
        let stored = self.stored.entry(index).or_insert_with(|| MeshAccessors {
            attributes: attributes(mesh, binary),
            targets: targets(mesh, binary),
            indices: parts().map(|part| binary.add_indices(&part.indices, mesh.positions.len())).collect(),
            uvs: FxHashMap::default(),
        });
        let mut primitives = Vec::new();
        for (part, &indices) in parts().zip(&stored.indices) {
            let material = node.material.unwrap_or(part.material);
            let look = &self.model.materials[material];
            let mut attributes = stored.attributes.clone();
            if !mesh.uvs.is_empty() || look.texture.or(look.emissive_texture).is_some() {
                let key = look.uv_transform.to_cols_array().map(f32::to_bits);
                let add = || binary.add_vertices(Dimensions::Vec2, uvs(mesh, look.uv_transform));
                attributes.insert(Valid(Semantic::TexCoords(0)), *stored.uvs.entry(key).or_insert_with(add));
            }
            ensure!(u32::try_from(binary.length()).is_ok(), TOO_LARGE);
            let mode = Valid(match part.topology {
                Topology::Points => Mode::Points,
                Topology::Lines => Mode::Lines,
                Topology::Triangles => Mode::Triangles,
            });
            let (indices, material) = (Some(indices), Some(Index::new(material as u32)));
            let targets = (!stored.targets.is_empty()).then(|| stored.targets.clone());
            primitives.push(Primitive { attributes, indices, material, mode, targets, extensions: None, extras: None });
        }
        let json = json::Mesh { primitives, weights: None, name: None, extensions: None, extras: None };
        Ok(Some(*self.known.entry((index, node.material)).or_insert(Index::push(&mut self.written, json))))
    }
}

fn uvs(mesh: &Mesh, transform: Affine2) -> Cow<'_, [f32]> {
    if transform == Affine2::IDENTITY && !mesh.uvs.is_empty() {
        return cast_slice(&mesh.uvs).into();
    }
    let uv = |i| transform.transform_point2(mesh.uvs.get(i).copied().unwrap_or_default()).to_array();
    (0..mesh.positions.len()).flat_map(uv).collect()
}

fn add_points<'a>(points: &'a [Vec3], binary: &mut BinaryChunk<'a>) -> Index<Accessor> {
    binary.add_bounded::<3>(ViewUsage::Vertices(12), cast_slice(points).into())
}

fn add_normals<'a>(normals: &'a [Vec3], binary: &mut BinaryChunk<'a>) -> Option<Index<Accessor>> {
    (!normals.is_empty()).then(|| binary.add_vertices(Dimensions::Vec3, cast_slice(normals).into()))
}

fn attributes<'a>(mesh: &'a Mesh, binary: &mut BinaryChunk<'a>) -> Attributes {
    let mut attributes = vec![(Semantic::Positions, add_points(&mesh.positions, binary))];
    attributes.extend(add_normals(&mesh.normals, binary).map(|index| (Semantic::Normals, index)));
    if !mesh.colours.is_empty() {
        // Eight bits of light would band in the shadows.
        let lights = mesh.colours.iter().map(|&colour| U8Vec4::from(colour).as_vec4() / 255.0);
        let words =
            lights.flat_map(|it| (linear(it.truncate()).extend(it.w) * 65535.0).round().as_u16vec4().to_array());
        let index = binary.add(ViewUsage::Vertices(8), DataType::U16, Dimensions::Vec4, words.collect());
        binary.accessors[index.value()].normalized = true;
        attributes.push((Semantic::Colors(0), index));
    }
    if !mesh.influences.is_empty() {
        let pulling =
            |(joints, weights): &([u16; 4], [f32; 4])| [0, 1, 2, 3].map(|i| joints[i] * u16::from(weights[i] > 0.0));
        let joints = mesh.influences.iter().flat_map(pulling).collect();
        attributes
            .push((Semantic::Joints(0), binary.add(ViewUsage::Vertices(8), DataType::U16, Dimensions::Vec4, joints)));
        let weights = mesh.influences.iter().flat_map(|(_, weights)| *weights).collect();
        attributes.push((Semantic::Weights(0), binary.add_vertices(Dimensions::Vec4, weights)));
    }
    attributes.into_iter().map(|(name, index)| (Valid(name), index)).collect()
}

fn targets<'a>(mesh: &'a Mesh, binary: &mut BinaryChunk<'a>) -> Vec<MorphTarget> {
    let targets = mesh.morphs.iter().map(|morph| {
        let positions = (!morph.positions.is_empty()).then(|| add_points(&morph.positions, binary));
        let normals = add_normals(&morph.normals, binary);
        // A morph that changes nothing keeps its number, but may not be empty.
        let zeros = || binary.add_bounded::<3>(ViewUsage::Vertices(12), vec![0.0; 3 * mesh.positions.len()].into());
        MorphTarget { positions: positions.or_else(|| normals.is_none().then(zeros)), normals, tangents: None }
    });
    targets.collect()
}
