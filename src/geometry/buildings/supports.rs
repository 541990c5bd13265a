//! Posts under canopies, and columns under whatever else stands clear of the ground.

use geo::{Distance, Euclidean, Point};
use glam::Vec2;

use super::frame::WallFrame;
use crate::{
    campus::{
        Building, BuildingPart, Campus, Rect, ground,
        plane::{coord, edges},
    },
    formats::style::Colour,
    geometry::{MeshData, Skin},
};

/// Metres that a floor can reach out from what holds it up.
const CANTILEVER: f32 = 3.5;
const MOST_PER_SIDE: f32 = 40.0;

/// They stand along the part's edges, and never in a way or before a door.
pub(super) fn add(mesh: &mut MeshData, campus: &Campus, building: &Building, part: &BuildingPart) {
    let underside = building.base + part.underside();
    let (side, spacing, paint) = match part.canopy {
        true => (0.16, 6.0, Skin::Plain.paint(Colour::hex(0x55595c))),
        false => (0.45, 7.0, Skin::Plain.paint(part.colour.mixed(Colour::hex(0xcfcabe), 0.75))),
    };
    let is_held = |at: Vec2| {
        let near = campus.buildings.within(Rect::around(at, CANTILEVER)).map(|own| &**own);
        near.filter(|other| other.id != building.id).chain([building]).any(|other| {
            let is_under = |own: &&BuildingPart| !own.canopy && other.base + own.bottom < underside - 0.1;
            let reach = |own: &BuildingPart| if other.base + own.top() > underside - 1.5 { CANTILEVER } else { 0.3 };
            let mut near = other
                .parts
                .iter()
                .filter(is_under)
                .filter(|own| Rect::of_shape(&own.outline).grown(CANTILEVER).contains(at));
            near.any(|own| Euclidean.distance(&own.outline, &Point(coord(at))) < reach(own).into())
        })
    };
    let is_in_the_way = |at: Vec2| {
        let is_before_door = building.doors.iter().any(|door| glam::Vec3Swizzles::xz(door.at).distance(at) < 1.5);
        !part.canopy && (is_before_door || ground::way_at(campus, at, side).is_some())
    };
    let mut last = Vec2::MAX;
    for edge in edges(&part.outline) {
        let (frame, length) = (WallFrame::of(edge), edge[0].distance(edge[1]));
        let count = (length / spacing).ceil().min(MOST_PER_SIDE);
        for i in 0..count as u32 {
            let at = frame.ground(length * (i as f32 / count - 0.5) + side + 0.1, -side - 0.1);
            let foot = campus.terrain.height(at) - 0.5;
            if underside > foot + 1.0
                && at.distance(last) > (length + 1.0).min(3.0)
                && !is_in_the_way(at)
                && (part.canopy || !is_held(at))
            {
                last = at;
                let back = WallFrame::new(at - frame.out * side / 2.0, frame.out);
                let profile = [(0.0, underside), (0.0, foot), (side, foot), (side, underside)];
                back.extrude(mesh, [-side / 2.0, side / 2.0], &profile, paint);
            }
        }
    }
}
