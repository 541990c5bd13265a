//! Giving one table's columns to the features of another that have the same key.

use anyhow::Result;
use geo::{InteriorPoint, Intersects};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Record, Table,
    fields::{FieldMapping, find_field, simplified},
    identity, values,
};
use crate::formats::{
    length,
    map::{Feature, Shape, Tags},
    scene::MapLayer,
    suggest,
};

/// How the name of a field that may be a key ends.
const KEY_ENDINGS: [&str; 8] = ["id", "code", "key", "ref", "no", "num", "number", "name"];
/// Fields that only count rows, and so agree between any two tables.
const COUNTERS: [&str; 5] = ["fid", "objectid", "gid", "ogcfid", "oid"];

/// The field of each table that holds the key.
pub(crate) struct Keys {
    pub(crate) own: String,
    pub(crate) host: String,
}

/// The fields that `layer` names, or else the pair with the most values in common; none if too few are.
pub(crate) fn keys(host: &Table, rows: &Table, layer: &MapLayer) -> Option<Keys> {
    let (own, others) =
        (candidates(rows, layer.join.as_ref()), candidates(host, layer.to.as_ref().or(layer.join.as_ref())));
    let pairs = own.iter().flat_map(|own| others.iter().map(move |other| (own, other)));
    let scored = pairs.filter_map(|((own, own_values), (other, other_values))| {
        let shared = own_values.intersection(other_values).count();
        // Small whole numbers agree by chance, so they count only under the same name.
        let is_alike = simplified(own) == simplified(other) || own_values.iter().any(|it| it.parse::<u32>().is_err());
        let is_unique = 2 * other_values.len() > host.records.len();
        let is_evident = is_alike && is_unique && 2 * shared >= own_values.len().min(other_values.len());
        let is_row_number = own.eq_ignore_ascii_case("id") && own_values.iter().all(|it| it.parse::<u32>().is_ok());
        (shared > 0 && (layer.join.is_some() || is_evident)).then_some(((is_row_number, !shared), own, other))
    });
    let (_, own, host) = scored.min_by_key(|(score, ..)| *score)?;
    Some(Keys { own: own.to_string(), host: host.to_string() })
}

/// The field that is named, or else those that may be keys, each with its values.
fn candidates<'a>(table: &'a Table, named: Option<&String>) -> Vec<(&'a str, FxHashSet<String>)> {
    const MOST: usize = 16;
    let columns = table.columns();
    let is_key = |column: &&str| {
        let name = simplified(column);
        KEY_ENDINGS.iter().any(|ending| name.ends_with(ending)) && !COUNTERS.contains(&&*name)
    };
    let fields = match named {
        Some(name) => Vec::from_iter(find_field(&columns, name, "join").ok()),
        None => columns.into_iter().filter(is_key).take(MOST).collect(),
    };
    fields.into_iter().map(|field| (field, table.records.iter().filter_map(|row| key(row, field)).collect())).collect()
}

/// A spreadsheet drops the zeros of `063`, and people do not keep to one case.
fn key(record: &Record, field: &str) -> Option<String> {
    let text = record.properties.get(field).filter(|text| !values::is_blank(text))?;
    Some(text.parse::<u64>().map_or_else(|_| text.to_lowercase(), |number| number.to_string()))
}

/// Why [`keys`] found nothing for a layer that names its key.
pub(crate) fn failure(rows: &Table, layer: &MapLayer) -> String {
    let own = layer.join.as_deref().unwrap_or_default();
    match find_field(&rows.columns(), own, "join") {
        Err(error) => error.to_string(),
        Ok(_) => format!(
            "no other register has a field `{}` with any of the values of `{own}`; name the field that does with `to`",
            layer.to.as_deref().unwrap_or(own)
        ),
    }
}

