//! Gives the renderer its place in the frame.

use bevy::prelude::*;

use super::{ActiveScene, FrameSystems};
use crate::render::{RenderPlugin, RenderSystems};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(RenderPlugin)
        .configure_sets(Update, RenderSystems::All.in_set(FrameSystems::Draw).run_if(resource_exists::<ActiveScene>));
}
