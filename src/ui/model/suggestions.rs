//! "Did you mean", for a link that names something which the map lacks.

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::UiAction,
    widgets::{ButtonView, PromptView},
};
use crate::{
    campus::search::{Target, whereabouts},
    plugins::{
        shared::{Action, Actions, ActiveScene},
        web_page::{FromPage, UnclearLink},
    },
};

/// The question goes when it is answered, or when the visitor looks for something else.
pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    mut actions: ResMut<Actions>,
    mut links: MessageWriter<FromPage>,
    mut view: ResMut<ViewModel>,
) {
    for action in asked.read() {
        match action {
            UiAction::FollowLink(link) => _ = links.write(FromPage::Link(link.clone())),
            UiAction::CloseSuggestions | UiAction::Type(_) => view.suggestions = None,
            _ => {}
        }
    }
    view.suggestions.take_if(|_| actions.take(Action::Back));
}

pub(super) fn fill(
    mut links: MessageReader<FromPage>,
    mut doubts: MessageReader<UnclearLink>,
    scene: Res<ActiveScene>,
    mut view: ResMut<ViewModel>,
) {
    if links.read().any(|message| matches!(message, FromPage::Link(_))) {
        view.suggestions = None;
    }
    let Some(UnclearLink { name, choices }) = doubts.read().last() else { return };
    let targets: Vec<Target> = choices.iter().map(|&(target, _)| target).collect();
    let button = |((target, link), place): (&(Target, String), Option<String>)| {
        let label = Vec::from_iter([target.name(&scene.campus)].into_iter().chain(place)).join(", ");
        ButtonView::new(label, UiAction::FollowLink(link.clone()))
    };
    view.suggestions = Some(PromptView {
        text: format!("Nothing on this map is called “{name}”. Did you mean:"),
        buttons: choices.iter().zip(whereabouts(&scene.campus, &targets, &default())).map(button).collect(),
        close: UiAction::CloseSuggestions,
    });
}
