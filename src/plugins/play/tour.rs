//! The fixed-path camera, which plays a tour.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;

use super::{
    Comfort, Notice, PlaySystems,
    atlas::Atlas,
    cameras::{Go, Visitor, easing, key_turn, mouse_turn, turn},
    guide::Guide,
    input::{Action, Actions, Pointer},
    kiosk::Kiosk,
    selection::Selection,
};
use crate::{
    campus::{
        Pose,
        tours::{Itinerary, TourStop},
        turn_between,
    },
    formats::scene::Mode,
    plugins::{
        collision::Solids,
        stage::{Eye, Stage},
    },
};

pub const TOUR_SPEEDS: RangeInclusive<f32> = 0.5..=8.0;
/// Seconds that a visitor may look aside before the tour takes the view back.
const GLANCE: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<TourPlayer>().add_systems(Update, (obey_keys, begin, play).chain().in_set(PlaySystems::Tour));
}

#[derive(Resource)]
pub struct TourPlayer {
    /// Which of the atlas's tours is played, and edited.
    pub chosen: usize,
    pub speed: f32,
    pub paused: bool,
    pub playing: Option<Playing>,
    /// The stop to begin at, once the tour has been routed.
    waiting: Option<usize>,
    leaving: bool,
}

pub struct Playing {
    pub itinerary: Arc<Itinerary>,
    pub seconds: f32,
    /// Radians that the visitor has turned from the tour's own view.
    aside: Vec2,
    glancing: f32,
    /// Whether the time has just been changed by more than a frame.
    skipped: bool,
}

impl Default for TourPlayer {
    fn default() -> Self {
        Self { chosen: 0, speed: 1.0, paused: false, playing: None, waiting: None, leaving: false }
    }
}

impl TourPlayer {
    /// Begins the chosen tour at one of its stops.
    pub fn start(&mut self, stop: usize) {
        (self.waiting, self.paused, self.leaving) = (Some(stop), false, false);
    }

    /// Gives the camera back, on foot where the tour has got to.
    pub fn leave(&mut self) {
        (self.waiting, self.leaving) = (None, self.is_running());
    }

    pub(super) fn stop(&mut self) {
        (self.waiting, self.playing, self.leaving) = (None, None, false);
    }

    /// Whether a tour has the camera.
    pub fn is_running(&self) -> bool {
        self.playing.is_some()
    }

    /// Whether a tour has the camera or is about to.
    pub fn is_on(&self) -> bool {
        self.is_running() || self.waiting.is_some()
    }
}

impl Playing {
    /// The stop that the tour is at or heading for, by its place among the visits.
    pub fn visit(&self) -> (usize, &TourStop) {
        let index = self.itinerary.moment(self.seconds).visit;
        (index, &self.itinerary.visits[index])
    }

    pub fn is_stopped(&self) -> bool {
        self.itinerary.moment(self.seconds).stopped
    }

    pub fn skip_to(&mut self, visit: usize) {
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

fn obey_keys(mut actions: ResMut<Actions>, mut player: ResMut<TourPlayer>) {
    let player = &mut *player;
    for action in actions.all_pressed() {
        match (action, &mut player.playing) {
            (Action::Tour, Some(_)) if !player.leaving => player.leave(),
            (Action::Tour, None) if player.waiting.is_some() => player.leave(),
            (Action::Tour, _) => player.start(0),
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
    atlas: Res<Atlas>,
    mut player: ResMut<TourPlayer>,
    mut guide: ResMut<Guide>,
    mut selection: ResMut<Selection>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(edition) = atlas.edition.as_ref().filter(|_| atlas.current) else { return };
    player.chosen = player.chosen.min(edition.itineraries.len().saturating_sub(1));
    let chosen = edition.itineraries.get(player.chosen);
    match (chosen.filter(|tour| !tour.visits.is_empty()), player.waiting.take(), &mut player.playing) {
        (Some(itinerary), Some(stop), playing) => {
            let visit = itinerary.visits.iter().find(|visit| visit.stop >= stop).unwrap_or(&itinerary.visits[0]);
            let itinerary = itinerary.clone();
            *playing =
                Some(Playing { seconds: visit.arrive, itinerary, aside: Vec2::ZERO, glancing: 0.0, skipped: true });
            guide.dismiss();
            selection.clear();
        }
        (Some(itinerary), None, Some(playing)) if !Arc::ptr_eq(itinerary, &playing.itinerary) => {
            playing.change_to(itinerary.clone());
        }
        (None, Some(_), _) => {
            let reason = chosen.and_then(|tour| tour.problems.first()).map(|problem| problem.reason.as_str());
            notices.write(Notice::news(format!("There is no tour: {}", reason.unwrap_or("this map names no places"))));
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
    comfort: Res<Comfort>,
    stage: Res<Stage>,
    eye: Res<Eye>,
    kiosk: Option<Res<Kiosk>>,
    mut player: ResMut<TourPlayer>,
    mut visitor: ResMut<Visitor>,
    mut solids: ResMut<Solids>,
    mut notices: MessageWriter<Notice>,
) {
    let player = &mut *player;
    let Some(playing) = &mut player.playing else { return };
    let dt = time.delta_secs();
    let turned = mouse_turn(&pointer, &eye, &comfort) + key_turn(&actions) * dt;
    playing.aside =
        Vec2::new(turn_between(0.0, playing.aside.x + turned.x), (playing.aside.y + turned.y).clamp(-1.5, 1.5));
    playing.glancing = if turned == Vec2::ZERO { playing.glancing } else { GLANCE };
    if !player.paused && !player.leaving {
        playing.glancing -= dt;
        playing.aside *= if playing.glancing < 0.0 { 1.0 - easing(0.8, dt) } else { 1.0 };
        playing.seconds += dt * player.speed;
    }
    if playing.seconds > playing.itinerary.duration() {
        if kiosk.is_some() {
            playing.skip_to(0);
        } else {
            (playing.seconds, player.leaving) = (playing.itinerary.duration(), true);
            notices.write(Notice::news("That was the last stop. Walk on from here as you like"));
        }
    }
    if comfort.reduced_motion && !playing.is_stopped() {
        playing.skip_to(playing.visit().0);
    }

    let on_foot = playing.itinerary.moment(playing.seconds).on_foot;
    let mut pose = playing.itinerary.pose_at(playing.seconds);
    turn(&mut pose, playing.aside);
    // The walker comes along, so that whatever ends the tour finds it here.
    visitor.mode = if on_foot { Mode::Walk } else { Mode::Fly };
    visitor.walker.feet =
        if on_foot { pose.eye - Vec3::Y * Pose::EYE_HEIGHT } else { stage.campus.terrain.point(pose.eye.xz()) };
    visitor.pose = pose;
    visitor.pose.eye.y += if on_foot { comfort.eye_height - Pose::EYE_HEIGHT } else { 0.0 };
    if std::mem::take(&mut playing.skipped) || player.leaving {
        visitor.glide_from(eye.pose);
    }
    if player.leaving {
        let eye = visitor.walker.feet + Vec3::Y * Pose::EYE_HEIGHT;
        let pose = Pose { eye, pitch: if on_foot { pose.pitch } else { 0.0 }, ..pose };
        visitor.go(Go::Pose { pose, on_foot: true }, &stage.campus, &mut solids);
        player.stop();
    }
}
