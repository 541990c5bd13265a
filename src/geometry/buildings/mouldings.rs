//! What stands proud of a wall: cornices, string courses and buttresses.

use glam::{Vec2, Vec3};

use super::DRESSED_STONE;
use crate::{
    campus::{
        BuildingPart,
        plane::{at_height, outward},
    },
    formats::style::{FacadeStyle, RoofShape},
    geometry::{Detail, MeshData, Paint, Skin},
};

/// `ring` is closed, and `bottom` is the elevation of the part's lowest floor.
pub(crate) fn add(mesh: &mut MeshData, part: &BuildingPart, ring: &[Vec2], bottom: f32, storey: f32, detail: Detail) {
    use FacadeStyle::{Brick, Classical, Concrete, Rendered, Residence, Stone};
    let height = part.eaves - part.bottom;
    let dressing = Skin::Plain.paint(DRESSED_STONE);
    let flat = part.roof.is_some_and(|roof| roof.shape == RoofShape::Flat);
    let cornice = match part.style {
        Classical => Some((0.45, 0.4, dressing)),
        Brick | Rendered | Stone if flat => Some((0.35, 0.28, dressing)),
        Concrete if flat => Some((0.4, 0.2, Skin::Plain.paint(part.colour))),
        _ => None,
    };
    if let Some((depth, reach, paint)) = cornice.filter(|_| part.roof.is_some()) {
        add_band(mesh, ring, [bottom + height - depth, bottom + height - 0.02], reach, paint, detail);
    }
    let coursed = matches!(part.style, Brick | Classical | Rendered | Stone | Residence);
    if coursed && part.bottom <= 0.0 && height > 1.5 * storey && detail == Detail::Near {
        add_band(mesh, ring, [bottom + storey - 0.1, bottom + storey + 0.12], 0.09, dressing, Detail::Middle);
    }
}

/// A wedge round the ring: a splayed underside, then when near an upright face, then a top.
fn add_band(mesh: &mut MeshData, ring: &[Vec2], [low, high]: [f32; 2], reach: f32, paint: Paint, detail: Detail) {
    let count = ring.len().saturating_sub(1);
    let normal = |i: usize| outward([ring[i % count], ring[i % count + 1]]);
    let mitre = |i: usize| {
        let (before, after) = (normal(i + count - 1), normal(i));
        (before + after) / (1.0 + before.dot(after)).max(0.4) * reach
    };
    let profile: &[(f32, f32)] = match detail {
        Detail::Near => &[(0.0, 0.0), (1.0, 0.55), (1.0, 1.0), (0.0, 1.0)],
        _ => &[(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
    };
    for i in 0..count {
        let point = |i: usize, (out, up): (f32, f32)| at_height(ring[i] + mitre(i) * out, low + (high - low) * up);
        for step in profile.windows(2) {
            mesh.face(&[point(i + 1, step[0]), point(i, step[0]), point(i, step[1]), point(i + 1, step[1])], paint);
        }
    }
}

/// A pier with a sloping cap, between two elevations.
pub(crate) fn add_buttress(mesh: &mut MeshData, part: &BuildingPart, at: Vec2, facing: Vec2, [ground, top]: [f32; 2]) {
    if top < ground + 2.0 {
        return;
    }
    let (out, side) = (at_height(facing, 0.0) * 0.42, at_height(facing.perp(), 0.0) * 0.27);
    let point = |across: f32, proud: f32, y: f32| -> Vec3 { at_height(at, y) + side * across + out * proud };
    let (foot, shoulder) = (ground - 1.0, top - 0.7);
    let wall = Skin::Wall(part.style).paint(part.colour);
    mesh.face(
        &[point(1.0, 1.0, foot), point(-1.0, 1.0, foot), point(-1.0, 1.0, shoulder), point(1.0, 1.0, shoulder)],
        wall,
    );
    let cap = [point(1.0, 1.0, shoulder), point(-1.0, 1.0, shoulder), point(-1.0, 0.0, top), point(1.0, 0.0, top)];
    mesh.face(&cap, Skin::Plain.paint(DRESSED_STONE));
    for across in [1.0, -1.0] {
        let mut cheek =
            [(0.0, foot), (1.0, foot), (1.0, shoulder), (0.0, top)].map(|(proud, y)| point(across, proud, y));
        if across < 0.0 {
            cheek.reverse();
        }
        mesh.face(&cheek, wall).iter_mut().for_each(|vertex| vertex.openness = 0.75);
    }
}
