//! Linear colours that the shaders and the exported model share.

use glam::Vec3;

use crate::campus::Surface;

pub(crate) const MARKING: Vec3 = Vec3::new(0.76, 0.75, 0.7);

pub(crate) fn of_surface(surface: Surface) -> Vec3 {
    Vec3::from(match surface {
        Surface::Meadow => [0.235, 0.28, 0.075],
        Surface::Wood => [0.095, 0.14, 0.05],
        Surface::Lawn => [0.165, 0.262, 0.066],
        Surface::Bed => [0.095, 0.15, 0.052],
        Surface::Sand => [0.6, 0.49, 0.31],
        Surface::Track => [0.42, 0.125, 0.075],
        Surface::Pitch => [0.11, 0.262, 0.066],
        Surface::Court => [0.105, 0.215, 0.235],
        Surface::Water => [0.07, 0.17, 0.24],
        Surface::Gravel => [0.5, 0.41, 0.285],
        Surface::Paving => [0.48, 0.44, 0.375],
        Surface::Brick => [0.38, 0.18, 0.12],
        Surface::Asphalt => [0.125, 0.125, 0.13],
    })
}
