use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
    thread::sleep,
    time::Duration,
};

use campus_roam::{
    formats::dictionary::Dictionary,
    io::camera::{Feed, FrameReader, FrameSource},
    vision::{Lens, MarkerPose},
};
use image::{ImageEncoder, codecs::jpeg::JpegEncoder, imageops};
use tempfile::TempDir;

use super::{CAMERA, farthest, lens_of, photo, pose, reported, spoilt};
use crate::support::{campus, command};

fn complaint(output: &Output) -> String {
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn small_lens() -> Lens {
    Lens::assumed([160, 120], 50.0)
}

fn gliding(frame: u32) -> MarkerPose {
    pose([0.1 * f64::from(frame) - 0.5, 0.0, 5.0], 0.2, 0.4)
}

fn ffmpeg(folder: &Path, options: &str) {
    let status = Command::new("ffmpeg").current_dir(folder).args(["-v", "error"]).args(options.split(' ')).status();
    assert!(status.unwrap().success());
}

/// Ten frames at 50 a second, under a name that ffmpeg could take for an address.
pub fn video(folder: &Path) -> PathBuf {
    for frame in 0..10 {
        let picture = photo(&Dictionary::default(), &[(7, gliding(frame))], &small_lens());
        picture.save(folder.join(format!("{frame}.png"))).unwrap();
    }
    ffmpeg(folder, "-framerate 50 -i %d.png -c:v ffv1 video.mkv");
    fs::rename(folder.join("video.mkv"), folder.join("take: 1.mkv")).unwrap();
    folder.join("take: 1.mkv")
}

#[test]
fn a_photo_gives_corners_and_a_pose_after_its_exif_rotation() {
    let (folder, lens, truth) =
        (TempDir::new().unwrap(), lens_of(CAMERA, [640, 480]).unwrap(), pose([-1.5, 1.0, 5.0], 2.0, 0.7));
    let (file, camera) = (folder.path().join("photo.jpg"), folder.path().join("camera.yml"));
    let stored = imageops::rotate270(&spoilt(&photo(&"6x6".parse().unwrap(), &[(200, truth)], &lens), 0.7, 2.0));
    let mut encoder = JpegEncoder::new_with_quality(fs::File::create(&file).unwrap(), 90);
    // One tag: turn it a quarter clockwise.
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec()).unwrap();
    stored.write_with_encoder(encoder).unwrap();
    fs::write(&camera, CAMERA).unwrap();
    let output = campus(&[
        &"markers",
        &file,
        &"--dictionary=DICT_6X6_250",
        &"--camera",
        &camera,
        &"--marker-size=0.05",
        &"--json",
    ]);
    let [marker] = &reported(&output)[0][..] else { panic!("{output:?}") };
    assert_eq!(marker.id, 200);
    assert!(farthest(&marker.corners(), &truth.corners(&lens)) < 0.3);
    assert!(marker.pose().rotation.angle_between(truth.rotation) < 0.01);
    assert!(marker.pose().translation.distance(truth.translation * 0.05) < 0.001);
    assert!(complaint(&campus(&[&"markers", &file])).contains("no marker of the dictionary original"));
    assert_eq!(campus(&[&"markers", &file, &"--camera", &camera]).status.code(), Some(2));
}

#[test]
fn a_video_gives_a_line_for_each_frame() {
    let folder = TempDir::new().unwrap();
    video(folder.path());
    let run = || {
        let mut command = command();
        command.current_dir(folder.path()).args(["markers", "take: 1.mkv", "--json"]);
        command
    };
    let frames = reported(&run().output().unwrap());
    assert_eq!(frames.len(), 10);
    for (frame, markers) in (0..).zip(frames) {
        assert!(farthest(&markers[0].corners(), &gliding(frame).corners(&small_lens())) < 0.4);
    }
    assert!(complaint(&run().env("PATH", "").output().unwrap()).contains("needs ffmpeg"));
}

#[test]
fn frames_come_upright_and_once_each_whatever_the_file() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    video(folder);
    let sizes = |name: &str| {
        let frames = FrameReader::open(&FrameSource::File(folder.join(name))).unwrap();
        frames.map(|frame| frame.unwrap().picture.dimensions()).collect::<Vec<_>>()
    };
    ffmpeg(folder, "-i %d.png -f m4v small.m4v -s 321x241 -f m4v odd.m4v -c:v mpeg4 video.mp4 -frames:v 1 photo.tif");
    assert_eq!(sizes("odd.m4v"), [(321, 241); 10]);

    let parts = ["small.m4v", "odd.m4v", "small.m4v"].map(|name| fs::read(folder.join(name)).unwrap());
    fs::write(folder.join("resized.m4v"), parts.concat()).unwrap();
    assert_eq!(sizes("resized.m4v"), [(160, 120); 30]);

    ffmpeg(folder, "-i %d.png -f mjpeg stream.MJPG");
    assert_eq!(sizes("stream.MJPG"), [(160, 120); 10]);

    fs::rename(folder.join("photo.tif"), folder.join("front%20door.tif")).unwrap();
    assert_eq!(sizes("front%20door.tif"), [(160, 120)]);

    // A quarter turn, in the matrix of the track's header.
    let mut bytes = fs::read(folder.join("video.mp4")).unwrap();
    let matrix = memchr::memmem::find(&bytes, b"tkhd").unwrap() + 44;
    bytes[matrix..][..20].copy_from_slice([0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes).as_flattened());
    fs::write(folder.join("turned.mp4"), bytes).unwrap();
    assert_eq!(sizes("turned.mp4"), [(120, 160); 10]);
}

