//! The ground, out to the horizon.

mod material;

use std::sync::Arc;

use bevy::prelude::*;

use self::material::GroundVariant;
use crate::{
    campus::{Rect, Surface},
    formats::geodesy::LatLon,
    geometry::{
        ground::{RareSurfaces, SplatMap, TILE_TEXELS, cut_openings, paint, relief},
        textures::colours,
    },
    plugins::{
        shared::{ActiveScene, Clock, SceneOpened},
        tiles::{RegionsEdited, TileLayout, TileRequest, Tiles},
    },
    render::{DrawItem, Quality, RegisterMaterial, RenderContext, RenderFrame, RenderSystems},
};

const SMALLEST_TILE: f32 = 32.0;
const LARGEST_TILE: f32 = 32_768.0;
/// Metres round a building that it shades or lights.
const INFLUENCE: f32 = 6.0;
/// Metres from which the low level draws [`GroundVariant::Distant`] and [`GroundVariant::OffMap`].
const DISTANT_FROM: f32 = 600.0;
const OFF_MAP_FROM: f32 = 2000.0;

/// Draws the ground in tiles that are finer near the eye.
pub struct TerrainPlugin;

impl Plugin for TerrainPlugin {
    fn build(&self, app: &mut App) {
        for variant in GroundVariant::ALL {
            app.register_material(variant.material(false));
        }
        app.add_message::<RegionsEdited>().init_resource::<DrapedPicture>().add_systems(
            Update,
            (
                upload_drape.run_if(on_message::<SceneOpened>).in_set(RenderSystems::Prepare),
                set_season.in_set(RenderSystems::Prepare),
                queue_ground.in_set(RenderSystems::Queue),
            ),
        );
    }
}

/// The picture that the scene lays over the ground, with where it lies.
#[derive(Resource, Clone, Default)]
struct DrapedPicture(Option<(Rect, wgpu::TextureView)>);

fn upload_drape(
    scene: Res<ActiveScene>,
    context: Res<RenderContext>,
    mut frame: ResMut<RenderFrame>,
    mut draped: ResMut<DrapedPicture>,
) {
    frame.uniforms.drape = Vec4::ZERO;
    draped.0 = scene.drape.as_ref().map(|drape| {
        let corner = |lat, lon| scene.campus.frame.local(LatLon { lat, lon });
        let bounds = drape.bounds;
        let place = Rect { min: corner(bounds.north, bounds.west), max: corner(bounds.south, bounds.east) };
        let (scale, offset) = (place.size().recip(), -place.min / place.size());
        frame.uniforms.drape = Vec4::new(scale.x, scale.y, offset.x, offset.y);
        (place, context.gpu.texture(vec![drape.image.clone()]))
    });
}

fn set_season(scene: Res<ActiveScene>, clock: Res<Clock>, mut frame: ResMut<RenderFrame>) {
    let (season, uniforms) = (scene.season(&clock), &mut frame.uniforms);
    [uniforms.lawn, uniforms.meadow] = [Surface::Lawn, Surface::Meadow].map(|grass| colours::in_season(grass, &season));
    uniforms.bareness = season.traits().bareness * season.dryness()[1];
    let outdoors = f32::from(scene.file.kind.is_outdoors());
    [uniforms.snow, uniforms.wetness, uniforms.litter] =
        [season.snow(), season.wetness(), season.litter()].map(|share| share * outdoors);
}

fn queue_ground(
    scene: Res<ActiveScene>,
    draped: Res<DrapedPicture>,
    frame: Res<RenderFrame>,
    mut tiles: Tiles<Vec<(GroundVariant, DrawItem)>>,
) {
    let layout = TileLayout {
        smallest: SMALLEST_TILE,
        largest: LARGEST_TILE,
        within: Rect { min: Vec2::MIN, max: Vec2::MAX },
        // A hill out of view may stand in a projector's beam.
        casts_shadows: !scene.file.projectors.is_empty(),
    };
    let draped = draped.clone();
    tiles.invalidate(&layout, |edited| &edited.all, INFLUENCE);
    tiles.update(&layout, move |request| build_tile(request, &draped));
    let weathered = frame.uniforms.snow + frame.uniforms.wetness + frame.uniforms.litter > 0.0;
    tiles.queue_with(|tile, items| {
        items.extend(
            tile.iter()
                .map(|(variant, item)| DrawItem { material: variant.material(weathered).clone(), ..item.clone() }),
        );
    });
}

/// Each triangle is drawn with the cheapest variant that shows all that lies on it.
fn build_tile(request: &TileRequest, draped: &DrapedPicture) -> Vec<(GroundVariant, DrawItem)> {
    let TileRequest { campus, context, tile, .. } = request;
    let cover = paint(campus, *tile);
    let (mut points, mut triangles) = relief(&campus.terrain, *tile);
    cut_openings(campus, *tile, &mut points, &mut triangles);
    let drape = draped.0.as_ref().filter(|(place, _)| place.overlaps(*tile));
    let classify = |triangle: [u32; 3]| {
        let place = Rect::of_points(triangle.map(|i| points[i as usize].position.xz()));
        let is_draped = drape.is_some_and(|(draped, _)| draped.overlaps(place));
        (if is_draped { GroundVariant::WaterOrDrape } else { cheapest_variant(request, &cover, place) }, triangle)
    };
    let mut sorted: Vec<_> = triangles.into_iter().map(classify).collect();
    sorted.sort_by_key(|&(variant, _)| variant);
    let triangles: Vec<_> = sorted.iter().map(|&(_, triangle)| triangle).collect();
    let Some(mesh) = material::upload(&context.gpu, &points, &triangles, cover.textures[0].width() as f32) else {
        return Vec::new();
    };
    let painted = cover.textures.into_iter().map(|image| context.gpu.texture(vec![image]));
    let views: Vec<_> = painted.chain(drape.map(|(_, view)| view.clone())).collect();
    let (mesh, textures, mut end) = (Arc::new(mesh), context.bind_textures(&views), 0);
    let item = |run: &[(GroundVariant, [u32; 3])]| {
        let start = end;
        end += 3 * run.len() as u32;
        let whole = DrawItem::new(run[0].0.material(false), mesh.clone());
        (run[0].0, DrawItem { indices: start..end, textures: Some(textures.clone()), ..whole })
    };
    sorted.chunk_by(|a, b| a.0 == b.0).map(item).collect()
}

fn cheapest_variant(request: &TileRequest, cover: &SplatMap, place: Rect) -> GroundVariant {
    let is_beyond = |metres| request.context.quality < Quality::High && request.nearest > metres;
    if is_beyond(OFF_MAP_FROM) && !cover.is_mapped(place) {
        return GroundVariant::OffMap;
    }
    // Land with nothing mapped has a small texture, whose texels the plain far ground would show.
    let is_coarse = (cover.textures[0].width() as usize) < TILE_TEXELS;
    match cover.rarest(place) {
        rarest if is_beyond(DISTANT_FROM) && (is_coarse || rarest.is_some()) => GroundVariant::Distant,
        Some(RareSurfaces::Water) => GroundVariant::WaterOrDrape,
        Some(RareSurfaces::Sport) => GroundVariant::Sports,
        None if request.nearest > 0.0 => GroundVariant::Far,
        None => GroundVariant::Near,
    }
}
