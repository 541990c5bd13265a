//! Level pitches, courts, running tracks and stadiums, with banks up or down to the land round them.

use std::cmp::Reverse;

use geo::{Area as _, ConvexHull, MultiPolygon, Polygon};
use glam::FloatExt;

use super::grid::quantile;
use crate::{
    campus::{
        Area, Building, Layer, Surface, Terrain,
        plane::{OrientedRect, edges, smoothstep},
    },
    formats::style::BuildingForm,
};

/// Metres along the longest ground that is levelled, and the most that its land may fall. Past those it is a golf
/// course, a ski slope or a trail.
const LONGEST: f32 = 350.0;
const GREATEST_FALL: f32 = 25.0;
/// Metres of bank for each metre that the land must rise or fall.
const BANK_RUN: f32 = 4.0;
/// Neighbours share a level unless they differ by more metres than this.
const TERRACE: f32 = 1.5;

/// Leaves `fixed` samples as they are, and adds those that it levels to them.
pub(super) fn level(terrain: &mut Terrain, areas: &Layer<Area>, buildings: &Layer<Building>, fixed: &mut [bool]) {
    let mut grounds: Vec<Polygon> =
        areas.iter().filter_map(played_on).chain(buildings.iter().filter_map(bowl)).collect();
    grounds.retain(|ground| OrientedRect::of(ground).is_some_and(|plot| plot.size.x < LONGEST && plot.size.y > 5.0));
    grounds.sort_by_cached_key(|ground| Reverse(ground.unsigned_area() as u64));
    let mut levelled = vec![false; fixed.len()];
    // A sample this near the edge can be a corner of a triangle that is played on.
    let margin = terrain.cell * std::f32::consts::SQRT_2;
    for ground in &grounds {
        let mut samples = terrain.inside(ground);
        edges(ground).for_each(|edge| terrain.near(edge, margin, |i, _, _| samples.push(i)));
        let heights = |wanted: &dyn Fn(usize) -> bool| {
            Vec::from_iter(samples.iter().filter(|&&i| wanted(i)).map(|&i| terrain.heights[i]))
        };
        let (own, settled) = (heights(&|_| true), heights(&|i| levelled[i]));
        let [low, middle, high] = [0.0, 0.5, 0.999].map(|share| quantile(own.clone(), share));
        if high - low > GREATEST_FALL {
            continue;
        }
        let neighbour = (!settled.is_empty()).then(|| quantile(settled, 0.5));
        let level = neighbour.filter(|other| (other - middle).abs() < TERRACE).unwrap_or(middle);
        for &i in samples.iter().filter(|&&i| !std::mem::replace(&mut fixed[i], true)) {
            (terrain.heights[i], levelled[i]) = (level, true);
        }
        let reach = margin + 2.0 * terrain.cell + BANK_RUN * (high - level).max(level - low);
        let mut bank = rustc_hash::FxHashMap::default();
        for edge in edges(ground) {
            terrain.near(edge, reach, |i, distance, _| {
                let nearest = bank.entry(i).or_insert(distance);
                *nearest = nearest.min(distance);
            });
        }
        for (i, distance) in bank.into_iter().filter(|&(i, _)| !fixed[i]) {
            terrain.heights[i] = terrain.heights[i].lerp(level, smoothstep(reach, margin, distance));
        }
    }
}

/// A running track is level with all that it encloses.
fn played_on(area: &Area) -> Option<Polygon> {
    match area.surface {
        Surface::Pitch | Surface::Court | Surface::Track => {
            Some(Polygon::new(area.outline.exterior().clone(), Vec::new()))
        }
        _ => None,
    }
}

/// A building's stands, with what lies between them.
fn bowl(building: &Building) -> Option<Polygon> {
    let stands = building.parts.iter().filter(|part| part.form == BuildingForm::Grandstand);
    let stands: MultiPolygon = stands.map(|part| part.outline.clone()).collect();
    (!stands.0.is_empty()).then(|| stands.convex_hull())
}
