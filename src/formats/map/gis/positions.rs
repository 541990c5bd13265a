//! Geometries from a table's columns: a pair of coordinates, or WKT.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};
use geo::{Geometry, Point};
use wkt::TryFromWkt;

use crate::formats::map::register::{Properties, Record, Table, words};

/// The names of the columns of x and of y, best first. The first pair is in degrees.
const PAIRS: [[&str; 2]; 3] = [
    ["longitude lon long lng längengrad longitud 经度", "latitude lat breitengrad latitud 纬度"],
    ["easting eastings east rechtswert", "northing northings north hochwert"],
    ["x", "y"],
];
/// Words that may stand beside those, as in `POINT_X` or `Latitude (deg)`.
const QUALIFIERS: &str = "point coord coords coordinate gps utm wgs dd deg degrees decimal m ft metres tree pos rd bng";
/// The names of a column that holds a whole geometry.
const WHOLE: &str = "wkt geometry geom thegeom wktgeom geomwkt geometrywkt shape";
/// The names of a column that holds a latitude and then a longitude.
const BOTH: &str = "latlon latlong latlng geopointd coordinates location";
/// Brackets inside one another in WKT. Each takes stack to read.
const DEEPEST: i32 = 16;

enum Columns {
    Pair { x: String, y: String, are_degrees: bool },
    Whole(String),
}

/// Whether a header has columns for a position.
pub(super) fn are_named(columns: &[&str], fields: &BTreeMap<String, String>) -> bool {
    pairs(columns, fields).next().is_some() || whole(columns, fields, WHOLE).is_some()
}

/// Gives geometries to a table that has none, if its columns hold them.
pub(super) fn add(table: &mut Table, fields: &BTreeMap<String, String>) {
    let Some(first) = table.records.first().filter(|_| !table.has_shapes()) else { return };
    let columns: Vec<&str> = first.properties.0.iter().map(|(column, _)| column.as_str()).collect();
    let sample = |column: &str| table.records.iter().find_map(|row| row.properties.get(column));
    let is_wkt = |column: &&str| sample(column).is_some_and(|text| text.contains('(') && from_text(text).is_ok());
    let of_wkt = whole(&columns, fields, WHOLE).filter(|it| sample(it).is_some_and(|text| text.contains('(')));
    let of_wkt = of_wkt.or(columns.iter().copied().find(is_wkt)).filter(|_| !fields.contains_key("x"));
    let of_both = || whole(&columns, fields, BOTH).filter(|it| sample(it).is_some_and(|text| from_text(text).is_ok()));
    let found = (of_wkt.map(|column| Columns::Whole(column.into())))
        .or_else(|| pairs(&columns, fields).find(|it| matches!(it, Columns::Pair { x, .. } if sample(x).is_some())))
        .or_else(|| of_both().map(|column| Columns::Whole(column.into())));
    let Some(found) = found else { return };

    let code = match &found {
        Columns::Whole(column) => sample(column).and_then(|text| text.strip_prefix("SRID=")?.split(';').next()),
        Columns::Pair { .. } => None,
    };
    let code = code.or_else(|| sample(whole(&columns, &BTreeMap::new(), "epsg srid crs")?));
    let named = code.map(|code| if code.contains(':') { code.to_owned() } else { format!("EPSG:{code}") });
    // A `.prj` is for the other pair where a table has both.
    let are_degrees = matches!(found, Columns::Pair { are_degrees: true, .. });
    table.system = named.or(table.system.take()).filter(|system| !are_degrees || system.starts_with("GEOG"));
    for record in &mut table.records {
        let geometry = found.read(&record.properties);
        let mut properties = std::mem::take(&mut record.properties);
        properties.0.retain(|(column, _)| !matches!(&found, Columns::Whole(own) if own == column));
        *record = Record { id: record.id.take(), ..Record::new(properties, geometry) };
    }
}

impl Columns {
    fn read(&self, row: &Properties) -> Option<Result<Geometry>> {
        match self {
            Self::Whole(column) => row.get(column).map(from_text),
            Self::Pair { x, y, .. } => match [row.get(x)?, row.get(y)?].map(number) {
                // Registers write zeros for "not surveyed".
                [Ok(0.0), Ok(0.0)] => None,
                [x, y] => Some(x.and_then(|x| Ok(Point::new(x, y?).into()))),
            },
        }
    }
}

fn pairs(columns: &[&str], fields: &BTreeMap<String, String>) -> impl Iterator<Item = Columns> {
    let mapped = |key| columns.iter().find(|column| fields.get(key).is_some_and(|it| it.eq_ignore_ascii_case(column)));
    let by_name = |names: &str| {
        let is_named = |column: &&&str| {
            let mut words = words(column);
            words.retain(|word| !QUALIFIERS.split(' ').any(|qualifier| qualifier == word));
            let name = words.concat();
            names.split(' ').any(|own| own == name.trim_end_matches("coord"))
        };
        columns.iter().find(is_named)
    };
    let named = PAIRS.iter().zip([true, false, false]).map(|([x, y], degrees)| (by_name(x), by_name(y), degrees));
    let found = [(mapped("x"), mapped("y"), false)].into_iter().chain(named);
    let found = found
        .filter_map(|(x, y, are_degrees)| Some(Columns::Pair { x: x?.to_string(), y: y?.to_string(), are_degrees }));
    found.collect::<Vec<_>>().into_iter()
}

fn whole<'a>(columns: &[&'a str], fields: &BTreeMap<String, String>, names: &str) -> Option<&'a str> {
    columns.iter().copied().find(|column| match fields.get("wkt") {
        Some(mapped) => mapped.eq_ignore_ascii_case(column),
        None => names.split(' ').any(|name| name == words(column).concat()),
    })
}

/// WKT, perhaps after an SRID as PostGIS writes it, or a latitude and a longitude.
fn from_text(text: &str) -> Result<Geometry> {
    if let Some((lat, lon)) = text.trim_matches(['(', ')', '[', ']']).split_once(',')
        && let (Ok(lat), Ok(lon)) = (number(lat), number(lon))
    {
        return Ok(Point::new(lon, lat).into());
    }
    let depths = text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(byte == b'(') - i32::from(byte == b')');
        Some(*depth)
    });
    ensure!(depths.max() <= Some(DEEPEST), "its brackets are nested past the limit of {DEEPEST} deep");
    Geometry::try_from_wkt_str(text.rsplit(';').next().unwrap_or_default()).map_err(|error| anyhow!("{error}"))
}

/// With a decimal point or comma, thousands grouped in the other or by spaces, and a hemisphere as a letter.
fn number(text: &str) -> Result<f64> {
    let digits =
        text.trim().trim_matches(['N', 'E', 'S', 'W']).replace(['°', ' ', '\u{202f}', '\''], "").replace('−', "-");
    let plain = match (digits.rfind(','), digits.rfind('.')) {
        (Some(comma), Some(point)) if comma < point => digits.replace(',', ""),
        (Some(_), _) if digits.matches(',').count() > 1 => digits.replace(',', ""),
        (Some(_), _) => digits.replace('.', "").replace(',', "."),
        _ => digits,
    };
    // Degrees, minutes and seconds would otherwise run together.
    let has_minutes = text.split_once('°').is_some_and(|(_, rest)| rest.contains(|c: char| c.is_ascii_digit()));
    let value = plain.parse::<f64>().ok().filter(|value| value.is_finite() && !has_minutes);
    let value =
        value.ok_or_else(|| anyhow!("{:?} is not a decimal number", text.chars().take(40).collect::<String>()))?;
    Ok(if text.contains(['S', 'W']) { -value.abs() } else { value })
}
