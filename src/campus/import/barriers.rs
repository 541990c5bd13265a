//! Walls, hedges and fences, from their tags.

use glam::Vec2;

use super::{
    access::AccessReader,
    shapes::{lines, runs_within},
    values::TagReader,
    ways::is_hidden,
};
use crate::{
    campus::{
        Barrier, BarrierKind, Bounded, ImportReport, Layer, Rect, Tier, Way,
        access::Permission,
        ground::{
            floor_among, opened,
            strips::{self, Interval},
        },
        plane::{distance_to_segment, rings, vec2},
    },
    formats::{
        length,
        map::{Feature, Shape},
    },
};

/// Metres, unless the gate has a width.
const GATE_WIDTH: f32 = 2.0;
/// Metres, which is more than the walker jumps.
const GATE_HEIGHT: f32 = 1.5;

/// The kind, height and thickness in metres of each solid `barrier`.
fn defaults(barrier: &str) -> Option<(BarrierKind, f32, f32)> {
    use BarrierKind::*;
    Some(match barrier {
        "city_wall" => (Wall, 6.0, 1.5),
        "wall" => (Wall, 1.8, 0.35),
        "retaining_wall" | "jersey_barrier" => (Wall, 0.8, 0.4),
        "hedge" => (Hedge, 1.4, 0.8),
        "fence" => (Fence, 1.5, 0.06),
        "railing" | "handrail" | "guard_rail" => (Fence, 1.0, 0.06),
        _ => return None,
    })
}

/// An opening in a barrier.
pub struct Gate {
    at: Vec2,
    pub(crate) half_width: f32,
}

impl Bounded for Gate {
    fn rect(&self) -> Rect {
        Rect::around(self.at, self.half_width)
    }
}

/// Walls, hedges and fences, with gaps at gates and crossing ways, and the gates that are shut.
pub(crate) fn read(
    features: &[Feature],
    extent: Rect,
    ways: &Layer<Way>,
    reader: &AccessReader,
    report: &mut ImportReport,
) -> Vec<Barrier> {
    let gates = Layer::new(features.iter().filter_map(gate).collect());
    let mut barriers = Vec::new();
    for feature in features {
        let tags = &feature.tags;
        let Some((kind, height, thickness)) = tags.get("barrier").and_then(defaults) else { continue };
        if tags.has("building") || tags.has("building:part") || tags.has("bridge") || is_hidden(tags) {
            continue;
        }
        let lines = match &feature.shape {
            Shape::Area(area) => runs_within(area.iter().flat_map(rings), extent),
            shape => runs_within(lines(shape), extent),
        };
        if lines.is_empty() {
            continue;
        }
        let mut values = TagReader { feature, replaced: &mut report.replaced };
        let height = values.metres(&["height"], 0.01..=30.0).unwrap_or(height).max(0.2);
        let thickness = match kind {
            BarrierKind::Fence => thickness,
            _ => values.metres(&["width"], 0.01..=8.0).unwrap_or(thickness).max(0.15),
        };
        for points in lines.iter().flat_map(|line| strips::runs(line, |segment| between_gates(segment, &gates))) {
            barriers.extend(opened(
                &Barrier { id: feature.id.clone(), kind, height, thickness, points, floor: None },
                ways,
            ));
        }
    }
    let standing = Layer::new(barriers);
    let is_shut = |feature: &&Feature| {
        let tags = &feature.tags;
        matches!(feature.shape, Shape::Point(at) if extent.contains(vec2(at)))
            && tags.get("barrier").is_some_and(|barrier| barrier.ends_with("gate") || barrier == "door")
            && !is_hidden(tags)
            && reader.node(tags).permission == Permission::Closed
    };
    let shut = features.iter().filter(is_shut).filter_map(|feature| shut_gate(feature, &standing, ways));
    let shut: Vec<Barrier> = shut.collect();
    standing.into_items().into_iter().chain(shut).collect()
}

/// It spans the gap in its barrier, or else the way that it is on.
fn shut_gate(feature: &Feature, barriers: &Layer<Barrier>, ways: &Layer<Way>) -> Option<Barrier> {
    let Gate { at, half_width } = gate(feature)?;
    let segments = ways.parts_in(Rect::around(at, 0.1)).map(|(way, i)| (way, strips::plan(ways[way].segment(i))));
    let way = segments.filter(|(_, segment)| distance_to_segment(at, *segment) < 0.05).min_by_key(|(way, _)| *way);
    let half_width = way.map_or(half_width, |(way, _)| half_width.max(ways[way].width / 2.0));
    let floor = floor_among(way.iter().map(|&(way, _)| &ways[way]), at);
    let is_in_tunnel = way.is_some_and(|(way, _)| ways[way].tier == Tier::Tunnel);
    // A way that crosses at a slant opens a wider gap than itself.
    let reach = 1.5 * half_width + 0.5;
    let mut posts: Vec<(Vec2, f32)> = (barriers.within(Rect::around(at, reach)))
        .flat_map(|it| [it.points[0], it.points[it.points.len() - 1]].map(|end| (end, it.height)))
        .filter(|(end, _)| end.distance(at) < reach && !is_in_tunnel)
        .collect();
    posts.sort_by_key(|(end, _)| end.distance(at).to_bits());
    let opposite = |first: Vec2| posts.iter().find(|(end, _)| (*end - at).dot(first - at) < 0.0).map(|post| post.0);
    let (points, height) = match (posts.first().and_then(|&(end, height)| Some((end, opposite(end)?, height))), way) {
        (Some((left, right, height)), _) => (vec![left, at, right], height.clamp(GATE_HEIGHT, 2.4)),
        (None, Some((_, [a, b]))) => {
            let side = (b - a).try_normalize()?.perp() * half_width;
            (vec![at - side, at, at + side], GATE_HEIGHT)
        }
        (None, None) => return None,
    };
    Some(Barrier { id: feature.id.clone(), kind: BarrierKind::Gate, height, thickness: 0.06, points, floor })
}

pub(crate) fn gate(feature: &Feature) -> Option<Gate> {
    let Shape::Point(at) = feature.shape else { return None };
    let opens = |barrier: &str| {
        barrier.ends_with("gate") || barrier.ends_with("stile") || matches!(barrier, "entrance" | "sally_port" | "door")
    };
    (feature.tags.get("barrier").is_some_and(opens) || feature.tags.has("entrance")).then(|| {
        let width = feature.tags.get("width").and_then(length::metres).unwrap_or(GATE_WIDTH);
        Gate { at: vec2(at), half_width: width.clamp(1.4, 20.0) / 2.0 }
    })
}

fn between_gates(segment: [Vec2; 2], gates: &Layer<Gate>) -> Vec<Interval> {
    let mut gaps = Vec::new();
    for gate in gates.within(Rect::of_points(segment).grown(1.0)) {
        // The second test lets a gap run on through the short segments of a curve.
        let on_it = distance_to_segment(gate.at, segment) < 0.5;
        if on_it || segment.iter().any(|end| end.distance(gate.at) < gate.half_width) {
            let along = (segment[1] - segment[0]).normalize_or_zero() * gate.half_width;
            gaps.extend(strips::in_strip(segment, [gate.at - along, gate.at + along], gate.half_width, 0.0));
        }
    }
    strips::without(gaps)
}
