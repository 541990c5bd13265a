//! The choice of step-free routes, which is offered wherever a walk can begin.

use bevy::prelude::*;
use serde::Serialize;

use super::{ViewModel, actions::UiAction};
use crate::{
    formats::settings::Settings,
    plugins::{guide::Guide, shared::UserSettings},
};

/// The limits on offer, in percent. The settings take any other.
const SLOPES: [f32; 7] = [3.0, 5.0, 6.0, 8.0, 10.0, 12.0, 15.0];

/// Whether routes are step-free, and how steep they may then be.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StepFreeView {
    pub(crate) label: String,
    pub on: bool,
    pub slope: String,
    /// Each in percent and in words.
    pub(crate) slopes: Vec<(f32, String)>,
}

/// The visitor's own choice replaces what a link asked for.
pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    mut settings: ResMut<UserSettings>,
    mut guide: Single<&mut Guide>,
) {
    for action in asked.read() {
        match *action {
            UiAction::SetStepFree(on) => settings.step_free = on,
            UiAction::SetMaxSlope(slope) if Settings::MAX_SLOPE.contains(&slope) => {
                (settings.step_free, settings.max_slope) = (true, slope);
            }
            _ => continue,
        }
        guide.linked_slope = None;
    }
}

pub(super) fn fill(guide: Single<&Guide>, mut view: ResMut<ViewModel>) {
    let (options, text) = (guide.options(), |slope: f32| format!("Slopes up to {slope}%"));
    view.step_free = StepFreeView {
        label: "Step-free".to_owned(),
        on: options.step_free,
        slope: text(options.max_slope),
        slopes: if options.step_free { SLOPES.map(|slope| (slope, text(slope))).into() } else { Vec::new() },
    };
}
