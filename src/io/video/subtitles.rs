//! A video's captions as WebVTT, for players and screen readers.

use std::path::Path;

use anyhow::Result;

use super::Timeline;
use crate::io::files;

/// By this, a file that was written here is told from someone's own.
const NOTE: &str = "NOTE Written by `campus tour`, which replaces any file that has this line.";
/// The most characters in one cue, which players show as two lines.
const LONGEST_CUE: usize = 84;

/// False if the name is taken by a file of someone's own, which is then left alone.
pub(crate) fn write_subtitles(path: &Path, timeline: &Timeline) -> Result<bool> {
    let is_ours = |old: Vec<u8>| String::from_utf8_lossy(&old).contains(NOTE);
    let is_free = !path.is_symlink() && files::read_if_present(path)?.is_none_or(is_ours);
    if is_free {
        files::write(path, subtitles(timeline).as_bytes())?;
    }
    Ok(is_free)
}

fn subtitles(timeline: &Timeline) -> String {
    let mut text = format!("WEBVTT\n\n{NOTE}\n");
    for (visit, &[arrive, leave]) in timeline.itinerary.visits.iter().zip(&timeline.stays) {
        let cues: Vec<String> = [&visit.title, &visit.text].into_iter().flat_map(|text| pieces(text)).collect();
        // Even a short cue needs a moment.
        let weight = |cue: &String| cue.chars().count().max(LONGEST_CUE / 3) as f32;
        let (mut start, rate) = (arrive, (leave - arrive) / cues.iter().map(weight).sum::<f32>());
        for cue in cues.iter().filter(|_| leave > arrive) {
            let end = start + weight(cue) * rate;
            let plain = cue.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            text += &format!("\n{} --> {}\n{plain}\n", clock(start), clock(end));
            start = end;
        }
    }
    text
}

/// Cut after each sentence, and between the words of a long one.
fn pieces(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for word in text.split_inclusive(|letter: char| letter.is_whitespace() || "。，！？".contains(letter)) {
        let word = word.replace(char::is_control, " ");
        let has_room = |last: &str| {
            let length = last.chars().count();
            let is_sentence =
                length > LONGEST_CUE / 3 && last.trim_end().ends_with(['.', '!', '?', '。', '！', '？', '؟']);
            !is_sentence && length + word.chars().count() <= LONGEST_CUE
        };
        match pieces.last_mut() {
            Some(last) if has_room(last) => *last += &word,
            _ => pieces.push(word),
        }
    }
    pieces.iter().map(|piece| piece.trim().to_owned()).filter(|piece| !piece.is_empty()).collect()
}

fn clock(seconds: f32) -> String {
    let ms = (seconds * 1000.0).round() as u32;
    format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}
