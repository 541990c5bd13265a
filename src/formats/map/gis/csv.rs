//! CSV, however a spreadsheet saved it.

use anyhow::{Result, ensure};
use csv::StringRecord;

use super::positions;
use crate::formats::{
    limits,
    map::{
        MapFile,
        register::{Properties, Record, Table},
    },
    table::{cell, rows},
};

/// Rows among which the header is looked for, and bytes.
const ROWS_ABOVE: usize = 50;
const BYTES_ABOVE: usize = 1 << 20;
const MOST_COLUMNS: usize = 2000;

/// None for text that is no table.
pub(super) fn read(text: &str, file: MapFile) -> Result<Option<Table>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let Some((separator, above, header)) = find_header(&text[..text.floor_char_boundary(BYTES_ABOVE)], file) else {
        return Ok(None);
    };
    ensure!(header.len() <= MOST_COLUMNS, "the table is past the limit of {MOST_COLUMNS} columns");
    let headings: Vec<String> = header.iter().map(cell::clean).collect();
    let mut records = Vec::new();
    let mut rows = rows(&text, separator).skip(above + 1).peekable();
    while let Some((line, start, row)) = rows.next() {
        let end = rows.peek().map_or(text.len(), |next| next.1);
        let is_open = rows.peek().is_none() || row.iter().any(|cell| cell.contains('\n'));
        let begins_quoted =
            |cell: &str| text[start..end].contains(&format!("\"{}", cell.lines().next().unwrap_or_default()));
        ensure!(
            !(is_open && text[start..end].matches('"').count() % 2 == 1 && row.iter().any(begins_quoted)),
            "line {line}: a quotation mark opens here and is never closed, so the file may be cut off"
        );
        ensure!(
            row.iter().skip(header.len()).all(str::is_empty),
            "line {line}: this row has more cells than the header; put a cell in quotes if it holds `{}`",
            char::from(separator)
        );
        if row != header && row.iter().any(|cell| !cell.is_empty()) {
            let mut properties = Properties::default();
            // The first row shows every column, and the others need only those with values.
            let cells = headings.iter().zip(row.iter().chain(std::iter::repeat(""))).take(match records.is_empty() {
                true => header.len(),
                false => row.len(),
            });
            for (heading, value) in
                cells.filter(|(heading, value)| !heading.is_empty() && (records.is_empty() || !value.is_empty()))
            {
                properties.push(heading, &cell::unguard(&cell::clean(value)));
            }
            records.push(Record::new(properties, None));
            limits::check_elements(records.len())?;
        }
    }
    ensure!(!records.is_empty(), "the table has a header and no rows; export it again");
    let mut table = Table { system: super::projection(file), ..Table::new(file.stem, records) };
    positions::add(&mut table, file.fields);
    Ok(Some(table))
}

/// The separator, the number of rows above the header, and the header. That is the first row to name columns of
/// coordinates, or else the first of the widest, since a title has fewer cells.
fn find_header(text: &str, file: MapFile) -> Option<(u8, usize, StringRecord)> {
    let found = b",;\t|".iter().filter_map(|&separator| {
        let rows: Vec<StringRecord> = rows(text, separator).take(ROWS_ABOVE).map(|(_, _, row)| row).collect();
        let width = |row: &StringRecord| row.iter().filter(|cell| !cell.is_empty()).count();
        let has_positions = |row: &StringRecord| positions::are_named(&Vec::from_iter(row), file.fields);
        if let Some(above) = rows.iter().position(has_positions) {
            return Some(((true, width(&rows[above])), separator, above, rows[above].clone()));
        }
        let widest = rows.iter().map(width).max().filter(|&widest| widest > 1)?;
        let above = rows.iter().position(|row| width(row) > 1 && 2 * width(row) > widest)?;
        let alike = rows[above + 1..].iter().filter(|row| row.len() == rows[above].len()).count();
        let is_table = 2 * alike > rows.len() - above - 1;
        is_table.then(|| ((false, width(&rows[above])), separator, above, rows[above].clone()))
    });
    found.max_by_key(|(score, ..)| *score).map(|(_, separator, above, header)| (separator, above, header))
}
