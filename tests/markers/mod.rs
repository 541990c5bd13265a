//! Marker AR.

mod calibration;
mod command;
mod detection;
mod poses;
mod real;
mod scene;

use campus_roam::{
    campus::seed,
    formats::dictionary::Dictionary,
    vision::{Lens, MarkerPose},
};
use glam::{DMat3, DQuat, DVec2, DVec3};
use image::{GrayImage, Luma, imageops};

/// Off centre, with strong barrel distortion and some decentring.
const CAMERA: &str = "%YAML:1.0
image_width: 640
image_height: 480
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 6.1e+02, 0., 371.5, 0.,
       590., 203.25, 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 1
   cols: 5
   dt: d
   data: [ -0.33, 0.14, 4.0e-03, -6.0e-03, -0.02 ]
";

fn lens_of(yaml: &str, size: [u32; 2]) -> anyhow::Result<Lens> {
    let calibration = campus_roam::formats::calibration::read(yaml.as_bytes())?;
    Lens::of_frame(Some(&calibration), size, image::metadata::Orientation::NoTransforms)
}

/// Facing the camera, spun about its own normal, and then tilted about the camera's x.
fn pose(at: [f64; 3], spin: f64, tilt: f64) -> MarkerPose {
    let rotation = DQuat::from_rotation_x(std::f64::consts::PI - tilt) * DQuat::from_rotation_z(spin);
    MarkerPose { rotation, translation: at.into() }
}

/// Markers on a white wall.
fn photo(dictionary: &Dictionary, markers: &[(u32, MarkerPose)], lens: &Lens) -> GrayImage {
    let mut picture = GrayImage::from_pixel(lens.size[0], lens.size[1], Luma([220]));
    for (id, pose) in markers {
        let (cells, turn) = (dictionary.cells(*id).unwrap(), DMat3::from_quat(pose.rotation));
        let (to_marker, corners) =
            (DMat3::from_cols(turn.x_axis, turn.y_axis, pose.translation).inverse(), pose.corners(lens));
        let [least, most] = [DVec2::min, DVec2::max].map(|pick| corners.into_iter().reduce(pick).unwrap());
        let is_black = |pixel: DVec2| {
            let met = to_marker * lens.ray(pixel).extend(1.0);
            let at = (DVec2::new(met.x, -met.y) / met.z + 0.5) * cells.len() as f64;
            at.min_element() >= 0.0 && at.max_element() < cells.len() as f64 && !cells[at.y as usize][at.x as usize]
        };
        for (x, y, pixel) in picture.enumerate_pixels_mut() {
            let middle = DVec2::new(x.into(), y.into());
            if middle.cmpgt(least - 4.0).all() && middle.cmplt(most + 4.0).all() {
                let samples = (0..13).map(|i| middle + (DVec2::new(i.into(), (i * 5 % 13).into()) - 6.0) / 13.0);
                pixel.0[0] = pixel.0[0].min(220 - 14 * samples.filter(|&at| is_black(at)).count() as u8);
            }
        }
    }
    picture
}

/// From -1 to 1.
fn random(seed: u32, i: u32) -> f64 {
    f64::from(seed::unit(seed, i)) * 2.0 - 1.0
}

/// Both are standard deviations.
fn spoilt(picture: &GrayImage, blur: f32, noise: f64) -> GrayImage {
    let mut picture = imageops::blur(picture, blur);
    for (i, pixel) in (0..).zip(picture.iter_mut()) {
        *pixel = (f64::from(*pixel) + noise * (random(1, i) + random(2, i) + random(3, i))).round() as u8;
    }
    picture
}

fn farthest(a: &[DVec2; 4], b: &[DVec2; 4]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A marker as `campus markers --json` gives it.
#[derive(serde::Deserialize)]
struct Reported {
    id: u32,
    corners: [[f64; 2]; 4],
    #[serde(default)]
    rvec: [f64; 3],
    #[serde(default)]
    tvec: [f64; 3],
}

impl Reported {
    fn corners(&self) -> [DVec2; 4] {
        self.corners.map(DVec2::from)
    }

    fn pose(&self) -> MarkerPose {
        MarkerPose { rotation: DQuat::from_scaled_axis(self.rvec.into()), translation: DVec3::from(self.tvec) }
    }
}

/// The markers of each frame.
fn reported(output: &std::process::Output) -> Vec<Vec<Reported>> {
    let frame = |(number, line): (usize, &str)| {
        let mut line: serde_json::Value = serde_json::from_str(line).unwrap();
        assert!(line["frame"] == number && line["ms"].is_number() && line["file"].is_string(), "{line}");
        serde_json::from_value(line["markers"].take()).unwrap()
    };
    String::from_utf8_lossy(&output.stdout).lines().enumerate().map(frame).collect()
}
