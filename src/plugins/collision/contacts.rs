//! The walker's and the flier's contacts with the colliders within a few metres of them.

use bevy_rapier3d::parry::{
    bounding_volume::{Aabb, BoundingVolume},
    query::PointQuery,
    shape::Triangle,
};
use geo::Intersects;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    CollisionWorld, Solid,
    streaming::{Streamer, plan_of},
};
use crate::campus::{
    Surface,
    ground::{DECK_STEP, STEP_HEIGHT, WALKER_HEIGHT, WALKER_RADIUS},
    plane::{at_height, coord, nearest_on_segment},
};

/// Metres that one query may reach from its point, sideways and up or down.
const QUERY: Vec3 = Vec3::new(0.5, 3.0, 0.5);
/// Metres that the point may move before all is gathered again.
const SLACK: f32 = 3.0;

/// The triangles and posts that Rapier's broad phase found round a point, kept for the many small steps taken there.
#[derive(Default)]
pub(crate) struct ContactCache {
    centre: Option<Vec3>,
    faces: Vec<Face>,
    posts: Vec<Cylinder>,
    pub(crate) has_water: bool,
    /// Feet known to be clear of everything.
    pub(crate) clear_feet: Option<Vec3>,
}

/// An upright one, which reaches down into the ground.
struct Cylinder {
    at: Vec2,
    radius: f32,
    top: f32,
    solid: Solid,
}

struct Face {
    triangle: Triangle,
    bounds: Aabb,
    solid: Solid,
    /// Metres above the feet up to which it is stepped onto.
    step: f32,
    /// Whether it is met underground, as an underpass is, and a barrier with a floor of its own.
    sunken: bool,
}

/// The shortest move out of a solid.
pub(crate) struct Contact<V> {
    pub(crate) solid: Solid,
    pub(crate) depth: f32,
    /// A unit vector; none if no one way leads out.
    pub(crate) outward: Option<V>,
}

impl CollisionWorld<'_, '_> {
    /// All that a query at `point` can touch.
    pub(super) fn contacts_near(&mut self, point: Vec3) -> &ContactCache {
        static EMPTY: ContactCache =
            ContactCache { centre: None, faces: Vec::new(), posts: Vec::new(), has_water: false, clear_feet: None };
        let Some(streamer) = &mut self.streamer else { return &EMPTY };
        if !streamer.state.contacts.centre.is_some_and(|centre| (point - centre).abs().max_element() <= SLACK) {
            streamer.state.contacts = ContactCache::gather(streamer, point);
        }
        &streamer.state.contacts
    }
}

impl ContactCache {
    fn gather(streamer: &mut Streamer, point: Vec3) -> Self {
        let bounds = Aabb::from_half_extents(point, QUERY + SLACK);
        let rect = plan_of(&bounds);
        streamer.require_meshes(rect, |_| true);
        streamer.require_posts(rect);
        let (mut faces, mut posts) = (Vec::new(), Vec::new());
        let campus = &streamer.state.campus;
        streamer.colliders.for_each_in(bounds, |tag, collider| {
            let (solid, pose) = (tag.solid, collider.position());
            if let Some(post) = collider.shape().as_cylinder() {
                let top = pose.translation.y + post.half_height;
                posts.push(Cylinder { at: pose.translation.xz(), radius: post.radius, top, solid });
            } else if let Some(mesh) = collider.shape().as_trimesh().filter(|_| solid != Solid::Ground) {
                let step = if tag.opaque && matches!(solid, Solid::Way(_)) { DECK_STEP } else { STEP_HEIGHT };
                let sunken = match solid {
                    Solid::Way(i) => campus.ways[i].tier.is_sunken(),
                    Solid::Barrier(i) => campus.barriers[i].floor.is_some(),
                    _ => false,
                };
                faces.extend(mesh.bvh().intersect_aabb(&bounds.transform_by(&pose.inverse())).map(|i| {
                    let triangle = mesh.triangle(i).transformed(pose);
                    Face { triangle, bounds: triangle.local_aabb(), solid, step, sunken }
                }));
            }
        });
        let square = geo::Rect::new(coord(rect.min), coord(rect.max));
        let mut areas = streamer.state.campus.areas.within(rect);
        let has_water = areas.any(|area| area.surface == Surface::Water && square.intersects(&area.outline));
        Self { centre: Some(point), faces, posts, has_water, clear_feet: streamer.state.contacts.clear_feet }
    }

    /// Forgets everything, if something has changed within its reach.
    pub(crate) fn invalidate(&mut self, changed: &Aabb) {
        if self.centre.is_none_or(|centre| Aabb::from_half_extents(centre, QUERY + SLACK).intersects(changed)) {
            *self = Self::default();
        }
    }

