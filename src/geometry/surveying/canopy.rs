//! Trees, found as the summits of the canopy.

use std::{collections::BTreeSet, f32::consts::TAU};

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use super::roof_heights::Site;
use crate::{
    campus::{Rect, Terrain, ground::quantile},
    formats::survey::{COVER_CELL, SurveyedTree},
};

/// Metres up the shortest tree and the tallest.
const HEIGHTS: std::ops::Range<f32> = 3.5..100.0;
/// Metres from the middle of a crown to its edge, at the least and at the most.
const RADII: [f32; 2] = [1.3, 12.0];
/// Tiles of the grid along each side of the blocks that are searched at a time.
const BLOCK: f32 = 4.0;

/// The trees, and where any would have been seen.
pub(super) fn find(site: &Site) -> (Vec<SurveyedTree>, Vec<[i32; 3]>) {
    let (mut has_foliage, mut squares, mut last) = (false, BTreeSet::new(), IVec2::MAX);
    site.grid.for_each(|at, cell| {
        has_foliage |= !cell.foliage.is_nan();
        let square = (at / COVER_CELL).floor().as_ivec2();
        if std::mem::replace(&mut last, square) != square {
            squares.insert([square.y, square.x]);
        }
    });
    let tiles = site.grid.blocks();
    let side = tiles.first().map_or(1.0, |tile| tile.size().x * BLOCK);
    let blocks = BTreeSet::from_iter(tiles.iter().map(|tile| (tile.centre() / side).floor().as_ivec2().to_array()));
    let in_block = |&block: &[i32; 2]| {
        let corner = IVec2::from(block).as_vec2() * side - site.grid.cell / 2.0;
        summits(Rect { min: corner, max: corner + side }, site, has_foliage)
    };
    let trees: Vec<_> = blocks.par_iter().flat_map_iter(in_block).collect();
    // A survey with no tree at all has most likely had them taken out.
    let squares = Vec::from_iter(squares.into_iter().filter(|_| !trees.is_empty()));
    let runs = squares.chunk_by(|a, b| a[0] == b[0] && a[1] + 1 == b[1]);
    let cover = runs.map(|run| [run[0][0], run[0][1], run[run.len() - 1][1]]).collect();
    (trees, cover)
}

/// Metres from the ground to the top of the foliage, about a metre apart, and 0 where there is none.
fn canopy(rect: Rect, site: &Site, has_foliage: bool) -> Terrain {
    let mut fine = site.grid.patch(rect, |cell| if has_foliage { cell.foliage } else { cell.solid });
    if !has_foliage {
        let (is_rough, is_built) = (fine.roughness(), site.built(&fine, 0.5));
        // The edges of roofs that the map lacks are rough too, but only along a line.
        let is_crown = |i: usize| is_rough[i] && !is_built[i] && fine.beside(i).filter(|&j| is_rough[j]).count() > 2;
        fine.heights = (0..is_rough.len()).map(|i| if is_crown(i) { fine.heights[i] } else { f32::NAN }).collect();
    }
    let mut canopy = Terrain::covering(rect, fine.cell * (1.0 / fine.cell).round().max(1.0));
    for (i, &top) in fine.heights.iter().enumerate().filter(|(_, top)| !top.is_nan()) {
        // A quarter of a cell settles which of two samples takes one that lies half way between them.
        let at = fine.position(i);
        let (height, nearest) = (top - site.ground.heights.height(at), canopy.nearest(at - fine.cell / 4.0));
        if (2.0..HEIGHTS.end).contains(&height) {
            canopy.heights[nearest] = canopy.heights[nearest].max(height);
        }
    }
    canopy
}

fn summits(block: Rect, site: &Site, has_foliage: bool) -> Vec<SurveyedTree> {
    let canopy = canopy(block.grown(RADII[1]), site, has_foliage);
    let mut smooth = canopy.clone();
    smooth.blur(smooth.cell.max(1.1));
    let is_built = site.built(&canopy, 0.0);
    let tree = |i: usize| {
        let (at, level) = (canopy.position(i), smooth.heights[i]);
        let around = |metres: f32| {
            let (reach, middle) = ((metres / canopy.cell).max(1.5), (at / canopy.cell).round().as_ivec2());
            let span = -reach as i32..=reach as i32;
            let square = span.clone().flat_map(move |y| span.clone().map(move |x| IVec2::new(x, y)));
            square.filter(move |step| step.as_vec2().length() <= reach).map(move |step| (middle + step, step))
        };
        // A taller tree has a wider crown, with more lesser summits on it. Of two equal summits the first counts.
        let is_lower = |(place, step): (IVec2, IVec2)| (smooth.sample(place), 0, 0) <= (level, step.y, step.x);
        if !block.holds(at) || !around(1.5 + 0.2 * level).all(is_lower) {
            return None;
        }
        let near = Vec::from_iter(around(1.5).map(|(place, _)| canopy.sample(place)));
        let height = near.iter().copied().fold(0.0, f32::max);
        // Lamps, wires and eaves are too thin to fill the samples round their tops.
        let is_solid = near.iter().filter(|&&own| own > 0.5 * height).count() * 9 >= near.len() * 7;
        let radius = radius(&smooth, at, level);
        let tenths = |metres: f32| (metres * 10.0).round() / 10.0;
        (is_solid && HEIGHTS.contains(&height) && radius >= RADII[0]).then(|| SurveyedTree {
            at: at.map(tenths),
            height: tenths(height),
            radius: tenths(radius),
        })
    };
    (0..canopy.heights.len()).filter(|&i| smooth.heights[i] > 2.0 && !is_built[i]).filter_map(tree).collect()
}

/// How far the canopy goes from a summit, in most directions, before it ends or rises to another crown.
fn radius(canopy: &Terrain, summit: Vec2, top: f32) -> f32 {
    const STEP: f32 = 0.25;
    let reach = |ray: u8| {
        let (way, mut lowest, mut valley) = (Vec2::from_angle(f32::from(ray) * TAU / 8.0), top, 0.0);
        for metres in (1..=(RADII[1] / STEP) as u8).map(|i| f32::from(i) * STEP) {
            let height = canopy.height(summit + way * metres);
            if height < lowest {
                (lowest, valley) = (height, metres);
            }
            if height < 0.4 * top || height > lowest + 0.5 {
                break;
            }
        }
        valley
    };
    quantile((0..8).map(reach).collect(), 0.5).min(0.7 * top + 1.0)
}
