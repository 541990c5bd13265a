//! Maps in a zip archive, which is also what KMZ is.

use std::{collections::BTreeMap, io::Cursor, path::Path};

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use crate::formats::{
    limits::{self, CROP_MAP},
    map::{Contents, KINDS, MapFile, companion_endings, unread},
    names, suggest,
    unpack::{self, DAMAGED},
};

const MAPS: [&str; 6] = ["gpkg", "shp", "kml", "geojson", "osm", "pbf"];
/// These may be maps, or only notes that came with one.
const PERHAPS_MAPS: [&str; 4] = ["csv", "tsv", "json", "dbf"];
/// These are opened only to say what they are.
const OTHERS: [&str; 9] = ["dwg", "dxf", "ifc", "gml", "parquet", "las", "laz", "tif", "tiff"];

/// Every layer of every map in the archive. `open` reads one file.
pub(crate) fn read(file: MapFile, open: fn(MapFile) -> Result<Contents>) -> Result<Contents> {
    let mut archive =
        ZipArchive::new(Cursor::new(file.bytes)).with_context(|| format!("as a zip archive, {DAMAGED}"))?;
    let all = archive.file_names().map(|name| name.unwrap_or_default().into_owned()).zip(0..);
    // macOS adds a hidden twin of each file.
    let is_shown = |name: &str| !name.starts_with("__MACOSX") && !names::split(name).1.starts_with('.');
    let members: BTreeMap<String, (String, usize)> =
        all.filter(|(name, _)| is_shown(name)).map(|(name, index)| (name.to_lowercase(), (name, index))).collect();
    ensure!(!members.contains_key("xl/workbook.xml") && !members.contains_key("content.xml"), unread::WORKBOOK);
    let ending = |name: &str| names::ending(Path::new(name));
    let beside = |name: &str, ending: &str| members.get(&format!("{}.{ending}", name.rsplit_once('.')?.0));
    let ending_in = |endings: &[&str]| -> Vec<&String> {
        let is_companion = |name: &str| ending(name) == "dbf" && beside(name, "shp").is_some();
        members.keys().filter(|name| endings.contains(&&*ending(name)) && !is_companion(name)).collect()
    };
    let mut wanted = [ending_in(&MAPS), ending_in(&PERHAPS_MAPS)].concat();
    if let Some(cure) = members.keys().find_map(|name| unread::by_ending(&ending(name))).filter(|_| wanted.is_empty()) {
        bail!("{cure}");
    } else if wanted.is_empty() {
        wanted.extend(ending_in(&OTHERS).first());
    }
    limits::check_layers(wanted.len())?;

    // One allowance serves the whole archive, since its members may all be the same packed bytes.
    let mut allowance = unpack::Allowance::new(file.bytes.len() as u64);
    let mut unpacked = |index| {
        let member = archive.by_index(index).context("the zip archive cannot be opened here; unpack it first")?;
        allowance.read(member, CROP_MAP)
    };
    let (mut tables, mut failures) = (Vec::new(), Vec::new());
    for &key in &wanted {
        let (name, index) = &members[key];
        let companions = companion_endings(&ending(key)).iter().filter_map(|&own| Some((own, beside(key, own)?.1)));
        let companions = companions.map(|(own, index)| Ok((own, unpacked(index)?))).collect::<Result<_>>()?;
        let own_stem = Path::new(names::split(name).1).file_stem().unwrap_or_default().to_string_lossy();
        let stem = if own_stem == "doc" { file.stem } else { &own_stem };
        match open(MapFile { stem, bytes: &unpacked(*index)?, companions: &companions, ..file }) {
            Ok(Contents::Osm(map)) if ending_in(&MAPS).len() <= 1 => return Ok(Contents::Osm(map)),
            Ok(Contents::Osm(_)) => bail!("the zip archive holds {name} beside other maps; unpack it and give each"),
            Ok(Contents::Tables(own, doubts)) => {
                tables.extend(own);
                failures.extend(doubts);
            }
            // GDAL puts each layer of a KMZ in a file of its own, and only links to them from the first.
            Err(error) if error.to_string() == super::kml::LINKED && ending_in(&["kml"]).len() > 1 => {}
            Err(error) if MAPS.contains(&&*ending(key)) || wanted.len() == 1 => return Err(error.context(name.clone())),
            Err(error) => failures.push(format!("{name} is left out: {error:#}")),
        }
    }
    limits::check_layers(tables.len())?;
    if tables.is_empty() {
        let held = if failures.is_empty() { members.into_values().map(|(name, _)| name).collect() } else { failures };
        bail!("the zip archive holds no map ({}); {KINDS}", suggest::some_of(&held));
    }
    super::distinguish(&mut tables);
    Ok(Contents::Tables(tables, failures))
}
