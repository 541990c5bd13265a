//! Against OpenCV's answers for real photos and videos.

use std::{collections::BTreeMap, fs};

use glam::DVec2;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Reported, median, reported};
use crate::support::{command, data};

/// For each file in a dictionary that is supported: its name, and for each frame OpenCV's markers and ours.
fn answers(kind: &str) -> Vec<(String, Vec<[Vec<Reported>; 2]>)> {
    let expected: Value = serde_json::from_slice(&fs::read(data("markers/expected.json")).unwrap()).unwrap();
    let files = expected[kind].as_object().unwrap().iter();
    let supported = files.filter(|(_, file)| file["dictionary"].as_str().unwrap().starts_with("DICT"));
    let answer = |(name, file): (&String, &Value)| {
        let (folder, mut command) = (TempDir::new().unwrap(), command());
        command.arg("markers").arg(data("markers").join(name));
        command.args(["--json", "--dictionary", file["dictionary"].as_str().unwrap()]);
        if let Some(camera) = file["camera"].as_object() {
            let mut path = data("markers").join(camera["source"].as_str().unwrap());
            if !path.is_file() {
                path = folder.path().join("camera.yml");
                fs::write(&path, json!({ "K": camera["K"], "D": camera["dist"] }).to_string()).unwrap();
            }
            command.arg("--camera").arg(path).args(["--marker-size", &file["marker_size"].to_string()]);
        }
        let theirs = file.get("frames").cloned().unwrap_or_else(|| json!([file["markers"]]));
        let (theirs, ours): (Vec<Vec<Reported>>, _) =
            (serde_json::from_value(theirs).unwrap(), reported(&command.output().unwrap()));
        assert_eq!(theirs.len(), ours.len(), "{name}");
        (name.clone(), theirs.into_iter().zip(ours).map(Into::into).collect())
    };
    supported.map(answer).collect()
}

fn middle(marker: &Reported) -> DVec2 {
    marker.corners().iter().sum::<DVec2>() / 4.0
}

fn agrees_with_opencv(files: &[(String, Vec<[Vec<Reported>; 2]>)]) {
    let (mut counts, mut matched, mut corners, mut shifts) = ([0, 0], 0, Vec::new(), Vec::new());
    for (name, frames) in files {
        for [theirs, ours] in frames {
            counts = [counts[0] + theirs.len(), counts[1] + ours.len()];
            for known in theirs {
                let Some(own) = ours.iter().find(|own| middle(own).distance(middle(known)) < 5.0) else { continue };
                assert_eq!(own.id, known.id, "{name}");
                matched += 1;
                corners.extend(own.corners().into_iter().zip(known.corners()).map(|(a, b)| a.distance(b)));
                let (own, known) = (own.pose().translation, known.pose().translation);
                shifts.extend((known.z > 0.0).then(|| own.distance(known) / known.length()));
            }
        }
        // What OpenCV missed lies on the same board, so its id is within the board's.
        let ids = |side: usize| frames.iter().flat_map(move |frame| &frame[side]).map(|marker| marker.id);
        assert!(ids(1).all(|id| ids(0).any(|known| known.abs_diff(id) <= 20)), "{name}");
    }
    let (corner, shift) = (median(corners), 100.0 * median(shifts));
    println!("OpenCV and we find {counts:?}, {matched} in common; medians {corner:.2} px and {shift:.2}%");
    assert!(matched * 100 >= counts[0] * 98 && corner < 1.0 && shift < 2.0);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn photos_agree_with_opencv() {
    agrees_with_opencv(&answers("images"));
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn videos_agree_with_opencv_and_never_flip() {
    let videos = answers("videos");
    agrees_with_opencv(&videos);
    for (name, frames) in videos {
        let (mut last, mut worst) = (BTreeMap::new(), [0.0_f64; 2]);
        for (frame, [_, ours]) in frames.iter().enumerate() {
            // All the markers of each video are on one sheet.
            let sheet = ours.iter().map(|marker| marker.pose().normal()).sum::<glam::DVec3>();
            for marker in ours {
                let pose = marker.pose();
                let before = last.insert(marker.id, (frame, pose)).filter(|(when, _)| when + 1 == frame);
                let turn = before.map_or(0.0, |(_, before)| before.rotation.angle_between(pose.rotation));
                worst =
                    [worst[0].max(turn.to_degrees()), worst[1].max(pose.normal().angle_between(sheet).to_degrees())];
            }
        }
        println!("{name}: the greatest turn in a frame, and tilt from the sheet, are {worst:.1?} degrees");
        assert!(worst[0] < 25.0 && worst[1] < 12.0, "{name}");
    }
}
