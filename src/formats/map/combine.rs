//! From a scene's opened map files to one map: layers are chosen, placed on the Earth, joined and merged.

use std::fmt;

use anyhow::{Context, Result, bail};

use super::{
    Contents, MapData, merge,
    register::{self, Table, choice, join, placing},
};
use crate::formats::{geodesy::LatLon, scene::MapLayer};

/// One of a scene's layers, with what its file holds.
pub(crate) struct OpenLayer {
    /// What messages call the file.
    pub(crate) label: String,
    pub(crate) layer: MapLayer,
    pub(crate) contents: Contents,
}

/// A layer as a new scene file should have it, with whatever was chosen for it written out.
#[derive(Clone, Debug)]
pub(crate) struct SettledLayer {
    pub(crate) layer: MapLayer,
    /// Lines that show its fields.
    pub(crate) comments: Vec<String>,
}

/// The error when no layer can be used until its fields are mapped.
#[derive(Debug)]
pub(crate) struct Unmapped {
    pub(crate) layers: Vec<SettledLayer>,
    reasons: Vec<String>,
}

impl fmt::Display for Unmapped {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "nothing in the map can be used yet: {}", self.reasons.join("; "))
    }
}

impl std::error::Error for Unmapped {}

/// A map or a table, on its way to being merged.
struct Entry {
    label: String,
    layer: MapLayer,
    /// A register's table, until it is joined to another or becomes `map`.
    table: Option<Table>,
    map: Option<MapData>,
    comments: Vec<String>,
}

pub(crate) fn combine(layers: Vec<OpenLayer>) -> Result<(MapData, Vec<SettledLayer>)> {
    let (mut entries, mut warnings) = (Vec::new(), Vec::new());
    for OpenLayer { label, layer, contents } in layers {
        match contents {
            Contents::Osm(map) => {
                let layer = MapLayer { crs: None, ..layer };
                entries.push(Entry { label, layer, table: None, map: Some(map), comments: Vec::new() });
            }
            Contents::Tables(tables, doubts) => {
                let (chosen, listing) = choice::choose(tables, &layer).with_context(|| label.clone())?;
                warnings.extend(doubts.iter().chain(&listing).map(|doubt| format!("{label}: {doubt}")));
                let mut comments = Vec::from_iter(listing.map(|listing| format!("Here {listing}.")));
                for (layer, table) in chosen {
                    let (label, comments) = (label.clone(), std::mem::take(&mut comments));
                    entries.push(Entry { label, layer, table: Some(table), map: None, comments });
                }
            }
        }
    }
    place(&mut entries, &mut warnings)?;
    join_tables(&mut entries, &mut warnings)?;

    let mut reasons = Vec::new();
    let is_alone = entries.len() == 1;
    for Entry { label, layer, table, map, comments } in &mut entries {
        if let Some(table) = table.take() {
            comments.extend(register::summary::comments(&table, layer));
            let lack = register::summary::lack(&table, is_alone).with_context(|| label.clone())?;
            let has_shapes = table.has_shapes();
            let mut own = register::into_map(table, layer).with_context(|| label.clone())?;
            own.warnings.iter_mut().for_each(|warning| *warning = format!("{label}: {warning}"));
            match lack.filter(|_| own.features.is_empty() && (!has_shapes || register::is_unrecognised(&own))) {
                Some(lack) => reasons.push(format!("{label}: {lack}")),
                None => *map = Some(own),
            }
        }
        if let Some(([], [first, ..])) = map.as_ref().map(|map| (&map.features[..], &map.skipped[..])) {
            bail!("{label}: nothing in the map can be used; for example, {}: {}", first.id, first.reason);
        }
    }
    let (maps, settled): (Vec<_>, Vec<_>) =
        entries.into_iter().map(|Entry { map, layer, comments, .. }| (map, SettledLayer { layer, comments })).unzip();
    if maps.iter().all(Option::is_none) {
        return Err(Unmapped { layers: settled, reasons }.into());
    }
    let mut map = merge(maps.into_iter().flatten().collect());
    map.warnings.extend(warnings.into_iter().chain(reasons));
    Ok((map, settled))
}

/// Tables that do not say which system they are in go last, so that they can be laid beside the others.
fn place(entries: &mut [Entry], warnings: &mut Vec<String>) -> Result<()> {
    let mut near: Option<LatLon> = entries.iter().find_map(|entry| placing::middle_of_map(entry.map.as_ref()?));
    let mut tables: Vec<_> = (entries.iter_mut())
        .filter_map(|Entry { label, layer, table, .. }| Some((&*label, layer, table.as_mut()?)))
        .collect();
    tables.sort_by_cached_key(|(_, layer, table)| layer.crs.is_none() && placing::lacks_system(table));
    for (label, layer, table) in tables {
        let doubts = placing::place(table, &mut layer.crs, near).with_context(|| label.clone())?;
        warnings.extend(doubts.into_iter().map(|doubt| format!("{label}: {doubt}")));
        near = near.or_else(|| placing::middle_of_table(table));
    }
    Ok(())
}

/// A table with a `join`, or with no geometry, gives its columns to the nearest register that has its key.
fn join_tables(entries: &mut [Entry], warnings: &mut Vec<String>) -> Result<()> {
    for index in 0..entries.len() {
        let Entry { label, layer, table, .. } = &mut entries[index];
        let Some(mut rows) = table.take_if(|table| layer.join.is_some() || !table.has_shapes()) else { continue };
        let (label, mut layer) = (label.clone(), layer.clone());
        let mut hosts = (0..index).rev().chain(index + 1..entries.len());
        let found = hosts.find_map(|host| {
            let table = entries[host].table.as_ref().filter(|table| table.has_shapes())?;
            Some((host, join::keys(table, &rows, &layer).filter(|_| entries[host].layer.join.is_none())?))
        });
        let Some((host, keys)) = found else {
            if layer.join.is_some() {
                bail!("{label}: {}", join::failure(&rows, &layer));
            }
            entries[index].table = Some(rows);
            continue;
        };
        let Entry { table: Some(table), layer: host_layer, .. } = &mut entries[host] else { continue };
        let doubt = join::join(table, host_layer, &mut rows, &layer, &keys).with_context(|| label.clone())?;
        warnings.extend(doubt.map(|doubt| format!("{label}: {doubt}")));
        layer.to = Some(keys.host).filter(|host| *host != keys.own);
        layer.join = Some(keys.own);
        entries[index].comments.extend(register::summary::comments(&rows, &layer));
        entries[index].layer = layer;
    }
    Ok(())
}
