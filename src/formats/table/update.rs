//! Changing one building's cells in a table that someone else has laid out.

use anyhow::{Context, Result};

use super::{COLUMNS, Correction, EMPTY, TWIN, cell, read};

/// The table with the cells in which `new` differs from `old`. All its other rows and columns stay, and so does its
/// separator. It gains the row and the columns that it lacks.
pub fn update(bytes: &[u8], old: &Correction, new: &Correction) -> Result<Vec<u8>> {
    let text = read::decode(if bytes.is_empty() { EMPTY.as_bytes() } else { bytes })?;
    let (separator, header_row, header) = read::find_header(&text).context("the table has no header row")?;
    let mut rows: Vec<Vec<String>> =
        read::rows(&text, separator).map(|(_, _, row)| row.iter().map(str::to_owned).collect()).collect();
    // A table of new places may have no ids yet.
    let ids = header.id.unwrap_or_else(|| add_column(&mut rows[header_row], "id"));
    let is_own = |row: &Vec<String>| row.get(ids).is_some_and(|id| cell::unguard(&cell::clean(id)) == new.id);
    let mut own: Vec<usize> = (header_row + 1..rows.len()).filter(|&i| is_own(&rows[i])).collect();
    if own.is_empty() {
        own.push(rows.len());
        rows.push(Vec::new());
        set(&mut rows[own[0]], ids, cell::guard(&new.id));
    }
    let changed = COLUMNS.into_iter().zip(new.cells()).zip(old.cells()).filter(|((_, new), old)| new != old);
    for ((name, text), _) in changed {
        let column = header.find(name).unwrap_or_else(|| add_column(&mut rows[header_row], name));
        // A column may be in feet.
        let has_unit =
            name.ends_with("height") && header.headings.get(column).is_some_and(|(_, unit)| !unit.is_empty());
        let text = text.map(|text| cell::guard(&text) + if has_unit { " m" } else { "" }).unwrap_or_default();
        for &row in &own {
            set(&mut rows[row], column, text.clone());
            header.find(&format!("{TWIN}{name}")).into_iter().for_each(|twin| set(&mut rows[row], twin, String::new()));
        }
    }
    let width = rows[header_row].len();
    let mut table = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::from("\u{feff}"));
    for mut row in rows {
        row.resize(row.len().max(width), String::new());
        table.write_record(row)?;
    }
    Ok(table.into_inner()?)
}

fn add_column(header: &mut Vec<String>, heading: &str) -> usize {
    header.push(heading.to_owned());
    header.len() - 1
}

fn set(row: &mut Vec<String>, column: usize, text: String) {
    row.resize(row.len().max(column + 1), String::new());
    row[column] = text;
}
