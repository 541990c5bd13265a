//! The minimap and the full map.

mod chart;
mod full;
mod mini;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{UiSystems, layout::FooterSystems};
use crate::plugins::shared::{ActiveScene, PlaySystems};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<full::FullMap>()
        .add_systems(
            Update,
            full::obey_keys
                .after(super::panels::obey_keys)
                .in_set(PlaySystems::Intercept)
                .run_if(resource_exists::<ActiveScene>),
        )
        .add_systems(
            EguiPrimaryContextPass,
            ((mini::draw, full::draw_buttons).in_set(FooterSystems::Corners), full::draw.in_set(UiSystems::Panels)),
        );
}
