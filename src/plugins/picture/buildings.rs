//! Buildings. Tiles hold them as the scene opened; one that has since been edited is drawn by itself in their place.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use bevy::prelude::*;

use super::{
    PictureSystems,
    frame::Piece,
    materials::{Material, Materials},
    props::solid,
    tiles::{Job, Layout, Tile, Tiles},
    vertices,
};
use crate::{
    campus::{Bounded, Building, Campus, Rect},
    geometry::{Detail, MeshData, buildings, lettering::Typeface},
    io::{self, scene::Scene},
    plugins::shared::Highlights,
};

/// Metres within which signs can be read.
const SIGN_RANGE: f32 = 70.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (list_buildings, list_signs).in_set(PictureSystems::List));
}

/// The pieces of single buildings by index, each with the building that they show.
#[derive(Default)]
struct Singles(BTreeMap<usize, (Arc<Building>, Vec<Piece>)>);

impl Singles {
    /// Keeps exactly the buildings in `indices`, building those that are new or have changed.
    fn keep(&mut self, campus: &Campus, indices: impl Iterator<Item = usize>, build: impl Fn(&Building) -> Vec<Piece>) {
        let mut old = std::mem::take(&mut self.0);
        for (i, building) in indices.map(|i| (i, &campus.buildings[i])) {
            let kept = old.remove(&i).filter(|(shown, _)| Arc::ptr_eq(shown, building));
            self.0.insert(i, kept.unwrap_or_else(|| (building.clone(), build(building))));
        }
    }
}

fn list_buildings(
    mut tiles: Tiles,
    highlights: Res<Highlights>,
    mut opened: Local<Option<Campus>>,
    mut singles: Local<Singles>,
) {
    if tiles.changes.new_scene {
        *opened = Some(tiles.scene.campus.clone());
    }
    let Some(opened) = opened.clone() else { return };
    let (scene, materials) = (&**tiles.scene, &*tiles.materials);
    if tiles.changes.new_scene || tiles.changes.buildings {
        let apart = scene.campus.buildings.iter().enumerate().filter(|(i, building)| {
            let edited = opened.buildings.get(*i).is_none_or(|before| !Arc::ptr_eq(before, building));
            edited || scene.file.facade_photos.contains_key(&building.id)
        });
        singles.keep(&scene.campus, apart.map(|(i, _)| i), |building| single(scene, materials, building));
    }
    let count = scene.campus.buildings.len();
    let layout = Layout { casts: true, leaf: 48.0, largest: 6144.0, within: opened.extent.grown(1000.0) };
    tiles.update(&layout, Arc::new(move |job| build(job, &opened)));

    let highlight = |i| highlights.of(i);
    tiles.each_shown(|tile, pieces| {
        let Some(whole) = tile.pieces.first() else { return };
        let mut start = 0;
        for (i, span) in &tile.spans {
            let hidden = *i >= count || singles.0.contains_key(i);
            if hidden || highlight(*i) > 0 {
                pieces.push(Piece { indices: start..span.start, ..whole.clone() });
                pieces.extend((!hidden).then(|| Piece {
                    indices: span.clone(),
                    highlight: highlight(*i),
                    ..whole.clone()
                }));
                start = span.end;
            }
        }
        pieces.push(Piece { indices: start..whole.indices.end, ..whole.clone() });
    });
    for (&i, (_, pieces)) in &singles.0 {
        tiles.listed.pieces.extend(pieces.iter().map(|piece| Piece { highlight: highlight(i), ..piece.clone() }));
    }
}

fn build(job: &Job, campus: &Campus) -> Tile {
    let (side, nearest) = job.coarseness();
    let detail = match side {
        ..96.0 => Detail::Near,
        ..192.0 => Detail::Middle,
        _ => Detail::Far,
    };
    let is_distant = job.is_beyond(700.0);
    let pixel = nearest / job.sharpness / 550.0;
    let (mut mesh, mut spans) = (MeshData::default(), Vec::new());
    for i in campus.buildings.indices_in(job.tile.grown(200.0)) {
        let building = &campus.buildings[i];
        if job.tile.holds(building.centre) && building.rect().size().max_element().max(building.height) > 1.8 * pixel {
            let start = mesh.triangles.len() as u32 * 3;
            if is_distant {
                buildings::distant::add(&mut mesh, campus, building, pixel);
            } else {
                buildings::add(&mut mesh, campus, building, detail);
            }
            spans.push((i, start..mesh.triangles.len() as u32 * 3));
        }
    }
    let material = if is_distant { Material::DistantSolid } else { Material::Solid };
    Tile { pieces: Vec::from_iter(solid(&job.materials, &mesh).map(|piece| Piece { material, ..piece })), spans }
}

fn single(scene: &Scene, materials: &Materials, building: &Building) -> Vec<Piece> {
    if !building.stands() {
        return Vec::new();
    }
    let photo = scene.file.facade_photos.get(&building.id).map(|name| scene.picture(name));
    let photo = photo.and_then(|photo| photo.inspect_err(|error| eprintln!("warning: {error:#}")).ok());
    let mut mesh = MeshData::default();
    let Some(photo) = photo else {
        buildings::add(&mut mesh, &scene.campus, building, Detail::Near);
        return solid(materials, &mesh).into_iter().collect();
    };
    let (blank, faces) = buildings::photographed(building, photo.width() as f32 / photo.height() as f32);
    buildings::add(&mut mesh, &scene.campus, &blank, Detail::Near);
    solid(materials, &mesh).into_iter().chain(pictured(materials, &faces, photo)).collect()
}

fn pictured(materials: &Materials, faces: &MeshData, picture: image::RgbaImage) -> Option<Piece> {
    Some(Piece::new(Material::Pictured, vertices::solid(&materials.gpu, faces)?, Some(materials.picture(picture))))
}

fn list_signs(mut tiles: Tiles, mut signs: Local<Singles>, mut typeface: Local<OnceLock<Typeface>>) {
    if tiles.changes.new_scene {
        typeface.take();
    }
    let campus = &tiles.scene.campus;
    let reach = (SIGN_RANGE * tiles.sight.sharpness - tiles.sight.altitude).max(0.0);
    let near = campus.buildings.indices_in(Rect::around(tiles.sight.eye.xz(), reach));
    signs.keep(campus, near, |building| {
        let signed = buildings::signs(building).filter(|_| !tiles.scene.file.facade_photos.contains_key(&building.id));
        let piece = signed.and_then(|sign| {
            let names =
                || campus.buildings.iter().filter_map(|building| building.names.name.as_deref()).collect::<String>();
            let board = typeface.get_or_init(|| io::typeface::for_text(&names())).sign(&sign.text)?;
            pictured(&tiles.materials, &sign.faces(board.width() as f32 / board.height() as f32), board)
        });
        piece.into_iter().collect()
    });
    tiles.listed.pieces.extend(signs.0.values().flat_map(|(_, pieces)| pieces.iter().cloned()));
}
