//! The lie of the land, before water and ways are cut into it.

use anyhow::{Result, ensure};
use glam::Vec2;
use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

use super::{TerrainSources, grid::quantile, sea::Sea};
use crate::{
    campus::{Area, ImportReport, Layer, Rect, TERRAIN_MARGIN, Terrain, plane::smoothstep},
    formats::{geodesy::GeoBounds, raster::Elevation, scene::Hills},
};

const MOST_CELLS: f32 = 8e6;
/// Metres between samples of ground that is smooth anyway.
const SMOOTH_CELL: f32 = 8.0;
/// Metres around the map that keep their true height.
const TRUE_MARGIN: f32 = 120.0;

impl TerrainSources<'_> {
    /// The ground, and the elevation of the sea if the map has one.
    pub(super) fn land(&self, areas: &Layer<Area>, report: &mut ImportReport) -> Result<(Terrain, Option<f32>)> {
        let mut cell = 2.0;
        while self.rect().size().element_product() / (cell * cell) > MOST_CELLS {
            cell *= 2.0;
        }
        let sea = Sea::of(areas, self.extent, cell).filter(|_| !self.elevation.is_empty());
        self.check_cover(sea.as_ref(), report)?;
        let heights = self.probes().map(|at| (at, self.height(at)));
        let sea = sea.as_ref().and_then(|sea| Some((sea, sea.level(heights)?)));
        let mut terrain = Terrain::covering(self.rect(), cell);
        let mut tiles: Vec<&Elevation> = self.elevation.iter().collect();
        tiles.sort_by(|a, b| b.cell.total_cmp(&a.cell));
        for (i, alike) in tiles.chunk_by(|a, b| a.cell < b.cell * 1.5).enumerate() {
            self.lay(alike, sea, &mut terrain, i > 0);
        }
        if let Some(hills) = self.hills {
            terrain.add(&self.invent(hills, cell.max(SMOOTH_CELL / 2.0)));
        }
        Ok((terrain, sea.map(|(_, level)| level)))
    }

    /// As the first file that covers the point has it.
    fn height(&self, at: Vec2) -> Option<f32> {
        self.elevation.iter().find_map(|tile| tile.height(self.frame.lat_lon(at)))
    }

    /// Whether the elevation is fine enough to show the ways themselves.
    pub(super) fn is_surveyed(&self) -> bool {
        self.elevation.iter().any(|tile| tile.cell <= 3.0)
    }

    /// Eases the margin to one low level, which then holds to the horizon without hiding the view.
    pub(super) fn level_rim(&self, terrain: &mut Terrain) {
        let level = quantile(self.probes().map(|at| terrain.height(at)).collect(), 0.2);
        let kept = self.extent.grown(TRUE_MARGIN);
        terrain.update(|at, height| match kept.contains(at) {
            true => height,
            false => {
                level + (height - level) * smoothstep(TERRAIN_MARGIN - TRUE_MARGIN, 0.0, kept.clamp(at).distance(at))
            }
        });
    }

    fn rect(&self) -> Rect {
        self.extent.grown(TERRAIN_MARGIN)
    }

    /// Points spread evenly over the map.
    fn probes(&self) -> impl Iterator<Item = Vec2> {
        const SIDE: usize = 64;
        let share = |i| (Vec2::new((i % SIDE) as f32, (i / SIDE) as f32) + 0.5) / SIDE as f32;
        (0..SIDE * SIDE).map(move |i| self.extent.min + self.extent.size() * share(i))
    }

    fn check_cover(&self, sea: Option<&Sea>, report: &mut ImportReport) -> Result<()> {
        if self.elevation.is_empty() {
            return Ok(());
        }
        let covered = |&at: &Vec2| self.height(at).is_some();
        let needs_no_more = |at: &Vec2| covered(at) || sea.is_some_and(|sea| sea.reaches(*at));
        let share = self.probes().filter(needs_no_more).count() as f32 / self.probes().count() as f32;
        let [north_west, south_east] = [self.extent.min, self.extent.max].map(|corner| self.frame.lat_lon(corner));
        let map =
            GeoBounds { west: north_west.lon, south: south_east.lat, east: south_east.lon, north: north_west.lat };
        let tiles = self.elevation.iter().map(|tile| tile.bounds.to_string()).collect::<Vec<_>>().join(" and ");
        let has_heights = self.probes().any(|at| covered(&at));
        ensure!(has_heights, "the elevation has no heights for the map: it spans {tiles}, and the map {map}");
        // Zeros under cliffs are the sea itself, and nothing is amiss.
        for tile in self.elevation.iter().filter(|tile| tile.has_zero_collar && (sea.is_none() || share < 0.99)) {
            let name = &tile.name;
            report
                .warnings
                .push(format!("{name}: the ground drops sheer to exactly 0 m, so those heights are taken for no data"));
        }
        if share < 0.99 {
            let percent = (share * 100.0).floor().max(1.0);
            report.warnings.push(format!(
                "the elevation covers {percent}% of the map, and the rest is blended from it: it spans {tiles}, and the map {map}"
            ));
        }
        Ok(())
    }

    /// Lays tiles of like fineness. Where they end, they blend into any coarser ground that lies below.
    fn lay(&self, tiles: &[&Elevation], sea: Option<(&Sea, f32)>, terrain: &mut Terrain, over_coarser: bool) {
        let spacing = tiles[0].cell;
        let cell = (spacing / 2.0).log2().floor().exp2().min(SMOOTH_CELL).max(terrain.cell);
        let mut change = Terrain::covering(self.rect(), cell);
        change.update(|at, _| {
            let place = self.frame.lat_lon(at);
            let height = tiles.iter().rev().find_map(|tile| tile.height(place)).filter(|height| height.is_finite());
            let height = sea.map_or(height, |(sea, level)| sea.without_depths(at, height, level, spacing));
            height.map_or(f32::NAN, |height| height - terrain.height(at))
        });
        change.fill_holes(if over_coarser { 0.75 } else { 1.0 });
        change.blur(smoothing(spacing));
        terrain.add(&change);
    }

    fn invent(&self, hills: &Hills, cell: f32) -> Terrain {
        let noise = Fbm::<Perlin>::new(hills.seed % (1 << 31)).set_octaves(2).set_persistence(0.3);
        let mut swell = Terrain::covering(self.rect(), cell * 2.0);
        swell.update(|at, _| {
            // The offset keeps the map's centre off the lattice, where the noise is always 0.
            let point = (at / hills.spacing.max(cell * 4.0) + 0.37).as_dvec2();
            hills.height * (0.5 + 0.5 * noise.get(point.to_array()) as f32)
        });
        let knolls: Vec<_> = hills.knolls.iter().map(|knoll| (self.frame.local(knoll.at), knoll)).collect();
        let mut land = Terrain::covering(self.rect(), cell);
        land.update(|at, _| {
            let near = knolls.iter().filter(|(centre, knoll)| centre.distance(at) < knoll.radius);
            near.map(|(centre, knoll)| knoll.height * smoothstep(knoll.radius, 0.0, centre.distance(at))).sum()
        });
        land.add(&swell);
        land
    }
}

/// Metres of smoothing for samples `spacing` apart. Lidar needs none. Radar holds roofs, trees and noise, and gets the
/// same however it was resampled, so that copies of one survey agree.
fn smoothing(spacing: f32) -> f32 {
    (spacing * spacing / 9.0).min(36.0).max((spacing * 0.45).min(200.0) - 1.0)
}
