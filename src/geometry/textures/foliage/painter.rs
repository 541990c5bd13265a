//! Paints one sprite, leaf by leaf. Positions run from -1 to 1, with y up.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec4, vec2};
use image::RgbaImage;

use crate::{
    campus::{plane::nearest_on_segment, seed},
    geometry::textures::canvas::Canvas,
};

/// The turn between neighbours in a sunflower's head, which spreads any number of things evenly.
const GOLDEN_ANGLE: f32 = 2.4;

pub(super) struct SpritePainter {
    canvas: Canvas,
    /// The canvas's units in one of the sprite's.
    scale: f32,
    seed: u32,
    drawn: u32,
}

impl SpritePainter {
    pub(super) fn new(texels: usize, fill: f32, seed: u32) -> Self {
        Self { canvas: Canvas::from_fn(texels, |_| Vec4::new(0.6, 0.5, 0.5, 0.0)), scale: fill / 2.0, seed, drawn: 0 }
    }

    pub(super) fn image(&self) -> RgbaImage {
        self.canvas.image()
    }

    fn random(&mut self) -> f32 {
        self.drawn += 1;
        seed::unit(self.drawn, self.seed)
    }

    fn any_direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.random() * TAU)
    }

    fn ink(&mut self, facing: Vec2) -> Vec4 {
        let facing = facing + self.any_direction() * 0.3;
        Vec4::new(0.66 + 0.17 * facing.y + 0.16 * self.random(), 0.5 + 0.4 * facing.x, 0.5 + 0.4 * facing.y, 1.0)
    }

    /// A pointed leaf that reaches `along` either way from `at`.
    fn leaf(&mut self, at: Vec2, along: Vec2, plumpness: f32, facing: Vec2) {
        let (ink, room) = (self.ink(facing), 0.97 - along.abs());
        let middle = 0.5 + at.min(room).max(-room) * self.scale;
        let (axis, length) = (along.normalize_or(Vec2::Y), along.length() * self.scale);
        let depth = |point: Vec2| {
            let offset = point - middle;
            length * plumpness * (1.0 - (offset.dot(axis) / length).powi(2)) - offset.perp_dot(axis).abs()
        };
        let reach = axis.abs() * length + length * plumpness * 0.7;
        self.canvas.paint([(middle - reach).max(Vec2::ZERO), (middle + reach).min(Vec2::ONE)], depth, |_, _| ink);
    }

    fn stroke(&mut self, ends: [Vec2; 2], radius: f32, lightness: f32) {
        let ink = Vec4::new(lightness, 0.5 + 0.2 * ends[1].x, 0.5, 1.0);
        let [a, b] = ends.map(|end| 0.5 + end.clamp(Vec2::splat(-0.94), Vec2::splat(0.94)) * self.scale);
        let radius = radius * self.scale;
        let depth = |point: Vec2| radius - point.distance(nearest_on_segment(point, [a, b]));
        self.canvas.paint([a.min(b) - radius - 0.002, a.max(b) + radius + 0.002], depth, |_, _| ink);
    }

    fn tuft(&mut self, middle: Vec2, reach: f32, leaves: u32, leaf: f32, plumpness: f32) {
        for _ in 0..leaves {
            let offset = self.any_direction() * self.random().sqrt();
            let along = (offset + self.any_direction()).normalize_or(Vec2::Y) * leaf;
            self.leaf(middle + offset * reach, along, plumpness, offset * 0.6 + middle * 0.35);
        }
    }

    /// Points that fill a disc, from the rim inwards, so that nearer tufts cover farther ones.
    fn disc(&mut self, count: u32, radius: f32) -> Vec<Vec2> {
        let point = |i: u32| {
            let out = ((i as f32 + 0.3) / count as f32).sqrt() * radius * (0.84 + 0.16 * self.random());
            Vec2::from_angle(i as f32 * GOLDEN_ANGLE) * out
        };
        (0..count).rev().map(point).collect()
    }

    pub(super) fn clump(&mut self, leaves: u32, leaf: f32, plumpness: f32) {
        self.disc(17, 0.62).into_iter().for_each(|at| self.tuft(at, 0.3, leaves, leaf, plumpness));
    }

    /// `shape` says where a point of a round crown lies in this one.
    pub(super) fn crown(&mut self, shape: impl Fn(Vec2) -> Vec2) {
        self.disc(58, 0.72).into_iter().for_each(|at| self.tuft(shape(at), 0.2, 56, 0.03, 0.55));
    }

    /// Separate masses of leaves, with the sky and a few limbs between them.
    pub(super) fn airy_crown(&mut self) {
        let masses = self.disc(15, 0.78);
        for &mass in &masses {
            self.stroke([vec2(0.0, (mass.y - 0.5).max(-0.9)), mass], 0.009, 0.42);
        }
        for mass in masses {
            for at in self.disc(5, 0.17) {
                self.tuft(mass * vec2(0.92 - 0.2 * mass.y, 1.0) + at * vec2(1.15, 0.7), 0.11, 36, 0.026, 0.45);
            }
        }
    }

    pub(super) fn flame(&mut self) {
        for i in 0..2600 {
            let up = 1.0 - i as f32 / 2600.0;
            let (height, side) = (1.0 - (1.0 - up).powf(0.75), self.any_direction().x * self.random().powf(0.3));
            let width = (1.0 - height.powf(2.2)) * (height * 5.0 + 0.5).min(1.0) * 0.82;
            self.leaf(vec2(side * width, height * 1.84 - 0.92), vec2(side * 0.05, 0.035), 0.7, vec2(side, 0.0) * 0.7);
        }
    }

    /// Strands of narrow leaves that hang from a dome.
    pub(super) fn strands(&mut self, count: u32, longest: f32, leaf: f32) {
        for top in self.disc(count, 0.86) {
            let top = vec2(top.x, top.y * (1.0 - longest * 0.4) + longest * 0.42);
            let length = (longest * (0.5 + 0.5 * self.random())).min(top.y + 0.9);
            for step in 0..(length / leaf * 1.5) as u32 {
                let down = step as f32 * leaf / 1.5;
                let at = top + vec2(top.x * down.sqrt() * 0.14 + (self.random() - 0.5) * leaf, -down);
                let along = vec2((self.random() - 0.5) * 1.5, -1.0).normalize() * leaf;
                self.leaf(at, along, 0.36, vec2(top.x * 0.6, top.y * 0.3 + 0.45 - down / longest));
            }
        }
    }

    /// Grows from `root` to points that fill the crown. Each joins the wood that is nearest on its way to the root, and
    /// a limb is as thick as all the twigs that it carries.
    pub(super) fn branches(&mut self, root: Vec2, count: u32, twig: f32) {
        let spacing = 1.5 / (count as f32).sqrt();
        let mut tips = self.disc(count, 0.86);
        tips.retain(|tip| tip.y > root.y + 0.12 + 0.45 * tip.x.abs());
        tips.sort_by(|a, b| a.distance(root).total_cmp(&b.distance(root)));
        let mut joints = vec![(root, 0, 1.0_f32)];
        for tip in tips {
            let cost = |at: Vec2| at.distance(tip) + 0.62 * at.distance(root);
            let nearest = joints.iter().enumerate().min_by(|a, b| cost(a.1.0).total_cmp(&cost(b.1.0)));
            joints.push((tip, nearest.map_or(0, |(i, _)| i), 1.0));
        }
        for i in (1..joints.len()).rev() {
            let (at, parent, load) = joints[i];
            joints[parent].2 += load;
            self.stroke([joints[parent].0, at], twig * 1.1 * load.powf(0.42), 0.62);
            let onward = ((at - joints[parent].0).normalize_or_zero() + Vec2::Y * 0.5).normalize_or(Vec2::Y);
            for _ in 0..4 {
                let from = at.lerp(joints[parent].0, self.random() * 0.6);
                let reach = Vec2::from_angle((self.random() - 0.5) * 1.9).rotate(onward) * spacing;
                let to = (from + reach * (0.6 + 0.6 * self.random())).clamp_length_max(0.88);
                self.stroke([from, to], twig * 0.75, 0.74);
            }
        }
    }

    /// A drooping branch of needles.
    fn bough(&mut self, root: Vec2, reach: Vec2, needle: f32) {
        let steps = (reach.length() / needle * 3.0) as u32 + 2;
        for step in 0..steps {
            let t = step as f32 / steps as f32;
            let at = root + reach * t - Vec2::Y * (t * t * reach.x.abs() * 0.14);
            let along = Vec2::from_angle((self.random() - 0.5) * 2.4)
                .rotate((reach - Vec2::Y * 0.4 * reach.length()).normalize_or(Vec2::Y));
            self.leaf(at + along * needle * 0.5, along * needle, 0.3, vec2(reach.x * t, t * 1.3 - 0.7));
        }
    }

    pub(super) fn fir_branches(&mut self) {
        for i in 0..46 {
            let towards = Vec2::from_angle(i as f32 * GOLDEN_ANGLE) * (0.92 - i as f32 * 0.012);
            self.bough(Vec2::Y * 0.15, towards * vec2(0.95, 0.7), 0.075);
        }
    }

    pub(super) fn spire(&mut self) {
        for i in 0..230 {
            let height = 1.0 - (1.0 - i as f32 / 230.0).powf(0.75);
            let side = self.any_direction().x * (0.94 * (1.0 - height) + 0.03);
            self.bough(Vec2::Y * (height * 1.68 - 0.72), vec2(side, -0.06), 0.04);
        }
    }

    /// It is drawn on a card that is about a third as wide as it is long.
    pub(super) fn frond(&mut self) {
        for i in 0..30 {
            let t = i as f32 / 30.0;
            let length = 0.48 * (0.3 + 2.4 * t).sin().powf(0.7);
            for side in [-1.0, 1.0] {
                let along = vec2(side * length, 0.05 + 0.05 * t);
                self.leaf(vec2(0.0, t * 1.62 - 0.8) + along, along, 0.021 / length, vec2(0.0, 0.2));
            }
        }
        self.stroke([vec2(0.0, -1.0), vec2(0.0, 0.9)], 0.04, 0.85);
    }

    pub(super) fn feather_palm(&mut self) {
        for i in 0..26 {
            let heading = Vec2::from_angle(i as f32 * GOLDEN_ANGLE % (1.25 * PI) - 0.125 * PI);
            let length = 0.7 + 0.2 * self.random();
            for t in (1..=24).map(|step| step as f32 / 24.0) {
                let at = heading * length * t - Vec2::Y * 0.42 * t * t * heading.x.abs();
                let along = (heading * 0.5 - Vec2::Y * heading.x.abs() + self.any_direction() * 0.5) * 0.06;
                self.leaf(at, along, 0.4, heading * t * 0.6);
            }
        }
    }

    fn fan(&mut self, hub: Vec2, heading: Vec2, reach: f32, blades: u32, spread: f32) {
        for i in 0..blades {
            let turn = (i as f32 / (blades - 1) as f32 - 0.5) * spread;
            let along = Vec2::from_angle(turn).rotate(heading) * reach * (0.45 + 0.05 * self.random());
            self.leaf(hub + along, along, spread / blades as f32 * 0.7, hub * 0.5 + along * 0.5);
        }
    }

    pub(super) fn fan_leaf(&mut self) {
        self.stroke([vec2(0.0, -1.0), Vec2::ZERO], 0.025, 0.75);
        self.fan(Vec2::ZERO, Vec2::Y, 0.94, 25, 3.9);
    }

    pub(super) fn fan_palm(&mut self) {
        for hub in self.disc(30, 0.55) {
            self.fan(hub, hub.normalize_or(Vec2::Y), 0.36, 9, 2.6);
        }
    }

    pub(super) fn rosette(&mut self, leaves: u32, plumpness: f32) {
        for i in 0..leaves {
            let heading = Vec2::from_angle(0.2 + i as f32 * GOLDEN_ANGLE % (PI - 0.4));
            let along = heading * vec2(0.47, 0.66) * (1.0 - 0.4 * i as f32 / leaves as f32);
            self.leaf(vec2(0.0, -0.48) + along, along, plumpness, heading * 0.6);
        }
    }
}