    /// The faces that overlap a box. Walls and posts reach far into the ground, but are not met in a tunnel there.
    fn faces_in(&self, bounds: Aabb, underground: bool) -> impl Iterator<Item = &Face> {
        self.faces.iter().filter(move |face| face.bounds.intersects(&bounds) && (face.sunken || !underground))
    }

    /// The highest face under the feet, or within a step above them.
    pub(crate) fn floor(&self, feet: Vec3) -> Option<f32> {
        let reached = |face: &Face| face.height(feet.xz()).filter(|&y| y <= feet.y + face.step);
        self.faces.iter().filter_map(reached).reduce(f32::max)
    }

    /// The deepest overlap with the walker's body.
    pub(crate) fn body_contact(&self, feet: Vec3, underground: bool) -> Option<Contact<Vec2>> {
        let (at, head) = (feet.xz(), feet.y + WALKER_HEIGHT);
        let bounds =
            Aabb::new(at_height(at - WALKER_RADIUS, feet.y + STEP_HEIGHT), at_height(at + WALKER_RADIUS, head));
        let faces = self.faces_in(bounds, underground).filter_map(|face| {
            let knee = feet.y + face.step;
            let covered = face.height(at).is_some_and(|y| knee < y && y < head);
            Some((face.solid, if covered { at } else { face.nearest_between(at, knee, head)? }, 0.0))
        });
        let posts = self.posts.iter().filter(|post| !underground && post.top > bounds.mins.y);
        deepest(faces.chain(posts.map(|post| (post.solid, post.at, post.radius))).map(|(solid, nearest, radius)| {
            Contact {
                solid,
                depth: radius + WALKER_RADIUS - at.distance(nearest),
                outward: (at - nearest).try_normalize(),
            }
        }))
    }

    pub(crate) fn sphere_contact(&self, centre: Vec3, radius: f32, underground: bool) -> Option<Contact<Vec3>> {
        let bounds = Aabb::from_half_extents(centre, Vec3::splat(radius));
        let faces = self.faces_in(bounds, underground);
        let faces = faces.map(|face| (face.solid, face.triangle.project_local_point(centre, true).point, radius));
        let posts = self.posts.iter().filter(|_| !underground).map(|post| {
            let axis = Vec3::new(post.at.x, centre.y.min(post.top - post.radius), post.at.y);
            (post.solid, axis, radius + post.radius)
        });
        deepest(faces.chain(posts).map(|(solid, nearest, room)| Contact {
            solid,
            depth: room - centre.distance(nearest),
            outward: (centre - nearest).try_normalize(),
        }))
    }
}

fn deepest<V>(contacts: impl Iterator<Item = Contact<V>>) -> Option<Contact<V>> {
    contacts.filter(|contact| contact.depth > 0.0).max_by(|a, b| a.depth.total_cmp(&b.depth))
}

impl Face {
    /// Its elevation at `at`; none beside it, or if it is a wall.
    fn height(&self, at: Vec2) -> Option<f32> {
        /// Closes the cracks that rounding leaves between triangles.
        const SEAM: f32 = 1e-3;
        let Triangle { a, b, c } = self.triangle;
        let normal = (b - a).cross(c - a);
        if normal.y.abs() < 0.05 * normal.length() {
            return None;
        }
        let [u, v, w] =
            [[b, c], [c, a], [a, b]].map(|[from, to]| (to - from).xz().perp_dot(at - from.xz()) / -normal.y);
        (u.min(v).min(w) >= -SEAM).then_some(a.y + (b.y - a.y) * v + (c.y - a.y) * w)
    }

    /// Seen from above, the point nearest to `at` on the outline of the part between two elevations.
    fn nearest_between(&self, at: Vec2, low: f32, high: f32) -> Option<Vec2> {
        let Triangle { a, b, c } = self.triangle;
        let (mut outline, mut count) = ([Vec2::ZERO; 6], 0);
        for [from, to] in [[a, b], [b, c], [c, a]] {
            if from.y.min(to.y) <= high && from.y.max(to.y) >= low {
                let cut = |end: Vec3| match end.y.clamp(low, high) {
                    y if y == end.y => end.xz(),
                    y => from.xz() + (to - from).xz() * ((y - from.y) / (to.y - from.y)),
                };
                (outline[count], outline[count + 1]) = (cut(from), cut(to));
                count += 2;
            }
        }
        let points = (0..count).map(|i| nearest_on_segment(at, [outline[i], outline[(i + 1) % count]]));
        points.min_by(|p, q| p.distance_squared(at).total_cmp(&q.distance_squared(at)))
    }
}
