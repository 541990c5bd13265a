//! Playing in a web page: what the game and the page tell each other. assets/site/page.js is the other side.

mod history;
mod links;
mod memory;
mod quality;

use bevy::prelude::*;
pub use history::HistoryEntry;
use history::{BrowserHistory, Return};
use links::{LinkRefusal, LinkState};
pub use quality::{Patience, quality_for, quality_named};
use serde::{Deserialize, Serialize};

use crate::{
    campus::search::Target,
    plugins::{
        shared::{
            Action, Actions, ActiveScene, FrameSystems, InputCapture, Notice, PlaySystems, Pointer, Published,
            VisitorLanguage,
        },
        visitor::Go,
    },
};

/// Seconds between changes to the address; Safari refuses many more.
const ADDRESS_REST: f32 = 0.5;
/// Of the notice that a link could not be followed.
pub(crate) const LINK_TOPIC: &str = "link";

/// Follows the links that a page hands over, and tells it where the visitor is. It acts only when [`Published`].
pub struct WebPagePlugin;

impl Plugin for WebPagePlugin {
    fn build(&self, app: &mut App) {
        declare(app);
        let hear = (bar_staff_actions, memory::keep_settings, follow_links).chain();
        app.init_resource::<BrowserHistory>().add_systems(
            Update,
            (
                fetch_fonts.in_set(FrameSystems::Reset),
                hear_pointer.in_set(FrameSystems::Input).before(PlaySystems::Read),
                hear.in_set(PlaySystems::Link),
                tell_link
                    .in_set(WebPageSystems)
                    .after(FrameSystems::Move)
                    .before(FrameSystems::Animate)
                    .run_if(resource_exists::<ActiveScene>),
            )
                .run_if(resource_exists::<Published>),
        );
    }
}

/// Registers what the interface shares with this plugin.
pub(crate) fn declare(app: &mut App) {
    app.add_message::<FromPage>().add_message::<ToPage>().add_message::<CopyLink>().add_message::<UnclearLink>();
    app.add_message::<Uncover>().add_message::<Go>().init_resource::<Covered>();
}

/// In which the page is told where the visitor is.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WebPageSystems;

/// What the page tells the game.
#[derive(Message, Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FromPage {
    Link(String),
    /// The browser has gone back or forward to this address.
    Returned(String, HistoryEntry),
    News(String),
    /// What it was last asked to remember.
    Remembered(String),
    /// Whether a finger was used last, rather than the mouse.
    Touch(bool),
    /// How far the thumb stick is pushed, rightward and downward; its rim is at 1.
    Stick(Vec2),
    /// The left, top, right and bottom of each panel.
    Panels(Vec<[f32; 4]>),
    /// Whether the browser has the mouse captured. Its own Esc ends that, with no word of the key.
    Captured(bool),
}

impl FromPage {
    pub(crate) fn link(&self) -> Option<&str> {
        if let Self::Link(link) | Self::Returned(link, _) = self { Some(link) } else { None }
    }
}

/// What the game tells the page.
#[derive(Message, Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase", tag = "say", content = "with")]
pub enum ToPage {
    /// The campus has been drawn.
    Ready,
    /// The link to where the visitor now is, for the present entry of the history.
    Address(String, HistoryEntry),
    /// The same for a new entry.
    NewEntry(String, HistoryEntry),
    /// Back had nothing to close, and so should go on to the entry before.
    Back,
    Copy(String),
    /// The settings, to be kept for the next visit.
    Remember(String),
    /// One of the site's files is wanted.
    Fetch(String),
    FullScreen,
    /// The device cannot keep up, and the page should start again at the low level.
    TooSlow,
}

/// The visitor wants the link to where they are.
#[derive(Message)]
pub struct CopyLink;

/// Whether a panel, the map or a photo lies over the campus, for the browser's Back to close.
#[derive(Resource, Default)]
pub(crate) struct Covered(pub(crate) bool);

/// The browser's Back asks for that to close.
#[derive(Message)]
pub(crate) struct Uncover;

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

