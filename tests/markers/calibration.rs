use campus_roam::{formats::calibration, vision::Lens};
use glam::{DVec2, DVec3};
use image::metadata::Orientation;

use super::{CAMERA, lens_of};

const MATRIX: &str = "[610, 0, 371.5, 0, 590, 203.25, 0, 0, 1]";
const LENS: &str = "[-0.33, 0.14, 0.004, -0.006, -0.02]";

#[test]
fn every_layout_gives_the_same_calibration() {
    let ros = format!(
        "image_width: 640\nimage_height: 480\ncamera_matrix:\n  rows: 3\n  cols: 3\n  data: {MATRIX}\n\
         distortion_model: plumb_bob\ndistortion_coefficients:\n  rows: 1\n  cols: 5\n  data: {LENS}\n"
    );
    let layouts = [
        format!("header:\n  seq: 1\nheight: 480\nwidth: 640\nD: {LENS}\nK: {MATRIX}\nroi:\n  width: 0\n---\n"),
        format!(
            "{{\"mtx\": [[610, 0, 371.5], [0, 590, 203.25], [0, 0, 1]], \"dist\": [{LENS}], \"image_size\": [640, 480]}}"
        ),
        format!(
            "cam0:\n  intrinsics: [610, 590, 371.5, 203.25]\n  distortion_coeffs: {LENS}\n  resolution: [640, 480]"
        ),
        format!("\u{feff}{}errors: [ .Nan, 1. ]\r\n", CAMERA.replace("1.0\n", "1.0\n---\n").replace('\n', "\r\n")),
        ros.replace("  ", "\t"),
        ros,
    ];
    let expected = calibration::read(CAMERA.as_bytes()).unwrap();
    assert_eq!(
        (expected.size, expected.focal, expected.distortion.radial[2]),
        (Some([640, 480]), DVec2::new(610.0, 590.0), -0.02)
    );
    layouts.iter().for_each(|text| assert_eq!(calibration::read(text.as_bytes()).unwrap(), expected, "{text}"));
}

#[test]
fn a_mistake_is_named() {
    let aliases: String = (1..30).map(|i| format!("a{i}: &a{i} [*a{0}, *a{0}]\n", i - 1)).collect();
    for (text, cause) in [
        (String::new(), "no camera matrix"),
        ("K: [1, 2".to_owned(), "not YAML"),
        ("<?xml version=\"1.0\"?>".to_owned(), "XML"),
        ("K: [0, 0, 0, 0, 0, 0, 0, 0, 0]".to_owned(), "not been calibrated"),
        ("K: [610, 0, 0, 0, 590, 0, 371, 203, 1]".to_owned(), "fx, 0, cx"),
        (CAMERA.replace("590.", ".Nan"), "`.Nan` is not a usable number"),
        (CAMERA.replace("371.5", "371,5"), "3x3 but has 10"),
        (CAMERA.replace("image_height: 480\n", ""), "image_height"),
        (format!("K: {MATRIX}\nD: [1, 2, 3]"), "3 numbers"),
        (format!("K: {MATRIX}\nD: {LENS}\ndistortion_model: omni"), "`omni`"),
        (format!("a0: &a0 1\n{aliases}"), "too deeply"),
        ("- ".repeat(100_000), "too deeply"),
    ] {
        let error = format!("{:#}", calibration::read(text.as_bytes()).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn it_is_scaled_to_the_frame_and_refused_for_another_shape() {
    let point = DVec3::new(0.3, -0.2, 1.0);
    let [small, large] = [[640, 480], [1600, 1200]].map(|size| lens_of(CAMERA, size).unwrap().project(point));
    assert!(large.distance((small + 0.5) * 2.5 - 0.5) < 1e-9);
    assert!(lens_of(CAMERA, [1280, 720]).unwrap_err().to_string().contains("640x480"));
    let sizeless = format!("K: {MATRIX}");
    assert!(lens_of(&sizeless, [640, 480]).is_ok());
    assert!(lens_of(&sizeless, [1280, 960]).unwrap_err().to_string().contains("image_width"));
}

#[test]
fn it_turns_with_a_photo_that_exif_turns() {
    let calibration = calibration::read(CAMERA.as_bytes()).unwrap();
    let turned = Lens::of_frame(Some(&calibration), [480, 640], Orientation::Rotate90).unwrap();
    let stored = lens_of(CAMERA, [640, 480]).unwrap().project(DVec3::new(0.3, -0.2, 1.0));
    assert!(turned.project(DVec3::new(0.2, 0.3, 1.0)).distance(DVec2::new(479.0 - stored.y, stored.x)) < 1e-9);
}
