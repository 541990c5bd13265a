//! What the visitor is shown and can ask for, as plain data. Nothing here knows how it is drawn.
//!
//! A face draws the [`ViewModel`] and sends [`UiAction`]s. They are obeyed early in the next frame, and the views are
//! filled again at its end.

mod actions;
mod audience;
mod bar;
mod blocks;
mod card;
mod categories;
mod directions;
mod help;
mod light;
mod menu;
mod notices;
pub mod overlay;
mod page;
pub(super) mod panels;
mod panorama;
mod places;
mod search;
mod settings;
mod sounds;
mod step_free;
mod suggestions;
mod title;
mod tour;
mod welcome;
mod widgets;
mod words;

use bevy::prelude::*;
use serde::Serialize;

pub use self::actions::{Dial, MapAction, PlaceOrder, RouteEnd, UiAction};
pub use self::blocks::{Block, ChoiceView, ImageView, LinkView, PanelView, RowView, SliderView};
pub use self::card::FixedPresent;
pub use self::directions::{DirectionsView, EndView, StepState, StepView};
pub(crate) use self::light::date_blocks;
pub use self::search::{ResultView, SearchView};
pub use self::sounds::SoundView;
pub use self::step_free::StepFreeView;
pub use self::tour::TourView;
pub(crate) use self::widgets::Icon;
pub use self::widgets::{ButtonView, PromptView};

pub use self::{actions::Switch, bar::BarView, page::PageView, panels::Panel, panorama::PanoramaView};
use crate::{
    formats::scene::Kind,
    plugins::{
        consequences::Consequences,
        editing::{History, Planner},
        files::PendingQuestion,
        kiosk::KioskReset,
        shared::{ActiveScene, FrameSystems, PlaySystems, Published, scene_scoped, showing},
        visitor::Go,
        web_page::{self, WebPageSystems},
    },
};

/// Keeps the [`ViewModel`], and obeys [`UiAction`]s. It needs no window.
pub struct ViewModelPlugin;

impl Plugin for ViewModelPlugin {
    fn build(&self, app: &mut App) {
        let obey = (
            step_free::obey,
            search::obey,
            search::obey_input,
            card::obey,
            categories::obey,
            directions::obey,
            (tour::obey, sounds::obey).chain(),
            suggestions::obey,
        );
        let fill = (
            search::fill,
            step_free::fill,
            card::fill,
            categories::fill,
            directions::fill,
            (tour::fill, sounds::fill).chain(),
            suggestions::fill,
        );
        let obey_anywhere = (notices::obey, menu::obey, panorama::obey, settings::obey, light::obey);
        let fill_anywhere = (
            (panels::forget_view, menu::fill, help::fill, settings::fill, light::fill).chain(),
            (panorama::fill, bar::fill, title::fill).chain(),
            (page::fill, page::report_cover).run_if(resource_exists::<Published>),
        );
        app.init_resource::<notices::Notices>().init_resource::<panorama::Panorama>();
        app.add_plugins((
            idle_defaults,
            scene_scoped::<ViewModel>,
            scene_scoped::<search::Search>,
            scene_scoped::<categories::Browsing>,
        ))
        .init_resource::<panels::Panels>()
        .add_message::<UiAction>()
        .add_systems(
            Update,
            (
                actions::press_keys.in_set(FrameSystems::Input).before(PlaySystems::Read),
                (obey_anywhere.chain(), obey.chain().run_if(showing(Kind::Campus)), panels::obey_keys, help::obey)
                    .chain()
                    .in_set(PlaySystems::Intercept),
                (fill.chain(), welcome::fill).chain().in_set(PlaySystems::Report),
                (notices::fill, fill_anywhere.chain().run_if(resource_exists::<ActiveScene>))
                    .chain()
                    .after(FrameSystems::Move)
                    .before(WebPageSystems)
                    .before(FrameSystems::Animate),
                page::obey.after(PlaySystems::Link).before(PlaySystems::Intercept),
            ),
        );
    }
}

/// A plugin that has been left out is shown as idle, and what is asked of it goes unheard.
fn idle_defaults(app: &mut App) {
    app.init_resource::<Planner>()
        .init_resource::<History>()
        .init_resource::<Consequences>()
        .init_resource::<PendingQuestion>()
        .add_message::<Go>()
        .add_message::<KioskReset>();
    web_page::declare(app);
}

/// All that a face needs in order to draw what a visitor sees. assets/site/model.d.ts has the same types.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ViewModel {
    pub title: String,
    /// Empty except on a site.
    pub page: PageView,
    pub bar: BarView,
    /// The one that was opened on request, unless that is the map or a tool for staff.
    pub panel: Option<PanelView>,
    /// Whether the next key is to be bound to an action, and so is no key of the face's.
    pub awaits_key: bool,
    /// It stays until it is dismissed or no longer true.
    pub failure: Option<String>,
    pub news: Option<String>,
    pub welcome: Option<PromptView>,
    /// Whether the thumb stick shows.
    pub stick: bool,
    pub panorama: Option<PanoramaView>,
    pub panorama_offer: Option<ButtonView>,
    pub search: SearchView,
    pub step_free: StepFreeView,
    /// Chips, under the search field.
    pub categories: Option<ChoiceView>,
    /// The chosen category's places, where the card otherwise is.
    pub nearby: Option<PanelView>,
    pub card: Option<PanelView>,
    pub directions: Option<DirectionsView>,
    pub tour: Option<TourView>,
    pub sounds: Vec<SoundView>,
    /// The offer to go on with a tour that was left.
    pub resume: Option<PromptView>,
    /// What a link may have meant.
    pub suggestions: Option<PromptView>,
}
