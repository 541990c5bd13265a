//! The projector and the arm, measured in rendered frames.

mod arm;
mod campus;
mod files;
mod room;
mod shadows;

use std::{path::Path, time::Duration};

use campus_roam::{
    demos,
    plugins::{offscreen::Offscreen, shared::Eye},
    render::{Quality, View},
};
use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage, RgbaImage};
use tempfile::TempDir;

use crate::support;

const SIZE: [u32; 2] = [640, 480];
const QUARTERS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];

/// A scene with `quarters.png` in its folder: red and green, over blue and yellow.
fn folder(scene: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("scene.toml"), format!("version = 1\n{scene}")).unwrap();
    let quarters = RgbImage::from_fn(64, 64, |x, y| Rgb(QUARTERS[(x / 32 + y / 32 * 2) as usize]));
    quarters.save(folder.path().join("quarters.png")).unwrap();
    folder
}

fn open(path: &Path, quality: Quality) -> Offscreen {
    let load = || {
        let scene = support::open(path, &[]);
        let time = scene.time(None)?;
        Ok((scene, time))
    };
    Offscreen::open(Some(quality), load).unwrap().with(demos::plugin)
}

/// A frame, and where the world is in it.
struct Shot {
    picture: RgbaImage,
    clip_from_world: glam::Mat4,
}

impl Shot {
    fn of(scene: &str) -> Self {
        let folder = folder(scene);
        Self::take(&mut open(folder.path(), Quality::Low), Eye::default(), 0.0)
    }

    fn take(offscreen: &mut Offscreen, eye: Eye, seconds: f32) -> Self {
        let picture = offscreen.picture(eye, SIZE, Duration::from_secs_f32(seconds)).unwrap();
        Self { picture, clip_from_world: offscreen.world().resource::<View>().clip_from_world }
    }

    fn pixel(&self, point: impl Into<Vec3>) -> Vec2 {
        let clip = self.clip_from_world.project_point3(point.into());
        (Vec2::new(clip.x, -clip.y) + 1.0) / 2.0 * Vec2::from(SIZE.map(|side| side as f32))
    }

    fn colour(&self, point: impl Into<Vec3>) -> [u8; 3] {
        let pixel = self.pixel(point);
        let [red, green, blue, _] = self.picture.get_pixel(pixel.x as u32, pixel.y as u32).0;
        [red, green, blue]
    }

    /// With each channel either full or none, to compare with the [`QUARTERS`].
    fn hue(&self, point: impl Into<Vec3>) -> [u8; 3] {
        self.colour(point).map(|channel| if channel > 90 { 255 } else { 0 })
    }
}
