//! A scene's fixtures in motion, with colliders that follow them. This needs no `App`.

use std::sync::Arc;

use bevy::prelude::Resource;
use glam::{Affine3A, Vec3};
use jiff::civil::Time;

use crate::{
    campus::{Campus, FittedModel, fixtures::Rig},
    formats::{model::Model, scene::Fixture},
    geometry::{self, MeshData, Skin},
    plugins::collision::{BodyShape, CollisionWorld, Solid},
};

/// Metres that a click carries.
const CLICK_REACH: f32 = 500.0;

/// The state of every joint in a scene, and the rigid bodies between them.
#[derive(Resource, Default)]
pub struct JointSimulation {
    /// The time of day, which clock hands tell.
    pub clock: Time,
    /// One for each fixture.
    pub(crate) rigs: Vec<Rig>,
    /// A body's index is its key in the [`CollisionWorld`].
    bodies: Vec<Body>,
}

/// A link that has something to draw.
struct Body {
    rig: usize,
    link: usize,
    mesh: Arc<MeshData>,
    /// Of a sphere about the link's origin that holds the mesh.
    radius: f32,
    shape: BodyShape,
}

/// All that a body's picture depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct BodyPose {
    place: Affine3A,
    radius: f32,
    pub(crate) lit: bool,
}

impl BodyPose {
    /// No more than the metres from `point` to the body.
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        (point.distance(self.place.translation.into()) - self.radius).max(0.0)
    }

    /// About the furthest that any point of the body has moved since it stood as `earlier`.
    pub(crate) fn moved_since(&self, earlier: &Self) -> f32 {
        let turned = self.place.matrix3 - earlier.place.matrix3;
        let swing = turned.x_axis.length().max(turned.y_axis.length()).max(turned.z_axis.length());
        self.place.translation.distance(earlier.place.translation) + swing * self.radius
    }
}

impl JointSimulation {
    pub fn new(campus: &Campus, fixtures: &[Fixture]) -> Self {
        let rigs: Vec<Rig> = fixtures.iter().map(|fixture| Rig::new(campus, fixture)).collect();
        let mut bodies = Vec::new();
        for (rig, Rig { links, .. }) in rigs.iter().enumerate() {
            for link in (0..links.len()).filter(|&link| links[link].members.len() + links[link].fitted_models.len() > 0)
            {
                let mesh = Arc::new(geometry::fixtures::link(&links[link], true));
                let shape = body_shape(mesh.clone(), links[link].fitted_models.clone());
                let radius = mesh.vertices.iter().map(|vertex| vertex.position.length()).fold(shape.radius(), f32::max);
                bodies.push(Body { rig, link, mesh, radius, shape });
            }
        }
        Self { clock: Time::midnight(), rigs, bodies }
    }

    /// Runs the joints for `dt` seconds with the visitor's feet at `visitor`, and moves the colliders.
    pub fn step(&mut self, campus: &Campus, collision: &mut CollisionWorld, visitor: Vec3, dt: f32) {
        self.advance(campus, visitor, dt);
        self.place_colliders(collision);
    }

    /// Runs the joints alone.
    pub fn advance(&mut self, campus: &Campus, visitor: Vec3, dt: f32) {
        for rig in &mut self.rigs {
            rig.step(campus, visitor, self.clock, dt);
        }
    }

    /// Clicks whatever a ray meets first, and returns whether that worked a joint.
    pub fn click(&mut self, collision: &mut CollisionWorld, from: Vec3, direction: Vec3) -> bool {
        self.place_colliders(collision);
        let hit = collision.cast_ray(from, direction, CLICK_REACH).map(|hit| hit.solid);
        let Some(Solid::Body(key)) = hit else { return false };
        self.bodies.get(key as usize).is_some_and(|body| self.rigs[body.rig].click(body.link))
    }

    pub(super) fn remove_colliders(&self, collision: &mut CollisionWorld) {
        (0..self.bodies.len()).for_each(|key| collision.remove_body(key as u64));
    }

    pub fn body_count(&self) -> usize {
        self.bodies.len()
    }

    /// Whether no joint moves the body.
    pub(super) fn is_fixed(&self, body: usize) -> bool {
        self.bodies[body].link == 0
    }

    pub(super) fn pose(&self, body: usize) -> BodyPose {
        let Body { rig, link, radius, .. } = self.bodies[body];
        BodyPose { place: self.rigs[rig].places[link], radius, lit: self.rigs[rig].is_lit(link) }
    }

    /// A body's models, each with where it stands now.
    pub(super) fn models(&self, body: usize) -> impl Iterator<Item = (&Model, Affine3A)> {
        let (place, body) = (self.pose(body).place, &self.bodies[body]);
        self.rigs[body.rig].links[body.link]
            .fitted_models
            .iter()
            .map(move |own| (own.lod_model.finest(), place * own.fit))
    }

    /// A body as it stands now, in world coordinates.
    pub fn mesh(&self, body: usize) -> MeshData {
        let (pose, body) = (self.pose(body), &self.bodies[body]);
        let unlit = (!pose.lit).then(|| geometry::fixtures::link(&self.rigs[body.rig].links[body.link], false));
        let mut mesh = MeshData::default();
        mesh.append_placed(unlit.as_ref().unwrap_or(&body.mesh), pose.place);
        mesh
    }

    fn place_colliders(&self, collision: &mut CollisionWorld) {
        for (key, body) in (0..).zip(&self.bodies) {
            collision.set_body(key, &body.shape, self.rigs[body.rig].places[body.link]);
        }
    }
}

/// All but flags and spray.
fn body_shape(mesh: Arc<MeshData>, models: Vec<FittedModel>) -> BodyShape {
    BodyShape::new(move || {
        let triangles = mesh.triangles.iter().map(|triangle| triangle.map(|i| &mesh.vertices[i as usize]));
        let hard = triangles.filter(|corners| !matches!(corners[0].paint.skin, Skin::Cloth | Skin::Spray));
        let modelled = models.iter().flat_map(|model| model.lod_model.corners(model.fit));
        hard.map(|corners| corners.map(|vertex| vertex.position)).chain(modelled).collect()
    })
}
