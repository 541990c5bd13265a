//! The few heights that are kept of all the points in each small square.

use anyhow::{Result, ensure};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use crate::{
    campus::{Rect, Terrain},
    formats::{limits::MAX_SURVEY_CELLS, survey::las::PointClass},
};

/// Cells along each side of a tile.
const SIDE: i32 = 64;

/// Elevations, which are NaN where there is no such point. Each is a least or a greatest, so the order of the points
/// does not matter.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) ground: f32,
    /// The highest point that is classed as a building's.
    pub(super) roof: f32,
    /// The lowest of the other points that stopped a pulse, which under a tree is the likeliest to be a roof.
    pub(super) solid: f32,
    /// The highest point of foliage.
    pub(super) foliage: f32,
}

impl Cell {
    const EMPTY: Self = Self { ground: f32::NAN, roof: f32::NAN, solid: f32::NAN, foliage: f32::NAN };

    /// The lowest point of any kind.
    pub(super) fn lowest(self) -> f32 {
        self.ground.min(self.roof).min(self.solid).min(self.foliage)
    }
}

/// A sparse grid, whose cell (0, 0) is centred on the origin.
pub struct HeightGrid {
    /// Metres between cells.
    pub(super) cell: f32,
    tiles: FxHashMap<IVec2, Box<[Cell]>>,
}

impl HeightGrid {
    /// For samples about `spacing` metres apart over `area` square metres. A cell is made larger to stay in the limit.
    pub fn new(spacing: f32, area: f32) -> Self {
        // Tiles at the edges are only partly used.
        let finest = (area / (0.8 * MAX_SURVEY_CELLS as f32)).sqrt();
        Self { cell: spacing.clamp(0.5, 3.0).max(finest), tiles: FxHashMap::default() }
    }

    pub fn cell(&self) -> f32 {
        self.cell
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    pub fn add(&mut self, points: &[(Vec3, PointClass)]) -> Result<()> {
        let per_metre = self.cell.recip();
        let place = |point: Vec3| (point.xz() * per_metre + 0.5).floor().as_ivec2();
        let shift = SIDE.ilog2();
        for run in points.chunk_by(|a, b| place(a.0) >> shift == place(b.0) >> shift) {
            ensure!(
                self.tiles.len() * (SIDE * SIDE) as usize <= MAX_SURVEY_CELLS,
                "the survey is past the limit of {MAX_SURVEY_CELLS} cells, as its points lie outside the bounds in its \
                 header; mend those, as with `lasinfo -repair`"
            );
            let new = || vec![Cell::EMPTY; (SIDE * SIDE) as usize].into();
            let tile = self.tiles.entry(place(run[0].0) >> shift).or_insert_with(new);
            for &(point, class) in run {
                let within = place(point) & (SIDE - 1);
                let cell = &mut tile[(within.y * SIDE + within.x) as usize];
                match class {
                    PointClass::Ground => cell.ground = cell.ground.min(point.y),
                    PointClass::Building => cell.roof = cell.roof.max(point.y),
                    PointClass::Solid => cell.solid = cell.solid.min(point.y),
                    PointClass::Foliage => cell.foliage = cell.foliage.max(point.y),
                }
            }
        }
        Ok(())
    }

    /// The tiles in order, each with its first cell.
    fn tiles(&self) -> Vec<(IVec2, &[Cell])> {
        let mut tiles = Vec::from_iter(self.tiles.iter().map(|(&place, cells)| (place * SIDE, &**cells)));
        tiles.sort_by_key(|(first, _)| (first.y, first.x));
        tiles
    }

    /// What each tile covers, in order.
    pub(super) fn blocks(&self) -> Vec<Rect> {
        let corner = |cell: IVec2| (cell.as_vec2() - 0.5) * self.cell;
        self.tiles().into_iter().map(|(first, _)| Rect { min: corner(first), max: corner(first + SIDE) }).collect()
    }

    /// Visits each cell that has a point, with its centre.
    pub(super) fn for_each(&self, mut visit: impl FnMut(Vec2, Cell)) {
        for (first, cells) in self.tiles() {
            for (i, &cell) in (0..).zip(cells).filter(|(_, cell)| !cell.lowest().is_nan()) {
                visit((first + IVec2::new(i % SIDE, i / SIDE)).as_vec2() * self.cell, cell);
            }
        }
    }

    /// One height of each cell in a rectangle.
    pub(super) fn patch(&self, rect: Rect, height: impl Fn(Cell) -> f32) -> Terrain {
        let mut patch = Terrain::unknown(rect, self.cell);
        let (first, end) = (patch.first, patch.first + patch.size);
        let [low, high] = [first, end - 1].map(|cell| cell.div_euclid(IVec2::splat(SIDE)));
        for place in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let Some(cells) = self.tiles.get(&place) else { continue };
            let corner = place * SIDE;
            let (from, to) = (corner.max(first), (corner + SIDE).min(end));
            for y in from.y..to.y {
                let row = &cells[((y - corner.y) * SIDE + from.x - corner.x) as usize..][..(to.x - from.x) as usize];
                let start = ((y - first.y) * patch.size.x + from.x - first.x) as usize;
                patch.heights[start..].iter_mut().zip(row).for_each(|(sample, &cell)| *sample = height(cell));
            }
        }
        patch
    }
}
