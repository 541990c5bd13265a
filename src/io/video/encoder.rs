//! Frames to an MP4 file, through ffmpeg.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;

use super::{Soundtrack, Timeline};
use crate::{
    campus::Campus,
    formats::mp4,
    io::{ffmpeg::Ffmpeg, files, staging::StagedFile},
};

/// H.264 as every phone and browser plays it. Players guess the colours of a video that does not name them.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p -colorspace bt709 \
                        -color_primaries bt709 -color_trc bt709 -c:v libx264 -preset veryfast -crf 22 \
                        -movflags +faststart -f mp4 -y";

/// Writes frames to a video file. ffmpeg works in a folder of its own, so that the output is either untouched or
/// complete.
pub(crate) struct Encoder {
    ffmpeg: Ffmpeg,
    video: StagedFile,
    output: PathBuf,
    frames: u32,
}

impl Encoder {
    pub(crate) fn start(
        output: &Path,
        campus: &Campus,
        timeline: &Timeline,
        sound: &Soundtrack,
        [width, height]: [u32; 2],
        fps: u32,
    ) -> Result<Self> {
        let unwritable = |error| files::unwritable(output, error);
        let video = StagedFile::new(output).map_err(unwritable)?;
        let chapters = video.folder.path().join("metadata");
        fs::write(&chapters, metadata(campus, timeline)).map_err(unwritable)?;
        let frames = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i -");
        let mut command = Ffmpeg::command();
        command.args(frames.split(' ')).args(["-f", "ffmetadata", "-i"]).arg(chapters);
        sound.mix(&mut command, 2, timeline);
        command
            .args(["-map_metadata", "1"])
            .args(ENCODING.split(' '))
            .arg(video.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null());
        let ffmpeg = Ffmpeg::start(&mut command, "a video", "write a page with -o FILE.html")?;
        Ok(Self { ffmpeg, video, output: output.to_owned(), frames: 0 })
    }

    pub(crate) fn add(&mut self, frame: &RgbaImage) -> Result<()> {
        if self.ffmpeg.process.stdin.as_mut().is_some_and(|pipe| pipe.write_all(frame).is_ok()) {
            self.frames += 1;
            return Ok(());
        }
        self.wait()?;
        bail!("ffmpeg stopped before the last frame{}", self.ffmpeg.said())
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.wait()?;
        // ffmpeg reports success even when the disk fills as it writes the end.
        let video = fs::read(self.video.path()).context("ffmpeg made no video")?;
        ensure!(
            mp4::frame_count(&video) == Some(self.frames),
            "the video came out incomplete, so {} was not written; check that its disk has room{}",
            self.output.display(),
            self.ffmpeg.said()
        );
        let flushed = self.video.append(&mut io::empty());
        flushed.and_then(|()| self.video.commit()).map_err(|error| files::unwritable(&self.output, error))
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.wait()?;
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
