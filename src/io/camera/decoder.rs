//! A video or a webcam, through ffmpeg.

use std::{
    ffi::OsString,
    fs,
    io::{BufRead, BufReader, ErrorKind, Read},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use tempfile::NamedTempFile;

use super::{Frame, Source};
use crate::io::video::INSTALL_FFMPEG;

const MAX_PIXELS: u64 = 128 << 20;

/// Renumbering the frames at one a second makes every version of ffmpeg pass each exactly once.
const EACH_FRAME_ONCE: &str = "settb=1,setpts=N";

pub struct Decoder {
    ffmpeg: Child,
    log: NamedTempFile,
    source: Source,
}

impl Decoder {
    /// To `play` is to go round for ever at the video's own speed, with square pixels.
    pub fn start(source: &Source, play: bool) -> Result<(Self, Pictures)> {
        let log = NamedTempFile::new().context("cannot make a temporary file for ffmpeg's messages")?;
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-nostdin"]);
        match source {
            Source::File(path) => {
                // A file's name is never an address, and a playlist fetches nothing.
                let mut name = OsString::from("file:");
                name.push(path);
                command.args(if play { &["-re", "-stream_loop", "-1"][..] } else { &[] });
                command.args(["-protocol_whitelist", "file", "-i"]).arg(name);
            }
            Source::Webcam(device, size) => {
                command
                    .args(size.iter().flat_map(|[width, height]| ["-video_size".into(), format!("{width}x{height}")]));
                command.args(["-fflags", "nobuffer"]).args(webcam(device)?);
            }
        }
        let filters = format!("{}{EACH_FRAME_ONCE}", if play { "scale=iw*sar:ih," } else { "" });
        command.args(["-map", "0:v:0", "-vf", &filters]);
        command.args("-r 1 -threads 1 -f image2pipe -c:v pam -pix_fmt rgba -".split(' '));
        let mut ffmpeg = match command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.reopen()?).spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!("{source} needs ffmpeg, which is not on PATH. {INSTALL_FFMPEG}, or use a PNG or JPEG photo")
            }
            started => started.context("cannot start ffmpeg")?,
        };
        let pipe = BufReader::new(ffmpeg.stdout.take().context("ffmpeg has no output")?);
        Ok((Self { ffmpeg, log, source: source.clone() }, Pictures { pipe, taken: 0 }))
    }

    pub fn said(&self) -> String {
        let log = fs::read(self.log.path()).unwrap_or_default();
        // Each line may begin with the name and memory address of a part of ffmpeg.
        let plain = |line: &str| format!("\n  {}", line.split_once("] ").map_or(line, |(_, rest)| rest));
        String::from_utf8_lossy(&log).lines().take(3).map(plain).collect()
    }

    /// Once its pictures have ended, after `frames` of them: whether that was the video's proper end.
    pub fn finish(&mut self, frames: u64) -> Result<()> {
        let succeeded = self.ffmpeg.wait()?.success();
        let (source, said) = (&self.source, self.said());
        match (source, frames) {
            (Source::Webcam(..), 0) => bail!("cannot open {source}; is it plugged in, allowed and not in use?{said}"),
            (Source::Webcam(..), _) => bail!("{source} has stopped{said}"),
            (Source::File(_), 0) => bail!("{source} is not a photo or a video that can be read{said}"),
            (Source::File(_), _) => ensure!(succeeded, "{source} cannot be read past frame {}{said}", frames - 1),
        }
        Ok(())
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}

fn webcam(device: &str) -> Result<Vec<String>> {
    let numbered = device.parse::<u32>().is_ok();
    let (options, name) = if cfg!(target_os = "macos") {
        ("-f avfoundation -framerate 30 -i", format!("{device}:none"))
    } else if cfg!(windows) {
        ensure!(
            !numbered,
            "name the camera, as webcam:NAME; `ffmpeg -list_devices true -f dshow -i x` lists the names"
        );
        ("-f dshow -i", format!("video={device}"))
    } else {
        let path = if numbered { format!("/dev/video{device}") } else { device.to_owned() };
        ensure!(Path::new(&path).exists(), "there is no webcam at {path}; plug one in, or name another, as webcam:1");
        ("-f v4l2 -i", path)
    };
    Ok(options.split(' ').map(str::to_owned).chain([name]).collect())
}

/// ffmpeg's output: each picture is a PAM header and then its pixels.
pub struct Pictures {
    pipe: BufReader<ChildStdout>,
    pub taken: u64,
}

impl Iterator for Pictures {
    type Item = Result<Frame>;

    fn next(&mut self) -> Option<Result<Frame>> {
        let (mut width, mut height) = (0, 0);
        loop {
            let line = self.pipe.by_ref().lines().next()?.ok()?;
            match line.split_once(' ') {
                Some(("WIDTH", number)) => width = number.parse().ok()?,
                Some(("HEIGHT", number)) => height = number.parse().ok()?,
                None if line == "ENDHDR" => break,
                _ => {}
            }
        }
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let limit = MAX_PIXELS >> 20;
            return Some(Err(anyhow::anyhow!("a frame of {width}x{height} is past the limit of {limit} megapixels")));
        }
        let mut picture = RgbaImage::new(width, height);
        self.pipe.read_exact(&mut picture).ok()?;
        self.taken += 1;
        Some(Ok(Frame::new(self.taken - 1, picture)))
    }
}
