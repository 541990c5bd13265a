//! Rendered frames.

use std::{fs, path::Path, process::Output};

use campus_roam::{
    formats::dictionary::Dictionary,
    vision::{self, Detector, MarkerPose},
};
use glam::{DVec2, DVec3};
use image::{GrayImage, RgbaImage};
use tempfile::TempDir;

use super::{CAMERA, command::video, lens_of, photo, pose, reported, spoilt};
use crate::support::campus;

/// Far from the principal point, where the distortion is tens of pixels.
fn truth() -> MarkerPose {
    pose([-2.0, 1.2, 5.0], 0.5, 0.6)
}

fn synthetic() -> TempDir {
    let (folder, lens) = (TempDir::new().unwrap(), lens_of(CAMERA, [640, 480]).unwrap());
    spoilt(&photo(&Dictionary::default(), &[(300, truth())], &lens), 0.7, 2.0)
        .save(folder.path().join("photo.png"))
        .unwrap();
    fs::write(folder.path().join("camera.yml"), CAMERA).unwrap();
    folder
}

fn run(folder: &Path, table: &str, size: &str) -> Output {
    fs::write(folder.join("scene.toml"), format!("version = 1\nkind = \"ar\"\n[ar]\n{table}")).unwrap();
    campus(&[&"render", &folder, &"-o", &folder.join("out.png"), &"--size", &size, &"--quality=low"])
}

fn render(folder: &Path, table: &str, size: &str) -> RgbaImage {
    let output = run(folder, table, size);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    image::open(folder.join("out.png")).unwrap().into_rgba8()
}

/// The photos are grey, so whatever has a colour was drawn.
fn drawn(picture: &RgbaImage) -> Vec<DVec2> {
    let coloured = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[0].abs_diff(pixel[2]).max(pixel[0].abs_diff(pixel[1])) > 30);
    coloured.map(|(x, y, _)| DVec2::new(x.into(), y.into())).collect()
}

/// How far each corner is from the outermost drawn pixel near it.
fn misses(drawn: &[DVec2], corners: [DVec2; 4], near: f64) -> [f64; 4] {
    let middle = corners.iter().sum::<DVec2>() / 4.0;
    corners.map(|corner| {
        let outward = |point: &&DVec2| point.dot(corner - middle);
        let near = drawn.iter().filter(|point| point.distance(corner) < near);
        near.max_by(|a, b| outward(a).total_cmp(&outward(b))).map_or(f64::MAX, |tip| tip.distance(corner))
    })
}

#[test]
fn the_square_lands_on_the_detected_corners_through_a_distorting_off_centre_lens() {
    let folder = synthetic();
    let corners = reported(&campus(&[&"markers", &folder.path().join("photo.png"), &"--json"]))[0][0].corners();
    // Three times the size, so that a corner can be found to a third of a pixel, and with a bar on each side.
    let picture = render(folder.path(), "source = \"photo.png\"\ncalibration = \"camera.yml\"", "2120x1440");
    let enlarged = |point: DVec2| (point + 0.5) * 3.0 - 0.5 + DVec2::new(100.0, 0.0);
    let misses = misses(&drawn(&picture), corners.map(enlarged), 30.0).map(|miss| miss / 3.0);
    println!("the drawn corners miss by {misses:.2?} px");
    assert!(misses.iter().all(|&miss| miss < 1.0), "{misses:?}");

    let lens = lens_of(CAMERA, [640, 480]).unwrap();
    for (channel, axis) in DVec3::AXES.into_iter().enumerate() {
        let head = enlarged(lens.project(truth().rotation * axis * 0.64 + truth().translation)).round();
        let colour = picture.get_pixel(head.x as u32, head.y as u32).0;
        assert!((0..3).all(|i| (colour[i] > 128) == (i == channel)), "axis {channel} is {colour:?}");
    }
    let is_photo = |x: u32| picture.get_pixel(x, 50)[0] > 200;
    assert_eq!([99, 100, 2019, 2020].map(is_photo), [false, true, true, false]);
}

