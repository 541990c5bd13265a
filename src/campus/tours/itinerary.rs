//! A tour laid out on the campus and in time.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    camera_track::{CameraTrack, FLYING, WALKING},
    captions, feet_of, flight, footpath, pose_of,
    viewpoint::best_few,
};
use crate::{
    campus::{
        Campus, Pose, Rect,
        routes::{Polyline, Problem, RouteNetwork},
        search::{SearchIndex, Target, is_unspaced},
        slices,
    },
    formats::{
        language::{Language, LocalText},
        scene::{Stop, Tour, Travel},
    },
};

/// Letters a second that a caption is read at, and the seconds that a stop lasts besides.
const READING: f32 = 16.0;
const LOOKING: f32 = 3.5;

/// A tour's stops and the legs between them, with their times.
#[derive(Clone, Debug, Default)]
pub struct Itinerary {
    /// That of its name, titles and captions.
    pub language: Language,
    pub name: String,
    /// The names of its recordings.
    pub narration: Option<String>,
    pub music: Option<String>,
    /// The stops that could be found.
    pub visits: Vec<TourStop>,
    /// From each visit to the next.
    pub journeys: Vec<TourLeg>,
    /// A stop that cannot be found is left out, and one that cannot be walked to is flown to.
    pub problems: Vec<Problem>,
}

/// A stop of a tour, with its view, caption and times.
#[derive(Clone, Debug, PartialEq)]
pub struct TourStop {
    /// Its index among the tour's stops.
    pub stop: usize,
    /// What it is of, if the stop names that.
    pub(crate) place: Option<Target>,
    pub title: String,
    pub text: String,
    pub photo: Option<String>,
    pub panorama: Option<String>,
    pub narration: Option<String>,
    pub pose: Pose,
    pub(crate) on_foot: bool,
    /// Seconds from the start of the tour.
    pub arrive: f32,
    pub leave: f32,
    /// Seconds that its caption takes to read, unless the scene says how long the stop is.
    pub reading: Option<f32>,
}

/// The way from one stop to the next.
#[derive(Clone, Debug)]
pub struct TourLeg {
    pub on_foot: bool,
    /// Where the feet go, or in the air the eye.
    pub points: Vec<Vec3>,
    motion: CameraTrack,
}

/// How far a tour has got at some time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TourPosition {
    /// The visit that the tour is at or on its way to.
    pub(crate) visit: usize,
    pub stopped: bool,
    pub(crate) on_foot: bool,
}

impl Itinerary {
    /// The share of its own level at which the music of a narrated tour is played.
    pub(crate) const MUSIC_UNDER_VOICE: f32 = 0.25;
    pub fn new(network: &RouteNetwork, index: &SearchIndex, tour: &Tour) -> Self {
        Self::in_language(network, index, tour, &Language::default())
    }

    pub fn in_language(network: &RouteNetwork, index: &SearchIndex, tour: &Tour, language: &Language) -> Self {
        slices::finish(Self::in_slices(network, index, tour, language))
    }

    pub(crate) async fn in_slices(
        network: &RouteNetwork,
        index: &SearchIndex,
        tour: &Tour,
        language: &Language,
    ) -> Self {
        let campus = network.campus();
        let mut itinerary = Self {
            language: language.clone(),
            name: tour.name.get(language).to_owned(),
            narration: tour.narration.clone(),
            music: tour.music.clone(),
            ..Self::default()
        };
        let airspace = campus.airspace();
        for (i, stop) in tour.stops.iter().enumerate() {
            slices::pause().await;
            let place = stop.place.as_deref().map(|place| index.resolve(campus, place)).transpose();
            let view = stop.view.as_ref().map(|view| (view, pose_of(campus, view)));
            let at = view.map_or(campus.extent.centre(), |(_, pose)| pose.eye.xz());
            let place = place.unwrap_or_else(|error| {
                itinerary.report(i, at, format!("{error:#}"));
                None
            });
            match (view, place) {
                (Some((view, _)), _) if !view.height.map_or(campus.extent, |_| airspace).contains(at) => {
                    itinerary.report(i, at, "its view is outside the map".to_owned());
                }
                (Some((view, pose)), _) => itinerary.add(network, i, stop, place, pose, view.height.is_none()),
                (None, Some(place)) => {
                    let pose = open_viewpoint(network, place);
                    slices::pause().await;
                    itinerary.add(network, i, stop, Some(place), pose, true);
                }
                (None, None) if stop.place.is_none() => itinerary.report(i, at, "it has no place or view".to_owned()),
                (None, None) => {}
            }
        }
        itinerary
    }

