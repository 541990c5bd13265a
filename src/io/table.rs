//! A scene's buildings as a table to correct in a spreadsheet.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, ensure};
use geo::Area;

use super::{files, scene::Scene};
use crate::{
    campus::{Building, Campus, HeightSource},
    formats::{
        geodesy::LatLon,
        language::Language,
        place,
        table::{self, BuildingRow, Correction, PlaceRow},
    },
};

/// The most prominent buildings come first. Every correction in force is kept, even one whose building has gone.
pub fn write(scene: &Scene) -> Result<Vec<u8>> {
    let campus = &scene.campus;
    let mut corrections: BTreeMap<&str, &Correction> = scene.corrections.iter().map(|row| (&*row.id, row)).collect();
    let mut buildings: Vec<_> = campus.mapped_buildings.iter().collect();
    buildings.sort_by(|a, b| b.prominence.total_cmp(&a.prominence).then_with(|| a.id.cmp(&b.id)));
    let mut rows: Vec<BuildingRow> = buildings
        .into_iter()
        .map(|building| BuildingRow {
            corrected: corrections.remove(&*building.id).cloned().unwrap_or_default(),
            ..row(campus, building)
        })
        .collect();
    rows.extend(corrections.into_values().map(|other| {
        let (kind, location) = match campus.places.iter().find(|place| place.id == other.id) {
            _ if other.id.starts_with(place::ADDED) => (other.place.kind.clone(), other.place.at),
            Some(mapped) => (mapped.names.kinds.first().cloned(), None),
            None => (Some("not in the map".to_owned()), None),
        };
        let (kind, location) = (kind.unwrap_or_default(), location.map(|at| lettered(at, None)).unwrap_or_default());
        BuildingRow { current: other.clone(), corrected: other.clone(), kind, location, ..BuildingRow::default() }
    }));
    table::write(&rows)
}

/// Refuses to replace a table that holds corrections which the scene does not read, and so would not write again.
pub(crate) fn ensure_nothing_lost(scene: &Scene, output: &Path) -> Result<()> {
    let Some(bytes) = output.is_file().then(|| files::read(output)).transpose()? else { return Ok(()) };
    let held = table::read("", &bytes).map(|table| table.corrections);
    ensure!(
        bytes.is_empty() || held.is_ok_and(|held| held.iter().all(|row| scene.corrections.contains(row))),
        "{} has edits that this scene does not use yet; name it as `corrections` in scene.toml, or write to another name",
        output.display()
    );
    Ok(())
}

fn row(campus: &Campus, building: &Building) -> BuildingRow {
    let main_part = building.main_part();
    let roof = main_part.and_then(|part| part.roof);
    BuildingRow {
        current: Correction {
            id: building.id.clone(),
            name: building.names.name.clone(),
            height: Some((building.own_height() * 10.0).round() / 10.0),
            floors: Some(building.floors),
            roof: roof.map(|roof| roof.shape),
            roof_material: roof.map(|roof| roof.material),
            roof_colour: roof.map(|roof| roof.colour),
            roof_height: roof.map(|roof| (roof.height * 10.0).round() / 10.0),
            additions: Vec::new(),
            facade: main_part.map(|part| part.style),
            colour: main_part.map(|part| part.colour),
            description: building.names.description.as_ref().map(|text| text.get(&Language::default()).to_owned()),
            place: PlaceRow { content: building.names.content.clone(), ..PlaceRow::default() },
        },
        corrected: Correction::default(),
        height_from: match building.height_source {
            HeightSource::Height => "map",
            HeightSource::Floors => "floors",
            HeightSource::Corrected => "correction",
            HeightSource::Survey => "survey",
            HeightSource::Model => "model",
            HeightSource::Default => "guess",
        }
        .to_owned(),
        kind: building.names.kinds.first().cloned().unwrap_or_default(),
        area: Some(building.outline.0.unsigned_area().round() as u64),
        location: lettered(campus.frame.lat_lon(building.centre), Some(5)),
    }
}

/// With letters, since a leading minus sign would need guarding.
fn lettered(at: LatLon, decimals: Option<usize>) -> String {
    let degrees = |value: f64, [positive, negative]: [char; 2]| {
        let digits = decimals.map_or_else(|| value.abs().to_string(), |decimals| format!("{:.decimals$}", value.abs()));
        format!("{digits}{}", if value < 0.0 { negative } else { positive })
    };
    format!("{} {}", degrees(at.lat, ['N', 'S']), degrees(at.lon, ['E', 'W']))
}
