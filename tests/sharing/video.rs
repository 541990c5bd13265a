//! The tour video, read back with ffmpeg.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Command, Stdio},
};

use campus_roam::{
    campus::{routes::RouteNetwork, search::SearchIndex, tours::Itinerary, turn_between},
    io::video::{Pacing, Timeline},
};
use image::RgbImage;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{CREDIT, HOSTILE, save_bands, small_scene, stderr};
use crate::support::{command, open};

const SIZE: [u32; 2] = [320, 180];

/// Two stops of 3 s each, the first with a blue photo. The folder also has an empty `tmp`.
fn scene() -> TempDir {
    let folder = small_scene(&format!(
        r#"tours = [{{ name = "Short", stops = [
            {{ title = {}, text = "Some words.", photo = "blue.png", pause = 3, view = {{ at = [52.0, 0.9994], heading = 60 }} }},
            {{ title = 'Last\', pause = 3, view = {{ at = [52.0, 1.0004], heading = 180 }} }},
        ] }}]"#,
        json!(HOSTILE)
    ));
    save_bands(&folder.path().join("blue.png"), [40, 30], &[[0, 0, 255]]);
    fs::create_dir(folder.path().join("tmp")).unwrap();
    folder
}

pub(super) fn film(folder: &TempDir, options: &[&str]) -> Command {
    let mut command = command();
    command.current_dir(folder).env("TMPDIR", folder.path().join("tmp"));
    command.args(["tour", ".", "-o", "my: tour.mp4"]).args(options);
    command
}

pub(super) fn probe(video: &Path) -> Value {
    let flags = "-v error -of json -show_streams -show_format -show_chapters".split(' ');
    serde_json::from_slice(&Command::new("ffprobe").args(flags).arg(video).output().unwrap().stdout).unwrap()
}

fn frames(video: &Path) -> Vec<RgbImage> {
    let raw =
        Command::new("ffmpeg").arg("-i").arg(video).args("-f rawvideo -pix_fmt rgb24 -".split(' ')).output().unwrap();
    let frame = |bytes: &[u8]| RgbImage::from_raw(SIZE[0], SIZE[1], bytes.to_vec()).unwrap();
    raw.stdout.chunks((SIZE[0] * SIZE[1] * 3) as usize).map(frame).collect()
}

#[track_caller]
fn assert_nothing_changed(folder: &TempDir) {
    assert_eq!(fs::read(folder.path().join("my: tour.mp4")).unwrap(), b"old");
    let leftovers = fs::read_dir(folder.path().join("tmp")).unwrap().chain(fs::read_dir(folder).unwrap());
    let names: Vec<_> = leftovers.map(|entry| entry.unwrap().file_name()).collect();
    assert!(names.iter().all(|name| !name.to_string_lossy().starts_with('.')), "{names:?}");
}

#[test]
fn a_video_has_captions_a_photo_progress_chapters_and_the_credit() {
    let folder = scene();
    let video = folder.path().join("my: tour.mp4");
    let seconds = |speed: &str| {
        let output = film(&folder, &["--size=320x180", "--fps=2", "--uncut", "--speed", speed]).output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty(), "{}", stderr(&output));
        assert!(stderr(&output).matches(" frames, ").count() >= 9, "{}", stderr(&output));
        frames(&video).len() as f32 / 2.0
    };
    let (hurried, usual) = (seconds("2"), seconds("1"));
    assert!(((usual - 6.0) / 2.0 - (hurried - 6.0)).abs() <= 0.5, "only the walk is hurried: {usual}, {hurried}");

    let facts = probe(&video);
    let stream = ["codec_name", "pix_fmt", "r_frame_rate"].map(|key| &facts["streams"][0][key]);
    assert_eq!(stream, ["h264", "yuv420p", "2/1"]);
    assert_eq!([0, 1].map(|i| &facts["chapters"][i]["tags"]["title"]), [HOSTILE, "Last"]);
    assert!(facts["format"]["tags"]["copyright"].as_str().unwrap().contains(CREDIT));

    let frames = frames(&video);
    let share = |frame: &RgbImage, [left, top, right, bottom]: [u32; 4], is: fn([u8; 3]) -> bool| {
        let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| frame.get_pixel(x, y).0));
        pixels.filter(|&pixel| is(pixel)).count() as f32 / ((right - left) * (bottom - top)) as f32
    };
    let caption = |frame| share(frame, [8, 135, 150, 155], |pixel| pixel.iter().all(|&channel| channel > 200));
    let photo = |frame| share(frame, [10, 10, 80, 60], |[red, _, blue]| blue > 200 && red < 60);
    let (stopped, walking) = (&frames[2], &frames[frames.len() / 2]);
    assert!((0.4..0.98).contains(&caption(stopped)) && caption(walking) < 0.3, "{}", caption(stopped));
    assert!(photo(stopped) > 0.95 && photo(walking) == 0.0);
    for (i, frame) in frames.iter().enumerate() {
        let filled = share(frame, [0, SIZE[1] - 1, SIZE[0], SIZE[1]], |[_, green, _]| green < 170);
        assert!((filled - i as f32 / frames.len() as f32).abs() < 0.04, "{filled} of the bar at frame {i}");
    }
}

