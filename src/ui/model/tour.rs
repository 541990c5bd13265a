//! The tour's player, and the offer to go on with a tour that was left.

use std::sync::Arc;

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::UiAction,
    audience::Audience,
    blocks::ChoiceView,
    panels::Panels,
    widgets::{ButtonView, Icon, PromptView},
};
use crate::campus::tours::Itinerary;
use crate::plugins::{
    navigation::Navigation,
    shared::{Action, EditMode},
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
    /// None if the scene has only this one.
    pub(crate) tours: Option<ChoiceView>,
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
    audience: Audience,
    (editing, panels): (Res<State<EditMode>>, Res<Panels>),

    mut asked: MessageReader<UiAction>,
    mut view: ResMut<ViewModel>,
    mut declined: Local<bool>,
) {
    let (data, key) = (navigation.data.as_deref(), |id, action| audience.key(id, action));
    let language = &audience.language;
    *declined = (asked.read().any(|action| *action == UiAction::CloseResume) || *declined) && !player.is_on();
    let left_at =
        player.left_at().filter(|_| !*declined && !editing.is_planning() && !player.is_on() && !panels.hides_campus());
    let itinerary = data.and_then(|data| data.itineraries.get(player.chosen));
    view.resume = left_at.zip(itinerary).and_then(|(stop, itinerary)| {
        let (index, visit) = itinerary.visits.iter().enumerate().find(|(_, visit)| visit.stop >= stop)?;
        Some(PromptView {
            text: language.format(
                "tour-left",
                &[
                    ("stop", (index + 1).into()),
                    ("stops", itinerary.visits.len().into()),
                    ("title", visit.title.as_str().into()),
                ],
            ),
            buttons: vec![
                key("tour-resume", Action::Tour).primary(),
                audience.button("tour-restart", UiAction::StartTour(player.chosen)),
            ],
            close: UiAction::CloseResume,
        })
    });

    let tours = data.map_or(&[][..], |data| &data.itineraries);
    let option = |(index, tour): (usize, &Arc<Itinerary>)| {
        ButtonView::new(&tour.name, UiAction::StartTour(index)).pressed(index == player.chosen)
    };
    view.tour = player.playing.as_ref().map(|playing| {
        let ((index, visit), visits) = (playing.visit(), &playing.itinerary.visits);
        let (stopped, duration) = (playing.is_stopped(), playing.itinerary.duration().max(1e-3));
        let (pause, icon) = if player.paused { ("tour-play", Icon::Play) } else { ("tour-pause", Icon::Pause) };
        TourView {
            stopped,
            title: if stopped {
                visit.title.clone()
            } else {
                language.format("tour-heading-for", &[("title", visit.title.as_str().into())])
            },
            text: if stopped { visit.text.clone() } else { String::new() },
            photo: visit.photo.clone(),
            panorama: (stopped && visit.panorama.is_some()).then(|| key("photo-open", Action::Panorama)),
            // In steps, so that a page is not laid out again for every frame.
            progress: (playing.seconds / duration * 500.0).round() / 500.0,
            stops: visits.iter().map(|visit| visit.arrive / duration).collect(),
            position: language.format("tour-position", &[("stop", (index + 1).into()), ("stops", visits.len().into())]),
            controls: vec![
                key("key-previous-stop", Action::PreviousStop).with_icon(Icon::Previous),
                key(pause, Action::Jump).with_icon(icon),
                key("key-next-stop", Action::NextStop).with_icon(Icon::Next),
                ButtonView::new(
                    language.format("setting-times", &[("value", player.speed.into())]),
                    UiAction::ChangeTourSpeed,
                )
                .with_hint(language.text("setting-speed")),
            ],
            leave: key("tour-leave", Action::Tour),

            tours: (tours.len() > 1).then(|| ChoiceView {
                label: language.text("bar-tour"),
                options: tours.iter().enumerate().map(option).collect(),
            }),
        }
    });
}
