//! An entity for each building that is near the eye or drawn by itself.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;
use image::RgbaImage;

use super::merged::MergedBuildings;
use crate::{
    campus::{Bounded, Building, Campus, Rect},
    formats::typeface::Typeface,
    geometry::{
        Detail,
        buildings::{self, FacadePhoto},
        lettering,
    },
    io::scene::Scene,
    plugins::shared::{ActiveScene, Highlights, Notice, SceneScoped},
    render::{
        DrawItem, DrawList, RenderContext, View,
        solid::{PICTURED, SOLID},
    },
};

/// Metres within which signs can be read, for each unit of [`View::lod_factor`].
const SIGN_RANGE: f32 = 70.0;

/// Metres within which sills and the like are drawn, likewise.
const FITTING_RANGE: f32 = 22.0;

/// One of the campus's buildings. The entity lasts for as long as the building is near the eye or drawn by itself.
#[derive(Component)]
#[require(SceneScoped)]
pub struct BuildingInstance {
    /// Its place among the campus's buildings.
    pub index: usize,
    /// Its source id, such as `way/123`.
    pub id: String,
    /// As its other components show it.
    building: Arc<Building>,
}

/// The boards over a near building's doors.
#[derive(Component)]
pub(super) struct Signs(Option<DrawItem>);

/// A building's sills and the like, made when the eye first comes close.
#[derive(Component)]
pub(super) struct Fittings(Option<DrawItem>);

/// What is drawn in place of the building's share of a tile.
#[derive(Component)]
pub(super) struct SeparateMesh(Vec<DrawItem>);

/// Fonts for all the names on the campus, found when the first sign is drawn.
#[derive(Resource, Default)]
pub(super) struct SignTypeface(Option<Typeface>);

pub(super) fn forget_typeface(mut typeface: ResMut<SignTypeface>) {
    typeface.0.take();
}

pub(super) fn spawn_and_despawn(
    mut commands: Commands,
    scene: Res<ActiveScene>,
    view: Res<View>,
    context: Res<RenderContext>,
    merged: Res<MergedBuildings>,
    mut typeface: ResMut<SignTypeface>,
    existing: Query<(Entity, &BuildingInstance, Has<Signs>, Has<SeparateMesh>)>,
    mut notices: MessageWriter<Notice>,
) {
    let range = (SIGN_RANGE * view.lod_factor - view.altitude).max(0.0);
    let near: BTreeSet<usize> = scene.campus.buildings.indices_in(Rect::around(view.eye.xz(), range)).collect();
    if typeface.0.is_none() && !near.is_empty() {
        typeface.0 = scene.sign_typeface();
    }
    let mut unwanted: BTreeMap<_, _> = existing.iter().map(|own| ((own.1.index, &own.1.id), own)).collect();
    for &index in near.union(&merged.separate) {
        let building = &scene.campus.buildings[index];
        let kept = unwanted.remove(&(index, &building.id));
        let id = kept.map_or_else(|| commands.spawn_empty().id(), |(id, ..)| id);
        let mut entity = commands.entity(id);
        let (has_signs, has_mesh) = match kept {
            Some((_, own, has_signs, has_mesh)) if Arc::ptr_eq(&own.building, building) => (has_signs, has_mesh),
            _ => {
                let instance = BuildingInstance { index, id: building.id.clone(), building: building.clone() };
                entity.insert(instance).remove::<(Signs, Fittings, SeparateMesh)>();
                (false, false)
            }
        };
        match (near.contains(&index), has_signs) {
            (true, false) if let Some(typeface) = &typeface.0 => {
                _ = entity.insert(Signs(signs(&context, &scene, typeface, building)))
            }
            (false, true) => _ = entity.remove::<Signs>(),
            _ => {}
        }
        if merged.separate.contains(&index) && !has_mesh {
            let photos = scene.facade_photos(index).unwrap_or_else(|error| {
                notices.write(Notice::failure("Could not show a facade photo", &error));
                Vec::new()
            });
            entity.insert(SeparateMesh(separate_mesh(&context, &scene.campus, building, photos)));
        }
    }
    unwanted.into_values().for_each(|(id, ..)| commands.entity(id).despawn());
}

pub(super) fn queue_fittings(
    mut commands: Commands,
    scene: Res<ActiveScene>,
    view: Res<View>,
    context: Res<RenderContext>,
    highlights: Res<Highlights>,
    near: Query<(Entity, &BuildingInstance, Option<&Fittings>)>,
    mut list: ResMut<DrawList>,
) {
    for (entity, BuildingInstance { index, id, building }, fittings) in &near {
        let is_close = view.lod_distance(building.rect().clamp(view.eye.xz())) < FITTING_RANGE * view.lod_factor;
        if !is_close || scene.file.photographed().any(|own| own == id) {
            continue;
        }
        let item = fittings.map(|fittings| fittings.0.clone()).unwrap_or_else(|| {
            let item = context.upload(&buildings::fittings(&scene.campus, building), &SOLID);
            commands.entity(entity).insert(Fittings(item.clone()));
            item
        });
        list.items.extend(item.map(|item| DrawItem { highlight: highlights.of(*index), ..item }));
    }
}

pub(super) fn queue_entities(
    highlights: Res<Highlights>,
    signs: Query<&Signs>,
    meshes: Query<(&BuildingInstance, &SeparateMesh)>,
    mut list: ResMut<DrawList>,
) {
    list.items.extend(signs.iter().filter_map(|signs| signs.0.clone()));
    for (building, mesh) in &meshes {
        let highlight = highlights.of(building.index);
        list.items.extend(mesh.0.iter().map(|item| DrawItem { highlight, ..item.clone() }));
    }
}

fn separate_mesh(
    context: &RenderContext,
    campus: &Campus,
    building: &Building,
    photos: Vec<FacadePhoto>,
) -> Vec<DrawItem> {
    let (mesh, faces) = buildings::with_photos(campus, building, Detail::Near, &photos);
    let worn =
        faces.iter().zip(photos).filter_map(|(faces, photo)| context.upload_textured(faces, &PICTURED, photo.picture));
    context.upload(&mesh, &SOLID).into_iter().chain(worn).collect()
}

fn signs(context: &RenderContext, scene: &Scene, typeface: &Typeface, building: &Building) -> Option<DrawItem> {
    let sign = buildings::signs(building).filter(|_| scene.file.photographed().all(|own| *own != building.id))?;
    let board = lettering::sign(typeface, &sign.text)?;
    context.upload_textured(&sign.faces(aspect(&board)), &PICTURED, board)
}

fn aspect(picture: &RgbaImage) -> f32 {
    picture.width() as f32 / picture.height() as f32
}
