//! glTF 2.0, as JSON or as GLB.

mod accessor;
mod buffers;
mod looks;
mod meshes;
mod motions;
mod schema;
mod tree;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::Value;

use self::{
    buffers::Buffers,
    meshes::Meshes,
    schema::{Head, Root, entry},
    tree::Tree,
};
use super::{AssetInfo, FileResolver, Model, texture_requests::TextureRequests};
use crate::formats::{text, unpack::DAMAGED};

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
const VERSION_1: &str = "this is glTF 1.0; convert it to 2.0, as with `gltf-pipeline -i old.gltf -o new.glb`";

pub fn read(name: &str, bytes: &[u8], files: &FileResolver) -> Result<Model> {
    let (json, binary) = chunks(bytes).with_context(|| name.to_owned())?;
    let json = text::decode(json).with_context(|| name.to_owned())?;
    let root = parse(name, json.trim_end_matches('\0'))?;
    build(&Buffers::new(&root, name, binary, files)).with_context(|| name.to_owned())
}

/// The JSON, and a GLB's binary chunk.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    ensure!(word(4) != Some(1), VERSION_1);
    let chunk = |at: usize| {
        let length = word(at).context(DAMAGED)?;
        let body = bytes.get(at + 8..(at + 8).saturating_add(length));
        body.with_context(|| format!("the chunk at byte {at} claims {length} bytes; {DAMAGED}"))
    };
    let json = chunk(12)?;
    let next = 20 + json.len();
    let has_binary = bytes.get(next + 4..next + 8) == Some(b"BIN\0");
    Ok((json, has_binary.then(|| chunk(next)).transpose()?))
}

fn parse(name: &str, json: &str) -> Result<Root> {
    let version = |asset: &schema::Asset| asset.version.to_string().trim_matches('"').to_owned();
    let leniently =
        |error| serde_json::from_str(json).map(with_integers).and_then(serde_json::from_value).map_err(|_| error);
    let root: Root = serde_json::from_str(json).or_else(leniently).map_err(|error: serde_json::Error| {
        let head = serde_json::from_str::<Head>(json).ok().and_then(|head| head.asset);
        if head.is_some_and(|asset| version(&asset).starts_with('1')) {
            return anyhow!("{name}: {VERSION_1}");
        }
        let said = text::without_place(&error);
        anyhow!("{name}:{}:{}: this is not valid glTF: {said}", error.line(), error.column().max(1))
    })?;
    ensure!(version(&root.asset).starts_with('2'), "{name} is not glTF 2.0: its `asset.version` does not say so");
    if let Some(least) = root.asset.min_version.as_ref().filter(|&least| least != "2.0") {
        bail!("{name} needs a reader of glTF {}; export it again as glTF 2.0", least.escape_debug());
    }
    Ok(root)
}

/// glTF lets an integer be written `100.0` or `1e2`. Going through a `Value` also keeps the last of repeated keys.
fn with_integers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_integers).collect(),
        Value::Object(members) => members.into_iter().map(|(key, member)| (key, with_integers(member))).collect(),
        other => {
            other.as_f64().filter(|&number| number as u32 as f64 == number).map_or(other, |whole| (whole as u32).into())
        }
    }
}

fn build(buffers: &Buffers) -> Result<Model> {
    let (root, mut model, mut requests) = (buffers.root, Model::default(), TextureRequests::default());
    for extension in root.extensions_required.iter().filter(|extension| !KNOWN.contains(&extension.as_str())) {
        if !["_material", "_texture_", "_lights_", "_animation_", "_technique"]
            .iter()
            .any(|look| extension.contains(look))
        {
            bail!("it needs the extension {extension:?}, which is not read; export it again without that");
        }
        model.warn(format!("the extension {extension:?} is not read, so the model may look different"));
    }
    let scene =
        (!root.scenes.is_empty()).then(|| entry(&root.scenes, "scenes", root.scene.unwrap_or(0))).transpose()?;
    model.origin = root.extensions.relative.center.into();
    model.about = AssetInfo {
        name: scene.and_then(|scene| scene.name.clone()),
        copyright: root.asset.copyright.clone(),
        extras: scene.map(|scene| scene.extras.clone()).unwrap_or_default(),
    };
    let uv_sets = looks::add_materials(&mut model, &mut requests, buffers)?;
    let roots = scene.map_or_else(|| orphans(root), |scene| scene.nodes.clone());
    let mut tree = Tree::read(model, &roots, buffers, &mut Meshes::new(buffers, &uv_sets))?;
    add_skins(&mut tree, buffers)?;
    let mut numbers = 0;
    for (nth, json) in root.animations.iter().enumerate() {
        let clip =
            motions::clip(json, nth, &tree, buffers, &mut numbers).with_context(|| format!("animations[{nth}]"))?;
        tree.model.clips.extend((!clip.tracks.is_empty()).then(|| Arc::new(clip)));
    }
    let Tree { mut model, places, .. } = tree;
    let mut parts = model.meshes.iter().flat_map(|mesh| &mesh.parts).peekable();
    let is_empty = parts.peek().is_none();
    if !parts.any(|part| part.material == root.materials.len()) {
        model.materials.pop();
    }
    if is_empty {
        model.warn("the file's scene has nothing to draw");
    }
    model.place_precisely(&places);
    requests.resolve(&mut model, buffers.files, |index| looks::embedded_picture(buffers, index), |_, _, _| {});
    Ok(model)
}

/// The nodes with no parent, which stand in for a scene.
fn orphans(root: &Root) -> Vec<usize> {
    let children = rustc_hash::FxHashSet::from_iter(root.nodes.iter().flat_map(|node| &node.children));
    (0..root.nodes.len()).filter(|index| !children.contains(index)).collect()
}

fn add_skins(tree: &mut Tree, buffers: &Buffers) -> Result<()> {
    let mut skins = Vec::new();
    for (index, json) in buffers.root.skins.iter().enumerate() {
        let skin = motions::skin(json, tree, buffers).with_context(|| format!("skins[{index}]"))?;
        skins.push(skin.as_ref().map(|_| tree.model.skins.len()));
        tree.model.skins.extend(skin.map(Arc::new));
    }
    let highest = Vec::from_iter(tree.model.meshes.iter().map(|mesh| {
        let pulls = mesh.influences.iter().flat_map(|(joints, weights)| joints.iter().zip(weights));
        pulls.filter(|(_, weight)| **weight > 0.0).map(|(&joint, _)| usize::from(joint)).max()
    }));
    for (index, (json, node)) in buffers.root.nodes.iter().zip(&tree.indices).enumerate() {
        let (Some(skin), Some(node)) = (json.skin, node) else { continue };
        let node = &mut tree.model.nodes[*node];
        let (Some(skin), Some(joint)) = (*entry(&skins, "skins", skin)?, node.mesh.and_then(|mesh| highest[mesh]))
        else {
            continue;
        };
        let count = tree.model.skins[skin].joints.len();
        ensure!(joint < count, "nodes[{index}] has a skin of {count} joints, and its mesh uses number {joint}");
        node.skin = Some(skin);
    }
    Ok(())
}
