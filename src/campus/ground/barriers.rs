//! Walls, hedges and fences, from their tags.

use glam::{Vec2, Vec3};

use super::{
    WALKER_RADIUS,
    strips::{self, Stretch},
    ways::{clipped, is_hidden, lines, measure},
};
use crate::{
    campus::{
        Barrier, BarrierKind, Layer, Located, Rect, Report, Terrain, Way,
        plane::{nearest_on_segment, rings, vec2},
    },
    formats::map::{Feature, Shape},
};

/// Metres; a shorter stub between two gaps would look like litter.
const SHORTEST: f32 = 0.6;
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

impl Located for Gate {
    fn rect(&self) -> Rect {
        Rect::around(self.at, self.half_width)
    }
}

/// Walls, hedges and fences, with gaps at gates and crossing ways.
pub fn read_barriers(features: &[Feature], extent: Rect, ways: &Layer<Way>, report: &mut Report) -> Vec<Barrier> {
    let gates = Layer::new(features.iter().filter_map(gate).collect());
    let mut barriers = Vec::new();
    for feature in features {
        let tags = &feature.tags;
        let Some((kind, height, thickness)) = tags.get("barrier").and_then(defaults) else { continue };
        if tags.has("building") || tags.has("building:part") || tags.has("bridge") || is_hidden(tags) {
            continue;
        }
        let lines = match &feature.shape {
            Shape::Area(area) => area.iter().flat_map(rings).flat_map(|ring| clipped(ring, extent)).collect(),
            _ => lines(feature, extent),
        };
        if lines.is_empty() {
            continue;
        }
        let height = measure(feature, "height", 30.0, report).unwrap_or(height).max(0.2);
        let thickness = match kind {
            BarrierKind::Fence => thickness,
            _ => measure(feature, "width", 8.0, report).unwrap_or(thickness).max(0.15),
        };
        for points in lines.iter().flat_map(|line| strips::runs(line, |segment| between_gates(segment, &gates))) {
            barriers.extend(opened(&Barrier { id: feature.id.clone(), kind, height, thickness, points }, ways));
        }
    }
    barriers
}

/// What is left standing of a barrier where `ways` cross it.
pub fn opened(barrier: &Barrier, ways: &Layer<Way>) -> Vec<Barrier> {
    let runs = strips::runs(&barrier.points, |segment| between_ways(segment, barrier.thickness, ways));
    let long = runs.into_iter().filter(|run| strips::length(run) >= SHORTEST);
    long.map(|points| Barrier { id: barrier.id.clone(), points, ..*barrier }).collect()
}

fn gate(feature: &Feature) -> Option<Gate> {
    let Shape::Point(at) = feature.shape else { return None };
    let opens = |barrier: &str| {
        barrier.ends_with("gate") || barrier.ends_with("stile") || matches!(barrier, "entrance" | "sally_port" | "door")
    };
    (feature.tags.get("barrier").is_some_and(opens) || feature.tags.has("entrance")).then(|| {
        let width = feature.tags.get("width").and_then(crate::formats::length::metres).unwrap_or(GATE_WIDTH);
        Gate { at: vec2(at), half_width: width.clamp(1.4, 20.0) / 2.0 }
    })
}

fn between_gates(segment: [Vec2; 2], gates: &Layer<Gate>) -> Vec<Stretch> {
    let mut gaps = Vec::new();
    for gate in gates.within(Rect::of_points(segment).grown(1.0)) {
        // The second test lets a gap run on through the short segments of a curve.
        let on_it = nearest_on_segment(gate.at, segment).distance(gate.at) < 0.5;
        if on_it || segment.iter().any(|end| end.distance(gate.at) < gate.half_width) {
            let along = (segment[1] - segment[0]).normalize_or_zero() * gate.half_width;
            gaps.extend(strips::in_strip(segment, [gate.at - along, gate.at + along], gate.half_width, 0.0));
        }
    }
    strips::without(gaps)
}

fn between_ways(segment: [Vec2; 2], thickness: f32, ways: &Layer<Way>) -> Vec<Stretch> {
    let (mut gaps, elbow_room) = (Vec::new(), 2.0 * WALKER_RADIUS + thickness / 2.0);
    for way in ways.within(Rect::of_points(segment).grown(thickness + 1.0)) {
        for centre in strips::segments(&way.points).map(strips::plan) {
            // Widths are mostly guesses, so a barrier alongside yields only where it would be in the way.
            let half_width = match strips::alignment(segment, centre) > 0.9 {
                true => elbow_room.max(way.width * 0.3),
                false => elbow_room.max(way.width / 2.0 + 0.1),
            };
            gaps.extend(strips::in_strip(segment, centre, half_width, elbow_room));
        }
    }
    strips::without(gaps)
}

/// The left and right foot of a barrier at each point where it bends or the ground does, at the height of its middle.
pub fn flanks(barrier: &Barrier, terrain: &Terrain) -> Vec<[Vec3; 2]> {
    strips::sections(&strips::draped(&barrier.points, terrain, 0.08), barrier.thickness)
}
