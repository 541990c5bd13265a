use campus_roam::{
    formats::dictionary::Dictionary,
    vision::{Detector, Lens, MarkerPose},
};
use image::{GrayImage, Luma};

use super::{CAMERA, farthest, lens_of, median, photo, pose, random, spoilt};

fn lens() -> Lens {
    Lens::assumed([480, 360], 50.0)
}

/// Twelve markers, turned every way, about 50 pixels wide if `nearness` is 1.
fn wall(nearness: f64, tilt: f64) -> Vec<(u32, MarkerPose)> {
    let marker = |i: u32| {
        let at = [(f64::from(i % 4) - 1.5) * 2.1, (f64::from(i / 4) - 1.0) * 2.1, 10.0].map(|length| length / nearness);
        (41 * i + 3, pose(at, f64::from(i) * 0.53 + 0.1, tilt))
    };
    (0..12).map(marker).collect()
}

/// For each marker, pixels from its worst corner to the truth. All must be found, and nothing else.
fn errors(dictionary: &Dictionary, picture: &GrayImage, truth: &[(u32, MarkerPose)]) -> Vec<f64> {
    let found = Detector::new(dictionary).detect(picture);
    assert_eq!(
        Vec::from_iter(found.iter().map(|own| own.id)),
        Vec::from_iter(truth.iter().map(|own| own.0)),
        "{dictionary}"
    );
    found.iter().zip(truth).map(|(marker, (_, pose))| farthest(&marker.corners, &pose.corners(&lens()))).collect()
}

#[test]
fn every_dictionary_is_read_any_way_up_to_a_small_part_of_a_pixel() {
    for name in Dictionary::NAMES {
        let (dictionary, truth) = (name.parse().unwrap(), wall(1.0, 0.5));
        let picture = photo(&dictionary, &truth, &lens());
        for (blur, noise, allowed) in [(0.6, 2.0, 0.1), (1.0, 8.0, 0.25), (2.0, 4.0, 0.5)] {
            let error = median(errors(&dictionary, &spoilt(&picture, blur, noise), &truth));
            assert!(error < allowed, "{name}, blur {blur}: {error}");
        }
    }
}

#[test]
fn small_steep_and_unevenly_lit_markers_are_found() {
    let dictionary = "36h11".parse().unwrap();
    for truth in [wall(0.33, 0.2), wall(1.0, 0.9)] {
        let picture = spoilt(&photo(&dictionary, &truth, &lens()), 0.5, 2.0);
        assert!(median(errors(&dictionary, &picture, &truth)) < 0.3);
    }
    let truth = wall(1.0, 0.3);
    let mut picture = photo(&dictionary, &truth, &lens());
    for (x, _, pixel) in picture.enumerate_pixels_mut() {
        pixel.0[0] = (f64::from(pixel.0[0]) * (0.57 + 0.43 * (f64::from(x) / 35.0).sin())) as u8;
    }
    assert!(median(errors(&dictionary, &spoilt(&picture, 0.8, 1.5), &truth)) < 0.3);
}

#[test]
fn a_large_marker_whose_sides_the_lens_bends_has_its_true_corners() {
    let (lens, truth) = (lens_of(CAMERA, [640, 480]).unwrap(), pose([-0.3, 0.1, 1.8], 0.05, 0.2));
    let picture = spoilt(&photo(&Dictionary::default(), &[(300, truth)], &lens), 0.7, 2.0);
    let error = farthest(&Detector::new(&Dictionary::default()).detect(&picture)[0].corners, &truth.corners(&lens));
    assert!(error < 0.5, "{error}");
}

#[test]
fn a_marker_is_not_taken_for_one_of_another_dictionary() {
    for shown in Dictionary::NAMES {
        let picture = spoilt(&photo(&shown.parse().unwrap(), &wall(1.0, 0.4), &lens()), 0.9, 3.0);
        for sought in Dictionary::NAMES.into_iter().filter(|sought| *sought != shown) {
            assert_eq!(Detector::new(&sought.parse().unwrap()).detect(&picture), [], "{shown} as {sought}");
        }
    }
}

#[test]
fn noise_rings_and_pictures_of_any_size_hold_no_marker() {
    let rings = GrayImage::from_fn(400, 200, |x, y| {
        let [across, down] = [x, y].map(|at| f64::from(at % 40) - 19.5);
        let size = 8.0 + f64::from(x / 40);
        Luma([if across.hypot(down) < size && (across / 0.45).hypot(down / 0.75) > size { 30 } else { 220 }])
    });
    let noise = |[width, height]: [u32; 2]| {
        GrayImage::from_fn(width, height, |x, y| Luma([(127.0 + 127.0 * random(x, y)) as u8]))
    };
    let sizes = [[0, 0], [1, 1], [8, 8], [9, 3000], [3001, 47], [49, 48], [333, 257]];
    let pictures = [&sizes.map(noise)[..], &[spoilt(&noise([400, 300]), 2.0, 0.0), spoilt(&rings, 0.8, 2.0)]].concat();
    for name in Dictionary::NAMES {
        let mut detector = Detector::new(&name.parse().unwrap());
        pictures.iter().for_each(|picture| assert_eq!(detector.detect(picture), []));
    }
}

#[test]
fn opencvs_names_choose_its_smaller_dictionaries() {
    let count = |name: &str| name.parse::<Dictionary>().map(|dictionary| dictionary.codes.len()).ok();
    let names = [
        "DICT_6X6_250",
        "dict_4x4_50",
        "5x5",
        "DICT_ARUCO_ORIGINAL",
        "DICT_APRILTAG_36h11",
        "tag36h11",
        "7x7",
        "4x4_7",
    ];
    assert_eq!(names.map(count), [Some(250), Some(50), Some(1000), Some(1024), Some(587), Some(587), None, None]);
}