/// Returns a warning about the rows that belong to no feature.
pub(crate) fn join(
    host: &mut Table,
    host_layer: &MapLayer,
    rows: &mut Table,
    layer: &MapLayer,
    keys: &Keys,
) -> Result<Option<String>> {
    values::replace(rows, &layer.values)?;
    let columns = rows.columns();
    let mut fields = layer.fields.clone();
    let is_ours = |(_, field): &(String, String)| find_field(&columns, field, "fields").is_ok();
    fields.extend(host_layer.fields.clone().into_iter().filter(is_ours));
    let mapping = FieldMapping::new(rows, &fields)?;
    let sizes = ["building:levels", "height", "height_ft"].map(|target| mapping.fields_for(target)).concat();
    let amounts = ["floor_area", "floor_area_ft", "beds", "parking_spaces"].map(|it| mapping.fields_for(it)).concat();

    let mut groups: FxHashMap<String, (Vec<&Record>, bool)> = FxHashMap::default();
    for row in &rows.records {
        key(row, &keys.own).into_iter().for_each(|key| groups.entry(key).or_default().0.push(row));
    }
    let known: FxHashSet<String> = host.columns().into_iter().map(String::from).collect();
    host.joined.columns.extend(columns.iter().map(|it| it.to_string()).filter(|column| !known.contains(column)));
    host.joined.fields.extend(layer.fields.clone());
    let mut merged: FxHashMap<String, Vec<(String, String)>> = FxHashMap::default();
    for record in &mut host.records {
        let Some((key, (group, is_used))) =
            key(record, &keys.host).and_then(|key| Some((key.clone(), groups.get_mut(&key)?)))
        else {
            continue;
        };
        if !std::mem::replace(is_used, true) {
            host.joined.parts.extend(parts(record, &key, group, &mapping));
        }
        let cell = |column: &&str| {
            let cells = || group.iter().filter_map(|row| row.properties.get(column));
            let is_in = |list: &[String]| list.iter().any(|field| field == column);
            let value = match () {
                _ if is_in(&sizes) => {
                    cells().max_by_key(|cell| length::metres(cell).map(f32::to_bits)).map(String::from)
                }
                _ if is_in(&amounts) && group.len() > 1 => {
                    cells().map(|cell| cell.parse::<f64>().ok()).sum::<Option<f64>>().map(|sum| sum.to_string())
                }
                _ => cells().next().filter(|first| cells().all(|cell| cell == *first)).map(String::from),
            };
            (column.to_string(), value.unwrap_or_default())
        };
        record.properties.0.extend_from_slice(merged.entry(key).or_insert_with(|| columns.iter().map(cell).collect()));
    }
    let unused = groups.values().filter(|(_, is_used)| !is_used);
    let mut unused: Vec<&str> = unused.filter_map(|(group, _)| group[0].properties.get(&keys.own)).collect();
    unused.sort_unstable();
    let list = suggest::some_of(&unused);
    Ok((!unused.is_empty()).then(|| format!("no feature of {} has the {} of these rows: {list}", host.name, keys.own)))
}

/// Where a building's rows have outlines of their own and differ in size, each is a part of it.
fn parts(whole: &Record, key: &str, group: &[&Record], mapping: &FieldMapping) -> Vec<Feature> {
    let Some(Shape::Area(outline)) = whole.shape() else { return Vec::new() };
    let part = |row: &&Record| {
        let shape @ Shape::Area(area) = row.shape()? else { return None };
        let mut tags = mapping.tags(&row.properties, shape, false);
        tags.0.retain(|(key, _)| matches!(&**key, "height" | "building:levels"));
        let is_part = !tags.0.is_empty() && outline.intersects(&area.interior_point()?);
        let tags = Tags([("building:part".into(), "yes".into())].into_iter().chain(tags.0).collect());
        is_part.then(|| Feature { id: format!("{key}/{}", identity::fingerprint(shape)), tags, shape: shape.clone() })
    };
    let parts: Vec<Feature> = group.iter().filter_map(part).collect();
    if parts.iter().all(|part| part.tags == parts[0].tags) { Vec::new() } else { parts }
}
