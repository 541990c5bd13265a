//! The trees of woods and orchards.

use geo::{Area, Polygon};
use glam::Vec2;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::species::{MappedSpecies, stand_seed};
use crate::{
    campus::{
        Rect, Setting, Surface, Tree,
        import::free_space::{Clearance, FreeSpace},
        plane::edges,
        seed,
    },
    formats::map::{Feature, Tags},
};

/// Metres between trees, until that would pass the most that a map's woods may hold.
const SPACING: f32 = 9.0;
const MOST_TREES: f32 = 80_000.0;
const ROOM: Clearance = Clearance { from_ways: 1.5, from_walls: 3.5 };

pub(crate) fn fill(features: &[Feature], space: &FreeSpace, is_free: impl Fn(Vec2) -> bool + Sync) -> Vec<Tree> {
    let is_wooded = |tags: &Tags| {
        tags.is("natural", "wood")
            || tags.is("landcover", "trees")
            || matches!(tags.get("landuse"), Some("forest" | "orchard"))
    };
    let wooded = features.iter().filter(|feature| is_wooded(&feature.tags));
    let kinds: FxHashMap<&str, _> =
        wooded.map(|feature| (feature.id.as_str(), MappedSpecies::read(&feature.tags))).collect();
    let woods: Vec<_> =
        space.campus.areas.iter().filter_map(|area| Some((area, *kinds.get(area.id.as_str())?))).collect();
    let total: f64 = woods.iter().map(|(area, _)| area.outline.unsigned_area()).sum();
    let spacing = SPACING.max((total as f32 / MOST_TREES).sqrt());
    // Thinned woods get broader trees, which still close the canopy from afar.
    let growth = (spacing / SPACING).powf(0.4);

    let spots = woods.iter().flat_map(|&(area, kind)| scatter(&area.outline, spacing).map(move |spot| (spot, kind)));
    let mut spots: Vec<_> = spots.collect();
    // The grid is the same in every wood, so woods that overlap propose the same spots.
    let mut seen = rustc_hash::FxHashSet::default();
    spots.retain(|((_, seed), _)| seen.insert(*seed));
    let fits = |at| is_free(at) && space.has_room(at, ROOM, true) && space.surface(at, Surface::Bed).is_none();
    let trees = spots.into_par_iter().filter(|&((at, _), _)| fits(at)).map(|((at, seed), kind)| {
        let species = kind.choose(&space.campus.landscape, Setting::Wood, stand_seed(at, seed));
        let tree = Tree::grown(at, species, 0.4 + 0.7 * seed::unit(seed, 4), seed);
        Tree { height: tree.height * growth.sqrt(), radius: tree.radius * growth * 1.1, ..tree }
    });
    trees.collect()
}

/// A jittered grid of points in a polygon, each with a seed. Scanning rows keeps this quick for a vast forest.
fn scatter(polygon: &Polygon, spacing: f32) -> impl Iterator<Item = (Vec2, u32)> {
    let rect = Rect::of_shape(polygon);
    let cells = move |from: f32, to: f32| (from / spacing).ceil() as i32..=(to / spacing).floor() as i32;
    cells(rect.min.y, rect.max.y).flat_map(move |row| {
        let z = row as f32 * spacing;
        let crossing = edges(polygon).filter(|[a, b]| (a.y > z) != (b.y > z));
        let mut xs: Vec<f32> = crossing.map(|[a, b]| a.x + (b.x - a.x) * (z - a.y) / (b.y - a.y)).collect();
        xs.sort_unstable_by(f32::total_cmp);
        let columns: Vec<i32> = xs.as_chunks().0.iter().flat_map(|&[from, to]| cells(from, to)).collect();
        columns.into_iter().map(move |column| {
            let seed = seed::mix(seed::mix(row as u32, 0), column as u32);
            let jitter = Vec2::new(seed::unit(seed, 6), seed::unit(seed, 7)) - 0.5;
            (Vec2::new(column as f32 * spacing, z) + jitter * spacing * 0.75, seed)
        })
    })
}
