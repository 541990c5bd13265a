//! Decks that run straight from one approach to another.

use geo::{Distance, Euclidean, Point};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{footing::is_in, network::WayGraph};
use crate::campus::{Area, Building, Layer, Rect, Surface, Terrain, Way, WayKind, plane::coord};

/// Metres that a deck stands above land, above water, and above both if it only joins two buildings.
const OVER_LAND: f32 = 0.3;
const OVER_WATER: f32 = 0.6;
const SKYWAY: f32 = 5.0;
/// Rise over run of the arch from an approach up to those heights.
const ARCH: f32 = 0.08;

/// The height of each node: the ground's, or that of a deck between the places where it meets the ground.
pub(crate) fn span(network: &WayGraph, terrain: &Terrain, extent: Rect, portals: &[[bool; 2]]) -> Vec<f32> {
    let mut heights: Vec<f32> = network.nodes.iter().map(|node| terrain.height(node.at)).collect();
    let mut landed: Vec<bool> = (0..heights.len())
        .map(|node| {
            network.around(node).any(|(_, edge)| !network.edges[edge].deck)
                || (network.is_dead_end(node, extent) && !network.nodes[node].wet)
        })
        .collect();
    for way in (0..portals.len()).filter(|&way| portals[way] == [true; 2]) {
        let Some(ends) = network.ends(way) else { continue };
        let level = heights[ends[0]].max(heights[ends[1]]) + SKYWAY;
        ends.iter().for_each(|&end| (heights[end], landed[end]) = (level, true));
    }

    let blends = network.blend(&heights, |node| landed[node], |edge| network.edges[edge].deck);
    for node in (0..heights.len()).filter(|&node| !landed[node]) {
        let (straight, nearest) = blends.get(&node).map_or((f32::MIN, f32::MAX), |blend| (blend.height, blend.nearest));
        let ground = network.flanks(node).map(|at| terrain.height(at)).fold(heights[node], f32::max);
        let least = ground.min(heights[node] + nearest * 0.3)
            + (nearest * ARCH).min(if network.nodes[node].wet { OVER_WATER } else { OVER_LAND });
        heights[node] = least.max(straight);
    }
    heights
}

/// For each way, whether it is a bridge that stops at a building, at its start and at its end.
pub(crate) fn portals(network: &WayGraph, extent: Rect, buildings: &Layer<Building>) -> Vec<[bool; 2]> {
    let is_portal = |end: usize| network.is_dead_end(end, extent) && is_near(buildings, network.nodes[end].at, 1.5);
    let of_way = |way: usize| network.ends(way).filter(|_| network.ways[way].is_deck()).map(|ends| ends.map(is_portal));
    (0..network.ways.len()).map(|way| of_way(way).unwrap_or_default()).collect()
}

/// Parts each bridge from wall to wall from the paths to the doors below it, which maps draw to the same points.
pub(crate) fn free_skyways(ways: &mut [Way], extent: Rect, areas: &Layer<Area>, buildings: &Layer<Building>) {
    for i in 0..ways.len() {
        let points = &ways[i].points;
        let (last, middle) = (points.len() - 1, points[0].midpoint(points[points.len() - 1]).xz());
        let in_wall = |end: Vec3| is_near(buildings, end.xz(), 0.3) || !extent.grown(-0.1).contains(end.xz());
        let leads_up = |way: &Way| way.is_deck() || way.kind == WayKind::Steps;
        let is_joined =
            |end: Vec3| (0..ways.len()).any(|j| j != i && leads_up(&ways[j]) && ways[j].points.contains(&end));
        let ends = [points[0], points[last]];
        if ways[i].is_deck()
            && ways[i].kind == WayKind::Path
            && ends.into_iter().all(in_wall)
            && !ends.into_iter().any(is_joined)
            && !is_in(areas, middle, |surface| surface == Surface::Water)
        {
            let points = &mut ways[i].points;
            for (end, next) in [(0, 1), (last, last - 1)] {
                points[end] = points[end].move_towards(points[next], 0.02);
            }
        }
    }
}

pub(crate) fn is_near(buildings: &Layer<Building>, at: Vec2, reach: f32) -> bool {
    let gap = |building: &Building| Euclidean.distance(&Point(coord(at)), &building.outline.0) as f32;
    buildings.within(Rect::around(at, reach)).any(|building| gap(building) < reach)
}
