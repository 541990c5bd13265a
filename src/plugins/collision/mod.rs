//! What is solid, on Rapier's geometry. It needs no `App`, so commands and tests walk with the game's own colliders.
//!
//! A query finds things by their bounding boxes first, and only then builds and tests their triangles.

mod flight;
mod mechanisms;
mod nearby;
mod rays;
mod shapes;
mod standing;
mod walker;

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::Resource;
use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::campus::{Campus, Rect};
pub use mechanisms::{Mechanisms, Posture};
use nearby::Nearby;
pub use rays::{Hit, distance_to_ground, first_node_hit, on_ground};
use shapes::Shape;
pub use walker::Walker;

/// Something in the way. Indices are those of the [`Campus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Solid {
    /// For the walker, a slope too steep to climb.
    Ground,
    Water,
    /// The edge of the map.
    Edge,
    Building(usize),
    /// A bridge's deck, railing or pier.
    Way(usize),
    Barrier(usize),
    Tree(usize),
    Prop(usize),
    Body(u64),
}

#[derive(Resource, Clone)]
pub struct Solids {
    campus: Campus,
    /// Built when first needed.
    shapes: FxHashMap<Solid, Arc<Shape>>,
    bodies: BTreeMap<u64, Arc<Shape>>,
    nearby: Nearby,
    /// Feet known to be clear of everything, since the last change.
    settled: Option<Vec3>,
}

impl Solids {
    pub fn new(campus: &Campus) -> Self {
        let (shapes, bodies, nearby) = Default::default();
        Self { campus: campus.clone(), shapes, bodies, nearby, settled: None }
    }

    /// Catches up with an edited campus, keeping the colliders of all that is unchanged.
    pub fn follow(&mut self, campus: &Campus) {
        let old = &self.campus;
        let same_land = Arc::ptr_eq(&old.terrain, &campus.terrain)
            && Arc::ptr_eq(&old.areas, &campus.areas)
            && Arc::ptr_eq(&old.ways, &campus.ways)
            && Arc::ptr_eq(&old.barriers, &campus.barriers)
            && Arc::ptr_eq(&old.trees, &campus.trees)
            && Arc::ptr_eq(&old.props, &campus.props);
        if same_land && Arc::ptr_eq(&old.buildings, &campus.buildings) {
            return;
        }
        let kept = |i: usize| campus.buildings.get(i).is_some_and(|new| Arc::ptr_eq(new, &old.buildings[i]));
        self.shapes.retain(|solid, _| same_land && !matches!(*solid, Solid::Building(i) if !kept(i)));
        self.campus = campus.clone();
        self.look_again();
    }

    /// Adds or moves a body that is no part of the campus, such as a gate. Its triangles are in world coordinates.
    pub fn set_body(&mut self, key: u64, triangles: impl IntoIterator<Item = [Vec3; 3]>) {
        self.remove_body(key);
        let shape = Shape::new(triangles, []);
        if self.nearby.touches(&shape) {
            self.look_again();
        }
        self.bodies.insert(key, Arc::new(shape));
    }

    fn has_body(&self, key: u64) -> bool {
        self.bodies.contains_key(&key)
    }

    pub fn remove_body(&mut self, key: u64) {
        if self.bodies.remove(&key).is_some_and(|shape| self.nearby.touches(&shape)) {
            self.look_again();
        }
    }

    fn look_again(&mut self) {
        (self.nearby, self.settled) = Default::default();
    }

    /// The buildings, bridges, barriers and bodies whose boxes may touch `rect`.
    fn solids_in(&self, rect: Rect) -> Vec<Solid> {
        let campus = &self.campus;
        // Eaves and the corners of a deck reach a little past the box.
        let rect = rect.grown(1.5);
        (campus.buildings.indices_in(rect).map(Solid::Building))
            .chain(campus.ways.indices_in(rect).filter(|&i| campus.ways[i].is_deck()).map(Solid::Way))
            .chain(campus.barriers.indices_in(rect).map(Solid::Barrier))
            .chain(
                self.bodies.iter().filter(|(_, shape)| shape.rect().overlaps(rect)).map(|(&key, _)| Solid::Body(key)),
            )
            .collect()
    }

    fn shape(&mut self, solid: Solid) -> &Shape {
        match solid {
            Solid::Body(key) => &self.bodies[&key],
            _ => self.shapes.entry(solid).or_insert_with(|| Arc::new(Shape::of(&self.campus, solid))),
        }
    }
}

pub struct CollisionPlugin;
impl bevy::prelude::Plugin for CollisionPlugin {
    fn build(&self, app: &mut bevy::prelude::App) {
        use super::shared::*;
        use bevy::prelude::*;
        let follow = |scene: Res<ActiveScene>, mut solids: ResMut<Solids>| solids.follow(&scene.campus);
        app.insert_resource(Solids::new(&Campus::blank(String::new())))
            .add_systems(Update, follow.in_set(FrameSystems::Announce));
    }
}

#[derive(bevy::ecs::system::SystemParam)]
pub struct CollisionWorld<'w, 's>(bevy::prelude::ResMut<'w, Solids>, std::marker::PhantomData<&'s ()>);
impl std::ops::Deref for CollisionWorld<'_, '_> {
    type Target = Solids;
    fn deref(&self) -> &Solids {
        &self.0
    }
}
impl std::ops::DerefMut for CollisionWorld<'_, '_> {
    fn deref_mut(&mut self) -> &mut Solids {
        &mut self.0
    }
}
