//! Adding colliders to Rapier's world, moving and removing them, so that the very next query sees it.
//!
//! `bevy_rapier3d` reads its components once a frame, which is too late for a teleport or a far pick. So a new collider
//! goes straight into Rapier's set, and [`hand_over`] swaps it for the one that its entity's components describe.

use bevy::{
    ecs::{entity::EntityAllocator, system::SystemParam, world::CommandQueue},
    prelude::*,
};
use bevy_rapier3d::{
    parry::{
        bounding_volume::Aabb,
        math::Pose,
        query::{DefaultQueryDispatcher, Ray},
        shape::SharedShape,
    },
    prelude::{
        Collider, ColliderMassProperties, DefaultRapierContext, RapierContextColliders, RapierContextSimulation,
        RapierRigidBodySet, RigidBody,
    },
    rapier::prelude::{self as rapier, ColliderBuilder, ColliderHandle, QueryFilter, QueryPipeline},
    utils::iso_to_transform,
};
use rustc_hash::FxHashMap;

use super::{Hit, Solid};

/// Names the colliders that are streamed in and out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ColliderKey {
    Mesh(Solid),
    /// A bridge has many piers, so a post is also known by the bits of its position.
    Post(Solid, [u32; 2]),
    GroundTile(IVec2),
}

impl ColliderKey {
    fn solid(self) -> Solid {
        match self {
            Self::Mesh(solid) | Self::Post(solid, _) => solid,
            Self::GroundTile(_) => Solid::Ground,
        }
    }
}

/// The shape of one collider.
pub(crate) struct ColliderShape {
    pub(crate) shape: SharedShape,
    /// Whether it stops a ray. A railing or a trunk does not.
    pub(crate) opaque: bool,
}

/// What a collider stands for.
#[derive(Clone, Copy)]
pub(crate) struct ColliderTag {
    pub(crate) solid: Solid,
    pub(crate) opaque: bool,
}

/// The entities of the colliders that are streamed in.
#[derive(Resource, Default)]
pub(crate) struct ColliderRegistry {
    groups: FxHashMap<ColliderKey, ColliderGroup>,
    tags: FxHashMap<Entity, ColliderTag>,
    /// The colliders that have not been handed over yet.
    provisional: FxHashMap<Entity, ColliderHandle>,
    /// One queue for all systems, so that no entity is despawned before it is spawned.
    entity_changes: CommandQueue,
}

struct ColliderGroup {
    entities: Vec<Entity>,
    /// Since the last [`Colliders::remove_unused`].
    used: bool,
}

/// Rapier's colliders, by their keys.
#[derive(SystemParam)]
pub(crate) struct Colliders<'w, 's> {
    rapier: Single<
        'w,
        's,
        (&'static mut RapierContextSimulation, &'static mut RapierContextColliders, &'static mut RapierRigidBodySet),
        With<DefaultRapierContext>,
    >,
    registry: ResMut<'w, ColliderRegistry>,
    allocator: &'w EntityAllocator,
}

impl Colliders<'_, '_> {
    /// Makes the colliders for `key` unless they are there already, and tells whether it had to.
    pub(crate) fn require(&mut self, key: ColliderKey, make: impl FnOnce() -> (Pose, Vec<ColliderShape>)) -> bool {
        if let Some(group) = self.registry.groups.get_mut(&key) {
            group.used = true;
            return false;
        }
        let (pose, shapes) = make();
        let entities = shapes.into_iter().map(|shape| self.insert(key.solid(), pose, shape)).collect();
        self.registry.groups.insert(key, ColliderGroup { entities, used: true });
        true
    }

    fn insert(&mut self, solid: Solid, pose: Pose, ColliderShape { shape, opaque }: ColliderShape) -> Entity {
        let entity = self.allocator.alloc();
        let collider = ColliderBuilder::new(shape.clone()).user_data(entity.to_bits().into());
        let handle = self.rapier.1.colliders.insert(collider);
        self.place(handle, pose);
        self.registry.tags.insert(entity, ColliderTag { solid, opaque });
        self.registry.provisional.insert(entity, handle);
        self.registry.entity_changes.push(move |world: &mut World| {
            // An open mesh has no volume from which to work out a mass.
            let massless = ColliderMassProperties::Density(0.0);
            let spawned = world.spawn_at(entity, (solid, Collider::from(shape), massless, iso_to_transform(&pose)));
            if let (Ok(mut spawned), Solid::Body(_)) = (spawned, solid) {
                spawned.insert(RigidBody::KinematicPositionBased);
            }
        });
        entity
    }

