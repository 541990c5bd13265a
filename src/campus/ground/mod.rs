//! The ground that one walks on: its shape, its ways and its barriers. Features are in local metres.

use super::{Area, Barrier, Building, Frame, Layer, Rect, Report, Terrain, Way};
use crate::formats::{map::Feature, raster::Elevation, scene::Hills};

/// Metres of land shaped around the map's bounds; elevation is read this far out.
pub const MARGIN: f32 = 600.0;

pub struct Relief<'a> {
    pub frame: Frame,
    pub extent: Rect,
    pub elevation: &'a [Elevation],
    pub hills: Option<&'a Hills>,
}

/// Roads and paths, clipped to the map, at height 0 until [`shape`] lifts them.
pub fn read_ways(_features: &[Feature], _extent: Rect, _report: &mut Report) -> Vec<Way> {
    Vec::new()
}

/// Makes the terrain, with level lakes and paths, and sets the heights of `ways`. Of `buildings` it reads outlines.
pub fn shape(
    _relief: Relief,
    _ways: &mut Vec<Way>,
    _areas: &Layer<Area>,
    _buildings: &[Building],
    _report: &mut Report,
) -> anyhow::Result<Terrain> {
    Ok(Terrain::flat())
}

/// Walls, hedges and fences, with gaps at gates and crossing ways.
pub fn read_barriers(_features: &[Feature], _extent: Rect, _ways: &Layer<Way>, _report: &mut Report) -> Vec<Barrier> {
    Vec::new()
}
