//! The campus's trees and shrubs, and the woods round it.

mod leaves;

use bevy::prelude::*;

use self::leaves::{DISTANT_LEAVES, LEAVES};
use crate::{
    campus::{Rect, Season},
    geometry::{ground::scenery, scrub, shrubs, textures::SpriteOutline, trees::TreeMeshes},
    plugins::{
        shared::{ActiveScene, Clock},
        tiles::{RegionsEdited, TileLayout, TileRequest, Tiles},
    },
    render::{DrawItem, RegisterMaterial, RenderSystems, solid::SOLID},
};

const SMALLEST_TREE_TILE: f32 = 32.0;
const LARGEST_TREE_TILE: f32 = 2048.0;
const SHRUB_TILE: f32 = shrubs::RANGE / 2.0;
/// Metres from which a crown is a speck of one colour.
const DISTANT_FROM: f32 = 1000.0;
/// Metres round a building within which shrubs follow it.
const SHRUB_MARGIN: f32 = 2.0;

/// Draws trees and shrubs in tiles.
pub struct VegetationPlugin;

impl Plugin for VegetationPlugin {
    fn build(&self, app: &mut App) {
        app.register_material(&LEAVES)
            .register_material(&DISTANT_LEAVES)
            .add_message::<RegionsEdited>()
            .add_systems(Update, (queue_trees, queue_shrubs).in_set(RenderSystems::Queue));
    }
}

fn queue_trees(scene: Res<ActiveScene>, clock: Res<Clock>, mut tiles: Tiles) {
    let within = scene.campus.extent.grown(scenery::WOODED);
    let layout = TileLayout { smallest: SMALLEST_TREE_TILE, largest: LARGEST_TREE_TILE, within, casts_shadows: true };
    tiles.invalidate(&layout, |edited| &edited.scenery, 0.0);
    tiles.follow_seasons();
    let season = scene.season(&clock);
    tiles.update(&layout, move |request| build_trees(request, &season));
    tiles.queue();
}

fn build_trees(request: &TileRequest, season: &Season) -> Vec<DrawItem> {
    let TileRequest { campus, context, tile, .. } = request;
    let beyond = scenery::trees(campus, *tile);
    let mut meshes = TreeMeshes::default();
    for tree in campus.trees.within(*tile).filter(|tree| tile.holds(tree.at)).chain(&beyond) {
        meshes.add(tree, season, &campus.terrain, request.lod_distance(), request.lod_factor);
    }
    let (material, outline) = match request.nearest {
        _ if request.is_beyond(DISTANT_FROM) => (&DISTANT_LEAVES, SpriteOutline::Speck),
        0.0 => (&LEAVES, SpriteOutline::Close),
        _ => (&LEAVES, SpriteOutline::Loose),
    };
    let wood = context.upload(&meshes.wood, &SOLID);
    wood.into_iter().chain(leaves::upload(&context.gpu, &meshes.clumps, &meshes.cards, outline, material)).collect()
}

fn queue_shrubs(scene: Res<ActiveScene>, clock: Res<Clock>, mut tiles: Tiles) {
    let within = if scene.file.look.has_shrubs() { scene.campus.extent } else { Rect::EMPTY };
    let layout = TileLayout { smallest: SHRUB_TILE, largest: SHRUB_TILE, within, casts_shadows: true };
    tiles.invalidate(&layout, |edited| &edited.all, SHRUB_MARGIN);
    tiles.follow_seasons();
    let season = scene.season(&clock);
    tiles.update(&layout, move |TileRequest { campus, context, tile, lod_factor, .. }| {
        let plants = [shrubs::plant, scrub::plant];
        let clumps = plants.map(|plant| plant(campus, &season, *tile, *lod_factor)).concat();
        Vec::from_iter(leaves::upload(&context.gpu, &clumps, &[], SpriteOutline::Loose, &LEAVES))
    });
    tiles.queue();
}
