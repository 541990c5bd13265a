//! Map files of every kind, read into one list of tagged features.

mod combine;
mod data;
mod geojson;
#[cfg(not(target_family = "wasm"))]
mod gis;
mod json;
mod layers;
mod osm;
mod register;
mod rings;
mod unread;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
pub(crate) use combine::{OpenLayer, SettledLayer, Unmapped, combine};
pub use data::*;
pub use layers::merge;
pub use osm::{OSM_CREDIT, OverpassRemark};
use register::Table;
pub(crate) use unread::by_ending as unread_by_ending;

use super::{limits, scene::MapLayer, text, unpack};

const KINDS: &str = "a map is OpenStreetMap XML or PBF, Overpass JSON, GeoJSON, a GeoPackage, a shapefile, KML or CSV";

/// A map's file, with what is needed to read it.
#[derive(Clone, Copy)]
pub(crate) struct MapFile<'a> {
    /// Without its folder and its ending. It names a layer that has no name of its own.
    pub(crate) stem: &'a str,
    pub(crate) bytes: &'a [u8],
    /// The files beside it, by their [`companion_endings`].
    pub(crate) companions: &'a BTreeMap<&'static str, Vec<u8>>,
    /// The layer's field mapping, which may name the columns that hold positions.
    pub(crate) fields: &'a BTreeMap<String, String>,
}

/// What a file holds, before the scene has had its say.
pub(crate) enum Contents {
    Osm(MapData),
    /// With warnings about what else is in the file.
    Tables(Vec<Table>, Vec<String>),
}

impl From<Table> for Contents {
    fn from(table: Table) -> Self {
        Self::Tables(vec![table], Vec::new())
    }
}

/// The endings of the files that belong with one that has this `ending`, and share the rest of its name.
pub(crate) fn companion_endings(ending: &str) -> &'static [&'static str] {
    match ending {
        "shp" => &["shx", "dbf", "prj", "cpg"],
        "dbf" => &["cpg"],
        "gpkg" => &["gpkg-wal"],
        "csv" | "tsv" | "txt" => &["prj"],
        _ => &[],
    }
}

/// Reads any map that is one file, known by its content. `fields` is a layer's field mapping, for a register.
pub fn read(bytes: &[u8], fields: &BTreeMap<String, String>) -> Result<MapData> {
    let contents = open(MapFile { stem: "", bytes, companions: &BTreeMap::new(), fields })?;
    let layer = MapLayer { fields: fields.clone(), ..MapLayer::default() };
    Ok(combine(vec![OpenLayer { label: "the map".into(), layer, contents }])?.0)
}

/// The first half of reading a scene's maps; [`combine`] is the second.
pub(crate) fn open(file: MapFile) -> Result<Contents> {
    limits::check_size(file.bytes.len() as u64)?;
    let unpacked = unpack::is_stream(file.bytes).then(|| unpack::stream(file.bytes, limits::CROP_MAP)).transpose()?;
    let file = MapFile { bytes: unpacked.as_deref().unwrap_or(file.bytes), ..file };
    #[cfg(not(target_family = "wasm"))]
    if file.bytes.starts_with(b"PK\x03\x04") {
        return gis::archive::read(file, open_unpacked);
    }
    open_unpacked(file)
}

fn open_unpacked(file: MapFile) -> Result<Contents> {
    let bytes = file.bytes;
    if bytes.get(4..15) == Some(b"\n\tOSMHeader") {
        return osm::pbf::read(bytes)?.into_map().map(Contents::Osm);
    }
    if let Some(cure) = unread::by_start(bytes) {
        bail!("{cure}");
    }
    #[cfg(not(target_family = "wasm"))]
    if let Some(contents) = gis::read_binary(file) {
        return contents;
    }
    let text = text::decode_declared(bytes);
    let is_text = bytes.starts_with(b"<?xml") || !bytes.starts_with(b"{") && !bytes.contains(&0);
    let text =
        if is_text { text? } else { text.with_context(|| format!("the file is cut off, or is not a map ({KINDS})"))? };
    let start = text.trim_start();
    ensure!(!start.is_empty(), "the file is empty; download or export it again");
    if let b'{' | json::RECORD_SEPARATOR = start.as_bytes()[0] {
        return json::read(&text, file.stem);
    }
    #[cfg(not(target_family = "wasm"))]
    if let Some(contents) = gis::read_text(&text, file) {
        return contents;
    }
    let beginning: String = start.chars().take(40).collect();
    ensure!(start.starts_with('<'), "this is not a map: it begins {beginning:?}, and {KINDS}");
    osm::xml::read(&text)?.into_map().map(Contents::Osm)
}
