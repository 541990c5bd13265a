//! Areas of which the map holds only some of the edge. They are closed along the bounds, never across the gap.

use geo::{
    Area, BooleanOps, Buffer, Coord, LineString, MultiLineString, MultiPolygon, Polygon,
    buffer::{BufferStyle, LineCap, LineJoin},
};
use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::{
    campus::{
        Building, Layer, Rect, Surface,
        ground::strips::in_rect,
        import::shapes::{enclosed, holds, lines},
        plane::{coord, vec2},
    },
    formats::map::{Feature, Shape},
};

/// Metres that a loose end may be led on to the bounds: an extract drops the segment that crosses them.
const REACH_OF_WATER: f32 = 800.0;
const REACH_OF_LAND: f32 = 60.0;

/// The sea lies to the right of `natural=coastline`. None if there is a coast that does not part the map.
pub(crate) fn sea(features: &[Feature], extent: Rect) -> Option<MultiPolygon> {
    let coast = features.iter().filter(|feature| feature.tags.is("natural", "coastline"));
    let runs: Vec<&LineString> = coast.flat_map(|feature| lines(&feature.shape)).collect();
    let faces = faces(&runs, extent, REACH_OF_WATER);
    let mut votes = vec![0.0; faces.len()];
    for ([left, right], length) in runs.iter().flat_map(|run| sides(run, &faces, extent)) {
        votes[left] -= length;
        votes[right] += length;
    }
    Some(chosen(faces, &votes)).filter(|sea| !sea.0.is_empty() || !runs.iter().any(|run| is_on_map(run, extent)))
}

/// The runs have no agreed direction, so the side with fewer buildings is taken, or failing that the smaller side.
pub(crate) fn closed_along_bounds(
    runs: &[LineString],
    surface: Surface,
    extent: Rect,
    buildings: &Layer<Building>,
) -> Option<MultiPolygon> {
    let (rings, open): (Vec<&LineString>, Vec<&LineString>) = runs.iter().partition(|run| run.is_closed());
    let faces = faces(&open, extent, if surface == Surface::Water { REACH_OF_WATER } else { REACH_OF_LAND });
    let likelihood = |face: &Polygon| {
        let sample = buildings.iter().step_by(buildings.len() / 500 + 1);
        let built = sample.filter(|building| holds(face, building.centre)).count() as f64;
        let area = face.unsigned_area();
        if matches!(surface, Surface::Water | Surface::Wood) {
            area.sqrt().recip() / (built + 1.0)
        } else {
            area.recip()
        }
    };
    let likelihoods: Vec<f64> = faces.iter().map(likelihood).collect();
    let mut votes = vec![0.0; faces.len()];
    for ([left, right], length) in open.iter().flat_map(|run| sides(run, &faces, extent)) {
        let lean = if likelihoods[left] > likelihoods[right] { length } else { -length };
        votes[left] += lean;
        votes[right] -= lean;
    }
    let rings = rings.into_iter().filter_map(|ring| enclosed(&Shape::Line(ring.clone())));
    let area = rings.fold(chosen(faces, &votes), |area, ring| area.xor(&ring));
    (!area.0.is_empty() || !runs.iter().any(|run| is_on_map(run, extent))).then_some(area)
}

fn chosen(faces: Vec<Polygon>, votes: &[f32]) -> MultiPolygon {
    faces.into_iter().zip(votes).filter(|(_, votes)| **votes > 0.0).map(|(face, _)| face).collect()
}

/// The pieces into which the runs part the map.
fn faces(runs: &[&LineString], extent: Rect, reach: f32) -> Vec<Polygon> {
    let ends = || runs.iter().flat_map(|run| run.0.first().into_iter().chain(run.0.last()).copied());
    let key = |end: Coord| (end.x.to_bits(), end.y.to_bits());
    let mut meeting = FxHashMap::<_, u32>::default();
    ends().for_each(|end| *meeting.entry(key(end)).or_default() += 1);
    let loose = ends().filter(|&end| meeting[&key(end)] == 1 && extent.contains(vec2(end)));
    let leads = loose.filter_map(|end| {
        let (from, Rect { min, max }) = (vec2(end), extent.grown(1.0));
        let exits = [from.with_x(min.x), from.with_x(max.x), from.with_y(min.y), from.with_y(max.y)];
        let exit = exits.into_iter().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))?;
        (exit.distance(from) < reach).then(|| LineString(vec![end, coord(exit)]))
    });
    let cuts: MultiLineString = runs.iter().map(|&run| run.clone()).chain(leads).collect();
    if cuts.0.is_empty() {
        return Vec::new();
    }
    let cuts = extent.grown(2.0).polygon().clip(&cuts, false);
    let hairline = BufferStyle::new(0.02).line_cap(LineCap::Square).line_join(LineJoin::Bevel);
    extent.polygon().difference(&cuts.buffer_with_style(hairline)).0
}

/// The faces to the left and right of some of a run's segments, where they differ, with each segment's length.
fn sides(run: &LineString, faces: &[Polygon], extent: Rect) -> Vec<([usize; 2], f32)> {
    let segments = run.lines().map(|line| [vec2(line.start), vec2(line.end)]);
    let on_map = segments.filter_map(|[a, b]| in_rect([a, b], extent).map(|s| [a.lerp(b, s.start), a.lerp(b, s.end)]));
    let on_map: Vec<[Vec2; 2]> = on_map.collect();
    let sides = on_map.iter().step_by(on_map.len() / 16 + 1).filter_map(|&[a, b]| {
        let face_at = |side: f32| {
            let point = a.midpoint(b) + (b - a).normalize_or_zero().perp() * side;
            faces.iter().position(|face| holds(face, point))
        };
        let (left, right) = (face_at(-0.1)?, face_at(0.1)?);
        (left != right).then(|| ([left, right], a.distance(b)))
    });
    sides.collect()
}

fn is_on_map(run: &LineString, extent: Rect) -> bool {
    run.coords().any(|&point| extent.contains(vec2(point)))
}