fn hear_pointer(mut heard: MessageReader<FromPage>, mut pointer: ResMut<Pointer>, mut capture: ResMut<InputCapture>) {
    for message in heard.read() {
        match *message {
            FromPage::Touch(by_touch) => pointer.by_touch = by_touch,
            FromPage::Stick(push) if push.is_finite() => pointer.stick = push,
            FromPage::Captured(false) => pointer.captured = false,
            FromPage::Panels(ref panels) => {
                capture.areas =
                    panels.iter().map(|&[left, top, right, bottom]| Rect::new(left, top, right, bottom)).collect();
            }
            _ => {}
        }
    }
}

fn follow_links(
    mut heard: MessageReader<FromPage>,
    mut link_state: LinkState,
    mut history: ResMut<BrowserHistory>,
    (covered, language): (Res<Covered>, Res<VisitorLanguage>),
    (mut notices, mut doubts): (MessageWriter<Notice>, MessageWriter<UnclearLink>),
    (mut uncover, mut page): (MessageWriter<Uncover>, MessageWriter<ToPage>),
) {
    for message in heard.read() {
        if let FromPage::News(text) = message {
            notices.write(Notice::news(text));
        }
        let Some(link) = message.link() else { continue };
        history.has_moved = true;
        uncover.write_batch(covered.0.then_some(Uncover));
        let is_return = match *message {
            FromPage::Returned(_, entry) if history.return_to(entry) == Return::FromSpare => {
                page.write_batch((!covered.0).then_some(ToPage::Back));
                continue;
            }
            FromPage::Returned(..) => true,
            _ => {
                history.advance(false);
                false
            }
        };
        match link_state.open(link, is_return) {
            Ok(()) => {}
            Err(LinkRefusal::Unclear(doubt)) => _ = doubts.write(doubt),
            Err(LinkRefusal::Broken(error)) => {
                notices.write(Notice::failure(&language.text("notice-bad-link"), &error).about(LINK_TOPIC));
            }
        }
    }
}

/// What the page was last told.
#[derive(Default)]
struct Told {
    link: String,
    /// When it may next be told.
    due: f32,
    /// The place or the tour that the present entry is for.
    subject: (Option<Target>, Option<usize>),
}

fn tell_link(
    (time, covered): (Res<Time<Real>>, Res<Covered>),
    link_state: LinkState,
    mut history: ResMut<BrowserHistory>,
    (mut wishes, mut travel): (MessageReader<CopyLink>, MessageReader<Go>),
    mut page: MessageWriter<ToPage>,
    mut told: Local<Told>,
    mut latest: Local<String>,
) {
    let Some(link) = link_state.link().map(|link| link.to_string()) else { return };
    page.write_batch((wishes.read().count() > 0).then(|| ToPage::Copy(link.clone())));
    let (place, tour) = link_state.subject();
    let (was_place, was_tour) = std::mem::replace(&mut told.subject, (place, tour));
    let is_elsewhere = travel.read().filter(|order| matches!(order, Go::Pose { .. })).count() > 0
        || (place.is_some() && place != was_place)
        || (tour.is_some() && tour != was_tour);
    let (has_moved, before) = (std::mem::take(&mut history.has_moved), std::mem::replace(&mut *latest, link.clone()));
    let is_new = is_elsewhere && !has_moved && !before.is_empty();
    let is_due = has_moved || (link != told.link && time.elapsed_secs() >= told.due);
    if !is_new && !is_due && !history.needs_spare(covered.0) {
        return;
    }
    // The entry that is left keeps the visitor's last moment there.
    page.write(ToPage::Address(if is_new { before } else { link.clone() }, history.entry));
    if is_new {
        page.write(ToPage::NewEntry(link.clone(), history.advance(false)));
    }
    if history.needs_spare(covered.0) {
        page.write(ToPage::NewEntry(link.clone(), history.advance(true)));
    }
    (told.link, told.due) = (link, time.elapsed_secs() + ADDRESS_REST);
}

/// The page fetches them once the visitor can walk, and so nobody waits for a font.
fn fetch_fonts(scene: Res<ActiveScene>, mut page: MessageWriter<ToPage>) {
    page.write_batch(scene.artwork.sign_fonts.iter().cloned().map(ToPage::Fetch));
}
