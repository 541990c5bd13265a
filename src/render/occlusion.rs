//! What walls and hills hide from the eye, which at eye level is most of a town.
//!
//! Rays fan out round the eye. For each, and for each of a set of distances, this keeps the steepest line of sight
//! that is blocked within that distance. All below that line is blocked too, since walls stand on the ground.

use bevy::{camera::primitives::Aabb, prelude::*};

const RAYS: i32 = 1024;
const RINGS: usize = 28;
/// Metres to the first ring, and how many times farther each is than the last.
const FIRST_RING: f32 = 6.0;
const GROWTH: f32 = 1.2;
/// The ground is smooth enough to be sampled at one ray in so many.
const RAYS_PER_SAMPLE: usize = 4;
/// The ground as drawn may lie lower than the real one: by so many metres, and so many more for each of distance.
const GROUND_ERROR: f32 = 0.15;
const GROUND_ERROR_PER_METRE: f32 = 0.004;

/// The horizon round one eye, which tells whether a box is hidden. The default hides nothing.
#[derive(Resource, Default)]
pub(crate) struct OcclusionCuller {
    eye: Vec3,
    /// Rise over run, ring by ring; empty when nothing is hidden.
    slopes: Vec<[f32; RAYS as usize]>,
}

/// The number of the ray in a direction. Rays are spaced evenly round a diamond, which needs no trigonometry.
fn ray_of(direction: Vec2) -> f32 {
    let across = direction.x / direction.abs().element_sum();
    (if direction.y < 0.0 { 3.0 + across } else { 1.0 - across }) * (RAYS / 4) as f32
}

fn direction_of(ray: i32) -> Vec2 {
    let round = ray.rem_euclid(RAYS) as f32 / (RAYS / 4) as f32;
    let (x, side) = if round > 2.0 { (round - 3.0, -1.0) } else { (1.0 - round, 1.0) };
    Vec2::new(x, (1.0 - x.abs()) * side).normalize()
}

/// `ray` as the number nearest to `beside`.
fn unwrapped(ray: f32, beside: f32) -> f32 {
    ray + ((beside - ray) / RAYS as f32).round() * RAYS as f32
}

fn ring_of(distance: f32) -> f32 {
    (distance / FIRST_RING).log2() / GROWTH.log2()
}

impl OcclusionCuller {
    /// `ground` gives the height at a point. Each of the `walls` is a closed ring of corners with the height of its
    /// top. The edge from `a` to `b` faces `(a - b).perp()`.
    pub(crate) fn new(eye: Vec3, ground: impl Fn(Vec2) -> f32, walls: impl Iterator<Item = (Vec<Vec2>, f32)>) -> Self {
        let directions: [Vec2; RAYS as usize] = std::array::from_fn(|ray| direction_of(ray as i32));
        let slopes = (0..RINGS).map(|ring| {
            let distance = FIRST_RING * GROWTH.powi(ring as i32);
            let level = eye.y + GROUND_ERROR + GROUND_ERROR_PER_METRE * distance;
            let slope = |direction: Vec2| (ground(eye.xz() + direction * distance) - level) / distance;
            let samples: [f32; RAYS as usize / RAYS_PER_SAMPLE] =
                std::array::from_fn(|i| slope(directions[RAYS_PER_SAMPLE * i]));
            std::array::from_fn(|ray| {
                let before = ray / RAYS_PER_SAMPLE;
                samples[before].min(samples[(before + 1) % samples.len()])
            })
        });
        let mut culler = Self { eye, slopes: slopes.collect() };
        for (corners, top) in walls {
            culler.add_walls(&corners, top - eye.y, &directions);
        }
        for ring in 1..RINGS {
            let (nearer, farther) = culler.slopes.split_at_mut(ring);
            farther[0].iter_mut().zip(&nearer[ring - 1]).for_each(|(far, near)| *far = far.max(*near));
        }
        culler
    }

    /// `rise` is from the eye to the top of the walls.
    fn add_walls(&mut self, corners: &[Vec2], rise: f32, directions: &[Vec2]) {
        let count = corners.len().saturating_sub(1);
        let edge = |i: usize| [i % count, i % count + 1].map(|i| corners[i] - self.eye.xz());
        let outward = |[a, b]: [Vec2; 2]| (a - b).normalize_or_zero().perp();
        let faces_eye = |i: usize| outward(edge(i)).dot(edge(i)[0]) < -0.01;
        for i in (0..count).filter(|&i| faces_eye(i)) {
            let [a, b] = edge(i);
            let from = ray_of(a);
            // A ray is spared at each silhouette, so that a slit narrower than two rays stays open.
            let spared = |neighbour: usize| f32::from(!faces_eye(neighbour));
            let mut ends = [(from, spared(i + count - 1)), (unwrapped(ray_of(b), from), spared(i + 1))];
            ends.sort_by(|a, b| a.0.total_cmp(&b.0));
            for ray in (ends[0].0 + ends[0].1).ceil() as i32..=(ends[1].0 - ends[1].1).floor() as i32 {
                let ray = ray.rem_euclid(RAYS) as usize;
                let distance = a.perp_dot(b) / directions[ray].perp_dot(b - a);
                let ring = self.slopes.get_mut(ring_of(distance).ceil() as usize);
                if let Some(ring) = ring.filter(|_| distance > 0.0) {
                    ring[ray] = ring[ray].max(rise / distance);
                }
            }
        }
    }

    pub(crate) fn hides(&self, bounds: &Aabb) -> bool {
        let [min, max] = [bounds.min(), bounds.max()].map(|corner| Vec3::from(corner) - self.eye);
        let nearest = Vec2::ZERO.max(min.xz()).min(max.xz()).length();
        if self.slopes.is_empty() || nearest <= FIRST_RING {
            return false;
        }
        let slope = max.y / if max.y > 0.0 { nearest } else { min.xz().abs().max(max.xz().abs()).length() };
        let ring = &self.slopes[(ring_of(nearest) as usize).min(RINGS - 1)];
        let first = ray_of(min.xz());
        let rays = [min.xz(), max.xz(), Vec2::new(min.x, max.z), Vec2::new(max.x, min.z)];
        let rays = Vec4::from(rays.map(|corner| unwrapped(ray_of(corner), first)));
        (rays.min_element().floor() as i32..=rays.max_element().ceil() as i32)
            .all(|ray| ring[ray.rem_euclid(RAYS) as usize] > slope)
    }
}
