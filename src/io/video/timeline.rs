//! How the seconds of a video map to those of its tour.

use glam::Vec3;

use crate::campus::{tours::Itinerary, turn_between};

/// How much faster than in the window a video goes straight ahead: its viewer cannot look about to pass the time.
const HASTE: f32 = 2.0;
/// The most that it turns, in radians a second, and about the most that it swerves, in metres a second squared.
const BRISK_TURN: f32 = 0.95;
const BRISK_SWERVE: f32 = 5.0;
/// Seconds of the tour between keys.
const STEP: f32 = 0.05;

/// Gives the time in a tour for each time in its video.
pub struct Timeline<'a> {
    pub(crate) itinerary: &'a Itinerary,
    /// For each visit, the seconds of video at which it begins and ends.
    pub stays: Vec<[f32; 2]>,
    /// Seconds of the video, and of the tour.
    keys: Vec<[f32; 2]>,
}

impl<'a> Timeline<'a> {
    /// `speed` hurries only the way between stops, so that every caption can still be read.
    pub fn new(itinerary: &'a Itinerary, speed: f32) -> Self {
        let (mut stays, mut keys, mut left, mut clock) = (Vec::new(), vec![[0.0; 2]], 0.0, 0.0_f64);
        for visit in &itinerary.visits {
            let steps = ((visit.arrive - left) / STEP).ceil();
            let step = (visit.arrive - left) / steps;
            for now in (1..=steps as u32).map(|i| left + i as f32 * step) {
                clock += f64::from(step * slowness(itinerary, now - step / 2.0) / speed);
                keys.push([clock as f32, now]);
            }
            let arrive = clock as f32;
            (left, clock) = (visit.leave, clock + f64::from(visit.leave - visit.arrive));
            stays.push([arrive, clock as f32]);
            keys.push([clock as f32, left]);
        }
        Self { itinerary, stays, keys }
    }

    /// Seconds.
    pub fn duration(&self) -> f32 {
        self.stays.last().map_or(0.0, |stay| stay[1])
    }

    /// The time in the itinerary, `seconds` into the video.
    pub fn tour_seconds(&self, seconds: f32) -> f32 {
        let next = self.keys.partition_point(|key| key[0] <= seconds).max(1);
        let (from, Some(to)) = (self.keys[next - 1], self.keys.get(next)) else { return self.itinerary.duration() };
        from[1] + (to[1] - from[1]) * (seconds - from[0]) / (to[0] - from[0])
    }
}

/// Seconds of video for each of the tour's, at one moment.
fn slowness(itinerary: &Itinerary, seconds: f32) -> f32 {
    const SPAN: f32 = 0.5;
    let [before, now, after] = [-SPAN, 0.0, SPAN].map(|offset| itinerary.pose_at(seconds + offset));
    let turn = turn_between(before.heading, after.heading) / (2.0 * SPAN);
    let swerve = ((after.eye - now.eye) - (now.eye - before.eye)).length() / (SPAN * SPAN);
    Vec3::new(HASTE.recip(), turn / BRISK_TURN, (swerve / BRISK_SWERVE).sqrt()).length()
}
