//! The nodes of a GLB file, and what moves them. Each of the model's nodes keeps its index.

use anyhow::Result;
use glam::{Affine3A, DVec3, Mat4, Quat, Vec3, Vec4};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{
    LIGHTS,
    binary::{Binary, FLOAT, Purpose},
    places::node_poses,
};
use crate::formats::model::{Channel, Interpolation, Model, Node, NodePose, Property};

#[derive(Default, Serialize)]
pub struct NodeJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<[f32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<usize>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl NodeJson<'_> {
    fn new(&NodePose { scale, rotation, translation, .. }: &NodePose) -> Self {
        Self {
            translation: (translation != Vec3::ZERO).then_some(translation.into()),
            rotation: (rotation != Quat::IDENTITY).then_some(rotation.to_array()),
            scale: (scale != Vec3::ONE).then_some(scale.into()),
            ..Self::default()
        }
    }

    fn set(&mut self, key: &str, value: Value) {
        self.rest.insert(key.to_owned(), value);
    }
}

/// The nodes, and which are the roots. `mesh_of` is asked for the mesh of each that is drawn.
pub fn tree<'a>(
    model: &'a Model,
    places: &[Affine3A],
    mut mesh_of: impl FnMut(&Node) -> Result<Option<usize>>,
) -> Result<(Vec<NodeJson<'a>>, Vec<usize>)> {
    // A scale cannot be told from a matrix if it is zero or mirrors, and a clip may change the rotation alone.
    let tracks = model.clips.iter().flat_map(|clip| &clip.tracks);
    let rests = FxHashMap::from_iter(tracks.map(|track| (track.node, &track.rest)));
    let (mut nodes, mut extra, mut roots) = (Vec::<NodeJson>::new(), Vec::new(), Vec::new());
    for (index, node) in model.nodes.iter().enumerate() {
        let (outer, inner) = rests.get(&index).map_or_else(|| node_poses(node.place), |&rest| (None, rest.clone()));
        let siblings = node.parent.map_or(&mut roots, |parent| &mut nodes[parent].children);
        siblings.push(if outer.is_some() { model.nodes.len() + extra.len() } else { index });
        extra.extend(outer.map(|outer| NodeJson { children: vec![index], ..NodeJson::new(&outer) }));
        nodes.push(NodeJson { name: node.name.as_deref(), ..NodeJson::new(&inner) });
        if let Some(id) = &node.id {
            nodes[index].set("extras", json!({ "id": id }));
        }
    }
    nodes.append(&mut extra);
    for index in model.drawn(places, None) {
        let (node, json) = (&model.nodes[index], &mut nodes[index]);
        json.mesh = mesh_of(node)?;
        let Some(mesh) = json.mesh.and(node.mesh).map(|mesh| &model.meshes[mesh]) else { continue };
        if let Some(skin) = node.skin.filter(|_| !mesh.influences.is_empty()) {
            json.set("skin", skin.into());
        }
        if !mesh.morphs.is_empty() {
            json.set("weights", (0..mesh.morphs.len()).map(|i| node.weights.get(i).copied().unwrap_or(0.0)).collect());
        }
    }
    for (nth, viewpoint) in model.viewpoints.iter().enumerate() {
        nodes[viewpoint.node].set("camera", nth.into());
    }
    for (nth, light) in model.shining(places).enumerate() {
        nodes[light.node].set("extensions", json!({ LIGHTS: { "light": nth } }));
    }
    if model.origin != DVec3::ZERO {
        let children = std::mem::replace(&mut roots, vec![nodes.len()]);
        let mut origin = NodeJson { name: Some("Origin"), children, ..NodeJson::default() };
        origin.set("translation", json!(model.origin.to_array()));
        nodes.push(origin);
    }
    Ok((nodes, roots))
}

pub fn skins(model: &Model, binary: &mut Binary) -> Vec<Value> {
    let skins = model.skins.iter().map(|skin| {
        let binds = skin.joints.iter().flat_map(|(_, bind)| Mat4::from(Affine3A::from_mat4(*bind)).to_cols_array());
        let joints = Vec::from_iter(skin.joints.iter().map(|(joint, _)| joint));
        json!({ "joints": joints, "inverseBindMatrices": binary.add(Purpose::Binds, FLOAT, 16, binds.collect()) })
    });
    skins.collect()
}

pub fn animations<'a>(model: &'a Model, nodes: &[NodeJson], binary: &mut Binary<'a>) -> Vec<Value> {
    let animations = model.clips.iter().filter_map(|clip| {
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for track in &clip.tracks {
            let is_morphed = nodes[track.node].rest.contains_key("weights");
            for channel in track.channels.iter().filter(|channel| is_morphed || channel.property != Property::Weights) {
                channels.push(
                    json!({ "sampler": samplers.len(), "target": { "node": track.node, "path": channel.property } }),
                );
                samplers.push(sampler(channel, binary));
            }
        }
        (!channels.is_empty()).then(|| json!({ "name": clip.name, "channels": channels, "samplers": samplers }))
    });
    animations.collect()
}

fn sampler<'a>(channel: &'a Channel, binary: &mut Binary<'a>) -> Value {
    let Channel { property, interpolation, times, values } = channel;
    let (mut values, each) = (std::borrow::Cow::from(values), interpolation.values_per_key());
    let width = match property {
        Property::Translation | Property::Scale => 3,
        Property::Weights => 1,
        Property::Rotation => {
            // Quantized rotations are not quite of unit length.
            for value in values.to_mut().as_chunks_mut().0.iter_mut().skip(each / 2).step_by(each) {
                *value = Vec4::from(*value).normalize_or(Vec4::W).into();
            }
            4
        }
    };
    // A spline needs two keys.
    let interpolation = if times.len() == 1 { Interpolation::Linear } else { *interpolation };
    if each > interpolation.values_per_key() {
        values = values[values.len() / 3..][..values.len() / 3].to_vec().into();
    }
    let input = binary.add_bounded::<1>(Purpose::Motion, times.as_chunks().0);
    let output = binary.add(Purpose::Motion, FLOAT, width, values);
    json!({ "input": input, "output": output, "interpolation": interpolation })
}
