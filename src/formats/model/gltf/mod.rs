//! glTF 2.0, as JSON or as GLB.

mod accessor;
mod animation;
mod buffers;
mod document;
mod lenient;
mod materials;
mod meshes;
mod nodes;

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gltf::json::{Index, Node, Root};

use self::{
    buffers::GltfFile,
    document::{NodeTransform, entry, extension, extras},
    meshes::MeshReader,
    nodes::NodeReader,
};
use super::{AssetInfo, FileResolver, Model, texture_requests::TextureRequests};
use crate::formats::text;

const KNOWN: [&str; 13] = [
    "CESIUM_RTC",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
];

pub(crate) fn read(name: &str, bytes: &mut [u8], files: &FileResolver) -> Result<Model> {
    let (json, binary) = match bytes.starts_with(b"glTF") {
        true => document::container(bytes).map(|glb| (glb.json, glb.bin)).with_context(|| name.to_owned())?,
        false => ((&*bytes).into(), None),
    };
    let json = text::decode(&json).with_context(|| name.to_owned())?;
    let (root, transforms) = document::parse(name, json.trim_end_matches('\0'))?;
    build(&GltfFile::new(&root, name, binary.as_deref(), files), &transforms).with_context(|| name.to_owned())
}

fn build(file: &GltfFile, transforms: &[NodeTransform]) -> Result<Model> {
    let (root, mut model, mut requests) = (file.root, Model::default(), TextureRequests::default());
    for extension in root.extensions_required.iter().filter(|extension| !KNOWN.contains(&extension.as_str())) {
        if !["_material", "_texture_", "_lights_", "_animation_", "_technique"]
            .iter()
            .any(|look| extension.contains(look))
        {
            bail!("it needs the extension {extension:?}, which is not read; export it again without that");
        }
        model.warn(format!("the extension {extension:?} is not read, so the model may look different"));
    }
    let scene = (!root.scenes.is_empty())
        .then(|| entry(&root.scenes, "scenes", root.scene.unwrap_or(Index::new(0))))
        .transpose()?;
    model.origin =
        extension(root.extensions.as_ref().map(|it| &it.others), "CESIUM_RTC", "/center")?.unwrap_or_default();
    model.about = AssetInfo {
        name: scene.and_then(|scene| scene.name.clone()),
        copyright: root.asset.copyright.clone(),
        extras: scene.map(|scene| extras(&scene.extras)).unwrap_or_default(),
    };
    let uv_sets = materials::add_materials(&mut model, &mut requests, file)?;
    let roots = scene.map_or_else(|| orphans(root), |scene| scene.nodes.clone());
    let mut graph = NodeReader::read(model, &roots, file, transforms, MeshReader::new(file, &uv_sets))?;
    add_skins(&mut graph, file)?;
    let mut numbers = 0;
    for (nth, json) in root.animations.iter().enumerate() {
        let clip =
            animation::clip(json, nth, &graph, file, &mut numbers).with_context(|| format!("animations[{nth}]"))?;
        graph.model.clips.extend((!clip.tracks.is_empty()).then(|| Arc::new(clip)));
    }
    let NodeReader { mut model, places, .. } = graph;
    let mut parts = model.meshes.iter().flat_map(|mesh| &mesh.parts).peekable();
    let is_empty = parts.peek().is_none();
    if !parts.any(|part| part.material == root.materials.len()) {
        model.materials.pop();
    }
    if is_empty {
        model.warn("the file's scene has nothing to draw");
    }
    model.place_precisely(&places);
    requests.resolve(&mut model, file.files, |index| materials::embedded_picture(file, index), |_, _, _| {});
    Ok(model)
}

/// The nodes with no parent, which stand in for a scene.
fn orphans(root: &Root) -> Vec<Index<Node>> {
    let children = rustc_hash::FxHashSet::from_iter(root.nodes.iter().flat_map(|node| &node.children).flatten());
    (0..root.nodes.len() as u32).map(Index::new).filter(|index| !children.contains(index)).collect()
}

fn add_skins(graph: &mut NodeReader, file: &GltfFile) -> Result<()> {
    let mut skins = Vec::new();
    for (index, json) in file.root.skins.iter().enumerate() {
        let skin = animation::skin(json, graph, file).with_context(|| format!("skins[{index}]"))?;
        skins.push(skin.as_ref().map(|_| graph.model.skins.len()));
        graph.model.skins.extend(skin.map(Arc::new));
    }
    let highest = Vec::from_iter(graph.model.meshes.iter().map(|mesh| {
        let pulls = mesh.influences.iter().flat_map(|(joints, weights)| joints.iter().zip(weights));
        pulls.filter(|(_, weight)| **weight > 0.0).map(|(&joint, _)| usize::from(joint)).max()
    }));
    for (index, (json, node)) in file.root.nodes.iter().zip(&graph.indices).enumerate() {
        let (Some(skin), Some(node)) = (json.skin, node) else { continue };
        let node = &mut graph.model.nodes[*node];
        entry(&file.root.skins, "skins", skin)?;
        let (Some(skin), Some(joint)) = (skins[skin.value()], node.mesh.and_then(|mesh| highest[mesh])) else {
            continue;
        };
        let count = graph.model.skins[skin].joints.len();
        ensure!(joint < count, "nodes[{index}] has a skin of {count} joints, and its mesh uses number {joint}");
        node.skin = Some(skin);
    }
    Ok(())
}
