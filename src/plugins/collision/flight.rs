//! A sphere around the eye, for flying.

use glam::{Vec3, Vec3Swizzles};

use super::{CollisionWorld, standing::TOUCH};
use crate::campus::{
    ground::{Footing, Position},
    plane::at_height,
};

const RADIUS: f32 = 0.35;
/// Metres moved at a time: less than the radius, so that the sphere meets all that lies on its way.
const STRIDE: f32 = 0.25;
/// Metres moved in one call, at most.
const FARTHEST: f32 = 10_000.0;

impl CollisionWorld<'_, '_> {
    /// Where the eye ends up after `motion`, sliding along what it meets. From inside a building it rises to the roof.
    pub fn fly(&mut self, from: Vec3, motion: Vec3) -> Vec3 {
        let mut eye = from;
        if let Some(building) = self.building_around(from.xz(), [from.y; 2]) {
            eye.y = eye.y.max(building.base + building.height + 2.0 * RADIUS);
        }
        eye = self.fit_sphere(eye).unwrap_or(eye);
        let motion = if motion.is_finite() { motion.clamp_length_max(FARTHEST) } else { Vec3::ZERO };
        let count = (motion.length() / STRIDE).ceil();
        for _ in 0..count as usize {
            // A gap that the walker fits can be too tight for the sphere, which must still get out of it.
            match self.fit_sphere(eye + motion / count) {
                Some(next) => eye = next,
                None if self.cast_ray(eye, motion.normalize(), RADIUS).is_none() && self.fit_sphere(eye).is_none() => {
                    eye += motion / count;
                }
                None => break,
            }
        }
        eye
    }

    /// The nearest place clear of everything, if there is one close by.
    fn fit_sphere(&mut self, wanted: Vec3) -> Option<Vec3> {
        let mut centre = wanted;
        for pushes in 0..8 {
            let over = self.campus().extent.clamp(centre.xz());
            let base = Position::below_decks(self.campus(), at_height(over, centre.y));
            centre = at_height(over, centre.y.max(base.feet.y + RADIUS));
            let underground = base.footing != Footing::Ground && centre.y < self.campus().terrain.height(over);
            match self.contacts_near(centre).sphere_contact(centre, RADIUS, underground) {
                Some(contact) if pushes == 0 || contact.depth > TOUCH => centre += contact.outward? * contact.depth,
                _ => return Some(centre),
            }
        }
        None
    }
}
