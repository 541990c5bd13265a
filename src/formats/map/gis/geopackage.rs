//! GeoPackage: an SQLite database with a table for each layer.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, MAIN_DB, OptionalExtension, config::DbConfig, types::ValueRef};

use super::{positions, wkb};
use crate::formats::{
    crs::Crs,
    limits,
    map::{
        Contents, MapFile,
        register::{Properties, Record, Table},
    },
    unpack::DAMAGED,
};

pub(super) fn read(file: MapFile) -> Result<Contents> {
    ensure!(
        file.companions.get("gpkg-wal").is_none_or(Vec::is_empty),
        "its latest edits are still in the .gpkg-wal file beside it; open it in QGIS if need be, and close it there"
    );
    let database = open(file.bytes).context(DAMAGED)?;
    let is_table = |name: &str| {
        let query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name = ?1 COLLATE NOCASE";
        database.query_row(query, [name], |_| Ok(())).optional().map(|found| found.is_some()).context(DAMAGED)
    };
    ensure!(
        is_table("gpkg_contents")?,
        "this database is not a GeoPackage; convert it with `ogr2ogr map.gpkg FILE`, or in QGIS"
    );
    let (mut tables, mut warnings) = (Vec::new(), Vec::new());
    // A column's default is stored once and given for every row, so a table can be far larger than the file.
    let mut allowance = limits::most_unpacked(file.bytes.len() as u64);
    for name in layer_names(&database)? {
        if is_table(&name)? {
            let table = layer(&database, &name, is_table("gpkg_geometry_columns")?, &mut allowance);
            let mut table = table.with_context(|| format!("the layer {name:?} cannot be read"))?;
            positions::add(&mut table, file.fields);
            tables.push(table);
        } else {
            warnings.push(format!("the layer {name:?} is a view, or is missing, and is left out; save it as a table"));
        }
    }
    ensure!(!tables.is_empty(), "the GeoPackage has no table of features; save any raster in it as a GeoTIFF");
    Ok(Contents::Tables(tables, warnings))
}

/// A copy in memory, in which nothing that the file defines can run.
fn open(bytes: &[u8]) -> Result<Connection> {
    let (header, rest) = bytes.split_first_chunk::<100>().context("it has no header")?;
    // QGIS leaves a file marked as having a write-ahead log, which a database in memory cannot have.
    let mut header = *header;
    header[18..20].fill(1);
    let mut database = Connection::open_in_memory()?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    database.deserialize_read_exact(MAIN_DB, header.chain(rest), bytes.len(), true)?;
    database.execute_batch("PRAGMA cell_size_check = ON")?;
    // SQLite reads a last page that is cut short as if it ended in zeros.
    let page_size = match u16::from_be_bytes([header[16], header[17]]) {
        1 => 1 << 16,
        size => usize::from(size),
    };
    ensure!(bytes.len().is_multiple_of(page_size), "it ends within a page");
    Ok(database)
}

fn layer_names(database: &Connection) -> Result<Vec<String>> {
    let query = "SELECT table_name FROM gpkg_contents WHERE data_type IN ('features', 'attributes', 'aspatial')";
    let mut statement = database.prepare(query).context(DAMAGED)?;
    let names = statement.query_map([], |row| row.get(0))?.take(limits::MAX_LAYERS + 1);
    let mut names: Vec<String> = names.collect::<Result<_, _>>().context(DAMAGED)?;
    limits::check_layers(names.len())?;
    names.sort();
    Ok(names)
}

fn layer(database: &Connection, name: &str, may_have_geometry: bool, allowance: &mut u64) -> Result<Table> {
    let query = "SELECT column_name, srs_id FROM gpkg_geometry_columns WHERE table_name = ?1 COLLATE NOCASE";
    let described = may_have_geometry.then(|| database.query_row(query, [name], |row| Ok((row.get(0)?, row.get(1)?))));
    let (geometry_column, system_id): (Option<String>, Option<i64>) =
        described.map(OptionalExtension::optional).transpose().context(DAMAGED)?.flatten().unwrap_or_default();
    // Computed columns are not listed here, and so are never run.
    let mut listing = database.prepare("SELECT name, pk = 1 AND type LIKE 'INTEGER' FROM pragma_table_info(?1)")?;
    let columns: Vec<(String, bool)> =
        listing.query_map([name], |row| row.try_into())?.collect::<Result<_, _>>().context(DAMAGED)?;

    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let list = columns.iter().map(|(column, _)| quoted(column)).collect::<Vec<_>>().join(", ");
    let mut statement = database.prepare(&format!("SELECT {list} FROM {}", quoted(name))).context(DAMAGED)?;
    let (mut rows, mut records) = (statement.query([])?, Vec::new());
    while let Some(row) = rows.next().context(DAMAGED)? {
        let (mut id, mut geometry, mut properties) = (None, None, Properties::default());
        for (index, (column, is_row_number)) in columns.iter().enumerate() {
            let value = row.get_ref(index)?;
            let size = value.as_bytes().map_or(1, |bytes| bytes.len().max(1));
            *allowance = allowance.checked_sub(size as u64).context("it holds far more than its size allows")?;
            match value {
                _ if geometry_column.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(column)) => {
                    geometry = value.as_blob().ok().map(wkb::read);
                }
                ValueRef::Integer(number) => {
                    id = id.or(Some(number).filter(|_| *is_row_number));
                    properties.push(column, &number.to_string());
                }
                ValueRef::Real(number) => properties.push(column, &number.to_string()),
                ValueRef::Text(text) => properties.push(column, &String::from_utf8_lossy(text)),
                ValueRef::Null | ValueRef::Blob(_) => properties.push(column, ""),
            }
        }
        records.push(Record { id: id.into(), ..Record::new(properties, geometry) });
        limits::check_elements(records.len())?;
    }
    let system = system_id.map(|id| system(database, id)).transpose().context(DAMAGED)?.flatten();
    Ok(Table { system, ..Table::new(name, records) })
}

/// Its EPSG code if that is known here, or else its WKT; none where the file says that it is undefined.
fn system(database: &Connection, id: i64) -> Result<Option<String>> {
    let query = "SELECT organization, organization_coordsys_id, definition FROM gpkg_spatial_ref_sys WHERE srs_id = ?1";
    let found = database.query_row(query, [id], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?))).optional()?;
    let Some((owner, code, wkt)): Option<(String, i64, String)> = found else { return Ok(None) };
    let code = owner.eq_ignore_ascii_case("EPSG").then(|| format!("EPSG:{code}"));
    let wkt = Some(wkt).filter(|wkt| wkt.contains('[') && !wkt.to_lowercase().contains("[\"undefined"));
    Ok(code.filter(|code| wkt.is_none() || Crs::from_text(code).is_ok()).or(wkt))
}
