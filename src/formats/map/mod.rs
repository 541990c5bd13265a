//! Map files of every kind, read into one list of tagged features.

mod data;

use std::collections::BTreeMap;

pub use data::*;

/// Reads any map format, known by its content. `fields` is a layer's field mapping, for a GeoJSON register.
pub fn read(_bytes: &[u8], _fields: &BTreeMap<String, String>) -> anyhow::Result<MapData> {
    todo!()
}

/// Several layers as one map.
pub fn merge(_layers: Vec<MapData>) -> MapData {
    todo!()
}
