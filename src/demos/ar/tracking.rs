//! Taking the newest frame, and finding its markers.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use bevy::prelude::*;
use image::{RgbaImage, metadata::Orientation};

use super::reported;
use crate::{
    formats::{calibration::Calibration, dictionary::Dictionary},
    io::camera::{Feed, FrameReader, FrameSource, VideoFrame},
    plugins::shared::SceneError,
    render::LoadingMode,
    vision::{self, Detector, Lens, Marker, MarkerPose, SyntheticFeed, Tracker},
};

const GENERATED: [u32; 2] = [960, 720];

/// Which frames to track, and which markers. A change to it starts it again.
#[derive(Component, Clone, PartialEq)]
#[require(ActiveTracking)]
pub(crate) struct TrackingSettings {
    /// None for the generated feed.
    pub(crate) source: Option<FrameSource>,
    /// With its file's name.
    pub(crate) calibration: Option<(String, Calibration)>,
    pub(crate) dictionary: Dictionary,
    /// The generated feed's.
    pub(crate) marker_id: u32,
    /// The frame that a picture with no window shows.
    pub(crate) frame: u64,
}

/// One frame, with all that was found in it.
#[derive(Component)]
pub(crate) struct TrackedFrame {
    pub(crate) picture: Arc<RgbaImage>,
    pub(crate) lens: Lens,
    pub(crate) markers: Vec<Marker>,
    /// One for each marker.
    pub(crate) poses: Vec<MarkerPose>,
}

/// The source and the detector, once they have started.
#[derive(Component, Default)]
pub(crate) struct ActiveTracking(Option<MarkerTracking>);

struct MarkerTracking {
    input: FrameInput,
    detector: Detector,
    tracker: Tracker,
}

enum FrameInput {
    /// With the seconds that it has run for, and its last frame.
    Generated(SyntheticFeed, f64, Option<u64>),
    Live(Feed),
    /// Up to the wanted frame, which then stays.
    Until(FrameReader, Option<u64>),
}

impl FrameInput {
    fn open(settings: &TrackingSettings, loading: LoadingMode) -> Result<Self> {
        let calibration = settings.calibration.as_ref().map(|(_, calibration)| calibration);
        let Some(source) = settings.source.clone().map(|source| source.suiting(calibration)) else {
            // The desk is seen through the calibrated lens, at about the usual size.
            let size = calibration.map_or(GENERATED, |calibration| {
                let [width, height] =
                    calibration.size.map_or(calibration.centre * 2.0, |size| UVec2::from(size).as_dvec2()).to_array();
                let scale = (1280.0 / width.max(height)).min(1.0);
                [width, height].map(|side| (side * scale).round().max(16.0) as u32)
            });
            let lens = Lens::of_frame(calibration, size, Orientation::NoTransforms)?;
            let start = (settings.frame as f64 + 0.5) / SyntheticFeed::FRAMES_PER_SECOND;
            return Ok(Self::Generated(
                SyntheticFeed::new(&settings.dictionary, settings.marker_id, lens)?,
                start,
                None,
            ));
        };
        Ok(match loading {
            LoadingMode::Blocking => Self::Until(FrameReader::open(&source)?, Some(settings.frame)),
            LoadingMode::Background => Self::Live(Feed::open(&source)?),
        })
    }

    fn next(&mut self) -> Result<Option<VideoFrame>> {
        match self {
            Self::Generated(synthetic, seconds, last) => {
                let number = (*seconds * SyntheticFeed::FRAMES_PER_SECOND) as u64;
                Ok((last.replace(number) != Some(number)).then(|| VideoFrame::new(number, synthetic.picture(number))))
            }
            Self::Live(feed) => feed.newest(),
            Self::Until(_, None) => Ok(None),
            Self::Until(frames, last @ Some(_)) => {
                let Some(frame) = frames.next().transpose()? else {
                    bail!("the source ends before the `frame` that the scene names")
                };
                last.take_if(|last| *last == frame.number);
                Ok(Some(frame))
            }
        }
    }
}

impl MarkerTracking {
    /// A calibration that does not fit the frame is reported and dropped.
    fn look(
        &mut self,
        frame: VideoFrame,
        settings: &mut TrackingSettings,
        failures: &mut MessageWriter<SceneError>,
    ) -> TrackedFrame {
        let size = frame.picture.dimensions().into();
        let fitted = settings.calibration.as_ref().and_then(|(name, calibration)| {
            let lens = Lens::of_frame(Some(calibration), size, frame.turned);
            reported(lens.with_context(|| format!("cannot use {name}")), failures)
        });
        settings.calibration.take_if(|_| fitted.is_none());
        let lens = match &self.input {
            FrameInput::Generated(synthetic, ..) => synthetic.lens,
            _ => fitted.unwrap_or_else(|| Lens::assumed(size, vision::USUAL_FIELD_OF_VIEW)),
        };
        let markers = self.detector.detect(&vision::grey(&frame.picture));
        let poses = self.tracker.follow(frame.number, &markers, &lens);
        TrackedFrame { picture: Arc::new(frame.picture), lens, markers, poses }
    }
}

pub(crate) fn track_markers(
    mut commands: Commands,
    time: Res<Time>,
    loading: Res<LoadingMode>,
    mut failures: MessageWriter<SceneError>,
    session: Single<(Entity, &mut TrackingSettings, &mut ActiveTracking)>,
) {
    let (entity, mut settings, mut tracking) = session.into_inner();
    let restarted = settings.is_changed() || tracking.0.is_none();
    let settings = settings.bypass_change_detection();
    let mut step = || -> Result<()> {
        if restarted {
            // A webcam opens only once it has been let go.
            tracking.0 = None;
            let input = FrameInput::open(settings, *loading)?;
            tracking.0 =
                Some(MarkerTracking { input, detector: Detector::new(&settings.dictionary), tracker: default() });
        }
        let Some(active) = &mut tracking.0 else { return Ok(()) };
        if let (FrameInput::Generated(_, seconds, _), false) = (&mut active.input, restarted) {
            *seconds += time.delta_secs_f64();
        }
        let mut newest = None;
        while let Some(frame) = active.input.next()? {
            newest = Some(active.look(frame, settings, &mut failures));
            if !matches!(active.input, FrameInput::Until(..)) {
                break;
            }
        }
        if let Some(tracked) = newest {
            commands.entity(entity).insert(tracked);
        }
        Ok(())
    };
    // What is left is the generated feed, which needs nothing.
    if reported(step(), &mut failures).is_none() {
        if settings.source.take().is_none() {
            (settings.calibration, settings.marker_id) = (None, 0);
        }
        tracking.0 = None;
    }
}
