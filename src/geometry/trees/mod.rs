//! Trees: a trunk and branches, and sprites of leaves that turn to face the eye.
//!
//! Each sprite shrinks away by its own distance while the middle one grows into the whole crown, so nothing pops.

mod looks;
mod palms;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use self::looks::TreeLook;
use super::{MeshData, Skin, textures::Sprite};
use crate::{
    campus::{LeafState, Season, Terrain, Tree, TreeKind, seed},
    formats::style::Colour,
};

/// One sprite of leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeafSprite {
    pub(crate) centre: Vec3,
    /// Half its width and height.
    pub(crate) reach: Vec2,
    /// Radians about the line of sight.
    pub(crate) roll: f32,
    pub(crate) sprite: Sprite,
    /// From the crown's middle, at most 1 long; zero for the middle clump.
    pub(crate) outward: Vec3,
    /// Metres from the eye at which it has shrunk to nothing or, for the middle clump, reached its full size.
    pub(crate) range: f32,
    pub(crate) crown_radius: f32,
    pub(crate) colour: Colour,
}

/// A piece of a sprite that is fixed in space, and seen from both sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeafCard {
    pub(crate) corners: [Vec3; 4],
    pub(crate) sprite: Sprite,
    /// Where each corner lies in the sprite.
    pub(crate) places: [Vec2; 4],
    /// The middle of its crown.
    pub(crate) heart: Vec3,
    pub(crate) crown_radius: f32,
    pub(crate) colour: Colour,
}

/// The wood and the leaf sprites of some trees.
#[derive(Default)]
pub(crate) struct TreeMeshes {
    pub(crate) wood: MeshData,
    pub(crate) clumps: Vec<LeafSprite>,
    pub(crate) cards: Vec<LeafCard>,
}

/// Distances, in crown radii, at which the large and the small clumps are gone.
const LARGE_RANGE: f32 = 14.0;
const SMALL_RANGE: f32 = 5.5;
/// How many large and small clumps a crown has, and the size of each as a share of the crown's.
const LARGE_COUNT: u32 = 10;
const SMALL_COUNT: u32 = 13;
const LARGE_SIZE: f32 = 0.5;
const SMALL_SIZE: f32 = 0.35;
/// The share of its range by which a clump may go early, so that they do not all go at once.
const RANGE_SPREAD: f32 = 0.25;
/// The ranges of clumps grow by this power of the picture's sharpness.
const SHARPNESS_EXPONENT: f32 = 1.6;
/// The distance, in its own radii, at which a trunk is too thin to draw.
const TRUNK_RANGE: f32 = 520.0;
/// Faces round a trunk that is near, and round a branch or a distant trunk.
const NEAR_TRUNK_SIDES: u32 = 6;
const THIN_LIMB_SIDES: u32 = 3;
/// This many of the highest large clumps have no branch to them.
const UNBRANCHED: usize = 3;
/// How far its leaves have turned when a tree begins to lose them.
const SHEDDING: f32 = 0.7;

