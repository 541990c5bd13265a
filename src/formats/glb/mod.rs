//! Any model as binary glTF.

mod binary;
mod looks;
mod meshes;
mod nodes;
mod places;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};

use self::{
    binary::{Accessor, Binary},
    meshes::{MeshJson, Meshes},
    nodes::NodeJson,
};
use super::model::Model;

const LIGHTS: &str = "KHR_lights_punctual";
const UNLIT: &str = "KHR_materials_unlit";
const TOO_LARGE: &str = "the model is past GLB's limit of 4 GiB; crop a campus with `bounds`, or subdivide less";

/// The lists that grow with the campus have types of their own: `Value`s would take longer than the geometry does.
#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    head: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<NodeJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    meshes: Vec<MeshJson>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    accessors: &'a [Accessor],
}

/// Writes what the model shows as it stands, with each level of detail at its finest.
pub fn write(model: &Model) -> Result<Vec<u8>> {
    let (mut binary, mut meshes) = (Binary::default(), Meshes::new(model));
    let places = model.places(None);
    let (nodes, roots) = nodes::tree(model, &places, |node| meshes.add(node, &mut binary))?;
    let (skins, animations) = (nodes::skins(model, &mut binary), nodes::animations(model, &nodes, &mut binary));
    let looks::Looks { materials, textures, samplers, images } = looks::of(model, &mut binary)?;
    let (lights, cameras) = looks::lights_and_cameras(model, &places);
    let used = [(LIGHTS, !lights.is_empty()), (UNLIT, model.materials.iter().any(|material| material.unlit))];
    let (about, views, length) = (&model.about, binary.views(), binary.length());
    let generator = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
    let head = object(json!({
        "asset": object(json!({ "version": "2.0", "generator": generator, "copyright": about.copyright })),
        "extensionsUsed": Vec::from_iter(used.iter().filter(|(_, is_used)| *is_used).map(|(name, _)| name)),
        "extensions": (!lights.is_empty()).then(|| json!({ LIGHTS: { "lights": lights } })),
        "scene": 0,
        "scenes": [object(json!({ "name": about.name, "nodes": roots, "extras": about.extras }))],
        "cameras": cameras,
        "skins": skins,
        "animations": animations,
        "materials": materials,
        "samplers": samplers,
        "textures": textures,
        "images": images,
        "bufferViews": views,
        "buffers": (length > 0).then(|| [json!({ "byteLength": length })]),
    }));

    let mut text = serde_json::to_vec(&Document { head, nodes, meshes: meshes.written, accessors: &binary.accessors })?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let total = 20 + text.len() + if length > 0 { 8 + length } else { 0 };
    let word = |count: usize| u32::try_from(count).map(u32::to_le_bytes).ok().context(TOO_LARGE);
    let header = [*b"glTF", word(2)?, word(total)?, word(text.len())?, *b"JSON"];
    let mut file = Vec::with_capacity(total);
    file.extend(header.as_flattened());
    file.extend(text);
    if length > 0 {
        file.extend([word(length)?, *b"BIN\0"].as_flattened());
        binary.append_to(&mut file);
    }
    Ok(file)
}

/// Without the members that are null or an empty list, which glTF does not allow.
fn object(mut value: Value) -> Value {
    if let Some(members) = value.as_object_mut() {
        members.retain(|_, member| !member.is_null() && member.as_array().is_none_or(|list| !list.is_empty()));
    }
    value
}
