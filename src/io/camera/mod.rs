//! Frames from a photo, a video or a webcam.

mod decoder;
mod feed;
mod webcam;

use std::{
    fmt,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbaImage, metadata::Orientation};

use self::decoder::Decoder;
pub use self::{feed::Feed, webcam::directshow_device};
use super::files;
use crate::formats::{
    calibration::{self, Calibration},
    names, photo, scene,
};

const PHOTOS: &[&str] = &["png", "jpg", "jpeg", "bmp", "gif", "webp"];
const VIDEOS: &[&str] = &["mp4", "m4v", "mov", "mkv", "webm", "avi", "mpg", "mpeg", "ogv", "wmv", "mts"];
/// Only the name tells this from a photo, which may also hold several JPEGs in a row.
const MOTION_JPEG: &[&str] = &["mjpeg", "mjpg"];

/// Where frames come from.
#[derive(Clone, Debug, PartialEq)]
pub enum FrameSource {
    /// A photo or a video; its contents tell which.
    File(PathBuf),
    /// A camera's number or name, as the system knows it, and the frame size to ask it for.
    Webcam(String, Option<[u32; 2]>),
}

impl FrameSource {
    /// `webcam`, `webcam:1`, `webcam:NAME` and `/dev/video0` are cameras; anything else is a file.
    pub(crate) fn named(name: &Path) -> Self {
        let device = name.to_str().and_then(scene::webcam);
        device.map_or_else(|| Self::File(name.to_owned()), |device| Self::Webcam(device.to_owned(), None))
    }

    /// Has a webcam asked for the size that it was calibrated at.
    pub(crate) fn suiting(self, calibration: Option<&Calibration>) -> Self {
        match self {
            Self::Webcam(device, _) => Self::Webcam(device, calibration.and_then(|calibration| calibration.size)),
            file => file,
        }
    }

    /// None for what only ffmpeg reads.
    fn photo(&self) -> Result<Option<VideoFrame>> {
        let Self::File(path) = self else { return Ok(None) };
        let mut start = Vec::new();
        files::open(path)?.take(32).read_to_end(&mut start).with_context(|| format!("cannot read {self}"))?;
        ensure!(!start.is_empty(), "{self} is empty");
        let is_still = |format: ImageFormat| format.reading_enabled() && format != ImageFormat::Gif;
        if !image::guess_format(&start).is_ok_and(is_still) || has_ending(path, MOTION_JPEG) {
            return Ok(None);
        }
        let (picture, turned) = photo::upright(&files::read(path)?).with_context(|| format!("cannot read {self}"))?;
        Ok(Some(VideoFrame { number: 0, picture, turned }))
    }
}

/// Whether a file's name is that of a photo or a video.
pub(crate) fn is_photo_or_video(path: &Path) -> bool {
    [PHOTOS, VIDEOS, MOTION_JPEG].iter().any(|endings| has_ending(path, endings))
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.contains(&names::ending(path).as_str())
}

impl fmt::Display for FrameSource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Webcam(device, _) => write!(f, "webcam {device}"),
        }
    }
}

/// One picture from a photo, a video or a webcam.
pub struct VideoFrame {
    /// From 0. A [`Feed`] skips the numbers of the frames that it drops.
    pub number: u64,
    /// The right way up.
    pub picture: RgbaImage,
    /// What a photo's EXIF data had done to it.
    pub(crate) turned: Orientation,
}

impl VideoFrame {
    pub(crate) fn new(number: u64, picture: RgbaImage) -> Self {
        Self { number, picture, turned: Orientation::NoTransforms }
    }
}

/// Every frame in order, pixel for pixel, as fast as they are taken. There is at least one frame or an error.
pub struct FrameReader {
    photo: Option<VideoFrame>,
    video: Option<(Decoder, decoder::PamStream)>,
}

impl FrameReader {
    pub fn open(source: &FrameSource) -> Result<Self> {
        let photo = source.photo()?;
        let video = if photo.is_none() { Some(Decoder::start(source, false)?) } else { None };
        Ok(Self { photo, video })
    }

    /// What ffmpeg has said of damage that it read past.
    pub(crate) fn damage(&self) -> Option<String> {
        Some(self.video.as_ref()?.0.ffmpeg.said()).filter(|said| !said.is_empty())
    }
}

impl Iterator for FrameReader {
    type Item = Result<VideoFrame>;

    fn next(&mut self) -> Option<Result<VideoFrame>> {
        let Some((decoder, pictures)) = &mut self.video else { return self.photo.take().map(Ok) };
        let next = pictures.next().or_else(|| decoder.finish(pictures.taken).err().map(Err));
        if matches!(next, Some(Err(_))) {
            self.video = None;
        }
        next
    }
}

pub(crate) fn read_calibration(path: &Path) -> Result<Calibration> {
    let bytes = files::read_up_to(path, calibration::MAX_BYTES, "check that it is a camera's calibration")?;
    calibration::read(&bytes).with_context(|| format!("cannot use {} as a calibration", path.display()))
}
