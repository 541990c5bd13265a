//! The title of the window or the page.

use bevy::prelude::*;

use super::{ViewModel, audience::Audience};
use crate::{
    formats::scene::Kind,
    plugins::{
        editing::Planner,
        files::{PendingQuestion, Question},
        guide::Guide,
        shared::{ActiveScene, CameraMode, Selection},
        tour_camera::TourPlayer,
    },
};

/// Such as `*Old Quay – Walk – Library – Campus Roam`, with the star for unsaved work.
pub(super) fn fill(
    audience: Audience,
    (scene, mode, selection): (Res<ActiveScene>, Res<State<CameraMode>>, Res<Selection>),
    (pending, planner): (Res<PendingQuestion>, Res<Planner>),
    (player, guide): (Single<&TourPlayer>, Single<&Guide>),
    mut view: ResMut<ViewModel>,
    mut unsaved: Local<bool>,
) {
    if scene.is_changed() {
        *unsaved = scene.unsaved() && !audience.is_on_site();
    }
    let doing = match (&pending.0, &player.playing) {
        (Some(Question::SaveFirst(_)), _) => "Save your changes?".to_owned(),
        (Some(Question::Folder { .. }), _) => "Save as a new scene".to_owned(),
        (Some(Question::Gather { .. }), _) => "Copy these files too?".to_owned(),
        (Some(Question::DraftName { .. }), _) => "New draft".to_owned(),
        (Some(Question::Recover { .. }), _) => "Restore unsaved work?".to_owned(),
        (None, _) if scene.file.kind == Kind::Ar => "AR".to_owned(),
        (None, _) if scene.file.kind != Kind::Campus => format!("{:?}", scene.file.kind),
        (None, Some(playing)) => audience.language.format(
            if player.paused { "title-tour-paused" } else { "title-tour" },
            &[("stop", (playing.visit().0 + 1).into()), ("stops", playing.itinerary.visits.len().into())],
        ),
        (None, None) if planner.is_open() => format!("Plan {}", scene.plan_name),
        (None, None) if guide.is_leading() => audience.text("title-led"),
        (None, None) => audience.text(["mode-walk", "mode-fly", "mode-overview"][**mode as usize]),
    };
    let picked = selection
        .target()
        .map(|target| format!(" – {}", target.name_in(&scene.campus, &audience.language)))
        .unwrap_or_default();
    let title = format!(
        "{}{} – {doing}{picked} – Campus Roam",
        if *unsaved { "*" } else { "" },
        scene.campus.name_in(&audience.language)
    );
    // Winit panics on a title with a NUL in it, and names come from the map.
    view.title = title.replace(char::is_control, " ");
}
