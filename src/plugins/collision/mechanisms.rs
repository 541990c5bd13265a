//! A scene's fixtures in motion, with colliders that follow them. This needs no `App`.

use std::sync::Arc;

use bevy::prelude::Resource;
use glam::{Affine3A, Vec3};
use jiff::civil::Time;

use super::{Solid, Solids};
use crate::{
    campus::{Campus, FittedModel, fixtures::Rig},
    formats::{model::Model, scene::Fixture},
    geometry::{self, MeshData, Skin},
};

/// Metres from the visitor within which colliders are kept up to date: more than the fastest visitor's longest step.
const NEARBY: f32 = 60.0;
/// Metres that a collider may lag behind its link.
const SLACK: f32 = 0.01;
/// Metres that a click carries.
const CLICK_REACH: f32 = 500.0;

#[derive(Resource, Clone, Debug, Default)]
pub struct Mechanisms {
    /// The time of day, which clock hands tell.
    pub clock: Time,
    /// One for each fixture.
    pub rigs: Vec<Rig>,
    /// A body's index is its key in the [`Solids`].
    bodies: Vec<Body>,
}

/// A link that has something to draw.
#[derive(Clone, Debug)]
struct Body {
    rig: usize,
    link: usize,
    mesh: Arc<MeshData>,
    /// Of a sphere about the link's origin that holds the mesh.
    radius: f32,
    collides_at: Option<Affine3A>,
}

/// All that a body's picture depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posture {
    place: Affine3A,
    radius: f32,
    pub lit: bool,
}

impl Posture {
    /// No more than the metres from `point` to the body.
    pub fn distance(&self, point: Vec3) -> f32 {
        (point.distance(self.place.translation.into()) - self.radius).max(0.0)
    }

    /// About the furthest that any point of the body has moved since it stood as `earlier`.
    pub fn moved_since(&self, earlier: &Self) -> f32 {
        let turned = self.place.matrix3 - earlier.place.matrix3;
        let swing = turned.x_axis.length().max(turned.y_axis.length()).max(turned.z_axis.length());
        self.place.translation.distance(earlier.place.translation) + swing * self.radius
    }
}

impl Mechanisms {
    pub fn new(campus: &Campus, fixtures: &[Fixture]) -> Self {
        let rigs: Vec<Rig> = fixtures.iter().map(|fixture| Rig::new(campus, fixture)).collect();
        let mut bodies = Vec::new();
        for (rig, Rig { links, .. }) in rigs.iter().enumerate() {
            for link in (0..links.len()).filter(|&link| links[link].members.len() + links[link].fitted_models.len() > 0)
            {
                let mesh = geometry::fixtures::link(&links[link], true);
                let of_models = modelled(&links[link].fitted_models, Affine3A::IDENTITY).flatten();
                let radius = mesh
                    .vertices
                    .iter()
                    .map(|vertex| vertex.position)
                    .chain(of_models)
                    .map(Vec3::length)
                    .fold(0.0, f32::max);
                bodies.push(Body { rig, link, mesh: mesh.into(), radius, collides_at: None });
            }
        }
        Self { clock: Time::midnight(), rigs, bodies }
    }

    /// Runs the joints for `dt` seconds and moves the colliders near the visitor's feet.
    pub fn step(&mut self, campus: &Campus, solids: &mut Solids, visitor: Vec3, dt: f32) {
        self.advance(campus, visitor, dt);
        self.collide(solids, |posture| posture.distance(visitor) < NEARBY);
    }

    /// Runs the joints alone.
    pub fn advance(&mut self, campus: &Campus, visitor: Vec3, dt: f32) {
        for rig in &mut self.rigs {
            rig.step(campus, visitor, self.clock, dt);
        }
    }

    /// Clicks whatever a ray meets first, and returns whether that worked a joint.
    pub fn click(&mut self, solids: &mut Solids, from: Vec3, direction: Vec3) -> bool {
        self.collide(solids, |posture| posture.distance(from) < CLICK_REACH);
        let hit = solids.cast_ray(from, direction, CLICK_REACH).map(|hit| hit.solid);
        let Some(Solid::Body(key)) = hit else { return false };
        self.bodies.get(key as usize).is_some_and(|body| self.rigs[body.rig].click(body.link))
    }

    /// Takes every collider out again.
    pub fn withdraw(&self, solids: &mut Solids) {
        (0..self.bodies.len()).for_each(|key| solids.remove_body(key as u64));
    }

    pub fn body_count(&self) -> usize {
        self.bodies.len()
    }

    /// Whether no joint moves the body.
    pub fn is_fixed(&self, body: usize) -> bool {
        self.bodies[body].link == 0
    }

    pub fn posture(&self, body: usize) -> Posture {
        let Body { rig, link, radius, .. } = self.bodies[body];
        Posture { place: self.rigs[rig].places[link], radius, lit: self.rigs[rig].is_lit(link) }
    }

    /// A body's models, each with where it stands now.
    pub fn models(&self, body: usize) -> impl Iterator<Item = (&Model, Affine3A)> {
        let (place, body) = (self.posture(body).place, &self.bodies[body]);
        self.rigs[body.rig].links[body.link]
            .fitted_models
            .iter()
            .map(move |own| (own.lod_model.finest(), place * own.fit))
    }

    /// A body as it stands now, in world coordinates.
    pub fn mesh(&self, body: usize) -> MeshData {
        let (posture, body) = (self.posture(body), &self.bodies[body]);
        let unlit = (!posture.lit).then(|| geometry::fixtures::link(&self.rigs[body.rig].links[body.link], false));
        let mut mesh = MeshData::default();
        mesh.append_placed(unlit.as_ref().unwrap_or(&body.mesh), posture.place);
        mesh
    }

    /// Brings the colliders of the bodies that are `wanted` up to date, and drops any others that have moved.
    fn collide(&mut self, solids: &mut Solids, wanted: impl Fn(&Posture) -> bool) {
        for index in 0..self.bodies.len() {
            let (posture, key) = (self.posture(index), index as u64);
            let body = &mut self.bodies[index];
            let in_place =
                body.collides_at.is_some_and(|place| posture.moved_since(&Posture { place, ..posture }) < SLACK);
            if in_place && solids.has_body(key) {
                continue;
            }
            if wanted(&posture) {
                let figures = &self.rigs[body.rig].links[body.link].fitted_models;
                solids.set_body(key, hard_triangles(&body.mesh, posture.place).chain(modelled(figures, posture.place)));
                body.collides_at = Some(posture.place);
            } else if body.collides_at.take().is_some() {
                solids.remove_body(key);
            }
        }
    }
}

fn modelled(figures: &[FittedModel], place: Affine3A) -> impl Iterator<Item = [Vec3; 3]> {
    figures.iter().flat_map(move |figure| figure.lod_model.corners(place * figure.fit))
}

/// All but flags and spray.
fn hard_triangles(mesh: &MeshData, place: Affine3A) -> impl Iterator<Item = [Vec3; 3]> {
    let triangles = mesh.triangles.iter().map(|triangle| triangle.map(|i| &mesh.vertices[i as usize]));
    let hard = triangles.filter(|corners| !matches!(corners[0].paint.skin, Skin::Cloth | Skin::Spray));
    hard.map(move |corners| corners.map(|vertex| place.transform_point3(vertex.position)))
}
