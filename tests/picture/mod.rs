//! What is drawn, measured in the pictures themselves.

mod commands;
mod entities;
mod extending;
mod finishes;
mod ground;
mod levels;
mod light;
mod models;
mod own_pictures;
mod seasons;
mod sources;

use std::{path::Path, time::Duration};

use campus_roam::{
    campus::Pose,
    plugins::{
        offscreen::Offscreen,
        shared::{Eye, ModelInstance, StaticGeometry},
    },
    render::Quality,
};
use glam::{Vec2, Vec3};
use image::RgbaImage;
use tempfile::TempDir;

use crate::support;

const SIDE: u32 = 400;
const TOWER_HEIGHT: f32 = 40.0;

/// A flat-roofed tower 10 m square, alone on a lawn at the centre of the map, at 45° north on the prime meridian.
const MAP: &str = r#"<osm version="0.6">
  <bounds minlat="44.997" minlon="-0.004" maxlat="45.003" maxlon="0.004"/>
  <node id="1" lat="44.999955" lon="-0.0000634"/> <node id="2" lat="44.999955" lon="0.0000634"/>
  <node id="3" lat="45.000045" lon="0.0000634"/> <node id="4" lat="45.000045" lon="-0.0000634"/>
  <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/>
    <tag k="building" v="university"/><tag k="height" v="40"/><tag k="roof:shape" v="flat"/></way>
</osm>"#;

/// `more` is added to the scene file.
fn tower_scene(more: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let scene = "version = 1\nlayers = [{ file = \"map.osm\" }]\nlook = { planting = false }\n";
    std::fs::write(folder.path().join("map.osm"), MAP).unwrap();
    std::fs::write(folder.path().join("scene.toml"), format!("{scene}{more}")).unwrap();
    folder
}

fn open(path: &Path, time: &str, quality: Quality) -> Offscreen {
    let load = || {
        let scene = support::open(path, &[]);
        let time = scene.time(Some(time))?;
        Ok((scene, time))
    };
    Offscreen::open(Some(quality), load).unwrap()
}

/// Stands a model in a scene, in its own coordinates.
fn with_model(mut offscreen: Offscreen, path: &Path) -> Offscreen {
    let model = campus_roam::io::model::open(path).unwrap();
    offscreen.world().spawn((ModelInstance { model, ..ModelInstance::default() }, StaticGeometry));
    offscreen
}

/// With angles in degrees.
fn look(offscreen: &mut Offscreen, eye: Vec3, heading: f32, pitch: f32) -> RgbaImage {
    let pose = Pose { eye, heading: heading.to_radians(), pitch: pitch.to_radians() };
    offscreen.picture(Eye { pose, field_of_view: 90_f32.to_radians() }, [SIDE; 2], Duration::ZERO).unwrap()
}

/// The ground from straight above the origin, with north up.
struct Overhead(RgbaImage);

impl Overhead {
    const HEIGHT: f32 = 100.0;

    fn new(offscreen: &mut Offscreen) -> Self {
        Self(look(offscreen, Vec3::Y * Self::HEIGHT, 0.0, -90.0))
    }

    fn brightness(&self, ground: Vec2) -> f32 {
        let pixel = (ground / Self::HEIGHT + 1.0) * SIDE as f32 / 2.0;
        f32::from(self.0.get_pixel(pixel.x as u32, pixel.y as u32)[1])
    }
}

fn middle(picture: &RgbaImage) -> [u8; 3] {
    let [red, green, blue, _] = picture.get_pixel(picture.width() / 2, picture.height() / 2).0;
    [red, green, blue]
}

fn mean_brightness(picture: &RgbaImage) -> f32 {
    picture.pixels().map(|pixel| f32::from(pixel[1])).sum::<f32>() / picture.pixels().len() as f32
}
