//! A file's JSON, as the `gltf` crate's types.
//!
//! It is not validated as a whole, since a fault matters only in what is drawn. The crate's wrappers and iterators panic
//! on such a document, so each index is checked by [`entry`] as it is followed.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gltf::{
    Glb,
    json::{Extras, Index, Root},
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, value::RawValue};

use super::lenient;
use crate::formats::{text::without_place, unpack::DAMAGED};

const VERSION_1: &str = "this is glTF 1.0; convert it to 2.0, as with `gltf-pipeline -i old.gltf -o new.glb`";

/// A node's place in 64 bits, since it may be in map coordinates. The crate reads only 32.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct NodeTransform {
    pub(crate) matrix: Option<[f64; 16]>,
    pub(crate) translation: [f64; 3],
    pub(crate) rotation: [f64; 4],
    pub(crate) scale: Option<[f64; 3]>,
}

/// Splits a GLB file. Its header and what follows its chunks may be wrong, so the crate is shown neither.
pub(crate) fn container(bytes: &mut [u8]) -> Result<Glb<'_>> {
    let [_, version, length, json_length, kind, ..] = bytes.as_chunks_mut().0 else { bail!(DAMAGED) };
    ensure!(u32::from_le_bytes(*version) != 1, VERSION_1);
    (*version, *length, *kind) = (2_u32.to_le_bytes(), 20_u32.to_le_bytes(), *b"JSON");
    let json_end = (u32::from_le_bytes(*json_length) as usize).saturating_add(20).min(bytes.len());
    let has_binary = bytes.get(json_end + 4..json_end + 8) == Some(b"BIN\0");
    Glb::from_slice(if has_binary { bytes } else { &bytes[..json_end] }).map_err(|error| match error {
        gltf::Error::Binary(gltf::binary::Error::ChunkLength { length, length_read, .. }) => {
            anyhow!("a chunk claims {length} bytes where {length_read} are left; {DAMAGED}")
        }
        other => other.into(),
    })
}

/// The document, and the place of each of its nodes.
pub(crate) fn parse(name: &str, text: &str) -> Result<(Root, Vec<NodeTransform>)> {
    let invalid = |line: usize, column: usize, error: &serde_json::Error| {
        anyhow!("{name}:{line}:{}: this is not valid glTF: {}", column.max(1), without_place(error))
    };
    let located = |(error, address): (_, *const u8)| {
        let before = text.get(..address.addr().wrapping_sub(text.as_ptr().addr())).unwrap_or_default();
        invalid(before.split('\n').count(), before.rsplit('\n').next().unwrap_or_default().len() + 1, &error)
    };
    let members: BTreeMap<String, &RawValue> =
        serde_json::from_str(text).map_err(|error| invalid(error.line(), error.column(), &error))?;
    let member = |key: &str| members.get(key).map(|raw| raw.get());
    let asset: Value = member("asset").and_then(|asset| serde_json::from_str(asset).ok()).unwrap_or_default();
    match asset["version"].to_string().trim_matches('"').chars().next() {
        Some('1') => bail!("{name}: {VERSION_1}"),
        Some('2') => {}
        _ => bail!("{name} is not glTF 2.0: its `asset.version` does not say so"),
    }
    let root: Root = lenient::parse(text).map_err(located)?;
    if let Some(least) = root.asset.min_version.as_ref().filter(|&least| least != "2.0") {
        bail!("{name} needs a reader of glTF {}; export it again as glTF 2.0", least.escape_debug());
    }
    let transforms = lenient::parse(member("nodes").filter(|_| !root.nodes.is_empty()).unwrap_or("[]"));
    Ok((root, transforms.map_err(located)?))
}

/// An entry of the list that the file calls `name`.
pub(crate) fn entry<'a, T>(list: &'a [T], name: &str, index: Index<T>) -> Result<&'a T> {
    list.get(index.value()).with_context(|| format!("there is no {name}[{index}]: the file has {}", list.len()))
}

/// A member of an extension that the crate does not know, or with an empty `pointer` all of it.
pub(crate) fn extension<T: DeserializeOwned>(
    others: Option<&Map<String, Value>>,
    name: &str,
    pointer: &str,
) -> Result<Option<T>> {
    let value = others.and_then(|others| others.get(name)?.pointer(pointer)).filter(|value| !value.is_null());
    let parsed = value.map(|value| lenient::parse(&value.to_string())).transpose();
    parsed.map_err(|(error, _)| anyhow!("its {} is not valid: {}", name.escape_debug(), without_place(&error)))
}

pub(crate) fn extras(extras: &Extras) -> Value {
    extras.as_ref().and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default()
}
