//! A tour's way on foot: a route with its corners rounded as far as there is room.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::camera_track::blur;
use crate::campus::{
    ground::STEEPEST,
    plane::at_height,
    routes::{CLEARANCE, NoRoute, Obstacles, Polyline, RouteNetwork, RouteOptions},
    search::Target,
};

/// Metres between the points of the rounded line.
const SPACING: f32 = 0.5;
/// Metres that it may stray from the route, and that it likes to keep from walls.
const LEEWAY: f32 = 1.5;
const ELBOW_ROOM: f32 = 1.0;
/// A point to pass that is within this many metres of a path means the path: a recorded track wanders as far.
const DRIFT: f32 = 10.0;

/// The feet's line from `from` to `to`, by way of `via`.
pub(crate) fn plan(network: &RouteNetwork, from: Vec3, via: &[Vec2], to: Vec3) -> Result<Polyline, NoRoute> {
    let mut points = vec![from];
    for &point in via {
        let (here, ground) = (points[points.len() - 1], network.campus().terrain.point(point));
        let route = match network.nearest_path(ground).filter(|path| path.xz().distance(point) < DRIFT) {
            Some(path) => network.route_to_spot(here, path),
            None => network.route(here, Target::Point(point), RouteOptions::ON_FOOT),
        };
        append(&mut points, route?.points);
    }
    let last = network.route_to_spot(points[points.len() - 1], to)?;
    append(&mut points, last.points);
    Ok(rounded(network, &Polyline::new(points)))
}

/// Joins two routes, leaving out a short spur where the second goes back over the end of the first.
fn append(points: &mut Vec<Vec3>, next: Vec<Vec3>) {
    let (before, after) = (Polyline::new(std::mem::take(points)), Polyline::new(next));
    let retraced = |metres: &f32| before.at(before.length() - metres).distance(after.at(*metres)) < 0.3;
    let steps = (1..).map(|i| i as f32 * SPACING).take_while(|&metres| metres < before.length().min(after.length()));
    let spur = steps.take_while(retraced).last().filter(|&spur| spur < 2.0 * DRIFT).unwrap_or(0.0);
    points.extend(&before.points()[..=before.point_before(before.length() - spur)]);
    points.push(after.at(spur));
    points.extend(&after.points()[after.point_before(spur) + 1..]);
}

/// Lets each point slide within a disc of free ground, as though the line were an elastic band.
fn rounded(network: &RouteNetwork, line: &Polyline) -> Polyline {
    const ROUNDS: usize = 6;
    let route: Vec<Vec3> = line.resampled(SPACING).collect();
    let mut band: Vec<Vec2> = route.iter().map(|feet| feet.xz()).collect();
    let leeways: Vec<f32> = route.iter().map(|feet| leeway(network.obstacles(), feet.xz())).collect();
    for _ in 0..ROUNDS {
        let disc = |i: usize| free_disc(network.obstacles(), at_height(band[i], route[i].y));
        let discs: Vec<(Vec2, f32)> = (0..band.len()).map(disc).collect();
        for pass in 0..24 {
            for i in (1 + pass % 2..band.len() - 1).step_by(2) {
                let within =
                    |point: Vec2, (centre, radius): (Vec2, f32)| centre + (point - centre).clamp_length_max(radius);
                let taut = band[i - 1].midpoint(band[i + 1]);
                band[i] = within(within(taut, (route[i].xz(), leeways[i])), discs[i]);
            }
        }
    }
    let heights = blur(route.iter().map(|feet| feet.y).collect(), 2);
    let mut points: Vec<Vec3> = band.into_iter().zip(heights).map(|(at, y)| at_height(at, y)).collect();
    let last = points.len() - 1;
    (points[0], points[last]) = (route[0], route[last]);
    Polyline::new(points)
}

/// Beside a steep bank or on a causeway, only the way itself is sure footing.
fn leeway(obstacles: &Obstacles, point: Vec2) -> f32 {
    let steep =
        |side: Vec2| obstacles.campus.terrain.normal(point + side * LEEWAY, 0.5).y < (STEEPEST * 0.8).atan().cos();
    if [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter().any(steep) || obstacles.is_offshore(point) {
        0.6
    } else {
        LEEWAY
    }
}

/// The centre and radius of ground around `feet` that is clear of everything, shifted away from what is close.
fn free_disc(obstacles: &Obstacles, feet: Vec3) -> (Vec2, f32) {
    let reach = ELBOW_ROOM + 0.5;
    let Some((gap, away, _)) = obstacles.nearest(feet, reach) else { return (feet.xz(), reach - ELBOW_ROOM) };
    let shifted = feet.xz() + away * (ELBOW_ROOM - gap).clamp(0.0, (gap / 2.0).max(0.0));
    let wider = obstacles.nearest(at_height(shifted, feet.y), reach).map_or(reach, |nearest| nearest.0);
    let (centre, gap) = if wider > gap { (shifted, wider) } else { (feet.xz(), gap) };
    // The band bends as tightly as it may come to a corner, so it is kept well off wherever there is room.
    (centre, (gap - 0.9 * ELBOW_ROOM).max((gap - CLEARANCE - 0.1).clamp(0.0, 0.08)))
}
