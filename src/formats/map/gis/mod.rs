//! The files that GIS programs and spreadsheets save, each read into tables.

pub(super) mod archive;
mod csv;
mod dbf;
mod geopackage;
mod kml;
mod positions;
mod shapefile;
mod wkb;
mod xml;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Contents, MapFile, register::Table};
use crate::formats::{guard::guarded, names, text};

/// None for a file of another kind.
pub(super) fn read_binary(file: MapFile) -> Option<Result<Contents>> {
    Some(match file.bytes {
        bytes if bytes.starts_with(b"SQLite format 3") => guarded(|| geopackage::read(file)),
        [0, 0, 0x27, 0x0a, ..] => guarded(|| shapefile::read(file)).map(Contents::from),
        bytes if dbf::is_table(bytes) => guarded(|| dbf::read_alone(file)).map(Contents::from),
        _ => return None,
    })
}

/// None for text of another kind.
pub(super) fn read_text(text: &str, file: MapFile) -> Option<Result<Contents>> {
    if text.trim_start().starts_with('<') {
        kml::is_kml(text).then(|| kml::read(text, file.stem))
    } else {
        csv::read(text, file).transpose().map(|table| table.map(Contents::from))
    }
}

/// Numbers the layers that share a name, so that a scene can choose each.
fn distinguish(tables: &mut [Table]) {
    let mut taken = FxHashSet::default();
    for table in tables {
        table.name =
            names::unique(&table.name, |number| format!("{} {number}", table.name), |name| taken.contains(name));
        taken.insert(table.name.clone());
    }
}

/// The text of the `.prj` beside a file.
fn projection(file: MapFile) -> Option<String> {
    let text = String::from_utf8_lossy(&text::unmarked(file.companions.get("prj")?)).trim().to_owned();
    Some(text).filter(|text| !text.is_empty())
}
