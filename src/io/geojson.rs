//! The buildings as GeoJSON, for other tools.

use std::io::Write;

use geo::{Area, Coord, Polygon};
use serde_json::{Value, json};

use crate::campus::{Building, BuildingPart, Campus, LocalFrame, Roof, plane::rings};

/// One feature per building, one to a line.
pub fn write(campus: &Campus) -> anyhow::Result<Vec<u8>> {
    let mut out = Vec::new();
    let (name, credit) = (json!(campus.name), json!(campus.report.credit_line()));
    write!(out, r#"{{"type":"FeatureCollection","name":{name},"attribution":{credit},"features":["#)?;
    for (i, building) in campus.standing().map(|(_, building)| building).enumerate() {
        out.extend(if i == 0 { "\n" } else { ",\n" }.as_bytes());
        serde_json::to_writer(&mut out, &feature(building, &campus.frame))?;
    }
    out.extend(b"\n]}\n");
    Ok(out)
}

fn feature(building: &Building, frame: &LocalFrame) -> Value {
    let Building { id, names, .. } = building;
    // Steps belong to the ground, and are made again on whatever ground the export is opened with.
    let (parts, main) = (building.level_parts(), building.main_part());
    let mut properties = json!({
        "id": id,
        "name": names.name,
        "height": hundredths(building.height),
        "height_source": building.height_source,
        "base": hundredths(building.base),
        "building": if parts.iter().all(|part| part.canopy) { "roof" } else { "yes" },
        "building:levels": building.floors,
    });
    if let Some(main) = main {
        let underside = parts.iter().map(|part| part.bottom).fold(main.bottom, f32::min);
        add_look(&mut properties, main, underside);
    }
    let texts = [("alt_name", names.others.join(";")), ("ref", names.codes.join(";"))];
    for (key, text) in texts.into_iter().chain(names.description.as_ref().map(|text| ("description", text.to_string())))
    {
        if !text.is_empty() {
            properties[key] = text.into();
        }
    }
    let mut feature = feature_of(id, properties, &building.outline.0.0, frame);
    if !is_one_prism(building) {
        let parts = (1..).zip(parts).map(|(number, part)| part_feature(id, number, part, frame));
        feature["campus:parts"] = parts.collect();
    }
    feature
}

/// Whether the outline and the properties say all that there is to say.
fn is_one_prism(building: &Building) -> bool {
    let [part] = building.level_parts() else { return false };
    let fills_outline = (part.outline.unsigned_area() / building.outline.0.unsigned_area() - 1.0).abs() < 0.02;
    fills_outline && part.floors == building.floors && part.bottom == 0.0
}

fn part_feature(building: &str, number: u32, part: &BuildingPart, frame: &LocalFrame) -> Value {
    let storey = part.storey();
    let mut properties = json!({
        "part_of": building,
        "building:part": if part.canopy { "roof" } else { "yes" },
        "height": hundredths(part.top()),
    });
    // Floors are counted from the ground, which means nothing for a finial or a cornice.
    if storey >= 2.0 {
        properties["building:levels"] = hundredths(part.eaves / storey).into();
    }
    add_look(&mut properties, part, part.bottom);
    feature_of(&format!("{building}#{number}"), properties, std::slice::from_ref(&part.outline), frame)
}

fn add_look(properties: &mut Value, part: &BuildingPart, underside: f32) {
    let roof = part.roof.unwrap_or(Roof { colour: part.colour, ..Roof::default() });
    if underside > 0.0 {
        properties["min_height"] = hundredths(underside).into();
    }
    properties["building:facade"] = part.style.to_string().into();
    if part.form != Default::default() {
        properties["campus:form"] = part.form.to_string().into();
    }
    properties["building:colour"] = part.colour.to_string().into();
    properties["roof:shape"] = roof.shape.to_string().into();
    properties["roof:height"] = hundredths(roof.height).into();
    properties["roof:material"] = roof.material.to_string().into();
    properties["roof:colour"] = roof.colour.to_string().into();
    if let Some(direction) = roof.direction {
        properties["roof:direction"] = hundredths(direction.to_degrees().rem_euclid(360.0)).into();
    }
    if roof.across {
        properties["roof:orientation"] = "across".into();
    }
}

fn feature_of(id: &str, properties: Value, polygons: &[Polygon], frame: &LocalFrame) -> Value {
    let polygons: Vec<_> = polygons.iter().map(|polygon| coordinates(polygon, frame)).collect();
    let mut feature = json!({ "type": "Feature", "id": id });
    feature["properties"] = properties;
    feature["geometry"] = match polygons.as_slice() {
        [polygon] => json!({ "type": "Polygon", "coordinates": polygon }),
        _ => json!({ "type": "MultiPolygon", "coordinates": polygons }),
    };
    feature
}

fn hundredths(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

/// Rings are reversed, since z runs south, so that outer ones are anticlockwise as RFC 7946 asks.
fn coordinates(polygon: &Polygon, frame: &LocalFrame) -> Vec<Vec<[f64; 2]>> {
    let position =
        |&point: &Coord| <[f64; 2]>::from(frame.unproject(point)).map(|degrees| (degrees * 1e9).round() / 1e9);
    rings(polygon).map(|ring| ring.coords().rev().map(position).collect()).collect()
}
