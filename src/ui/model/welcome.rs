//! How to begin, shown until the visitor has.

use bevy::prelude::*;

use super::{ViewModel, actions::UiAction, audience::Audience, panels::Panels, widgets::PromptView};
use crate::plugins::{
    editing::Planner,
    kiosk::KioskReset,
    shared::{Action, CameraMode, SceneOpened, TourState},
    visitor::Visitor,
};

/// Metres that the eye travels in a mode before its visitor is taken to know how.
const ENOUGH: [f32; 3] = [6.0, 25.0, 60.0];

pub(super) fn fill(
    audience: Audience,
    visitor: Single<&Visitor>,
    (mode, tour): (Res<State<CameraMode>>, Res<State<TourState>>),
    (planner, panels): (Res<Planner>, Res<Panels>),
    (mut asked, mut resets, mut opened): (
        MessageReader<UiAction>,
        MessageReader<KioskReset>,
        MessageReader<SceneOpened>,
    ),
    mut view: ResMut<ViewModel>,
    (mut travelled, mut last): (Local<[f32; 3]>, Local<Option<Vec3>>),
) {
    if resets.read().count() > 0 {
        *travelled = default();
    }
    if asked.read().any(|action| *action == UiAction::CloseWelcome) {
        *travelled = [f32::INFINITY; 3];
    }
    if opened.read().count() > 0 {
        *last = None;
    }
    let mode = **mode;
    let is_free = *tour == TourState::Off && !visitor.is_gliding();
    let before = std::mem::replace(&mut *last, Some(visitor.pose.eye).filter(|_| is_free));
    travelled[mode as usize] += before.zip(*last).map_or(0.0, |(before, now)| before.distance(now));
    let is_busy = view.resume.is_some() || view.directions.is_some() || planner.is_open() || panels.hides_campus();
    if travelled[mode as usize] > ENOUGH[mode as usize] || !is_free || is_busy {
        return view.welcome = None;
    }
    let key = |action: Action| action.hint(&audience.settings);
    let keys = [Action::Forward, Action::Left, Action::Backward, Action::Right].map(key).join(" ");
    let id = match (mode, audience.by_touch()) {
        (CameraMode::Walk, true) => "welcome-walk-touch",
        (CameraMode::Fly, true) => "welcome-fly-touch",
        (CameraMode::Overview, true) => "welcome-overview-touch",
        (CameraMode::Walk, false) => "welcome-walk",
        (CameraMode::Fly, false) => "welcome-fly",
        (CameraMode::Overview, false) => "welcome-overview",
    };
    let arguments = [("keys", keys.into()), ("rise", key(Action::Jump).into()), ("sink", key(Action::Sink).into())];
    view.welcome = Some(PromptView {
        text: audience.language.format(id, &arguments),
        buttons: Vec::from_iter(
            (mode == CameraMode::Walk).then(|| audience.key("welcome-tour", Action::Tour).primary()),
        ),
        close: UiAction::CloseWelcome,
    });
}
