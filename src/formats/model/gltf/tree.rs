//! The nodes of a glTF file's scene.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4, Vec3, Vec4};
use serde_json::Value;

use super::{
    buffers::Buffers,
    looks,
    meshes::Meshes,
    schema::{self, Attributes, entry},
};
use crate::formats::model::{
    Model, Node, NodePose, Viewpoint,
    limits::{MAX_NODES, MAX_VERTICES, at_most},
};

/// Radians, for a camera that has no perspective.
const FIELD_OF_VIEW: f32 = 0.8;

pub struct Tree {
    pub model: Model,
    pub places: Vec<DAffine3>,
    /// Where each of the file's nodes is in the model, if it is in the scene.
    pub indices: Vec<Option<usize>>,
    /// The same for its meshes.
    meshes: Vec<Option<usize>>,
    weights: usize,
}

impl Tree {
    pub fn read(model: Model, roots: &[usize], buffers: &Buffers, meshes: &mut Meshes) -> Result<Self> {
        let root = buffers.root;
        at_most(root.nodes.len(), MAX_NODES, "nodes")?;
        let (indices, places) = (vec![None; root.nodes.len()], Vec::new());
        let mut tree = Self { model, places, indices, meshes: vec![None; root.meshes.len()], weights: 0 };
        let mut waiting = Vec::from_iter(roots.iter().rev().map(|&index| (index, None)));
        let mut cameras = Vec::new();
        while let Some((index, parent)) = waiting.pop() {
            let (json, node) = (entry(&root.nodes, "nodes", index)?, tree.places.len());
            ensure!(tree.indices[index].replace(node).is_none(), "nodes[{index}] has two parents, or is inside itself");
            tree.add(json, parent, buffers, meshes)?;
            cameras.extend(json.camera.map(|camera| (camera, node)));
            waiting.extend(json.children.iter().rev().map(|&child| (child, Some(node))));
        }
        cameras.sort_unstable();
        for (index, node) in cameras {
            let camera = entry(&root.cameras, "cameras", index)?;
            let name = tree.model.nodes[node].name.clone().or_else(|| camera.name.clone());
            let angle = camera.perspective.as_ref().map(|lens| lens.yfov).filter(|angle| (0.001..3.1).contains(angle));
            let name = name.unwrap_or_else(|| format!("Camera {}", tree.model.viewpoints.len() + 1));
            tree.model.viewpoints.push(Viewpoint { name, node, field_of_view: angle.unwrap_or(FIELD_OF_VIEW) });
        }
        Ok(tree)
    }

    fn add(
        &mut self,
        json: &schema::Node,
        parent: Option<usize>,
        buffers: &Buffers,
        meshes: &mut Meshes,
    ) -> Result<()> {
        let id = match &json.extras["id"] {
            Value::String(id) => Some(id.clone()),
            Value::Number(id) => Some(id.to_string()),
            _ => None,
        };
        let hidden = json.extensions.visibility.visible == Some(false);
        let (mut node, index) =
            (Node { name: json.name.clone(), id, parent, hidden, ..Node::default() }, self.places.len());
        if let Some(mesh) = json.mesh {
            let own = entry(&buffers.root.meshes, "meshes", mesh)?;
            if self.meshes[mesh].is_none() {
                self.meshes[mesh] = Some(self.model.meshes.len());
                self.model.meshes.push(Arc::new(meshes.read(own).with_context(|| format!("meshes[{mesh}]"))?));
            }
            node.mesh = self.meshes[mesh];
            node.name = node.name.or_else(|| own.name.clone());
            let morphs = node.mesh.map_or(0, |mesh| self.model.meshes[mesh].morphs.len());
            self.weights += morphs;
            at_most(self.weights, MAX_VERTICES, "morph weights")?;
            let weights = json.weights.as_ref().unwrap_or(&own.weights);
            node.weights =
                (0..morphs).map(|nth| weights.get(nth).map_or(0.0, |weight| weight.clamp(-1e6, 1e6))).collect();
        }
        if let Some(used) = &json.extensions.light {
            self.model
                .lights
                .push(looks::light(entry(&buffers.root.extensions.lights.lights, "lights", used.light)?, index));
        }
        let copies = instances(&json.extensions.instances.attributes, buffers, index)?;
        let mesh = node.mesh.take_if(|_| !copies.is_empty());
        self.model.nodes.push(node);
        self.places.push(place(json));
        self.model.nodes.extend(copies.iter().map(|_| Node { parent: Some(index), mesh, ..Node::default() }));
        self.places.extend(copies);
        Ok(())
    }
}

/// `nodes` counts those that there are already.
fn instances(attributes: &Attributes, buffers: &Buffers, nodes: usize) -> Result<Vec<DAffine3>> {
    let read = |name| attributes.get(name).map(|&index| buffers.accessor(index)).transpose();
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

fn place(json: &schema::Node) -> DAffine3 {
    let scale = json.scale.map_or(DVec3::ONE, DVec3::from);
    let composed =
        || DAffine3::from_scale_rotation_translation(scale, turn(json.rotation.into()), json.translation.into());
    json.matrix.map_or_else(composed, |matrix| DAffine3::from_mat4(DMat4::from_cols_array(&matrix)))
}

/// How a node stands when nothing moves it.
pub fn node_pose(json: &schema::Node, weights: &[f32]) -> NodePose {
    let (scale, rotation, translation) = match json.matrix {
        Some(_) if place(json).matrix3.determinant().is_normal() => place(json).to_scale_rotation_translation(),
        _ => (json.scale.map_or(DVec3::ONE, DVec3::from), turn(json.rotation.into()), json.translation.into()),
    };
    let [scale, translation]: [Vec3; 2] = [scale, translation].map(|vector| vector.as_vec3());
    NodePose { scale, rotation: turn(rotation.into()).as_quat(), translation, weights: weights.to_vec() }
}
