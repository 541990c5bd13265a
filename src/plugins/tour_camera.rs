//! The fixed-path camera, which plays a tour.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;

use crate::{
    campus::{
        Pose,
        tours::{Itinerary, TourStop},
        turn_between,
    },
    plugins::{
        collision::CollisionWorld,
        guide::Guide,
        navigation::Navigation,
        shared::{
            Action, Actions, ActiveScene, CameraMode, Eye, Kiosk, Notice, PlaySystems, Pointer, Selection, TourState,
            UserSettings, VisitorLanguage, request_state,
        },
        visitor::{Go, Visitor, easing, key_turn, mouse_turn, turn},
    },
};

pub(crate) const TOUR_SPEEDS: RangeInclusive<f32> = 0.5..=8.0;
/// Seconds that a visitor may look aside before the tour takes the view back.
const GLANCE: f32 = 3.0;

/// Gives the visitor a [`TourPlayer`], and sets the [`TourState`].
pub struct TourCameraPlugin;

impl Plugin for TourCameraPlugin {
    fn build(&self, app: &mut App) {
        let systems = (stop_for_travel, obey_keys, begin, play, publish_state);
        app.add_message::<Go>()
            .register_required_components::<Visitor, TourPlayer>()
            .add_systems(Update, systems.chain().in_set(PlaySystems::Tour));
    }
}

/// Which tour is played, and how far it has got.
#[derive(Component)]
pub struct TourPlayer {
    /// Which of the [`Navigation`]'s tours is played, and edited.
    pub chosen: usize,
    pub(crate) speed: f32,
    pub(crate) paused: bool,
    /// Whether it stays at a stop past its time.
    pub(crate) lingers: bool,
    pub playing: Option<TourPlayback>,
    /// The stop to begin at, once the tour has been routed.
    waiting: Option<usize>,
    leaving: bool,
    /// Which tour was left part of the way through, and at which of its stops.
    bookmark: Option<[usize; 2]>,
}

/// A tour that has the camera.
pub struct TourPlayback {
    pub(crate) itinerary: Arc<Itinerary>,
    pub(crate) seconds: f32,
    /// Radians that the visitor has turned from the tour's own view.
    aside: Vec2,
    glancing: f32,
    /// Whether the time has just been changed by more than a frame.
    skipped: bool,
}

impl Default for TourPlayer {
    fn default() -> Self {
        Self {
            chosen: 0,
            speed: 1.0,
            paused: false,
            lingers: false,
            playing: None,
            waiting: None,
            leaving: false,
            bookmark: None,
        }
    }
}

impl TourPlayer {
    /// Begins the chosen tour at one of its stops.
    pub(crate) fn start(&mut self, stop: usize) {
        (self.waiting, self.paused, self.leaving, self.bookmark) = (Some(stop), false, false, None);
    }

    /// The stop at which the chosen tour was left, or for which it was heading; none if that was its first or its end.
    pub(crate) fn left_at(&self) -> Option<usize> {
        self.bookmark.filter(|&[tour, _]| tour == self.chosen).map(|[_, stop]| stop)
    }

    /// Gives the camera back, on foot where the tour has got to.
    pub(crate) fn leave(&mut self) {
        (self.waiting, self.leaving) = (None, self.is_running());
    }

    /// Gives the camera back, and leaves the visitor to be put somewhere else.
    pub(crate) fn stop(&mut self) {
        if let Some(playing) = &self.playing {
            let (index, visit) = playing.visit();
            let is_unfinished = index > 0 && playing.seconds < playing.itinerary.duration();
            self.bookmark = is_unfinished.then_some([self.chosen, visit.stop]);
        }
        (self.waiting, self.playing, self.leaving) = (None, None, false);
    }

    /// Whether a tour has the camera.
    pub(crate) fn is_running(&self) -> bool {
        self.playing.is_some()
    }

