//! What a table holds, in words for someone who has to map its fields.

use anyhow::{Result, ensure};

use super::{Table, details::Details, fields::FieldMapping, kinds, table::NO_GEOMETRY, values};
use crate::formats::{
    map::data::tidied,
    scene::{LayerKind, MapLayer},
    suggest,
};

const MOST_FIELDS: usize = 80;
/// Values that are shown of each field, letters of each value, and rows that they are drawn from.
const SAMPLES: usize = 4;
const LETTERS: usize = 28;
const ROWS: usize = 500;

/// Lines for a scene file: each field, some of its values, and what it is read as.
pub(crate) fn comments(table: &Table, layer: &MapLayer) -> Vec<String> {
    let Ok(mapping) = FieldMapping::new(table, &layer.fields) else { return Vec::new() };
    if mapping.tagged {
        return Vec::new();
    }
    let details = Details::new(table, &mapping, layer.kind);
    let kind = layer.kind.or_else(|| kinds::main_kind(table, &mapping));
    let what = match kind {
        _ if layer.join.is_some() => "joined to the layer above".to_owned(),
        Some(kind) => format!("read as {}", format!("{kind:?}").to_lowercase()),
        None => "which need a `kind` or `fields`".to_owned(),
    };
    let mut lines = vec![format!("{} rows, {what}. Their fields, with sample values:", table.records.len())];
    let own = table.columns().into_iter().filter(|column| !table.joined.columns.iter().any(|it| it == column));
    for column in own.take(MOST_FIELDS) {
        let rows = table.records.iter().step_by(1 + table.records.len() / ROWS);
        let mut samples: Vec<String> = Vec::new();
        for value in rows.filter_map(|row| row.properties.get(column)).filter(|value| !values::is_blank(value)) {
            let sample = format!("\"{}\"", tidied(&value.chars().take(LETTERS).collect::<String>()));
            if samples.len() < SAMPLES && !samples.contains(&sample) {
                samples.push(sample);
            }
        }
        let kind = kind.unwrap_or(LayerKind::Buildings);
        let target = details.target_of(column, kind).or_else(|| mapping.target_of(column));
        let target = target.map(|target| format!(" (read as {target})")).unwrap_or_default();
        let samples = if samples.is_empty() { "empty".to_owned() } else { samples.join(", ") };
        lines.push(format!("  {}{target}: {samples}", tidied(column)));
    }
    lines
}

/// What the scene must say if nothing in the table can be used; none if a mapping would not help.
pub(crate) fn lack(table: &Table, is_alone: bool) -> Result<Option<String>> {
    let columns = table.columns();
    let fields = if columns.is_empty() { "none".to_owned() } else { suggest::some_of(&columns) };
    if table.has_shapes() {
        return Ok(Some(format!(
            "no field says what its features are; give its layer a `kind` (entrances, trees, paths or places) or \
             `fields` in the scene file. Its fields are {fields}"
        )));
    } else if columns.is_empty()
        || table.records.iter().any(|row| row.shapes.as_ref().is_err_and(|it| it != NO_GEOMETRY))
    {
        return Ok(None);
    }
    let is_decimal = |cell: &str| cell.replace(',', ".").parse::<f64>().is_ok();
    let is_numeric =
        |column: &&&str| table.records.iter().filter_map(|row| row.properties.get(column)).take(1).any(is_decimal);
    let lack = format!(
        "it has no geometry, no columns of coordinates and no key in common with a register; name the columns with \
         `fields = {{ x = \"...\", y = \"...\" }}` in the scene file, or give it after a register and name the key \
         with `join`. Its fields are {fields}"
    );
    ensure!(!is_alone || columns.iter().take(MOST_FIELDS).filter(is_numeric).count() >= 2, lack);
    Ok(Some(lack))
}
