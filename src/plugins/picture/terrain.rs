//! The ground, out to the horizon.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    PictureSystems,
    frame::{Frame, Piece},
    materials::Material,
    tiles::{Job, Layout, Tile, Tiles},
    vertices,
};
use crate::{
    campus::Rect,
    formats::geodesy::LatLon,
    geometry::ground::{TILE_TEXELS, paint, relief},
    plugins::stage::Quality,
};

const LAYOUT: Layout =
    Layout { casts: false, leaf: 32.0, largest: 32_768.0, within: Rect { min: Vec2::MIN, max: Vec2::MAX } };
/// Metres round a building that it shades or lights.
const INFLUENCE: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, list_ground.in_set(PictureSystems::List));
}

fn list_ground(mut tiles: Tiles, mut frame: ResMut<Frame>, mut drape: Local<Option<(Rect, wgpu::TextureView)>>) {
    if tiles.changes.new_scene {
        *drape = tiles.stage.drape.as_ref().map(|drape| {
            let corner = |lat, lon| tiles.stage.campus.frame.local(LatLon { lat, lon });
            let bounds = drape.bounds;
            let place = Rect { min: corner(bounds.north, bounds.west), max: corner(bounds.south, bounds.east) };
            let (scale, offset) = (place.size().recip(), -place.min / place.size());
            frame.environment.drape = Vec4::new(scale.x, scale.y, offset.x, offset.y);
            (place, tiles.materials.gpu.texture(vec![drape.image.clone()]))
        });
    }
    tiles.outdate(&LAYOUT, |changes| &changes.edited, INFLUENCE);
    let drape = drape.clone();
    // A hill out of view may stand in a projector's beam.
    let layout = Layout { casts: !tiles.stage.file.projectors.is_empty(), ..LAYOUT };
    tiles.draw(&layout, Arc::new(move |job| build(job, drape.as_ref())));
}

fn build(job: &Job, drape: Option<&(Rect, wgpu::TextureView)>) -> Tile {
    let gpu = &job.materials.gpu;
    let cover = paint(&job.campus, job.tile);
    let (points, triangles) = relief(&job.campus.terrain, job.tile);
    let mesh = vertices::ground(gpu, &points, &triangles, cover.textures[0].width() as f32);
    let drape = drape.filter(|(place, _)| place.overlaps(job.tile)).map(|(_, view)| view.clone());
    // Land with nothing mapped has a small texture, whose texels the plain far ground would show.
    let is_smooth = cover.wet || cover.sporting || (cover.textures[0].width() as usize) < TILE_TEXELS;
    let material = if is_smooth && drape.is_none() && job.materials.quality == Quality::Low && job.nearest > 600.0 {
        Material::DistantGround
    } else if cover.wet || drape.is_some() {
        Material::RichGround
    } else if cover.sporting {
        Material::SportsGround
    } else if job.nearest > 0.0 {
        Material::FarGround
    } else {
        Material::Ground
    };
    let views: Vec<_> = cover.textures.into_iter().map(|image| gpu.texture(vec![image])).chain(drape).collect();
    let pieces = mesh.map(|mesh| Piece::new(material, mesh, Some(job.materials.pictures(&views))));
    Tile { pieces: pieces.into_iter().collect(), ..default() }
}
