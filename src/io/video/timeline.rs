//! When a video reaches and leaves each stop.

use crate::campus::tours::Itinerary;

pub struct Timeline<'a> {
    pub itinerary: &'a Itinerary,
    /// For each visit, the seconds of video at which it begins and ends.
    pub stays: Vec<[f32; 2]>,
    speed: f32,
}

impl<'a> Timeline<'a> {
    /// `speed` hurries only the way between stops, so that every caption can still be read.
    pub fn new(itinerary: &'a Itinerary, speed: f32) -> Self {
        let (mut stays, mut left, mut clock) = (Vec::new(), 0.0, 0.0);
        for visit in &itinerary.visits {
            let arrive = clock + (visit.arrive - left) / speed;
            (left, clock) = (visit.leave, arrive + visit.leave - visit.arrive);
            stays.push([arrive, clock]);
        }
        Self { itinerary, stays, speed }
    }

    /// Seconds.
    pub fn duration(&self) -> f32 {
        self.stays.last().map_or(0.0, |stay| stay[1])
    }

    /// The time in the itinerary, `seconds` into the video.
    pub fn tour_seconds(&self, seconds: f32) -> f32 {
        let next = self.stays.partition_point(|stay| stay[1] < seconds).min(self.stays.len() - 1);
        let since = seconds - self.stays[next][0];
        self.itinerary.visits[next].arrive + if since < 0.0 { since * self.speed } else { since }
    }
}
