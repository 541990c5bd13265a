//! Invented shrubs along the feet of walls, low enough to be seen over and so not solid.

use geo::Contains;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    textures::{Sprite, ripple},
    trees::LeafSprite,
};
use crate::{
    campus::{
        Biome, Building, Campus, LeafState, Rect, Season, Species, Surface, Tier, ground,
        plane::{coord, edges, outward},
        seed,
    },
    formats::style::{Colour, FacadeStyle},
};

/// Metres from which they are seen at a sharpness of 1, between neighbours, and out from the wall.
pub(crate) const RANGE: f32 = 95.0;
const SPACING: f32 = 1.25;
const OFFSET: f32 = 0.85;
const BUSHES: &[Sprite] = &[Sprite::Round, Sprite::Domed];

/// The shrubs of a kind of garden.
struct ShrubPalette {
    greens: &'static [u32],
    flowers: &'static [u32],
    /// The shares that flower, and that are agaves or the like, with the colour of those.
    flowering: f32,
    rosettes: (f32, u32),
}

impl ShrubPalette {
    fn of(biome: Biome) -> Self {
        const BOUGAINVILLEA: &[u32] = &[0xc0508e, 0xcf6a88, 0xb04c96, 0xe4e2cf];
        match biome {
            Biome::Desert | Biome::Mediterranean => Self {
                greens: &[0x7d8f62, 0x5f7c48, 0x8b9668, 0x6a8450],
                flowers: BOUGAINVILLEA,
                flowering: 0.14,
                rosettes: (if biome == Biome::Desert { 0.45 } else { 0.2 }, 0x86a392),
            },
            Biome::Rainforest | Biome::Savanna | Biome::Subtropical => Self {
                greens: &[0x4a8238, 0x3f7438, 0x6c9a3c, 0x8fa23e],
                flowers: BOUGAINVILLEA,
                flowering: 0.12,
                rosettes: (0.25, 0x5c9440),
            },
            _ => Self {
                greens: &[0x557d42, 0x47703f, 0x688a45, 0x4f7748, 0x7a9650],
                flowers: &[0xc98aa4, 0xe4e2cf, 0x9c92c0],
                flowering: 0.09,
                rosettes: (0.0, 0),
            },
        }
    }

    fn pick(&self, season: &Season, seed: u32) -> (Sprite, Colour) {
        let (chance, bush) = (seed::unit(seed, 2), seed::pick(seed, 4, BUSHES));
        let (sprite, colour) = match season.leaves(Species::Oak, seed) {
            _ if 1.0 - chance < self.rosettes.0 => (Sprite::Rosette, self.rosettes.1),
            _ if chance < self.flowering && season.has_flowers() => (bush, seed::pick(seed, 5, self.flowers)),
            // Most shrubs by walls are evergreen.
            LeafState::Bare if chance < 0.4 => (Sprite::Twigs, 0x74675c),
            LeafState::Turning(0.3..) if chance < 0.4 => (bush, seed::pick(seed, 5, &[0xa8603a, 0xb2923f])),
            _ => (bush, seed::pick(seed, 5, self.greens)),
        };
        (sprite, Colour::hex(colour))
    }
}

/// Those whose middles lie in `tile`.
pub(crate) fn plant(campus: &Campus, season: &Season, tile: Rect, sharpness: f32) -> Vec<LeafSprite> {
    let (mut shrubs, palette) = (Vec::new(), ShrubPalette::of(campus.biome()));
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
                    let (sprite, colour) = palette.pick(season, seed);
                    shrubs.push(LeafSprite {
                        centre: campus.terrain.point(at) + Vec3::Y * radius * 0.45,
                        reach: Vec2::new(radius * 1.15, radius),
                        roll: seed::unit(seed, 3) - 0.5,
                        sprite,
                        outward: Vec3::Y * 0.2,
                        range: RANGE * sharpness,
                        crown_radius: radius,
                        colour,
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
