//! A city model as a map.

use std::path::Path;

use anyhow::{Context, Result};
use geo::MapCoords;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{campus::LocalFrame, formats::survey::cityjson::CityBuilding, geometry::surveying::Shell};

/// The outlines of its buildings, as GeoJSON.
pub(crate) fn outlines_of(path: &Path, crs: Option<&str>) -> Result<Vec<u8>> {
    let feature = |building: &CityBuilding| {
        let frame = LocalFrame::new(building.bounds().centre());
        let outline = Shell::new(building, &frame)?.outline;
        let outline = outline.map_coords(|at| frame.unproject(at)).map_coords(|at| {
            let [x, y] = [at.x, at.y].map(|degrees| (degrees * 1e8).round() / 1e8);
            geo::Coord { x, y }
        });
        let mut properties = json!(building.tags);
        properties["building"] = "yes".into();
        let geometry = geojson::Geometry::from(&outline);
        Some(json!({ "type": "Feature", "id": building.id, "properties": properties, "geometry": geometry }))
    };
    let model = super::city_model(path, crs, None).with_context(|| path.display().to_string())?;
    let features: Vec<Value> = model.buildings.par_iter().filter_map(feature).collect();
    anyhow::ensure!(!features.is_empty(), "{}: no building of the city model has a roof", path.display());
    Ok(serde_json::to_vec(&json!({ "type": "FeatureCollection", "features": features }))?)
}
