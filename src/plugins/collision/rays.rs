//! Lines of sight.

use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    query::{Ray, RayCast},
    shape::Triangle,
};
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::{CollisionWorld, Solid};
use crate::{
    campus::{
        Rect, Terrain,
        ground::{Footing, Position},
    },
    formats::model::Model,
};

/// Metres; past the far side of the largest map.
const FARTHEST: f32 = 200_000.0;
/// Metres of ray whose surroundings are streamed in at a time.
const SECTION: f32 = 48.0;

/// What a ray meets first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Metres along the ray.
    pub distance: f32,
    pub solid: Solid,
}

impl CollisionWorld<'_, '_> {
    /// The first thing along a unit `direction`. Trees, props, fences and railings let a ray through; water is ground.
    pub fn cast_ray(&mut self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        if !from.is_finite() || !direction.is_finite() {
            return None;
        }
        let (ray, reach) = (Ray::new(from, direction), reach.min(FARTHEST));
        let campus = self.campus();
        // An underpass has colliders of its own.
        let is_hollow = |point: Vec3| Position::below_decks(campus, point).footing != Footing::Ground;
        let ground = meet_ground(&campus.terrain, &ray, reach, is_hollow);
        let mut hit = ground.map(|distance| Hit { distance, solid: Solid::Ground });
        let Some(streamer) = &mut self.streamer else { return hit };
        let limit = |hit: Option<Hit>| hit.map_or(reach, |hit| hit.distance);
        hit = streamer.colliders.cast_ray(&ray, limit(hit)).or(hit);
        // Something nearer may not have been streamed in yet. Nothing behind a hit is ever built.
        let mut start = 0.0;
        while start < limit(hit) {
            let end = (start + SECTION.max(start / 20.0)).min(limit(hit));
            let section = Rect::of_points([start, end].map(|distance| ray.point_at(distance).xz()));
            if streamer.require_meshes(section, |bounds| bounds.intersects_local_ray(&ray, limit(hit))) {
                hit = streamer.colliders.cast_ray(&ray, limit(hit)).or(hit);
            }
            start = end;
        }
        hit
    }
}

/// The node of `model` that is drawn first along a ray from `eye`.
pub(crate) fn first_node_hit(model: &Model, eye: Affine3A, direction: Vec3) -> Option<usize> {
    let (places, from) = (model.places(Some(eye)), Vec3::from(eye.translation));
    let hits = model.drawn(&places, Some(from)).into_iter().filter_map(|node| {
        let (mesh, place) = model.posed(node, &places)?;
        let within = place.inverse();
        let ray = Ray::new(within.transform_point3(from), within.transform_vector3(direction));
        Aabb::from_points(mesh.positions.iter().copied()).intersects_local_ray(&ray, f32::MAX).then_some(())?;
        let hit = |corners: [Vec3; 3]| Triangle::from(corners).cast_local_ray(&ray, f32::MAX, true);
        Some((node, mesh.corners(Affine3A::IDENTITY).filter_map(hit).reduce(f32::min)?))
    });
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
}

/// Metres along a unit `direction` to the terrain, whatever stands in the way.
pub(crate) fn distance_to_ground(terrain: &Terrain, from: Vec3, direction: Vec3) -> Option<f32> {
    meet_ground(terrain, &Ray::new(from, direction), FARTHEST, |_| false)
}

/// Strides along the ray, farther where it is high above the ground or far from the eye, then homes in.
fn meet_ground(terrain: &Terrain, ray: &Ray, reach: f32, is_hollow: impl Fn(Vec3) -> bool) -> Option<f32> {
    let clearance = |distance| {
        let point = ray.point_at(distance);
        let gap = point.y - terrain.height(point.xz());
        if gap < 0.0 && is_hollow(point) { 0.0 } else { gap }
    };
    let (mut above, mut below) = (0.0, 0.0_f32);
    loop {
        let gap = clearance(below);
        if gap < 0.0 {
            break;
        } else if below >= reach {
            return None;
        }
        (above, below) = (below, (below + (gap / 2.0).max(terrain.cell / 2.0).max(below / 200.0)).min(reach));
    }
    for _ in 0..20 {
        let middle = f32::midpoint(above, below);
        *if clearance(middle) < 0.0 { &mut below } else { &mut above } = middle;
    }
    Some(above)
}

/// Where a falling ray meets the ground, whatever stands in the way.
pub(crate) fn on_ground(terrain: &Terrain, from: Vec3, ray: Vec3) -> Vec3 {
    from + ray * distance_to_ground(terrain, from, ray).unwrap_or(0.0)
}
