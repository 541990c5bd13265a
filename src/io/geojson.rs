//! The buildings as GeoJSON, for other tools.

use std::io::Write;

use geo::{Area, Coord, Polygon};
use serde_json::{Value, json};

use crate::campus::{Building, Campus, Frame, plane::rings};

/// One feature per building, one to a line.
pub fn write(campus: &Campus) -> anyhow::Result<Vec<u8>> {
    let mut out = Vec::new();
    let (name, credit) = (json!(campus.name), json!(campus.report.credits.join("; ")));
    write!(out, r#"{{"type":"FeatureCollection","name":{name},"attribution":{credit},"features":["#)?;
    for (i, building) in campus.standing().map(|(_, building)| building).enumerate() {
        out.extend(if i == 0 { "\n" } else { ",\n" }.as_bytes());
        serde_json::to_writer(&mut out, &feature(building, &campus.frame))?;
    }
    out.extend(b"\n]}\n");
    Ok(out)
}

fn feature(building: &Building, frame: &Frame) -> Value {
    let polygons: Vec<_> = building.outline.0.iter().map(|polygon| coordinates(polygon, frame)).collect();
    let geometry = match polygons.as_slice() {
        [polygon] => json!({ "type": "Polygon", "coordinates": polygon }),
        _ => json!({ "type": "MultiPolygon", "coordinates": polygons }),
    };
    let centimetres = |metres: f32| (f64::from(metres) * 100.0).round() / 100.0;
    let mut properties = json!({
        "id": building.id,
        "name": building.names.name,
        "height": centimetres(building.height),
        "height_source": building.height_source,
        "base": centimetres(building.base),
        "building": if building.parts.iter().all(|part| part.canopy) { "roof" } else { "yes" },
        "building:levels": building.floors,
    });
    let roofed = building.parts.iter().filter_map(|part| Some((part, part.roof?)));
    if let Some((part, roof)) = roofed.max_by_key(|(part, _)| part.outline.unsigned_area().to_bits()) {
        let underside = building.parts.iter().map(|part| part.bottom).fold(part.bottom, f32::min);
        if underside > 0.0 {
            properties["min_height"] = centimetres(underside).into();
        }
        properties["building:facade"] = part.style.to_string().into();
        properties["building:colour"] = part.colour.to_string().into();
        properties["roof:shape"] = roof.shape.to_string().into();
        properties["roof:height"] = centimetres(roof.height).into();
        properties["roof:material"] = roof.material.to_string().into();
        properties["roof:colour"] = roof.colour.to_string().into();
    }
    if !building.names.codes.is_empty() {
        properties["ref"] = building.names.codes.join(";").into();
    }
    if let Some(description) = &building.names.description {
        properties["description"] = description.as_str().into();
    }
    json!({ "type": "Feature", "id": building.id, "properties": properties, "geometry": geometry })
}

/// Rings are reversed, since z runs south, so that outer ones are anticlockwise as RFC 7946 asks.
fn coordinates(polygon: &Polygon, frame: &Frame) -> Vec<Vec<[f64; 2]>> {
    let position =
        |&point: &Coord| <[f64; 2]>::from(frame.unproject(point)).map(|degrees| (degrees * 1e9).round() / 1e9);
    rings(polygon).map(|ring| ring.coords().rev().map(position).collect()).collect()
}
