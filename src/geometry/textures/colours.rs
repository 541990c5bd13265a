//! Linear colours that the shaders and the exported model share.

use glam::Vec3;

use crate::campus::{Season, Surface};

pub(crate) const MARKING: Vec3 = Vec3::new(0.76, 0.75, 0.7);

pub(crate) const SNOW: Vec3 = Vec3::new(0.8, 0.85, 0.88);
/// The floor of a wood, as a share of the colour of the rough grass outside it.
pub(crate) const WOOD_SHADE: Vec3 = Vec3::new(0.42, 0.5, 0.62);

/// As [`of_surface`], with the grass as it is in a season. Snow is not counted.
pub(crate) fn in_season(surface: Surface, season: &Season) -> Vec3 {
    let (traits, [lawn, meadow]) = (season.traits(), season.dryness());
    match surface {
        Surface::Lawn => Vec3::from(traits.lawn).lerp(traits.parched.into(), lawn),
        Surface::Meadow => of_surface(surface).lerp(traits.parched.into(), meadow),
        Surface::Wood => in_season(Surface::Meadow, season) * WOOD_SHADE,
        _ => of_surface(surface),
    }
}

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
