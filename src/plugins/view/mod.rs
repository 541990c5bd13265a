//! Turns the [`Eye`] into the renderer's [`View`]: what it can see, and how finely.

mod occluders;

use bevy::{math::Affine3A, prelude::*};

use crate::{
    formats::style::Weather,
    geometry::ground::TILE_TEXELS,
    plugins::shared::{ActiveScene, CameraOverride, Eye, SceneOpened},
    render::{
        DrawList, LensDistortion, LoadingMode, Optimisations, Quality, RenderContext, RenderFrame, RenderSystems, View,
        Viewport,
    },
};

/// Metres to the near plane. From high up it is farther, which keeps the depth buffer fine where it cannot be reversed.
const NEAR: f32 = 0.1;
const NEAR_PER_ALTITUDE: f32 = 0.001;
/// Metres more that one sees for each metre above the ground, and the most that one ever sees.
const VISIBILITY_PER_ALTITUDE: f32 = 9.0;
const MAX_VISIBILITY: f32 = 40_000.0;
/// The limits of [`View::lod_factor`], and its steps. Every tile is built again when it changes.
const MIN_LOD_FACTOR: f32 = 1.25;
const MAX_LOD_FACTOR: f32 = 3.0;
const LOD_FACTOR_STEP: f32 = 0.25;

/// Aims the renderer's camera, and tells it what walls and hills hide.
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        let warm_up = warm_up_materials.after(aim).run_if(on_message::<SceneOpened>);
        app.add_systems(Update, (aim, warm_up, occluders::find_occluders).in_set(RenderSystems::Aim));
    }
}

/// The screen-space error allowed: how many pixels one of a ground tile's texels may cover.
fn pixels_per_texel(quality: Quality) -> f32 {
    quality.pick([2.4, 2.0, 1.4])
}

/// The share of the visibility that is left, and the density of the haze.
fn clarity_and_haze(weather: Weather) -> (f32, f32) {
    match weather {
        Weather::Clear => (1.0, 0.26),
        Weather::Cloudy => (1.0, 0.34),
        Weather::Overcast => (0.85, 0.9),
        Weather::Foggy => (0.22, 3.2),
        Weather::Rain => (0.7, 1.9),
        Weather::Snow => (0.6, 1.9),
    }
}

fn aim(
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    viewport: Res<Viewport>,
    optimisations: Res<Optimisations>,
    context: Res<RenderContext>,
    camera: Option<Single<&CameraOverride>>,
    lens: Option<Single<&LensDistortion>>,
    mut view: ResMut<View>,
    mut frame: ResMut<RenderFrame>,
) {
    let (pose, size) = (eye.pose, viewport.0.as_vec2());
    let place = camera.as_ref().map_or(Affine3A::from_rotation_translation(pose.rotation(), pose.eye), |own| own.place);
    let at = Vec3::from(place.translation);
    let altitude = (at.y - scene.campus.terrain.height(at.xz())).max(0.0);
    let near = NEAR.max(altitude * NEAR_PER_ALTITUDE);
    let usual = Mat4::perspective_infinite_reverse_rh(eye.field_of_view, size.x / size.y, near);
    let projection = camera.map_or(usual, |own| own.projection);
    let (clarity, haze) = clarity_and_haze(scene.file.sky.weather);
    let focal_length = size.y / 2.0 * projection.y_axis.y;
    let lod_factor = focal_length / TILE_TEXELS as f32 / pixels_per_texel(context.quality);
    let unlimited = || 2.0 * scene.campus.extent.size().length();
    let limit = if optimisations.visibility_limit { scene.file.look.visibility } else { unlimited() };
    *view = View {
        eye: at,
        place,
        altitude,
        clip_from_world: projection * place.inverse(),
        focal_length,
        visibility: (limit + VISIBILITY_PER_ALTITUDE * altitude).min(MAX_VISIBILITY) * clarity,
        lod_factor: ((lod_factor / LOD_FACTOR_STEP).round() * LOD_FACTOR_STEP).clamp(MIN_LOD_FACTOR, MAX_LOD_FACTOR),
        outdoors: scene.file.kind.is_outdoors(),
    };
    let uniforms = &mut frame.uniforms;
    (uniforms.clip_from_world, uniforms.eye, uniforms.altitude) = (view.clip_from_world, at, altitude);
    (uniforms.visibility, uniforms.haze) = (view.visibility, haze * scene.campus.landscape.haze);
    uniforms.lens = lens.map_or_else(default, |lens| **lens);
}

fn warm_up_materials(view: Res<View>, loading: Res<LoadingMode>, mut list: ResMut<DrawList>) {
    // In a browser, the first frame is worth more than a pause at the first sight of water.
    list.warm_up = view.outdoors && !loading.is_blocking() && !cfg!(target_family = "wasm");
}
