//! A tour's way on foot: a route with its corners rounded as far as there is room.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::motion::blur;
use crate::campus::{
    ground::STEEPEST,
    routes::{CLEARANCE, Line, Network, NoRoute, in_water_area},
    search::Target,
};

/// Metres between the points of the rounded line.
const SPACING: f32 = 0.5;
/// Metres that it may stray from the route, and that it likes to keep from walls.
const LEEWAY: f32 = 1.3;
const ELBOW_ROOM: f32 = 1.0;
/// A point to pass that is within this many metres of a path means the path: a recorded track wanders as far.
const DRIFT: f32 = 10.0;

/// The feet's line from `from` to `to`, by way of `via`.
pub fn plan(network: &Network, from: Vec3, via: &[Vec2], to: Vec3) -> Result<Line, NoRoute> {
    let mut points = vec![from];
    for &point in via {
        let (here, ground) = (points[points.len() - 1], network.campus().terrain.point(point));
        let route = match network.nearest_path(ground).filter(|path| path.xz().distance(point) < DRIFT) {
            Some(path) => network.route_to_spot(here, path),
            None => network.route(here, Target::Point(point), false),
        };
        append(&mut points, route?.points);
    }
    let last = network.route_to_spot(points[points.len() - 1], to)?;
    append(&mut points, last.points);
    Ok(rounded(network, &Line::new(points)))
}

/// Joins two routes, leaving out a short spur where the second goes back over the end of the first.
fn append(points: &mut Vec<Vec3>, next: Vec<Vec3>) {
    let (before, after) = (Line::new(std::mem::take(points)), Line::new(next));
    let retraced = |metres: &f32| before.at(before.length() - metres).distance(after.at(*metres)) < 0.3;
    let steps = (1..).map(|i| i as f32 * SPACING).take_while(|&metres| metres < before.length().min(after.length()));
    let spur = steps.take_while(retraced).last().filter(|&spur| spur < 2.0 * DRIFT).unwrap_or(0.0);
    points.extend(&before.points()[..=before.point_before(before.length() - spur)]);
    points.push(after.at(spur));
    points.extend(&after.points()[after.point_before(spur) + 1..]);
}

/// Lets each point slide within a disc of free ground, as though the line were an elastic band.
fn rounded(network: &Network, line: &Line) -> Line {
    let (obstacles, terrain) = (network.obstacles(), &network.campus().terrain);
    let reach = LEEWAY + CLEARANCE + 0.1;
    let disc = |feet: Vec3| {
        let steep = |side: Vec2| terrain.normal(feet.xz() + side, 0.5).y < (STEEPEST * 0.6).atan().cos();
        if [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter().any(steep) || in_water_area(obstacles, feet.xz()) {
            let gap = obstacles.nearest(feet, reach).map_or(reach, |nearest| nearest.0);
            return (feet.xz(), (gap - CLEARANCE).clamp(0.0, 0.4));
        }
        let Some((gap, away, _)) = obstacles.nearest(feet, reach) else { return (feet.xz(), LEEWAY) };
        // The disc grows away from what is nearest, unless that takes it nearer to something else.
        let shifted = feet.xz() + away * (ELBOW_ROOM - gap).clamp(0.0, gap.max(0.0));
        let wider = obstacles.nearest(shifted.extend(feet.y).xzy(), reach).map_or(reach, |nearest| nearest.0);
        let (centre, gap) = if wider > gap { (shifted, wider) } else { (feet.xz(), gap) };
        (centre, ((gap - CLEARANCE - 0.1) * 0.9).max(0.0))
    };
    let route: Vec<Vec3> = line.resampled(SPACING).collect();
    let discs: Vec<(Vec2, f32)> = route.iter().copied().map(disc).collect();
    let mut band: Vec<Vec2> = route.iter().map(|feet| feet.xz()).collect();
    for pass in 0..120 {
        for i in (1 + pass % 2..band.len() - 1).step_by(2) {
            let (centre, radius) = discs[i];
            band[i] = centre + (band[i - 1].midpoint(band[i + 1]) - centre).clamp_length_max(radius);
        }
    }
    let heights = blur(route.iter().map(|feet| feet.y).collect(), 2);
    let mut points: Vec<Vec3> = band.into_iter().zip(heights).map(|(at, y)| at.extend(y).xzy()).collect();
    let last = points.len() - 1;
    (points[0], points[last]) = (route[0], route[last]);
    Line::new(points)
}
