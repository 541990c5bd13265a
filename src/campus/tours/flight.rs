//! A tour's way through the air, clear of buildings, trees and the ground.

use geo::Intersects;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rings;
use crate::campus::{
    Campus, Pose, Rect, Tree,
    ground::decks_at,
    plane::{coord, distance_to_segment, edges},
    routes::{Polyline, RouteNetwork, on_floor},
};

/// Metres that a flight keeps above what it crosses, and to each side.
const OVERHEAD: f32 = 9.0;
const ASIDE: f32 = 6.0;

/// The eye's line from `from` to `to`, over each of `via`.
pub(crate) fn plan(network: &RouteNetwork, from: Vec3, via: &[Vec2], to: Vec3) -> Polyline {
    let campus = network.campus();
    let [mut points, landing] = [from, to].map(|eye| way_out(network, eye));
    let (from, to) = (points[points.len() - 1], landing[landing.len() - 1]);
    let over = via.iter().map(|&point| campus.terrain.point(point));
    let plan = Polyline::new([from].into_iter().chain(over).chain([to]).collect());
    let course = Polyline::new(relaxed(plan.resampled(1.0).collect(), 300));
    let mut profile = vec![Vec2::new(0.0, from.y)];
    for (i, point) in course.points().iter().enumerate().skip(1) {
        let along = course.distance_to(i);
        let from_an_end = along.min(course.length() - along);
        // Even over level ground a flight rises, to show where it is going.
        let rise = (from_an_end * 0.5).min(OVERHEAD + course.length() / 25.0).min(60.0);
        let skyline = skyline(campus, point.xz(), (0.6 + from_an_end * 0.25).min(ASIDE), [from, to]);
        let needed = (campus.terrain.height(point.xz()) + rise).max(skyline + OVERHEAD);
        let next = Vec2::new(along, if i + 1 == course.points().len() { to.y } else { needed });
        // The upper hull: a taut line over everything.
        while let [.., a, b] = profile[..]
            && (b - a).perp_dot(next - a) >= 0.0
        {
            profile.pop();
        }
        profile.push(next);
    }
    let profile = Polyline::through_air(profile.into_iter().map(|point| point.extend(0.0)).collect());
    let arc = profile.resampled(1.0).map(|point| course.at(point.x).with_y(point.y));
    points.extend(relaxed(arc.collect(), 60));
    points.extend(landing.into_iter().rev());
    Polyline::through_air(relaxed(Polyline::through_air(points).resampled(0.5).collect(), 4))
}

/// Rounds the corners of a line of evenly spaced points, keeping its ends.
fn relaxed(mut points: Vec<Vec3>, passes: usize) -> Vec<Vec3> {
    for pass in 0..passes {
        for i in (1 + pass % 2..points.len() - 1).step_by(2) {
            points[i] = points[i - 1].midpoint(points[i + 1]);
        }
    }
    points
}

/// The elevation of the highest roof, deck or tree within `reach`, leaving out trees that the `ends` are under.
fn skyline(campus: &Campus, point: Vec2, reach: f32, ends: [Vec3; 2]) -> f32 {
    let rect = Rect::around(point, reach);
    let roofs = campus.buildings.within(rect).flat_map(|building| {
        let near = building.parts.iter().filter(|part| {
            edges(&part.outline).any(|wall| distance_to_segment(point, wall) < reach)
                || part.outline.intersects(&coord(point))
        });
        near.map(|part| building.base + part.top())
    });
    let trees = campus.trees.within(rect).filter(|tree| {
        tree.at.distance(point) < tree.radius + reach / 2.0
            && ends.iter().all(|end| end.xz().distance(tree.at) > tree.radius + 1.0)
    });
    let decks = decks_at(campus, point).map(|(_, deck)| deck.y).filter(|&deck| ends.iter().all(|end| end.y < deck));
    let crowns = trees.map(|tree| campus.terrain.height(tree.at) + tree.height - OVERHEAD / 2.0);
    roofs.chain(crowns).chain(decks).fold(f32::MIN, f32::max)
}

/// From `eye` to the nearest spot with open sky above it, on foot.
fn way_out(network: &RouteNetwork, eye: Vec3) -> Vec<Vec3> {
    let (campus, lift) = (network.campus(), Vec3::Y * Pose::EYE_HEIGHT);
    let is_open = |eye: Vec3| {
        let under_tree = |tree: &Tree| {
            tree.at.distance(eye.xz()) < tree.radius && campus.terrain.height(tree.at) + tree.height > eye.y
        };
        skyline(campus, eye.xz(), 1.5, [eye; 2]) < eye.y
            && !campus.trees.within(Rect::around(eye.xz(), 0.0)).any(under_tree)
    };
    if is_open(eye) || eye.y > on_floor(campus, eye.xz()).y + 2.0 * Pose::EYE_HEIGHT {
        return vec![eye];
    }
    let spots = rings(eye.xz(), 60.0).map(|point| campus.terrain.point(point));
    let open = spots.filter(|&feet| is_open(feet + lift) && network.obstacles().standing(feet).is_ok());
    let routes = open.take(6).filter_map(|feet| network.route_to_spot(eye - lift, feet).ok());
    let Some(route) = routes.min_by(|a, b| a.metres.total_cmp(&b.metres)) else { return vec![eye] };
    [eye].into_iter().chain(route.points[1..].iter().map(|&feet| feet + lift)).collect()
}
