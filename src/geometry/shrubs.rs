//! Invented shrubs along the feet of walls, low enough to be seen over and so not solid.

use geo::Contains;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    textures::{Sprite, ripple},
    trees::LeafSprite,
};
use crate::{
    campus::{
        Building, Campus, Rect, Surface, Tier, ground,
        plane::{coord, edges, outward},
        seed,
    },
    formats::style::{Colour, FacadeStyle},
};

/// Metres from which they are seen at a sharpness of 1, between neighbours, and out from the wall.
pub(crate) const RANGE: f32 = 95.0;
const SPACING: f32 = 1.25;
const OFFSET: f32 = 0.85;
const GREENS: [u32; 5] = [0x557d42, 0x47703f, 0x688a45, 0x4f7748, 0x7a9650];
const FLOWERS: [u32; 3] = [0xc98aa4, 0xe4e2cf, 0x9c92c0];

/// Those whose middles lie in `tile`.
pub(crate) fn plant(campus: &Campus, tile: Rect, sharpness: f32) -> Vec<LeafSprite> {
    let mut shrubs = Vec::new();
    for building in campus.buildings.within(tile.grown(OFFSET)) {
        let parts = building.parts.iter().filter(|part| part.bottom <= 0.0 && !part.canopy);
        let walls = parts
            .filter(|part| !matches!(part.style, FacadeStyle::Shed | FacadeStyle::Blank))
            .flat_map(|part| edges(&part.outline));
        let own = seed::of_id(&building.id);
        for (wall, number) in walls.zip(0..) {
            let count = (wall[0].distance(wall[1]) / SPACING) as u32;
            for i in 1..count {
                let seed = seed::mix(own, number * 1024 + i);
                let at = wall[0].lerp(wall[1], i as f32 / count as f32) + outward(wall) * OFFSET;
                // Beds come and go along a wall, and dwindle towards their ends.
                let vigour = ripple(Vec2::new(i as f32 / 448.0, 0.0), 64, seed::mix(own, number) % 4096) + 0.45;
                if vigour > 0.0 && tile.holds(at) && has_room(campus, building, at) {
                    let radius = 0.55 + 0.3 * vigour.min(1.0) + 0.3 * seed::unit(seed, 1);
                    let colours: &[u32] = if seed::unit(seed, 2) < 0.09 { &FLOWERS } else { &GREENS };
                    shrubs.push(LeafSprite {
                        centre: campus.terrain.point(at) + Vec3::Y * radius * 0.45,
                        reach: Vec2::new(radius * 1.15, radius),
                        roll: seed::unit(seed, 3) - 0.5,
                        sprite: seed::pick(seed, 4, &[Sprite::Round, Sprite::Domed]),
                        outward: Vec3::Y * 0.2,
                        range: RANGE * sharpness,
                        crown_radius: radius,
                        colour: Colour::hex(seed::pick(seed, 5, colours)),
                    });
                }
            }
        }
    }
    shrubs
}

fn has_room(campus: &Campus, building: &Building, at: Vec2) -> bool {
    let spot = Rect::around(at, 0.0);
    let mut laid = campus.areas.within(spot).filter(|area| area.surface > Surface::Bed);
    let mut parts = campus.buildings.within(spot).flat_map(|other| &other.parts);
    building.doors.iter().all(|door| door.at.xz().distance(at) > 3.0)
        && ground::way_at(campus, at, 0.9).is_none()
        && !ground::ways_at(campus, at, 1.2).any(|(way, _)| campus.ways[way].tier == Tier::Cutting)
        && !laid.any(|area| area.outline.contains(&coord(at)))
        && !parts.any(|part| part.bottom < 6.0 && part.outline.contains(&coord(at)))
}
