//! What lies behind the model.

use bevy::prelude::*;
use image::{Rgba, RgbaImage, imageops};

use crate::{
    formats::{
        model::{Background, Model},
        scene::{Sky, SkyColour},
        style::Colour,
    },
    geometry::panorama,
    plugins::shared::{ActiveScene, Backdrop, ModelInstance},
};

/// Both pale and dark models show against this.
const SLATE: Vec3 = Vec3::new(0.33, 0.37, 0.41);

/// The background that the [`Backdrop`] shows, once there is one.
#[derive(Component, Default)]
pub(crate) struct ShownBackground(Option<Background>);

pub(crate) fn follow(
    mut commands: Commands,
    scene: Res<ActiveScene>,
    viewer: Single<(Entity, &ModelInstance, &mut ShownBackground), Changed<ModelInstance>>,
) {
    let (entity, ModelInstance { model, .. }, mut shown_background) = viewer.into_inner();
    let plain =
        || Background { colours: vec![(0.0, model.environment.fog.map_or(SLATE, |fog| fog.colour))], ..default() };
    let background = model.environment.background.clone().unwrap_or_else(plain);
    if scene.file.sky == Sky::default() && shown_background.0.as_ref() != Some(&background) {
        commands.entity(entity).insert(Backdrop { picture: picture(model, &background), turn: background.turn });
        shown_background.0 = Some(background);
    }
}

fn picture(model: &Model, background: &Background) -> RgbaImage {
    let band = |&(angle, colour): &(f32, Vec3)| SkyColour {
        angle: angle.to_degrees(),
        colour: Colour((colour * 255.0).round().as_u8vec3().to_array()),
    };
    let black = background.colours.is_empty().then_some(&(0.0, Vec3::ZERO));
    let bands = panorama::from_colours(&background.colours.iter().rev().chain(black).map(band).collect::<Vec<_>>());
    if background.faces == [None; 6] {
        return bands;
    }
    let faces = background.faces.map(|face| face.map_or(RgbaImage::new(1, 1), |i| model.textures[i].picture.clone()));
    let side = faces.iter().map(RgbaImage::width).fold(256, u32::max).min(1024);
    let band_at = |y: u32| Rgba(bands.get_pixel(0, y * bands.height() / (2 * side)).0);
    let mut sky = RgbaImage::from_fn(4 * side, 2 * side, |_, y| band_at(y));
    imageops::overlay(&mut sky, &panorama::from_faces(&faces, 1.0, [4 * side, 2 * side]), 0, 0);
    sky
}
