//! Which colliders exist: those round the visitor, round each dynamic body, and wherever a query has lately looked.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{
    parry::{
        bounding_volume::{Aabb, BoundingVolume},
        math::Pose,
    },
    prelude::RigidBody,
};

use super::{
    Solid,
    bodies::KinematicBody,
    colliders::{ColliderKey, Colliders},
    contacts::ContactCache,
    shapes,
};
use crate::{
    campus::{
        Campus, Rect,
        ground::{self, PostOwner},
    },
    plugins::shared::Eye,
};

/// Metres round the eye, and round a dynamic body, within which all is streamed in.
const VISITOR_REACH: f32 = 24.0;
const DYNAMIC_REACH: f32 = 8.0;
/// Metres that the eye moves before more is streamed in.
const RESTREAM_DISTANCE: f32 = 4.0;
/// A collider goes after it has not been needed for between one and two of these periods, in seconds.
const EVICTION_PERIOD: f32 = 5.0;

/// What colliders are made from, and what is known of them.
#[derive(Resource)]
pub(crate) struct StreamingState {
    pub(crate) campus: Campus,
    pub(crate) bodies: BTreeMap<u64, KinematicBody>,
    pub(crate) contacts: ContactCache,
    /// Where the eye was when its surroundings were streamed in.
    streamed_at: Option<Vec3>,
}

impl StreamingState {
    pub(crate) fn new(campus: &Campus) -> Self {
        Self { campus: campus.clone(), bodies: default(), contacts: default(), streamed_at: None }
    }
}

/// Makes colliders from the campus and the bodies as they are needed.
#[derive(SystemParam)]
pub(crate) struct Streamer<'w, 's> {
    pub(crate) state: ResMut<'w, StreamingState>,
    pub(crate) colliders: Colliders<'w, 's>,
}

impl Streamer<'_, '_> {
    pub(crate) fn follow(&mut self, campus: &Campus) {
        let old = &self.state.campus;
        let same_terrain = Arc::ptr_eq(&old.terrain, &campus.terrain);
        let same_land = same_terrain
            && Arc::ptr_eq(&old.areas, &campus.areas)
            && Arc::ptr_eq(&old.ways, &campus.ways)
            && Arc::ptr_eq(&old.barriers, &campus.barriers)
            && Arc::ptr_eq(&old.trees, &campus.trees)
            && Arc::ptr_eq(&old.props, &campus.props);
        if same_land && Arc::ptr_eq(&old.buildings, &campus.buildings) {
            return;
        }
        self.colliders.retain(|key| match key {
            ColliderKey::Mesh(Solid::Body(_)) => true,
            ColliderKey::Mesh(Solid::Building(i)) => {
                campus.buildings.get(i).is_some_and(|new| Arc::ptr_eq(new, &old.buildings[i]))
            }
            ColliderKey::GroundTile(_) => same_terrain,
            ColliderKey::Mesh(_) | ColliderKey::Post(..) => same_land,
        });
        let state = &mut *self.state;
        (state.campus, state.contacts, state.streamed_at) = (campus.clone(), default(), None);
    }

    /// Streams in the buildings, ways, barriers and bodies over `rect`, but no building or body whose box is not
    /// `wanted`. Tells whether any was new.
    pub(crate) fn require_meshes(&mut self, rect: Rect, wanted: impl Fn(&Aabb) -> bool) -> bool {
        let StreamingState { campus, bodies, .. } = &*self.state;
        // Eaves and the corners of a deck reach a little past the box.
        let rect = rect.grown(1.5);
        let buildings = campus.buildings.indices_in(rect).filter(|&i| wanted(&shapes::bounds(&campus.buildings[i])));
        let solids = (buildings.map(Solid::Building))
            .chain(
                ground::ways_over(campus, rect).into_iter().filter(|&i| !campus.ways[i].is_on_ground()).map(Solid::Way),
            )
            .chain(campus.barriers.indices_in(rect).map(Solid::Barrier));
        let mut any_new = false;
        for solid in solids {
            any_new |= self.colliders.require(ColliderKey::Mesh(solid), || (Pose::IDENTITY, shapes::of(campus, solid)));
        }
        for (&key, body) in bodies.iter().filter(|(_, body)| plan_of(&body.bounds).overlaps(rect)) {
            any_new |=
                wanted(&body.bounds) && self.colliders.require(ColliderKey::Mesh(Solid::Body(key)), || body.shapes());
        }
        any_new
    }

    /// Streams in the trunks, street furniture and piers that touch `rect`.
    pub(crate) fn require_posts(&mut self, rect: Rect) {
        let campus = &self.state.campus;
        for post in ground::posts(campus, rect) {
            let solid = match post.owner {
                PostOwner::Tree(i) => Solid::Tree(i),
                PostOwner::Prop(i) => Solid::Prop(i),
                PostOwner::Way(i) => Solid::Way(i),
                PostOwner::Railway(i) => Solid::Railway(i),
            };
            let key = ColliderKey::Post(solid, post.at.to_array().map(f32::to_bits));
            self.colliders.require(key, || shapes::post(&post, &campus.terrain));
        }
    }

    fn require_all_near(&mut self, point: Vec3, reach: f32) {
        let bounds = Aabb::from_half_extents(point, Vec3::splat(reach));
        let rect = plan_of(&bounds);
        // A body that has fallen off the world needs nothing.
        if !self.state.campus.airspace().contains(point.xz()) {
            return;
        }
        self.require_meshes(rect, |own| own.intersects(&bounds));
        self.require_posts(rect);
        let terrain = &self.state.campus.terrain;
        let [first, last] = [rect.min, rect.max].map(|corner| shapes::ground_tile_at(terrain, corner));
        for tile in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
            self.colliders.require(ColliderKey::GroundTile(tile), || shapes::ground_tile(terrain, tile));
        }
    }
}

/// A box as seen from above.
pub(crate) fn plan_of(bounds: &Aabb) -> Rect {
    Rect { min: bounds.mins.xz(), max: bounds.maxs.xz() }
}

pub(crate) fn stream_colliders(
    mut streamer: Streamer,
    eye: Res<Eye>,
    time: Res<Time>,
    bodies: Query<(&RigidBody, &GlobalTransform), Without<Solid>>,
    mut since_eviction: Local<f32>,
) {
    *since_eviction += time.delta_secs();
    let evicts = *since_eviction > EVICTION_PERIOD;
    let eye = eye.pose.eye;
    if evicts || streamer.state.streamed_at.is_none_or(|last| last.distance(eye) > RESTREAM_DISTANCE) {
        streamer.require_all_near(eye, VISITOR_REACH);
        streamer.state.streamed_at = Some(eye);
    }
    for (_, place) in bodies.iter().filter(|(kind, _)| **kind == RigidBody::Dynamic) {
        streamer.require_all_near(place.translation(), DYNAMIC_REACH);
    }
    if evicts {
        streamer.colliders.remove_unused();
        *since_eviction = 0.0;
    }
}
