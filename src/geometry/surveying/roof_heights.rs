//! The heights of one building's roofs, without the ground beside it or the trees over it.

use geo::{MultiPolygon, Polygon};

use super::{
    grid::{Cell, HeightGrid},
    ground::Ground,
};
use crate::campus::{Layer, Rect, Terrain, plane::edges};

/// Metres above the ground of the lowest roof.
const LOWEST_ROOF: f32 = 1.5;
/// Metres round a building in which trees are looked for.
const MARGIN: f32 = 5.0;
/// Metres inside the walls from which heights count, so that a neighbour's eaves do not.
pub(super) const INSET: f32 = 0.35;

/// A survey's heights, with the ground and the map's buildings under them.
pub(super) struct Site<'a> {
    pub(super) grid: &'a HeightGrid,
    pub(super) ground: &'a Ground,
    pub(super) outlines: &'a [&'a MultiPolygon],
    /// Those of the outlines.
    pub(super) boxes: Layer<Rect>,
}

impl Site<'_> {
    /// For each sample of a patch, whether it lies within `margin` metres of a building.
    pub(super) fn built(&self, patch: &Terrain, margin: f32) -> Vec<bool> {
        let mut is_built = vec![false; patch.heights.len()];
        let rect = Rect::of_points([0, is_built.len() - 1].map(|i| patch.position(i))).grown(margin);
        for polygon in self.boxes.indices_in(rect).flat_map(|i| self.outlines[i]) {
            patch.inside(polygon).into_iter().for_each(|i| is_built[i] = true);
            edges(polygon).for_each(|edge| patch.near(edge, margin, |i, _, _| is_built[i] = true));
        }
        is_built
    }
}

/// What a survey has within an outline.
pub(super) enum Sighting {
    /// Their elevations, with gaps wherever there is no roof to be seen.
    Roofs(Terrain),
    OpenGround,
    Nothing,
}

pub(super) fn of(outline: &Polygon, site: &Site) -> Sighting {
    let rect = Rect::of_shape(outline).grown(MARGIN);
    let mut heights = site.grid.patch(rect, |cell| cell.roof);
    let inside = heights.well_inside(outline, INSET);
    let known = |patch: &Terrain| inside.iter().filter(|&&i| !patch.heights[i].is_nan()).count() as f32;
    let seen = known(&site.grid.patch(rect, Cell::lowest));
    if seen <= 0.35 * inside.len() as f32 {
        return Sighting::Nothing;
    }
    let is_classed = known(&heights) >= 0.3 * seen;
    if !is_classed {
        heights = site.grid.patch(rect, |cell| cell.roof.max(cell.solid));
    }
    let crowns = if is_classed { Vec::new() } else { overhanging(&heights, site) };
    for &i in &inside {
        if heights.heights[i] < site.ground.heights.height(heights.position(i)) + LOWEST_ROOF {
            heights.heights[i] = f32::NAN;
        }
    }
    if known(&heights) < 0.25 * seen {
        return Sighting::OpenGround;
    }
    crowns.into_iter().for_each(|i| heights.heights[i] = f32::NAN);
    if known(&heights) < 0.1 * seen { Sighting::Nothing } else { Sighting::Roofs(heights) }
}

/// The samples of the crowns that reach in from outside every outline. Rough things that stand wholly on a roof, such as
/// spires and plant, are the building's own.
fn overhanging(heights: &Terrain, site: &Site) -> Vec<usize> {
    let (is_rough, is_built) = (with_islands(heights.roughness(), heights), site.built(heights, 1.0));
    // Ridges and eaves are rough too, but only along a line.
    let is_thick =
        |i: usize| is_rough[i] && heights.beside(i).all(|other| is_rough[other] || heights.heights[other].is_nan());
    let is_tall = |i: usize| heights.heights[i] > site.ground.heights.height(heights.position(i)) + 2.0 * LOWEST_ROOF;
    let mut found = Vec::from_iter((0..is_rough.len()).filter(|&i| !is_built[i] && is_thick(i) && is_tall(i)));
    let mut is_found = vec![false; is_rough.len()];
    found.iter().for_each(|&i| is_found[i] = true);
    let mut waiting = found.clone();
    while let Some(i) = waiting.pop() {
        for other in heights.beside(i).filter(|&other| is_rough[other]) {
            if !std::mem::replace(&mut is_found[other], true) {
                found.push(other);
                waiting.extend(is_thick(other).then_some(other));
            }
        }
    }
    found
}

/// Counts small smooth patches as rough, since a few samples of a crown lie in one plane by chance.
fn with_islands(mut is_rough: Vec<bool>, heights: &Terrain) -> Vec<bool> {
    /// Samples in the smallest patch that is believed.
    const LEAST: usize = 36;
    let z = &heights.heights;
    let mut is_open = Vec::from_iter(is_rough.iter().zip(z).map(|(is_rough, z)| !is_rough && !z.is_nan()));
    for first in 0..z.len() {
        let (mut patch, mut next) = (Vec::from_iter(std::mem::take(&mut is_open[first]).then_some(first)), 0);
        while let Some(&i) = patch.get(next) {
            let joined = heights.beside(i).filter(|&j| (z[i] - z[j]).abs() < 2.0 * heights.cell);
            patch.extend(joined.filter(|&j| std::mem::take(&mut is_open[j])));
            next += 1;
        }
        if patch.len() < LEAST {
            patch.into_iter().for_each(|i| is_rough[i] = true);
        }
    }
    is_rough
}
