//! GeoJSON: OpenStreetMap exports, estates' registers and our own.

mod identity;
mod properties;
mod register;
mod shapes;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use self::{properties::Properties, register::FieldMapping};
use super::{Feature, MapData, OSM_CREDIT, Shape, SkippedElement, json::text_of, layers::is_osm_id};
use crate::formats::{crs::Crs, limits};

/// A feature as the file has it.
struct RawFeature {
    /// The feature's own `id` member.
    id: Value,
    properties: Properties,
    shapes: Result<Vec<Shape>, String>,
}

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

/// Each of `features` is the JSON of one.
pub(crate) fn read(
    features: &[&str],
    crs: &Value,
    credit: Option<String>,
    fields: &BTreeMap<String, String>,
) -> Result<MapData> {
    limits::check_elements(features.len())?;
    let crs = system(crs)?;
    let records: Vec<RawFeature> =
        features.par_iter().flat_map_iter(|text| RawFeature::all(text, crs.as_ref())).collect();
    limits::check_elements(records.len())?;
    let failing = |reason| records.iter().filter(|record| record.shapes.as_ref().is_err_and(|e| e == reason)).count();
    ensure!(
        2 * failing(shapes::OFF_THE_EARTH) <= records.len(),
        "the coordinates are not longitude and latitude, in that order; export the file in WGS 84, as with \
         `ogr2ogr -s_srs EPSG:ITS_CODE -t_srs EPSG:4326 map.geojson FILE`"
    );

    let register = FieldMapping::new(&records, fields)?;
    let mut map = MapData::default();
    for (index, record) in records.into_iter().enumerate() {
        let id = identity::given(&record, &register);
        let or_place = |id: Option<String>| id.unwrap_or_else(|| format!("feature {}", index + 1));
        let shapes = match record.shapes {
            Ok(shapes) => shapes,
            Err(reason) => {
                map.skipped.push(SkippedElement::new(or_place(id), reason));
                continue;
            }
        };
        let from_osm = id.as_deref().is_some_and(is_osm_id);
        for shape in shapes {
            let tags = register.tags(&record.properties, &shape, from_osm);
            if !tags.0.is_empty() {
                let id = id.clone().unwrap_or_else(|| format!("feature/{}", identity::fingerprint(&shape)));
                map.features.push(Feature { id, tags, shape });
            } else if !from_osm {
                let reason = "no property says what it is; give it OpenStreetMap tags, or map its layer's `fields`";
                map.skipped.push(SkippedElement::new(or_place(id.clone()), reason));
            }
        }
    }
    identity::make_unique(&mut map.features);
    map.credit = credit.or_else(|| map.features.iter().any(|f| is_osm_id(&f.id)).then(|| OSM_CREDIT.into()));
    Ok(map)
}

impl RawFeature {
    /// A feature, then any parts that it holds.
    fn all(text: &str, crs: Option<&Crs>) -> Vec<Self> {
        let members = |text| serde_json::from_str::<RawObject>(text).unwrap_or_default();
        let mut whole = members(text);
        let parts = std::mem::take(&mut whole.parts).into_iter().map(|part| (part.get(), members(part.get())));
        [(text, whole)].into_iter().chain(parts).map(|(text, members)| Self::new(text, members, crs)).collect()
    }

    fn new(text: &str, members: RawObject, crs: Option<&Crs>) -> Self {
        let bare = members.coordinates.or(members.geometries).map(|_| text);
        let geometry = members.geometry.map(RawValue::get).or(bare).ok_or_else(|| "it has no geometry".to_owned());
        let shapes = geometry.and_then(|geometry| shapes::read(geometry, crs));
        Self { id: members.id, properties: Properties::new(members.properties), shapes }
    }
}

/// From the `crs` member of GeoJSON written before 2016, and still by GIS programs; none for WGS 84.
fn system(crs: &Value) -> Result<Option<Crs>> {
    let names = [crs, &crs["properties"]["name"], &crs["properties"]["code"], &crs["properties"]["href"]];
    match names.into_iter().find_map(text_of) {
        Some(name) if !name.ends_with("CRS84") && !name.ends_with("CRS84h") && !name.ends_with(":4326") => {
            let cure = "the file's `crs` cannot be used; export it in WGS 84, as with `ogr2ogr -t_srs EPSG:4326`";
            Crs::from_text(&name).context(cure).map(Some)
        }
        _ => Ok(None),
    }
}
