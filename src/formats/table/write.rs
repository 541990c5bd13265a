//! Writing the table for a spreadsheet.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{COLUMNS, Correction, HINTS, TWIN, cell, places};

/// One building, as the table is written.
#[derive(Clone, Debug, Default)]
pub struct BuildingRow {
    /// The building as it stands.
    pub current: Correction,
    /// Those of its values that are corrections already, and must stay so.
    pub corrected: Correction,
    /// Hints, which are never read back.
    pub height_from: String,
    pub kind: String,
    /// Square metres.
    pub area: Option<u64>,
    pub location: String,
}

/// CSV in UTF-8, with the byte order mark that Excel needs to know it.
pub fn write(rows: &[BuildingRow]) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let translated =
        rows.iter().flat_map(|row| row.corrected.place.cells().into_keys()).filter(|own| own.contains(':'));
    let translated = BTreeSet::from_iter(translated);
    let content = || places::CONTENT.into_iter().chain(translated.iter().map(String::as_str));
    let headings = ["id"].into_iter().chain(COLUMNS).chain(content()).chain(HINTS).map(str::to_owned);
    table.write_record(
        headings.chain(COLUMNS.into_iter().chain(places::MAPPED).map(|column| format!("{TWIN}{column}"))),
    )?;
    for row in rows {
        let values = || row.current.cells().into_iter().zip(row.corrected.cells());
        let [current, corrected] = [&row.current, &row.corrected].map(|own| own.place.cells());
        let mapped = |heading: &str| {
            current
                .get(heading)
                .filter(|_| places::MAPPED.contains(&heading) && !corrected.contains_key(heading))
                .cloned()
        };
        let content = content().map(|heading| corrected.get(heading).cloned().or_else(|| mapped(heading)));
        let editable = values().map(|(current, corrected)| corrected.or(current)).chain(content);
        let hints = [
            Some(row.height_from.clone()),
            Some(row.kind.clone()),
            row.area.map(|area| area.to_string()),
            Some(row.location.clone()),
        ];
        let twins = values()
            .map(|(current, corrected)| current.filter(|_| corrected.is_none()))
            .chain(places::MAPPED.map(mapped));
        let cells = [Some(row.current.id.clone())].into_iter().chain(editable).chain(hints).chain(twins);
        table.write_record(cells.map(|text| cell::guard(cell::clean(&text.unwrap_or_default()).trim())))?;
    }
    Ok(table.into_inner()?)
}
