//! Any model as binary glTF.

mod animation;
mod binary;
mod cameras;
mod materials;
mod meshes;
mod nodes;
mod places;

use anyhow::{Result, ensure};
use gltf::{
    Glb,
    binary::Header,
    json::{Asset, Root, Scene},
};
use serde::Serialize;
use serde_json::value::to_raw_value;

use self::{
    binary::{BinaryChunk, TOO_LARGE},
    meshes::MeshWriter,
    nodes::PreciseNode,
};
use super::model::Model;

/// The crate's document, with nodes that can hold map coordinates in place of its own.
#[derive(Serialize)]
struct PreciseRoot {
    #[serde(flatten)]
    root: Root,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<PreciseNode>,
}

/// Writes what the model shows as it stands, with each level of detail at its finest.
pub fn write(model: &Model) -> Result<Vec<u8>> {
    let (mut root, mut binary, mut meshes) = (Root::default(), BinaryChunk::default(), MeshWriter::new(model));
    let (places, about) = (model.places(None), &model.about);
    let mut roots = nodes::add(&mut root, model, &places, |node| meshes.add(node, &mut binary))?;
    root.meshes = meshes.written;
    animation::add(&mut root, model, &mut binary);
    materials::add(&mut root, model, &mut binary)?;
    cameras::add(&mut root, model, &places);
    let nodes = nodes::below_origin(std::mem::take(&mut root.nodes), &mut roots, model.origin);
    let extras = (!about.extras.is_null()).then(|| to_raw_value(&about.extras)).transpose()?;
    root.scene = Some(root.push(Scene { name: about.name.clone(), nodes: roots, extras, extensions: None }));
    let generator = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));
    root.asset = Asset { generator: Some(generator.into()), copyright: about.copyright.clone(), ..Asset::default() };

    let bin = binary.finish(&mut root);
    let json = serde_json::to_vec(&PreciseRoot { root, nodes })?;
    // The headers and the padding take at most 31 bytes.
    ensure!(u32::try_from(json.len() + bin.len() + 31).is_ok(), TOO_LARGE);
    // The crate works out the length as it writes.
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    Ok(Glb { header, json: json.into(), bin: (!bin.is_empty()).then(|| bin.into()) }.to_vec()?)
}
