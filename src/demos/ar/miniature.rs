//! A campus as an architect's model: on a wooden base, with plain trees and nothing too small to see.

use std::sync::Arc;

use anyhow::{Result, ensure};
use bevy::{math::Affine3A, prelude::*};

use crate::{
    campus::{Campus, LodModel, Rect, TreeKind, seed},
    demos::modelling,
    formats::{model::Model, style::Colour},
    geometry::{MeshData, Skin, export},
    io::{
        glb,
        scene::{self, OpenRequest},
    },
};

/// How far the faces may stray when they are thinned, as a share of the whole.
const ERROR: f32 = 1e-3;
const MOST_TREES: usize = 4000;
const WOOD: Colour = Colour([150, 108, 70]);

/// With the campus's name.
pub(crate) fn make(request: &OpenRequest) -> Result<(String, Model)> {
    let mut scene = scene::load(request, &|_, _| {})?;
    ensure!(!scene.file.layers.is_empty(), "{} has no map to make a miniature of", request.path.display());
    let mut dressing = MeshData::default();
    add_base(&mut dressing, &scene.campus);
    add_trees(&mut dressing, &scene.campus);
    (scene.campus.trees, scene.campus.props) = default();
    let whole = LodModel::new(Arc::new(glb::model(&scene)?));
    let mut model = whole.level(whole.level_within(ERROR * whole.size())).clone();
    modelling::add(&mut model, modelling::coloured(&dressing), default());
    Ok((scene.campus.name.clone(), model))
}

/// Its sides rise to the ground's edge.
fn add_base(mesh: &mut MeshData, campus: &Campus) {
    const STEPS: usize = 96;
    let Rect { min, max } = export::tiles(campus).into_iter().fold(Rect::EMPTY, |all, (_, tile)| all.union(tile));
    let corners = [min, min.with_y(max.y), max, min.with_x(max.x), min];
    let along = |side: &[Vec2], step: usize| campus.terrain.point(side[0].lerp(side[1], step as f32 / STEPS as f32));
    let inside = (0..STEPS * STEPS)
        .map(|i| min + (max - min) * UVec2::new((i % STEPS) as u32, (i / STEPS) as u32).as_vec2() / (STEPS - 1) as f32);
    let foot = inside.map(|at| campus.terrain.height(at)).fold(f32::MAX, f32::min) - 0.015 * min.distance(max);
    let paint = Skin::Plain.paint(WOOD);
    for side in corners.windows(2) {
        for step in 0..STEPS {
            let (from, to) = (along(side, step), along(side, step + 1));
            mesh.face(&[from.with_y(foot), to.with_y(foot), to, from], paint);
        }
    }
    // It shows through any crack that thinning leaves in the ground.
    mesh.face(&[0, 1, 2, 3].map(|i| Vec3::new(corners[i].x, foot, corners[i].y)), paint);
}

fn add_trees(mesh: &mut MeshData, campus: &Campus) {
    for tree in campus.trees.iter().step_by(campus.trees.len().div_ceil(MOST_TREES).max(1)) {
        let round = [[0.0, 0.15], [1.0, 0.45], [0.75, 0.85], [0.0, 1.0]];
        let (profile, colour): (&[_], _) = match tree.species.kind() {
            TreeKind::Broadleaf | TreeKind::Palm => (&round, [96.0, 134.0, 66.0]),
            TreeKind::Conifer => (&[[1.0, 0.05], [0.0, 1.0]], [58.0, 100.0, 68.0]),
            TreeKind::Blossom => (&round, [222.0, 176.0, 186.0]),
        };
        let colour = Colour(colour.map(|channel: f32| (channel * (0.8 + 0.3 * seed::unit(tree.seed, 1))) as u8));
        let place = Affine3A::from_scale_rotation_translation(
            Vec3::new(tree.radius, tree.height, tree.radius),
            Quat::from_rotation_y(6.0 * seed::unit(tree.seed, 2)),
            campus.terrain.point(tree.at),
        );
        mesh.lathe(place, profile, 5, Skin::Plain.paint(colour));
    }
}
