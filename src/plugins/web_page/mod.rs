//! Playing in a web page: what the game and the page tell each other. assets/site/site.js is the other side.

mod links;
mod memory;

use bevy::prelude::*;
use links::LinkState;
use serde::{Deserialize, Serialize};

use crate::{
    campus::search::Target,
    plugins::shared::{Action, Actions, Notice, PlaySystems, Published, VisitorLanguage},
};

/// Seconds between changes to the address; Safari refuses many more.
const ADDRESS_REST: f32 = 0.5;

/// Follows the links that a page hands over, and tells it where the visitor is. It acts only when [`Published`].
pub struct WebPagePlugin;

impl Plugin for WebPagePlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<FromPage>().add_message::<ToPage>().add_message::<CopyLink>().add_message::<UnclearLink>();
        let hear = (bar_staff_actions, memory::keep_settings, listen).chain();
        app.add_systems(
            Update,
            (hear.in_set(PlaySystems::Link), tell_link.in_set(PlaySystems::Report))
                .run_if(resource_exists::<Published>),
        );
    }
}

/// What the page tells the game.
#[derive(Message, Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromPage {
    Link(String),
    News(String),
    /// All that the page's search field now holds.
    Query(String),
    /// A key in that field, such as `ArrowDown` or `Shift+Enter`.
    SearchKey(String),
    /// What it was last asked to remember.
    Remembered(String),
}

/// What the game tells the page.
#[derive(Message, Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", tag = "say", content = "with")]
pub enum ToPage {
    /// The campus has been drawn.
    Ready,
    Title(String),
    /// The link to where the visitor now is.
    Address(String),
    Copy(String),
    /// Left, top, width and height of the search field, unless it is hidden.
    Field(Option<[f32; 4]>),
    /// Empties the field, and gives it the keyboard or takes that from it.
    ResetField(bool),
    /// Gives the field the keyboard again, with its text as it is.
    FocusField,
    /// The settings, to be kept for the next visit.
    Remember(String),
    /// One of the site's photos is wanted.
    Fetch(String),
    FullScreen,
}

/// The visitor wants the link to where they are.
#[derive(Message)]
pub struct CopyLink;

/// A link has not been followed, because it names something that the map lacks but has others like.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) struct UnclearLink {
    pub(crate) name: String,
    /// Best first, each with the link that would lead to it.
    pub(crate) choices: Vec<(Target, String)>,
}

fn bar_staff_actions(mut actions: ResMut<Actions>, mut page: MessageWriter<ToPage>) {
    if actions.take(Action::FullScreen) {
        page.write(ToPage::FullScreen);
    }
    actions.discard(Action::is_for_staff);
}

fn listen(
    mut heard: MessageReader<FromPage>,
    mut link_state: LinkState,
    language: Res<VisitorLanguage>,
    mut notices: MessageWriter<Notice>,
    mut doubts: MessageWriter<UnclearLink>,
) {
    for message in heard.read() {
        match message {
            FromPage::Link(text) => {
                let Err(error) = text.parse().and_then(|link| link_state.follow(&link)) else { continue };
                match text.parse().ok().and_then(|link| link_state.doubt(&link)) {
                    Some(doubt) => _ = doubts.write(doubt),
                    None => _ = notices.write(Notice::failure(&language.text("notice-bad-link"), &error)),
                }
            }
            FromPage::News(text) => _ = notices.write(Notice::news(text)),
            FromPage::Query(_) | FromPage::SearchKey(_) | FromPage::Remembered(_) => {}
        }
    }
}

fn tell_link(
    time: Res<Time<Real>>,
    link_state: LinkState,
    mut wishes: MessageReader<CopyLink>,
    mut page: MessageWriter<ToPage>,
    mut told: Local<String>,
    mut due: Local<f32>,
) {
    let is_wanted = wishes.read().count() > 0;
    if !is_wanted && time.elapsed_secs() < *due {
        return;
    }
    let Some(link) = link_state.link().map(|link| link.to_string()) else { return };
    page.write_batch(is_wanted.then(|| ToPage::Copy(link.clone())));
    if link != *told {
        page.write(ToPage::Address(link.clone()));
        (*told, *due) = (link, time.elapsed_secs() + ADDRESS_REST);
    }
}