impl TreeMeshes {
    /// Adds what can be seen of `tree` from `nearest` metres or more. `sharpness` stretches every range.
    pub(crate) fn add(&mut self, tree: &Tree, season: &Season, terrain: &Terrain, nearest: f32, sharpness: f32) {
        let (look, foot) = (TreeLook::of(tree.species), terrain.point(tree.at));
        let stretch = sharpness.powf(SHARPNESS_EXPONENT);
        if tree.species.kind() == TreeKind::Palm {
            return self.add_palm(tree, &look, foot, nearest / (tree.radius * stretch));
        }
        let random = |salt| seed::unit(tree.seed, salt);
        let state = season.leaves(tree.species, tree.seed);
        let headroom = if look.clear < 0.1 { 0.0 } else { (tree.height * 0.45).min(2.0) };
        let clear = (tree.height * look.clear).max(headroom);
        let half_height = (tree.height - clear) / 2.0;
        let middle = foot + Vec3::Y * (clear + half_height);
        let unit_range = tree.radius.max(half_height * 0.6) * stretch;
        let core = LeafSprite {
            centre: middle,
            reach: Vec2::new(tree.radius * if random(1) < 0.5 { -1.12 } else { 1.12 }, half_height * 1.12),
            roll: 0.0,
            sprite: if state == LeafState::Bare { Sprite::Bare } else { seed::pick(tree.seed, 6, look.crowns) },
            outward: Vec3::ZERO,
            range: LARGE_RANGE * unit_range,
            crown_radius: tree.radius,
            colour: look.colour(tree, state),
        };
        let first = self.clumps.len();
        for (count, size, range) in [(SMALL_COUNT, SMALL_SIZE, SMALL_RANGE), (LARGE_COUNT, LARGE_SIZE, LARGE_RANGE)] {
            // So many twigs would be as dense as leaves.
            let is_shown = range * unit_range > nearest && (state != LeafState::Bare || count == LARGE_COUNT);
            for i in (0..count).filter(|_| is_shown) {
                let random = |salt: u32| random(count * 1000 + i * 8 + salt);
                let round = Vec2::from_angle(i as f32 * 2.4 + random(0) + seed::unit(tree.seed, count) * TAU);
                let place = ClumpPlace { up: (i as f32 + 0.5) / count as f32, round, size, swell: random(1) };
                let (outward, girth) = place.in_crown(look.crowns[0], tree.radius, half_height);
                let own_state = match state {
                    LeafState::Turning(share) if share > SHEDDING + (1.0 - SHEDDING) * random(6) => LeafState::Bare,
                    LeafState::Turning(share) => LeafState::Turning(share * (0.6 + 0.7 * random(7))),
                    _ => state,
                };
                let sprite = if own_state == LeafState::Bare { Sprite::Twigs } else { look.clump };
                self.clumps.push(LeafSprite {
                    centre: middle + outward * Vec3::new(tree.radius, half_height, tree.radius),
                    reach: girth * size * look.fullness * (1.0 + 0.3 * random(2)),
                    roll: (random(3) - 0.5) * if sprite == Sprite::Leaves { 1.6 } else { 0.4 },
                    sprite,
                    outward: outward.clamp_length(0.05, 1.0),
                    range: range * unit_range * (1.0 - RANGE_SPREAD + RANGE_SPREAD * random(4)),
                    colour: look.colour(tree, own_state).scaled(0.93 + 0.14 * random(5)),
                    ..core
                });
            }
        }

        let (girth, bark) = (tree.trunk_radius(), Colour::hex(look.bark));
        let lean = Vec3::new(random(2) - 0.5, 0.0, random(3) - 0.5) * girth;
        let fork = foot + lean + Vec3::Y * (tree.height * look.fork).max(headroom * 0.7);
        // The limbs of a crown that stands well above its fork show from afar.
        let is_spreading = look.fork < look.clear - 0.15;
        let is_near = nearest < SMALL_RANGE * unit_range;
        if is_near || is_spreading && self.clumps.len() > first {
            let top = middle + Vec3::Y * half_height * if state == LeafState::Bare { 0.5 } else { 0.0 };
            let joints = [(foot - Vec3::Y * 0.4, 1.7), (foot.lerp(fork, 0.15), 1.0), (fork, 0.85), (top, 0.25)];
            let sides = if is_near { NEAR_TRUNK_SIDES } else { THIN_LIMB_SIDES };
            self.limb(&joints.map(|(at, width)| (at, girth * width)), sides, bark);
            let large = self.clumps[first..].iter().rev().take(LARGE_COUNT as usize).skip(UNBRANCHED);
            let tips: Vec<Vec3> = large.map(|clump| clump.centre).collect();
            let is_branched = !matches!(look.crowns[0], Sprite::Spire | Sprite::Flame);
            for tip in tips.into_iter().filter(|_| is_branched) {
                let climb = ((tip.y - fork.y) / half_height * 0.4 - 0.1).clamp(-0.05, 0.6);
                let root = fork.lerp(middle, if is_spreading { climb * 0.3 } else { climb });
                self.limb(&[(root, girth * 0.45), (tip, girth * 0.12)], THIN_LIMB_SIDES, bark);
            }
        } else if nearest < TRUNK_RANGE * girth.max(tree.height * look.clear / 22.0) * sharpness {
            self.limb(&[(foot - Vec3::Y, girth * 1.4), (middle, girth * 0.7)], THIN_LIMB_SIDES, bark);
        }
        self.clumps.push(core);
    }

    /// A tube through points, each with its radius.
    fn limb(&mut self, joints: &[(Vec3, f32)], sides: u32, bark: Colour) {
        let axis = (joints[joints.len() - 1].0 - joints[0].0).normalize_or(Vec3::Y);
        let (across, over) = axis.any_orthonormal_pair();
        let first = self.wood.vertices.len() as u32;
        for &(centre, radius) in joints {
            for side in 0..=sides {
                let turn = side as f32 / sides as f32;
                let normal = across * (turn * TAU).cos() + over * (turn * TAU).sin();
                let uv = Vec2::new(turn * 1.6, centre.distance(joints[0].0));
                let paint = Skin::Bark.paint(bark);
                self.wood.vertices.push(super::Vertex {
                    position: centre + normal * radius,
                    normal,
                    uv,
                    paint,
                    openness: 0.8,
                });
            }
        }
        for ring in 0..joints.len() as u32 - 1 {
            for low in (0..sides).map(|side| first + ring * (sides + 1) + side) {
                let high = low + sides + 1;
                self.wood.triangles.extend([[low, low + 1, high + 1], [low, high + 1, high]]);
            }
        }
    }
}

/// Where a clump lies among those of its size.
struct ClumpPlace {
    /// From 0 for the lowest to 1 for the highest.
    up: f32,
    round: Vec2,
    /// As a share of the crown's.
    size: f32,
    /// From 0 to 1; it makes the outline uneven.
    swell: f32,
}

impl ClumpPlace {
    /// Its offset in a crown of unit size, and the half width and height that it would have at the size of the crown.
    fn in_crown(&self, crown: Sprite, radius: f32, half_height: f32) -> (Vec3, Vec2) {
        let Self { up, round, size, swell } = *self;
        let at = |out: Vec2, y: f32| Vec3::new(out.x, y, out.y);
        match crown {
            Sprite::Spire => {
                let up = up.powf(1.3) * 0.86;
                (at(round * (1.0 - up) * (1.0 - size), up * 2.0 - 0.82), Vec2::splat(radius * (1.3 - 1.1 * up)))
            }
            Sprite::Flame => {
                let width = 1.0 - 0.65 * up * up;
                (at(round * width * 0.3, up * 1.6 - 0.85), Vec2::new(1.5, 2.6) * radius * width)
            }
            _ => {
                let y = up * 1.75 - 0.8;
                let outward = at(round * (1.0 - y * y).sqrt(), y) * (1.0 - size * 0.75) * (0.85 + 0.25 * swell);
                // The clumps of a flat crown are flat too.
                let plump = (radius * radius * half_height).cbrt();
                (outward, Vec2::new(plump.max(radius * 0.9), plump.min(half_height * 1.3)))
            }
        }
    }
}
