//! What the visitor is shown and can ask for, as plain data. Nothing here knows how it is drawn.
//!
//! A face draws the [`ViewModel`] and sends [`UiAction`]s. They are obeyed early in the next frame, and the views are
//! filled again at its end.

mod actions;
mod blocks;
mod card;
mod directions;
pub mod overlay;
mod page;
pub(super) mod panels;
mod places;
mod search;
mod step_free;
mod suggestions;
mod tour;
mod widgets;
mod words;

use bevy::prelude::*;
use serde::Serialize;

pub use self::actions::{Dial, MapAction, PlaceOrder, RouteEnd, UiAction};
pub use self::blocks::{Block, ChoiceView, ImageView, LinkView, PanelView, RowView, SliderView};
pub use self::directions::{DirectionsView, EndView, StepState, StepView};
pub use self::search::{ResultView, SearchView};
pub use self::step_free::StepFreeView;
pub use self::tour::TourView;
pub(crate) use self::widgets::Icon;
pub use self::widgets::{ButtonView, PromptView};

use crate::{
    formats::scene::Kind,
    plugins::shared::{FrameSystems, PlaySystems, scene_scoped, showing},
};

/// Keeps the [`ViewModel`], and obeys [`UiAction`]s. It needs no window.
pub struct ViewModelPlugin;

impl Plugin for ViewModelPlugin {
    fn build(&self, app: &mut App) {
        let obey = (
            page::hear_field,
            step_free::obey,
            search::obey,
            search::obey_input,
            card::obey,
            directions::obey,
            tour::obey,
            suggestions::obey,
        );
        let fill = (search::fill, step_free::fill, card::fill, directions::fill, tour::fill, suggestions::fill);
        app.add_plugins((scene_scoped::<ViewModel>, scene_scoped::<search::Search>))
            .init_resource::<panels::Panels>()
            .add_message::<UiAction>()
            .add_systems(
                Update,
                (
                    actions::press_keys.in_set(FrameSystems::Input).before(PlaySystems::Read),
                    (obey.chain().run_if(showing(Kind::Campus)), panels::obey_keys)
                        .chain()
                        .in_set(PlaySystems::Intercept),
                    (fill.chain(), page::focus_field).chain().in_set(PlaySystems::Report),
                ),
            );
    }
}

/// All that a face needs in order to draw search, the card, directions and the tour's player.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ViewModel {
    pub search: SearchView,
    pub step_free: StepFreeView,
    pub card: Option<PanelView>,
    pub directions: Option<DirectionsView>,
    pub tour: Option<TourView>,
    /// The offer to go on with a tour that was left.
    pub resume: Option<PromptView>,
    /// What a link may have meant.
    pub suggestions: Option<PromptView>,
}
