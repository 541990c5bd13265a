//! Railways and tramways, with the viaducts that carry them over roads.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::{
    shapes::{enclosed, holds, lines, runs_within},
    ways::{is_hidden, layer},
};
use crate::{
    campus::{
        Campus, Railway, RailwayKind, Rect,
        ground::{self, strips},
        plane::{OrientedRect, at_height},
        polyline::shares,
    },
    formats::map::{Feature, Tags},
};

/// Metres between the points of a track at most, and how many points there are to each pier.
const STEP: f32 = 6.0;
const PIER_STEPS: usize = 4;
/// Metres from a road up to the bed of a bridge over it.
const CLEARANCE: f32 = 6.5;
/// Rise over run of the ramp to a bridge, and of one that must be down by a level crossing.
const GRADE: f32 = 0.04;
const STEEPEST: f32 = 0.12;
const PLATFORM_HEIGHT: f32 = 1.0;

/// A track before it has heights.
struct Line<'a> {
    kind: RailwayKind,
    tags: &'a Tags,
    points: Vec<Vec2>,
}

pub(crate) fn read(features: &[Feature], campus: &Campus) -> Vec<Railway> {
    let shown = || features.iter().filter(|own| own.tags.has("railway") && !is_hidden(&own.tags));
    let tracks = shown().filter_map(|feature| Some((feature, kind(&feature.tags)?)));
    let lines = tracks.flat_map(|(Feature { tags, shape, .. }, kind)| {
        runs_within(lines(shape), campus.extent).into_iter().map(move |run| Line { kind, tags, points: divided(&run) })
    });
    let lines: Vec<Line> = lines.filter(|line| line.points.len() > 1).collect();
    let lifts = lifts(&lines, campus);
    let lay = |line: &Line| {
        let points = line.points.iter().map(|&at| campus.terrain.point(at) + Vec3::Y * lifts[&key(at)]).collect();
        supported(campus, line.kind, if line.kind == RailwayKind::Tram { 2.6 } else { 4.2 }, points)
    };
    let mut railways: Vec<Railway> = lines.iter().map(lay).collect();
    let raised = shown().filter(|own| own.tags.is("railway", "platform") && layer(&own.tags) > 0);
    let platforms: Vec<Railway> = raised.filter_map(|feature| platform(feature, &railways, campus)).collect();
    railways.extend(platforms);
    railways
}

fn kind(tags: &Tags) -> Option<RailwayKind> {
    match tags.get("railway")? {
        "rail" | "light_rail" | "subway" | "narrow_gauge" | "funicular" | "preserved" => Some(RailwayKind::Train),
        "tram" => Some(RailwayKind::Tram),
        _ => None,
    }
}

/// Tracks that meet have an equal point there.
fn key(at: Vec2) -> [u32; 2] {
    at.to_array().map(f32::to_bits)
}

fn divided(run: &[Vec2]) -> Vec<Vec2> {
    let between = |&[a, b]: &[Vec2; 2]| {
        shares(a.distance(b), STEP).filter(|&t| t < 1.0).map(move |t| if t > 0.0 { a.lerp(b, t) } else { a })
    };
    let mut points: Vec<Vec2> = run.array_windows().flat_map(between).chain(run.last().copied()).collect();
    points.dedup();
    points
}

/// Metres from the ground up to each point.
fn lifts(lines: &[Line], campus: &Campus) -> FxHashMap<[u32; 2], f32> {
    let (mut least, mut most) = (FxHashMap::default(), FxHashMap::default());
    for line in lines {
        for (i, &at) in line.points.iter().enumerate() {
            let is_on_way = ground::way_at(campus, at, STEP / 2.0).is_some();
            let need = if line.tags.has("bridge") { bridge_lift(line, i, is_on_way, campus) } else { 0.0 };
            let lift = least.entry(key(at)).or_insert(0.0_f32);
            *lift = lift.max(need);
            // The upper limit is kept negated, so that the same spreading serves for both.
            let is_level_crossing = is_on_way && !line.tags.has("bridge") && !line.tags.has("embankment");
            let is_end = i == 0 || i == line.points.len() - 1;
            most.entry(key(at)).or_insert(if is_level_crossing && !is_end { 0.0 } else { f32::MIN });
        }
    }
    spread(&mut least, lines, GRADE);
    // Only ramps give way to a crossing, or a bridge would sink into the road that it spans.
    spread(&mut most, lines.iter().filter(|line| !line.tags.has("bridge")), STEEPEST);
    for line in lines.iter().filter(|line| line.tags.has("bridge")) {
        most.extend(line.points.iter().map(|&at| (key(at), f32::MIN)));
    }
    least.into_iter().map(|(key, lift)| (key, lift.min(-most[&key]))).collect()
}

