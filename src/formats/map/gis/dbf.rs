//! dBASE tables, which hold a shapefile's fields.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use shapefile::dbase::{
    CodePageMark, FieldIndex, FieldValue, File,
    encoding::{DynEncoding, EncodingRs},
};

use crate::formats::{
    limits,
    map::{
        MapFile,
        register::{Properties, Record, Table},
    },
    unpack::DAMAGED,
};

/// Where the header names the code page.
const CODE_PAGE: usize = 29;

/// It has no signature, only a version and a date.
pub(super) fn is_table(bytes: &[u8]) -> bool {
    matches!(bytes, [3, _, 1..=12, 1..=31, ..]) && bytes.len() > 64
}

/// A table with no shapefile, to be joined to another layer.
pub(super) fn read_alone(file: MapFile) -> Result<Table> {
    let records = rows(file.bytes, file)?.into_iter().flatten().map(|row| Record::new(row, None));
    let mut table = Table::new(file.stem, records.collect());
    super::positions::add(&mut table, file.fields);
    Ok(table)
}

/// None for each row that is marked as deleted, since it still counts against the shapes.
pub(super) fn rows(bytes: &[u8], file: MapFile) -> Result<Vec<Option<Properties>>> {
    let declared = encoding(bytes, file)?;
    let is_declared = declared.is_some();
    let encoding = declared.unwrap_or(EncodingRs::from(UTF_8).into());
    let mut table = File::open_with_encoding(Cursor::new(bytes), encoding).context(DAMAGED)?;
    let names: Vec<String> = table.fields().iter().map(|field| field.name().to_owned()).collect();
    let width = 1 + table.fields().iter().map(|field| usize::from(field.length()).max(1)).sum::<usize>();
    ensure!(table.num_records().saturating_mul(width) + 32 * (names.len() + 1) < bytes.len(), DAMAGED);
    limits::check_elements(table.num_records())?;
    let read = |index| {
        let mut row = table.record(index).context(DAMAGED)?;
        if row.is_deleted().context(DAMAGED)? {
            return Ok(None);
        }
        let mut properties = Properties::default();
        for (field, name) in names.iter().enumerate() {
            // A date of zeros, or a memo whose file is elsewhere, is only a blank.
            let value = row.read_field(FieldIndex(field)).ok().and_then(text).unwrap_or_default();
            ensure!(
                is_declared || !value.contains(char::REPLACEMENT_CHARACTER),
                "row {} is not UTF-8, and no encoding is named; put a .cpg file beside it that holds one, such as 1252",
                index + 1
            );
            properties.push(name, &value);
        }
        Ok(Some(properties))
    };
    let count = bytes.get(4..8).and_then(|count| count.try_into().ok()).map_or(0, u32::from_le_bytes);
    (0..count as usize).map(read).collect()
}

/// From the `.cpg`, or else from the header.
fn encoding(bytes: &[u8], file: MapFile) -> Result<Option<DynEncoding>> {
    let name = file.companions.get("cpg").map(|name| String::from_utf8_lossy(name)).unwrap_or_default();
    let name = name.trim_start_matches('\u{feff}').trim().trim_start_matches("ANSI ");
    if !name.is_empty() {
        let label =
            |label: String| Some(EncodingRs::from(Encoding::for_label_no_replacement(label.as_bytes())?).into());
        let known = DynEncoding::from_name(name).or_else(|| label(name.into())).or_else(|| label(format!("cp{name}")));
        return known
            .map(Some)
            .with_context(|| format!("the .cpg names the unknown encoding {name:?}; export it as UTF-8"));
    }
    Ok(match bytes.get(CODE_PAGE).copied().unwrap_or_default() {
        // These mean "ANSI", and GDAL writes the first by default.
        0x57..=0x59 => Some(EncodingRs::from(WINDOWS_1252).into()),
        mark => DynEncoding::from_name(&format!("{:?}", CodePageMark::from(mark)).replace("CP950", "BIG5")),
    })
}

fn text(value: FieldValue) -> Option<String> {
    Some(match value {
        FieldValue::Character(text) => text?,
        FieldValue::Memo(text) => text,
        FieldValue::Numeric(number) => number?.to_string(),
        FieldValue::Float(number) => number?.to_string(),
        FieldValue::Integer(number) => number.to_string(),
        FieldValue::Double(number) | FieldValue::Currency(number) => number.to_string(),
        FieldValue::Logical(yes) => (if yes? { "yes" } else { "no" }).into(),
        FieldValue::Date(date) => date.map(|date| format!("{}-{:02}-{:02}", date.year(), date.month(), date.day()))?,
        FieldValue::DateTime(_) => return None,
    })
}
