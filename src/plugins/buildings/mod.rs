//! Buildings. Tiles hold them merged, as the scene opened. Those near the eye are entities too, and so is one that has
//! since been edited or wears a photo, which is then drawn by itself.

mod entities;
mod merged;

use bevy::prelude::*;
pub use entities::BuildingInstance;

use crate::{
    plugins::{
        shared::{CampusEdited, SceneOpened},
        tiles::RegionsEdited,
    },
    render::RenderSystems,
};

/// Draws buildings with their signs, and keeps a [`BuildingInstance`] for each that is near the eye.
pub struct BuildingsPlugin;

impl Plugin for BuildingsPlugin {
    fn build(&self, app: &mut App) {
        let follow_campus = (
            (merged::remember_opened, entities::forget_typeface).run_if(on_message::<SceneOpened>),
            merged::find_separate.run_if(on_message::<CampusEdited>),
        );
        let queue = (
            merged::queue_tiles,
            (entities::spawn_and_despawn, entities::queue_entities, entities::queue_fittings).chain(),
        );
        app.add_message::<RegionsEdited>().init_resource::<entities::SignTypeface>().add_systems(
            Update,
            (follow_campus.chain().in_set(RenderSystems::Prepare), queue.in_set(RenderSystems::Queue)),
        );
    }
}