/// How high point `i` of a bridge must be.
fn bridge_lift(line: &Line, i: usize, is_on_way: bool, campus: &Campus) -> f32 {
    let (at, last) = (line.points[i], line.points.len() - 1);
    let ground = campus.terrain.height(at);
    // A tram shares its bridge with the street.
    let decks = ground::ways_at(campus, at, STEP).filter(|&(way, _)| campus.ways[way].is_deck());
    let street = decks.map(|(_, spot)| spot.y).reduce(f32::max).filter(|_| line.kind == RailwayKind::Tram);
    let [first, end] = [0, last].map(|i| campus.terrain.height(line.points[i]));
    let is_high = is_on_way || line.tags.is("bridge", "viaduct") || strips::length(&line.points) > 300.0;
    let clearance = if is_high { CLEARANCE * f32::from(layer(line.tags).clamp(1, 2)) } else { 0.0 };
    street.map_or((first.lerp(end, i as f32 / last as f32) - ground).max(clearance), |deck| deck - ground)
}

/// Raises each value to its neighbours', less `grade` for each metre between them.
fn spread<'a>(
    values: &mut FxHashMap<[u32; 2], f32>,
    lines: impl IntoIterator<Item = &'a Line<'a>> + Clone,
    grade: f32,
) {
    // A ramp seldom runs through more of the map's ways than this.
    for _ in 0..6 {
        for line in lines.clone() {
            let forwards = line.points.array_windows().copied();
            for [from, to] in forwards.clone().chain(forwards.rev().map(|[a, b]| [b, a])) {
                let reached = values[&key(from)] - grade * from.distance(to);
                values.entry(key(to)).and_modify(|value| *value = value.max(reached));
            }
        }
    }
}

/// With piers wherever it is high and they would stand clear of ways and buildings.
fn supported(campus: &Campus, kind: RailwayKind, width: f32, points: Vec<Vec3>) -> Railway {
    let suits = |point: &&Vec3| {
        let at = point.xz();
        point.y - campus.terrain.height(at) > Railway::HIGHEST_BANK
            && ground::ways_at(campus, at, Railway::PIER_RADIUS + 0.6).next().is_none()
            && !campus.buildings.within(Rect::around(at, 0.0)).any(|building| holds(&building.outline.0, at))
    };
    let piers = points.chunks(PIER_STEPS).filter_map(|span| span.iter().find(suits)).copied().collect();
    Railway { kind, width, points, piers }
}

/// Level with the floors of the trains on the nearest track, if that is raised.
fn platform(feature: &Feature, tracks: &[Railway], campus: &Campus) -> Option<Railway> {
    let (run, width) = match enclosed(&feature.shape) {
        Some(area) => {
            let plot = OrientedRect::of(area.0.first()?)?;
            ([-0.5, 0.5].map(|end| plot.point(Vec2::X * plot.size.x * end)).to_vec(), plot.size.y.min(15.0))
        }
        None => (runs_within(lines(&feature.shape), campus.extent).pop()?, 3.5),
    };
    let middle = Some(run.first()?.midpoint(*run.last()?)).filter(|&middle| campus.extent.contains(middle))?;
    let gap = |point: &&Vec3| point.xz().distance(middle);
    let track = tracks.iter().flat_map(|track| &track.points).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let is_raised = gap(&track) < 20.0 && track.y > campus.terrain.height(middle) + Railway::HIGHEST_BANK;
    let points = || divided(&run).into_iter().map(|at| at_height(at, track.y + PLATFORM_HEIGHT)).collect();
    (is_raised && strips::length(&run) < 1000.0).then(|| supported(campus, RailwayKind::Platform, width, points()))
}
