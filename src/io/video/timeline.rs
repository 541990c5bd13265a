//! How the seconds of a video map to those of its tour.

use glam::Vec3;

use crate::campus::{plane::smoothstep, tours::Itinerary, turn_between};

/// How much faster than in the window a video goes straight ahead: its viewer cannot look about to pass the time.
const HASTE: f32 = 2.0;
/// The most that it turns, in radians a second, and about the most that it swerves, in metres a second squared.
const BRISK_TURN: f32 = 0.95;
const BRISK_SWERVE: f32 = 5.0;
/// Seconds of the tour between keys.
const STEP: f32 = 0.05;

/// Seconds of video. A leg that would be longer is cut down to its approach, which the last stop dissolves into.
const LONGEST_LEG: f32 = 5.0;
const APPROACH: f32 = 3.0;
const DISSOLVE: f32 = 0.6;
/// Seconds that a caption shows before and after its stop, and the least that the stop lasts unless the scene says.
pub(super) const LINGER: f32 = 1.0;
const GLANCE: f32 = 3.0;
/// Seconds before the first stop and after the last, for the title card and the end card.
const TITLES: [f32; 2] = [3.0, 4.5];

/// How a video shares out its time.
#[derive(Clone, Debug)]
pub struct Pacing {
    /// It hurries only the way between stops, so that every caption can still be read.
    pub speed: f32,
    /// Whether all of every leg is shown.
    pub uncut: bool,
    /// Whether there is a title card and an end card.
    pub titles: bool,
    /// Seconds that the whole lasts at least, and that each visit does.
    pub shortest: f32,
    pub shortest_stays: Vec<f32>,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { speed: 1.0, uncut: false, titles: false, shortest: 0.0, shortest_stays: Vec::new() }
    }
}

/// Gives the time in a tour for each time in its video.
pub struct Timeline<'a> {
    pub(crate) itinerary: &'a Itinerary,
    /// For each visit, the seconds of video at which it begins and ends.
    pub stays: Vec<[f32; 2]>,
    /// Seconds of the video, and of the tour.
    keys: Vec<[f32; 2]>,
    /// The seconds of video at which the camera jumps.
    pub cuts: Vec<f32>,
    pub(super) has_titles: bool,
}

impl<'a> Timeline<'a> {
    pub fn new(itinerary: &'a Itinerary, pacing: &Pacing) -> Self {
        let usual = Self::lingering(itinerary, pacing, 0.0);
        match pacing.shortest - usual.duration() {
            ..=0.0 => usual,
            lacking => Self::lingering(itinerary, pacing, lacking / usual.stays.len() as f32),
        }
    }

    /// With `extra` seconds at every stop.
    fn lingering(itinerary: &'a Itinerary, pacing: &Pacing, extra: f32) -> Self {
        let (mut stays, mut keys, mut cuts) = (Vec::new(), vec![[0.0; 2]], Vec::new());
        let (mut left, mut clock) = (0.0, if pacing.titles { f64::from(TITLES[0]) } else { 0.0 });
        for (i, visit) in itinerary.visits.iter().enumerate() {
            let count = ((visit.arrive - left) / STEP).ceil();
            let step = (visit.arrive - left) / count;
            let end = |k: usize| left + k as f32 * step;
            let steps = Vec::from_iter((1..=count as usize).map(|k| step * slowness(itinerary, end(k) - step / 2.0)));
            let skipped = if pacing.uncut { 0 } else { steps_cut(&steps) };
            if skipped > 0 {
                cuts.push(clock as f32);
                keys.push([clock as f32, end(skipped)]);
            }
            for (k, seconds) in (1..).zip(&steps).skip(skipped) {
                clock += f64::from(seconds / pacing.speed);
                keys.push([clock as f32, end(k)]);
            }
            let stay = visit.reading.map_or(visit.leave - visit.arrive, |reading| (reading - LINGER).max(GLANCE));
            let stay = stay.max(pacing.shortest_stays.get(i).copied().unwrap_or(0.0));
            let arrive = clock as f32;
            (left, clock) = (visit.leave, clock + f64::from(stay + extra));
            stays.push([arrive, clock as f32]);
            keys.push([clock as f32, left]);
        }
        Self { itinerary, stays, keys, cuts, has_titles: pacing.titles }
    }

    /// How much still shows of the last picture before a cut, from 1 to 0.
    pub(crate) fn afterimage(&self, seconds: f32) -> f32 {
        let last = self.cuts.iter().rfind(|&&cut| cut <= seconds);
        last.map_or(0.0, |cut| smoothstep(DISSOLVE, 0.0, seconds - cut))
    }

    /// How much of the title card shows, and of the end card, from 0 to 1.
    pub(super) fn titles_shown(&self, seconds: f32) -> [f32; 2] {
        [TITLES[0] - seconds, seconds + TITLES[1] - self.duration()].map(|within| smoothstep(0.0, DISSOLVE, within))
    }

    /// Seconds.
    pub fn duration(&self) -> f32 {
        self.stays.last().map_or(0.0, |stay| stay[1] + if self.has_titles { TITLES[1] } else { 0.0 })
    }

    /// The time in the itinerary, `seconds` into the video.
    pub fn tour_seconds(&self, seconds: f32) -> f32 {
        let next = self.keys.partition_point(|key| key[0] <= seconds).max(1);
        let (from, Some(to)) = (self.keys[next - 1], self.keys.get(next)) else { return self.itinerary.duration() };
        from[1] + (to[1] - from[1]) * (seconds - from[0]) / (to[0] - from[0])
    }
}

/// How many of a leg's steps, each so many seconds of video, are left out at its start.
fn steps_cut(steps: &[f32]) -> usize {
    let mut remaining: f32 = steps.iter().sum();
    let is_early = |seconds: &&f32| {
        remaining -= **seconds;
        remaining >= APPROACH
    };
    if steps.iter().sum::<f32>() > LONGEST_LEG { steps.iter().take_while(is_early).count() } else { 0 }
}

/// Seconds of video for each of the tour's, at one moment.
fn slowness(itinerary: &Itinerary, seconds: f32) -> f32 {
    const SPAN: f32 = 0.5;
    let [before, now, after] = [-SPAN, 0.0, SPAN].map(|offset| itinerary.pose_at(seconds + offset));
    let turn = turn_between(before.heading, after.heading) / (2.0 * SPAN);
    let swerve = ((after.eye - now.eye) - (now.eye - before.eye)).length() / (SPAN * SPAN);
    Vec3::new(HASTE.recip(), turn / BRISK_TURN, (swerve / BRISK_SWERVE).sqrt()).length()
}
