//! The lights and the fog of a model that is not outdoors.

use bevy::{math::Affine3A, prelude::*};
use bytemuck::{Pod, Zeroable};

use crate::{
    formats::model::{Light, LightKind},
    plugins::shared::ModelInstance,
};

pub const LAMPS: usize = 16;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
struct Lamp {
    at: Vec3,
    radius: f32,
    along: Vec3,
    /// The cosines of a spotlight's two angles.
    inner: f32,
    colour: Vec3,
    outer: f32,
    ambient: Vec4,
    attenuation: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Studio {
    fog: Vec3,
    fog_range: f32,
    fog_is_exponential: u32,
    unused: Vec3,
    lamps: [Lamp; LAMPS],
}

impl Lamp {
    fn parallel(along: Vec3, colour: Vec3, ambient: Vec3) -> Self {
        Self { along: along.normalize_or(Vec3::NEG_Z), colour, ambient: ambient.extend(0.0), inner: 1.0, ..default() }
    }

    fn new(light: &Light, place: Affine3A) -> Self {
        let parallel = Self::parallel(place.transform_vector3(Vec3::NEG_Z), light.colour, light.ambient);
        let [inner, outer] = match light.beam {
            LightKind::Parallel => return parallel,
            LightKind::Point => [-1.0, -2.0],
            LightKind::Spot([inner, outer]) => [inner.cos().max(outer.cos() + 1e-4), outer.cos()],
        };
        let scale = place.matrix3.determinant().abs().cbrt().max(1e-9);
        let attenuation = (light.attenuation / Vec3::new(1.0, scale, scale * scale)).extend(0.0);
        Self {
            at: place.translation.into(),
            radius: (light.radius * scale).max(1e-9),
            inner,
            outer,
            attenuation,
            ..parallel
        }
    }
}

impl Studio {
    /// A model that says how it is to be seen brings its own lights; the nearest are used. Any other gets a key light
    /// and a fill light that follow the eye. Also gives, for each lamp, the node below which it shines.
    pub fn new(shown: Option<&ModelInstance>, eye: Affine3A) -> (Self, Vec<Option<usize>>) {
        let from_eye = |x, y, z| eye.transform_vector3(Vec3::new(x, y, z));
        let mut studio = Self::default();
        let mut lamps = vec![
            (Lamp::parallel(from_eye(0.45, -0.6, -0.66), Vec3::new(0.62, 0.6, 0.56), Vec3::splat(0.42)), None),
            (Lamp::parallel(from_eye(-0.8, 0.2, -0.4), Vec3::new(0.13, 0.15, 0.19), Vec3::ZERO), None),
        ];
        if let Some(ModelInstance { model, place, .. }) = shown
            && let Some(navigation) = model.environment.navigation
        {
            lamps.clear();
            lamps.extend(
                navigation.headlight.then(|| (Lamp::parallel(from_eye(0.0, 0.0, -1.0), Vec3::ONE, Vec3::ZERO), None)),
            );
            if !model.lights.is_empty() {
                let places = model.places(None);
                let chosen = model.chosen(&places, None);
                let lights = model.lights.iter().filter(|light| chosen[light.node]);
                lamps.extend(lights.map(|light| (Lamp::new(light, *place * places[light.node]), light.scope)));
            }
            lamps.retain(|(lamp, _)| lamp.colour + lamp.ambient.truncate() != Vec3::ZERO);
            if lamps.len() > LAMPS {
                let distance =
                    |lamp: &Lamp| if lamp.radius == 0.0 { 0.0 } else { lamp.at.distance(eye.translation.into()) };
                lamps.sort_by_key(|(lamp, _)| distance(lamp).to_bits());
                lamps.truncate(LAMPS);
            }
            if let Some(fog) = model.environment.fog {
                (studio.fog, studio.fog_range, studio.fog_is_exponential) =
                    (fog.colour, fog.range, fog.exponential.into());
            }
        }
        studio.lamps.iter_mut().zip(&lamps).for_each(|(slot, (lamp, _))| *slot = *lamp);
        (studio, lamps.into_iter().map(|(_, scope)| scope).collect())
    }
}
