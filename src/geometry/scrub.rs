//! Invented tufts and low bushes on ground that nobody mows or waters. Like shrubs, they are not solid.

use geo::Contains;
use glam::{IVec2, Vec2, Vec3};

use super::{
    textures::{Sprite, ripple},
    trees::LeafSprite,
};
use crate::{
    campus::{Campus, Rect, Season, Surface, ground, plane::coord, seed},
    formats::{landscape::OpenGround, style::Colour},
};

/// Metres between the places where one may grow, and after which their drifts repeat.
const SPACING: f32 = 2.4;
const PERIOD: f32 = 1024.0;
/// Metres from which they are seen at a sharpness of 1.
const RANGE: f32 = 60.0;
const STRAW: &[u32] = &[0xc9b57e, 0xb9a672, 0xd0bf8c];
const GREEN: &[u32] = &[0x8fa05a, 0x7f9452, 0x9aa662];
const BUSHES: &[u32] = &[0x7f8c62, 0x8e9470, 0x6c7f54];

/// Those whose middles lie in `tile`.
pub(crate) fn plant(campus: &Campus, season: &Season, tile: Rect, sharpness: f32) -> Vec<LeafSprite> {
    if campus.landscape.open_ground != OpenGround::Wild || season.snow() > 0.0 {
        return Vec::new();
    }
    let [first, last] = [tile.min, tile.max].map(|corner| (corner / SPACING).floor().as_ivec2());
    let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    let plant = |cell: IVec2| {
        let seed = seed::mix(seed::mix(cell.x as u32, 2), cell.y as u32);
        let at = (cell.as_vec2() + Vec2::new(seed::unit(seed, 1), seed::unit(seed, 2))) * SPACING;
        let share = (0.3 + 0.5 * ripple(at / PERIOD, 64, 36)) * (1.0 - 0.7 * season.traits().bareness);
        (seed::unit(seed, 3) < share && tile.holds(at) && is_wild(campus, at)).then(|| {
            let (sprite, colours, size) = match seed::unit(seed, 4) {
                ..0.16 => (Sprite::Lobed, BUSHES, 0.5),
                _ => (Sprite::Grass, if season.dryness()[1] > 0.5 { STRAW } else { GREEN }, 0.34),
            };
            let radius = size * (0.6 + 0.8 * seed::unit(seed, 5));
            LeafSprite {
                centre: campus.terrain.point(at) + Vec3::Y * radius * 0.42,
                reach: Vec2::new(radius * 1.25, radius),
                roll: 0.0,
                sprite,
                outward: Vec3::Y * 0.4,
                range: RANGE * sharpness,
                crown_radius: radius * 3.0,
                colour: Colour::hex(seed::pick(seed, 6, colours)),
            }
        })
    };
    cells.filter_map(plant).collect()
}

fn is_wild(campus: &Campus, at: Vec2) -> bool {
    let spot = Rect::around(at, 0.0);
    let mut tended = campus.areas.within(spot).filter(|area| area.surface >= Surface::Lawn);
    ground::ways_at(campus, at, 0.9).next().is_none()
        && !tended.any(|area| area.outline.contains(&coord(at)))
        && !campus.buildings.within(spot).any(|building| building.outline.0.contains(&coord(at)))
}
