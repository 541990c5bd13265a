//! Level lakes, rivers that fall, and the banks of both.

use std::{cmp::Reverse, collections::VecDeque};

use geo::Area as _;
use glam::{FloatExt, Vec2};
use rustc_hash::FxHashMap;

use super::grid::quantile;
use crate::campus::{
    Area, Layer, Rect, Surface, Terrain,
    plane::{edges, smoothstep},
};

/// Metres from the water up to the edge of its bank.
const LIP: f32 = 0.2;
/// Metres of bank for each metre that the land must rise or fall to meet the water.
const BANK_RUN: f32 = 4.0;
/// Waters that touch share a level unless they differ by more metres than this.
const WEIR: f32 = 3.0;
/// Metres below the lowest of its shore past which an uneven lake is taken to be its bed rather than its surface.
const DEPTH: f32 = 2.0;

/// Shapes all water and its banks, and tells which samples lie under water.
pub(crate) fn level(terrain: &mut Terrain, areas: &Layer<Area>, extent: Rect, sea_level: Option<f32>) -> Vec<bool> {
    let areas: Vec<&Area> = areas.iter().filter(|area| area.surface == Surface::Water).collect();
    let size = |parts: &[&Area]| parts.iter().map(|part| part.outline.unsigned_area()).sum::<f64>() as u64;
    let mut waters: Vec<_> = areas.chunk_by(|a, b| a.flowing && a.id == b.id).collect();
    waters.sort_by_cached_key(|parts| Reverse(size(parts)));
    let mut wet = vec![false; terrain.heights.len()];
    let mut banks = vec![[0.0; 2]; terrain.heights.len()];
    for parts in waters {
        let shore: Vec<_> = parts.iter().flat_map(|part| shore(part, 6.0 * terrain.cell)).collect();
        let land: Vec<f32> = shore.iter().map(|piece| terrain.height(piece[0])).collect();
        let mut bed: Vec<_> = parts.iter().flat_map(|part| terrain.inside(&part.outline)).collect();
        for &piece in &shore {
            terrain.near(piece, diagonal(terrain), |i, _, _| bed.push(i));
        }
        let surface = match sea_level.filter(|_| parts[0].is_sea()) {
            Some(level) => vec![level - LIP; bed.len()],
            None if parts[0].flowing => river(terrain, &bed),
            None => {
                // Where the map's edge cuts a lake there is no shore.
                let brim = shore.iter().zip(&land).filter(|(piece, _)| extent.grown(-1.0).contains(piece[0]));
                vec![lake(terrain, &bed, brim.map(|(_, height)| *height).collect(), &wet); bed.len()]
            }
        };
        for (&i, height) in bed.iter().zip(surface) {
            if !std::mem::replace(&mut wet[i], true) {
                terrain.heights[i] = height;
            }
        }
        shape_banks(terrain, &shore, &land, &wet, &mut banks);
    }
    wet
}

/// A sample this near the shore can be a corner of a triangle that holds water.
fn diagonal(terrain: &Terrain) -> f32 {
    terrain.cell * std::f32::consts::SQRT_2
}

/// The outline, in pieces no longer than `longest`.
fn shore(area: &Area, longest: f32) -> Vec<[Vec2; 2]> {
    let pieces = |[a, b]: [Vec2; 2]| {
        let count = (a.distance(b) / longest).ceil();
        (0..count as usize).map(move |i| [i, i + 1].map(|i| a.lerp(b, i as f32 / count)))
    };
    edges(&area.outline).flat_map(pieces).collect()
}

/// `brim` holds heights along the shore.
fn lake(terrain: &Terrain, bed: &[usize], brim: Vec<f32>, wet: &[bool]) -> f32 {
    let heights: Vec<f32> = bed.iter().step_by(1 + bed.len() / 10_000).map(|&i| terrain.heights[i]).collect();
    let [deep, usual] = [0.1, 0.4].map(|share| quantile(heights.clone(), share));
    let outlet = (!brim.is_empty()).then(|| quantile(brim, 0.1));
    let own = outlet.filter(|outlet| outlet - usual > DEPTH && usual - deep > DEPTH / 4.0).unwrap_or(usual) - LIP;
    let neighbours = bed.iter().filter(|&&i| wet[i]).map(|&i| terrain.heights[i]);
    neighbours.filter(|level| (level - own).abs() < WEIR).reduce(f32::min).unwrap_or(own)
}

/// The height of each sample of a river, which is level across and never rises on its way from one end to the other.
fn river(terrain: &Terrain, bed: &[usize]) -> Vec<f32> {
    let Some(&any) = bed.first() else { return Vec::new() };
    let (end, _) = steps_from(any, bed, terrain.width());
    let (_, steps) = steps_from(end, bed, terrain.width());
    let mut sections = vec![(0.0, 0.0); steps.values().flatten().max().map_or(0, |last| last + 1)];
    for i in bed {
        if let Some(step) = steps[i] {
            sections[step] = (sections[step].0 + terrain.heights[*i], sections[step].1 + 1.0);
        }
    }
    let mut levels: Vec<f32> = sections.iter().map(|(sum, count)| sum / count - LIP).collect();
    // Of all profiles that only fall, the heights in order keep the same range and differ little from the land.
    let (upper, lower) = (levels.iter().take(levels.len() / 2), levels.iter().rev());
    let falls = upper.zip(lower).map(|(a, b)| a - b).sum::<f32>() > 0.0;
    levels.sort_by(|a, b| if falls { b.total_cmp(a) } else { a.total_cmp(b) });
    bed.iter().map(|i| steps[i].map_or(terrain.heights[*i], |step| levels[step])).collect()
}

/// The sample of `bed` farthest from `start`, and the number of steps to each.
fn steps_from(start: usize, bed: &[usize], width: usize) -> (usize, FxHashMap<usize, Option<usize>>) {
    let mut steps: FxHashMap<_, _> = bed.iter().map(|&i| (i, (i == start).then_some(0))).collect();
    let (mut queue, mut farthest) = (VecDeque::from([(start, 0)]), start);
    while let Some((i, count)) = queue.pop_front() {
        farthest = i;
        for next in (0..9).map(|k| (i + k / 3 * width + k % 3).wrapping_sub(width + 1)) {
            if let Some(unseen @ None) = steps.get_mut(&next) {
                *unseen = Some(count + 1);
                queue.push_back((next, count + 1));
            }
        }
    }
    (farthest, steps)
}

/// Eases the land to the water. `land` is the old height at each piece of shore; `banks` is scratch space, left zero.
fn shape_banks(terrain: &mut Terrain, shore: &[[Vec2; 2]], land: &[f32], wet: &[bool], banks: &mut [[f32; 2]]) {
    let mut touched = Vec::new();
    let edge = diagonal(terrain);
    for (&piece, land) in shore.iter().zip(land) {
        let [from, to] = piece.map(|end| terrain.height(end) + LIP);
        let reach = edge + (2.0 * terrain.cell + BANK_RUN * (land - from).abs()).min(100.0);
        terrain.near(piece, reach, |i, distance, t| {
            let pull = smoothstep(reach, edge, distance);
            if !wet[i] && pull > banks[i][0] {
                if banks[i][0] == 0.0 {
                    touched.push(i);
                }
                banks[i] = [pull, from.lerp(to, t.clamp(0.0, 1.0))];
            }
        });
    }
    for i in touched {
        let [pull, height] = std::mem::take(&mut banks[i]);
        terrain.heights[i] = terrain.heights[i].lerp(height, pull);
    }
}