    /// Whether a tour has the camera or is about to.
    pub fn is_on(&self) -> bool {
        self.is_running() || self.waiting.is_some()
    }
}

impl TourPlayback {
    /// The stop that the tour is at or heading for, by its place among the visits.
    pub fn visit(&self) -> (usize, &TourStop) {
        let index = self.itinerary.moment(self.seconds).visit;
        (index, &self.itinerary.visits[index])
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.itinerary.moment(self.seconds).stopped
    }

    pub(crate) fn skip_to(&mut self, visit: usize) {
        let visits = &self.itinerary.visits;
        (self.seconds, self.aside, self.skipped) = (visits[visit.min(visits.len() - 1)].arrive, Vec2::ZERO, true);
    }

    /// Keeps the same share of the same leg or pause, on a tour that has been routed again.
    fn change_to(&mut self, itinerary: Arc<Itinerary>) {
        let (index, stopped) = (self.visit().0, self.is_stopped());
        let span = |visits: &[TourStop]| match index.min(visits.len() - 1) {
            i if stopped || i == 0 => (visits[i].arrive, visits[i].leave),
            i => (visits[i - 1].leave, visits[i].arrive),
        };
        let (old, new) = (span(&self.itinerary.visits), span(&itinerary.visits));
        self.seconds = new.0 + (new.1 - new.0) * (self.seconds - old.0) / (old.1 - old.0).max(1e-3);
        (self.itinerary, self.skipped) = (itinerary, true);
    }
}

fn stop_for_travel(mut orders: MessageReader<Go>, mut player: Single<&mut TourPlayer>) {
    if orders.read().count() > 0 {
        player.stop();
    }
}

fn publish_state(player: Single<&TourPlayer>, mut next: ResMut<NextState<TourState>>) {
    let state = match (&player.playing, player.waiting) {
        (Some(_), _) => TourState::Playing,
        (None, Some(_)) => TourState::Waiting,
        (None, None) => TourState::Off,
    };
    request_state(&mut next, state);
}

fn obey_keys(mut actions: ResMut<Actions>, mut player: Single<&mut TourPlayer>) {
    let player = &mut **player;
    for action in actions.all_pressed() {
        match (action, &mut player.playing) {
            (Action::Tour, Some(_)) if !player.leaving => player.leave(),
            (Action::Tour, None) if player.waiting.is_some() => player.leave(),
            (Action::Tour, Some(_)) => player.leaving = false,
            (Action::Tour, None) => player.start(player.left_at().unwrap_or(0)),
            (Action::Forward | Action::Backward | Action::Left | Action::Right, Some(_)) => player.leave(),
            (Action::Jump, Some(_)) => player.paused ^= true,
            (Action::Faster, Some(_)) => player.speed = (player.speed * 2.0).min(*TOUR_SPEEDS.end()),
            (Action::Slower, Some(_)) => player.speed = (player.speed / 2.0).max(*TOUR_SPEEDS.start()),
            (Action::NextStop, Some(playing)) => playing.skip_to(playing.visit().0 + usize::from(playing.is_stopped())),
            (Action::PreviousStop, Some(playing)) => playing.skip_to(playing.visit().0.saturating_sub(1)),
            _ => {}
        }
    }
    if player.is_on() && actions.take(Action::Back) {
        player.leave();
    }
}

