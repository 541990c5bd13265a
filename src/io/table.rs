//! A scene's buildings as a table to correct in a spreadsheet.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Result, ensure};
use geo::Area;

use super::{files, scene::Scene};
use crate::{
    campus::{Building, Campus, HeightSource},
    formats::table::{self, BuildingRow, Correction},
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
    rows.extend(corrections.into_values().map(|gone| BuildingRow {
        current: gone.clone(),
        corrected: gone.clone(),
        kind: "not in the map".to_owned(),
        ..BuildingRow::default()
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
    let at = campus.frame.lat_lon(building.centre);
    // Letters, since a leading minus sign would need guarding.
    let degrees = |value: f64, [positive, negative]: [char; 2]| {
        format!("{:.5}{}", value.abs(), if value < 0.0 { negative } else { positive })
    };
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
            description: building.names.description.clone(),
        },
        corrected: Correction::default(),
        height_from: match building.height_source {
            HeightSource::Height => "map",
            HeightSource::Floors => "floors",
            HeightSource::Corrected => "correction",
            HeightSource::Model => "model",
            HeightSource::Default => "guess",
        }
        .to_owned(),
        kind: building.names.kinds.first().cloned().unwrap_or_default(),
        area: Some(building.outline.0.unsigned_area().round() as u64),
        location: format!("{} {}", degrees(at.lat, ['N', 'S']), degrees(at.lon, ['E', 'W'])),
    }
}
