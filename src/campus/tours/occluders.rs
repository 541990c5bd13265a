//! What can be seen from where.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::campus::{
    Campus, Rect, Tree, direction_of,
    plane::along_segment,
    routes::{Obstacle, Obstacles, SegmentGrid, approach},
};

/// The walls and trees in part of a campus.
pub(crate) struct Occluders {
    pub(crate) obstacles: Obstacles,
    trees: Vec<Tree>,
    crowns: SegmentGrid,
}

impl Occluders {
    pub(crate) fn new(campus: &Campus, rect: Rect) -> Self {
        let trees: Vec<Tree> = campus.trees.within(rect).copied().collect();
        let crowns = SegmentGrid::new(rect, trees.iter().map(|tree| ([tree.at; 2], tree.radius)));
        Self { obstacles: Obstacles::new(campus, rect), trees, crowns }
    }

    /// The share, from 0 to 1, of an upright strip that is hidden from `eye`. It stands at `foot`, or where the line
    /// there first meets the `building`, and rises to the elevation `top`.
    pub(crate) fn hidden(&self, eye: Vec3, foot: Vec2, top: f32, building: Option<usize>) -> f32 {
        let terrain = &self.obstacles.campus.terrain;
        let is_subject = |obstacle: Obstacle| building.is_some_and(|i| obstacle == Obstacle::Building(i));
        let (ray, length) = ([eye.xz(), foot], eye.xz().distance(foot));
        let (mut distance, mut screens) = (length, Vec::new());
        for slab in self.obstacles.near(ray, 0.0) {
            if matches!(slab.obstacle, Obstacle::Building(_) | Obstacle::Barrier(_) | Obstacle::Railing(_)) {
                match approach(ray, slab.ends) {
                    (0.0, share) if is_subject(slab.obstacle) => distance = distance.min(share * length),
                    (0.0, share) => screens.push((share * length, slab.top)),
                    _ => {}
                }
            }
        }
        for tree in self.crowns.near(ray, 0.0).map(|i| &self.trees[i]) {
            let share = along_segment(tree.at, ray);
            let aside = ray[0].lerp(ray[1], share).distance(tree.at) / tree.radius;
            // The trees in a park are part of what one has come to see.
            if aside < 1.0 && (building.is_some() || share < 0.5) {
                screens.push((share * length, terrain.height(tree.at) + tree.height * (1.0 - 0.35 * aside * aside)));
            }
        }
        let ground = |metres: f32| terrain.height(ray[0].lerp(ray[1], metres / length));
        screens.extend((1..6_u8).map(|i| f32::from(i) / 6.0 * distance).map(|metres| (metres, ground(metres))));
        let slope = |(metres, elevation): (f32, f32)| (elevation - eye.y) / metres.max(0.5);
        let (low, high) = (slope((distance, ground(distance))), slope((distance, top)));
        let screen = screens.into_iter().filter(|screen| screen.0 < distance).map(slope).fold(low, f32::max);
        ((screen - low) / (high - low).max(0.01)).min(1.0)
    }

    /// Whether a wall stands within a few paces straight ahead, or walls shut out the sky across most of the view.
    pub(crate) fn faces_wall(&self, eye: Vec3, heading: f32) -> bool {
        const PACES: f32 = 12.0;
        const FAR: f32 = 45.0;
        /// The rise for each metre at which a wall reaches the top of the picture.
        const TOWERING: f32 = 0.65;
        let terrain = &self.obstacles.campus.terrain;
        let mut towering = 0;
        for degrees in (-3..=3_i8).map(|i| f32::from(i) * 10.0) {
            let ray = [eye.xz(), eye.xz() + direction_of(heading + degrees.to_radians()) * FAR];
            let walls =
                self.obstacles.near(ray, 0.0).filter_map(|slab| match (slab.obstacle, approach(ray, slab.ends)) {
                    (Obstacle::Building(_) | Obstacle::Barrier(_), (0.0, share)) => {
                        Some((share * FAR, slab.top - eye.y))
                    }
                    _ => None,
                });
            // A bank is as good as a wall.
            let bank = [6.0, PACES].map(|metres| (metres, terrain.height(ray[0].lerp(ray[1], metres / FAR)) - eye.y));
            let screens: Vec<(f32, f32)> =
                walls.chain(bank.into_iter().filter(|(metres, rise)| *rise > 0.25 * metres)).collect();
            if degrees.abs() <= 10.0 && screens.iter().any(|&(metres, rise)| metres <= PACES && rise > 0.0) {
                return true;
            }
            towering += u8::from(screens.iter().any(|&(metres, rise)| rise > TOWERING * metres));
        }
        towering > 4
    }

    /// How much stands close in front of `eye`: 0 for nothing, about 1 for a wall or a tree that fills half the view.
    pub(crate) fn clutter(&self, eye: Vec3, heading: f32) -> f32 {
        const NEAR: f32 = 18.0;
        let mut clutter = 0.0;
        for degrees in (-4..=4_i8).map(|i| f32::from(i) * 10.5) {
            let ray = [eye.xz(), eye.xz() + direction_of(heading + degrees.to_radians()) * NEAR];
            let mut nearest = 1.0_f32;
            for slab in self.obstacles.near(ray, 0.5) {
                let (gap, share) = approach(ray, slab.ends);
                let solid = !matches!(slab.obstacle, Obstacle::Water | Obstacle::Steps);
                if solid && gap < slab.radius + 0.4 && slab.top > eye.y - 0.5 {
                    nearest = nearest.min(share);
                }
            }
            for tree in self.crowns.near(ray, 0.0).map(|i| &self.trees[i]) {
                let share = along_segment(tree.at, ray);
                if ray[0].lerp(ray[1], share).distance(tree.at) < tree.radius {
                    nearest = nearest.min(share);
                }
            }
            clutter += (1.0 - nearest) * (1.0 - degrees.abs() / 100.0) / 3.0;
        }
        clutter
    }
}
