//! Walls, hedges and fences, from their tags.

use glam::Vec2;

use super::{
    shapes::{lines, runs_within},
    values::TagReader,
    ways::is_hidden,
};
use crate::{
    campus::{
        Barrier, BarrierKind, Bounded, ImportReport, Layer, Rect, Way,
        ground::{
            opened,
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

struct Gate {
    at: Vec2,
    half_width: f32,
}

impl Bounded for Gate {
    fn rect(&self) -> Rect {
        Rect::around(self.at, self.half_width)
    }
}

/// Walls, hedges and fences, with gaps at gates and crossing ways.
pub fn read(features: &[Feature], extent: Rect, ways: &Layer<Way>, report: &mut ImportReport) -> Vec<Barrier> {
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
            barriers.extend(opened(&Barrier { id: feature.id.clone(), kind, height, thickness, points }, ways));
        }
    }
    barriers
}

fn gate(feature: &Feature) -> Option<Gate> {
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
