//! The nodes of a glTF file's scene.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4, Vec3, Vec4};
use gltf::json::{self, Index};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{
    buffers::GltfFile,
    document::{NodeTransform, entry, extension, extras},
    materials,
    meshes::{MeshReader, is_partly_skinned},
};
use crate::formats::model::{
    Model, Node, NodePose, Viewpoint,
    limits::{MAX_NODES, MAX_VERTICES, at_most},
};

/// Radians, for a camera that has no perspective.
const FIELD_OF_VIEW: f32 = 0.8;

/// Puts a file's nodes in a model, with their meshes, lights and cameras.
pub(crate) struct NodeReader<'a> {
    pub(crate) model: Model,
    pub(crate) places: Vec<DAffine3>,
    /// Where each of the file's nodes is in the model, if it is in the scene.
    pub(crate) indices: Vec<Option<usize>>,
    /// By the model's skinned node, its child that holds the primitives with no joints.
    pub(crate) unskinned: FxHashMap<usize, usize>,
    /// For each of the file's nodes.
    pub(crate) transforms: &'a [NodeTransform],
    reader: MeshReader<'a>,
    /// Where each of the file's meshes is in the model, or the part of it that is skinned or not.
    meshes: FxHashMap<(usize, Option<bool>), usize>,
    partly_skinned: Vec<bool>,
    weights: usize,
}

impl<'a> NodeReader<'a> {
    pub(crate) fn read(
        model: Model,
        roots: &[Index<json::Node>],
        file: &GltfFile,
        transforms: &'a [NodeTransform],
        reader: MeshReader<'a>,
    ) -> Result<Self> {
        let root = file.root;
        at_most(root.nodes.len(), MAX_NODES, "nodes")?;
        let (indices, (places, unskinned, meshes)) = (vec![None; root.nodes.len()], Default::default());
        let partly_skinned = root.meshes.iter().map(is_partly_skinned).collect();
        let mut graph =
            Self { model, places, indices, unskinned, transforms, reader, meshes, partly_skinned, weights: 0 };
        let mut waiting = Vec::from_iter(roots.iter().rev().map(|&index| (index, None)));
        let mut cameras = Vec::new();
        while let Some((index, parent)) = waiting.pop() {
            let (json, node) = (entry(&root.nodes, "nodes", index)?, graph.places.len());
            ensure!(
                graph.indices[index.value()].replace(node).is_none(),
                "nodes[{index}] has two parents, or is inside itself"
            );
            graph.add(json, place(&transforms[index.value()]), parent, file)?;
            cameras.extend(json.camera.map(|camera| (camera, node)));
            waiting.extend(json.children.iter().flatten().rev().map(|&child| (child, Some(node))));
        }
        cameras.sort_unstable();
        for (index, node) in cameras {
            let camera = entry(&root.cameras, "cameras", index)?;
            let name = graph.model.nodes[node].name.clone().or_else(|| camera.name.clone());
            let angle = camera.perspective.as_ref().map(|lens| lens.yfov).filter(|angle| (0.001..3.1).contains(angle));
            let name = name.unwrap_or_else(|| format!("Camera {}", graph.model.viewpoints.len() + 1));
            graph.model.viewpoints.push(Viewpoint { name, node, field_of_view: angle.unwrap_or(FIELD_OF_VIEW) });
        }
        Ok(graph)
    }

