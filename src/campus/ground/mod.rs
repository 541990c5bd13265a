//! The ground that one walks on: its shape, its ways and its barriers.

mod barriers;
mod bridges;
mod crossings;
mod decks;
mod excavator;
mod floors;
mod footing;
mod grading;
mod grid;
mod network;
mod pitches;
mod position;
mod relief;
mod sea;
pub mod strips;
mod underpass_walls;
mod underpasses;
mod water;
mod wide_decks;

pub(crate) use barriers::opened;
pub(crate) use barriers::{flanks, floor_among};
pub use decks::*;
pub(crate) use excavator::Excavator;
pub(crate) use floors::*;
pub use footing::*;
pub(crate) use grid::quantile;
pub use position::*;
pub use underpass_walls::*;
pub(crate) use underpasses::{Surroundings, dig};
pub(crate) use wide_decks::BridgeOutline;

use super::{Area, Building, ImportReport, Layer, LocalFrame, Rect, Terrain, Tier, Way};
use crate::formats::{raster::Elevation, scene::Hills};
use network::WayGraph;

/// What the land is shaped from.
pub(crate) struct TerrainSources<'a> {
    pub(crate) frame: LocalFrame,
    pub(crate) extent: Rect,
    pub(crate) elevation: &'a [Elevation],
    pub(crate) hills: Option<&'a Hills>,
}

/// Makes the terrain, with level lakes, pitches and paths, and sets the heights of `ways`. Of `buildings` it reads outlines.
///
/// A way is split where it leaves the ground, for the approach to a bridge or to cross water. Tunnels are left to [`dig`].
pub(crate) fn shape(
    relief: TerrainSources,
    ways: &mut Vec<Way>,
    areas: &Layer<Area>,
    buildings: &Layer<Building>,
    report: &mut ImportReport,
) -> anyhow::Result<Terrain> {
    let flat = relief.elevation.is_empty() && relief.hills.is_none();
    let (mut terrain, sea_level) = if flat { (Terrain::flat(), None) } else { relief.land(areas, report)? };
    bridges::free_skyways(ways, relief.extent, areas, buildings);
    let network = WayGraph::new(ways, areas, (!flat).then_some(2.0 * terrain.cell));
    if !flat {
        let mut fixed = water::level(&mut terrain, areas, relief.extent, sea_level);
        pitches::level(&mut terrain, areas, buildings, &mut fixed);
        grading::grade(&mut terrain, &network, &fixed, relief.is_surveyed());
        relief.level_rim(&mut terrain);
    }
    let portals = bridges::portals(&network, relief.extent, buildings);
    let mut heights = bridges::span(&network, &terrain, relief.extent, &portals);
    let lifted = crossings::clear(&network, relief.extent, &portals, &mut heights);
    let tier = |edge: usize| {
        let is_aloft = network.edges[edge].deck || network.edges[edge].ends.iter().any(|&node| lifted[node]);
        Some(if is_aloft { Tier::Deck } else { Tier::Ground })
    };
    *ways = (0..network.ways.len()).flat_map(|way| network.pieces(way, &heights, tier)).collect();

    Ok(terrain)
}
