//! The camera and the lights of an exported campus.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::named;
use crate::{
    campus::{
        Campus, Pose,
        ground::{STEP_HEIGHT, WALKER_RADIUS},
    },
    formats::model::{Light, LightKind, Model, Navigation, NavigationMode, Node, Viewpoint, srgb},
};

/// Adds the camera, and a sun in the direction `sun`. glTF has no ambient light, so two soft ones are the sky.
pub(crate) fn add_view(model: &mut Model, campus: &Campus, start: Pose, sun: Vec3) {
    const SUNLIGHT: Vec3 = Vec3::new(1.0, 0.95, 0.86);
    const SKYLIGHT: Vec3 = Vec3::new(0.86, 0.92, 1.0);
    let name = "Start view".to_owned();
    model.viewpoints.push(Viewpoint {
        name: name.clone(),
        node: model.nodes.len(),
        field_of_view: 55_f32.to_radians(),
    });
    model.nodes.push(Node { place: Affine3A::from_rotation_translation(start.rotation(), start.eye), ..named(name) });
    model.environment.navigation = Some(Navigation {
        gait: NavigationMode::Walk,
        speed: 1.0,
        avatar: [WALKER_RADIUS, Pose::EYE_HEIGHT, STEP_HEIGHT],
        headlight: false,
        visibility: Some(2.0 * campus.extent.size().length() + start.eye.length()),
    });
    // A scene set at night is still exported by day.
    let Pose { heading, pitch, .. } = Pose::looking_at(sun, Vec3::ZERO);
    let lights = [
        ("Sun", 0.0, pitch.min(-0.5), SUNLIGHT, 3.0),
        ("Sky 1", 2.1, -0.4, SKYLIGHT, 1.25),
        ("Sky 2", -2.1, -0.4, SKYLIGHT, 1.25),
    ];
    for (name, turn, pitch, colour, lux) in lights {
        model.lights.push(Light {
            node: model.nodes.len(),
            beam: LightKind::Parallel,
            colour: srgb(colour * lux / PI),
            ambient: Vec3::ZERO,
            attenuation: Vec3::X,
            radius: f32::MAX,
            scope: None,
        });
        let place = Affine3A::from_quat(Pose { eye: Vec3::ZERO, heading: heading + turn, pitch }.rotation());
        model.nodes.push(Node { place, ..named(name) });
    }
}
