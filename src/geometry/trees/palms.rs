//! Palms. Their fronds have too clear a shape to turn with the eye, so near ones are fixed cards.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{LeafCard, LeafSprite, THIN_LIMB_SIDES, TreeMeshes, looks::TreeLook};
use crate::{
    campus::{LeafState, Species, Tree, seed},
    formats::style::Colour,
    geometry::textures::Sprite,
};

/// Distances, in crown radii, within which there are fronds, and within which they are finely bent.
const FROND_RANGE: f32 = 30.0;
const FINE_RANGE: f32 = 9.0;
/// Dead fronds, and the stubs of cut ones.
const THATCH: Colour = Colour::hex(0x8e7e5e);

impl TreeMeshes {
    /// `remoteness` is the least distance from which it is seen, in crown radii.
    pub(super) fn add_palm(&mut self, tree: &Tree, look: &TreeLook, foot: Vec3, remoteness: f32) {
        let random = |salt| seed::unit(tree.seed, salt);
        let (is_fine, girth, bark) = (remoteness < FINE_RANGE, tree.trunk_radius(), Colour::hex(look.bark));
        let lean = tree.height * random(3) * if tree.species == Species::CoconutPalm { 0.2 } else { 0.03 };
        let lean = Vec2::from_angle(random(4) * TAU) * lean;
        let rise = (tree.height - tree.radius * 0.7).max(tree.height * 0.4);
        let along = |t: f32| foot + Vec3::new(lean.x, 0.0, lean.y) * t * (2.0 - t) + Vec3::Y * rise * t;
        let (heart, colour) = (along(1.0), look.colour(tree, LeafState::Green(0.0)));
        if is_fine {
            let joints = [(-0.04, 1.6), (0.07, 1.1), (0.35, 0.95), (0.65, 0.88), (1.0, 0.85)];
            self.limb(&joints.map(|(t, width)| (along(t), girth * width)), 6, bark);
            let skirt = if tree.species == Species::FanPalm { 1.7 } else { 0.9 };
            let boss = [(skirt, 0.7), (skirt * 0.6, 1.6), (0.1, 1.8), (-0.3, 0.3)];
            self.limb(&boss.map(|(down, width)| (heart - Vec3::Y * down, girth * width)), 6, THATCH);
        } else if remoteness < 5.0 * FROND_RANGE {
            self.limb(&[(along(-0.1), girth * 1.4), (heart, girth * 1.1)], THIN_LIMB_SIDES, bark);
        }
        if remoteness >= FROND_RANGE {
            return self.clumps.push(LeafSprite {
                centre: heart,
                reach: Vec2::splat(tree.radius * 1.1),
                roll: random(5) * 0.4 - 0.2,
                sprite: look.crowns[0],
                outward: Vec3::ZERO,
                range: 1.0,
                crown_radius: tree.radius,
                colour,
            });
        }
        let count = match tree.species {
            Species::CoconutPalm => 17,
            Species::DatePalm => 26,
            _ => 34,
        };
        for i in 0..count {
            // The youngest stand upright in the middle, and the oldest hang.
            let age = (i as f32 + 0.5) / count as f32;
            let round = Vec2::from_angle(i as f32 * 2.4 + random(6) * TAU + random(100 + i) * 0.5);
            let colour = if age > 0.93 { THATCH } else { colour.scaled(1.08 - 0.2 * age) };
            let frond = Frond { heart, round, length: tree.radius * (1.0 + 0.25 * random(200 + i)), colour };
            match look.clump {
                Sprite::Fan => self.fan(frond, (0.98 - 1.75 * age).asin(), random(300 + i) * 2.0 - 1.0),
                _ => self.feather(frond, (0.99 - 1.15 * age).asin(), if is_fine { 4 } else { 2 }),
            }
        }
    }

    /// A rib that arches over from `pitch`, with leaflets that hang to both sides.
    fn feather(&mut self, frond: Frond, pitch: f32, segments: u32) {
        let (mut root, width) = (frond.heart, frond.length * 0.19);
        let edge = |side: f32, t: f32| {
            (frond.across() * side * 0.8 + frond.direction(pitch - 1.25 * t * t.sqrt() - TAU / 4.0) * 0.6) * width
        };
        for [from, to] in (0..segments).map(|i| [i, i + 1].map(|i| i as f32 / segments as f32)) {
            let direction = frond.direction(pitch - 1.25 * from.midpoint(to).powf(1.5));
            let tip = root + direction * frond.length * 1.1 / segments as f32;
            for side in [-1.0, 1.0] {
                let corners = [root, root + edge(side, from), tip + edge(side, to), tip];
                let places =
                    [[0.0, from], [side, from], [side, to], [0.0, to]].map(|[x, t]| Vec2::new(x, 2.0 * t - 1.0));
                self.cards.push(frond.card(corners, Sprite::Frond, places));
            }
            root = tip;
        }
    }

    /// A stalk with a fan at its end, turned about the stalk by `twist` radians.
    fn fan(&mut self, frond: Frond, pitch: f32, twist: f32) {
        let along = frond.direction(pitch) * frond.length;
        let across = (frond.across() * twist.cos() + frond.direction(pitch + TAU / 4.0) * twist.sin()) * frond.length;
        let places = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
        let corners = places.map(|place| frond.heart + across * place.x * 0.42 + along * (place.y + 1.0) / 2.0);
        self.cards.push(frond.card(corners, Sprite::Fan, places));
    }
}

#[derive(Clone, Copy)]
struct Frond {
    heart: Vec3,
    /// The way that it grows, seen from above.
    round: Vec2,
    length: f32,
    colour: Colour,
}

impl Frond {
    fn direction(&self, pitch: f32) -> Vec3 {
        Vec3::new(self.round.x * pitch.cos(), pitch.sin(), self.round.y * pitch.cos())
    }

    fn across(&self) -> Vec3 {
        Vec3::new(-self.round.y, 0.0, self.round.x)
    }

    fn card(&self, corners: [Vec3; 4], sprite: Sprite, places: [Vec2; 4]) -> LeafCard {
        let Self { heart, length, colour, .. } = *self;
        LeafCard { corners, sprite, places, heart, crown_radius: length, colour }
    }
}
