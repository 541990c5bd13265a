//! Keeps the shadow maps round what the eye looks at.

use bevy::prelude::*;

use crate::{
    campus::plane::smoothstep,
    plugins::{
        shared::{ActiveScene, SceneOpened},
        tiles::RegionsEdited,
    },
    render::{DrawList, LoadingMode, RenderContext, RenderFrame, ShadowCascades, ShadowCoverage, View},
};

/// Half the width of the finest map at eye level, in metres, and how much more for each metre of altitude.
const HALF_WIDTH: f32 = 44.0;
const HALF_WIDTH_PER_ALTITUDE: f32 = 0.8;
/// A scene with no map holds so little that its finest map can take in all of it, moving or not.
const WITHOUT_A_MAP: ShadowCoverage = ShadowCoverage { centre: Vec3::ZERO, half_width: 11.0, tracks_motion: true };

pub(super) fn update_shadows(
    scene: Res<ActiveScene>,
    list: Res<DrawList>,
    view: Res<View>,
    context: Res<RenderContext>,
    loading: Res<LoadingMode>,
    mut opened: MessageReader<SceneOpened>,
    mut edited: MessageReader<RegionsEdited>,
    mut frame: ResMut<RenderFrame>,
    mut cascades: Local<ShadowCascades>,
) {
    if opened.read().count() > 0 {
        cascades.discard();
    }
    if edited.read().count() > 0 {
        cascades.invalidate();
    }
    if view.outdoors {
        let half_width = HALF_WIDTH + HALF_WIDTH_PER_ALTITUDE * view.altitude;
        let on_campus = ShadowCoverage { centre: looked_at(&view), half_width, tracks_motion: false };
        let coverage = if scene.file.layers.is_empty() { WITHOUT_A_MAP } else { on_campus };
        cascades.update(&coverage, &list, context.quality, *loading, &mut frame);
    }
}

/// The ground in the middle of a view from above, which stays put as the eye orbits. For a level view, that underfoot.
fn looked_at(view: &View) -> Vec3 {
    let forward = view.place.transform_vector3(Vec3::NEG_Z);
    let steepness = (-forward.y).max(0.01);
    let ahead = forward.with_y(0.0) / steepness * smoothstep(0.15, 0.45, steepness);
    view.eye + (ahead - Vec3::Y) * view.altitude
}
