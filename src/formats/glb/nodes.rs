//! The nodes of a GLB file. Each of the model's nodes keeps its index.

use anyhow::Result;
use glam::{Affine3A, DVec3, Quat, Vec3};
use gltf::json::{self, Index, Root, scene::UnitQuaternion};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{json, value::to_raw_value};

use super::places::node_poses;
use crate::formats::model::{Model, Node, NodePose};

/// A node that may be moved by 64-bit numbers. The crate writes only 32.
#[derive(Serialize)]
pub(crate) struct PreciseNode {
    #[serde(flatten)]
    node: json::Node,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<DVec3>,
}

/// Adds the nodes, and tells which are the roots. `mesh_of` is asked for the mesh of each that is drawn.
pub(crate) fn add(
    root: &mut Root,
    model: &Model,
    places: &[Affine3A],
    mut mesh_of: impl FnMut(&Node) -> Result<Option<Index<json::Mesh>>>,
) -> Result<Vec<Index<json::Node>>> {
    // A scale cannot be told from a matrix if it is zero or mirrors, and a clip may change the rotation alone.
    let tracks = model.clips.iter().flat_map(|clip| &clip.tracks);
    let rests = FxHashMap::from_iter(tracks.map(|track| (track.node, &track.rest)));
    let (nodes, mut extra, mut roots) = (&mut root.nodes, Vec::new(), Vec::new());
    for (index, node) in model.nodes.iter().enumerate() {
        let (outer, inner) = rests.get(&index).map_or_else(|| node_poses(node.place), |&rest| (None, rest.clone()));
        let extras = node.id.as_ref().map(|id| to_raw_value(&json!({ "id": id }))).transpose()?;
        let own = Index::push(nodes, json::Node { name: node.name.clone(), extras, ..posed(&inner) });
        let siblings = node.parent.map_or(&mut roots, |parent| nodes[parent].children.get_or_insert_default());
        siblings.push(if outer.is_some() { Index::new((model.nodes.len() + extra.len()) as u32) } else { own });
        extra.extend(outer.map(|outer| json::Node { children: Some(vec![own]), ..posed(&outer) }));
    }
    nodes.append(&mut extra);
    for index in model.drawn(places, None) {
        let (node, json) = (&model.nodes[index], &mut nodes[index]);
        json.mesh = mesh_of(node)?;
        let Some(mesh) = json.mesh.and(node.mesh).map(|mesh| &model.meshes[mesh]) else { continue };
        json.skin = node.skin.filter(|_| !mesh.influences.is_empty()).map(|skin| Index::new(skin as u32));
        let weights = (0..mesh.morphs.len()).map(|i| node.weights.get(i).copied().unwrap_or(0.0));
        json.weights = (!mesh.morphs.is_empty()).then(|| weights.collect());
    }
    Ok(roots)
}

fn posed(&NodePose { scale, rotation, translation, .. }: &NodePose) -> json::Node {
    json::Node {
        translation: (translation != Vec3::ZERO).then_some(translation.into()),
        rotation: (rotation != Quat::IDENTITY).then_some(UnitQuaternion(rotation.to_array())),
        scale: (scale != Vec3::ONE).then_some(scale.into()),
        ..json::Node::default()
    }
}

/// Puts the `roots` of a model in map coordinates below one more node, which stands at its `origin`.
pub(crate) fn below_origin(
    nodes: Vec<json::Node>,
    roots: &mut Vec<Index<json::Node>>,
    origin: DVec3,
) -> Vec<PreciseNode> {
    let mut nodes = Vec::from_iter(nodes.into_iter().map(|node| PreciseNode { node, translation: None }));
    if origin != DVec3::ZERO {
        let children = Some(std::mem::replace(roots, vec![Index::new(nodes.len() as u32)])).filter(|it| !it.is_empty());
        let node = json::Node { name: Some("Origin".into()), children, ..json::Node::default() };
        nodes.push(PreciseNode { node, translation: Some(origin) });
    }
    nodes
}
