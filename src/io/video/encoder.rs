//! Frames to an MP4 file, through ffmpeg.

use std::{fs, io::Write, path::Path, process::Stdio};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use tempfile::TempDir;

use super::Timeline;
use crate::{
    campus::Campus,
    io::{ffmpeg::Ffmpeg, files},
};

/// H.264 as every phone and browser plays it. Players guess the colours of a video that does not name them.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p -colorspace bt709 \
                        -color_primaries bt709 -color_trc bt709 -c:v libx264 -preset veryfast -crf 22 \
                        -movflags +faststart";

/// Writes frames to a video file. ffmpeg works in a folder of its own, so that the output is either untouched or
/// complete.
pub struct Encoder {
    ffmpeg: Ffmpeg,
    folder: TempDir,
}

impl Encoder {
    pub fn start(campus: &Campus, timeline: &Timeline, [width, height]: [u32; 2], fps: u32) -> Result<Self> {
        let folder = TempDir::new().context("cannot make a temporary folder for the video")?;
        let inside = |name: &str| folder.path().join(name);
        files::write(&inside("metadata"), metadata(campus, timeline).as_bytes())?;
        let frames = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i -");
        let mut command = Ffmpeg::command();
        command
            .args(frames.split(' '))
            .args(["-f", "ffmetadata", "-i"])
            .arg(inside("metadata"))
            .args(["-map_metadata", "1"])
            .args(ENCODING.split(' '))
            .arg(inside("video.mp4"))
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        Ok(Self { ffmpeg: Ffmpeg::start(&mut command, "a video", "write a page with -o FILE.html")?, folder })
    }

    pub fn add(&mut self, frame: &RgbaImage) -> Result<()> {
        if self.ffmpeg.process.stdin.as_mut().is_some_and(|pipe| pipe.write_all(frame).is_ok()) {
            return Ok(());
        }
        self.wait()?;
        bail!("ffmpeg stopped before the last frame")
    }

    pub fn finish(mut self, output: &Path) -> Result<()> {
        self.wait()?;
        let video = fs::read(self.folder.path().join("video.mp4"));
        files::write(output, &video.context("ffmpeg made no video")?)
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.process.wait()?;
        ensure!(status.success(), "ffmpeg failed ({status}), so no video was written{}", self.ffmpeg.said());
        Ok(())
    }
}

/// The title, the credit, and a chapter for each stop.
fn metadata(campus: &Campus, timeline: &Timeline) -> String {
    let value = |text: &str| {
        let plain = text.replace(char::is_control, " ");
        // ffmpeg joins a line that ends in a backslash to the next, even where that is an escaped one.
        let escape = |text: String, sign: char| text.replace(sign, &format!("\\{sign}"));
        ['\\', '=', ';', '#'].into_iter().fold(plain.trim_end_matches('\\').to_owned(), escape)
    };
    let (title, credit) = (timeline.itinerary.title(campus), campus.report.credit_line());
    let mut text = format!(";FFMETADATA1\ntitle={}\ncopyright={}\n", value(&title), value(&credit));
    for (i, visit) in timeline.itinerary.visits.iter().enumerate() {
        let end = timeline.stays.get(i + 1).map_or(timeline.duration(), |next| next[0]);
        let [start, end] = [timeline.stays[i][0], end].map(|seconds| (seconds * 1000.0) as u64);
        text += &format!("[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={end}\ntitle={}\n", value(&visit.title));
    }
    text
}
