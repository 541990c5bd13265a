//! The walls of an underpass, which its picture, its collider and the routes share.

use glam::{Vec3, Vec3Swizzles};

use super::{continuations, decks::adjoining_ways, floors_of, strips, unshared_sides};
use crate::campus::{Campus, FloorTriangle, Rect, Tier, Way, polyline::shares};

/// Metres from a tunnel's floor to its ceiling.
pub const TUNNEL_HEIGHT: f32 = 2.4;
/// Metres of drop into a cutting from which it has a railing.
const RAILED_DROP: f32 = 0.35;
/// Metres along a cutting's wall for which its top is straight.
const PANEL: f32 = 2.0;

/// An upright face with the underpass on its right: a side, or the wall over a tunnel's mouth.
pub struct UnderpassWall {
    pub(crate) foot: [Vec3; 2],
    pub top: [Vec3; 2],
    /// Whether a railing stands on its top.
    pub(crate) railed: bool,
}

/// The walls of the way `index` that may touch `rect`. They stand wherever no other floor carries its own on.
pub fn walls(campus: &Campus, index: usize, rect: Rect) -> Vec<UnderpassWall> {
    let floors = floors_of(campus, index, rect).filter(|floor| floor.tier.is_sunken());
    floors.flat_map(|floor| unshared_sides(campus, floor).flat_map(|side| along(campus, floor, side))).collect()
}

fn along(campus: &Campus, floor: &FloorTriangle, side: [Vec3; 2]) -> Vec<UnderpassWall> {
    let gaps = |wanted: fn(Tier) -> bool| -> Vec<strips::Interval> {
        continuations(campus, floor.tier, side)
            .filter(|(_, other)| wanted(other.tier))
            .map(|(stretch, _)| stretch)
            .collect()
    };
    let left = |gaps: Vec<strips::Interval>| {
        let parts = strips::without(gaps).into_iter().map(|stretch| strips::part(side, &stretch));
        parts.filter(|[a, b]| a.xz().distance(b.xz()) > 0.03)
    };
    let ceiling = |foot: [Vec3; 2]| foot.map(|end| end + Vec3::Y * TUNNEL_HEIGHT);
    let closed = gaps(Tier::is_sunken);
    let sides = left(closed.clone());
    if floor.tier == Tier::Tunnel {
        return sides.map(|foot| UnderpassWall { foot, top: ceiling(foot), railed: false }).collect();
    }
    let mouths = left([gaps(|tier| tier == Tier::Cutting), strips::without(closed)].concat());
    let mut walls: Vec<UnderpassWall> = sides.flat_map(|foot| up_to_ground(campus, foot)).collect();
    // A way on the ground leads into the cutting, or runs along its shallow end.
    for wall in &mut walls {
        let drop = (wall.top[0].y + wall.top[1].y - wall.foot[0].y - wall.foot[1].y) / 2.0;
        wall.railed = drop > RAILED_DROP && !leads_to_the_ground(campus, floor.way, wall.foot);
    }
    walls.extend(mouths.flat_map(|foot| up_to_ground(campus, ceiling(foot))));
    walls
}

fn leads_to_the_ground(campus: &Campus, index: usize, foot: [Vec3; 2]) -> bool {
    adjoining_ways(campus, index, foot, Way::is_on_ground).iter().any(|stretch| stretch.contains(&0.5))
}

fn up_to_ground(campus: &Campus, [a, b]: [Vec3; 2]) -> Vec<UnderpassWall> {
    let stops: Vec<Vec3> = shares(a.distance(b), PANEL).map(|share| a.lerp(b, share)).collect();
    let top = |foot: Vec3| foot.with_y(foot.y.max(campus.terrain.height(foot.xz())));
    strips::segments(&stops).map(|foot| UnderpassWall { foot, top: foot.map(top), railed: true }).collect()
}
