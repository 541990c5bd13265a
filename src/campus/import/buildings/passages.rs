//! Openings where a way passes through a building.

use geo::{BooleanOps, Buffer, Intersects, LineString, MultiPolygon, unary_union};
use glam::{Vec2, Vec3Swizzles};

use crate::campus::{
    Bounded, Building, BuildingPart, Layer, Rect, Tier, Way,
    import::shapes::{holds, stations, straightened, without_slivers},
    plane::{along_segment, coord},
};

/// Metres over a path: as we would like it, and the least that will do.
const HEADROOM: f32 = 2.9;
const LEAST_HEADROOM: f32 = 2.6;
/// Metres more over a road.
const FOR_VEHICLES: f32 = 0.7;
/// Metres of wall above an opening.
const LINTEL: f32 = 0.3;

/// Where a way runs under a part.
struct Opening {
    strip: MultiPolygon,
    /// The elevations of the way's highest point there, and of the ceiling that it should have.
    floor: f32,
    ceiling: f32,
}

/// Replaces each part that a passage runs through by solid pieces beside it and one whole piece above.
pub(crate) fn cut(building: &mut Building, ways: &Layer<Way>) {
    let mut nearby: Vec<usize> = ways.indices_in(building.rect()).collect();
    nearby.retain(|&i| ways[i].passage);
    if nearby.is_empty() {
        return;
    }
    nearby.sort_unstable();
    let openings_of = |part: &BuildingPart| -> Vec<Opening> {
        let below_roof = |opening: &Opening| opening.floor < building.base + part.eaves - 0.5;
        nearby.iter().filter_map(|&i| opening(part, &ways[i], building.base)).filter(below_roof).collect()
    };
    let openings: Vec<Vec<Opening>> = building.parts.iter().map(openings_of).collect();
    // A building too low for its passage stands on a higher plinth.
    for (part, openings) in building.parts.iter().zip(&openings) {
        let needed = openings.iter().map(|opening| opening.floor + LEAST_HEADROOM + LINTEL - part.eaves);
        building.base = needed.filter(|_| part.eaves > 2.0).fold(building.base, f32::max);
    }
    let parts = std::mem::take(&mut building.parts).into_iter().zip(openings);
    building.parts = parts.flat_map(|(part, openings)| split(part, &openings, building.base)).collect();
}

fn opening(part: &BuildingPart, way: &Way, base: f32) -> Option<Opening> {
    let line: LineString = way.points.iter().map(|point| coord(point.xz())).collect();
    if !Rect::of_shape(&line).overlaps(Rect::of_shape(&part.outline)) || !part.outline.intersects(&line) {
        return None;
    }
    let heights = way.points.array_windows().flat_map(|&[a, b]| {
        let inside = stations([a.xz(), b.xz()], 0.1, 0.4).into_iter().filter(|&(at, _)| holds(&part.outline, at));
        inside.map(move |(at, _): (Vec2, Vec2)| a.lerp(b, along_segment(at, [a.xz(), b.xz()])).y)
    });
    // However deep a cutting is, the building must open above it.
    let floor = heights.reduce(f32::max)?.max(if way.tier == Tier::Cutting { base } else { f32::MIN });
    let style = geo::buffer::BufferStyle::new(f64::from(way.width.max(2.0)) / 2.0 + 0.2)
        .line_cap(geo::buffer::LineCap::Square)
        .line_join(geo::buffer::LineJoin::Miter(1.0));
    let ceiling = floor + HEADROOM + if way.kind.is_road() { FOR_VEHICLES } else { 0.0 };
    Some(Opening { strip: line.buffer_with_style(style), floor, ceiling })
}

fn split(part: BuildingPart, openings: &[Opening], base: f32) -> Vec<BuildingPart> {
    let blocked: Vec<&Opening> =
        openings.iter().filter(|opening| opening.floor + LEAST_HEADROOM - LINTEL > base + part.bottom).collect();
    let ceiling = blocked.iter().map(|opening| opening.ceiling - base).reduce(f32::max);
    let Some(ceiling) = ceiling.filter(|_| !part.canopy) else { return vec![part] };
    let beside = without_slivers(&part.outline.difference(&unary_union(blocked.iter().map(|opening| &opening.strip))));
    if part.eaves <= 2.0 && !beside.0.is_empty() {
        return beside.iter().map(|piece| BuildingPart { outline: straightened(piece), ..part.clone() }).collect();
    }

    // The opening takes whole storeys where it can, so that no row of windows is cut.
    let storey = part.storey();
    let taken = (((ceiling - 0.3 - part.bottom) / storey).ceil().max(1.0) as u16).min(part.floors);
    let (level, floors_above) = match part.floors - taken {
        0 => ((part.eaves - LINTEL).max((part.bottom + part.eaves) / 2.0), 1),
        above => (part.bottom + f32::from(taken) * storey, above),
    };
    let lower =
        |piece| BuildingPart { outline: straightened(piece), eaves: level, floors: taken, roof: None, ..part.clone() };
    let mut pieces: Vec<BuildingPart> = beside.iter().map(lower).collect();
    pieces.push(BuildingPart { bottom: level, floors: floors_above, ..part });
    pieces
}