    fn add(&mut self, network: &RouteNetwork, i: usize, stop: &Stop, place: Option<Target>, pose: Pose, on_foot: bool) {
        let campus = network.campus();
        let mut arrive = 0.0;
        if let Some((from, walking, leave)) = self.visits.last().map(|last| (last.pose, last.on_foot, last.leave)) {
            let mut via: Vec<Vec2> = stop.via.iter().map(|&point| campus.frame.local(point)).collect();
            if let Some(&outside) = via.iter().find(|&&point| !campus.extent.contains(point)) {
                self.report(i, outside, "a point on the way there is outside the map".to_owned());
                via.retain(|&point| campus.extent.contains(point));
            }
            let mut walk = |via: &[Vec2], what: &str| {
                let path = footpath::plan(network, feet_of(&from), via, feet_of(&pose));
                path.map_err(|why| self.report(i, pose.eye.xz(), format!("{what} cannot be reached on foot: {why}")))
                    .ok()
            };
            let path = match walking && on_foot && stop.travel == Travel::Walk {
                true if via.is_empty() => walk(&[], "it"),
                true => walk(&via, "a point on the way there").or_else(|| walk(&[], "it")),
                false => None,
            };
            let journey = path
                .map_or_else(|| TourLeg::flying(network, from, &via, pose), |path| TourLeg::walking(path, from, pose));
            arrive = leave + journey.motion.duration();
            self.journeys.push(journey);
        }
        let named = place.filter(|place| !matches!(place, Target::Point(_)));
        let language = &self.language;
        let written = |text: &Option<LocalText>| text.as_ref().map(|text| text.get(language).to_owned());
        let title = written(&stop.title).or_else(|| named.map(|place| captions::title(campus, place, language)));
        let title = title.unwrap_or_else(|| language.format("caption-stop", &[("number", (i + 1).into())]));
        let text = written(&stop.text).or_else(|| captions::caption(campus, named?, language)).unwrap_or_default();
        // A Chinese character says about as much as three letters.
        let letters = title.chars().chain(text.chars()).map(|letter| if is_unspaced(letter) { 3.0 } else { 1.0 });
        let reading = letters.sum::<f32>() / READING;
        let pause = stop.pause.unwrap_or(LOOKING + reading).max(0.0);
        let panorama = stop.panorama.clone().or_else(|| stop.view.as_ref()?.panorama.clone());
        let photo = stop.photo.clone();
        self.visits.push(TourStop {
            stop: i,
            place,
            title,
            text,
            photo,
            panorama,
            narration: stop.narration.clone(),
            pose,
            on_foot,
            arrive,
            leave: arrive + pause,
            reading: stop.pause.is_none().then_some(reading),
        });
    }

    fn report(&mut self, stop: usize, at: Vec2, reason: String) {
        self.problems.push(Problem { id: self.stop_id(stop), reason, at });
    }

    /// How reports name one of the tour's stops.
    pub(crate) fn stop_id(&self, stop: usize) -> String {
        format!("tour/{}/{}", self.name, stop + 1)
    }

    /// Seconds.
    pub fn duration(&self) -> f32 {
        self.visits.last().map_or(0.0, |last| last.leave)
    }

    pub fn moment(&self, seconds: f32) -> TourPosition {
        let visit = self.visits.partition_point(|visit| visit.leave < seconds).min(self.visits.len().saturating_sub(1));
        match self.visits.get(visit) {
            Some(next) if visit > 0 && seconds < next.arrive => {
                TourPosition { visit, stopped: false, on_foot: self.journeys[visit - 1].on_foot }
            }
            here => TourPosition { visit, stopped: true, on_foot: here.is_some_and(|here| here.on_foot) },
        }
    }

    /// Before the start and after the end, the first and the last stop's.
    pub fn pose_at(&self, seconds: f32) -> Pose {
        match self.moment(seconds) {
            TourPosition { visit, stopped: true, .. } => {
                self.visits.get(visit).map(|visit| visit.pose).unwrap_or_default()
            }
            TourPosition { visit, .. } => self.journeys[visit - 1].motion.at(seconds - self.visits[visit - 1].leave),
        }
    }

    /// Such as "Aldermere: First visit".
    pub(crate) fn title(&self, campus: &Campus) -> String {
        let name = campus.name_in(&self.language);
        if self.name.trim().is_empty() { name.to_owned() } else { self.language.pair(name, &self.name) }
    }

    /// What a map of the tour should show.
    pub(crate) fn ground(&self) -> Rect {
        let stops = self.visits.iter().map(|visit| visit.pose.eye);
        let way = Rect::of_points(self.line().chain(stops).map(Vec3::xz));
        way.grown((way.size().max_element() * 0.1).max(70.0))
    }

    /// The whole way, for drawing on a map.
    pub fn line(&self) -> impl Iterator<Item = Vec3> {
        let thinned = |journey: &TourLeg| {
            let points = &journey.points;
            points.iter().step_by(4).chain(points.last()).copied().collect::<Vec<_>>()
        };
        self.journeys.iter().flat_map(thinned)
    }
}

impl TourLeg {
    fn walking(path: Polyline, from: Pose, to: Pose) -> Self {
        let mut eyes: Vec<Vec3> = path.points().iter().map(|&feet| feet + Vec3::Y * Pose::EYE_HEIGHT).collect();
        let last = eyes.len() - 1;
        (eyes[0], eyes[last]) = (from.eye, to.eye);
        let motion = CameraTrack::new(&Polyline::through_air(eyes), from, to, WALKING);
        Self { on_foot: true, points: path.points().to_vec(), motion }
    }

    fn flying(network: &RouteNetwork, from: Pose, via: &[Vec2], to: Pose) -> Self {
        let path = flight::plan(network, from.eye, via, to.eye);
        Self { on_foot: false, points: path.points().to_vec(), motion: CameraTrack::new(&path, from, to, FLYING) }
    }
}

/// The best viewpoint that is not shut in; failing that, the nearest path.
fn open_viewpoint(network: &RouteNetwork, place: Target) -> Pose {
    let campus = network.campus();
    let open = |count: usize| {
        let mut poses = best_few(campus, place, count).into_iter().map(|view| view.pose);
        poses.find(|pose| network.is_in_the_open(feet_of(pose)))
    };
    let from_path = || {
        let at = campus.terrain.point(place.at(campus));
        let [eye, middle] = [network.nearest_path(at)?, at].map(|feet| feet + Vec3::Y * Pose::EYE_HEIGHT);
        Some(Pose::looking_at(eye, middle))
    };
    open(1).or_else(|| open(60)).or_else(from_path).unwrap_or_else(|| super::viewpoint(campus, place))
}
