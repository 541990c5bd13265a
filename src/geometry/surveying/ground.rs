//! The bare ground under a survey.

use anyhow::Result;
use geo::MultiPolygon;
use glam::Vec2;

use super::grid::HeightGrid;
use crate::{
    campus::{LocalFrame, Rect, Terrain, ground::quantile, plane::edges},
    formats::{
        geodesy::GeoBounds,
        raster::{Elevation, write_geotiff},
    },
};

const MOST_CELLS: f32 = 4e6;
/// A survey with a smaller share of its area on classed ground has not been classed.
const LEAST_GROUND: f32 = 0.03;
/// Metres between the samples of the coarsest elevation that is as good as a survey's own ground.
const FINE_ELEVATION: f32 = 5.0;
/// The share of the ground along a building's walls that lies below its base.
const BELOW_BASE: f32 = 0.2;

/// Elevations with no gaps.
pub(super) struct Ground {
    pub(super) heights: Terrain,
    /// Which of them the survey vouches for; none if the scene's own elevation was used.
    seen: Option<Vec<bool>>,
}

impl Ground {
    /// From the survey's ground points, or else fine `elevation`, or else its lowest points away from any outline.
    pub(super) fn of(
        grid: &HeightGrid,
        outlines: &[&MultiPolygon],
        elevation: &[Elevation],
        frame: &LocalFrame,
    ) -> Self {
        let mut lowest = covering(grid.blocks().into_iter().fold(Rect::EMPTY, Rect::union), grid.cell);
        let mut sums = vec![(0.0_f32, 0.0_f32); lowest.heights.len()];
        grid.for_each(|at, cell| {
            let i = lowest.nearest(at);
            lowest.heights[i] = lowest.heights[i].min(cell.lowest());
            if !cell.ground.is_nan() {
                sums[i] = (sums[i].0 + cell.ground, sums[i].1 + 1.0);
            }
        });
        let mut seen = Some(Vec::from_iter(lowest.heights.iter().map(|height| !height.is_nan())));
        let share = |heights: &Terrain| {
            let known = lowest.heights.iter().zip(&heights.heights).filter(|(own, _)| !own.is_nan());
            let (both, all) =
                known.fold((0_u32, 0_u32), |(both, all), (_, z)| (both + u32::from(!z.is_nan()), all + 1));
            both as f32 / all as f32
        };
        let mut heights = Terrain { heights: sums.into_iter().map(|(sum, count)| sum / count).collect(), ..lowest };
        if share(&heights) < LEAST_GROUND {
            let fine = || elevation.iter().filter(|tile| tile.cell <= FINE_ELEVATION);
            heights.update(|at, _| fine().find_map(|tile| tile.height(frame.lat_lon(at))).unwrap_or(f32::NAN));
            if share(&heights) > 0.5 {
                seen = None;
            } else {
                heights = without_objects(lowest, outlines);
            }
        }
        heights.fill_holes(1.0);
        Self { heights, seen }
    }

    /// Smooth ground through the bases of a city model's buildings, each given with its box.
    pub(super) fn through(bases: &[(Rect, f32)], extent: Rect) -> Self {
        let mut heights = covering(extent, 2.0);
        let mut pins = Vec::new();
        for (rect, base) in bases {
            let mut under = heights.inside(&rect.grown(heights.cell).polygon());
            under.push(heights.nearest(rect.centre()));
            pins.extend(under.into_iter().map(|i| (i, *base)));
        }
        // Where buildings share a sample the highest has it, since walls reach down but cannot rise out of the ground.
        pins.sort_by(|a, b| a.1.total_cmp(&b.1));
        let pin = |heights: &mut Terrain| pins.iter().for_each(|&(i, base)| heights.heights[i] = base);
        pin(&mut heights);
        heights.fill_holes(1.0);
        for sigma in [4.0, 2.0, 1.0] {
            heights.blur(sigma * heights.cell);
            pin(&mut heights);
        }
        Self { seen: Some(vec![true; heights.heights.len()]), heights }
    }

    pub(super) fn base(&self, outline: &MultiPolygon) -> f32 {
        let stations = outline.iter().flat_map(edges).flat_map(|[a, b]| {
            let steps = a.distance(b).ceil().clamp(1.0, 200.0);
            (0..steps as u32).map(move |i| a.lerp(b, i as f32 / steps))
        });
        quantile(stations.map(|at| self.heights.height(at)).collect(), BELOW_BASE)
    }

    /// None if the scene has it already.
    pub(super) fn geotiff(&self, frame: &LocalFrame) -> Result<Option<Vec<u8>>> {
        let (Some(seen), Terrain { cell, first, size, heights }) = (&self.seen, &self.heights) else { return Ok(None) };
        let corners: [Vec2; 2] = [*first, first + size].map(|corner| (corner.as_vec2() - 0.5) * *cell);
        let [north_west, south_east] = corners.map(|corner| frame.lat_lon(corner));
        let bounds =
            GeoBounds { west: north_west.lon, south: south_east.lat, east: south_east.lon, north: north_west.lat };
        // Steps of a binary fraction leave bytes of zeros, which pack well.
        let kept = |(height, &is_seen): (&f32, &bool)| if is_seen { (height * 64.0).round() / 64.0 } else { f32::NAN };
        write_geotiff(bounds, size.as_uvec2().to_array(), &Vec::from_iter(heights.iter().zip(seen).map(kept))).map(Some)
    }
}

/// With samples on those of the campus's own terrain.
fn covering(rect: Rect, finest: f32) -> Terrain {
    let mut cell = 2.0;
    while cell < finest || rect.size().element_product() / (cell * cell) > MOST_CELLS {
        cell *= 2.0;
    }
    Terrain::unknown(rect, cell)
}

/// A progressive morphological filter: whatever stands well above the ground that a window can slide under is taken out.
fn without_objects(mut lowest: Terrain, outlines: &[&MultiPolygon]) -> Terrain {
    for polygon in outlines.iter().copied().flatten() {
        lowest.inside(polygon).into_iter().for_each(|i| lowest.heights[i] = f32::NAN);
    }
    let mut opened = lowest.clone();
    for metres in [2.0, 4.0, 8.0, 16.0, 32.0] {
        let (reach, before) = ((metres / lowest.cell).ceil() as usize, opened.heights.clone());
        spread(&mut opened, reach, f32::min);
        spread(&mut opened, reach, f32::max);
        // A hilltop sinks a little with each window, and an object all at once.
        let most = (0.3 + 0.12 * metres).min(2.5);
        for ((height, before), after) in lowest.heights.iter_mut().zip(before).zip(&opened.heights) {
            if before - after > most {
                *height = f32::NAN;
            }
        }
    }
    lowest
}

/// Gives each sample the least or the greatest within `reach` samples along each axis.
fn spread(grid: &mut Terrain, reach: usize, pick: fn(f32, f32) -> f32) {
    let (width, rows) = (grid.width(), grid.size.y as usize);
    for (step, length) in [(1, width), (width, rows)] {
        let old = grid.heights.clone();
        for (i, height) in grid.heights.iter_mut().enumerate() {
            let along = i / step % length;
            let (from, to) = (i - along.min(reach) * step, i + (length - 1 - along).min(reach) * step);
            *height = old[from..=to].iter().step_by(step).copied().fold(f32::NAN, pick);
        }
    }
}