#[test]
fn a_videos_picture_and_poses_are_of_the_same_frame() {
    let folder = TempDir::new().unwrap();
    let file = video(folder.path());
    let corners = reported(&campus(&[&"markers", &file, &"--json"]))[6][0].corners();
    let picture = render(folder.path(), "source = \"take: 1.mkv\"\nframe = 6", "160x120");
    assert!(misses(&drawn(&picture), corners, 6.0).iter().all(|&miss| miss < 2.0));
    // The marker moves three pixels a frame, so in any other frame its black would show beside the square.
    assert!(picture.pixels().all(|pixel| pixel.0[..3].iter().any(|&channel| channel > 70)));
    assert!(
        String::from_utf8_lossy(&run(folder.path(), "source = \"take: 1.mkv\"\nframe = 10", "160x120").stderr)
            .contains("ends before")
    );
}

#[test]
fn a_model_or_the_campus_stands_on_the_marker() {
    let (folder, lens) = (synthetic(), lens_of(CAMERA, [640, 480]).unwrap());
    let cone = "#VRML V2.0 utf8\nTransform { translation 50 7 0 children Shape { geometry Cone {} \
                appearance Appearance { material Material { diffuseColor 1 0 0 } } } }";
    fs::write(folder.path().join("cone.wrl"), cone).unwrap();
    let seen = |keys: &str| {
        drawn(&render(
            folder.path(),
            &format!("source = \"photo.png\"\ncalibration = \"camera.yml\"\n{keys}"),
            "640x480",
        ))
    };
    let covers = |drawn: &[DVec2], point: [f64; 3]| {
        drawn.contains(&lens.project(truth().rotation * DVec3::from(point) + truth().translation).round())
    };
    let cone = seen("model = \"cone.wrl\"");
    assert!(covers(&cone, [0.0, 0.0, 0.9]) && covers(&cone, [0.45, 0.0, 0.0]) && !covers(&cone, [0.0, 0.0, 1.2]));
    let miniature = seen("campus = \"demo\"");
    assert!(miniature.len() > 2 * cone.len() && !covers(&miniature, [1.6, 0.0, 0.0]), "{}", miniature.len());
}

#[test]
fn the_built_in_scene_needs_no_files() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("ar.png");
    assert!(campus(&[&"render", &"ar", &"-o", &file, &"--size=480x360"]).status.success());
    let picture = image::open(file).unwrap().into_rgba8();
    let count = |colour: [bool; 3]| {
        picture.pixels().filter(|pixel| (0..3).all(|i| if colour[i] { pixel[i] > 190 } else { pixel[i] < 90 })).count()
    };
    assert!(
        [[true, false, true], [false, true, true], [true, false, false]].into_iter().all(|colour| count(colour) > 20)
    );
    let hidden: GrayImage = vision::grey(&picture);
    assert_eq!(Detector::new(&Dictionary::default()).detect(&hidden), []);
}

#[test]
fn what_is_wrong_or_assumed_is_said() {
    let folder = synthetic();
    fs::write(folder.path().join("wide.yml"), CAMERA.replace("height: 480", "height: 360")).unwrap();
    for (table, succeeds, said) in [
        ("source = \"photo.png\"", true, "field of view of 65"),
        ("source = \"photo.jpg\"", false, "photo.jpg"),
        ("source = \"camera.yml\"", false, "not a photo or a video"),
        ("source = \"photo.png\"\ncalibration = \"wide.yml\"", false, "another shape"),
        ("dictionary = \"7x7\"", false, "no dictionary `7x7`"),
        ("show = \"model\"", false, "model = "),
        ("campus = \"nowhere\"", false, "nowhere does not exist"),
    ] {
        let output = run(folder.path(), table, "64x48");
        assert!(
            output.status.success() == succeeds && String::from_utf8_lossy(&output.stderr).contains(said),
            "{output:?}"
        );
    }
}
