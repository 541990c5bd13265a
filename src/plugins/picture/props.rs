//! Street furniture, steps, bridges and barriers, and whatever other plugins ask to have drawn.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    PictureSystems,
    frame::{Listed, Piece},
    materials::{Material, Materials},
    tiles::{Job, Layout, Tile, Tiles},
    vertices,
};
use crate::{
    geometry::{Detail, MeshData, props, structures},
    plugins::shared::{MeshInstance, StaticGeometry},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (list_props, (upload_drawn, list_drawn).chain()).in_set(PictureSystems::List));
}

fn list_props(mut tiles: Tiles) {
    let layout = Layout { casts: true, leaf: 24.0, largest: 768.0, within: tiles.scene.campus.extent.grown(20.0) };
    tiles.outdate(&layout, |changes| &changes.furnished, 0.0);
    tiles.draw(&layout, Arc::new(build));
}

fn build(job: &Job) -> Tile {
    let (side, _) = job.coarseness();
    let detail = match side {
        ..48.0 => Detail::Near,
        ..192.0 => Detail::Middle,
        _ => Detail::Far,
    };
    let (mut mesh, mut halos) = (MeshData::default(), MeshData::default());
    structures::add(&mut mesh, &job.campus, job.tile, detail);
    for prop in job.campus.props.within(job.tile).filter(|prop| job.tile.holds(prop.at)) {
        // From farther, a post is much thinner than a pixel.
        if side < 384.0 {
            props::add(&mut mesh, prop, &job.campus.terrain, detail, job.economies.shared_meshes);
        }
        props::add_halo(&mut halos, prop, &job.campus.terrain);
    }
    let halos = vertices::solid(&job.materials.gpu, &halos).map(|mesh| Piece::new(Material::Halo, mesh, None));
    Tile { pieces: solid(&job.materials, &mesh).into_iter().chain(halos).collect(), ..default() }
}

pub fn solid(materials: &Materials, mesh: &MeshData) -> Option<Piece> {
    Some(Piece::new(Material::Solid, vertices::solid(&materials.gpu, mesh)?, None))
}

#[derive(Component)]
struct Uploaded(Option<Piece>);

fn upload_drawn(
    mut commands: Commands,
    materials: Res<Materials>,
    changed: Query<(Entity, &MeshInstance, Has<StaticGeometry>), Changed<MeshInstance>>,
) {
    for (entity, drawn, casts) in &changed {
        commands.entity(entity).try_insert(Uploaded(solid(&materials, &drawn.0).map(|piece| Piece { casts, ..piece })));
    }
}

fn list_drawn(uploaded: Query<&Uploaded, With<MeshInstance>>, mut listed: ResMut<Listed>) {
    listed.pieces.extend(uploaded.iter().filter_map(|uploaded| uploaded.0.clone()));
}
