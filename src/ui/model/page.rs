//! What a web page needs beyond the panels: its language, its own words, and what a screen reader is to say.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel, actions::UiAction, audience::Audience, directions::StepState, panels::Panels, widgets::PromptView,
};
use crate::plugins::{
    shared::{Action, ActiveScene},
    web_page::{Covered, Uncover},
};

/// The messages that the page has a use for.
const WORDS: [&str; 13] = [
    "close",
    "page-fold",
    "page-unfold",
    "page-bar",
    "page-results",
    "page-steps",
    "page-timeline",
    "directions",
    "page-copied",
    "page-copy",
    "page-done",
    "page-no-full-screen",
    "search",
];

/// The frame of the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageView {
    pub language: String,
    pub direction: &'static str,
    /// Of the campus.
    name: String,
    /// Multiplies the browser's own size of text.
    text_size: f32,
    /// What a screen reader calls the picture.
    picture: String,
    words: BTreeMap<&'static str, String>,
    /// What has just come up. Notices are not part of it, since the page reads those out as they show.
    pub announcement: String,
}

pub(super) fn fill(
    audience: Audience,
    scene: Res<ActiveScene>,
    mut view: ResMut<ViewModel>,
    mut said: Local<[String; 6]>,
) {
    let now = topics(&view);
    let fresh =
        now.iter().zip(&*said).filter(|(now, said)| now != said && !now.is_empty()).map(|(now, _)| now.as_str());
    let fresh = fresh.collect::<Vec<_>>().join("\n");
    let (page, language) = (&mut view.page, &audience.language);
    // It is emptied when its subject goes, so that the same words count as news when they come again.
    if !fresh.is_empty() || !now.iter().any(|own| !own.is_empty() && page.announcement.contains(own)) {
        page.announcement = fresh;
    }
    *said = now;
    page.text_size = audience.settings.ui_scale;
    if page.words.is_empty() || language.is_changed() || audience.settings.is_changed() {
        (page.language, page.direction) = (language.code().to_owned(), language.direction());
        page.words = WORDS.into_iter().map(|id| (id, language.text(id))).collect();
        page.name = scene.campus.name_in(language).to_owned();
        let help = Action::Help.hint(&audience.settings);
        page.picture = language.format("page-picture", &[("name", page.name.as_str().into()), ("help", help.into())]);
    }
}

/// Each is read out when it changes.
fn topics(view: &ViewModel) -> [String; 6] {
    let lines = |lines: &[&String]| lines.iter().map(|line| line.as_str()).collect::<Vec<_>>().join("\n");
    let directions = view.directions.as_ref();
    [
        Some(view.search.summary.clone()),
        view.card.as_ref().or(view.nearby.as_ref()).map(|card| lines(&[&card.title, &card.subtitle])),
        directions.map(|own| own.summary.clone()),
        directions.and_then(|own| Some(own.steps.iter().find(|step| step.state == StepState::Present)?.text.clone())),
        view.tour.as_ref().map(|tour| lines(&[&tour.title, &tour.text])),
        view.suggestions.as_ref().map(|PromptView { text, .. }| text.clone()),
    ]
    .map(Option::unwrap_or_default)
}

/// The browser's Back closes what lies over the campus, the topmost first.
pub(super) fn obey(mut wishes: MessageReader<Uncover>, view: Res<ViewModel>, mut asked: MessageWriter<UiAction>) {
    if wishes.read().count() > 0 {
        asked.write(view.panorama.as_ref().map_or(UiAction::ClosePanel, |photo| photo.close.action.clone()));
    }
}

pub(super) fn report_cover(panels: Res<Panels>, view: Res<ViewModel>, mut covered: ResMut<Covered>) {
    covered.0 = panels.open.is_some() || view.panorama.is_some();
}
