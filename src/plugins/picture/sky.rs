//! The skybox, and the light that comes from it.

use anyhow::Result;
use bevy::{math::Affine3A, prelude::*};
use image::RgbaImage;

use super::{
    PictureSystems,
    frame::{Frame, Listed, Piece},
    materials::{Material, Materials},
    sight::Changes,
    vertices,
};
use crate::{
    campus::sun,
    formats::style::Colour,
    geometry::{
        MeshData, Skin,
        daylight::{Daylight, linear},
        panorama,
    },
    io::scene::Scene,
    plugins::shared::{ActiveScene, Backdrop, Clock},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, list_sky.in_set(PictureSystems::List));
}

#[derive(Default)]
pub struct Skybox {
    piece: Option<Piece>,
    /// The zenith and horizon of a scene's own sky, which the haze and reflections then take.
    colours: Option<[Vec3; 2]>,
}

pub fn list_sky(
    scene: Res<ActiveScene>,
    clock: Res<Clock>,
    time: Res<Time>,
    changes: Res<Changes>,
    materials: Res<Materials>,
    backdrop: Option<Single<&Backdrop, Changed<Backdrop>>>,
    mut listed: ResMut<Listed>,
    mut frame: ResMut<Frame>,
    mut skybox: Local<Skybox>,
) {
    if let Some(backdrop) = backdrop {
        *skybox = build(Some(backdrop.picture.clone()), backdrop.turn, &materials);
    } else if changes.new_scene {
        let own = own_sky(&scene).inspect_err(|error| eprintln!("warning: {error:#}")).ok().flatten();
        *skybox = if own.is_some() || scene.file.kind.is_outdoors() {
            build(own, Quat::IDENTITY, &materials)
        } else {
            default()
        };
    }
    listed.pieces.extend(skybox.piece.clone());

    let day = Daylight::new(sun::direction(scene.campus.frame.origin, clock.timestamp()), scene.file.sky.weather);
    let [zenith, horizon] = skybox.colours.unwrap_or([day.zenith, day.horizon]);
    frame.environment = super::frame::Environment {
        light: day.light,
        seconds: (frame.environment.seconds + if frame.is_frozen { 0.0 } else { time.delta_secs() }) % 3600.0,
        sun: day.sun,
        direct: day.direct,
        night: day.night,
        from_sky: day.from_sky,
        from_ground: day.from_ground,
        zenith,
        cover: day.cover,
        horizon,
        stars: day.stars,
        glow: if skybox.colours.is_some() { Vec3::ZERO } else { day.glow },
        cloud_light: day.cloud_light,
        disc: if day.cover < 1.0 { 1.0 + 2.5 * day.stars } else { 0.0 },
        cloud_shade: day.cloud_shade,
        ..frame.environment
    };
}

fn build(own: Option<RgbaImage>, turn: Quat, materials: &Materials) -> Skybox {
    let mean = |image: &RgbaImage, row: u32| {
        let colours =
            (0..image.width()).map(|x| image.get_pixel(x, row).0).map(|[r, g, b, _]| linear(Colour([r, g, b])));
        colours.sum::<Vec3>() / image.width() as f32
    };
    let colours = own.as_ref().map(|image| [8, 49].map(|percent| mean(image, image.height() * percent / 100)));
    let material = if own.is_some() { Material::Panorama } else { Material::Sky };
    let mut cube = MeshData::default();
    cube.cuboid(Affine3A::IDENTITY, Skin::Plain.paint(default()));
    for corner in &mut cube.vertices {
        (corner.normal, corner.position) = (corner.position, turn * corner.position);
    }
    let pictures = own.map(|image| materials.picture(image));
    Skybox { piece: vertices::solid(&materials.gpu, &cube).map(|mesh| Piece::new(material, mesh, pictures)), colours }
}

/// The sky that the scene file gives in place of the computed one.
fn own_sky(scene: &Scene) -> Result<Option<RgbaImage>> {
    let sky = &scene.file.sky;
    if let Some(images) = &sky.images {
        let names = [&images.north, &images.east, &images.south, &images.west, &images.up, &images.down];
        let faces = names.iter().map(|name| scene.picture(name)).collect::<Result<Vec<_>>>()?;
        let side = faces[0].width().clamp(64, 1024);
        return Ok(Some(panorama::from_faces(&faces, 1.0, [4 * side, 2 * side])));
    }
    let bands = (!sky.colours.is_empty()).then(|| panorama::from_colours(&sky.colours));
    Ok(sky.panorama.as_ref().map(|name| scene.picture(name)).transpose()?.or(bands))
}
