//! Trees as copies of a few models. The game turns leaves to the eye; here they are fixed cards.

use std::f32::consts::{FRAC_PI_3, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{MeshBuilder, NodeGroup, Vertex, builder, materials::MaterialKey, to_millimetres};
use crate::{
    campus::{Campus, Terrain, Tree, TreeKind, seed},
    formats::model::Node,
    geometry::trees::{LeafSprite, TreeMeshes},
};

/// Models of each kind of tree.
const VARIETIES: u32 = 6;

pub(crate) fn group(campus: &Campus) -> NodeGroup {
    let (mut group, mut models) = (NodeGroup::default(), Vec::new());
    for tree in campus.trees.iter() {
        let typical = typical(tree.kind, seed::mix(tree.seed, 1) % VARIETIES);
        let (width, height) = (tree.radius / typical.radius, tree.height / typical.height);
        let place = Affine3A::from_scale_rotation_translation(
            to_millimetres(Vec3::new(width, height, width)),
            Quat::from_rotation_y(seed::unit(tree.seed, 2) * TAU),
            campus.terrain.point(tree.at),
        );
        group.add_shared(&mut models, typical, model, Node { place, ..Node::default() });
    }
    group
}

fn typical(kind: TreeKind, variety: u32) -> Tree {
    let (height, radius) = match kind {
        TreeKind::Broadleaf => (12.0, 4.2),
        TreeKind::Conifer => (16.0, 3.4),
        TreeKind::Blossom => (6.5, 3.2),
    };
    Tree { at: Vec2::ZERO, kind, height, radius, seed: seed::mix(variety, kind as u32), invented: false }
}

fn model(tree: &Tree) -> MeshBuilder {
    let mut meshes = TreeMeshes::default();
    // As the game draws it from a little way off: the trunk, the whole crown and the larger clumps.
    meshes.add(tree, &Terrain::flat(), 11.0 * tree.radius, 1.0);
    let mut mesh = builder(&meshes.wood, Vec3::ZERO);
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

/// Both faces share normals that point out of the crown, so that it is shaded as one round mass.
fn add_card(mesh: &mut MeshBuilder, clump: &LeafSprite, crown: &LeafSprite, turn: Quat) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from).map(|corner| {
        let position = clump.centre + turn * (corner * clump.reach).extend(0.0);
        let normal = ((position - crown.centre).normalize_or_zero() + Vec3::Y * 1.2).normalize();
        Vertex { position, normal, uv: clump.sprite.uv(corner) }
    }));
    for face in [[0, 1, 2], [0, 2, 3], [2, 1, 0], [3, 2, 0]] {
        mesh.add_triangle(MaterialKey::Leaves(crown.colour), face.map(|i| first + i));
    }
}
