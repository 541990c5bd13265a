//! Where the walker's body fits: an upright cylinder from the height of a step to the top of the head.

use std::f32::consts::TAU;

use geo::{Contains, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{CollisionWorld, Solid};
use crate::campus::{
    Building, Rect,
    ground::{self, Footing, Position, STEP_HEIGHT, WALKER_HEIGHT},
    plane::{at_height, coord},
};

/// Metres of overlap that count as touching; more than the rounding at the edge of the largest map.
pub(crate) const TOUCH: f32 = 0.004;

/// A place where the body is clear of everything.
pub(crate) struct Placement {
    pub(crate) feet: Vec3,
    pub(crate) grounded: bool,
    /// Whether the terrain is the first thing below.
    pub(crate) over_terrain: bool,
    /// Whether it is in an underpass, or above the open part of one.
    pub(crate) sunken: bool,
    /// What the body was pushed aside by.
    pub(crate) touched: Option<Solid>,
}

impl CollisionWorld<'_, '_> {
    /// The nearest free place for feet, on the floor at or below `near`, else on the ground.
    pub fn standing_place(&mut self, near: Vec3) -> Vec3 {
        let extent = self.campus().extent;
        let near = if near.is_finite() { near } else { self.campus().terrain.point(extent.centre()) };
        let centre = extent.clamp(near.xz());
        let mut radius = 0.0_f32;
        while radius < extent.size().length() {
            let count = (radius * 16.0).clamp(1.0, 64.0) as usize;
            for at in (0..count).map(|i| centre + Vec2::from_angle(TAU * i as f32 / count as f32) * radius) {
                // A courtyard may have no way out, so nobody is moved into one.
                if extent.contains(at)
                    && (radius == 0.0 || !self.is_courtyard(at))
                    && let Some(feet) = self.stand(at, near.y)
                {
                    return feet;
                }
            }
            radius += 0.3 + radius * 0.08;
        }
        self.campus().terrain.point(centre)
    }

    fn stand(&mut self, at: Vec2, y: f32) -> Option<Vec3> {
        let lowest = match Position::below_decks(self.campus(), at_height(at, y)) {
            Position { feet, footing: Footing::Underpass(_) } => feet.y,
            _ => ground::floor_height(self.campus(), at),
        };
        let from = at_height(at, y.max(lowest) + STEP_HEIGHT);
        let floor = from.y - self.cast_ray(from, Vec3::NEG_Y, f32::MAX)?.distance;
        self.settle(at_height(at, floor)).filter(|placement| placement.grounded).map(|placement| placement.feet)
    }

    /// Fits feet that have come from nowhere, and so may be wholly inside a building.
    pub(super) fn settle(&mut self, feet: Vec3) -> Option<Placement> {
        let placement = self.fit(feet.xz(), feet.y, 0.05).ok()?;
        let body = [placement.feet.y + STEP_HEIGHT, placement.feet.y + WALKER_HEIGHT];
        self.building_around(placement.feet.xz(), body).is_none().then_some(placement)
    }

    /// Pushes the body at `wanted` clear of what it overlaps. From elevation `y` the feet step up, or down by `drop`.
    pub(super) fn fit(&mut self, wanted: Vec2, y: f32, drop: f32) -> Result<Placement, Solid> {
        // Water is clipped to the map, so its very edge would be a dry line across any lake.
        let (inside, mut at, mut touched) = (self.campus().extent.grown(-0.05), wanted, None);
        for pushes in 0..10 {
            if !inside.contains(at) {
                (at, touched) = (inside.clamp(at), Some(Solid::Edge));
            }
            let base = Position::below_decks(self.campus(), at_height(at, y));
            let (sunken, lowest) = (base.footing != Footing::Ground, base.feet.y);
            let above = at_height(at, y.max(lowest));
            let underground = sunken && ground::is_underground(self.campus(), above);
            let contacts = self.contacts_near(above);
            let floor = contacts.floor(above).map_or(lowest, |floor| floor.max(lowest));
            let (grounded, over_terrain) = (floor >= y - drop, floor == lowest && !sunken);
            let feet = at_height(at, if grounded { floor } else { y });
            match contacts.body_contact(feet, underground) {
                Some(contact) if pushes == 0 || contact.depth > TOUCH => {
                    at += contact.outward.ok_or(contact.solid)? * contact.depth;
                    touched = Some(contact.solid);
                }
                _ if over_terrain && contacts.has_water && ground::is_water(self.campus(), at) => {
                    return Err(Solid::Water);
                }
                _ => return Ok(Placement { feet, grounded, over_terrain, sunken, touched }),
            }
        }
        Err(touched.unwrap_or(Solid::Ground))
    }

    /// A building that fills some of the span of elevations at `at`.
    pub(super) fn building_around(&self, at: Vec2, [low, high]: [f32; 2]) -> Option<&Building> {
        let underground = ground::is_underground(self.campus(), at_height(at, low - STEP_HEIGHT));
        self.buildings_at(at).filter(|_| !underground).find(|building| {
            building.built_parts().iter().any(|part| {
                !part.canopy
                    && low < building.base + part.eaves
                    && (part.bottom <= 0.0 || high > building.base + part.bottom)
                    && part.outline.contains(&coord(at))
            })
        })
    }

    /// The solid buildings whose boxes hold `at`.
    fn buildings_at(&self, at: Vec2) -> impl Iterator<Item = &Building> {
        let layer = self.streamer.as_ref().map(|streamer| &*streamer.state.campus.buildings);
        layer.into_iter().flat_map(move |layer| layer.within(Rect::around(at, 0.0))).map(|building| &**building)
    }

    fn is_courtyard(&self, at: Vec2) -> bool {
        let outlines = self.buildings_at(at).flat_map(|building| &building.outline.0);
        outlines.flat_map(Polygon::interiors).any(|hole| Polygon::new(hole.clone(), Vec::new()).contains(&coord(at)))
    }
}
