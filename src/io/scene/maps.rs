//! A scene's map files, with those that lie beside them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::{source::SceneSource, storage::SceneStorage};
use crate::{
    formats::{
        limits,
        map::{self, MapData, MapFile, OpenLayer, SettledLayer},
        names,
        scene::MapLayer,
    },
    io::files,
};

/// All the layers as one map, and each as a new scene file should have it.
pub(super) fn read(source: &SceneSource) -> Result<(MapData, Vec<SettledLayer>)> {
    let layers: Vec<_> = source.file.layers.par_iter().map(|layer| open(&source.storage, layer)).collect();
    map::combine(layers.into_iter().collect::<Result<_>>()?)
}

fn open(storage: &SceneStorage, layer: &MapLayer) -> Result<OpenLayer> {
    let (label, name) = (storage.label(&layer.file), Path::new(names::split(&layer.file).1));
    if let Some(cure) = map::unread_by_ending(&names::ending(name)) {
        bail!("{label}: {cure}");
    }
    let bytes = storage.read_with(&layer.file, read_file)?;
    let beside = storage.path(&layer.file).map(|path| companions(&path)).unwrap_or_default();
    let companions: BTreeMap<_, _> =
        beside.into_iter().map(|(ending, path)| Ok((ending, read_file(&path)?))).collect::<Result<_>>()?;
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let file = MapFile { stem: &stem, bytes: &bytes, companions: &companions, fields: &layer.fields };
    Ok(OpenLayer { contents: map::open(file).with_context(|| label.clone())?, label, layer: layer.clone() })
}

pub(super) fn read_file(path: &Path) -> Result<Vec<u8>> {
    files::read_up_to(path, limits::MAX_BYTES, limits::CROP_MAP)
}

/// The files that belong with a map, such as a shapefile's `.dbf`, each with its ending in lower case.
pub(super) fn companions(map: &Path) -> Vec<(&'static str, PathBuf)> {
    let endings = map::companion_endings(&names::ending(map)).iter();
    endings.filter_map(|&ending| Some((ending, beside(map, ending)?))).collect()
}

/// The shapefile that a file is a part of, or else the file itself.
pub(super) fn main_file(path: &Path) -> PathBuf {
    let is_part =
        [map::companion_endings("shp"), &["sbn", "sbx", "qix", "qmd"]].concat().contains(&&*names::ending(path));
    beside(path, "shp").filter(|_| is_part).unwrap_or_else(|| path.to_owned())
}

fn beside(path: &Path, ending: &str) -> Option<PathBuf> {
    [ending.to_owned(), ending.to_uppercase()].map(|own| path.with_extension(own)).into_iter().find(|it| it.is_file())
}
