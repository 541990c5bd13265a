use campus_roam::{
    formats::dictionary::Dictionary,
    vision::{self, Detector, Lens, Marker, MarkerPose, SyntheticFeed, Tracker},
};
use glam::{DVec2, DVec3};

use super::{CAMERA, farthest, lens_of, pose, random};

fn lens() -> Lens {
    lens_of(CAMERA, [640, 480]).unwrap()
}

/// With each corner up to `noise` pixels out each way.
fn seen(id: u32, pose: &MarkerPose, frame: u32, noise: f64) -> Marker {
    let mut corners = pose.corners(&lens());
    for (i, corner) in (8 * id..).zip(&mut corners) {
        *corner += DVec2::new(random(frame, i), random(frame, i + 4)) * noise;
    }
    Marker { id, corners }
}

#[test]
fn a_point_is_seen_where_opencv_projects_it_and_its_ray_leads_back() {
    let point = DVec3::new(-0.5, 0.35, 1.0);
    let pixel = lens().project(point);
    assert!(pixel.distance(DVec2::new(94.3352, 390.8603)) < 1e-3, "{pixel}");
    assert!(lens().ray(pixel).distance(point.truncate()) < 1e-9);
}

#[test]
fn exact_corners_give_the_exact_pose() {
    for i in 0..200 {
        let far = 8.0 + 5.0 * random(i, 0);
        let truth = pose([0.3 * far * random(i, 1), 0.2 * far * random(i, 2), far], 3.2 * random(i, 3), random(i, 4));
        let found = Tracker::default().follow(0, &[seen(0, &truth, 0, 0.0)], &lens())[0];
        assert!(found.rotation.angle_between(truth.rotation) < 1e-3, "{truth:?}");
        assert!(found.translation.distance(truth.translation) < 1e-3, "{truth:?}");
    }
}

#[test]
fn a_marker_that_recedes_does_not_flip_though_single_frames_would() {
    let (mut tracker, mut flips_alone) = (Tracker::default(), 0);
    for frame in 0..200 {
        let truth = pose([1.0, 0.5, (6.0 + 0.3 * f64::from(frame)).min(24.0)], 0.01 * f64::from(frame), 0.6);
        let markers = [seen(0, &truth, frame, 0.4)];
        let is_flipped = |poses: Vec<MarkerPose>| poses[0].rotation.angle_between(truth.rotation) > 0.5;
        assert!(!is_flipped(tracker.follow(frame.into(), &markers, &lens())), "frame {frame}");
        flips_alone += usize::from(is_flipped(Tracker::default().follow(0, &markers, &lens())));
    }
    assert!(flips_alone > 10, "{flips_alone}");
}

#[test]
fn a_wrong_first_choice_is_put_right() {
    let (truth, mut tracker) = (pose([0.0, 0.0, 12.0], 0.3, 0.6), Tracker::default());
    let is_true = |pose: &MarkerPose| pose.rotation.angle_between(truth.rotation) < 0.2;
    let mirrored = MarkerPose::both(&truth.corners(&lens()), &lens()).into_iter().find(|pose| !is_true(pose)).unwrap();
    assert!(!is_true(&tracker.follow(0, &[seen(0, &mirrored, 0, 0.0)], &lens())[0]));
    let last = (1..10)
        .map(|frame| tracker.follow(frame.into(), &[seen(0, &truth, frame, 0.1)], &lens())[0])
        .collect::<Vec<_>>();
    assert!(is_true(&last[8]));
}

#[test]
fn a_still_marker_trembles_less_than_its_corners_would_make_it() {
    let (truth, mut tracker) = (pose([0.5, 0.2, 9.0], 0.3, 0.5), Tracker::default());
    let frames = || (0..100).map(|frame| (u64::from(frame), [seen(0, &truth, frame, 0.15)]));
    let trembling = |poses: Vec<MarkerPose>| {
        poses.windows(2).map(|two| two[0].rotation.angle_between(two[1].rotation)).sum::<f64>()
    };
    let tracked = trembling(frames().map(|(frame, markers)| tracker.follow(frame, &markers, &lens())[0]).collect());
    let alone = trembling(frames().map(|(_, markers)| Tracker::default().follow(0, &markers, &lens())[0]).collect());
    assert!(tracked < alone / 3.0, "{tracked} and {alone}");
}

#[test]
fn the_generated_feed_is_followed_through_the_detector_without_trailing() {
    let (dictionary, lens) = (Dictionary::default(), Lens::assumed([480, 360], vision::USUAL_FIELD_OF_VIEW));
    let (synthetic, mut detector, mut tracker) =
        (SyntheticFeed::new(&dictionary, 23, lens).unwrap(), Detector::new(&dictionary), Tracker::default());
    for frame in (0..20).chain((20..1500).step_by(14)) {
        let markers = detector.detect(&vision::grey(&synthetic.picture(frame)));
        let (camera, marker) = SyntheticFeed::places(frame);
        let (_, rotation, translation) = (camera * marker).to_scale_rotation_translation();
        let truth = MarkerPose { rotation, translation };
        assert_eq!(Vec::from_iter(markers.iter().map(|marker| marker.id)), [23], "frame {frame}");
        let pose = tracker.follow(frame, &markers, &lens)[0];
        assert!(farthest(&pose.corners(&lens), &truth.corners(&lens)) < 0.6, "frame {frame}");
        assert!(pose.rotation.angle_between(truth.rotation) < 0.02, "frame {frame}");
    }
}
