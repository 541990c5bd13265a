//! Trees as copies of a few models. The game turns leaves to the eye; here they are fixed cards.

use std::f32::consts::{FRAC_PI_3, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};
use rustc_hash::FxHashSet;

use super::{MeshBuilder, NodeGroup, Vertex, builder, materials::MaterialKey, to_millimetres};
use crate::{
    campus::{Campus, Season, Terrain, Tree, seed},
    formats::{model::Node, style::Colour},
    geometry::trees::{LeafCard, LeafSprite, TreeMeshes},
};

/// Models that the species divide between them. Each has at least one.
const MODELS: usize = 18;

pub(crate) fn group(campus: &Campus, season: &Season) -> NodeGroup {
    let (mut group, mut models) = (NodeGroup::default(), Vec::new());
    let species: FxHashSet<_> = campus.trees.iter().map(|tree| tree.species).collect();
    let varieties = (MODELS / species.len().max(1)).clamp(1, 6) as u32;
    for tree in campus.trees.iter() {
        let variety = seed::mix(seed::mix(tree.seed, 1) % varieties, tree.species as u32);
        let typical = Tree::grown(Vec2::ZERO, tree.species, 0.45, variety);
        let (width, height) = (tree.radius / typical.radius, tree.height / typical.height);
        let place = Affine3A::from_scale_rotation_translation(
            to_millimetres(Vec3::new(width, height, width)),
            Quat::from_rotation_y(seed::unit(tree.seed, 2) * TAU),
            campus.terrain.point(tree.at),
        );
        group.add_shared(&mut models, typical, |tree| model(tree, season), Node { place, ..Node::default() });
    }
    group
}

fn model(tree: &Tree, season: &Season) -> MeshBuilder {
    let mut meshes = TreeMeshes::default();
    // As the game draws it from a little way off: the trunk, the whole crown and the larger clumps.
    meshes.add(tree, season, &Terrain::flat(), 11.0 * tree.radius, 1.0);
    let mut mesh = builder(&meshes.wood, Vec3::ZERO);
    for LeafCard { corners, sprite, places, heart, colour, .. } in meshes.cards {
        add_faces(&mut mesh, corners, places.map(|place| sprite.uv(place)), heart, colour);
    }
    let Some((crown, clumps)) = meshes.clumps.split_last() else { return mesh };
    for turn in [0.0, FRAC_PI_3, 2.0 * FRAC_PI_3] {
        add_card(&mut mesh, crown, crown, Quat::from_rotation_y(turn));
    }
    for clump in clumps {
        // Tipped upwards, so that the crown is closed when seen from above.
        let facing = (clump.outward.normalize_or(Vec3::Y) + Vec3::Y * 0.8).normalize_or(Vec3::Y);
        add_card(&mut mesh, clump, crown, Quat::look_to_rh(-facing, Vec3::new(0.01, 1.0, 0.0).normalize()).inverse());
    }
    mesh
}

fn add_card(mesh: &mut MeshBuilder, clump: &LeafSprite, crown: &LeafSprite, turn: Quat) {
    let places = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    let corners = places.map(|place| clump.centre + turn * (place * clump.reach).extend(0.0));
    add_faces(mesh, corners, places.map(|place| clump.sprite.uv(place)), crown.centre, crown.colour);
}

/// Both faces share normals that point out of the crown, so that it is shaded as one round mass.
fn add_faces(mesh: &mut MeshBuilder, corners: [Vec3; 4], uvs: [Vec2; 4], heart: Vec3, colour: Colour) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners.into_iter().zip(uvs).map(|(position, uv)| Vertex {
        position,
        normal: ((position - heart).normalize_or_zero() + Vec3::Y * 1.2).normalize(),
        uv,
    }));
    for face in [[0, 1, 2], [0, 2, 3], [2, 1, 0], [3, 2, 0]] {
        mesh.add_triangle(MaterialKey::Leaves(colour), face.map(|i| first + i));
    }
}