#[test]
fn without_a_working_ffmpeg_the_cause_is_named_and_the_old_video_stays() {
    let (folder, programs) = (scene(), TempDir::new().unwrap());
    fs::write(folder.path().join("my: tour.mp4"), "old").unwrap();
    let fails_with = |words: &str| {
        let output = film(&folder, &["--size=320x180", "--fps=1"]).env("PATH", programs.path()).output().unwrap();
        assert!(output.status.code() == Some(1) && stderr(&output).contains(words), "{}", stderr(&output));
        assert_nothing_changed(&folder);
    };
    fails_with("needs ffmpeg, which is not on PATH");
    let stand_in = programs.path().join("ffmpeg");
    for (script, words) in
        [("echo Unknown encoder >&2; exit 1", "Unknown encoder"), ("exit 0", "before the last frame")]
    {
        fs::write(&stand_in, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&stand_in, fs::Permissions::from_mode(0o755)).unwrap();
        fails_with(words);
    }
}

/// The stand-in ends as ffmpeg does on a full disk: with success, and with the end of the file missing.
#[test]
fn a_video_that_was_cut_short_does_not_replace_the_old_one() {
    let (folder, programs) = (scene(), TempDir::new().unwrap());
    fs::write(folder.path().join("my: tour.mp4"), "old").unwrap();
    let (stand_in, path) = (programs.path().join("ffmpeg"), std::env::var("PATH").unwrap());
    for size in ["-1", "2000", "0"] {
        let script = format!(
            "#!/bin/sh\nPATH=${{PATH#*:}}\nffmpeg \"$@\"\nfor last; do :; done\ntruncate -s {size} \"$last\"\n"
        );
        fs::write(&stand_in, script).unwrap();
        fs::set_permissions(&stand_in, fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = film(&folder, &["--size=160x90", "--fps=1", "--speed=100"]);
        let output = command.env("PATH", format!("{}:{path}", programs.path().display())).output().unwrap();
        assert!(output.status.code() == Some(1) && stderr(&output).contains("incomplete"), "{}", stderr(&output));
        assert_nothing_changed(&folder);
    }
}

#[test]
fn what_a_killed_video_leaves_goes_with_the_next_write() {
    let folder = scene();
    fs::write(folder.path().join("my: tour.mp4"), "old").unwrap();
    let mut child = film(&folder, &["--fps=120", "--speed=0.25"]).stderr(Stdio::piped()).spawn().unwrap();
    let (mut messages, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    while !said.contains("Filming") && messages.read_line(&mut said).unwrap() > 0 {}
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(command().current_dir(&folder).args(["export", ".", "-o", "a.csv"]).output().unwrap().status.success());
    assert_nothing_changed(&folder);
}

#[test]
fn an_interrupted_video_leaves_nothing_behind() {
    let folder = scene();
    fs::write(folder.path().join("my: tour.mp4"), "old").unwrap();
    let mut child = film(&folder, &["--fps=120", "--speed=0.25"]).stderr(Stdio::piped()).spawn().unwrap();
    let (mut messages, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
    while !said.contains("Filming") && messages.read_line(&mut said).unwrap() > 0 {}
    Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap();
    messages.read_to_string(&mut said).unwrap();
    assert!(child.wait().unwrap().code() == Some(1) && said.contains("interrupted"), "{said}");
    assert_nothing_changed(&folder);
}

#[test]
fn what_cannot_be_filmed_is_refused_at_once() {
    let long = small_scene(
        "tours = [{ name = 'Long', stops = [{ place = 'South Hall', pause = 3000 }, { place = 'South Hall', pause = 3000 }, { place = 'South Hall', pause = 3000 }] }]",
    );
    for (folder, option, status, words) in [
        (&scene(), "--size=321x180", 1, "must be even"),
        (&scene(), "--fps=0", 2, "1..=120"),
        (&scene(), "--speed=nan", 2, "0.25 to 100"),
        (&long, "--fps=1", 1, "the limit is 120"),
    ] {
        let output = film(folder, &[option]).output().unwrap();
        assert!(output.status.code() == Some(status) && stderr(&output).contains(words), "{}", stderr(&output));
    }
}

#[test]
fn from_frame_to_frame_the_camera_never_jerks() {
    const FPS: f32 = 30.0;
    let scene = open("demo", &[]);
    let itinerary =
        Itinerary::new(&RouteNetwork::new(&scene.campus), &SearchIndex::new(&scene.campus), &scene.file.tours[0]);
    let timeline = Timeline::new(&itinerary, &Pacing { uncut: true, ..Pacing::default() });
    let pose = |seconds: f32| itinerary.pose_at(timeline.tour_seconds(seconds));
    for (visit, stay) in itinerary.visits.iter().zip(&timeline.stays) {
        assert!(stay.iter().all(|&seconds| pose(seconds).eye.distance(visit.pose.eye) < 0.01));
    }
    let poses: Vec<_> = (0..(timeline.duration() * FPS) as u32).map(|frame| pose(frame as f32 / FPS)).collect();
    for [a, b, c] in poses.array_windows() {
        let (turn, next_turn) = (turn_between(a.heading, b.heading), turn_between(b.heading, c.heading));
        assert!(
            turn.abs().to_degrees() * FPS < 55.0 && (next_turn - turn).abs().to_degrees() < 0.25,
            "{a:?} {b:?} {c:?}"
        );
        assert!((a.eye + c.eye - 2.0 * b.eye).length() < 0.05, "{a:?} {b:?} {c:?}");
    }
}

#[test]
fn long_legs_are_cut_to_their_approach_and_every_caption_can_be_read() {
    let scene = open("demo", &[]);
    let itinerary =
        Itinerary::new(&RouteNetwork::new(&scene.campus), &SearchIndex::new(&scene.campus), &scene.file.tours[0]);
    let timeline = Timeline::new(&itinerary, &Pacing::default());
    assert!((75.0..110.0).contains(&timeline.duration()), "{} {:?}", timeline.duration(), timeline.stays);
    let eye = |seconds: f32| itinerary.pose_at(timeline.tour_seconds(seconds)).eye;
    for (visit, [arrive, leave]) in itinerary.visits.iter().zip(&timeline.stays) {
        assert!((leave - arrive + 2.0) * 16.0 > (visit.title.len() + visit.text.len()) as f32);
        assert!([arrive + 0.01, leave - 0.01].iter().all(|&seconds| eye(seconds).distance(visit.pose.eye) < 0.01));
    }
    for now in (0..(timeline.duration() * 30.0) as u32).map(|frame| frame as f32 / 30.0) {
        let is_cut = timeline.cuts.iter().any(|cut| (now..=now + 0.034).contains(cut));
        assert!(is_cut || eye(now).distance(eye(now + 0.033)) < 1.2, "a jump at {now}");
    }
}