    fn add(&mut self, json: &json::Node, place: DAffine3, parent: Option<usize>, file: &GltfFile) -> Result<()> {
        let id = match &extras(&json.extras)["id"] {
            Value::String(id) => Some(id.clone()),
            Value::Number(id) => Some(id.to_string()),
            _ => None,
        };
        let (index, others) = (self.places.len(), json.extensions.as_ref().map(|it| &it.others));
        let hidden = extension(others, "KHR_node_visibility", "/visible")? == Some(false);
        let copies = extension(others, "EXT_mesh_gpu_instancing", "/attributes")?.unwrap_or_default();
        let copies = instances(&copies, file, index)?;
        let (mut node, mut unskinned) = (Node { name: json.name.clone(), id, parent, hidden, ..Node::default() }, None);
        if let Some(mesh) = json.mesh {
            let own = entry(&file.root.meshes, "meshes", mesh)?;
            // A skin moves all of a mesh, so primitives with no joints go in a child, which stays with the node.
            let is_split = json.skin.is_some() && copies.is_empty() && self.partly_skinned[mesh.value()];
            node.mesh = Some(self.mesh(own, mesh.value(), is_split.then_some(true))?);
            unskinned = is_split.then(|| self.mesh(own, mesh.value(), Some(false))).transpose()?;
            node.name = node.name.or_else(|| own.name.clone());
            let morphs = node.mesh.map_or(0, |mesh| self.model.meshes[mesh].morphs.len());
            self.weights += morphs;
            at_most(self.weights, MAX_VERTICES, "morph weights")?;
            let weights = json.weights.as_deref().or(own.weights.as_deref()).unwrap_or_default();
            node.weights =
                (0..morphs).map(|nth| weights.get(nth).map_or(0.0, |weight| weight.clamp(-1e6, 1e6))).collect();
        }
        if let Some(used) = json.extensions.as_ref().and_then(|it| it.khr_lights_punctual.as_ref()) {
            self.model.lights.push(materials::light(entry(file.root.as_ref(), "lights", used.light)?, index));
        }
        let mesh = node.mesh.take_if(|_| !copies.is_empty());
        self.model.nodes.push(node);
        self.places.push(place);
        self.model.nodes.extend(copies.iter().map(|_| Node { parent: Some(index), mesh, ..Node::default() }));
        self.places.extend(copies);
        if unskinned.is_some() {
            let weights = self.model.nodes[index].weights.clone();
            self.unskinned.insert(index, self.places.len());
            self.model.nodes.push(Node { parent: Some(index), mesh: unskinned, weights, ..Node::default() });
            self.places.push(DAffine3::IDENTITY);
        }
        Ok(())
    }

    fn mesh(&mut self, json: &json::Mesh, index: usize, skinned: Option<bool>) -> Result<usize> {
        if !self.meshes.contains_key(&(index, skinned)) {
            self.meshes.insert((index, skinned), self.model.meshes.len());
            self.model
                .meshes
                .push(Arc::new(self.reader.read(json, skinned).with_context(|| format!("meshes[{index}]"))?));
        }
        Ok(self.meshes[&(index, skinned)])
    }
}

/// `nodes` counts those that there are already.
fn instances(
    attributes: &BTreeMap<String, Index<json::Accessor>>,
    file: &GltfFile,
    nodes: usize,
) -> Result<Vec<DAffine3>> {
    let read = |name| attributes.get(name).map(|&index| file.accessor(index)).transpose();
    let lists = [read("SCALE")?, read("ROTATION")?, read("TRANSLATION")?];
    let count = lists.iter().flatten().map(|list| list.count).min().unwrap_or(0);
    at_most(nodes + count, MAX_NODES, "nodes")?;
    let copy = |nth| {
        let [scale, rotation, translation] =
            lists.each_ref().map(|list| Some(Vec4::from(list.as_ref()?.tamed(nth)).as_dvec4()));
        let (rotation, translation) = (turn(rotation.unwrap_or_default()), translation.unwrap_or_default().truncate());
        DAffine3::from_scale_rotation_translation(scale.map_or(DVec3::ONE, DVec4::truncate), rotation, translation)
    };
    Ok((0..count).map(copy).collect())
}

fn turn(rotation: DVec4) -> DQuat {
    DQuat::from_vec4(rotation.normalize_or(DVec4::W))
}

fn place(json: &NodeTransform) -> DAffine3 {
    let scale = json.scale.map_or(DVec3::ONE, DVec3::from);
    let composed =
        || DAffine3::from_scale_rotation_translation(scale, turn(json.rotation.into()), json.translation.into());
    json.matrix.map_or_else(composed, |matrix| DAffine3::from_mat4(DMat4::from_cols_array(&matrix)))
}

/// How a node stands when nothing moves it.
pub(crate) fn node_pose(json: &NodeTransform, weights: &[f32]) -> NodePose {
    let (scale, rotation, translation) = match json.matrix {
        Some(_) if place(json).matrix3.determinant().is_normal() => place(json).to_scale_rotation_translation(),
        _ => (json.scale.map_or(DVec3::ONE, DVec3::from), turn(json.rotation.into()), json.translation.into()),
    };
    let [scale, translation]: [Vec3; 2] = [scale, translation].map(|vector| vector.as_vec3());
    NodePose { scale, rotation: turn(rotation.into()).as_quat(), translation, weights: weights.to_vec() }
}
