//! Taking the newest frame, and finding its markers.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use bevy::prelude::*;
use image::{RgbaImage, metadata::Orientation};

use super::reported;
use crate::{
    formats::{calibration::Calibration, dictionary::Dictionary},
    io::camera::{Feed, FrameReader, FrameSource, VideoFrame},
    plugins::{picture::Patience, shared::SceneError},
    vision::{self, Detector, Lens, Marker, MarkerPose, SyntheticFeed, Tracker},
};

const GENERATED: [u32; 2] = [960, 720];

/// What to watch. A change to it starts it again.
#[derive(Component, Clone, PartialEq)]
#[require(Watching)]
pub struct Wanted {
    /// None for the generated feed.
    pub source: Option<FrameSource>,
    /// With its file's name.
    pub calibration: Option<(String, Calibration)>,
    pub dictionary: Dictionary,
    /// The generated feed's.
    pub marker_id: u32,
    /// The frame that a picture with no window shows.
    pub frame: u64,
}

/// One frame, with all that was found in it.
#[derive(Component)]
pub struct Sighting {
    pub picture: Arc<RgbaImage>,
    pub lens: Lens,
    pub markers: Vec<Marker>,
    /// One for each marker.
    pub poses: Vec<MarkerPose>,
}

#[derive(Component, Default)]
pub struct Watching(Option<Watcher>);

struct Watcher {
    input: Input,
    detector: Detector,
    tracker: Tracker,
}

enum Input {
    /// With the seconds that it has run for, and its last frame.
    Generated(SyntheticFeed, f64, Option<u64>),
    Live(Feed),
    /// Up to the wanted frame, which then stays.
    Until(FrameReader, Option<u64>),
}

impl Input {
    fn open(wanted: &Wanted, patience: Patience) -> Result<Self> {
        let calibration = wanted.calibration.as_ref().map(|(_, calibration)| calibration);
        let Some(source) = wanted.source.clone().map(|source| source.suiting(calibration)) else {
            // The desk is seen through the calibrated lens, at about the usual size.
            let size = calibration.map_or(GENERATED, |calibration| {
                let [width, height] =
                    calibration.size.map_or(calibration.centre * 2.0, |size| UVec2::from(size).as_dvec2()).to_array();
                let scale = (1280.0 / width.max(height)).min(1.0);
                [width, height].map(|side| (side * scale).round().max(16.0) as u32)
            });
            let lens = Lens::of_frame(calibration, size, Orientation::NoTransforms)?;
            let start = (wanted.frame as f64 + 0.5) / SyntheticFeed::FRAMES_PER_SECOND;
            return Ok(Self::Generated(SyntheticFeed::new(&wanted.dictionary, wanted.marker_id, lens)?, start, None));
        };
        Ok(match patience {
            Patience::Complete => Self::Until(FrameReader::open(&source)?, Some(wanted.frame)),
            Patience::None => Self::Live(Feed::open(&source)?),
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
            Self::Until(frames, wanted @ Some(_)) => {
                let Some(frame) = frames.next().transpose()? else {
                    bail!("the source ends before the `frame` that the scene names")
                };
                wanted.take_if(|wanted| *wanted == frame.number);
                Ok(Some(frame))
            }
        }
    }
}

impl Watcher {
    /// A calibration that does not fit the frame is reported and dropped.
    fn look(&mut self, frame: VideoFrame, wanted: &mut Wanted, failures: &mut MessageWriter<SceneError>) -> Sighting {
        let size = frame.picture.dimensions().into();
        let fitted = wanted.calibration.as_ref().and_then(|(name, calibration)| {
            let lens = Lens::of_frame(Some(calibration), size, frame.turned);
            reported(lens.with_context(|| format!("cannot use {name}")), failures)
        });
        wanted.calibration.take_if(|_| fitted.is_none());
        let lens = match &self.input {
            Input::Generated(synthetic, ..) => synthetic.lens,
            _ => fitted.unwrap_or_else(|| Lens::assumed(size, vision::USUAL_FIELD_OF_VIEW)),
        };
        let markers = self.detector.detect(&vision::grey(&frame.picture));
        let poses = self.tracker.follow(frame.number, &markers, &lens);
        Sighting { picture: Arc::new(frame.picture), lens, markers, poses }
    }
}

pub fn watch(
    mut commands: Commands,
    time: Res<Time>,
    patience: Res<Patience>,
    mut failures: MessageWriter<SceneError>,
    session: Single<(Entity, &mut Wanted, &mut Watching)>,
) {
    let (entity, mut wanted, mut watching) = session.into_inner();
    let restarted = wanted.is_changed() || watching.0.is_none();
    let wanted = wanted.bypass_change_detection();
    let mut step = || -> Result<()> {
        if restarted {
            // A webcam opens only once it has been let go.
            watching.0 = None;
            let input = Input::open(wanted, *patience)?;
            watching.0 = Some(Watcher { input, detector: Detector::new(&wanted.dictionary), tracker: default() });
        }
        let Some(watcher) = &mut watching.0 else { return Ok(()) };
        if let (Input::Generated(_, seconds, _), false) = (&mut watcher.input, restarted) {
            *seconds += time.delta_secs_f64();
        }
        let mut newest = None;
        while let Some(frame) = watcher.input.next()? {
            newest = Some(watcher.look(frame, wanted, &mut failures));
            if !matches!(watcher.input, Input::Until(..)) {
                break;
            }
        }
        if let Some(sighting) = newest {
            commands.entity(entity).insert(sighting);
        }
        Ok(())
    };
    // What is left is the generated feed, which needs nothing.
    if reported(step(), &mut failures).is_none() {
        if wanted.source.take().is_none() {
            (wanted.calibration, wanted.marker_id) = (None, 0);
        }
        watching.0 = None;
    }
}
