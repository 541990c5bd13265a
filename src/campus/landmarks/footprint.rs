//! Upright parts that stand in for a model, in routes, conflicts and studies of the sun.

use geo::{Area, Contains, ConvexHull, Coord, LineString, Polygon};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    campus::{
        BuildingPart, Footprint, Prism, Roof,
        ground::{STEP_HEIGHT, WALKER_HEIGHT},
        plane::coord,
    },
    formats::style::FacadeStyle,
};

/// More piers than this are taken as one body.
const MOST_PIERS: usize = 24;

/// The outline of all of it, and its prisms: what stands in a walker's way, in convex pieces, and what spans those.
/// The triangles are measured from a point on the ground.
pub(crate) fn of(triangles: impl Iterator<Item = [Vec3; 3]>, size: f32) -> Footprint {
    let cell = (size / 96.0).max(0.25);
    // For each square of ground: the highest point of the model, and the lowest that is over a walker's head.
    let mut spans: FxHashMap<IVec2, [f32; 2]> = FxHashMap::default();
    let mut blocked = FxHashSet::default();
    for [a, b, c] in triangles {
        // From the shortest side, since many triangles are long and thin.
        let turns = [[a, b, c], [b, c, a], [c, a, b]];
        let [a, b, c] = turns.into_iter().min_by_key(|[a, b, _]| a.distance_squared(*b).to_bits()).unwrap_or(turns[0]);
        let [across, along] =
            [a.distance(b), a.distance(c).max(b.distance(c))].map(|side| (side / cell).ceil().max(1.0));
        for (i, j) in (0..=across as u32).flat_map(|i| (0..=along as u32).map(move |j| (i, j))) {
            let point = a.lerp(b, i as f32 / across).lerp(c, j as f32 / along);
            let square = (point.xz() / cell).round().as_ivec2();
            let [top, underside] = spans.entry(square).or_insert([f32::MIN, f32::MAX]);
            *top = top.max(point.y);
            if point.y >= WALKER_HEIGHT.max(STEP_HEIGHT + cell) {
                *underside = underside.min(point.y);
            } else if point.y > STEP_HEIGHT {
                blocked.insert(square);
            }
        }
    }
    let hull = |squares: &mut dyn Iterator<Item = &IVec2>| {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(Vec2::from);
        let points = squares.flat_map(|square| corners.map(|corner| coord((square.as_vec2() + corner) * cell)));
        points.collect::<LineString>().convex_hull()
    };
    let middle = |square: &IVec2| -> Coord { coord(square.as_vec2() * cell) };
    let prism = |outline: Polygon, bottom: f32| {
        let tops = spans.iter().filter(|(square, _)| outline.contains(&middle(square))).map(|(_, span)| span[0]);
        let top = tops.fold(bottom + 0.1, f32::max);
        Prism { outline, bottom, top }
    };
    let outline = hull(&mut spans.keys());
    let mut piers: Vec<Polygon> = clusters(blocked).iter().map(|cluster| hull(&mut cluster.iter())).collect();
    piers.sort_by(|a, b| b.unsigned_area().total_cmp(&a.unsigned_area()));
    let covered: f64 = piers.iter().map(Area::unsigned_area).sum();
    if piers.is_empty() || piers.len() > MOST_PIERS || covered > 0.8 * outline.unsigned_area() {
        return Footprint { outline: outline.clone(), prisms: vec![prism(outline, 0.0)] };
    }
    let free = |square: &IVec2| !piers.iter().any(|pier| pier.contains(&middle(square)));
    let overhead: Vec<_> = spans.iter().filter(|(square, span)| span[1] < f32::MAX && free(square)).collect();
    let underside = overhead.iter().map(|(_, span)| span[1]).reduce(f32::min);
    let roof = underside.map(|bottom| prism(hull(&mut overhead.iter().map(|(square, _)| *square)), bottom));
    Footprint { outline, prisms: piers.into_iter().map(|pier| prism(pier, 0.0)).chain(roof).collect() }
}

/// A prism as a blank part of a building.
pub(crate) fn part(Prism { outline, bottom, top }: Prism) -> BuildingPart {
    BuildingPart {
        outline,
        bottom,
        eaves: top,
        floors: 1,
        canopy: false,
        roof_faces: None,
        form: Default::default(),
        style: FacadeStyle::Blank,
        colour: Default::default(),
        roof: Some(Roof::default()),
    }
}

/// The groups of squares that touch, in an order that depends on the squares alone.
fn clusters(mut squares: FxHashSet<IVec2>) -> Vec<Vec<IVec2>> {
    let mut ordered: Vec<IVec2> = squares.iter().copied().collect();
    ordered.sort_unstable_by_key(IVec2::to_array);
    let gather = |first| {
        let (mut cluster, mut next) = (vec![squares.take(&first)?], 0);
        while let Some(&square) = cluster.get(next) {
            cluster.extend((0..9).filter_map(|i| squares.take(&(square + IVec2::new(i % 3 - 1, i / 3 - 1)))));
            next += 1;
        }
        Some(cluster)
    };
    ordered.into_iter().filter_map(gather).collect()
}
