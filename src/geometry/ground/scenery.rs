//! The land past the map's bounds, which no visitor can reach: the biome's own ground and woods, and more of any water at the edge.

use geo::{Contains, LineString, Polygon};
use glam::{FloatExt, IVec2, Vec2};

use super::field::TexelGrid;
use crate::{
    campus::{
        Campus, Rect, Setting, Surface, Tree,
        plane::{coord, edges, outward, smoothstep},
        seed,
    },
    geometry::textures::{mottle, ripple},
};

/// Metres past the bounds to which woods are drawn.
pub(crate) const WOODED: f32 = 1100.0;
/// Metres after which the noise repeats.
const PERIOD: f32 = 8192.0;

fn distance_beyond(campus: &Campus, point: Vec2) -> f32 {
    point.distance(campus.extent.clamp(point))
}

/// Above 0 in a wood.
fn woodedness(campus: &Campus, point: Vec2, beyond: f32) -> f32 {
    mottle(point / PERIOD, 32, 3, 31) + 0.42 * (1.0 - smoothstep(30.0, 190.0, beyond)) - 0.17
        + campus.biome().traits().woodedness
}

/// Slow changes in the grass, for each texel: patchiness from -1 to 1, and how rough it is for lying past the bounds.
pub(super) fn wildness(campus: &Campus, grid: TexelGrid) -> [Vec<f32>; 2] {
    const CELLS: usize = 32;
    let step = grid.tile.size().x / CELLS as f32;
    let sample = |i: usize| {
        let point = grid.tile.min + Vec2::new((i % (CELLS + 1)) as f32, (i / (CELLS + 1)) as f32) * step;
        // Patches too small for this tile are left out, or they would alias.
        let patches =
            [(128, 0.55), (512, 0.4), (2048, 0.3)].into_iter().filter(|(cells, _)| PERIOD / *cells as f32 > step * 1.5);
        let patchy = patches.map(|(cells, strength)| ripple(point / PERIOD, cells, 30) * strength).sum();
        let beyond = distance_beyond(campus, point);
        let rough =
            if beyond > 0.0 { 0.12 + 1.1 * smoothstep(-0.12, 0.1, woodedness(campus, point, beyond)) } else { 0.0 };
        [patchy, rough * smoothstep(0.0, 60.0, beyond)]
    };
    let samples: Vec<[f32; 2]> = (0..(CELLS + 1).pow(2)).map(sample).collect();
    // The sample before each texel, and how far past it that lies.
    let places = (0..grid.side).map(|texel| texel as f32 / (grid.side - 1) as f32 * (CELLS as f32 - 1e-3));
    let places: Vec<(usize, f32)> = places.map(|at| (at as usize, at.fract())).collect();
    [0, 1].map(|own| {
        let widen =
            |row: &[[f32; 2]]| places.iter().map(|&(x, past)| row[x][own].lerp(row[x + 1][own], past)).collect();
        let rows: Vec<Vec<f32>> = samples.chunks(CELLS + 1).map(widen).collect();
        let mut values = Vec::with_capacity(grid.side * grid.side);
        for &(y, past) in &places {
            values.extend(rows[y].iter().zip(&rows[y + 1]).map(|(above, &below)| above.lerp(below, past)));
        }
        values
    })
}

