//! The tour's player, and the offer to go on with a tour that was left.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::UiAction,
    widgets::{ButtonView, Icon, PromptView},
};
use crate::plugins::{
    navigation::Navigation,
    shared::{Action, EditMode, Published, UserSettings},
    tour_camera::{TOUR_SPEEDS, TourPlayer},
};

/// The stop that a tour is at or heading for, and its controls.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TourView {
    /// Whether it is at the stop, so that the caption shows.
    pub(crate) stopped: bool,
    pub title: String,
    pub(crate) text: String,
    /// A file of the scene. It is named on the way there, so that it can be ready on arrival.
    pub(crate) photo: Option<String>,
    pub(crate) panorama: Option<ButtonView>,
    /// From 0 to 1: how far the tour has got, and where each stop lies.
    pub(crate) progress: f32,
    pub(crate) stops: Vec<f32>,
    /// Such as "2 of 8".
    pub position: String,
    pub(crate) controls: Vec<ButtonView>,
    pub(crate) leave: ButtonView,
    pub(crate) copy_link: Option<ButtonView>,
    /// The names of the scene's tours, and which is playing.
    pub(crate) tours: Vec<String>,
    pub(crate) chosen: usize,
}

pub(super) fn obey(mut asked: MessageReader<UiAction>, mut player: Single<&mut TourPlayer>) {
    let player = &mut **player;
    for action in asked.read() {
        match (action, &mut player.playing) {
            (UiAction::SeekTour(share), Some(playing)) if share.is_finite() => {
                // At its very end the tour would be over.
                playing.seconds = share.clamp(0.0, 0.999) * playing.itinerary.duration();
            }
            (UiAction::ChangeTourSpeed, _) => {
                player.speed =
                    if player.speed < *TOUR_SPEEDS.end() { player.speed * 2.0 } else { *TOUR_SPEEDS.start() };
            }
            (&UiAction::StartTour(tour), _) => {
                player.chosen = tour;
                player.start(0);
            }
            _ => {}
        }
    }
}

pub(super) fn fill(
    navigation: Single<&Navigation>,
    player: Single<&TourPlayer>,
    settings: Res<UserSettings>,
    editing: Res<State<EditMode>>,
    published: Option<Res<Published>>,
    mut asked: MessageReader<UiAction>,
    mut view: ResMut<ViewModel>,
    mut declined: Local<bool>,
) {
    let (data, key) = (navigation.data.as_deref(), |label, action| ButtonView::of_key(label, action, &settings));
    *declined = (asked.read().any(|action| *action == UiAction::CloseResume) || *declined) && !player.is_on();
    let left_at = player.left_at().filter(|_| !*declined && !editing.is_planning() && !player.is_on());
    let itinerary = data.and_then(|data| data.itineraries.get(player.chosen));
    view.resume = left_at.zip(itinerary).and_then(|(stop, itinerary)| {
        let (index, visit) = itinerary.visits.iter().enumerate().find(|(_, visit)| visit.stop >= stop)?;
        Some(PromptView {
            text: format!("Tour left at stop {} of {}: {}", index + 1, itinerary.visits.len(), visit.title),
            buttons: vec![
                key("Resume", Action::Tour).primary(),
                ButtonView::new("Start again", UiAction::StartTour(player.chosen)),
            ],
            close: UiAction::CloseResume,
        })
    });

    view.tour = player.playing.as_ref().map(|playing| {
        let ((index, visit), visits) = (playing.visit(), &playing.itinerary.visits);
        let (stopped, duration) = (playing.is_stopped(), playing.itinerary.duration().max(1e-3));
        let (pause, icon) = if player.paused { ("Play", Icon::Play) } else { ("Pause", Icon::Pause) };
        TourView {
            stopped,
            title: if stopped { visit.title.clone() } else { format!("Next: {}", visit.title) },
            text: if stopped { visit.text.clone() } else { String::new() },
            photo: visit.photo.clone(),
            panorama: (stopped && visit.panorama.is_some()).then(|| key("Look around the photo", Action::Panorama)),
            progress: playing.seconds / duration,
            stops: visits.iter().map(|visit| visit.arrive / duration).collect(),
            position: format!("{} of {}", index + 1, visits.len()),
            controls: vec![
                key("Previous stop", Action::PreviousStop).with_icon(Icon::Previous),
                key(pause, Action::Jump).with_icon(icon),
                key("Next stop", Action::NextStop).with_icon(Icon::Next),
                ButtonView::new(format!("{}×", player.speed), UiAction::ChangeTourSpeed).with_hint("Speed"),
            ],
            leave: key("Leave", Action::Tour),
            copy_link: published.is_some().then(ButtonView::copy_link),
            tours: data.iter().flat_map(|data| &data.itineraries).map(|tour| tour.name.clone()).collect(),
            chosen: player.chosen,
        }
    });
}
