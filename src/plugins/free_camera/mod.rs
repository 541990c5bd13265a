//! The free cameras: on foot, flying, and the overview.

mod fly;

mod overview;

mod walk;

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

use crate::{
    formats::settings::Settings,
    plugins::shared::{
        Action, Actions, CameraMode, DragState, Notice, PlaySystems, TourState, UserSettings, VisitorLanguage,
    },
};

const RUN_FACTOR: f32 = 2.5;
/// Seconds. Long frames are cut into steps, so that a curve is the same at any frame rate.
const LONGEST_STEP: f32 = 1.0 / 60.0;

/// Moves the visitor by keys and the pointer, whenever no tour has the camera.
pub struct FreeCameraPlugin;

impl Plugin for FreeCameraPlugin {
    fn build(&self, app: &mut App) {
        // A drag is measured from the eye, so a dragged building that pushed the eye would chase it without end.
        let cameras = (
            walk_or_fly().run_if(in_state(DragState::Idle)),
            (walk::follow_route, overview::orbit).chain().run_if(in_state(CameraMode::Overview)),
        );
        app.add_systems(Update, cameras.chain().run_if(not(in_state(TourState::Playing))).in_set(PlaySystems::Steer));
    }
}

/// The systems that walk and fly, for any scene that has something to walk in.
pub(crate) fn walk_or_fly() -> ScheduleConfigs<ScheduleSystem> {
    (change_speed, walk::walk.run_if(in_state(CameraMode::Walk)), fly::fly.run_if(in_state(CameraMode::Fly))).chain()
}

fn change_speed(
    actions: Res<Actions>,
    mut settings: ResMut<UserSettings>,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
) {
    let notches = actions.count(Action::Faster) - actions.count(Action::Slower);
    if notches != 0.0 {
        let speed = settings.speed * (notches / 3.0).exp2();
        settings.speed = speed.clamp(*Settings::SPEED.start(), *Settings::SPEED.end());
        let percent = (settings.speed * 100.0).round();
        notices.write(Notice::news(language.format("notice-speed", &[("percent", percent.into())])));
    }
}

fn pace(actions: &Actions, settings: &Settings) -> f32 {
    settings.speed * if actions.held(Action::Run) { RUN_FACTOR } else { 1.0 }
}

/// The frame as equal steps.
fn steps(time: &Time) -> impl Iterator<Item = f32> + use<> {
    let count = (time.delta_secs() / LONGEST_STEP - 0.1).ceil().max(1.0);
    std::iter::repeat_n(time.delta_secs() / count, count as usize).filter(|&dt| dt > 0.0)
}
