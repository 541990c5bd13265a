//! Floors that are neither the ground nor a plain strip of deck: those of underpasses, and the rest of a wide bridge.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{DECK_STEP, TUNNEL_HEIGHT, WALKER_HEIGHT, joints, sections, strips};
use crate::campus::{Campus, FloorTriangle, Layer, Rect, Tier, Way};

/// Metres by which the floors of two tiers may differ and still be joined. Under a roof, the lower ceiling must clear a head.
pub(crate) fn joining_step(tiers: [Tier; 2]) -> f32 {
    if tiers.contains(&Tier::Tunnel) { TUNNEL_HEIGHT - WALKER_HEIGHT - 0.05 } else { DECK_STEP }
}

/// The floors of all cuttings and tunnels.
pub(crate) fn sunken_floors(ways: &Layer<Way>) -> Vec<FloorTriangle> {
    let mut floors = Vec::new();
    for (index, way) in ways.iter().enumerate().filter(|(_, way)| way.tier.is_sunken()) {
        let (sections, joints) = (sections(way), joints(ways, index));
        let strips = sections.array_windows().flat_map(|&[[a, b], [d, c]]| [[a, b, c], [a, c, d]]);
        let fans = joints.iter().flat_map(|joint| joint.sides().map(|[a, b]| [joint.centre, a, b]));
        floors.extend(strips.chain(fans).filter_map(|corners| FloorTriangle::new(corners, index, way.tier)));
    }
    floors
}

/// Each floor triangle over or under a point, with its elevation there.
pub(crate) fn floors_at(campus: &Campus, at: Vec2) -> impl Iterator<Item = (&FloorTriangle, f32)> {
    let near = campus.floor_triangles.within(Rect::around(at, 0.0));
    near.filter(move |floor| floor.crossed_by([at; 2]).is_some()).map(move |floor| (floor, floor.height(at)))
}

/// The floor triangles of the way `index` that may touch `rect`.
pub(crate) fn floors_of(campus: &Campus, index: usize, rect: Rect) -> impl Iterator<Item = &FloorTriangle> {
    let near = (!campus.ways[index].is_on_ground()).then(|| campus.floor_triangles.within(rect));
    near.into_iter().flatten().filter(move |floor| floor.way == index)
}

/// The indices, in order, of the ways that may touch `rect` themselves or with a floor of theirs.
pub(crate) fn ways_over(campus: &Campus, rect: Rect) -> Vec<usize> {
    let owners = campus.floor_triangles.within(rect).map(|floor| floor.way);
    let mut ways: Vec<usize> = campus.ways.indices_in(rect).chain(owners).collect();
    ways.sort_unstable();
    ways.dedup();
    ways
}

/// The sides of a triangle that it does not share with another of its tier.
pub(crate) fn unshared_sides(campus: &Campus, floor: &FloorTriangle) -> impl Iterator<Item = [Vec3; 2]> {
    floor.sides().into_iter().filter(|&[a, b]| {
        let mut near = campus.floor_triangles.within(Rect::around(a.midpoint(b).xz(), 0.0));
        !near.any(|other| other.tier == floor.tier && other.sides().contains(&[b, a]))
    })
}

/// The triangles that carry a floor of `tier` on past its `edge`, at about the same height, each with its stretch of that edge.
pub(crate) fn continuations(
    campus: &Campus,
    tier: Tier,
    edge: [Vec3; 2],
) -> impl Iterator<Item = (strips::Interval, &FloorTriangle)> {
    let beyond = strips::beside(strips::plan(edge), -3.0 * FloorTriangle::SEAM);
    campus.floor_triangles.within(Rect::of_points(beyond)).filter_map(move |floor| {
        let stretch = floor.crossed_by(beyond)?;
        let here = edge[0].lerp(edge[1], stretch.start.midpoint(stretch.end));
        ((floor.height(here.xz()) - here.y).abs() < joining_step([tier, floor.tier])).then_some((stretch, floor))
    })
}
