//! What is heard in a video.

use std::process::Command;

use anyhow::Result;

use super::{Pacing, Timeline};
use crate::{
    campus::tours::Itinerary,
    io::{recording::Recording, scene::Scene},
};

/// Seconds of quiet after a narration, and over which the music fades at the end.
const BREATH: f32 = 0.7;
const FADE: f32 = 2.0;

/// The recordings of one tour.
pub(crate) struct Soundtrack {
    narration: Option<Recording>,
    music: Option<Recording>,
    /// One for each visit.
    stops: Vec<Option<Recording>>,
}

impl Soundtrack {
    pub(crate) fn new(scene: &Scene, itinerary: &Itinerary) -> Result<Self> {
        let open = |name: &Option<String>| name.as_deref().map(|name| scene.recording(name)).transpose();
        Ok(Self {
            narration: open(&itinerary.narration)?,
            music: open(&itinerary.music)?,
            stops: itinerary.visits.iter().map(|visit| open(&visit.narration)).collect::<Result<_>>()?,
        })
    }

    /// With time for every narration to end.
    pub(crate) fn leave_room(&self, pacing: Pacing) -> Pacing {
        let needed = |narration: &Option<Recording>| narration.as_ref().map_or(0.0, |own| own.seconds + BREATH);
        Pacing { shortest: needed(&self.narration), shortest_stays: self.stops.iter().map(needed).collect(), ..pacing }
    }

    /// Adds the recordings to an ffmpeg command that has `inputs` already, and mixes them for its output.
    pub(super) fn mix(&self, command: &mut Command, inputs: usize, timeline: &Timeline) {
        let end = timeline.duration();
        let arrivals = timeline.stays.iter().map(|stay| stay[0]);
        let mut filters = Vec::new();
        for (voice, start) in self.stops.iter().zip(arrivals).chain([(&self.narration, 0.0)]) {
            if let Some(voice) = voice {
                command.arg("-i").arg(voice.path());
                filters.push(format!("adelay={:.0}:all=1", start * 1000.0));
            }
        }
        if let Some(music) = &self.music {
            command.args(["-stream_loop", "-1", "-t", &end.to_string(), "-i"]).arg(music.path());
            let volume = if filters.is_empty() { 1.0 } else { Itinerary::MUSIC_UNDER_VOICE };
            filters.push(format!("volume={volume},afade=t=out:st={}:d={FADE}", (end - FADE).max(0.0)));
        }
        if filters.is_empty() {
            return;
        }
        let (mut chains, mut labels) = (String::new(), String::new());
        for (input, filter) in (inputs..).zip(&filters) {
            chains += &format!("[{input}:a]aformat=channel_layouts=stereo,{filter}[a{input}];");
            labels += &format!("[a{input}]");
        }
        let graph = format!(
            "{chains}{labels}amix=inputs={}:normalize=0,apad=whole_dur={end},atrim=end={end}[sound]",
            filters.len()
        );
        command.args(["-filter_complex", &graph, "-map", "0:v", "-map", "[sound]", "-c:a", "aac", "-b:a", "160k"]);
    }
}
