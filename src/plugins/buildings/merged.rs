//! Buildings merged into one mesh for each tile.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use bevy::prelude::*;

use crate::{
    campus::{Bounded, Campus, Rect},
    geometry::{Detail, MeshData, buildings},
    io::scene::Scene,
    plugins::{
        shared::{ActiveScene, Highlights},
        tiles::{TileLayout, TileRequest, Tiles},
    },
    render::{
        DrawItem, Quality, RenderContext, View,
        solid::{DISTANT_SOLID, FAR_SOLID, SOLID},
    },
};

const SMALLEST_TILE: f32 = 48.0;
const LARGEST_TILE: f32 = 6144.0;
/// The sides in metres from which a tile has middling detail, and little detail.
const MIDDLE_TILE: f32 = 96.0;
const FAR_TILE: f32 = 192.0;
/// Metres from which a building is a plain shape in flat colours.
const DISTANT_FROM: f32 = 700.0;
/// Metres within which the low level shows masonry and rooms, for each unit of [`View::lod_factor`].
const CLOSE_AT_LOW: f32 = 32.0;
/// About how many pixels a tile's side covers when it is at its nearest.
const TILE_PIXELS: f32 = 550.0;
/// A building that would cover fewer pixels than this is left out.
const FEWEST_PIXELS: f32 = 1.8;
/// Metres past the campus's extent that a building's centre may lie, and metres that it may lie from its own ground.
const EXTENT_MARGIN: f32 = 1000.0;
const CENTRE_MARGIN: f32 = 200.0;

/// What the tiles hold, and which buildings they must not show.
#[derive(Resource)]
pub(super) struct MergedBuildings {
    /// As the scene opened, so that no edit has a tile built again.
    campus: Campus,
    /// The indices of those that are drawn by themselves.
    pub(crate) separate: BTreeSet<usize>,
}

pub(super) struct BuildingTile {
    mesh: Option<DrawItem>,
    /// Round its buildings, if they are built at their finest.
    near: Option<Rect>,
    /// Each building's index, and its share of the mesh's indices.
    ranges: Vec<(usize, Range<u32>)>,
}

pub(super) fn remember_opened(mut commands: Commands, scene: Res<ActiveScene>) {
    commands
        .insert_resource(MergedBuildings { campus: scene.campus.clone(), separate: separate(&scene, &scene.campus) });
}

pub(super) fn find_separate(scene: Res<ActiveScene>, mut merged: ResMut<MergedBuildings>) {
    merged.separate = separate(&scene, &merged.campus);
}

fn separate(scene: &Scene, opened: &Campus) -> BTreeSet<usize> {
    let photographed: BTreeSet<&String> = scene.file.photographed().collect();
    let separate = scene.campus.buildings.iter().enumerate().filter(|(i, building)| {
        let edited = opened.buildings.get(*i).is_none_or(|before| !Arc::ptr_eq(before, building));
        edited || photographed.contains(&building.id)
    });
    separate.map(|(i, _)| i).collect()
}

pub(super) fn queue_tiles(
    scene: Res<ActiveScene>,
    merged: Res<MergedBuildings>,
    highlights: Res<Highlights>,
    (view, context): (Res<View>, Res<RenderContext>),
    mut tiles: Tiles<BuildingTile>,
) {
    let (opened, within) = (merged.campus.clone(), merged.campus.extent.grown(EXTENT_MARGIN));
    let layout = TileLayout { smallest: SMALLEST_TILE, largest: LARGEST_TILE, within, casts_shadows: true };
    tiles.update(&layout, move |request| build_tile(request, &opened));
    tiles.queue_with(|tile, items| {
        let Some(whole) = &tile.mesh else { return };
        let is_close = |rect: Rect| {
            context.quality != Quality::Low
                || view.lod_distance(rect.clamp(view.eye.xz())) < CLOSE_AT_LOW * view.lod_factor
        };
        let material = if tile.near.is_some_and(is_close) { SOLID.clone() } else { whole.material.clone() };
        let (whole, mut start) = (DrawItem { material, ..whole.clone() }, 0);
        for (i, range) in &tile.ranges {
            let hidden = *i >= scene.campus.buildings.len() || merged.separate.contains(i);
            let highlight = highlights.of(*i);
            if hidden || highlight > 0 {
                items.push(DrawItem { indices: start..range.start, ..whole.clone() });
                items.extend((!hidden).then(|| DrawItem { indices: range.clone(), highlight, ..whole.clone() }));
                start = range.end;
            }
        }
        items.push(DrawItem { indices: start..whole.indices.end, ..whole.clone() });
    });
}

fn build_tile(request: &TileRequest, campus: &Campus) -> BuildingTile {
    let detail = match request.lod_side() {
        ..MIDDLE_TILE => Detail::Near,
        ..FAR_TILE => Detail::Middle,
        _ => Detail::Far,
    };
    let is_distant = request.is_beyond(DISTANT_FROM);
    let metres_per_pixel = request.lod_distance() / request.lod_factor / TILE_PIXELS;
    let (mut mesh, mut ranges) = (MeshData::default(), Vec::new());
    for i in campus.buildings.indices_in(request.tile.grown(CENTRE_MARGIN)) {
        let building = &campus.buildings[i];
        let size = || building.rect().size().max_element().max(building.height);
        if request.tile.holds(building.centre) && size() > FEWEST_PIXELS * metres_per_pixel {
            let start = mesh.triangles.len() as u32 * 3;
            if is_distant {
                buildings::distant::add(&mut mesh, campus, building, metres_per_pixel);
            } else {
                buildings::add(&mut mesh, campus, building, detail);
            }
            ranges.push((i, start..mesh.triangles.len() as u32 * 3));
        }
    }
    let rects = ranges.iter().map(|(i, _)| campus.buildings[*i].rect());
    let near = rects.reduce(Rect::union).filter(|_| detail == Detail::Near);
    BuildingTile {
        mesh: request.context.upload(&mesh, if is_distant { &DISTANT_SOLID } else { &FAR_SOLID }),
        near,
        ranges,
    }
}
