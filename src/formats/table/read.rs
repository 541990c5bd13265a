//! Reading the table, however a spreadsheet saved it.

use std::collections::{HashMap, hash_map::Entry};

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};

use super::{COLUMNS, Correction, HINTS, PlaceRow, TWIN, cell, places};
use crate::formats::{length, place, style::Addition, suggest, text};

/// What stands under `id` in a repeated header, or in a row that a spreadsheet sums up.
const NOT_IDS: [&str; 8] = ["id", "total", "totals", "subtotal", "grand total", "sum", "average", "count"];

/// Columns that staff keep for themselves, as is any whose heading begins with `#`.
const PRIVATE: [&str; 4] = ["note", "notes", "comment", "comments"];

/// The corrections in a table, and warnings about what else it holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CorrectionTable {
    /// Only the rows that change something.
    pub corrections: Vec<Correction>,
    /// About cells and columns that made no sense and were left out.
    pub warnings: Vec<String>,
}

/// `name` is what messages call the file.
pub fn read(name: &str, bytes: &[u8]) -> Result<CorrectionTable> {
    ensure!(!bytes.starts_with(b"PK\x03\x04"), "{name} is a workbook; save the sheet as CSV UTF-8");
    let text = decode(bytes).with_context(|| name.to_owned())?;
    let (separator, header_row, header) = find_header(&text).with_context(|| {
        format!("{name} has no header row; it needs a column `id` and at least one of {}", COLUMNS.join(", "))
    })?;
    let mut table = CorrectionTable { warnings: header.check(name)?, ..CorrectionTable::default() };
    let mut seen = HashMap::new();
    let mut rows = rows(&text, separator).skip(header_row + 1).peekable();
    while let Some((line, start, row)) = rows.next() {
        let runs_on = row.iter().any(|cell| cell.contains('\n'));
        let end = rows.peek().map_or(text.len(), |next| next.1);
        let unclosed = runs_on && text[start..end].matches('"').count() % 2 == 1;
        ensure!(!unclosed, "{name}:{line}: a quotation mark opens here and is never closed");
        ensure!(
            row.iter().skip(header.headings.len()).all(str::is_empty),
            "{name}:{line}: this row has more cells than the header; put a cell in quotes if it holds `{}`",
            char::from(separator)
        );
        let mut warn = |problem: String| table.warnings.push(format!("{name}:{line}: {problem}"));
        let Some(correction) = header.correction(&row, &mut warn) else { continue };
        match seen.entry(correction.id.clone()) {
            Entry::Vacant(entry) => {
                entry.insert((line, table.corrections.len()));
                table.corrections.push(correction);
            }
            Entry::Occupied(entry) => {
                let (first, index) = *entry.get();
                let id = &correction.id;
                ensure!(
                    table.corrections[index] == correction,
                    "{name}:{line}: {id} is also on line {first}; keep one row"
                );
            }
        }
    }
    Ok(table)
}

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    Ok(text::decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Each row with its line and its first byte.
pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = (u64, usize, StringRecord)> {
    let reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    reader.into_records().flatten().filter_map(|row| {
        let position = row.position()?;
        let start = text.floor_char_boundary(position.byte() as usize);
        let blank_lines = text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        Some((position.line() + blank_lines as u64, start, row))
    })
}

/// The separator is whichever one makes a header of some row.
pub(super) fn find_header(text: &str) -> Option<(u8, usize, Header)> {
    const ROWS_ABOVE: usize = 100;
    let found = b",;\t|".iter().filter_map(|&separator| {
        let mut rows = rows(text, separator).take(ROWS_ABOVE).enumerate();
        rows.find_map(|(i, (line, _, row))| Some((separator, i, Header::of(&row, line)?)))
    });
    found.min_by_key(|(_, _, header)| header.line)
}

pub(super) struct Header {
    line: u64,
    /// Each heading in our own spelling, with the unit that it gives in brackets.
    pub(super) headings: Vec<(String, String)>,
    /// A table of new places needs none.
    pub(super) id: Option<usize>,
    /// Where each of [`COLUMNS`] is, and its twin.
    columns: [[Option<usize>; 2]; COLUMNS.len()],
}

impl Header {
    fn of(row: &StringRecord, line: u64) -> Option<Self> {
        let headings: Vec<_> = row.iter().map(heading).collect();
        let find = |name: &str| headings.iter().position(|(heading, _)| heading == name);
        let columns = COLUMNS.map(|column| [find(column), find(&format!("{TWIN}{column}"))]);
        let has = |wanted: &dyn Fn(&str) -> bool| {
            headings.iter().any(|(own, _)| places::column(own).is_some_and(|it| wanted(it.0)))
        };
        let is_header = match find("id") {
            Some(_) => columns.iter().any(|[column, _]| column.is_some()) || has(&|_| true),
            None => find("name").is_some() && has(&|column| matches!(column, "location" | "latitude" | "in")),
        };
        let id = find("id");
        is_header.then_some(Self { line, headings, id, columns })
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|(heading, _)| heading == name)
    }

    /// Fails on a repeated column, and warns of any that is not read.
    fn check(&self, name: &str) -> Result<Vec<String>> {
        let line = self.line;
        let names = || self.headings.iter().map(|(heading, _)| heading.as_str());
        if let Some(column) =
            COLUMNS.into_iter().chain(["id"]).find(|column| names().filter(|own| own == column).count() > 1)
        {
            bail!("{name}:{line}: there are two columns for `{column}`; keep one");
        }
        let known = || COLUMNS.into_iter().chain(["id"]).chain(places::headings());
        let is_unread = |heading: &&str| {
            let is_ours = known().chain(HINTS).any(|own| own == *heading)
                || heading.starts_with(TWIN)
                || heading.ends_with(" from");
            !(is_ours
                || heading.is_empty()
                || heading.starts_with('#')
                || PRIVATE.contains(heading)
                || places::column(heading).is_some())
        };
        let warning = |typed: &str| {
            let help = match suggest::nearest(typed, known().filter(|own| names().all(|other| other != *own))) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the choices are {}", [&COLUMNS[..], &places::CONTENT].concat().join(", ")),
            };
            format!(
                "{name}:{line}: the column `{typed}` is not read (begin its heading with # if that is meant); {help}"
            )
        };
        Ok(names().filter(is_unread).map(warning).collect())
    }

    /// None for a row that changes nothing.
    fn correction(&self, row: &StringRecord, warn: &mut dyn FnMut(String)) -> Option<Correction> {
        let text =
            |index: Option<usize>| Some(cell::unguard(&cell::clean(row.get(index?)?))).filter(|text| !text.is_empty());
        let id = text(self.id);
        if id.as_deref().is_some_and(|id| NOT_IDS.contains(&&*heading(id).0)) {
            return None;
        }
        let [
            name,
            height,
            floors,
            roof,
            facade,
            colour,
            description,
            roof_material,
            roof_colour,
            roof_height,
            additions,
        ] = self.columns.map(|columns| columns.map(text));
        let [unit, roof_unit] =
            ["height", "roof height"].map(|name| self.find(name).map_or("", |column| &*self.headings[column].1));
        let cells =
            self.headings.iter().enumerate().filter_map(|(i, (heading, _))| Some((heading.as_str(), text(Some(i))?)));
        let cells: Vec<(&str, String)> = cells.collect();
        // For what is on the map, the kind and the location are only hints.
        let is_exported = cells.iter().any(|(heading, _)| *heading == HINTS[0]);
        let may_be_new = !is_exported && id.as_deref().is_none_or(|id| id.starts_with(place::ADDED));
        let changes = Correction {
            place: PlaceRow::read(&cells, may_be_new, warn),
            id: String::new(),
            // A line break in a name only wraps its cell.
            name: changed(name, |text| Ok(text.replace('\n', " ")), warn),
            height: changed(height, |text| metres(text, unit), warn),
            floors: changed(floors, whole_floors, warn),
            roof: changed(roof, str::parse, warn),
            facade: changed(facade, str::parse, warn),
            colour: changed(colour, str::parse, warn),
            roof_material: changed(roof_material, str::parse, warn),
            roof_colour: changed(roof_colour, str::parse, warn),
            roof_height: changed(roof_height, |text| roof_metres(text, roof_unit), warn),
            additions: changed(additions, Addition::read_all, warn).unwrap_or_default(),
            description: changed(description, |text| Ok(text.to_owned()), warn),
        };
        if changes == Correction::default() {
            return None;
        }
        let id =
            id.or_else(|| Some(place::id_of_added(changes.name.as_ref().filter(|_| changes.place.has_position())?)));
        if id.is_none() {
            warn("this row has no id, so it is left out; a new place needs a `name`, and a `location` or a building that it is `in`".to_owned());
        }
        Some(Correction { id: id?, ..changes })
    }
}

