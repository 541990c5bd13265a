//! The choice of step-free routes, which is offered wherever a walk can begin.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::UiAction,
    audience::Audience,
    blocks::{Block, ChoiceView},
    widgets::ButtonView,
};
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
    pub on: bool,
    pub slope: String,
    /// The tick box and, while that is ticked, the list of slopes.
    pub(crate) controls: Vec<Block>,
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

pub(super) fn fill(guide: Single<&Guide>, audience: Audience, mut view: ResMut<ViewModel>) {
    let (options, text) =
        (guide.options(), |slope: f32| audience.language.format("slopes-up-to", &[("percent", slope.into())]));
    let toggle = audience.button("step-free", UiAction::SetStepFree(!options.step_free)).pressed(options.step_free);
    let mut slopes = Vec::from(SLOPES);
    if let Err(place) = slopes.binary_search_by(|own| own.total_cmp(&options.max_slope)) {
        slopes.insert(place, options.max_slope);
    }
    let option = |slope| ButtonView::new(text(slope), UiAction::SetMaxSlope(slope)).pressed(slope == options.max_slope);
    let choice = ChoiceView { label: audience.text("slope-limit"), options: slopes.into_iter().map(option).collect() };
    view.step_free = StepFreeView {
        on: options.step_free,
        slope: text(options.max_slope),
        controls: [Block::Toggle(toggle)]
            .into_iter()
            .chain(options.step_free.then_some(Block::Choice(choice)))
            .collect(),
    };
}