fn begin(
    navigation: Single<&Navigation>,
    mut player: Single<&mut TourPlayer>,
    mut guide: Option<Single<&mut Guide>>,
    mut selection: ResMut<Selection>,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(data) = navigation.current_data() else { return };
    player.chosen = player.chosen.min(data.itineraries.len().saturating_sub(1));
    let chosen = data.itineraries.get(player.chosen);
    match (chosen.filter(|tour| !tour.visits.is_empty()), player.waiting.take(), &mut player.playing) {
        (Some(itinerary), Some(stop), playing) => {
            let visit = itinerary.visits.iter().find(|visit| visit.stop >= stop).unwrap_or(&itinerary.visits[0]);
            let itinerary = itinerary.clone();
            *playing = Some(TourPlayback {
                seconds: visit.arrive,
                itinerary,
                aside: Vec2::ZERO,
                glancing: 0.0,
                skipped: true,
            });
            guide.iter_mut().for_each(|guide| guide.dismiss());
            selection.clear();
        }
        (Some(itinerary), None, Some(playing)) if !Arc::ptr_eq(itinerary, &playing.itinerary) => {
            playing.change_to(itinerary.clone());
        }
        (None, Some(_), _) => {
            notices.write(Notice::news(match chosen.and_then(|tour| tour.problems.first()) {
                Some(problem) => language.format("notice-broken-tour", &[("reason", (&problem.reason).into())]),
                None => language.text("notice-no-tour"),
            }));
            player.leave();
        }
        (None, None, Some(_)) => player.leave(),
        _ => {}
    }
}

fn play(
    time: Res<Time>,
    actions: Res<Actions>,
    pointer: Res<Pointer>,
    settings: Res<UserSettings>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    kiosk: Option<Res<Kiosk>>,
    mut player: Single<&mut TourPlayer>,
    mut visitor: Single<&mut Visitor>,
    mut collision: CollisionWorld,
    mut next_mode: ResMut<NextState<CameraMode>>,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
) {
    let player = &mut **player;
    let Some(playing) = &mut player.playing else { return };
    let dt = time.delta_secs();
    let turned = mouse_turn(&pointer, &eye, &settings) + key_turn(&actions) * dt;
    playing.aside =
        Vec2::new(turn_between(0.0, playing.aside.x + turned.x), (playing.aside.y + turned.y).clamp(-1.5, 1.5));
    playing.glancing = if turned == Vec2::ZERO { playing.glancing } else { GLANCE };
    if !player.paused && !player.leaving {
        playing.glancing -= dt;
        playing.aside *= if playing.glancing < 0.0 { 1.0 - easing(0.8, dt) } else { 1.0 };
        let latest = if player.lingers && playing.is_stopped() { playing.visit().1.leave } else { f32::MAX };
        playing.seconds = (playing.seconds + dt * player.speed).min(latest);
    }
    if playing.seconds > playing.itinerary.duration() {
        if kiosk.is_some() {
            playing.skip_to(0);
        } else {
            (playing.seconds, player.leaving) = (playing.itinerary.duration(), true);
            notices.write(Notice::news(language.text("notice-tour-over")));
        }
    }
    if settings.reduced_motion && !playing.is_stopped() {
        playing.skip_to(playing.visit().0);
    }

    let on_foot = playing.itinerary.moment(playing.seconds).on_foot;
    let mut pose = playing.itinerary.pose_at(playing.seconds);
    turn(&mut pose, playing.aside);
    // The walker comes along, so that whatever ends the tour finds it here.
    let mut mode = if on_foot { CameraMode::Walk } else { CameraMode::Fly };
    visitor.walker.feet =
        if on_foot { pose.eye - Vec3::Y * Pose::EYE_HEIGHT } else { scene.campus.terrain.point(pose.eye.xz()) };
    visitor.pose = pose;
    visitor.pose.eye.y += if on_foot { settings.eye_height - Pose::EYE_HEIGHT } else { 0.0 };
    if std::mem::take(&mut playing.skipped) || player.leaving {
        visitor.glide_from(eye.pose);
    }
    if player.leaving {
        let eye = visitor.walker.feet + Vec3::Y * Pose::EYE_HEIGHT;
        let pose = Pose { eye, pitch: if on_foot { pose.pitch } else { 0.0 }, ..pose };
        visitor.go(Go::Pose { pose, on_foot: true }, &mut mode, &scene.campus, &mut collision);
        player.stop();
    }
    request_state(&mut next_mode, mode);
}