    /// Queries see the move at once. The body makes it in Rapier's next step, pushing what is in its way.
    pub(crate) fn set_pose(&mut self, key: ColliderKey, pose: Pose) {
        for entity in self.registry.groups.get(&key).map(|group| group.entities.clone()).unwrap_or_default() {
            if let Some(handle) = self.handle(entity) {
                self.place(handle, pose);
            }
            self.registry.entity_changes.push(move |world: &mut World| {
                world.get_mut::<Transform>(entity).into_iter().for_each(|mut own| *own = iso_to_transform(&pose));
            });
        }
    }

    fn place(&mut self, handle: ColliderHandle, pose: Pose) {
        let (simulation, set, _) = &mut *self.rapier;
        let RapierContextSimulation { broad_phase, integration_parameters, .. } = &mut **simulation;
        if let Some(collider) = set.colliders.get_mut(handle) {
            collider.set_position(pose);
            broad_phase.set_aabb(integration_parameters, handle, collider.compute_aabb());
        }
    }

    pub(crate) fn remove(&mut self, key: ColliderKey) {
        for entity in self.registry.groups.remove(&key).into_iter().flat_map(|group| group.entities) {
            if let Some(handle) = self.handle(entity) {
                self.remove_from_set(handle);
            }
            self.registry.tags.remove(&entity);
            self.registry.provisional.remove(&entity);
            self.registry.entity_changes.push(move |world: &mut World| _ = world.try_despawn(entity));
        }
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(ColliderKey) -> bool) {
        let gone: Vec<_> = self.registry.groups.keys().copied().filter(|&key| !keep(key)).collect();
        gone.into_iter().for_each(|key| self.remove(key));
    }

    /// Removes what has not been required since the last call.
    pub(crate) fn remove_unused(&mut self) {
        let groups = self.registry.groups.iter_mut();
        let unused = groups.filter_map(|(&key, group)| (!std::mem::take(&mut group.used)).then_some(key));
        unused.collect::<Vec<_>>().into_iter().for_each(|key| self.remove(key));
    }

    fn remove_from_set(&mut self, handle: ColliderHandle) {
        let (simulation, set, bodies) = &mut *self.rapier;
        set.colliders.remove(handle, &mut simulation.islands, &mut bodies.bodies, true);
    }

    fn handle(&self, entity: Entity) -> Option<ColliderHandle> {
        self.registry.provisional.get(&entity).or_else(|| self.rapier.1.entity2collider().get(&entity)).copied()
    }

    /// None for a collider that is not one of ours, such as a ball.
    fn tag(&self, collider: &rapier::Collider) -> Option<ColliderTag> {
        self.registry.tags.get(&RapierContextColliders::entity_from_collider(collider)).copied()
    }

    fn pipeline<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        let (simulation, set, bodies) = &*self.rapier;
        simulation.broad_phase.as_query_pipeline(&DefaultQueryDispatcher, &bodies.bodies, &set.colliders, filter)
    }

    /// The first opaque collider along a ray.
    pub(crate) fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<Hit> {
        let is_opaque = |_, collider: &rapier::Collider| self.tag(collider).is_some_and(|tag| tag.opaque);
        let pipeline = self.pipeline(QueryFilter::new().predicate(&is_opaque));
        let (handle, distance) = pipeline.cast_ray(ray, reach, true)?;
        Some(Hit { distance, solid: self.tag(pipeline.colliders.get(handle)?)?.solid })
    }

    /// Visits the colliders whose boxes may touch `bounds`.
    pub(crate) fn for_each_in(&self, bounds: Aabb, mut visit: impl FnMut(ColliderTag, &rapier::Collider)) {
        for (_, collider) in self.pipeline(QueryFilter::new()).intersect_aabb_conservative(bounds) {
            if let Some(tag) = self.tag(collider) {
                visit(tag, collider);
            }
        }
    }
}

/// Spawns, moves and despawns the entities of the colliders that have changed.
pub(crate) fn update_entities(world: &mut World) {
    let mut registry = world.resource_mut::<ColliderRegistry>();
    if !registry.entity_changes.is_empty() {
        let mut changes = CommandQueue::default();
        changes.append(&mut registry.entity_changes);
        changes.apply(world);
    }
}

/// Leaves the new colliders to `bevy_rapier3d`, which runs next and makes them again, sharing their shapes.
pub(crate) fn hand_over(mut colliders: Colliders, mut commands: Commands) {
    for handle in std::mem::take(&mut colliders.registry.provisional).into_values() {
        colliders.remove_from_set(handle);
    }
    commands.append(&mut colliders.registry.entity_changes);
}
