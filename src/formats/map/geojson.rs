//! GeoJSON: OpenStreetMap exports, estates' registers and our own.

use anyhow::Result;
use geo::Geometry;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    json::text_of,
    register::{Properties, Record, Table},
};
use crate::formats::{guard::guarded, limits};

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawObject<'a> {
    id: Value,
    properties: Value,
    #[serde(borrow)]
    geometry: Option<&'a RawValue>,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
    #[serde(borrow)]
    geometries: Option<&'a RawValue>,
    /// Our own export's features for the parts of a building.
    #[serde(borrow, rename = "campus:parts")]
    parts: Vec<&'a RawValue>,
}

/// Whether a file of this `type` is a lone feature or geometry.
pub(crate) fn is_one_feature(kind: &str) -> bool {
    let single = kind.strip_prefix("Multi").unwrap_or(kind);
    matches!(single, "Feature" | "Point" | "LineString" | "Polygon" | "GeometryCollection")
}

/// Each of `features` is the JSON of one. `crs` is the member that GeoJSON had before 2016, and GIS programs still write.
pub(crate) fn read(name: &str, features: &[&str], crs: &Value, credit: Option<String>) -> Result<Table> {
    limits::check_elements(features.len())?;
    let records: Vec<Record> = features.par_iter().flat_map_iter(|text| with_parts(text)).collect();
    limits::check_elements(records.len())?;
    let names = [crs, &crs["properties"]["name"], &crs["properties"]["code"], &crs["properties"]["href"]];
    Ok(Table { system: names.into_iter().find_map(text_of), credit, ..Table::new(name, records) })
}

/// A feature, then any parts that it holds.
fn with_parts(text: &str) -> Vec<Record> {
    let members = |text| serde_json::from_str::<RawObject>(text).unwrap_or_default();
    let mut whole = members(text);
    let parts = std::mem::take(&mut whole.parts).into_iter().map(|part| (part.get(), members(part.get())));
    [(text, whole)].into_iter().chain(parts).map(|(text, members)| record(text, members)).collect()
}

fn record(text: &str, members: RawObject) -> Record {
    let bare = members.coordinates.or(members.geometries).map(|_| text);
    let parse = |json| guarded(|| Ok(Geometry::<f64>::try_from(serde_json::from_str::<geojson::Geometry>(json)?)?));
    let geometry = members.geometry.map(RawValue::get).or(bare).map(parse);
    Record { id: members.id, ..Record::new(Properties::new(members.properties), geometry) }
}
