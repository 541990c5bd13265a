//! Overture Maps' fields, in OpenStreetMap's words.

use super::{Record, Table};
use crate::formats::map::Shape;

const CREDIT: &str = "© OpenStreetMap contributors, Overture Maps Foundation";

/// A shapefile keeps only the first ten letters of each.
const RENAMED: [(&str, &str); 9] = [
    ("names.primary", "name"),
    ("min_floor", "building:min_level"),
    ("facade_color", "building:colour"),
    ("facade_material", "building:material"),
    ("roof_material", "roof:material"),
    ("roof_shape", "roof:shape"),
    ("roof_direction", "roof:direction"),
    ("roof_color", "roof:colour"),
    ("roof_height", "roof:height"),
];

/// Does nothing to a table from anywhere else.
pub(super) fn translate(table: &mut Table) {
    let has = |record: &Record, wanted: &str| record.properties.0.iter().any(|(key, _)| key == wanted);
    if !table.records.first().is_some_and(|first| has(first, "sources") && has(first, "version")) {
        return;
    }
    table.credit.get_or_insert_with(|| CREDIT.into());
    for record in &mut table.records {
        let kind = kind(record);
        // Its `level` is an order of drawing, and no floor.
        record.properties.0.retain(|(key, _)| key != "level");
        for (key, _) in &mut record.properties.0 {
            if let Some((_, ours)) = RENAMED.iter().find(|(own, _)| own == key || own.get(..10) == Some(key)) {
                *key = (*ours).into();
            } else if let Some(language) = key.strip_prefix("names.common.") {
                *key = format!("name:{language}");
            } else if key == "categories.primary" {
                *key = "category".into();
            } else if key.starts_with("is_undergr") {
                *key = "underground".into();
            }
        }
        if record.properties.get("underground").and_then(super::values::yes_or_no) == Some(true) {
            record.properties.0.push(("location".into(), "underground".into()));
        }
        record.properties.0.retain(|(key, _)| key != "underground");
        record.properties.0.extend(kind.map(|(key, value)| (key.into(), value)));
    }
}

/// Overture's classes are OpenStreetMap's values, and each theme has fields that tell it from the others.
fn kind(record: &Record) -> Option<(&'static str, String)> {
    let get = |key| record.properties.get(key);
    let (class, subtype) = (get("class").filter(|class| *class != "unknown"), get("subtype"));
    let is_building = ["has_parts", "height", "num_floors"].into_iter().any(|key| get(key).is_some());
    let (key, value) = match (record.shape()?, subtype) {
        (Shape::Area(_), _) if get("building_id").or(get("building_i")).is_some() => ("building:part", "yes"),
        (Shape::Area(_), _) if is_building || class.is_none() => ("building", class.or(subtype).unwrap_or("yes")),
        (Shape::Area(_), Some("lake" | "pond" | "reservoir" | "river" | "water" | "canal")) => ("natural", "water"),
        (Shape::Area(_), Some("park" | "recreation" | "horticulture")) => ("leisure", class?),
        (Shape::Area(_), Some("forest")) => ("natural", "wood"),
        (Shape::Area(_), Some("managed" | "developed" | "agriculture")) => ("landuse", class?),
        (Shape::Area(_), _) => ("building", class?),
        (Shape::Line(_), Some("road")) => ("highway", class.unwrap_or("unclassified")),
        (Shape::Line(_), Some("rail")) => ("railway", "rail"),
        (Shape::Point(_), Some("tree")) => ("natural", "tree"),
        _ => return None,
    };
    Some((key, value.to_owned()))
}
