//! One steady pose for each marker.

use glam::DVec2;

use super::{Lens, Marker, MarkerPose};

/// Frames for which a marker that is out of sight is remembered.
const MEMORY: u64 = 15;
/// Pixels by which a corner may be wrong, besides what the better pose leaves unexplained.
const NOISE: f64 = 0.25;
/// The share of the evidence from earlier frames that is kept with each new one.
const KEPT: f64 = 0.9;
/// How strongly the evidence must be against a pose, as a logarithm of the odds, before the other takes its place.
const RELUCTANCE: f64 = 6.0;
/// The most pixels by which steadying moves a corner.
const SLACK: f64 = 0.3;

/// Chooses between a marker's two poses by their fit, by earlier frames, and by markers that lie on the same surface.
#[derive(Default)]
pub struct Tracker {
    tracks: Vec<Track>,
}

#[derive(Clone, Copy)]
struct Track {
    id: u32,
    frame: u64,
    middle: DVec2,
    pose: MarkerPose,
    /// The logarithm of the odds for this pose over the other.
    evidence: f64,
}

struct PoseCandidates {
    poses: [MarkerPose; 2],
    /// The logarithm of the odds for the first, from the corners alone.
    odds: f64,
}

impl Tracker {
    /// A pose for each marker of the frame with this number.
    pub fn follow(&mut self, frame: u64, markers: &[Marker], lens: &Lens) -> Vec<MarkerPose> {
        self.tracks.retain(|track| frame.abs_diff(track.frame) <= MEMORY);
        let choices: Vec<PoseCandidates> = markers.iter().map(|marker| PoseCandidates::new(marker, lens)).collect();
        let followed = markers.iter().zip(&choices).map(|(marker, choice)| {
            let earlier = self.take(marker);
            let mut odds = choice.odds + choice.support(&choices);
            let mut lean = 0.0;
            if let Some(earlier) = &earlier {
                let [first, second] = choice.poses.map(|pose| pose.rotation.angle_between(earlier.pose.rotation));
                let way = (second - first).signum();
                odds += way * KEPT * earlier.evidence;
                lean = way * RELUCTANCE;
            }
            let (fitted, evidence) =
                if odds + lean >= 0.0 { (choice.poses[0], odds) } else { (choice.poses[1], -odds) };
            let pose = earlier.map_or(fitted, |earlier| steadied(fitted, earlier.pose, marker, lens));
            Track { id: marker.id, frame, middle: marker.middle(), pose, evidence: evidence.min(3.0 * RELUCTANCE) }
        });
        let followed: Vec<Track> = followed.collect();
        self.tracks.extend(&followed);
        followed.iter().map(|track| track.pose).collect()
    }

    /// Several markers may share an id, so it is the nearest.
    fn take(&mut self, marker: &Marker) -> Option<Track> {
        let away = |i: &usize| self.tracks[*i].middle.distance(marker.middle());
        let reach = 2.0 * marker.corners[0].distance(marker.corners[2]);
        let near = (0..self.tracks.len()).filter(|i| self.tracks[*i].id == marker.id && away(i) < reach);
        near.min_by(|a, b| away(a).total_cmp(&away(b))).map(|i| self.tracks.swap_remove(i))
    }
}

impl PoseCandidates {
    fn new(marker: &Marker, lens: &Lens) -> Self {
        let poses = MarkerPose::both(&marker.corners, lens);
        let [first, second] = poses.map(|pose| pose.error(&marker.corners, lens));
        Self { poses, odds: (second - first) / (2.0 * NOISE * NOISE + first.min(second)) }
    }

    /// Markers on one surface share their true normal, while each one's false normal depends on where it is.
    fn support(&self, all: &[Self]) -> f64 {
        let others = all.iter().filter(|other| !std::ptr::eq(*other, self));
        let votes = others.map(|other| {
            let likelier = other.poses[usize::from(other.odds < 0.0)].normal();
            let [first, second] = self.poses.map(|pose| (60.0 * (pose.normal().dot(likelier) - 1.0)).exp());
            (first - second) * other.odds.abs().min(2.0)
        });
        votes.sum::<f64>().clamp(-RELUCTANCE, RELUCTANCE)
    }
}

/// As near to the `earlier` pose as the corners allow, so that a still marker rests and a moving one does not trail.
fn steadied(fitted: MarkerPose, earlier: MarkerPose, marker: &Marker, lens: &Lens) -> MarkerPose {
    let wanted = fitted.corners(lens);
    let strays =
        |pose: &MarkerPose| pose.corners(lens).iter().zip(wanted).any(|(own, wanted)| own.distance(wanted) > SLACK);
    let toward = |share: f64| MarkerPose {
        rotation: earlier.rotation.slerp(fitted.rotation, share),
        translation: earlier.translation.lerp(fitted.translation, share),
    };
    // Tilt is what the corners tell least, so it is damped even while the marker slides.
    let stiffness = 0.1 * marker.corners[0].distance(marker.corners[2]);
    let sliding = || MarkerPose { rotation: earlier.rotation, ..fitted }.refined(&marker.corners, lens, stiffness);
    let resting = [0.15, 0.4].into_iter().map(toward);
    resting.chain(std::iter::once_with(sliding)).find(|pose| !strays(pose)).unwrap_or(fitted)
}
