//! Map files of every kind, read into one list of tagged features.

mod data;
mod geojson;
mod json;
mod layers;
mod osm;
mod rings;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
pub use data::*;
pub use layers::merge;
pub use osm::{OSM_CREDIT, OverpassRemark};

use super::{limits, text, unpack};

const KINDS: &str = "a map is OpenStreetMap XML or PBF, Overpass JSON or GeoJSON";

/// Reads any map format, known by its content. `fields` is a layer's field mapping, for a GeoJSON register.
pub fn read(bytes: &[u8], fields: &BTreeMap<String, String>) -> Result<MapData> {
    limits::check_size(bytes.len() as u64)?;
    let map = if unpack::is_stream(bytes) {
        read_unpacked(&unpack::stream(bytes, limits::CROP_MAP)?, fields)?
    } else {
        read_unpacked(bytes, fields)?
    };
    if let ([], [first, ..]) = (&map.features[..], &map.skipped[..]) {
        bail!("nothing in the map can be used; for example, {}: {}", first.id, first.reason);
    }
    Ok(map)
}

fn read_unpacked(bytes: &[u8], fields: &BTreeMap<String, String>) -> Result<MapData> {
    if bytes.get(4..15) == Some(b"\n\tOSMHeader") {
        return osm::pbf::read(bytes)?.into_map();
    }
    if let Some(cure) = other_kind(bytes) {
        bail!("{cure}");
    }
    let text = text::decode_declared(bytes);
    let is_xml = bytes.starts_with(b"<?xml");
    let text =
        if is_xml { text? } else { text.with_context(|| format!("the file is cut off, or is not a map ({KINDS})"))? };
    let start = text.trim_start();
    ensure!(!start.is_empty(), "the file is empty; download or export it again");
    match start.as_bytes()[0] {
        b'<' => osm::xml::read(&text)?.into_map(),
        b'{' | json::RECORD_SEPARATOR => json::read(&text, fields),
        _ => bail!("this is not a map: it begins {:?}, and {KINDS}", start.chars().take(40).collect::<String>()),
    }
}

/// What to do with the files that people most often take for a map.
fn other_kind(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [0, 0, 0x27, 0x0a, ..] => {
            "this is a shapefile; convert it with `ogr2ogr -t_srs EPSG:4326 map.geojson FILE.shp`, or in QGIS"
        }
        [b'S', b'Q', b'L', b'i', b't', b'e', ..] => {
            "this is a GeoPackage or another database; convert it with `ogr2ogr -t_srs EPSG:4326 map.geojson FILE`"
        }
        [b'P', b'K', 3, 4, ..] => "this is a zip archive; unpack it and give the map inside",
        [0xfd, b'7', b'z', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'7', b'z', 0xbc, ..] => {
            "the file is packed in a way other than gzip or bzip2; unpack it first"
        }
        [0xff, 0xe0, 4, b'o', b'5', ..] => "this is an o5m file; convert it with `osmium cat FILE -o map.osm.pbf`",
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => {
            "this is a TIFF, not a map; give elevation with --dem, beside a map"
        }
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] | [b'%', b'P', b'D', b'F', ..] => {
            "this is a picture, not map data; export the area from openstreetmap.org, or use `campus new --place`"
        }
        _ => return None,
    })
}
