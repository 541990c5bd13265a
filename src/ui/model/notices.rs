//! News and failures, for as long as they are true.

use bevy::prelude::*;

use super::{ViewModel, actions::UiAction};
use crate::campus::search::Target;
use crate::plugins::{
    shared::{Action, Actions, Notice, SceneError, SceneOpened, Selection, TourState},
    visitor::Go,
    web_page::{FromPage, LINK_TOPIC},
};

#[derive(Resource, Default)]
pub(super) struct Notices {
    failure: Option<Notice>,
    /// With the seconds that it has left.
    news: Option<(String, f32)>,
}

pub(super) fn obey(mut asked: MessageReader<UiAction>, mut notices: ResMut<Notices>, mut actions: ResMut<Actions>) {
    let is_dismissed = asked.read().any(|action| *action == UiAction::Dismiss);
    notices.failure.take_if(|_| is_dismissed || actions.take(Action::Back));
}

pub(super) fn fill(
    time: Res<Time>,
    (mut arriving, mut failures): (MessageReader<Notice>, MessageReader<SceneError>),
    (mut opened, mut travel, mut heard): (MessageReader<SceneOpened>, MessageReader<Go>, MessageReader<FromPage>),
    (selection, tour): (Res<Selection>, Res<State<TourState>>),
    mut notices: ResMut<Notices>,
    mut view: ResMut<ViewModel>,
    mut last: Local<(Option<Target>, TourState)>,
) {
    // What was said of one place or link does not hold at the next.
    let (was_picked, was_touring) = std::mem::replace(&mut *last, (selection.target(), **tour));
    let has_moved_on = travel.read().count() + heard.read().filter(|message| message.link().is_some()).count() > 0
        || selection.target().is_some_and(|target| was_picked != Some(target))
        || (*tour == TourState::Playing && was_touring != TourState::Playing);
    let is_new_scene = opened.read().count() > 0;
    notices.failure.take_if(|failure| is_new_scene || (has_moved_on && failure.topic == Some(LINK_TOPIC)));
    notices.news.take_if(|(_, left)| {
        *left -= time.delta_secs();
        *left <= 0.0 || has_moved_on
    });

    let failures = failures.read().map(|failure| Notice { text: failure.0.clone(), failure: true, topic: None });
    for notice in arriving.read().cloned().chain(failures) {
        if notice.failure {
            eprintln!("error: {}", notice.text);
            notices.failure = Some(notice);
        } else {
            notices.failure.take_if(|failure| notice.settles(failure));
            let seconds = 2.0 + notice.text.len() as f32 / 18.0;
            notices.news = Some((notice.text, seconds));
        }
    }
    view.failure = notices.failure.as_ref().map(|failure| failure.text.clone());
    view.news = notices.news.as_ref().map(|(text, _)| text.clone());
}
