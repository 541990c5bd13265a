//! The ground that one walks on: its shape, its ways and its barriers.

mod barriers;
mod bridges;
mod crossings;
mod decks;
mod footing;
mod grading;
mod grid;
mod network;
mod relief;
pub mod strips;
mod water;

pub use barriers::{flanks, opened};
pub use decks::*;
pub use footing::*;

use super::{Area, Building, ImportReport, Layer, LocalFrame, Rect, Terrain, Way};
use crate::formats::{raster::Elevation, scene::Hills};
use network::WayGraph;

/// What the land is shaped from.
pub struct TerrainSources<'a> {
    pub frame: LocalFrame,
    pub extent: Rect,
    pub elevation: &'a [Elevation],
    pub hills: Option<&'a Hills>,
}

/// Makes the terrain, with level lakes and paths, and sets the heights of `ways`. Of `buildings` it reads outlines.
///
/// A way is split where it leaves the ground, for the approach to a bridge or to cross water.
pub fn shape(
    relief: TerrainSources,
    ways: &mut Vec<Way>,
    areas: &Layer<Area>,
    buildings: &Layer<Building>,
    report: &mut ImportReport,
) -> anyhow::Result<Terrain> {
    let flat = relief.elevation.is_empty() && relief.hills.is_none();
    let mut terrain = if flat { Terrain::flat() } else { relief.land(report)? };
    bridges::free_skyways(ways, relief.extent, areas, buildings);
    let network = WayGraph::new(ways, areas, (!flat).then_some(2.0 * terrain.cell));
    if !flat {
        let wet = water::level(&mut terrain, areas);
        grading::grade(&mut terrain, &network, &wet, relief.is_surveyed());
        relief.level_rim(&mut terrain);
    }
    let portals = bridges::portals(&network, relief.extent, buildings);
    let mut heights = bridges::span(&network, &terrain, relief.extent, &portals);
    let lifted = crossings::clear(&network, relief.extent, &portals, &mut heights);
    *ways = network.into_ways(&heights, &lifted);
    Ok(terrain)
}
