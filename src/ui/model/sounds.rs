//! A tour's narration and music, which only a site's page can play.

use bevy::prelude::*;
use serde::Serialize;

use super::{ViewModel, actions::UiAction};
use crate::{campus::tours::Itinerary, plugins::tour_camera::TourPlayer};

/// A recording that plays from its start when it joins the view, and stops when it leaves.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SoundView {
    /// Tells apart two uses of one file.
    id: String,
    pub file: String,
    /// From 0 to 1.
    pub volume: f32,
    repeats: bool,
    pub paused: bool,
    /// Whether the face should say, with [`UiAction::Narrating`], for how long it plays.
    awaited: bool,
}

pub(super) fn obey(mut asked: MessageReader<UiAction>, mut player: Single<&mut TourPlayer>) {
    for action in asked.read() {
        if let UiAction::Narrating(is_speaking) = *action {
            player.lingers = is_speaking;
        }
    }
}

pub(super) fn fill(player: Single<&TourPlayer>, mut view: ResMut<ViewModel>) {
    view.sounds = player.playing.as_ref().map_or_else(Vec::new, |playing| {
        let (tour, (index, visit)) = (&playing.itinerary, playing.visit());
        let sound = |role: &str, file: &Option<String>| {
            let (id, paused) = (format!("{} {role}", player.chosen), player.paused);
            Some(SoundView { id, file: file.clone()?, volume: 1.0, repeats: false, paused, awaited: false })
        };
        let is_narrated = tour.narration.is_some() || tour.visits.iter().any(|visit| visit.narration.is_some());
        let volume = if is_narrated { Itinerary::MUSIC_UNDER_VOICE } else { 1.0 };
        let music = sound("music", &tour.music).map(|own| SoundView { volume, repeats: true, ..own });
        let here = sound(&index.to_string(), &visit.narration).filter(|_| playing.is_stopped());
        let here = here.map(|own| SoundView { awaited: true, ..own });
        [music, sound("whole", &tour.narration), here].into_iter().flatten().collect()
    });
}