fn heading(text: &str) -> (String, String) {
    let text = text.to_lowercase().replace(['_', ':', '-'], " ");
    let (name, unit) = text.split_once(['(', '[']).unwrap_or((&text, ""));
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let unit = unit.trim_matches([')', ']', ' ']);
    let (name, unit) = match name.strip_prefix("building ").unwrap_or(&name) {
        "height m" => ("height", "m"),
        "height ft" => ("height", "ft"),
        "levels" | "storeys" | "stories" => ("floors", unit),
        "roof shape" => ("roof", unit),
        "façade" => ("facade", unit),
        "color" => ("colour", unit),
        "roof color" => ("roof colour", unit),
        other => (other, unit),
    };
    (name.to_owned(), unit.to_owned())
}

/// The value of a cell, unless it is the one that was exported.
fn changed<T: PartialEq>(
    [text, exported]: [Option<String>; 2],
    parse: impl Fn(&str) -> Result<T, String>,
    warn: &mut dyn FnMut(String),
) -> Option<T> {
    let text = text.filter(|text| Some(text) != exported.as_ref())?;
    let value = parse(&text).map_err(warn).ok()?;
    exported.and_then(|text| parse(&text).ok()).is_none_or(|old| old != value).then_some(value)
}

/// `unit` is the column's, for a cell that gives none.
fn length_in(text: &str, unit: &str) -> Option<f32> {
    let bare = text.ends_with(|c: char| c.is_ascii_digit()) && !text.contains('\'') && !unit.is_empty();
    length::metres(&if bare { format!("{text} {unit}") } else { text.to_owned() })
}

fn metres(text: &str, unit: &str) -> Result<f32, String> {
    let sensible = length_in(text, unit).filter(|metres| (0.5..=1000.0).contains(metres));
    sensible.ok_or_else(|| format!("`{text}` is not a height; give 0.5 to 1000 metres, as 12.5 or 40 ft"))
}

fn roof_metres(text: &str, unit: &str) -> Result<f32, String> {
    let sensible = length_in(text, unit).filter(|metres| (0.0..=200.0).contains(metres));
    sensible.ok_or_else(|| format!("`{text}` is not the height of a roof; give 0 to 200 metres"))
}

fn whole_floors(text: &str) -> Result<u16, String> {
    let sensible = length::floors(text).map(f32::round).filter(|floors| (1.0..=200.0).contains(floors));
    sensible.map(|floors| floors as u16).ok_or_else(|| format!("`{text}` is not a number of floors; give 1 to 200"))
}
