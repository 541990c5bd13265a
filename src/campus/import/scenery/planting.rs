//! Invented planting: avenues along the ways and groves at the edges of open ground.

use glam::{IVec2, Vec2, Vec3Swizzles};
use rayon::prelude::*;

use super::{is_thoroughfare, length};
use crate::campus::{
    Landscape, Rect, Setting, Surface, Tree, Way, WayKind,
    import::{
        free_space::{Clearance, FreeSpace, SpacedPoints},
        grounds::UniversityGrounds,
        shapes::stations,
    },
    seed,
};

/// The most that are planted on one map; the university's own land comes first.
const MOST_TREES: usize = 16_000;
/// Metres between the places where a grove may stand.
const GROVE_GRID: f32 = 36.0;

enum PlantingKind<'a> {
    Avenue(&'a Way),
    Grove(Vec2),
}

pub(crate) fn plant(
    space: &FreeSpace,
    grounds: &UniversityGrounds,
    is_free: impl Fn(Vec2) -> bool + Sync,
) -> Vec<Tree> {
    let fits = |tree: &Tree| is_free(tree.at) && suits(space, tree);
    let (mut trees, mut taken) = (Vec::new(), SpacedPoints::default());
    for batch in groups(space, grounds).chunks(512) {
        let proposed = batch.par_iter().map(|&(ref group, seed)| match *group {
            PlantingKind::Avenue(way) => avenue(&space.campus.landscape, way, seed, &fits),
            PlantingKind::Grove(centre) => vec![grove(space, centre, seed, &fits)],
        });
        for (mut row, least) in proposed.flatten_iter().collect::<Vec<_>>() {
            row.retain(|tree| !taken.is_near(tree.at, 4.5 + tree.radius));
            if row.len() >= least {
                row.iter().for_each(|tree| taken.add(tree.at));
                trees.extend(row.into_iter().map(|tree| Tree { invented: true, ..tree }));
            }
        }
        if trees.len() >= MOST_TREES {
            break;
        }
    }
    trees
}

/// In the order of planting. On the campus avenues go before groves; elsewhere the two are shuffled.
fn groups<'a>(space: &FreeSpace<'a>, grounds: &UniversityGrounds) -> Vec<(PlantingKind<'a>, u32)> {
    let campus = space.campus;
    let is_settled = |at: Vec2| campus.buildings.indices_in(Rect::around(at, 150.0)).next().is_some();
    let is_small = campus.extent.size().max_element() < 3000.0;
    let avenues = campus.ways.iter().filter(|way| is_thoroughfare(way)).map(|way| {
        // The pieces of a named street share their trees.
        let seed = seed::of_id(way.name.as_ref().unwrap_or(&way.id));
        (way.points[way.points.len() / 2].xz(), PlantingKind::Avenue(way), seed)
    });
    let [first, last] = [campus.extent.min, campus.extent.max].map(|corner| (corner / GROVE_GRID).as_ivec2());
    let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    let groves = cells.map(|cell| {
        let seed = seed::mix(seed::mix(cell.y as u32, 1), cell.x as u32);
        let centre = (cell.as_vec2() + Vec2::new(seed::unit(seed, 1), seed::unit(seed, 2)) - 0.5) * GROVE_GRID;
        (centre, PlantingKind::Grove(centre), seed)
    });
    let mut groups: Vec<_> = avenues.chain(groves).filter(|(at, ..)| is_small || is_settled(*at)).collect();
    groups.sort_by_cached_key(|(at, group, seed)| match group {
        PlantingKind::Avenue(way) if is_small || grounds.hold(*at) => (0, u32::MAX - length(way) as u32),
        PlantingKind::Grove(_) if is_small || grounds.hold(*at) => (1, *seed),
        _ => (2, *seed),
    });
    groups.into_iter().map(|(_, group, seed)| (group, seed)).collect()
}

fn suits(space: &FreeSpace, tree: &Tree) -> bool {
    let is_soft = |at: Vec2| space.surface(at, Surface::Bed).is_none();
    let is_off_play = |side: Vec2| {
        let surface = space.surface(tree.at + side * 3.0, Surface::Track);
        surface.is_none_or(|surface| surface > Surface::Water)
    };
    space.has_room(tree.at, Clearance { from_ways: 1.1, from_walls: tree.radius + 1.0 }, true)
        && is_soft(tree.at)
        && [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(is_off_play)
        && !space.is_before_door(tree.at, 7.0, 3.5, false)
        && !space.is_before_door(tree.at, 26.0, 9.0, true)
        && space.surface(tree.at, Surface::Wood) != Some(Surface::Wood)
}

/// A row on each side, of one kind and age, each with the fewest trees that would still read as a row.
fn avenue(landscape: &Landscape, way: &Way, seed: u32, fits: &impl Fn(&Tree) -> bool) -> Vec<(Vec<Tree>, usize)> {
    let (length, is_road) = (length(way), way.kind != WayKind::Path);
    let share = if is_road { 0.75 } else { 0.3 + way.width * 0.06 + length / 700.0 };
    if length < 40.0 || seed::unit(seed, 1) > share {
        return Vec::new();
    }
    let species = landscape.any(Setting::Avenue, seed);
    let maturity = 0.1 + 0.45 * seed::unit(seed, 3);
    let spacing = 6.5 + 2.0 * species.crown_radius(species.height(maturity));
    let stations = stations(way.points.iter().map(|point| point.xz()), (length % spacing + spacing) / 2.0, spacing);
    let row = |offset: f32| -> Vec<Tree> {
        let trees = stations.iter().map(|&(at, direction)| {
            let at = at + direction.perp() * offset;
            Tree::grown(at, species, maturity, seed::mix(at.x.to_bits(), at.y.to_bits()))
        });
        trees.filter(fits).collect()
    };
    let least = (stations.len() / 3).clamp(3, 6);
    let side = |side: f32| {
        // Behind the pavement, if the verge has no room.
        let rows = [2.0, 5.5].into_iter().map(|verge| row(side * (way.width / 2.0 + verge)));
        rows.take(if way.kind == WayKind::Road { 2 } else { 1 }).find(|row| row.len() >= least).map(|row| (row, least))
    };
    [-1.0, 1.0].into_iter().filter_map(side).collect()
}

/// Groves frame lawns from their edges. Only now and then does one stand in the open.
fn grove(space: &FreeSpace, centre: Vec2, seed: u32, fits: &impl Fn(&Tree) -> bool) -> (Vec<Tree>, usize) {
    let is_at_edge = space.is_near_building(centre, 16.0, true) || space.reaches_near(centre, 9.0).next().is_some();
    let (share, most) = if is_at_edge { (0.62, 5) } else { (0.16, 9) };
    if seed::unit(seed, 3) > share {
        return (Vec::new(), 1);
    }
    let species = space.campus.landscape.any(Setting::Garden, seed);
    let trees = (0..2 + seed::mix(seed, 5) % most).map(|i| {
        // A sunflower's spiral packs a clump evenly with no rows in it; the oldest tree is in the middle.
        let (own, turn) = (seed::mix(seed, 10 + i), i as f32 * 2.4 + seed::unit(seed, 6) * 6.0);
        let at = centre + Vec2::from_angle(turn) * (i as f32).sqrt() * (5.0 + 1.5 * seed::unit(own, 8));
        Tree::grown(at, species, (0.25 + 0.6 * seed::unit(seed, 7)) / (1.0 + 0.25 * i as f32), own)
    });
    (trees.filter(fits).collect(), 1)
}
