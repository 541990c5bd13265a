//! Registers: tables of features with fields of their own, whichever format they came in, made into tagged features.

pub(super) mod choice;
mod details;
mod fields;
mod identity;
pub(super) mod join;
mod kinds;
mod overture;
pub(super) mod placing;
mod properties;
mod shapes;
pub(super) mod summary;
mod table;
mod values;

use anyhow::Result;

#[cfg(not(target_family = "wasm"))]
pub(super) use self::table::words;
use self::{details::Details, fields::FieldMapping};
pub(crate) use self::{
    properties::Properties,
    table::{Record, Table},
};
use super::{Feature, MapData, OSM_CREDIT, REGISTERED, SkippedElement, layers::is_osm_id};
use crate::formats::scene::MapLayer;

const UNRECOGNISED: &str = "no property says what it is; give its layer a `kind`, or map its `fields`";

/// `table` has been placed.
pub(super) fn into_map(mut table: Table, layer: &MapLayer) -> Result<MapData> {
    overture::translate(&mut table);
    values::replace(&mut table, &layer.values)?;
    let register = FieldMapping::new(&table, &layer.fields)?;
    let mut details = Details::new(&table, &register, layer.kind);
    let mut map = MapData { features: table.joined.parts, ..MapData::default() };
    for (index, record) in table.records.into_iter().enumerate() {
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
            let mut tags = register.tags(&record.properties, &shape, from_osm);
            let has_own_kind = tags.has("entrance") || tags.has("natural");
            let outcome = if from_osm { Ok(()) } else { details.complete(&mut tags, &record.properties, &shape) };
            match outcome {
                Err(reason) => map.skipped.push(SkippedElement::new(or_place(id.clone()), reason)),
                Ok(()) if tags.0.is_empty() => {}
                Ok(()) => {
                    let id = id.clone().unwrap_or_else(|| format!("feature/{}", identity::fingerprint(&shape)));
                    // A door often has its building's id, and trees count from one, as buildings do.
                    let prefix = match () {
                        _ if has_own_kind || !tags.has(REGISTERED) => "",
                        _ if tags.has("natural") => "tree/",
                        _ => "entrance/",
                    };
                    map.features.push(Feature { id: format!("{prefix}{id}"), tags, shape });
                }
            }
        }
    }
    identity::make_unique(&mut map.features);
    map.warnings = details.warnings();
    map.credit = table.credit.or_else(|| map.features.iter().any(|f| is_osm_id(&f.id)).then(|| OSM_CREDIT.into()));
    Ok(map)
}

/// Whether features were left out for want of a mapping.
pub(super) fn is_unrecognised(map: &MapData) -> bool {
    map.skipped.iter().any(|skipped| skipped.reason == UNRECOGNISED)
}
