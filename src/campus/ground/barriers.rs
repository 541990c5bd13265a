//! Where a wall, a hedge or a fence stands, and where it gives way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    WALKER_RADIUS,
    strips::{self, Interval},
};
use crate::campus::{Barrier, Layer, Rect, Terrain, Tier, Way, plane::at_height};

/// Metres; a shorter stub between two gaps would look like litter.
const SHORTEST: f32 = 0.6;

/// What is left standing of a barrier where `ways` cross it.
pub(crate) fn opened(barrier: &Barrier, ways: &Layer<Way>) -> Vec<Barrier> {
    let runs = strips::runs(&barrier.points, |segment| between_ways(segment, barrier.thickness, ways));
    let long = runs.into_iter().filter(|run| strips::length(run) >= SHORTEST);
    long.map(|points| Barrier { id: barrier.id.clone(), points, ..*barrier }).collect()
}

fn between_ways(segment: [Vec2; 2], thickness: f32, ways: &Layer<Way>) -> Vec<Interval> {
    let (mut gaps, elbow_room) = (Vec::new(), 2.0 * WALKER_RADIUS + thickness / 2.0);
    for way in ways.within(Rect::of_points(segment).grown(thickness + 1.0)).filter(|way| way.tier != Tier::Tunnel) {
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
pub(crate) fn flanks(barrier: &Barrier, terrain: &Terrain) -> Vec<[Vec3; 2]> {
    let foot = match barrier.floor {
        Some(floor) => barrier.points.iter().map(|&point| at_height(point, floor)).collect(),
        None => strips::draped(&barrier.points, terrain, 0.08),
    };
    strips::sections(&foot, barrier.thickness)
}

/// The elevation of the floor at `at`, if the nearest of `ways` is a deck or an underpass there.
pub(crate) fn floor_among<'a>(ways: impl Iterator<Item = &'a Way>, at: Vec2) -> Option<f32> {
    let spots = ways.flat_map(|way| strips::segments(&way.points).map(move |ends| (way, strips::nearest(ends, at))));
    let (way, spot) = spots.min_by_key(|(_, spot)| spot.xz().distance(at).to_bits())?;
    (!way.is_on_ground()).then_some(spot.y)
}
