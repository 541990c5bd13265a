//! What lies over the picture and moves with it: labels, pins, the minimap and the full map.
//!
//! This changes in most frames, and so is kept apart from the panels' views. Lengths are points, which are logical
//! pixels times the size of text that the visitor has chosen.

mod chart;
mod full_map;
mod labels;
mod marks;
mod minimap;
mod names;
mod pins;
mod screen;
mod views;

use bevy::prelude::*;

pub use self::{screen::TextScale, views::*};
use crate::{
    formats::scene::Kind,
    plugins::shared::{PlaySystems, scene_scoped, showing},
};

/// Keeps the [`OverlayView`], and obeys each [`super::MapAction`]. It needs no window.
pub struct OverlayPlugin;

impl Plugin for OverlayPlugin {
    fn build(&self, app: &mut App) {
        let obey = (full_map::obey, minimap::obey, pins::take_clicks).chain().after(super::panels::obey_keys);
        let fill = (names::list, pins::fill, labels::fill, labels::fill_marks, minimap::fill, full_map::fill)
            .chain()
            .after(super::categories::fill);
        app.add_plugins((scene_scoped::<OverlayView>, scene_scoped::<full_map::FullMap>))
            .init_resource::<names::RankedNames>()
            .init_resource::<TextScale>()
            .add_systems(
                Update,
                (obey.in_set(PlaySystems::Intercept).run_if(showing(Kind::Campus)), fill.in_set(PlaySystems::Report)),
            );
    }
}
