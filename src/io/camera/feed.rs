//! A source played as it happens.

use std::{
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use anyhow::Result;

use super::{FrameSource, VideoFrame, decoder::Decoder};

/// A photo once, a video round and round at its own speed, or a webcam.
///
/// Each frame replaces the one before it, so a slow reader misses frames and never falls behind.
pub struct Feed {
    slot: Arc<Mutex<LatestFrame>>,
    decoder: Option<Decoder>,
}

#[derive(Default)]
struct LatestFrame {
    newest: Option<Result<VideoFrame>>,
    /// How many frames there were, once there are no more.
    ended: Option<u64>,
}

impl Feed {
    pub fn open(source: &FrameSource) -> Result<Self> {
        let slot = Arc::new(Mutex::new(LatestFrame::default()));
        if let Some(photo) = source.photo()? {
            return Ok(Self {
                slot: Arc::new(Mutex::new(LatestFrame { newest: Some(Ok(photo)), ended: None })),
                decoder: None,
            });
        }
        let (decoder, mut pictures) = Decoder::start(source, true)?;
        let shared = slot.clone();
        // It ends when ffmpeg does, which dropping the decoder sees to.
        thread::Builder::new().name("camera".into()).spawn(move || {
            let slot = || shared.lock().unwrap_or_else(PoisonError::into_inner);
            for frame in pictures.by_ref() {
                let failed = frame.is_err();
                slot().newest = Some(frame);
                if failed {
                    return;
                }
            }
            slot().ended = Some(pictures.taken);
        })?;
        Ok(Self { slot, decoder: Some(decoder) })
    }

    /// The newest frame, if one has come since the last call. It never waits, and it gives an error only once.
    pub fn newest(&mut self) -> Result<Option<VideoFrame>> {
        let mut slot = self.slot.lock().unwrap_or_else(PoisonError::into_inner);
        if slot.newest.is_none()
            && let (Some(frames), Some(decoder)) = (slot.ended.take(), &mut self.decoder)
        {
            decoder.finish(frames)?;
        }
        slot.newest.take().transpose()
    }
}
