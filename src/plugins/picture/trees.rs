//! The campus's trees and shrubs, and the woods round it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    PictureSystems,
    frame::Piece,
    materials::Material,
    tiles::{Job, Layout, Tile, Tiles},
    vertices,
};
use crate::{
    campus::Rect,
    geometry::{ground::scenery, shrubs, textures::SpriteOutline, trees::TreeMeshes},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (list_trees, list_shrubs).in_set(PictureSystems::List));
}

fn list_trees(mut tiles: Tiles) {
    let layout =
        Layout { casts: true, leaf: 32.0, largest: 2048.0, within: tiles.scene.campus.extent.grown(scenery::WOODED) };
    tiles.outdate(&layout, |changes| &changes.furnished, 0.0);
    tiles.draw(&layout, Arc::new(build));
}

fn build(job: &Job) -> Tile {
    let beyond = scenery::trees(&job.campus, job.tile);
    let mut grove = TreeMeshes::default();
    for tree in job.campus.trees.within(job.tile).filter(|tree| job.tile.holds(tree.at)).chain(&beyond) {
        grove.add(tree, &job.campus.terrain, job.coarseness().1, job.sharpness);
    }
    let gpu = &job.materials.gpu;
    let (leaves, outline) = match job.nearest {
        _ if job.is_beyond(1000.0) => (Material::DistantLeaves, SpriteOutline::Speck),
        0.0 => (Material::Leaves, SpriteOutline::Close),
        _ => (Material::Leaves, SpriteOutline::Loose),
    };
    let meshes =
        [(Material::Solid, vertices::solid(gpu, &grove.wood)), (leaves, vertices::leaves(gpu, &grove.clumps, outline))];
    let pieces = meshes.into_iter().filter_map(|(material, mesh)| Some(Piece::new(material, mesh?, None)));
    Tile { pieces: pieces.collect(), ..default() }
}

fn list_shrubs(mut tiles: Tiles) {
    let within = if tiles.scene.file.look.has_shrubs() { tiles.scene.campus.extent } else { Rect::EMPTY };
    let layout = Layout { casts: true, leaf: shrubs::RANGE / 2.0, largest: shrubs::RANGE / 2.0, within };
    tiles.outdate(&layout, |changes| &changes.edited, 2.0);
    let build = |job: &Job| {
        let mesh = vertices::leaves(
            &job.materials.gpu,
            &shrubs::plant(&job.campus, job.tile, job.sharpness),
            SpriteOutline::Loose,
        );
        Tile { pieces: Vec::from_iter(mesh.map(|mesh| Piece::new(Material::Leaves, mesh, None))), ..default() }
    };
    tiles.draw(&layout, Arc::new(build));
}
