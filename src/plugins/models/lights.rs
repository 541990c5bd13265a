//! The lights and the fog of a model that is not outdoors.

use bevy::{math::Affine3A, prelude::*};

use crate::{
    formats::model::{Light, LightKind},
    plugins::shared::ModelInstance,
    render::{LocalLight, LocalLights, RenderFrame, View},
};

/// For each of the frame's local lights, the node below which it shines.
#[derive(Resource, Default)]
pub(super) struct LightScopes(pub Vec<Option<usize>>);

pub(super) fn light_models(
    view: Res<View>,
    models: Query<Ref<ModelInstance>>,
    mut scopes: ResMut<LightScopes>,
    mut frame: ResMut<RenderFrame>,
    mut lit_for: Local<Option<(Affine3A, usize)>>,
) {
    let now = (!view.outdoors).then(|| (view.place, models.count()));
    let model_changed = || now.is_some() && models.iter().any(|model| model.is_changed());
    if std::mem::replace(&mut *lit_for, now) != now || model_changed() {
        // With several models, none has a better claim to light the others.
        let alone = models.single().ok().map(Ref::into_inner);
        (frame.uniforms.local_lights, scopes.0) =
            if view.outdoors { default() } else { choose_lights(alone, view.place) };
    }
}

fn directional(along: Vec3, colour: Vec3, ambient: Vec3) -> LocalLight {
    LocalLight { along: along.normalize_or(Vec3::NEG_Z), colour, ambient: ambient.extend(0.0), inner: 1.0, ..default() }
}

fn placed(light: &Light, place: Affine3A) -> LocalLight {
    let parallel = directional(place.transform_vector3(Vec3::NEG_Z), light.colour, light.ambient);
    let [inner, outer] = match light.beam {
        LightKind::Parallel => return parallel,
        LightKind::Point => [-1.0, -2.0],
        LightKind::Spot([inner, outer]) => [inner.cos().max(outer.cos() + 1e-4), outer.cos()],
    };
    let scale = place.matrix3.determinant().abs().cbrt().max(1e-9);
    let attenuation = (light.attenuation / Vec3::new(1.0, scale, scale * scale)).extend(0.0);
    LocalLight {
        at: place.translation.into(),
        radius: (light.radius * scale).max(1e-9),
        inner,
        outer,
        attenuation,
        ..parallel
    }
}

/// A model that says how it is to be seen brings its own lights; the nearest are used. Any other gets a key light
/// and a fill light that follow the eye. Also gives, for each light, the node below which it shines.
fn choose_lights(instance: Option<&ModelInstance>, eye: Affine3A) -> (LocalLights, Vec<Option<usize>>) {
    let from_eye = |x, y, z| eye.transform_vector3(Vec3::new(x, y, z));
    let mut uniforms = LocalLights::default();
    let mut lights = vec![
        (directional(from_eye(0.45, -0.6, -0.66), Vec3::new(0.62, 0.6, 0.56), Vec3::splat(0.42)), None),
        (directional(from_eye(-0.8, 0.2, -0.4), Vec3::new(0.13, 0.15, 0.19), Vec3::ZERO), None),
    ];
    if let Some(ModelInstance { model, place, .. }) = instance
        && let Some(navigation) = model.environment.navigation
    {
        lights.clear();
        lights
            .extend(navigation.headlight.then(|| (directional(from_eye(0.0, 0.0, -1.0), Vec3::ONE, Vec3::ZERO), None)));
        if !model.lights.is_empty() {
            let places = model.places(None);
            let chosen = model.chosen(&places, None);
            let own = model.lights.iter().filter(|light| chosen[light.node]);
            lights.extend(own.map(|light| (placed(light, *place * places[light.node]), light.scope)));
        }
        lights.retain(|(light, _)| light.colour + light.ambient.truncate() != Vec3::ZERO);
        if lights.len() > LocalLights::MAX {
            let distance =
                |light: &LocalLight| if light.radius == 0.0 { 0.0 } else { light.at.distance(eye.translation.into()) };
            lights.sort_by_key(|(light, _)| distance(light).to_bits());
            lights.truncate(LocalLights::MAX);
        }
        if let Some(fog) = model.environment.fog {
            (uniforms.fog, uniforms.fog_range, uniforms.fog_is_exponential) =
                (fog.colour, fog.range, fog.exponential.into());
        }
    }
    uniforms.lights.iter_mut().zip(&lights).for_each(|(slot, (light, _))| *slot = *light);
    (uniforms, lights.into_iter().map(|(_, scope)| scope).collect())
}
