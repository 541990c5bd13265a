//! The sun and the moon, the light of the sky, and shadows.

mod shadows;

use bevy::prelude::*;

use crate::{
    campus::sun,
    geometry::daylight::Daylight,
    plugins::{
        shared::{ActiveScene, Clock},
        tiles::RegionsEdited,
    },
    render::{FrameUniforms, RenderFrame, RenderSystems},
};

/// How much brighter the moon's disc is drawn than its light alone would make it.
const MOON_DISC_GAIN: f32 = 2.5;

/// Lights the scene for its place, time and weather. Without it the light is even and grey.
pub struct LightingPlugin;

impl Plugin for LightingPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<RegionsEdited>().add_systems(
            Update,
            (set_daylight.in_set(RenderSystems::Light), shadows::update_shadows.in_set(RenderSystems::QueuePasses)),
        );
    }
}

/// The linear colours of a sky that replaces the computed one, which the haze and reflections then take.
#[derive(Component, Clone, Copy)]
pub(crate) struct SkyColours {
    pub(crate) zenith: Vec3,
    pub(crate) horizon: Vec3,
}

fn set_daylight(
    scene: Res<ActiveScene>,
    clock: Res<Clock>,
    own_sky: Option<Single<&SkyColours>>,
    mut frame: ResMut<RenderFrame>,
) {
    let day = Daylight::new(sun::direction(scene.campus.frame.origin, clock.timestamp()), &scene.season(&clock));
    let [zenith, horizon, glow] =
        own_sky.map_or([day.zenith, day.horizon, day.glow], |own| [own.zenith, own.horizon, Vec3::ZERO]);
    frame.uniforms = FrameUniforms {
        light: day.light,
        sun: day.sun,
        direct: day.direct,
        night: day.night,
        from_sky: day.from_sky,
        from_ground: day.from_ground,
        zenith,
        cover: day.cover,
        horizon,
        stars: day.stars,
        glow,
        cloud_light: day.cloud_light,
        disc: if day.cover < 1.0 { 1.0 + MOON_DISC_GAIN * day.stars } else { 0.0 },
        cloud_shade: day.cloud_shade,
        ..frame.uniforms
    };
}
