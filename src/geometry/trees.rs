//! Trees: a trunk and branches, and sprites of leaves that turn to face the eye.
//!
//! Each sprite shrinks away by its own distance while the middle one grows into the whole crown, so nothing pops.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{MeshData, Skin, textures::Sprite};
use crate::{
    campus::{Terrain, Tree, TreeKind, seed},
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

/// The wood and the leaf sprites of some trees.
#[derive(Default)]
pub(crate) struct TreeMeshes {
    pub(crate) wood: MeshData,
    pub(crate) clumps: Vec<LeafSprite>,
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
const BARK: Colour = Colour::hex(0x6a5a49);

impl TreeMeshes {
    /// Adds what can be seen of `tree` from `nearest` metres or more. `sharpness` stretches every range.
    pub(crate) fn add(&mut self, tree: &Tree, terrain: &Terrain, nearest: f32, sharpness: f32) {
        let random = |salt| seed::unit(tree.seed, salt);
        let (foot, conifer) = (terrain.point(tree.at), tree.kind == TreeKind::Conifer);
        let clear = (tree.height * if conifer { 0.14 } else { 0.24 }).max(2.0).min(tree.height * 0.45);
        let half_height = (tree.height - clear) / 2.0;
        let middle = foot + Vec3::Y * (clear + half_height);
        let unit_range = tree.radius.max(half_height * 0.6) * sharpness.powf(SHARPNESS_EXPONENT);
        let core = LeafSprite {
            centre: middle,
            reach: Vec2::new(tree.radius * if random(1) < 0.5 { -1.12 } else { 1.12 }, half_height * 1.12),
            roll: 0.0,
            sprite: if conifer { Sprite::Spire } else { seed::pick(tree.seed, 6, &Sprite::CROWNS) },
            outward: Vec3::ZERO,
            range: LARGE_RANGE * unit_range,
            crown_radius: tree.radius,
            colour: leaf_colour(tree),
        };
        let first = self.clumps.len();
        for (count, size, range) in [(SMALL_COUNT, SMALL_SIZE, SMALL_RANGE), (LARGE_COUNT, LARGE_SIZE, LARGE_RANGE)] {
            for i in (0..count).filter(|_| range * unit_range > nearest) {
                let random = |salt: u32| random(count * 1000 + i * 8 + salt);
                let up = (i as f32 + 0.5) / count as f32;
                let round = Vec2::from_angle(i as f32 * 2.4 + random(0) + seed::unit(tree.seed, count) * TAU);
                let (outward, girth) = if conifer {
                    let up = up.powf(1.3) * 0.86;
                    let out = round * (1.0 - up) * (1.0 - size);
                    (Vec3::new(out.x, up * 2.0 - 0.82, out.y), 1.3 - 1.1 * up)
                } else {
                    let y = up * 1.75 - 0.8;
                    let out = round * (1.0 - y * y).sqrt();
                    (Vec3::new(out.x, y, out.y) * (1.0 - size * 0.75) * (0.85 + 0.25 * random(1)), 1.0)
                };
                let plump = if conifer { tree.radius } else { (tree.radius * tree.radius * half_height).cbrt() };
                self.clumps.push(LeafSprite {
                    centre: middle + outward * Vec3::new(tree.radius, half_height, tree.radius),
                    reach: Vec2::splat(plump * size * girth * (1.0 + 0.3 * random(2))),
                    roll: (random(3) - 0.5) * if conifer { 0.4 } else { 1.6 },
                    sprite: if conifer { Sprite::Needles } else { Sprite::Leaves },
                    outward: outward.clamp_length(0.05, 1.0),
                    range: range * unit_range * (1.0 - RANGE_SPREAD + RANGE_SPREAD * random(4)),
                    colour: core.colour.scaled(0.93 + 0.14 * random(5)),
                    ..core
                });
            }
        }

        let girth = (tree.height / 40.0).max(0.12);
        if nearest < SMALL_RANGE * unit_range {
            let fork = foot + Vec3::new(random(2) - 0.5, 0.0, random(3) - 0.5) * girth + Vec3::Y * clear;
            let knee = foot.lerp(fork, 0.15);
            self.limb(
                &[(foot - Vec3::Y * 0.4, girth * 1.7), (knee, girth), (fork, girth * 0.85), (middle, girth * 0.4)],
                NEAR_TRUNK_SIDES,
            );
            let tips: Vec<Vec3> = self.clumps[first..]
                .iter()
                .rev()
                .take(LARGE_COUNT as usize)
                .skip(UNBRANCHED)
                .map(|clump| clump.centre)
                .collect();
            for tip in tips.into_iter().filter(|_| !conifer) {
                let root = fork.lerp(middle, ((tip.y - fork.y) / half_height * 0.4 - 0.1).clamp(-0.05, 0.6));
                self.limb(&[(root, girth * 0.45), (tip, girth * 0.12)], THIN_LIMB_SIDES);
            }
        } else if nearest < TRUNK_RANGE * girth * sharpness {
            self.limb(&[(foot - Vec3::Y, girth * 1.4), (middle, girth * 0.7)], THIN_LIMB_SIDES);
        }
        self.clumps.push(core);
    }

    /// A tube through points, each with its radius.
    fn limb(&mut self, joints: &[(Vec3, f32)], sides: u32) {
        let axis = (joints[joints.len() - 1].0 - joints[0].0).normalize_or(Vec3::Y);
        let (across, over) = axis.any_orthonormal_pair();
        let first = self.wood.vertices.len() as u32;
        for &(centre, radius) in joints {
            for side in 0..=sides {
                let turn = side as f32 / sides as f32;
                let normal = across * (turn * TAU).cos() + over * (turn * TAU).sin();
                let uv = Vec2::new(turn * 1.6, centre.distance(joints[0].0));
                let paint = Skin::Bark.paint(BARK);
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

fn leaf_colour(tree: &Tree) -> Colour {
    let choices: &[u32] = match tree.kind {
        TreeKind::Broadleaf => &[0x6f9143, 0x5f8540, 0x7c9a48, 0x578043, 0x879d4a, 0x688c4c, 0x4f7840],
        TreeKind::Conifer => &[0x41684a, 0x4a7048, 0x3f644f],
        TreeKind::Blossom => &[0xf0c3cf, 0xe9b2c3, 0xf3dde0],
    };
    Colour::hex(seed::pick(tree.seed, 9, choices))
}
