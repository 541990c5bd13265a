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
    geometry::ground::{RareSurfaces, SplatMap, TILE_TEXELS, paint, relief},
    plugins::shared::Quality,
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
        *drape = tiles.scene.drape.as_ref().map(|drape| {
            let corner = |lat, lon| tiles.scene.campus.frame.local(LatLon { lat, lon });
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
    let layout = Layout { casts: !tiles.scene.file.projectors.is_empty(), ..LAYOUT };
    tiles.draw(&layout, Arc::new(move |job| build(job, drape.as_ref())));
}

/// Each triangle is drawn with the cheapest material that shows all that lies on it.
fn build(job: &Job, drape: Option<&(Rect, wgpu::TextureView)>) -> Tile {
    let gpu = &job.materials.gpu;
    let cover = paint(&job.campus, job.tile);
    let (points, triangles) = relief(&job.campus.terrain, job.tile);
    let drape = drape.filter(|(place, _)| place.overlaps(job.tile));
    let sort = |triangle: [u32; 3]| {
        let place = Rect::of_points(triangle.map(|i| points[i as usize].position.xz()));
        let is_draped = drape.is_some_and(|(draped, _)| draped.overlaps(place));
        (if is_draped { Material::RichGround } else { material(job, &cover, place) }, triangle)
    };
    let mut sorted: Vec<_> = triangles.into_iter().map(sort).collect();
    sorted.sort_by_key(|&(material, _)| material);
    let triangles: Vec<_> = sorted.iter().map(|&(_, triangle)| triangle).collect();
    let Some(mesh) = vertices::ground(gpu, &points, &triangles, cover.textures[0].width() as f32) else {
        return default();
    };
    let painted = cover.textures.into_iter().map(|image| gpu.texture(vec![image]));
    let views: Vec<_> = painted.chain(drape.map(|(_, view)| view.clone())).collect();
    let (whole, mut end) = (Piece::new(Material::Ground, mesh, Some(job.materials.pictures(&views))), 0);
    let piece = |run: &[(Material, [u32; 3])]| {
        let start = end;
        end += 3 * run.len() as u32;
        Piece { material: run[0].0, indices: start..end, ..whole.clone() }
    };
    Tile { pieces: sorted.chunk_by(|a, b| a.0 == b.0).map(piece).collect(), ..default() }
}

fn material(job: &Job, cover: &SplatMap, place: Rect) -> Material {
    let is_beyond = |metres| job.materials.quality == Quality::Low && job.nearest > metres;
    if is_beyond(2000.0) && !cover.is_mapped(place) {
        return Material::Outland;
    }
    // Land with nothing mapped has a small texture, whose texels the plain far ground would show.
    let is_coarse = (cover.textures[0].width() as usize) < TILE_TEXELS;
    match cover.rarest(place) {
        rarest if is_beyond(600.0) && (is_coarse || rarest.is_some()) => Material::DistantGround,
        Some(RareSurfaces::Water) => Material::RichGround,
        Some(RareSurfaces::Sport) => Material::SportsGround,
        None if job.nearest > 0.0 => Material::FarGround,
        None => Material::Ground,
    }
}
