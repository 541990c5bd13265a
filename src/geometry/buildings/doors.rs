//! Doorways, and the signs over them.

use geo::{Distance, Euclidean, Point};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::{DRESSED_STONE, upright};
use crate::{
    campus::{Building, BuildingPart, Door, plane::coord, seed},
    formats::style::{Colour, FacadeStyle},
    geometry::{MeshData, Skin},
};

const JAMB: f32 = 0.26;
const SIGN_HEIGHT: f32 = 0.5;
/// Signs go on no more doors than this.
const MOST_SIGNS: usize = 3;

/// The part that a door opens into.
fn host<'a>(building: &'a Building, door: &Door) -> Option<&'a BuildingPart> {
    let inside = Point(coord(door.at.xz() - door.facing * 0.2));
    let mut walled = building.built_parts().iter().filter(|part| !part.canopy && part.bottom <= 0.0);
    match building.parts.len() {
        1 => walled.next(),
        _ => walled.min_by_key(|part| (Euclidean.distance(&part.outline, &inside) * 10.0) as u32),
    }
}

/// The width and height of the leaves; none where the wall is too low for a door, or is another building's.
fn leaves(building: &Building, door: &Door) -> Option<(FacadeStyle, Vec2)> {
    let part = host(building, door).filter(|_| !door.borrowed)?;
    let size = match part.style {
        FacadeStyle::House | FacadeStyle::Shed | FacadeStyle::Blank => Vec2::new(1.3, 2.2),
        _ if door.main => Vec2::new(2.2, 2.8),
        _ => Vec2::new(1.7, 2.4),
    };
    let headroom = building.base + part.eaves - door.at.y - JAMB;
    (headroom > 1.7).then(|| (part.style, size * (headroom / size.y).min(1.0)))
}

/// The width and height of wall that a doorway keeps free of windows.
pub(crate) fn clearance(building: &Building, door: &Door) -> Vec2 {
    leaves(building, door).map_or(Vec2::ZERO, |(_, size)| size + Vec2::new(2.0 * JAMB, JAMB))
}

fn traditional(style: FacadeStyle) -> bool {
    use FacadeStyle::{Brick, Classical, House, Rendered, Stone};
    matches!(style, Brick | Classical | House | Rendered | Stone)
}

/// A stretch of the wall at the door, `proud` metres before it, in the order of an outline.
fn edge(door: &Door, width: f32, proud: f32) -> [Vec2; 2] {
    [-0.5, 0.5].map(|side| door.at.xz() + door.facing * proud + door.facing.perp() * side * width)
}

pub(crate) fn add(mesh: &mut MeshData, building: &Building) {
    for door in &building.doors {
        let Some((style, size)) = leaves(building, door) else { continue };
        let (colours, frame): (&[u32], _) = if traditional(style) {
            (&[0x6b4528, 0x57351f, 0x2f4a3c, 0x2c3e57, 0x6e2b28], DRESSED_STONE)
        } else {
            (&[0x3b4045, 0x4b5258], Colour::hex(0x62676b))
        };
        let paint = Skin::Door.paint(Colour::hex(seed::pick(seed::of_id(&building.id), 1, colours)));
        upright(mesh, edge(door, size.x, 0.11), [door.at.y, door.at.y + size.y], paint, [0.0, 1.0], [0.0, 1.0]);

        let turn = Quat::from_rotation_y(door.facing.x.atan2(door.facing.y));
        let mut block = |middle: Vec3, size: Vec3| {
            let place = Affine3A::from_scale_rotation_translation(size, turn, door.at + turn * middle);
            mesh.cuboid(place, Skin::Plain.paint(frame));
        };
        for side in [-0.5, 0.5] {
            block(Vec3::new(side * (size.x + JAMB), size.y / 2.0 - 0.5, 0.0), Vec3::new(JAMB, size.y + 1.0, 0.5));
        }
        let hood = if traditional(style) { 0.36 } else { 0.9 };
        block(Vec3::new(0.0, size.y + JAMB / 2.0, 0.0), Vec3::new(size.x + 3.0 * JAMB, JAMB, 2.0 * hood));
        block(Vec3::new(0.0, -0.49, 0.0), Vec3::new(size.x, 1.04, 0.6));
    }
}

/// The building's name, and the faces to show it on.
pub(crate) struct Sign {
    pub(crate) text: String,
    boards: Vec<(Door, f32, f32)>,
}

/// None for a building with no name or no door.
pub(crate) fn signs(building: &Building) -> Option<Sign> {
    let doors = building.doors.iter().enumerate().filter(|(i, door)| *i == 0 || door.main).take(MOST_SIGNS);
    let boards: Vec<_> = doors
        .filter_map(|(_, door)| {
            let (style, size) = leaves(building, door)?;
            Some((*door, size.y, if traditional(style) { 0.38 } else { 0.92 }))
        })
        .collect();
    Some(Sign { text: building.names.name.clone()?, boards }).filter(|sign| !sign.boards.is_empty())
}

impl Sign {
    /// The boards, on the front of each door's hood, for lettering of `aspect` (width over height).
    pub(crate) fn faces(&self, aspect: f32) -> MeshData {
        let mut mesh = MeshData::default();
        let width = (SIGN_HEIGHT * aspect).min(3.4);
        for (door, door_height, proud) in &self.boards {
            let bottom = door.at.y + door_height + 0.03;
            let paint = Skin::Door.paint(Colour::hex(0xffffff));
            upright(
                &mut mesh,
                edge(door, width, *proud),
                [bottom, bottom + width / aspect],
                paint,
                [0.0, 1.0],
                [1.0, 0.0],
            );
        }
        mesh
    }
}
