//! Tile streaming: a quadtree of square tiles, each built when the eye first needs it and dropped when it no longer does.

mod edits;
mod quadtree;
mod request;
mod streaming;

use bevy::prelude::*;
pub(crate) use edits::RegionsEdited;
pub(crate) use quadtree::TileLayout;
pub(crate) use request::TileRequest;
pub use streaming::Tiles;

use crate::render::RenderSystems;

/// Sends [`RegionsEdited`], by which tiles and shadows follow edits. A plugin that uses [`Tiles`] adds that message too.
pub struct TilesPlugin;

impl Plugin for TilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<RegionsEdited>().add_systems(Update, edits::gather_edits.in_set(RenderSystems::Prepare));
    }
}