#[test]
fn a_slow_reader_misses_frames_and_does_not_fall_behind() {
    let folder = TempDir::new().unwrap();
    let mut feed = Feed::open(&FrameSource::File(video(folder.path()))).unwrap();
    let mut numbers = (0..200).filter_map(|_| {
        sleep(Duration::from_millis(300));
        Some(feed.newest().unwrap()?.number)
    });
    // A queue would hand them over one by one, and a video that did not go round would stop at its tenth.
    let taken = numbers.by_ref().position(|number| number >= 30).unwrap();
    assert!(taken < 20, "{taken}");
}

#[test]
fn a_source_that_cannot_be_read_is_named_and_the_rest_are_reported() {
    let folder = TempDir::new().unwrap();
    let [good, junk, empty, cut, missing] =
        ["good.png", "junk.mp4", "empty.jpg", "cut.png", "missing.png"].map(|name| folder.path().join(name));
    photo(&Dictionary::default(), &[(7, gliding(0))], &small_lens()).save(&good).unwrap();
    fs::write(&junk, "not a video").unwrap();
    fs::write(&empty, "").unwrap();
    fs::write(&cut, &fs::read(&good).unwrap()[..200]).unwrap();
    let output = campus(&[&"markers", &junk, &empty, &cut, &missing, &good, &"--json"]);
    assert_eq!(reported(&output)[0][0].id, 7);
    for cause in ["junk.mp4 is not a photo or a video", "empty.jpg is empty", "cut.png", "missing.png", "4 of the 5"] {
        assert!(complaint(&output).contains(cause), "{output:?}");
    }
    let no_camera = format!("webcam:{}", missing.display());
    assert!(!cfg!(target_os = "linux") || complaint(&campus(&[&"markers", &no_camera])).contains("no webcam at"));
}

#[test]
fn a_printed_marker_is_read_back_at_its_size() {
    let folder = TempDir::new().unwrap();
    let [picture, page] = ["marker.png", "marker.pdf"].map(|name| folder.path().join(name));
    let print = |file: &Path, id: &str| {
        campus(&[&"markers", &"--print", &file, &"--dictionary=36h11", &"--id", &id, &"--marker-size=0.127"])
    };
    assert!(print(&picture, "586").status.success() && print(&page, "586").status.success());
    let found = reported(&campus(&[&"markers", &picture, &"--dictionary=36h11", &"--json"])).remove(0).remove(0);
    let png = png::Decoder::new(std::io::Cursor::new(fs::read(&picture).unwrap())).read_info().unwrap();
    let metres = (found.corners[1][0] - found.corners[0][0]) / f64::from(png.info().pixel_dims.unwrap().xppu);
    assert!(found.id == 586 && (metres - 0.127).abs() < 1e-4, "{metres}");
    // Five inches in eight cells of 45 points.
    assert!(fs::read_to_string(&page).unwrap().contains("q 45.00000 0 0 -45.00000"));
    assert!(complaint(&print(&page, "587")).contains("ids from 0 to 586"));
}

#[test]
fn a_webcams_number_finds_its_name_on_windows() {
    let since_version_5 = r#"[dshow @ 01] "Microphone (USB)" (audio)
[dshow @ 01]   Alternative name "@device_cm_mic"
[dshow @ 01] "Desk: front" (video)
[dshow @ 01]   Alternative name "@device_pnp_\\?\usb#1"
[in#0 @ 02] "Idle" (none)
[in#0 @ 02]   Alternative name "@device_sw_idle"
[in#0 @ 02] "Capture card" (audio, video)
Error opening input file none."#;
    let before_version_5 = r#"[dshow @ 01] DirectShow video devices (some may be both video and audio devices)
[dshow @ 01]  "Desk: front"
[dshow @ 01]     Alternative name "@device_pnp_\\?\usb#1"
[dshow @ 01]  "Capture card"
[dshow @ 01] DirectShow audio devices
[dshow @ 01]  "Microphone (USB)"
[dshow @ 01]     Alternative name "@device_cm_mic""#;
    for listing in [since_version_5, before_version_5].map(|text| text.replace('\n', "\r\n")) {
        let device = |number| campus_roam::io::camera::directshow_device(&listing, number);
        assert_eq!([device(0).unwrap(), device(1).unwrap()], [r"@device_pnp_\\?\usb#1", "Capture card"]);
        assert!(device(2).unwrap_err().to_string().contains("no webcam 2 among the 2"));
    }
}
