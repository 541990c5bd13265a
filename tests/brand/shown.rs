//! The brand on lamp posts and pages.

use std::fs;

use tempfile::TempDir;

use super::branded;
use crate::support;

fn run(scene: &TempDir, command: &str, output: &str, args: &[&str]) -> Vec<u8> {
    let path = scene.path().join(output);
    let done = support::command().arg(command).arg(scene.path()).arg("-o").arg(&path).args(args).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    fs::read(path).unwrap()
}

#[test]
fn a_lamp_post_carries_banners_to_either_side_unless_the_scene_says_not() {
    let red_pixels = |banners: &str, at: &str, heading: &str| {
        let scene = branded(&[("#4b2e83", "#ff0000"), ("banners = false", banners)]);
        let png = run(&scene, "render", "view.png", &["--at", at, "--heading", heading, "--size", "240x160"]);
        let picture = image::load_from_memory(&png).unwrap().into_rgb8();
        picture.pixels().filter(|pixel| pixel[0] > 80 && pixel[0] / 3 > pixel[1].max(pixel[2])).count()
    };
    assert!(red_pixels("", "0.00003,0.00005", "90") > 200 && red_pixels("", "0.00003,0.00015", "270") > 200);
    assert!(red_pixels("banners = false", "0.00003,0.00005", "90") < 20);
}

#[test]
fn the_tour_page_and_the_report_wear_the_whole_brand() {
    let scene = branded(&[]);
    fs::write(scene.path().join("own.css"), "h1 { color: teal; } /* </style><b> */").unwrap();
    let page = |command, args| String::from_utf8(run(&scene, command, "page.html", args)).unwrap();
    let (tour, report) = (page("tour", &["--size", "128x64"]), page("report", &[]));
    for part in [
        "--brand: #4b2e83; --on-brand: #ffffff; --accent: #e8d3a2; --on-accent: #000000;",
        r#"href="https://example.edu/" target="_top"><img class="logo" src="data:image/png"#,
        r#"href="mailto:admissions@example.edu""#,
        "font-family: brand; src: url(data:font/",
        r"h1 { color: teal; } /* <\/style><b> */</style>",
    ] {
        assert!(tour.contains(part) && report.contains(part), "{part}");
    }
    for part in [r#"<html lang="cy" dir="ltr">"#, "Coleg Rhewedig: Diwrnod agored", "Gwneud cais", "Porth", "Croeso."] {
        assert!(tour.contains(part), "{part}");
    }
    assert!(report.contains(r#"lang="en""#) && report.contains(">Apply<"));
    assert!(page("tour", &["--size", "128x64", "--language", "ar"]).contains(r#"<html lang="ar" dir="rtl">"#));
}

#[test]
fn a_video_opens_and_closes_on_cards_in_the_brands_colours() {
    let scene = branded(&[("#4b2e83", "#ff0000"), ("#e8d3a2", "#0000ff")]);
    run(&scene, "tour", "tour.mp4", &["--size", "160x90", "--fps", "1"]);
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    ffmpeg.arg("-i").arg(scene.path().join("tour.mp4")).args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]);
    let bytes = ffmpeg.output().unwrap().stdout;
    let frames: Vec<&[[u8; 3]]> = bytes.as_chunks().0.chunks(160 * 90).collect();
    let count = |frame: &[[u8; 3]], channel: usize| {
        frame.iter().filter(|pixel| (0..3).all(|i| if i == channel { pixel[i] > 180 } else { pixel[i] < 80 })).count()
    };
    let (title, stop, end) = (frames[0], frames[4], frames[frames.len() - 1]);
    assert!(count(title, 0) > 12_000 && count(stop, 0) < 500 && count(end, 0) > 12_000);
    // The call to action is a button of the accent's colour.
    assert!(count(end, 2) > count(title, 2) + 30, "{}", count(end, 2));
    assert!(fs::read_to_string(scene.path().join("tour.vtt")).unwrap().contains("00:00:03.000 -->"));
}