/// Water that the bounds cut, carried on outwards as far as `tile` needs. An inlet is rounded off, and a stream
/// ends among the trees.
pub(crate) fn water_beyond(campus: &Campus, tile: Rect) -> Vec<Polygon> {
    const FAR: f32 = 60_000.0;
    const NARROWEST: f32 = 12.0;
    const OPEN_WATER: f32 = 300.0;
    let extent = campus.extent;
    if extent.contains(tile.min - 2.0) && extent.contains(tile.max + 2.0) {
        return Vec::new();
    }
    let facing = Rect { min: extent.clamp(tile.min), max: extent.clamp(tile.max) }.grown(1.0);
    let past = |point: Vec2| {
        let side = |at: f32, min: f32, max: f32| f32::from(i8::from(at > max - 0.1) - i8::from(at < min + 0.1));
        Vec2::new(side(point.x, extent.min.x, extent.max.x), side(point.y, extent.min.y, extent.max.y))
    };
    let water = campus.areas.within(facing).filter(|area| area.surface == Surface::Water);
    let cut = water.flat_map(|area| edges(&area.outline)).filter(|&[a, b]| {
        a.distance(b) > NARROWEST && past(a).dot(outward([a, b])) > 0.9 && past(b).dot(outward([a, b])) > 0.9
    });
    let strip = |[a, b]: [Vec2; 2]| {
        let (inward, width) = (-outward([a, b]) * 5.0, a.distance(b));
        let at_corner = |end: Vec2| past(end).abs().min_element() > 0.0;
        let length = if width > OPEN_WATER || at_corner(a) || at_corner(b) { FAR } else { 1.3 * width };
        // Shores wander only towards the middle, where the ground is known to be level.
        let shore = |end: Vec2, other: Vec2| {
            (0..=64).map(move |step| {
                let out = length * (step as f32 / 64.0).powi(if length == FAR { 4 } else { 1 });
                let straight = end + past(end) * out;
                let wander = (out * 0.6).min(width * 0.4) * (0.5 + 0.5 * mottle(straight / PERIOD, 16, 3, 33));
                let rounding = (1.0 - (1.0 - (out / length).powi(2)).sqrt()) * (width / 2.0 - wander);
                straight + (other - end) / width * if at_corner(end) { 0.0 } else { wander + rounding }
            })
        };
        let corners = shore(a, b).chain(shore(b, a).rev()).chain([b + inward, a + inward]);
        Polygon::new(LineString::from_iter(corners.map(coord)), Vec::new())
    };
    cut.map(strip).filter(|strip| Rect::of_shape(strip).overlaps(tile)).collect()
}

/// The trees of the woods around the map that stand in `tile`.
pub(crate) fn trees(campus: &Campus, tile: Rect) -> Vec<Tree> {
    const SPACING: f32 = 16.0;
    let reach = campus.extent.grown(WOODED);
    if campus.extent.contains(tile.min) && campus.extent.contains(tile.max) || !reach.overlaps(tile) {
        return Vec::new();
    }
    let water = water_beyond(campus, tile);
    let (first, last) = ((reach.clamp(tile.min) / SPACING).as_ivec2(), (reach.clamp(tile.max) / SPACING).as_ivec2());
    let cells = (first.y..last.y).flat_map(|y| (first.x..last.x).map(move |x| IVec2::new(x, y)));
    let tree = |cell: IVec2| {
        let seed = seed::mix(cell.x as u32, cell.y as u32);
        let at = (cell.as_vec2() + Vec2::new(seed::unit(seed, 20), seed::unit(seed, 21))) * SPACING;
        let beyond = distance_beyond(campus, at);
        // Farther out, fewer and broader crowns stand for the same wood.
        let thinning = 1.0 + beyond / 260.0;
        if beyond < 10.0 || seed::unit(seed, 22) * thinning > 1.0 - smoothstep(0.7 * WOODED, WOODED, beyond) {
            return None;
        }
        let dry = || !water.iter().any(|strip| strip.contains(&coord(at)));
        let open = || campus.buildings.indices_in(Rect::around(at, 6.0)).next().is_none();
        // A few stand alone, even where there are no woods.
        let is_wooded = woodedness(campus, at, beyond) > 0.0 || seed::unit(seed, 25) < 0.035;
        (is_wooded && dry() && open()).then(|| {
            let stand = ((ripple(at / PERIOD, 64, 35) + seed::unit(seed, 23)) * 3.0 + 8.0) as u32;
            let tree = Tree::grown(at, campus.landscape.any(Setting::Wood, stand), 0.55 + seed::unit(seed, 24), seed);
            Tree { radius: tree.radius * 1.33 * thinning.powf(0.3), invented: true, ..tree }
        })
    };
    cells.filter_map(tree).collect()
}
