//! Cuts and fills the ground so that ways are level across and even along.

use glam::FloatExt;
use rayon::prelude::*;

use super::network::WayGraph;
use crate::campus::{Rect, Terrain, WayKind, plane::smoothstep};

/// Rows of the grid that one task shapes.
const BAND: usize = 64;

/// How much a kind of way resists a slope, and the rise over run past which it resists far more.
/// Steps hardly resist, so they take up the climb of the paths on either side.
fn resistance(kind: WayKind) -> (f32, f32) {
    match kind {
        WayKind::Motorway | WayKind::Road => (1.5, 0.15),
        WayKind::Service | WayKind::Path => (1.0, 0.2),
        WayKind::Steps => (0.05, 0.6),
    }
}

/// `fixed` samples keep their heights. `surveyed` ground already shows its ways, and is changed little.
pub(crate) fn grade(terrain: &mut Terrain, network: &WayGraph, fixed: &[bool], surveyed: bool) {
    let (span, deepest_cut, verge) = if surveyed { (2.0, 0.5, 1.5) } else { (9.0, 2.5, 5.0) };
    let heights = profile(terrain, network, span, deepest_cut);
    press(terrain, network, &heights, fixed, verge);
}

/// The height of each node: near the land's, and smooth over about `span` metres.
fn profile(terrain: &Terrain, network: &WayGraph, span: f32, deepest_cut: f32) -> Vec<f32> {
    let land: Vec<f32> = network.nodes.iter().map(|node| terrain.height(node.at)).collect();
    let springs: Vec<_> = (network.edges.iter().filter(|edge| !edge.deck))
        .map(|edge| {
            let (stiffness, steepest) = resistance(network.ways[edge.way].kind);
            let length = edge.length.max(0.5);
            (edge.ends, length, stiffness * span * span / length, steepest * length)
        })
        .collect();
    let mut heights = land.clone();
    let mut pulls = vec![(0.0, 0.0); land.len()];
    for _ in 0..40 {
        for &(ends, length, stiffness, greatest_rise) in &springs {
            let excess = (heights[ends[0]] - heights[ends[1]]).abs() / greatest_rise;
            // The pull grows four times as fast past the greatest rise; damping by that rate keeps the iteration calm.
            let rate = stiffness * if excess > 0.9 { 4.0 } else { 1.0 };
            let stiffness = stiffness * (4.0 - 3.0 / excess.max(1.0));
            for [node, other] in [ends, [ends[1], ends[0]]] {
                pulls[node].0 +=
                    stiffness * (heights[other] - heights[node]) + length / 2.0 * (land[node] - heights[node]);
                pulls[node].1 += rate + length / 2.0;
            }
        }
        for ((height, pull), land) in heights.iter_mut().zip(&mut pulls).zip(&land) {
            let (force, stiffness) = std::mem::take(pull);
            *height = (*height + 0.9 * force / f32::max(stiffness, 1e-6)).clamp(land - deepest_cut, land + deepest_cut);
        }
    }
    heights
}

/// Presses each way into the ground, which eases back to its own height over `verge` metres.
fn press(terrain: &mut Terrain, network: &WayGraph, heights: &[f32], fixed: &[bool], verge: f32) {
    // Every corner of a triangle that a way touches must be at the way's height.
    let shoulder = terrain.cell * 0.9;
    let reach = |edge| network.way(edge).width / 2.0 + shoulder + verge;
    let mut bands = vec![Vec::new(); (terrain.size.y as usize).div_ceil(BAND)];
    for edge in (0..network.edges.len()).filter(|&edge| !network.edges[edge].deck) {
        let rect = Rect::of_points(network.segment(edge)).grown(reach(edge));
        let [north, south] =
            [rect.min.y, rect.max.y].map(|z| (z / terrain.cell - terrain.first.y as f32) as usize / BAND);
        bands.iter_mut().take(south + 1).skip(north).for_each(|band| band.push(edge));
    }
    let (width, cell, first) = (terrain.width(), terrain.cell, terrain.first);
    let tasks = terrain.heights.par_chunks_mut(BAND * width).zip(fixed.par_chunks(BAND * width)).zip(bands).enumerate();
    tasks.filter(|(_, (_, edges))| !edges.is_empty()).for_each(|(band, ((samples, fixed), edges))| {
        let first = first.with_y(first.y + (band * BAND) as i32);
        let size = [width as i32, (samples.len() / width) as i32].into();
        let layout = Terrain { cell, first, size, heights: Vec::new() };
        let mut claims = vec![[0.0_f32; 3]; samples.len()];
        for edge in edges {
            let [from, to] = network.edges[edge].ends.map(|node| heights[node]);
            let (half_width, length) = (network.way(edge).width / 2.0, network.edges[edge].length);
            layout.near(network.segment(edge), reach(edge), |i, distance, t| {
                let outside = (distance - half_width).max(0.0);
                let pull = smoothstep(shoulder + verge, shoulder, outside);
                let (past_end, t) = ((t - t.clamp(0.0, 1.0)).abs() * length, t.clamp(0.0, 1.0));
                let weight = length * pull / (0.3 * cell + outside + 0.5 * past_end).powi(3);
                let [sum, total, strongest] = claims[i];
                claims[i] = [sum + weight * (from.lerp(to, t) - samples[i]), total + weight, strongest.max(pull)];
            });
        }
        for ((sample, [sum, total, pull]), fixed) in samples.iter_mut().zip(claims).zip(fixed) {
            if total > 0.0 && !fixed {
                *sample += sum / total * pull;
            }
        }
    });
}
