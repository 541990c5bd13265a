//! A video's narration, music and captions.

use std::{fs, path::Path, process::Command};

use serde_json::json;
use tempfile::TempDir;

use super::{small_scene, stderr, video::film};

const RATE: usize = 8000;
const QUICK: [&str; 2] = ["--size=64x36", "--fps=1"];

pub fn record(path: &Path, hertz: u32, seconds: f32) {
    let tone = format!("sine=frequency={hertz}:duration={seconds}");
    assert!(
        Command::new("ffmpeg").args(["-v", "error", "-f", "lavfi", "-i", &tone]).arg(path).status().unwrap().success()
    );
}

/// Two stops of 2 s each, seen from one spot.
fn scene(tour: &str, second: &str) -> TempDir {
    let view = "pause = 2, view = { at = [52.0, 0.9994] }";
    let text =
        json!("Tea & <b>cake</b> are served here all day long --> ask.\n\nThe second sentence is a cue by itself.");
    let folder = small_scene(&format!(
        r#"tours = [{{ name = "Short", {tour} stops = [{{ title = "One", text = {text}, {view} }}, {{ title = "Two", {second} {view} }}] }}]"#
    ));
    fs::create_dir(folder.path().join("tmp")).unwrap();
    folder
}

/// The strength of a tone in each half second of the video.
fn heard(folder: &TempDir, options: &[&str]) -> impl Fn(f32) -> Vec<f32> + use<> {
    let output = film(folder, &QUICK).args(options).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    let mut decode = Command::new("ffmpeg");
    decode.arg("-i").arg(folder.path().join("my: tour.mp4")).args(format!("-f f32le -ac 1 -ar {RATE} -").split(' '));
    let bytes = decode.output().unwrap().stdout;
    let samples: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    move |hertz| {
        let turn = |(i, sample): (usize, &f32)| {
            glam::Vec2::from_angle(std::f32::consts::TAU * hertz * i as f32 / RATE as f32) * *sample
        };
        let strength =
            |block: &[f32]| block.iter().enumerate().map(turn).sum::<glam::Vec2>().length() / block.len() as f32;
        let halves = samples.chunks_exact(RATE / 2);
        halves.map(|half| half.chunks(RATE / 50).map(strength).sum::<f32>() / 25.0).collect()
    }
}

#[test]
fn a_stop_waits_for_its_narration_over_quieter_music_that_repeats() {
    let folder = scene(r#"music = "tune.ogg","#, r#"narration = "my words.m4a","#);
    record(&folder.path().join("tune.ogg"), 300, 1.0);
    record(&folder.path().join("my words.m4a"), 1000, 5.0);
    let strength = heard(&folder, &[]);
    let (music, voice) = (strength(300.0), strength(1000.0));
    let spoken = Vec::from_iter((0..voice.len()).filter(|&i| voice[i] > 0.03));
    assert!((9..=11).contains(&spoken.len()) && spoken[0] >= 8 && voice.len() - spoken[0] >= 11, "{voice:?}");
    assert!(music[..music.len() - 4].iter().all(|level| (0.007..0.025).contains(level)), "{music:?}");
    assert!(music[music.len() - 1] < music[0] / 2.0, "{music:?}");
}

#[test]
fn a_video_lasts_as_long_as_the_narration_of_the_whole_tour() {
    let (folder, elsewhere) = (scene("", ""), TempDir::new().unwrap());
    let file = elsewhere.path().join("all.wav");
    record(&file, 1000, 14.0);
    let voice = heard(&folder, &["--narration", file.to_str().unwrap()])(1000.0);
    assert!((28..=30).contains(&voice.len()) && voice[..28].iter().all(|&level| level > 0.03), "{voice:?}");
}

#[test]
fn a_file_that_is_not_sound_is_named_before_any_filming() {
    let folder = scene(r#"music = "list.mp3","#, "");
    record(&folder.path().join("secret.wav"), 300, 1.0);
    let playlist = format!("ffconcat version 1.0\nfile {}\n", folder.path().join("secret.wav").display());
    for content in ["", "words", &playlist] {
        fs::write(folder.path().join("list.mp3"), content).unwrap();
        let output = film(&folder, &QUICK).output().unwrap();
        let said = stderr(&output);
        assert!(
            output.status.code() == Some(1) && said.contains("list.mp3 as sound") && !said.contains("Filming"),
            "{said}"
        );
    }
}

#[test]
fn captions_stay_text_and_never_replace_someone_s_own() {
    let folder = scene("", "");
    let path = folder.path().join("my: tour.vtt");
    for _ in 0..2 {
        assert!(stderr(&film(&folder, &QUICK).output().unwrap()).contains("Wrote its captions"));
    }
    let captions = fs::read_to_string(&path).unwrap();
    let cues: Vec<(&str, &str)> =
        captions.trim_end().split("\n\n").skip(2).map(|cue| cue.split_once('\n').unwrap()).collect();
    let first = "Tea &amp; &lt;b&gt;cake&lt;/b&gt; are served here all day long --&gt; ask.";
    assert_eq!(
        Vec::from_iter(cues.iter().map(|cue| cue.1)),
        ["One", first, "The second sentence is a cue by itself.", "Two"]
    );
    assert!(captions.starts_with("WEBVTT\n") && cues.is_sorted_by_key(|cue| cue.0), "{captions}");

    fs::write(&path, "WEBVTT\n").unwrap();
    let output = film(&folder, &QUICK).output().unwrap();
    assert!(output.status.success() && stderr(&output).contains("no captions were written"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "WEBVTT\n");
}
