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
        shared::{Action, Actions, ActiveScene, VisitorLanguage},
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
    language: Res<VisitorLanguage>,
    mut view: ResMut<ViewModel>,
) {
    if links.read().any(|message| message.link().is_some()) {
        view.suggestions = None;
    }
    let Some(UnclearLink { name, choices }) = doubts.read().last() else { return };
    let targets: Vec<Target> = choices.iter().map(|&(target, _)| target).collect();
    let button = |((target, link), place): (&(Target, String), Option<String>)| {
        let label = language.list([target.name_in(&scene.campus, &language)].into_iter().chain(place));
        ButtonView::new(label, UiAction::FollowLink(link.clone()))
    };
    view.suggestions = Some(PromptView {
        text: language.format("link-unclear", &[("name", name.as_str().into())]),
        buttons: choices.iter().zip(whereabouts(&scene.campus, &targets, &language)).map(button).collect(),
        close: UiAction::CloseSuggestions,
    });
}
