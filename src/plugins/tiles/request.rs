//! What a tile is built from.

use crate::{
    campus::{Campus, Rect},
    render::{Optimisations, Quality, RenderContext},
};

/// All that a background task needs to build one tile.
pub(crate) struct TileRequest {
    pub(crate) campus: Campus,
    pub(crate) context: RenderContext,
    pub(crate) tile: Rect,
    /// The least distance from which it is seen; zero for a tile of the finest level.
    pub(crate) nearest: f32,
    /// As in [`crate::render::View`].
    pub(crate) lod_factor: f32,
    pub(crate) optimisations: Optimisations,
}

impl TileRequest {
    /// The side in metres that decides how finely things on the ground are built.
    pub(crate) fn lod_side(&self) -> f32 {
        if self.optimisations.levels_of_detail { self.tile.size().x } else { 0.0 }
    }

    /// The distance that does the same.
    pub(crate) fn lod_distance(&self) -> f32 {
        if self.optimisations.levels_of_detail { self.nearest } else { 0.0 }
    }

    /// Whether it is always seen from so far away that cheaper shaders and meshes give the same picture.
    pub(crate) fn is_beyond(&self, metres: f32) -> bool {
        self.context.quality < Quality::High && self.lod_distance() > metres * self.lod_factor
    }
}
