//! A tour's narration and music, read through ffmpeg.

use std::{io::Read, path::PathBuf, process::Stdio};

use anyhow::{Context, Result, ensure};

use super::{ffmpeg::Ffmpeg, files, staging::StagingFolder};

/// A playlist is not among them, since it could name any other file.
const FORMATS: &str = "mp3,wav,flac,ogg,mov,aac,aiff,matroska";
/// Every browser plays MP3. Tags are dropped, since they may tell of the publisher's computer.
const ENCODING: &str = "-map 0:a:0 -map_metadata -1 -map_chapters -1 -ar 44100 -c:a libmp3lame -q:a 3 -progress pipe:1";
const MOST_SECONDS: f32 = 7200.0;

/// Sound as an MP3 file, which lasts as long as this does.
pub(crate) struct Recording {
    folder: StagingFolder,
    pub(crate) seconds: f32,
}

impl Recording {
    /// `name` is what an error calls it.
    pub(crate) fn new(name: &str, bytes: &[u8]) -> Result<Self> {
        let folder = StagingFolder::new_in(&std::env::temp_dir()).context("cannot make a temporary folder")?;
        let mut recording = Self { folder, seconds: 0.0 };
        // Some formats keep their index at the end, where a pipe cannot reach it.
        let source = recording.folder.path().join("source");
        files::write(&source, bytes)?;
        let mut command = Ffmpeg::command();
        command.args(["-format_whitelist", FORMATS, "-t", &(MOST_SECONDS + 1.0).to_string(), "-i"]).arg(source);
        command.args(ENCODING.split(' ')).arg(recording.path()).stdin(Stdio::null()).stdout(Stdio::piped());
        let mut ffmpeg = Ffmpeg::start(&mut command, "a tour's sound", "leave its narration and music out")?;
        let mut progress = String::new();
        ffmpeg.process.stdout.take().context("ffmpeg has no output")?.read_to_string(&mut progress)?;
        let microseconds =
            progress.lines().rev().find_map(|line| line.strip_prefix("out_time_us=")?.parse::<f32>().ok());
        recording.seconds = microseconds.unwrap_or(0.0) / 1e6;
        ensure!(
            ffmpeg.wait()?.success() && recording.seconds > 0.0,
            "cannot read {name} as sound, such as MP3, M4A, Ogg, FLAC or WAV{}",
            ffmpeg.said().replace(&*recording.folder.path().join("source").to_string_lossy(), name)
        );
        ensure!(
            recording.seconds <= MOST_SECONDS,
            "{name} lasts longer than the limit of {} minutes",
            MOST_SECONDS / 60.0
        );
        Ok(recording)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.folder.path().join("sound.mp3")
    }
}
