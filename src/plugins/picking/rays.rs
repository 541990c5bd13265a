//! What a pixel shows.

use bevy::prelude::*;

use crate::{
    campus::{edit::CampusObject, plane::distance_to_segment},
    plugins::{
        collision::{CollisionWorld, Solid},
        shared::{ActiveScene, Eye},
    },
};

/// Pixels by which a click may miss something slender.
const SLACK: f32 = 8.0;

/// The first solid thing that a pixel shows, and the point on it.
pub(crate) fn seen_at(
    pixel: Vec2,
    size: Vec2,
    eye: &Eye,
    scene: &ActiveScene,
    collision: &mut CollisionWorld,
) -> Option<(Solid, Vec3)> {
    let (from, ray) = (eye.pose.eye, eye.ray(size, pixel));
    collision.follow(&scene.campus);
    let hit = collision.cast_ray(from, ray, eye.range(scene))?;
    Some((hit.solid, from + ray * hit.distance))
}

/// The building that a pixel shows, or while `planning` anything that the plan has added, and the point on it.
pub(crate) fn thing_at(
    pixel: Vec2,
    size: Vec2,
    eye: &Eye,
    scene: &ActiveScene,
    collision: &mut CollisionWorld,
    planning: bool,
) -> Option<(CampusObject, Vec3)> {
    let (campus, from, ray) = (&scene.campus, eye.pose.eye, eye.ray(size, pixel));
    let seen = seen_at(pixel, size, eye, scene, collision);
    let depth = seen.map_or(eye.range(scene), |(_, point)| point.distance(from));
    let slack = |distance: f32| SLACK * distance / eye.focal_length(size);
    let upright = |foot: Vec2, height: f32, radius: f32| {
        let (foot, distance) = (campus.terrain.point(foot), campus.terrain.point(foot).distance(from));
        let ends = [eye.project(size, foot)?, eye.project(size, foot + Vec3::Y * height)?];
        let miss = distance_to_segment(pixel, ends) * distance / eye.focal_length(size);
        (miss < radius.max(slack(distance)) && distance < depth + height + slack(distance))
            .then(|| from + ray * distance)
    };
    let point_on = |thing: CampusObject| match (thing, &thing.points(campus)[..], seen) {
        (CampusObject::Tree(i), &[foot], _) => {
            upright(foot, campus.plan.trees[i].height(), campus.plan.trees[i].height() / 4.0)
        }
        (CampusObject::Prop(_), &[foot], _) => upright(foot, 2.0, 0.7),
        (CampusObject::Path(i), line, Some((Solid::Ground, point))) => {
            let reach = (campus.plan.paths[i].width / 2.0).max(slack(depth));
            let is_near = |&ends: &[Vec2; 2]| distance_to_segment(point.xz(), ends) < reach;
            line.array_windows().any(is_near).then_some(point)
        }
        _ => None,
    };
    let added =
        CampusObject::added(&campus.plan).filter(|_| planning).filter_map(|thing| Some((thing, point_on(thing)?)));
    // Paths come last, and whatever stands on one is picked before it.
    let rank = |(thing, point): &(CampusObject, Vec3)| {
        (matches!(thing, CampusObject::Path(_)), point.distance(from).to_bits())
    };
    added.min_by_key(rank).or(match seen {
        Some((Solid::Building(index), point)) => Some((CampusObject::Building(index), point)),
        _ => None,
    })
}
