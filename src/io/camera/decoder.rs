//! A video or a webcam, through ffmpeg.

use std::{
    ffi::OsString,
    io::{BufRead, BufReader, Read},
    process::{ChildStdout, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use image::{ImageFormat, RgbaImage};

use super::{FrameSource, VideoFrame, webcam};
use crate::io::ffmpeg::Ffmpeg;

const MAX_PIXELS: u64 = 128 << 20;

/// Renumbering the frames at one a second makes every version of ffmpeg pass each exactly once.
const EACH_FRAME_ONCE: &str = "settb=1,setpts=N";

/// The formats that hold their pictures themselves. A playlist or a numbered series would open other files.
const CONTAINERS: &str = "mov,matroska,avi,mpeg,mpegts,mpegvideo,ogg,asf,flv,mxf,nut,dv,rm,ivf,m4v,h264,hevc,obu,\
                          yuv4mpegpipe,gif,apng,mjpeg,mpjpeg,jpeg_pipe,png_pipe,bmp_pipe,webp_pipe,tiff_pipe,j2k_pipe,\
                          jpegxl_pipe,exr_pipe,dpx_pipe,psd_pipe,qoi_pipe,pam_pipe,pbm_pipe,pgm_pipe,ppm_pipe";

/// An ffmpeg process that turns a video or a webcam into pictures.
pub(crate) struct Decoder {
    pub(crate) ffmpeg: Ffmpeg,
    source: FrameSource,
}

impl Decoder {
    /// To `play` is to go round for ever at the video's own speed, with square pixels.
    pub(crate) fn start(source: &FrameSource, play: bool) -> Result<(Self, PamStream)> {
        let mut command = Ffmpeg::command();
        // Where the frames change size, new filters would count from zero again, and those frames would be dropped.
        command.args(["-nostdin", "-reinit_filter", "0"]);
        match source {
            FrameSource::File(path) => {
                // A file's name is never an address.
                let mut name = OsString::from("file:");
                name.push(path);
                command.args(if play { &["-re", "-stream_loop", "-1"][..] } else { &[] });
                if matches!(ImageFormat::from_path(path), Ok(ImageFormat::Tiff | ImageFormat::Pnm | ImageFormat::Tga)) {
                    // The `%20d` of `front%20door.tif` would be taken for the number of a frame.
                    command.args(["-f", "image2", "-pattern_type", "none"]);
                } else {
                    command.args(["-format_whitelist", CONTAINERS]);
                }
                command.args(["-protocol_whitelist", "file", "-i"]).arg(name);
            }
            FrameSource::Webcam(device, size) => {
                command
                    .args(size.iter().flat_map(|[width, height]| ["-video_size".into(), format!("{width}x{height}")]));
                command.args(["-fflags", "nobuffer"]).args(webcam::input(device)?);
            }
        }
        let filters = format!("scale={}:ih,{EACH_FRAME_ONCE}", if play { "iw*sar" } else { "iw" });
        // A capital V passes over cover pictures.
        command.args(["-map", "0:V:0", "-vf", &filters]);
        command
            .args("-r 1 -threads 1 -f image2pipe -c:v pam -pix_fmt rgba -".split(' '))
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let mut ffmpeg = Ffmpeg::start(&mut command, &source.to_string(), "use a PNG or JPEG photo")?;
        let pipe = BufReader::new(ffmpeg.process.stdout.take().context("ffmpeg has no output")?);
        Ok((Self { ffmpeg, source: source.clone() }, PamStream { pipe, taken: 0 }))
    }

    /// Once its pictures have ended, after `frames` of them: whether that was the video's proper end.
    pub(crate) fn finish(&mut self, frames: u64) -> Result<()> {
        let succeeded = self.ffmpeg.wait()?.success();
        let (source, said) = (&self.source, self.ffmpeg.said());
        match (source, frames) {
            (FrameSource::Webcam(..), 0) => {
                bail!("cannot open {source}; is it plugged in, allowed and not in use?{said}")
            }
            (FrameSource::Webcam(..), _) => bail!("{source} has stopped{said}"),
            (FrameSource::File(_), 0) => bail!("{source} is not a photo or a video that can be read{said}"),
            (FrameSource::File(_), _) => ensure!(succeeded, "{source} cannot be read past frame {}{said}", frames - 1),
        }
        Ok(())
    }
}

/// ffmpeg's output: each picture is a PAM header and then its pixels.
pub(crate) struct PamStream {
    pipe: BufReader<ChildStdout>,
    pub(crate) taken: u64,
}

impl Iterator for PamStream {
    type Item = Result<VideoFrame>;

    fn next(&mut self) -> Option<Result<VideoFrame>> {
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
        Some(Ok(VideoFrame::new(self.taken - 1, picture)))
    }
}
