//! Kinematic bodies: what is solid but no part of the campus, such as a gate.

use std::sync::Arc;

use bevy_rapier3d::parry::{bounding_volume::Aabb, math::Pose};
use glam::{Affine3A, Quat, Vec3};

use super::{
    CollisionWorld, Solid,
    colliders::{ColliderKey, ColliderShape},
    shapes,
};

/// A body's triangles in its own axes. It is cheap to clone.
#[derive(Clone)]
pub struct BodyShape {
    triangles: Arc<dyn Fn() -> Vec<[Vec3; 3]> + Send + Sync>,
    bounds: Aabb,
}

impl BodyShape {
    /// The triangles are asked for whenever the body is streamed in, so that a far one holds no copy of its model.
    pub(crate) fn new(triangles: impl Fn() -> Vec<[Vec3; 3]> + Send + Sync + 'static) -> Self {
        let mut corners = triangles().into_iter().flatten().filter(|corner| corner.is_finite());
        let first = corners.next().unwrap_or_default();
        Self { bounds: Aabb::from_points(corners.chain([first])), triangles: Arc::new(triangles) }
    }

    /// Of a sphere about the body's origin that holds it.
    pub(crate) fn radius(&self) -> f32 {
        self.bounds.mins.abs().max(self.bounds.maxs.abs()).length()
    }
}

impl FromIterator<[Vec3; 3]> for BodyShape {
    fn from_iter<I: IntoIterator<Item = [Vec3; 3]>>(triangles: I) -> Self {
        let triangles = Vec::from_iter(triangles);
        Self::new(move || triangles.clone())
    }
}

/// A body where it stands now, whether or not it is streamed in.
pub(crate) struct KinematicBody {
    shape: BodyShape,
    place: Affine3A,
    /// In world coordinates.
    pub(crate) bounds: Aabb,
}

impl KinematicBody {
    pub(crate) fn shapes(&self) -> (Pose, Vec<ColliderShape>) {
        (pose_of(self.place), shapes::meshes((self.shape.triangles)(), []))
    }
}

fn pose_of(place: Affine3A) -> Pose {
    Pose::from_parts(place.translation.into(), Quat::from_mat3a(&place.matrix3).normalize())
}

impl CollisionWorld<'_, '_> {
    /// Puts a body at `place`, which may turn and move it but not scale it. One that already has this shape keeps its
    /// collider, and moves by its transform. All bodies go when another scene opens.
    pub fn set_body(&mut self, key: u64, shape: &BodyShape, place: Affine3A) {
        let Some(streamer) = &mut self.streamer else { return };
        let old = streamer.state.bodies.get(&key).filter(|old| Arc::ptr_eq(&old.shape.triangles, &shape.triangles));
        let colliders = ColliderKey::Mesh(Solid::Body(key));
        match old {
            Some(old) if old.place == place => return,
            Some(_) => streamer.colliders.set_pose(colliders, pose_of(place)),
            None => streamer.colliders.remove(colliders),
        }
        let bounds = shape.bounds.transform_by(&pose_of(place));
        let old = streamer.state.bodies.insert(key, KinematicBody { shape: shape.clone(), place, bounds });
        for changed in old.map(|old| old.bounds).into_iter().chain([bounds]) {
            streamer.state.contacts.invalidate(&changed);
        }
    }

    pub fn remove_body(&mut self, key: u64) {
        if let Some(streamer) = &mut self.streamer
            && let Some(body) = streamer.state.bodies.remove(&key)
        {
            streamer.colliders.remove(ColliderKey::Mesh(Solid::Body(key)));
            streamer.state.contacts.invalidate(&body.bounds);
        }
    }

    pub(crate) fn remove_bodies(&mut self) {
        let keys: Vec<u64> = self.streamer.iter().flat_map(|streamer| streamer.state.bodies.keys().copied()).collect();
        keys.into_iter().for_each(|key| self.remove_body(key));
    }
}
