//! Meshes as glTF has them: with their materials in them, and texture transforms applied.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use bytemuck::cast_slice;
use glam::{Affine2, U8Vec4, Vec3};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    TOO_LARGE,
    binary::{Binary, Purpose, UNSIGNED_SHORT},
    object,
};
use crate::formats::model::{Mesh, Model, Node, Topology, linear};

#[derive(Serialize)]
pub struct MeshJson {
    primitives: Vec<Primitive>,
}

#[derive(Serialize)]
struct Primitive {
    attributes: Attributes,
    indices: usize,
    material: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    targets: Vec<Value>,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct Attributes {
    position: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    texcoord_0: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color_0: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    joints_0: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights_0: Option<usize>,
}

/// The accessors of one of the model's meshes, which serve it in every material.
struct Stored {
    attributes: Attributes,
    targets: Vec<Value>,
    /// For each part that is not empty.
    indices: Vec<usize>,
    /// By the bits of their transform.
    uvs: FxHashMap<[u32; 6], usize>,
}

pub struct Meshes<'a> {
    model: &'a Model,
    pub written: Vec<MeshJson>,
    /// By the model's mesh, and the material that replaces its own.
    known: FxHashMap<(usize, Option<usize>), usize>,
    stored: FxHashMap<usize, Stored>,
}

impl<'a> Meshes<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, written: Vec::new(), known: FxHashMap::default(), stored: FxHashMap::default() }
    }

    /// The index of the node's mesh in the file; None if it has nothing to draw.
    pub fn add(&mut self, node: &Node, binary: &mut Binary<'a>) -> Result<Option<usize>> {
        let Some(index) = node.mesh else { return Ok(None) };
        let mesh = &*self.model.meshes[index];
        let parts = || mesh.parts.iter().filter(|part| !part.indices.is_empty());
        let known = self.known.get(&(index, node.material));
        if known.is_some() || parts().next().is_none() {
            return Ok(known.copied());
        }
        let stored = self.stored.entry(index).or_insert_with(|| Stored {
            attributes: attributes(mesh, binary),
            targets: targets(mesh, binary),
            indices: parts().map(|part| binary.add_indices(&part.indices, mesh.positions.len())).collect(),
            uvs: FxHashMap::default(),
        });
        let mut primitives = Vec::new();
        for (part, &indices) in parts().zip(&stored.indices) {
            let material = node.material.unwrap_or(part.material);
            let look = &self.model.materials[material];
            let is_needed = !mesh.uvs.is_empty() || look.texture.or(look.emissive_texture).is_some();
            let texcoord_0 = is_needed.then(|| {
                let key = look.uv_transform.to_cols_array().map(f32::to_bits);
                *stored.uvs.entry(key).or_insert_with(|| binary.add_vertices(2, uvs(mesh, look.uv_transform)))
            });
            ensure!(u32::try_from(binary.length()).is_ok(), TOO_LARGE);
            let mode = match part.topology {
                Topology::Points => Some(0),
                Topology::Lines => Some(1),
                Topology::Triangles => None,
            };
            let (attributes, targets) = (Attributes { texcoord_0, ..stored.attributes }, stored.targets.clone());
            primitives.push(Primitive { attributes, indices, material, mode, targets });
        }
        self.known.insert((index, node.material), self.written.len());
        self.written.push(MeshJson { primitives });
        Ok(Some(self.written.len() - 1))
    }
}

fn uvs(mesh: &Mesh, transform: Affine2) -> Cow<'_, [f32]> {
    if transform == Affine2::IDENTITY && !mesh.uvs.is_empty() {
        return cast_slice(&mesh.uvs).into();
    }
    let uv = |i| transform.transform_point2(mesh.uvs.get(i).copied().unwrap_or_default()).to_array();
    (0..mesh.positions.len()).flat_map(uv).collect()
}

fn add_points<'a>(points: &'a [Vec3], binary: &mut Binary<'a>) -> usize {
    binary.add_bounded::<3>(Purpose::Vertices(12), cast_slice(points))
}

fn add_normals<'a>(normals: &'a [Vec3], binary: &mut Binary<'a>) -> Option<usize> {
    (!normals.is_empty()).then(|| binary.add_vertices(3, cast_slice(normals).into()))
}

fn attributes<'a>(mesh: &'a Mesh, binary: &mut Binary<'a>) -> Attributes {
    let (position, normal) = (add_points(&mesh.positions, binary), add_normals(&mesh.normals, binary));
    let mut attributes = Attributes { position, normal, ..Attributes::default() };
    if !mesh.colours.is_empty() {
        // Eight bits of light would band in the shadows.
        let lights = mesh.colours.iter().map(|&colour| U8Vec4::from(colour).as_vec4() / 255.0);
        let words =
            lights.flat_map(|it| (linear(it.truncate()).extend(it.w) * 65535.0).round().as_u16vec4().to_array());
        let index = binary.add(Purpose::Vertices(8), UNSIGNED_SHORT, 4, words.collect());
        (binary.accessors[index].normalized, attributes.color_0) = (true, Some(index));
    }
    if !mesh.influences.is_empty() {
        let pulling =
            |(joints, weights): &([u16; 4], [f32; 4])| [0, 1, 2, 3].map(|i| joints[i] * u16::from(weights[i] > 0.0));
        let joints = mesh.influences.iter().flat_map(pulling).collect();
        attributes.joints_0 = Some(binary.add(Purpose::Vertices(8), UNSIGNED_SHORT, 4, joints));
        attributes.weights_0 =
            Some(binary.add_vertices(4, mesh.influences.iter().flat_map(|(_, weights)| *weights).collect()));
    }
    attributes
}

fn targets<'a>(mesh: &'a Mesh, binary: &mut Binary<'a>) -> Vec<Value> {
    let targets = mesh.morphs.iter().map(|morph| {
        let position = (!morph.positions.is_empty()).then(|| add_points(&morph.positions, binary));
        let normal = add_normals(&morph.normals, binary);
        // A morph that changes nothing keeps its number, but may not be empty.
        let position = position.or_else(|| normal.is_none().then(|| binary.add_zeros(mesh.positions.len())));
        object(json!({ "POSITION": position, "NORMAL": normal }))
    });
    targets.collect()
}
