//! From a map and its elevation to a campus.

use super::Campus;
use crate::formats::{geodesy::GeoBounds, map::MapData, raster::Elevation, scene::SceneFile, table::Correction};

pub struct Sources<'a> {
    pub name: String,
    pub map: MapData,
    /// From [`bounds_of`].
    pub bounds: GeoBounds,
    pub elevation: &'a [Elevation],
    pub scene: &'a SceneFile,
    pub corrections: &'a [Correction],
}

/// The crop, else the declared bounds, else what the features cover. Fails on an empty or oversized map.
pub fn bounds_of(_map: &MapData, _crop: Option<GeoBounds>) -> anyhow::Result<GeoBounds> {
    todo!()
}

/// The campus as mapped, with an empty plan.
pub fn build(_sources: Sources) -> anyhow::Result<Campus> {
    todo!()
}
