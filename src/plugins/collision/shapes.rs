//! The shape of each solid.

use bevy_rapier3d::parry::{
    bounding_volume::Aabb,
    math::Pose,
    shape::{SharedShape, TriMeshFlags},
};
use glam::{IVec2, Vec2, Vec3};

use super::{Solid, colliders::ColliderShape};
use crate::{
    campus::{
        Barrier, BarrierKind, Bounded, Building, Campus, Terrain, Tier,
        ground::{self, DECK_DEPTH, Post, RAILING_HEIGHT, TUNNEL_HEIGHT, strips},
        plane::{at_height, edges},
        seed,
    },
    geometry::{Detail, MeshData, Skin, roofs},
};

/// Metres that walls reach below the base, so that no slope opens a gap under them.
const FOOTING: f32 = 200.0;
/// Metres that a barrier or a post reaches below the ground.
const BURIED: f32 = 2.0;
/// The terrain's cells along each side of a ground collider.
const TILE_CELLS: u32 = 12;

/// The colliders of a building, bridge, underpass or barrier, in world coordinates.
pub(crate) fn of(campus: &Campus, solid: Solid) -> Vec<ColliderShape> {
    match solid {
        Solid::Building(i) => building(&campus.buildings[i]),
        Solid::Way(i) if campus.ways[i].is_deck() => bridge(campus, i),
        Solid::Way(i) => underpass(campus, i),
        Solid::Barrier(i) => barrier(&campus.barriers[i], &campus.terrain),
        _ => Vec::new(),
    }
}

/// A mesh of the triangles that stop a ray, and one of those that can be seen through. An empty one is left out.
pub(crate) fn meshes(
    opaque: impl IntoIterator<Item = [Vec3; 3]>,
    see_through: impl IntoIterator<Item = [Vec3; 3]>,
) -> Vec<ColliderShape> {
    mesh(opaque, true).into_iter().chain(mesh(see_through, false)).collect()
}

fn mesh(triangles: impl IntoIterator<Item = [Vec3; 3]>, opaque: bool) -> Option<ColliderShape> {
    let has_area = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length().is_normal();
    let vertices: Vec<Vec3> = triangles.into_iter().filter(has_area).flatten().collect();
    let indices = (0..vertices.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
    Some(ColliderShape { shape: SharedShape::trimesh(vertices, indices).ok()?, opaque })
}

/// A box that holds a building's triangles, known without making them.
pub(crate) fn bounds(building: &Building) -> Aabb {
    /// Metres for eaves, and for plant on the roof.
    const EXTRA: f32 = 4.0;
    let rect = building.rect().grown(EXTRA);
    let (bottom, top) = (building.base - FOOTING, building.base + building.height + EXTRA);
    Aabb::new(at_height(rect.min, bottom), at_height(rect.max, top))
}

pub(crate) fn post(post: &Post, terrain: &Terrain) -> (Pose, Vec<ColliderShape>) {
    let half_height = ((post.top - terrain.height(post.at)).max(0.0) + BURIED) / 2.0;
    let shape = ColliderShape { shape: SharedShape::cylinder(half_height, post.radius), opaque: false };
    (Pose::from_translation(at_height(post.at, post.top - half_height)), vec![shape])
}

pub(crate) fn ground_tile_at(terrain: &Terrain, point: Vec2) -> IVec2 {
    (point / (terrain.cell * TILE_CELLS as f32)).floor().as_ivec2()
}

/// A square of ground for dynamic bodies to rest on, with the same triangles as [`Terrain::height`].
pub(crate) fn ground_tile(terrain: &Terrain, tile: IVec2) -> (Pose, Vec<ColliderShape>) {
    const ROW: u32 = TILE_CELLS + 1;
    let samples = (0..ROW * ROW).map(|i| tile * TILE_CELLS as i32 + IVec2::new((i % ROW) as i32, (i / ROW) as i32));
    let vertices = samples.map(|sample| at_height(sample.as_vec2() * terrain.cell, terrain.sample(sample))).collect();
    let corners = (0..TILE_CELLS * ROW).filter(|i| i % ROW < TILE_CELLS);
    let indices = corners.flat_map(|i| [[i, i + ROW, i + ROW + 1], [i, i + ROW + 1, i + 1]]).collect();
    let shape = SharedShape::trimesh_with_flags(vertices, indices, TriMeshFlags::FIX_INTERNAL_EDGES);
    (Pose::IDENTITY, shape.into_iter().map(|shape| ColliderShape { shape, opaque: false }).collect())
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

fn building(building: &Building) -> Vec<ColliderShape> {
    if let Some((lod_model, place)) = building.placed_model() {
        return meshes(lod_model.corners(place), []);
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
        if part.roof.is_none() {
            mesh.cap(&part.outline, eaves, true, paint);
        }
        roofs::add_part(
            &mut mesh,
            part,
            &part.outline,
            building.base,
            paint,
            seed::of_id(&building.id),
            Detail::Middle,
        );
    }
    meshes(walls.into_iter().chain(mesh.corners()), [])
}

fn bridge(campus: &Campus, index: usize) -> Vec<ColliderShape> {
    let mut top: Vec<_> = ribbon(&ground::sections(&campus.ways[index])).collect();
    for joint in ground::joints(&campus.ways, index) {
        top.extend(joint.sides().map(|[a, b]| [joint.centre, a, b]));
    }
    top.extend(ground::floors_of(campus, index, campus.airspace()).map(|floor| floor.corners));
    let underside = top.iter().map(|triangle| triangle.map(|corner| corner - Vec3::Y * DECK_DEPTH));
    let railings =
        ground::railings(campus, index, campus.airspace()).into_iter().flat_map(|foot| upright(foot, RAILING_HEIGHT));
    meshes(top.iter().copied().chain(underside), railings)
}

fn underpass(campus: &Campus, index: usize) -> Vec<ColliderShape> {
    let way = &campus.ways[index];
    let rect = way.rect().grown(2.0 * way.width);
    let floors: Vec<_> = ground::floors_of(campus, index, rect).map(|floor| floor.corners).collect();
    let roofed = floors.iter().filter(|_| way.tier == Tier::Tunnel);
    let ceilings = roofed.map(|floor| floor.map(|corner| corner + Vec3::Y * TUNNEL_HEIGHT));
    let walls = ground::walls(campus, index, rect);
    let faces = walls.iter().flat_map(|wall| quad([wall.foot[0], wall.foot[1], wall.top[1], wall.top[0]]));
    let railings = walls.iter().filter(|wall| wall.railed).flat_map(|wall| upright(wall.top, RAILING_HEIGHT));
    meshes(floors.iter().copied().chain(ceilings).chain(faces), railings)
}

fn barrier(barrier: &Barrier, terrain: &Terrain) -> Vec<ColliderShape> {
    let tops =
        ground::flanks(barrier, terrain).into_iter().map(|pair| pair.map(|foot| foot + Vec3::Y * barrier.height));
    let tops: Vec<[Vec3; 2]> = tops.collect();
    let outline: Vec<Vec3> =
        tops.iter().map(|pair| pair[0]).chain(tops.iter().rev().map(|pair| pair[1])).chain([tops[0][0]]).collect();
    let buried = if barrier.floor.is_some() { 0.0 } else { BURIED };
    let sides = strips::segments(&outline).flat_map(|top| upright(top, -barrier.height - buried));
    match barrier.kind {
        BarrierKind::Fence | BarrierKind::Gate | BarrierKind::Works => meshes([], sides),
        _ => meshes(sides.chain(ribbon(&tops)), []),
    }
}
