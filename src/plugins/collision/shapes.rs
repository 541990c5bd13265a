//! The triangles of each solid.

use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
    query::{Ray, RayCast},
    shape::Triangle,
};
use glam::{Vec3, Vec3Swizzles};

use super::Solid;
use crate::{
    campus::{
        Barrier, BarrierKind, Building, Campus, Rect, Terrain,
        ground::{self, DECK_DEPTH, RAILING_HEIGHT, strips},
        plane::{at_height, edges},
        seed,
    },
    geometry::{Detail, MeshData, Skin, roofs},
};

/// Metres that walls reach below the base, so that no slope opens a gap under them.
pub const FOOTING: f32 = 200.0;

pub struct Shape {
    triangles: Vec<Triangle>,
    /// So many of the triangles stop a ray; the rest, such as railings, can be seen through.
    opaque: usize,
    boxes: Bvh,
    pub bounds: Aabb,
}

impl Shape {
    pub fn new(opaque: impl IntoIterator<Item = [Vec3; 3]>, open: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let sound = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).length().is_normal().then(|| Triangle::new(a, b, c));
        let mut triangles: Vec<_> = opaque.into_iter().filter_map(sound).collect();
        let opaque = triangles.len();
        triangles.extend(open.into_iter().filter_map(sound));
        let leaves: Vec<_> = triangles.iter().map(Triangle::local_aabb).collect();
        let boxes = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        Self { bounds: boxes.root_aabb(), triangles, opaque, boxes }
    }

    pub fn of(campus: &Campus, solid: Solid) -> Self {
        match solid {
            Solid::Building(i) => building(&campus.buildings[i]),
            Solid::Way(i) => bridge(campus, i),
            Solid::Barrier(i) => barrier(&campus.barriers[i], &campus.terrain),
            _ => Self::new([], []),
        }
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.bounds.mins.xz(), max: self.bounds.maxs.xz() }
    }

    /// The triangles whose boxes touch `bounds`, and whether each is opaque.
    pub fn triangles_in<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = (Triangle, bool)> {
        self.boxes.intersect_aabb(bounds).map(|i| (self.triangles[i as usize], (i as usize) < self.opaque))
    }

    pub fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<f32> {
        let hit = |i: u32, reach| self.triangles[..self.opaque].get(i as usize)?.cast_local_ray(ray, reach, true);
        self.boxes.cast_ray(ray, reach, hit).map(|(_, distance)| distance)
    }
}

fn quad([a, b, c, d]: [Vec3; 4]) -> [[Vec3; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

/// The faces between each pair of edges and the next.
fn ribbon(sections: &[[Vec3; 2]]) -> impl Iterator<Item = [Vec3; 3]> {
    sections.array_windows().flat_map(|&[[a, b], [d, c]]| quad([a, b, c, d]))
}

/// An upright face that rises `height` from a line, or hangs from it if that is negative.
fn upright([a, b]: [Vec3; 2], height: f32) -> [[Vec3; 3]; 2] {
    quad([a, b, b + Vec3::Y * height, a + Vec3::Y * height])
}

fn building(building: &Building) -> Shape {
    if let Some((lod_model, place)) = building.placed_model() {
        return Shape::new(lod_model.corners(place), []);
    }
    let (mut mesh, mut walls) = (MeshData::default(), Vec::new());
    for part in &building.parts {
        let paint = Skin::Plain.paint(part.colour);
        let eaves = building.base + part.eaves;
        let bottom = building.base + if part.bottom > 0.0 { part.bottom } else { -FOOTING };
        if part.canopy || part.bottom > 0.0 {
            mesh.cap(&part.outline, if part.canopy { eaves } else { bottom }, false, paint);
        }
        if !part.canopy {
            let feet = edges(&part.outline).map(|edge| edge.map(|end| at_height(end, bottom)));
            walls.extend(feet.flat_map(|foot| upright(foot, eaves - bottom)));
        }
        match &part.roof {
            Some(roof) => {
                roofs::add(&mut mesh, &part.outline, eaves, roof, paint, seed::of_id(&building.id), Detail::Middle)
            }
            None => _ = mesh.cap(&part.outline, eaves, true, paint),
        }
    }
    Shape::new(walls.into_iter().chain(mesh.corners()), [])
}

fn bridge(campus: &Campus, index: usize) -> Shape {
    let mut top: Vec<_> = ribbon(&ground::sections(&campus.ways[index])).collect();
    for joint in ground::joints(campus, index) {
        top.extend(joint.sides().map(|[a, b]| [joint.centre, a, b]));
    }
    let underside = top.iter().map(|triangle| triangle.map(|corner| corner - Vec3::Y * DECK_DEPTH));
    let railings =
        ground::railings(campus, index, campus.airspace()).into_iter().flat_map(|foot| upright(foot, RAILING_HEIGHT));
    Shape::new(top.iter().copied().chain(underside), railings)
}

fn barrier(barrier: &Barrier, terrain: &Terrain) -> Shape {
    const BURIED: f32 = 2.0;
    let tops =
        ground::flanks(barrier, terrain).into_iter().map(|pair| pair.map(|foot| foot + Vec3::Y * barrier.height));
    let tops: Vec<[Vec3; 2]> = tops.collect();
    let outline: Vec<Vec3> =
        tops.iter().map(|pair| pair[0]).chain(tops.iter().rev().map(|pair| pair[1])).chain([tops[0][0]]).collect();
    let sides = strips::segments(&outline).flat_map(|top| upright(top, -barrier.height - BURIED));
    match barrier.kind {
        BarrierKind::Fence => Shape::new([], sides),
        _ => Shape::new(sides.chain(ribbon(&tops)), []),
    }
}
