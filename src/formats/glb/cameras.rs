//! The cameras and lights of a GLB file.

use std::{
    cell::LazyCell,
    f32::consts::{FRAC_PI_2, PI},
};

use glam::Affine3A;
use gltf::json::{
    Camera, Root,
    camera::{self, Perspective},
    extensions::scene::khr_lights_punctual::{self as lights, KhrLightsPunctual, Spot, Type},
    validation::Checked::Valid,
};

use super::materials::short;
use crate::formats::model::{Light, LightKind, Model, linear};

/// The document must have its nodes already.
pub(crate) fn add(root: &mut Root, model: &Model, places: &[Affine3A]) {
    let size =
        LazyCell::new(|| model.stats().bounds.map_or(0.0, |[least, most]| least.distance(most) as f32).max(1e-3));
    for viewpoint in &model.viewpoints {
        let navigation = model.environment.navigation;
        let znear = navigation.map(|it| it.avatar[0]).filter(|&radius| radius > 0.0).unwrap_or_else(|| *size / 2000.0);
        let zfar = navigation.and_then(|it| it.visibility).filter(|&far| far > znear);
        let yfov = viewpoint.field_of_view.clamp(0.001, 3.1);
        let perspective = Some(Perspective { yfov, znear, zfar, aspect_ratio: None, extensions: None, extras: None });
        let (name, type_) = (Some(viewpoint.name.clone()), Valid(camera::Type::Perspective));
        let camera = root.push(Camera { name, type_, perspective, orthographic: None, extensions: None, extras: None });
        root.nodes[viewpoint.node].camera = Some(camera);
    }
    for own in model.shining(places) {
        let light = root.push(light(own, || *size));
        root.nodes[own.node].extensions.get_or_insert_default().khr_lights_punctual = Some(KhrLightsPunctual { light });
    }
    if root.extensions.is_some() {
        root.extensions_used.insert(0, "KHR_lights_punctual".into());
    }
}

/// A white surface is at its brightest under π lux.
fn light(own: &Light, size: impl Fn() -> f32) -> lights::Light {
    let (kind, spot) = match own.beam {
        LightKind::Parallel => (Type::Directional, None),
        LightKind::Point => (Type::Point, None),
        LightKind::Spot([inner, outer]) => {
            let outer = outer.clamp(0.01, FRAC_PI_2.next_down());
            (Type::Spot, Some(Spot { inner_cone_angle: inner.clamp(0.0, outer * 0.99), outer_cone_angle: outer }))
        }
    };
    // glTF's lamps fade with the square of the distance. Any other is matched part of the way across what it lights.
    let reach = match own.attenuation {
        _ if own.beam == LightKind::Parallel => 1.0,
        fading if fading.z > 0.0 => 1.0 / fading.z,
        fading => {
            let distance = own.radius.min(size()) / 4.0;
            distance * distance / (fading.x + fading.y * distance).max(1.0)
        }
    };
    let colour = linear(own.colour);
    let peak = colour.max_element().max(1e-9);
    lights::Light {
        type_: Valid(kind),
        color: (colour / peak).to_array().map(short),
        intensity: ((f64::from((PI * peak * reach).min(f32::MAX)) * 1e4).round() / 1e4) as f32,
        range: (own.beam != LightKind::Parallel && own.radius > 0.0 && own.radius < 1e14).then_some(own.radius),
        spot,
        name: None,
        extensions: None,
        extras: None,
    }
}
